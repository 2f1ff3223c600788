//! The standard library that mods get: an allow-list of Luau's, frozen, with no way to files, clocks or bytecode.

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, Lua, Table, Value as LuaValue, Variadic};

use super::api::Finite;
use super::budget::MEMORY_LIMIT_BYTES;
use super::context::ScriptContext;
use super::{Event, codec, creation_order, portable_math, weak_tables};
use crate::maze::Random;

const FUNCTIONS: &str = "assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset select \
    setmetatable tonumber tostring type unpack xpcall _VERSION";
const LIBRARIES: [&str; 6] = ["bit32", "coroutine", "math", "string", "table", "utf8"];
const MAX_PRINT_BYTES: usize = 4000;

/// `guards.lua`, compiled by the build.
static GUARDS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/guards"));

/// The table that every mod's globals fall back on.
pub fn standard(lua: &Lua, host: &Rc<ScriptContext>) -> mlua::Result<Table> {
    let (globals, shared) = (lua.globals(), lua.create_table()?);
    for name in FUNCTIONS.split_whitespace().chain(LIBRARIES) {
        shared.raw_set(name, globals.raw_get::<LuaValue>(name)?)?;
    }
    let payer = host.clone();
    let charge = lua.create_function(move |_, steps: f64| payer.meter.charge(steps as usize))?;
    // Only the guards keep the VM's original globals. Nothing rebinds those, so they may take its fast paths.
    globals.set_safeenv(true);
    let engine = lua.create_table()?;
    engine.raw_set("charge", charge)?;
    engine.raw_set("quota", MEMORY_LIMIT_BYTES)?;
    engine.raw_set("is_created_before", creation_order::create_comparator(lua)?)?;
    engine.raw_set("has_iteration_metamethod", lua.create_function(has_iteration_metamethod)?)?;
    engine.raw_set("walks", weak_tables::create_weak_key_table(lua)?)?;
    lua.load(GUARDS).set_mode(ChunkMode::Binary).set_name("=engine").call::<()>((&shared, engine))?;

    shared.raw_set("print", print(lua, host.clone(), shared.raw_get("tostring")?)?)?;
    seed_math(lua, host, &shared.raw_get("math")?)?;
    portable_math::install(lua, &shared.raw_get("math")?)?;
    for (name, function) in host.run.functions.iter().cloned() {
        let label = format!("an argument of {name}");
        let call = move |lua: &Lua, arguments: Variadic<LuaValue>| {
            let arguments = arguments.iter().map(|argument| codec::encode(argument, &label)).collect::<Result<_, _>>();
            codec::decode(lua, &arguments.and_then(&*function).map_err(Error::runtime)?)
        };
        shared.raw_set(name, lua.create_function(call)?)?;
    }

    for name in LIBRARIES {
        shared.raw_get::<Table>(name)?.set_readonly(true);
    }
    lua.type_metatable::<mlua::LuaString>().inspect(|strings| strings.set_readonly(true));
    Ok(shared)
}

/// Unlike `getmetatable`, this is not hidden by `__metatable`.
fn has_iteration_metamethod(_: &Lua, table: Table) -> mlua::Result<bool> {
    let Some(metatable) = table.metatable() else { return Ok(false) };
    Ok(!metatable.raw_get::<LuaValue>("__iter")?.is_nil() || !metatable.raw_get::<LuaValue>("__call")?.is_nil())
}

fn print(lua: &Lua, host: Rc<ScriptContext>, tostring: Function) -> mlua::Result<Function> {
    lua.create_function(move |lua, values: Variadic<LuaValue>| {
        host.meter.charge(1000)?;
        let shown = |value: &LuaValue| {
            let text = tostring.call::<mlua::LuaString>(value)?;
            Ok(String::from_utf8_lossy(&text.as_bytes()[..text.as_bytes().len().min(MAX_PRINT_BYTES)]).into_owned())
        };
        let text = values.iter().map(shown).collect::<mlua::Result<Vec<String>>>()?.join("\t");
        host.run.emit(Event::Printed { place: host.caller(lua).to_string(), text });
        Ok(())
    })
}

fn seed_math(lua: &Lua, host: &Rc<ScriptContext>, math: &Table) -> mlua::Result<()> {
    let drawer = host.clone();
    let random = move |_: &Lua, (first, second): (Option<Finite>, Option<Finite>)| {
        let mut stream = drawer.random();
        let (low, high) = match (first, second) {
            (None, _) => return Ok(stream.unit()),
            (Some(high), None) => (1.0, high.0.floor()),
            (Some(low), Some(high)) => (low.0.floor(), high.0.floor()),
        };
        if low > high {
            return Err(Error::runtime(format!("math.random has no whole number from {low} to {high}")));
        }
        Ok(low + stream.below((high - low) as u64 + 1) as f64)
    };
    math.raw_set("random", lua.create_function(random)?)?;

    let seeder = host.clone();
    let reseed = move |_: &Lua, seed: Finite| {
        *seeder.random() = Random::new(seed.0.to_bits(), "chosen");
        Ok(())
    };
    math.raw_set("randomseed", lua.create_function(reseed)?)
}
