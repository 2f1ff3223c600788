//! What a value may be. One checker serves definitions in Lua and YAML, settings, options and a director's input.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::codec;
use crate::mods::unknown_name;
use crate::render::Color;

pub type Fields = BTreeMap<String, Spec>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    Boolean,
    Number,
    Integer,
    Text,
    Color,
    /// A width and a height, written as `30x20`.
    Size,
    /// The name of a PNG or SVG file.
    Picture,
    List,
    /// A table with any text as keys, and values that are all alike.
    Map,
    /// A table with the given `fields`.
    Record,
    Function,
    /// Any plain value.
    Data,
    /// A description like this one, as a setting has.
    Spec,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Spec {
    /// It may be left out where `default` makes it plain.
    r#type: Option<Type>,
    /// Its name on screen.
    pub title: Option<String>,
    pub about: String,
    pub default: Option<Value>,
    pub required: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// What a press of an arrow changes it by.
    pub step: Option<f64>,
    /// Another number in the same table, which this one may not exceed.
    at_most: Option<String>,
    pub options: Vec<String>,
    /// The kind of definition that its text names.
    names: Option<String>,
    of: Option<Box<Spec>>,
    fields: Fields,
}

impl Spec {
    /// One that takes values like `default`.
    #[cfg(feature = "window")]
    pub fn for_value(default: Value) -> Self {
        Self { default: Some(default), ..Self::default() }
    }

