//! Makes `__mode` an ordinary key for scripts, since a weak table's contents reveal when the collector ran.
//!
//! A check in `setmetatable` cannot do this, because a script can add `__mode` to a metatable afterwards. The collector
//! finds the key by the address of one interned string. Once that string's text is changed, a script's `"__mode"` is
//! interned as a different string, and only the metatables that were created earlier still make a table weak.

use mlua::{Error, Lua, Result, Table, ffi};

struct WeakMetatables {
    weak_keys: Table,
    weak_values: Table,
}

/// Disables `__mode` in `lua`, a new VM that has loaded no script.
pub fn disable_for_scripts(lua: &Lua) -> Result<()> {
    let key = lua.create_string("__mode")?;
    let weak_keys = lua.create_table_from([(&key, "k")])?;
    let weak_values = lua.create_table_from([(&key, "v")])?;
    lua.set_app_data(WeakMetatables { weak_keys, weak_values });
    // mlua keeps user values in a weak table, which it creates on first use.
    lua.create_any_userdata(())?.set_user_value(true)?;
    // SAFETY: the argument is a string of six bytes on the VM's heap, to which Rust holds no reference. The VM caches
    // its hash, so the tables that contain it stay valid.
    unsafe { lua.exec_raw(key, |state| ffi::lua_tostring(state, -1).cast_mut().write(0)) }
}

/// Creates a table with weak keys, for a cache of the engine's that scripts cannot observe.
pub fn create_weak_key_table(lua: &Lua) -> Result<Table> {
    create_table(lua, |metatables| &metatables.weak_keys)
}

/// Creates a table with weak values, for a cache of the engine's that scripts cannot observe.
pub fn create_weak_value_table(lua: &Lua) -> Result<Table> {
    create_table(lua, |metatables| &metatables.weak_values)
}

fn create_table(lua: &Lua, select_metatable: fn(&WeakMetatables) -> &Table) -> Result<Table> {
    let metatables = lua.app_data_ref::<WeakMetatables>().ok_or_else(|| Error::runtime("the VM is not initialized"))?;
    let table = lua.create_table()?;
    table.set_metatable(Some(select_metatable(&metatables).clone()))?;
    Ok(table)
}
