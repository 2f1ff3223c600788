//! Compiling scripts. Most of a reload would be this, so what has been compiled before is kept.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Result, Table};

use super::dialect;

/// The text and the bytecode of each script that ships.
static SHIPPED: &[(&[u8], &[u8])] = include!(concat!(env!("OUT_DIR"), "/compiled.rs"));

/// When it holds more source than this, it starts again.
const MAX_CACHED_SOURCE_BYTES: usize = 2 << 20;

#[derive(Default)]
struct BytecodeCache {
    bytecode: HashMap<String, Arc<[u8]>>,
    bytes: usize,
}

static BYTECODE_CACHE: LazyLock<Mutex<BytecodeCache>> = LazyLock::new(Mutex::default);

/// Marks a VM that compiles scripts unchanged, as [`Run::replays_format_1`](super::Run::replays_format_1) requires.
pub struct Format1Dialect;

/// The only bytecode that the VM ever loads is what this, or the build, made from the same text.
pub fn compile(lua: &Lua, name: &str, text: &str, globals: &Table) -> Result<Function> {
    let load = |bytecode: &[u8]| {
        lua.load(bytecode).set_name(name).set_mode(ChunkMode::Binary).set_environment(globals.clone()).into_function()
    };
    match SHIPPED.iter().find(|(source, _)| *source == text.as_bytes()) {
        Some((_, bytecode)) => load(bytecode),
        None if lua.app_data_ref::<Format1Dialect>().is_some() => {
            load(&dialect::create_compiler().compile(text).map_err(|error| locate_syntax_error(name, error))?)
        }
        None => load(&bytecode_of(name, text)?),
    }
}

fn bytecode_of(name: &str, text: &str) -> Result<Arc<[u8]>> {
    let kept = || BYTECODE_CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bytecode) = kept().bytecode.get(text) {
        return Ok(bytecode.clone());
    }
    let compiled = dialect::compile_source(text).map_err(|error| locate_syntax_error(name, error));
    let (bytecode, mut kept): (Arc<[u8]>, _) = (compiled?.into(), kept());
    if kept.bytes > MAX_CACHED_SOURCE_BYTES {
        *kept = BytecodeCache::default();
    }
    kept.bytes += text.len();
    kept.bytecode.insert(text.into(), bytecode.clone());
    Ok(bytecode)
}

/// The compiler's message starts at the line number, so this puts `chunk_name` before it.
fn locate_syntax_error(chunk_name: &str, error: mlua::Error) -> mlua::Error {
    match error {
        mlua::Error::SyntaxError { message, .. } => mlua::Error::runtime(format!("{}:{message}", &chunk_name[1..])),
        other => other,
    }
}
