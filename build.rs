//! Builds `scripts/`, `mods/`, `assets/` and `templates/` into the library, so that an installed game needs no checkout.
//! Their scripts are compiled here too, which would otherwise be most of the time that a command takes to start.
//! It also compiles Luau itself.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use mlua::chunk::Compiler;

#[path = "engine/script/dialect/mod.rs"]
mod dialect;
#[path = "engine/mods/filter.rs"]
mod filter;
#[path = "engine/script/luau/build.rs"]
mod luau;

const GUARDS: &str = "engine/script/guards.lua";

fn main() -> Result<(), Box<dyn Error>> {
    let (root, out) = (env::var("CARGO_MANIFEST_DIR")?, env::var("OUT_DIR")?);
    luau::build_and_link(Path::new(&root), Path::new(&out))?;
    let (mut files, mut compiled) = (String::new(), String::new());
    for folder in ["scripts", "mods", "assets", "templates"] {
        // Naming the folder, not its files, is what notices a new one.
        println!("cargo::rerun-if-changed={folder}");
        for file in filter::mod_files(&Path::new(&root).join(folder)) {
            let (name, entry) = file?;
            let (name, path) = (format!("{folder}/{name}"), entry.path());
            writeln!(files, "({name:?}, include_bytes!({path:?})),")?;
            // A script with a mistake is left for the game to report.
            if name.ends_with(".lua")
                && let Ok(bytecode) = dialect::compile_source(&fs::read_to_string(path)?)
            {
                let copy = Path::new(&out).join(name.replace('/', "."));
                fs::write(&copy, bytecode)?;
                writeln!(compiled, "(include_bytes!({path:?}), include_bytes!({copy:?})),")?;
            }
        }
    }
    println!("cargo::rerun-if-changed={GUARDS}");
    fs::write(Path::new(&out).join("guards"), Compiler::new().compile(fs::read(Path::new(&root).join(GUARDS))?)?)?;
    fs::write(Path::new(&out).join("compiled.rs"), format!("&[{compiled}]"))?;
    Ok(fs::write(Path::new(&out).join("bundled.rs"), format!("&[{files}]"))?)
}
