//! The one translation between Lua's plain values and JSON, used for state, saves, reports and definitions.
//!
//! A table with keys 1 to n is an array. In any other, the integer key 7 is written `"#7"`, and a text key that
//! starts with `#` gets a second one. Numbers that JSON lacks are `{"#": "inf"}`, `"-inf"` and `"nan"`.

use std::collections::BTreeMap;
use std::ffi::c_void;

use mlua::{Lua, Table, Value as LuaValue};
use serde_json::{Map, Value, json};

const MAX_VALUE_COUNT: usize = 1_000_000;
const MAX_STRING_BYTES: usize = 32 << 20;
/// `serde_json` reads 128 levels, and a save wraps a few around the state.
const MAX_DEPTH: usize = 64;

/// Encodes a value that must be plain all through. Errors call it `name`.
pub fn encode(value: &LuaValue, name: &str) -> Result<Value, String> {
    match encode_what_fits(value, name)? {
        (value, None) => Ok(value),
        (_, Some(left_out)) => Err(left_out),
    }
}

/// Leaves out what is not plain, and says what the first such thing was. Only a value that is too large fails.
pub fn encode_what_fits(value: &LuaValue, name: &str) -> Result<(Value, Option<String>), String> {
    let mut encoder = Encoder::default();
    let value = match encoder.value(value) {
        Ok(value) => value.unwrap_or_default(),
        Err(_) if encoder.is_too_large() => {
            return Err(format!(
                "{name} holds more than {MAX_VALUE_COUNT} values or {} MB of text",
                MAX_STRING_BYTES >> 20
            ));
        }
        Err(error) => return Err(error.to_string()),
    };
    Ok((value, encoder.left_out.map(|rest| format!("{name}{rest}"))))
}

pub fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 9e15 {
        (number as i64).into()
    } else if number.is_finite() {
        number.into()
    } else {
        json!({ "#": number.to_string().to_lowercase() })
    }
}

/// The infinity or NaN that `value` stands for, if it stands for one.
pub fn non_finite(value: &Value) -> Option<f64> {
    value.get("#")?.as_str()?.parse().ok()
}

/// Returns the entries of an encoded table by their encoded keys, a list's too. Returns `None` for any other value.
pub fn list_entries(value: &Value) -> Option<BTreeMap<String, &Value>> {
    match value {
        Value::Array(items) => Some((1..).map(|index| Key::Whole(index).encode()).zip(items).collect()),
        Value::Object(entries) if non_finite(value).is_none() => {
            Some(entries.iter().map(|(key, item)| (key.clone(), item)).collect())
        }
        _ => None,
    }
}

/// The inverse of [`list_entries`].
pub fn build_table(entries: impl IntoIterator<Item = (String, Value)>) -> Value {
    let mut entries: Map<String, Value> = entries.into_iter().collect();
    let list_keys = (1..=entries.len() as i64).map(|index| Key::Whole(index).encode());
    if list_keys.clone().all(|key| entries.contains_key(&key)) {
        return list_keys.filter_map(|key| entries.remove(&key)).collect();
    }
    entries.into()
}

