//! Undoes what a script writes over saved values as it loads.
//!
//! The saved tables are restored in place, so a local such as `local stats = state.stats` stays a part of `state`.

use mlua::{Lua, Result, Table, Value as LuaValue};
use serde_json::Value;

use crate::script::codec::{self, build_table, list_entries};

/// The contents of a `state` before its mod's script has run.
pub struct Snapshot {
    state: Table,
    /// A shallow copy of each table in `state`, by that table.
    copies: Table,
}

impl Snapshot {
    /// Without `is_deep`, only the top level will be restored.
    pub fn take(lua: &Lua, state: &Table, is_deep: bool) -> Result<Self> {
        let snapshot = Self { state: state.clone(), copies: lua.create_table()? };
        snapshot.add_copy(lua, state, is_deep)?;
        Ok(snapshot)
    }

    fn add_copy(&self, lua: &Lua, table: &Table, is_deep: bool) -> Result<()> {
        let copy = lua.create_table()?;
        table.for_each(|key: LuaValue, value: LuaValue| {
            if let (LuaValue::Table(inner), true) = (&value, is_deep) {
                self.add_copy(lua, inner, is_deep)?;
            }
            copy.raw_set(key, value)
        })?;
        self.copies.raw_set(table, copy)
    }

    /// Gives `loaded_state` the saved values. A field that the script has added is kept, unless it is in
    /// `starting_state`: play has then removed it. Returns the fields that were kept.
    pub fn restore(&self, loaded_state: &Table, starting_state: &Value) -> Result<Value> {
        self.restore_table(loaded_state, &self.copies.raw_get(&self.state)?, starting_state, true)
    }

    /// Gives `saved_table`, and the saved tables in it, the metatables of the starting table that it replaces.
    fn copy_metatables(&self, starting_table: &Table, saved_table: &Table) -> Result<()> {
        if starting_table == saved_table || saved_table.is_readonly() {
            return Ok(());
        }
        if let Some(metatable) = starting_table.metatable() {
            saved_table.set_metatable(Some(metatable))?;
        }
        self.copies.raw_get::<Table>(saved_table)?.for_each(|key: LuaValue, value: LuaValue| {
            match (starting_table.raw_get(key)?, value) {
                (LuaValue::Table(starting), LuaValue::Table(saved)) => self.copy_metatables(&starting, &saved),
                _ => Ok(()),
            }
        })
    }

    fn restore_table(&self, table: &Table, copy: &Table, starting_value: &Value, is_root: bool) -> Result<Value> {
        let starting_entries = list_entries(starting_value).unwrap_or_default();
        // The script may have frozen it.
        let was_readonly = table.is_readonly();
        table.set_readonly(false);

        let mut added_fields = Vec::new();
        let mut discarded_keys = Vec::new();
        table.for_each(|key: LuaValue, value: LuaValue| {
            let Some(name) =
                codec::encode_key(&key).filter(|_| copy.raw_get::<LuaValue>(&key).is_ok_and(|saved| saved.is_nil()))
            else {
                return Ok(());
            };
            // An item that is appended to a saved list would otherwise be appended again at each launch.
            if starting_entries.contains_key(&name) || (key.is_integer() && !is_root) {
                discarded_keys.push(key);
            } else if let Ok((encoded, _)) = codec::encode_what_fits(&value, "state")
                && !encoded.is_null()
            {
                added_fields.push((name, encoded));
            }
            Ok(())
        })?;
        for key in discarded_keys {
            table.raw_set(key, LuaValue::Nil)?;
        }

        copy.for_each(|key: LuaValue, value: LuaValue| {
            if let LuaValue::Table(inner) = &value
                && let Some(inner_copy) = self.copies.raw_get::<Option<Table>>(inner)?
                && let Some(name) = codec::encode_key(&key)
            {
                if let LuaValue::Table(starting_table) = table.raw_get(&key)? {
                    self.copy_metatables(&starting_table, inner)?;
                }
                let inner_starting_value = starting_entries.get(&name).unwrap_or(&&Value::Null);
                let inner_fields = self.restore_table(inner, &inner_copy, inner_starting_value, false)?;
                if list_entries(&inner_fields).is_some_and(|entries| !entries.is_empty()) {
                    added_fields.push((name, inner_fields));
                }
            }
            table.raw_set(key, value)
        })?;
        table.set_readonly(was_readonly);
        Ok(build_table(added_fields))
    }
}
