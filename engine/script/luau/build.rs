//! Compiles Luau with floating-point options that give the same bits on every platform. Part of the build script.
//!
//! mlua's own build allows fused multiply-add, which changes `%` on ARM, and evaluates `^` with the system's `pow`.
//! Options in `.cargo/config.toml` would not reach `cargo install --git` or a crate that depends on this one.

use std::path::Path;
use std::{env, fs, io};

const HEADER_DIRECTORY: &str = "engine/script/luau";
const HEADER_NAME: &str = "portable_pow.h";

/// Builds the Luau libraries in `output_directory`, unless they are up to date, and prints Cargo's link instructions.
pub fn build_and_link(project_directory: &Path, output_directory: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={HEADER_DIRECTORY}");
    let header_directory = project_directory.join(HEADER_DIRECTORY);
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|environment| environment == "msvc");
    // MSVC's `/fp:precise` does not contract.
    let flags = if is_msvc {
        format!("/fp:precise /FI{HEADER_NAME}")
    } else {
        format!("-ffp-contract=off -include {HEADER_NAME}")
    };

    // The build script reruns after every edit to a Lua script, and compiling Luau takes about a minute.
    let cache_key = format!("{flags}\n{}", fs::read_to_string(header_directory.join(HEADER_NAME))?);
    let cache_path = output_directory.join("luau-link-instructions");
    let cached_text = fs::read_to_string(&cache_path).unwrap_or_default();
    if let Some(instructions) = cached_text.strip_prefix(&cache_key) {
        print!("{instructions}");
        return Ok(());
    }

    // SAFETY: the build script has started no other thread.
    unsafe {
        env::set_var("LUAU_CXXFLAGS", &flags);
        env::set_var("LUAU_INCLUDE_DIRS", &header_directory);
        env::set_var("DEBUG", "false");
    }
    let instructions = format_link_instructions(&luau0_src::Build::new().build(), is_msvc);
    print!("{instructions}");
    fs::write(cache_path, cache_key + &instructions)
}

fn format_link_instructions(artifacts: &luau0_src::Artifacts, is_msvc: bool) -> String {
    let mut instructions = format!("cargo::rustc-link-search=native={}\n", artifacts.lib_dir().display());
    for library in artifacts.libs() {
        // mlua follows this crate on the link line, and GNU ld does not search an earlier archive again.
        instructions += &format!("cargo::rustc-link-lib=static:+whole-archive={library}\n");
    }
    if !is_msvc {
        let target = env::var("TARGET").unwrap_or_default();
        let uses_libcxx = ["apple", "freebsd", "openbsd"].iter().any(|system| target.contains(system));
        instructions += if uses_libcxx { "cargo::rustc-link-lib=c++\n" } else { "cargo::rustc-link-lib=stdc++\n" };
    }
    instructions
}