/// Returns a table's key as it is written, unless it is neither text nor a whole number.
pub fn encode_key(key: &LuaValue) -> Option<String> {
    match key {
        LuaValue::Integer(whole) => Some(Key::Whole(*whole).encode()),
        LuaValue::String(text) => Some(Key::Text(text.to_str().ok()?.to_owned()).encode()),
        _ => None,
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Whole(i64),
    Text(String),
}

impl Key {
    fn encode(self) -> String {
        match self {
            Self::Whole(whole) => format!("#{whole}"),
            Self::Text(text) if text.starts_with('#') => format!("#{text}"),
            Self::Text(text) => text,
        }
    }
}

#[derive(Default)]
struct Encoder {
    open: Vec<*const c_void>,
    values: usize,
    text: usize,
    /// The path to what was left out of the latest value, and why, such as `.a.b is a function`.
    left_out: Option<String>,
}

impl Encoder {
    fn is_too_large(&self) -> bool {
        self.values > MAX_VALUE_COUNT || self.text > MAX_STRING_BYTES
    }

    fn leave_out<T>(&mut self, why: &str) -> Option<T> {
        self.left_out = Some(format!(" {why}"));
        None
    }

    fn text(&mut self, text: &mlua::LuaString) -> Option<String> {
        self.text += text.as_bytes().len();
        if self.text > MAX_STRING_BYTES {
            return None;
        }
        text.to_str().map(|text| text.to_owned()).ok().or_else(|| self.leave_out("has text that is not UTF-8"))
    }

    fn value(&mut self, value: &LuaValue) -> mlua::Result<Option<Value>> {
        self.values += 1;
        let encoded = match value {
            LuaValue::Nil => Some(Value::Null),
            LuaValue::Boolean(flag) => Some((*flag).into()),
            LuaValue::Integer(whole) => Some(number(*whole as f64)),
            LuaValue::Number(real) => Some(number(*real)),
            LuaValue::String(text) => self.text(text).map(Value::String),
            LuaValue::Table(table) if self.open.contains(&table.to_pointer()) => self.leave_out("contains itself"),
            LuaValue::Table(_) if self.open.len() == MAX_DEPTH => {
                self.leave_out(&format!("is nested more than {MAX_DEPTH} deep"))
            }
            LuaValue::Table(table) => Some(self.table(table)?),
            LuaValue::UserData(_) => self.leave_out("is a handle, not plain data; for an actor, keep actor.id"),
            other => self.leave_out(&format!("is a {}, not plain data", other.type_name())),
        };
        if self.is_too_large() {
            return Err(mlua::Error::runtime("too large"));
        }
        Ok(encoded)
    }

    fn table(&mut self, table: &Table) -> mlua::Result<Value> {
        let (mut entries, mut first_left_out) = (Vec::new(), None::<(Option<Key>, String)>);
        self.open.push(table.to_pointer());
        table.for_each(|key: LuaValue, value: LuaValue| {
            let key = match key {
                LuaValue::Integer(whole) => Some(Key::Whole(whole)),
                LuaValue::String(text) => self.text(&text).map(Key::Text),
                _ => self.leave_out("has a key that is neither text nor a whole number"),
            };
            let value = self.value(if key.is_some() { &value } else { &LuaValue::Nil })?;
            // The VM's order can differ from run to run, so the least key is the one to name.
            let left_out = self.left_out.take().map(|why| (key.clone(), why));
            first_left_out = first_left_out.take().into_iter().chain(left_out).min();
            entries.extend(key.zip(value));
            Ok(())
        })?;
        self.open.pop();
        self.left_out = first_left_out.map(|(key, why)| match key {
            Some(Key::Whole(whole)) => format!(".{whole}{why}"),
            Some(Key::Text(text)) => format!(".{text}{why}"),
            None => why,
        });

        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        if (1..).zip(&entries).all(|(index, (key, _))| *key == Key::Whole(index)) {
            return Ok(entries.into_iter().map(|(_, value)| value).collect());
        }
        Ok(entries.into_iter().map(|(key, value)| (key.encode(), value)).collect::<Map<_, _>>().into())
    }
}

pub fn decode(lua: &Lua, value: &Value) -> mlua::Result<LuaValue> {
    build(lua, value, false)
}

/// Decodes into tables that scripts cannot change, for data that mods share.
pub fn decode_frozen(lua: &Lua, value: &Value) -> mlua::Result<LuaValue> {
    build(lua, value, true)
}

fn build(lua: &Lua, value: &Value, frozen: bool) -> mlua::Result<LuaValue> {
    let table = match value {
        Value::Null => return Ok(LuaValue::Nil),
        Value::Bool(flag) => return Ok(LuaValue::Boolean(*flag)),
        Value::Number(number) => return Ok(LuaValue::Number(number.as_f64().unwrap_or_default())),
        Value::String(text) => return lua.pack(text.as_str()),
        Value::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            (1..).zip(items).try_for_each(|(index, item)| table.raw_set(index, build(lua, item, frozen)?))?;
            table
        }
        Value::Object(entries) => {
            if let Some(number) = non_finite(value) {
                return Ok(LuaValue::Number(number));
            }
            let table = lua.create_table_with_capacity(0, entries.len())?;
            for (key, item) in entries {
                let (item, escaped) = (build(lua, item, frozen)?, key.strip_prefix('#'));
                match escaped.and_then(|digits| digits.parse::<i64>().ok()) {
                    Some(whole) => table.raw_set(whole, item)?,
                    None => table.raw_set(escaped.filter(|rest| rest.starts_with('#')).unwrap_or(key), item)?,
                }
            }
            table
        }
    };
    table.set_readonly(frozen);
    Ok(LuaValue::Table(table))
}
