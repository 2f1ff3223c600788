//! What a mod's `init.lua` returns, which its dependents can `import`.

use std::ffi::c_void;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Error, Function, Lua, Result, Table, Value};
use rustc_hash::FxHashMap;

use super::context::ScriptContext;
use super::creation_order;
use crate::mods::Mod;

const MAX_DEPTH: usize = 32;

/// Keeps a frozen copy, so that one dependent can change nothing for the mod or for another.
pub fn export(lua: &Lua, host: &ScriptContext, name: &str, value: Value) -> Result<()> {
    let value = if value.is_nil() { Value::Table(lua.create_table()?) } else { value };
    let copy = frozen(lua, host, value, &mut FxHashMap::default(), 0)?;
    host.exports.borrow_mut().insert(name.into(), copy);
    Ok(())
}

fn frozen(
    lua: &Lua,
    host: &ScriptContext,
    value: Value,
    made: &mut FxHashMap<*const c_void, Table>,
    depth: usize,
) -> Result<Value> {
    host.meter.charge(10)?;
    let Value::Table(table) = value else { return Ok(value) };
    if let Some(copy) = made.get(&table.to_pointer()) {
        return Ok(Value::Table(copy.clone()));
    } else if depth == MAX_DEPTH {
        return Err(Error::runtime(format!("what init.lua returns is nested more than {MAX_DEPTH} deep")));
    }
    let copy = lua.create_table()?;
    made.insert(table.to_pointer(), copy.clone());
    // The order of copying decides the order of the copies as keys, so it cannot be the VM's hash order.
    let mut entries: Vec<(Value, Value)> = table.pairs().collect::<Result<_>>()?;
    entries.sort_by_cached_key(|(_, item)| item.as_table().map(|table| creation_order::get_serial(table.to_pointer())));
    for (key, item) in entries {
        copy.raw_set(key, frozen(lua, host, item, made, depth + 1)?)?;
    }
    copy.set_readonly(true);
    Ok(Value::Table(copy))
}

/// One mod's `import`. It gives nil for an optional dependency that is absent.
pub fn importer(lua: &Lua, host: Rc<ScriptContext>, source: Arc<Mod>) -> Result<Function> {
    lua.create_function(move |_, name: String| {
        if name != "base" && !source.depends_on(&name) {
            return Err(Error::runtime(format!(
                "to import '{name}', list it under depends or optional_depends in mod.yaml"
            )));
        }
        Ok(host.exports.borrow().get(&name).cloned())
    })
}