    pub fn kind(&self) -> Type {
        self.r#type.unwrap_or(match self.default {
            Some(Value::Bool(_)) => Type::Boolean,
            Some(Value::Number(_)) => Type::Number,
            Some(Value::String(_)) => Type::Text,
            _ => Type::Data,
        })
    }

    /// Returns `value` in its one proper form, or says what is wrong with it. Messages call it `name`.
    pub fn check(&self, name: &str, value: &Value) -> Result<Value, String> {
        let checked = match (self.kind(), value) {
            (_, Value::Null) => None,
            (Type::Data, _) | (Type::Boolean, Value::Bool(_)) | (Type::Picture, Value::String(_)) => {
                Some(value.clone())
            }
            (Type::Number | Type::Integer, Value::Number(number)) => {
                number.as_f64().filter(|&number| self.admits(number)).map(codec::number)
            }
            (Type::Number | Type::Integer, Value::String(text)) if text.trim().parse::<f64>().is_ok() => {
                return self.parse(name, text);
            }
            (Type::Text, Value::String(text)) if !self.options.is_empty() && !self.options.contains(text) => {
                return Err(unknown_name(name, text, &self.options));
            }
            (Type::Text, Value::String(_)) => Some(value.clone()),
            (Type::Text, Value::Number(number)) => return self.check(name, &number.to_string().into()),
            (Type::Size, _) => {
                let size =
                    Deserialize::deserialize(value).ok().or_else(|| parse_size(value.to_string().trim_matches('"')));
                size.filter(|size| size.iter().all(|&side| self.admits(side.into()))).map(|size| json!(size))
            }
            (Type::Color, _) => color(value).map(|color| json!(color)),
            (Type::List, Value::Array(items)) => {
                Some(items.iter().map(|item| self.check_item(name, item)).collect::<Result<_, _>>()?)
            }
            (Type::List, Value::String(_)) => return self.check(name, &json!([value])),
            (Type::Map, _) => match entries(value) {
                Some(entries) => {
                    let check = |(key, item): (String, Value)| {
                        Ok((key.clone(), self.check_item(&format!("{name}.{key}"), &item)?))
                    };
                    Some(entries.into_iter().map(check).collect::<Result<Map<_, _>, String>>()?.into())
                }
                None => None,
            },
            (Type::Record, _) => {
                entries(value).map(|given| check_record(&self.fields, name, &given)).transpose()?.map(Value::Object)
            }
            (Type::Spec, _) => entries(value).map(|given| check_spec(name, given)).transpose()?,
            _ => None,
        };
        checked.ok_or_else(|| format!("{name} must be {}, {}", self.expectation(), describe(value)))
    }

    /// Reads a value as typed after `--set KEY=`.
    pub fn parse(&self, name: &str, text: &str) -> Result<Value, String> {
        let value = match (self.kind(), text.trim()) {
            (Type::Boolean, "true" | "on" | "yes" | "1") => true.into(),
            (Type::Boolean, "false" | "off" | "no" | "0") => false.into(),
            (Type::Number | Type::Integer, number) => number.parse().map_or_else(|_| text.into(), codec::number),
            (Type::List, list) => {
                let items = list.split(',').map(str::trim).filter(|item| !item.is_empty());
                items
                    .map(|item| self.of.as_ref().map_or(Ok(item.into()), |of| of.parse(name, item)))
                    .collect::<Result<_, _>>()?
            }
            _ => text.into(),
        };
        self.check(name, &value)
    }

    /// Replaces each name within a checked `value` by what `find(kind, name)` gives, which is its full id.
    pub fn link(&self, value: &mut Value, find: &dyn Fn(&str, &str) -> Result<String, String>) -> Result<(), String> {
        match (value, &self.names, &self.of) {
            (Value::String(name), Some(kind), _) => find(kind, name).map(|id| *name = id),
            (Value::Array(items), _, Some(of)) => items.iter_mut().try_for_each(|item| of.link(item, find)),
            (Value::Object(entries), _, of) => entries.iter_mut().try_for_each(|(key, item)| {
                of.as_deref().or(self.fields.get(key)).map_or(Ok(()), |spec| spec.link(item, find))
            }),
            _ => Ok(()),
        }
    }

    /// The kind of definition that it, or each of its items, names.
    pub fn named_kind(&self) -> Option<&str> {
        self.names.as_deref().or_else(|| self.of.as_ref()?.named_kind())
    }

    /// Whether it can have no value at all, so that `false` can stand for that.
    pub fn may_be_missing(&self) -> bool {
        !self.required && self.default.is_none() && ![Type::Boolean, Type::Data].contains(&self.kind())
    }

    pub fn has_names(&self) -> bool {
        self.names.is_some() || self.of.iter().any(|of| of.has_names()) || self.fields.values().any(Spec::has_names)
    }

    fn check_item(&self, name: &str, item: &Value) -> Result<Value, String> {
        self.of.as_ref().map_or_else(|| Ok(item.clone()), |of| of.check(name, item))
    }

    fn admits(&self, number: f64) -> bool {
        (self.min.unwrap_or(f64::MIN)..=self.max.unwrap_or(f64::MAX)).contains(&number)
            && (self.kind() == Type::Number || number.fract() == 0.0)
    }

    fn expectation(&self) -> String {
        let range = match (self.min, self.max) {
            (Some(min), Some(max)) => format!(" from {min} to {max}"),
            (Some(min), None) => format!(" of {min} or more"),
            (None, Some(max)) => format!(" of {max} or less"),
            (None, None) => String::new(),
        };
        match self.kind() {
            Type::Boolean => "true or false".into(),
            Type::Number => format!("a number{range}"),
            Type::Integer => format!("a whole number{range}"),
            Type::Text if !self.options.is_empty() => format!("one of {}", self.options.join(", ")),
            Type::Text => "text".into(),
            Type::Color => "a colour such as \"#ff4500\", \"orangered\" or three numbers from 0 to 255".into(),
            Type::Size => format!("a size such as 30x20, with each side{range}"),
            Type::Picture => "the name of a PNG or SVG file".into(),
            Type::List => "a list".into(),
            Type::Function => "a Lua function".into(),
            Type::Data => "a value".into(),
            Type::Map | Type::Record | Type::Spec => "a table with named fields".into(),
        }
    }
}

