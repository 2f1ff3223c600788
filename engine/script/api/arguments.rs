//! The types that scripts pass in. Each refuses what would hurt the engine, NaN above all.

use std::ffi::{CStr, c_int};
use std::ops::RangeInclusive;
use std::rc::Rc;

use mlua::{Error, FromLua, IntoLua, Lua, Result, Table, Value, ffi};

use crate::maze::{Cell, Dir};
use crate::mods::unknown_name;
use crate::render::Color;
use crate::script::{codec, schema};
use crate::world::Point;

pub const MAX_LABEL_BYTES: usize = 200;

/// A number that is neither NaN nor so large that whole numbers near it are lost.
#[derive(Debug, Clone, Copy)]
pub struct Finite(pub f64);

impl FromLua for Finite {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        match value {
            Value::Integer(whole) if whole.unsigned_abs() <= 1 << 53 => Ok(Self(whole as f64)),
            Value::Number(number) if number.abs() <= (1u64 << 53) as f64 => Ok(Self(number)),
            Value::Integer(_) => Err(Error::runtime("this number is too large")),
            Value::Number(number) => {
                Err(Error::runtime(format!("expected a finite number of ordinary size, not {number:e}")))
            }
            other => Err(Error::runtime(format!("expected a number, not {}", other.type_name()))),
        }
    }
}

impl Finite {
    pub fn within(self, name: &str, range: RangeInclusive<f64>) -> Result<f64> {
        if range.contains(&self.0) {
            return Ok(self.0);
        }
        Err(Error::runtime(format!("{name} must be from {} to {}, not {}", range.start(), range.end(), self.0)))
    }

    /// An amount, a length or a time: anything but negative.
    pub fn amount(self, name: &str) -> Result<f64> {
        if self.0 >= 0.0 {
            Ok(self.0)
        } else {
            Err(Error::runtime(format!("{name} cannot be negative, but it is {}", self.0)))
        }
    }

    /// For drawing, which is done in single precision.
    pub fn single(self) -> f32 {
        self.0.clamp(-1e6, 1e6) as f32
    }
}

/// `{ x = 3, y = 4 }`, or `{ 3, 4 }`.
impl FromLua for Point {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let Value::Table(table) = value else {
            return Err(Error::runtime(format!(
                "expected a place such as {{ x = 3, y = 4 }}, not {}",
                value.type_name()
            )));
        };
        let axis = |name: &str, index: i64| {
            let value = table.raw_get::<Option<Value>>(name)?.map_or_else(|| table.raw_get(index), Ok)?;
            Finite::from_lua(value, lua).map_err(|error| in_field(name, &error))
        };
        Ok(Point::new(axis("x", 1)?.0, axis("y", 2)?.0))
    }
}

impl IntoLua for Point {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        figures(lua, [(c"x", self.x), (c"y", self.y)]).map(Value::Table)
    }
}

/// A table of named numbers. Under a memory limit, mlua's own way makes two protected calls for each.
pub fn figures<const COUNT: usize>(lua: &Lua, fields: [(&CStr, f64); COUNT]) -> Result<Table> {
    // SAFETY: the call is protected, has room for two values, leaves one, and owns nothing that an error would leak.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_createtable(state, 0, COUNT as c_int);
            for (name, number) in fields {
                ffi::lua_pushnumber(state, number);
                ffi::lua_rawsetfield(state, -2, name.as_ptr());
            }
        })
    }
}

/// A place, taken as the tile that holds it.
pub struct CellArgument(pub Cell);

impl FromLua for CellArgument {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Point::from_lua(value, lua).map(|point| Self(point.cell()))
    }
}

pub fn cell_table(cell: Cell) -> Point {
    Point::new(cell.x.into(), cell.y.into())
}

pub struct DirectionArgument(pub Dir);

impl FromLua for DirectionArgument {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let name = String::from_lua(value, lua)?;
        let dir = Dir::ALL.into_iter().find(|dir| dir.name() == name);
        dir.map(Self).ok_or_else(|| Error::runtime(unknown_name("direction", &name, Dir::ALL.map(Dir::name))))
    }
}

impl FromLua for Color {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        let color = match &value {
            Value::String(text) => Color::parse(&text.to_str()?),
            Value::Table(table) if table.raw_len() <= 4 => {
                let channels =
                    table.sequence_values().map(|channel| channel.map(codec::number)).collect::<Result<_>>()?;
                schema::color(&channels)
            }
            _ => None,
        };
        color.ok_or_else(|| Error::runtime("expected a colour such as \"#ff4500\", \"orangered\" or { 255, 69, 0 }"))
    }
}

/// A table of named arguments, or nil.
pub struct Named(Option<Table>);

impl FromLua for Named {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Option::<Table>::from_lua(value, lua).map(Self)
    }
}

impl Named {
    /// Refuses any name but these. It reads the table once, since to look a name up there is to make a string of it.
    pub fn only<'a>(self, lua: &'a Lua, known: &[&'static str]) -> Result<Options<'a>> {
        let mut given = Vec::new();
        let mut take = |key: mlua::LuaString, value: Value| {
            let bytes = key.as_bytes();
            let name = known.iter().find(|known| known.as_bytes() == &*bytes);
            let unknown = || Error::runtime(unknown_name("option", &key.to_string_lossy(), known));
            name.map(|&name| given.push((name, value))).ok_or_else(unknown)
        };
        self.0.iter().try_for_each(|table| table.for_each(&mut take))?;
        Ok(Options { lua, given })
    }
}

/// Named arguments whose names have been checked.
pub struct Options<'a> {
    lua: &'a Lua,
    given: Vec<(&'static str, Value)>,
}

impl Options<'_> {
    pub fn get<T: FromLua>(&self, name: &str) -> Result<Option<T>> {
        let value = self.given.iter().find(|(known, _)| *known == name);
        value.map(|(_, value)| T::from_lua(value.clone(), self.lua).map_err(|error| in_field(name, &error))).transpose()
    }

    pub fn need<T: FromLua>(&self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| Error::runtime(format!("the option {name} is missing")))
    }

    /// A short text that the engine keeps for a script, outside the mod's memory.
    pub fn label(&self, name: &str) -> Result<Option<Rc<str>>> {
        let label: Option<mlua::LuaString> = self.get(name)?;
        if label.as_ref().is_some_and(|label| label.as_bytes().len() > MAX_LABEL_BYTES) {
            return Err(Error::runtime(format!("{name} is at most {MAX_LABEL_BYTES} bytes long")));
        }
        label.map(|label| Ok((*label.to_str()?).into())).transpose()
    }

    pub fn number(&self, name: &str, default: f64, range: RangeInclusive<f64>) -> Result<f64> {
        self.get::<Finite>(name)?.map_or(Ok(default), |number| number.within(name, range))
    }
}

fn in_field(name: &str, error: &Error) -> Error {
    Error::runtime(format!("{name}: {}", error.to_string().trim_start_matches("runtime error: ")))
}
