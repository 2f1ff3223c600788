//! `define.KIND`, `patch.KIND` and `replace.KIND`.

use std::rc::Rc;

use mlua::{Error, Lua, Result, Table, Value as LuaValue};

use crate::script::context::{MAX_LOAD_ERROR_COUNT, ScriptContext};
use crate::script::definitions::{Declaration, DeclarationKind, RawField, RawFieldValue};
use crate::script::{Phase, codec};

pub fn install_define(lua: &Lua, host: &Rc<ScriptContext>, shared: &Table) -> Result<()> {
    for (word, verb) in
        [("define", DeclarationKind::Define), ("patch", DeclarationKind::Patch), ("replace", DeclarationKind::Replace)]
    {
        let host = host.clone();
        let function_for = move |lua: &Lua, (_, kind): (Table, String)| {
            let host = host.clone();
            lua.create_function(move |lua, arguments: (LuaValue, LuaValue)| match arguments {
                (LuaValue::String(name), LuaValue::Table(fields)) => {
                    declare(&host, lua, &kind, &name.to_str()?, &fields, verb)
                }
                _ => Err(Error::runtime(format!(
                    "write {word}.{kind}(\"name\", {{ ... }}): a dot, then a name, then a table"
                ))),
            })
        };
        let (table, metatable) =
            (lua.create_table()?, lua.create_table_from([("__index", lua.create_function(function_for)?)])?);
        metatable.set_readonly(true);
        table.set_metatable(Some(metatable))?;
        table.set_readonly(true);
        shared.raw_set(word, table)?;
    }
    Ok(())
}

fn declare(
    host: &ScriptContext,
    lua: &Lua,
    kind: &str,
    name: &str,
    table: &Table,
    verb: DeclarationKind,
) -> Result<()> {
    let Some(owner) = host.meter.running().filter(|_| host.run.phase.get() == Phase::Loading) else {
        return Err(Error::runtime("things can be defined and patched only while the mod loads"));
    };
    host.meter.charge(1000)?;
    if kind == "kind" && verb == DeclarationKind::Define {
        let fields = codec::encode(&LuaValue::Table(table.clone()), name);
        return fields.and_then(|fields| host.definitions.borrow_mut().add_kind(name, &fields)).map_err(Error::runtime);
    }
    // A function that another mod exported defines things for the mod that calls it.
    let origin = host.own_caller(lua);
    if let Some(cause) = host.definitions.borrow().fields(kind).err() {
        host.record_load_error(origin.fault(cause));
        return Ok(());
    }
    let text = host.mods[owner].files.text(&origin).unwrap_or_default();
    let call: Vec<&str> = text.lines().skip(origin.line.saturating_sub(1)).take(2000).collect();
    let mut fields = Vec::new();
    table.for_each(|name: String, value: LuaValue| {
        let origin = origin.at_line(origin.line + lines_to_field(&call, &name).unwrap_or(0));
        match value {
            LuaValue::Function(function) => {
                fields.push(RawField { name, origin, value: RawFieldValue::Function(function) })
            }
            value => match codec::encode(&value, &name) {
                Ok(data) => fields.push(RawField { name, origin, value: RawFieldValue::Data(data) }),
                Err(cause) => host.record_load_error(origin.fault(cause)),
            },
        }
        Ok(())
    })?;
    fields.sort_by(|a, b| (a.origin.line, &a.name).cmp(&(b.origin.line, &b.name)));
    host.declare(verb, Declaration { kind, name, owner, origin, fields });
    if host.faults.borrow().len() < MAX_LOAD_ERROR_COUNT {
        Ok(())
    } else {
        Err(Error::runtime("too many mistakes to go on"))
    }
}

/// How many lines into a call `field = ` stands, directly inside the call's table. The VM keeps no such record.
fn lines_to_field(call: &[&str], field: &str) -> Option<usize> {
    let mut depth = 0;
    for (offset, line) in call.iter().enumerate() {
        let (mut quote, mut field_may_start) = (None, true);
        for (at, character) in line.char_indices() {
            let rest = &line[at..];
            match character {
                _ if quote.is_some() => quote = quote.filter(|&open| open != character),
                '-' if rest.starts_with("--") => break,
                '"' | '\'' => quote = Some(character),
                '{' => depth += 1,
                '}' if depth <= 1 => return None,
                '}' => depth -= 1,
                ')' if depth == 0 && offset == 0 && line[at + 1..].trim().is_empty() => return None,
                _ if depth == 1
                    && field_may_start
                    && rest.strip_prefix(field).is_some_and(|rest| rest.trim_start().starts_with('=')) =>
                {
                    return Some(offset);
                }
                _ => {}
            }
            field_may_start = "{,;".contains(character) || (field_may_start && character.is_whitespace());
        }
    }
    None
}