/// Checks a table against `fields`, and fills in their defaults.
pub fn check_record(fields: &Fields, name: &str, given: &Map<String, Value>) -> Result<Map<String, Value>, String> {
    if let Some(unknown) = given.keys().find(|key| !fields.contains_key(*key)) {
        return Err(format!("{name} has an {}", unknown_name("field", unknown, fields.keys())));
    }
    let mut checked = Map::new();
    for (key, spec) in fields {
        match given.get(key).or(spec.default.as_ref()) {
            Some(value) => drop(checked.insert(key.clone(), spec.check(&format!("{name}.{key}"), value)?)),
            None if spec.required => return Err(format!("{name} needs {key}, {}", spec.expectation())),
            None => {}
        }
    }
    let number = |key: &String| checked.get(key).and_then(Value::as_f64);
    for (key, other) in fields.iter().filter_map(|(key, spec)| Some((key, spec.at_most.as_ref()?))) {
        if let Some((value, limit)) = number(key).zip(number(other)).filter(|(value, limit)| value > limit) {
            return Err(format!("{name}.{key} is {value}, but cannot be more than {other}, which is {limit}"));
        }
    }
    Ok(checked)
}

/// Reads a table of specs.
pub fn fields(name: &str, value: &Value) -> Result<Fields, String> {
    let given = entries(value).ok_or_else(|| format!("{name} must be a table that describes each field"))?;
    let read = |(key, spec): (String, Value)| {
        let checked = Spec { r#type: Some(Type::Spec), ..Spec::default() }.check(&format!("{name}.{key}"), &spec)?;
        Ok((key, Spec::deserialize(checked).map_err(|error| error.to_string())?))
    };
    given.into_iter().map(read).collect()
}

fn check_spec(name: &str, given: Map<String, Value>) -> Result<Value, String> {
    const KEYS: [&str; 13] = [
        "type", "title", "about", "default", "required", "min", "max", "step", "at_most", "options", "names", "of",
        "fields",
    ];
    if let Some(unknown) = given.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(format!("{name} has an {}", unknown_name("field", unknown, KEYS)));
    }
    let spec = Spec::deserialize(&given).map_err(|error| format!("{name}: {error}"))?;
    spec.default.as_ref().map(|default| spec.check(&format!("the default of {name}"), default)).transpose()?;
    Ok(given.into())
}

/// A table's named fields. Lua cannot tell an empty table from an empty list.
pub fn entries(value: &Value) -> Option<Map<String, Value>> {
    match value {
        Value::Object(entries) if codec::non_finite(value).is_none() => Some(entries.clone()),
        Value::Array(items) if items.is_empty() => Some(Map::new()),
        _ => None,
    }
}

/// A value as it is written after `--set KEY=`.
pub fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// Reads `30x20`, or `30` for a square.
pub fn parse_size(text: &str) -> Option<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
}

pub fn color(value: &Value) -> Option<Color> {
    let channel = |value: &Value| {
        value.as_f64().filter(|level| level.fract() == 0.0 && (0.0..=255.0).contains(level)).map(|level| level as u8)
    };
    match value {
        Value::String(text) => Color::parse(text),
        Value::Array(channels) => match channels.iter().map(channel).collect::<Option<Vec<u8>>>()?[..] {
            [red, green, blue] => Some(Color([red, green, blue, 255])),
            [red, green, blue, alpha] => Some(Color([red, green, blue, alpha])),
            _ => None,
        },
        _ => None,
    }
}

fn describe(value: &Value) -> String {
    let shown: String = value.to_string().chars().take(60).collect();
    match (value, codec::non_finite(value)) {
        (_, Some(number)) => format!("not {number}"),
        (Value::Null, _) => "but it is empty; in YAML a value that starts with # or is ~ needs quotes".into(),
        (Value::String(text), _) if text.contains(',') && text.replacen(',', ".", 1).parse::<f64>().is_ok() => {
            format!("not {shown}; write a decimal point, not a comma")
        }
        _ => format!("not {shown}"),
    }
}
