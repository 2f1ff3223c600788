//! How scripts are compiled. `build.rs` uses this too, to compile those that ship.

mod iteration;
pub mod lexer;

use mlua::chunk::Compiler;

/// Globals that the compiler would otherwise replace with the VM's own versions, or read once as a file loads.
const REPLACED: [&str; 4] = ["next", "pairs", "tostring", "theme"];
/// Likewise for what `portable_math.rs` replaces.
const PORTABLE: &str = "sin cos tan asin acos atan atan2 sinh cosh tanh exp pow log10 log";

pub fn create_compiler() -> Compiler {
    Compiler::new()
        .set_mutable_globals(REPLACED)
        .set_disabled_builtins(PORTABLE.split(' ').map(|name| format!("math.{name}")))
}

/// Compiles `source` to bytecode in which every generic `for` loop has a repeatable order.
pub fn compile_source(source: &str) -> mlua::Result<Vec<u8>> {
    let compiler = create_compiler();
    // The original is compiled first, so that a syntax error quotes only what the author wrote.
    let bytecode = compiler.compile(source)?;
    match iteration::wrap_loop_iterators(source) {
        Some(rewritten_source) => compiler.compile(rewritten_source),
        None => Ok(bytecode),
    }
}
