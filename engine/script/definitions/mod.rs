//! What mods have defined. Every field remembers the mod, file and line that last set it.

mod declare;
mod resolve;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use mlua::{Function, Lua, Value as LuaValue};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::schema::{self, Fields};
use super::{codec, creation_order};
use crate::mods::{Fault, SourceLocation, unknown_name, yaml};

static ENGINE_KINDS: LazyLock<BTreeMap<String, Arc<Fields>>> = LazyLock::new(|| {
    let kinds = yaml::parse(include_str!("kinds.yaml"), &SourceLocation::new("engine", "kinds.yaml", 0))
        .expect("kinds.yaml is YAML");
    Deserialize::deserialize(kinds.to_json()).expect("kinds.yaml holds specs")
});

/// A Lua function that the engine calls.
pub struct Callback {
    pub function: Function,
    /// The mod that pays for it, by its place in the load order.
    pub owner: usize,
    pub origin: SourceLocation,
    /// Such as `on_enter of terrain lava:lava`.
    pub label: String,
    /// Set by its first failure, until the next reload.
    pub failure: OnceCell<Fault>,
}

/// One field as a mod wrote it.
pub struct RawField {
    pub name: String,
    pub origin: SourceLocation,
    pub value: RawFieldValue,
}

pub enum RawFieldValue {
    Data(Value),
    Function(Function),
}

#[derive(Clone)]
pub struct Definition {
    pub id: String,
    pub origin: SourceLocation,
    /// Checked fields, with defaults filled in.
    pub data: Map<String, Value>,
    callbacks: BTreeMap<String, Rc<Callback>>,
    origins: BTreeMap<String, SourceLocation>,
    /// Counts definitions of all kinds, in the order of their defining.
    sequence_number: u64,
    as_table: OnceCell<LuaValue>,
}

impl Definition {
    /// The id without its mod.
    pub fn name(&self) -> &str {
        self.id.split_once(':').map_or(&self.id, |(_, name)| name)
    }

    /// Where `field` was last set, or else where the whole was defined.
    pub fn origin_of(&self, field: &str) -> &SourceLocation {
        self.origins.get(field).unwrap_or(&self.origin)
    }

    /// Where it was defined, and where each field was last set.
    pub fn origins(&self) -> impl Iterator<Item = &SourceLocation> {
        std::iter::once(&self.origin).chain(self.origins.values())
    }

    /// Each field that a mod has set, and where.
    #[cfg(feature = "window")]
    pub fn fields_set(&self) -> impl Iterator<Item = (&String, &SourceLocation)> {
        self.origins.iter()
    }

    /// Whether a mod defined it or set any of its present fields.
    pub fn is_touched_by(&self, mod_name: &str) -> bool {
        self.origins().any(|origin| origin.mod_name == mod_name)
    }

    pub fn callback(&self, field: &str) -> Option<Rc<Callback>> {
        self.callbacks.get(field).cloned()
    }

    /// Its data as a Rust struct, which takes the fields that it wants.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        T::deserialize(&self.data).map_err(|error| self.origin.fault(format!("{}: {error}", self.id)))
    }

    /// Its data as scripts see it: frozen, with `id` and `name`.
    pub fn table(&self, lua: &Lua) -> mlua::Result<LuaValue> {
        if let Some(table) = self.as_table.get() {
            return Ok(table.clone());
        }
        let mut data = self.data.clone();
        data.extend([("id".into(), self.id.as_str().into()), ("name".into(), self.name().into())]);
        let table =
            creation_order::number_definition(self.sequence_number, || codec::decode_frozen(lua, &data.into()))?;
        Ok(self.as_table.get_or_init(|| table).clone())
    }
}

struct Kind {
    fields: Arc<Fields>,
    /// In the order of their defining.
    all: Vec<Rc<Definition>>,
    by_id: BTreeMap<String, usize>,
    /// Where each id that is gone was removed.
    removed: BTreeMap<String, SourceLocation>,
}

impl Kind {
    fn new(fields: Arc<Fields>) -> Self {
        Self { fields, all: Vec::new(), by_id: BTreeMap::new(), removed: BTreeMap::new() }
    }

    fn defaults(&self) -> Map<String, Value> {
        self.fields
            .iter()
            .filter_map(|(field, spec)| Some((field.clone(), spec.check(field, spec.default.as_ref()?).ok()?)))
            .collect()
    }

    fn remove(&mut self, id: &str, origin: &SourceLocation) {
        self.all.retain(|definition| definition.id != id);
        self.by_id = self.all.iter().enumerate().map(|(index, definition)| (definition.id.clone(), index)).collect();
        self.removed.insert(id.into(), origin.clone());
    }

    /// The id of a removed definition that `name` names, and where it was removed.
    fn removal(&self, name: &str) -> Option<(&String, &SourceLocation)> {
        self.removed.iter().find(|(id, _)| *id == name || id.split_once(':').is_some_and(|(_, bare)| bare == name))
    }
}

/// Something that one mod did to another's definition.
#[derive(Debug, Clone)]
pub struct Change {
    pub kind: String,
    pub id: String,
    /// The field that was set, or else `remove` or `replace`.
    pub field: String,
    pub origin: SourceLocation,
}

pub struct DefinitionRegistry {
    kinds: BTreeMap<String, Kind>,
    /// In the order of their making.
    pub changes: Vec<Change>,
    definition_count: u64,
}

impl Default for DefinitionRegistry {
    fn default() -> Self {
        let kinds = ENGINE_KINDS.iter().map(|(name, fields)| (name.clone(), Kind::new(fields.clone())));
        Self { kinds: kinds.collect(), changes: Vec::new(), definition_count: 0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeclarationKind {
    Define,
    Patch,
    Replace,
}

/// One call of `define`, `patch` or `replace`.
pub struct Declaration<'a> {
    pub kind: &'a str,
    pub name: &'a str,
    pub owner: usize,
    pub origin: SourceLocation,
    pub fields: Vec<RawField>,
}

/// Turns the name of a picture, as the mod at some origin wrote it, into its id.
pub type FindPicture<'a> = &'a dyn Fn(&str, &SourceLocation) -> Result<String, String>;

impl DefinitionRegistry {
    fn kind(&self, kind: &str) -> Result<&Kind, String> {
        self.kinds.get(kind).ok_or_else(|| unknown_name("kind of definition", kind, self.kinds.keys()))
    }

    pub fn fields(&self, kind: &str) -> Result<Arc<Fields>, String> {
        Ok(self.kind(kind)?.fields.clone())
    }

    pub fn kinds(&self) -> Vec<String> {
        self.kinds.keys().cloned().collect()
    }

    /// Adds a kind of definition that only scripts give a meaning to.
    pub fn add_kind(&mut self, name: &str, fields: &Value) -> Result<(), String> {
        if self.kinds.contains_key(name) || ["kind", "mod"].contains(&name) {
            return Err(format!("the kind '{name}' is taken"));
        }
        self.kinds.insert(name.into(), Kind::new(Arc::new(schema::fields(name, fields)?)));
        Ok(())
    }

    pub fn all(&self, kind: &str) -> &[Rc<Definition>] {
        self.kinds.get(kind).map_or(&[], |kind| &kind.all)
    }

    /// The directors or players that are for a mode, given its full id.
    pub fn for_mode(&self, kind: &str, mode: &str) -> impl Iterator<Item = &Rc<Definition>> {
        self.all(kind).iter().filter(move |helper| helper.data["mode"] == mode)
    }

    /// Finds a definition by its id, or by its name if only one has that name.
    pub fn find(&self, kind: &str, name: &str) -> Result<&Rc<Definition>, String> {
        let known = self.kind(kind)?;
        if let Some(&index) = known.by_id.get(name) {
            return Ok(&known.all[index]);
        }
        match known.all.iter().filter(|definition| definition.name() == name).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] if name.contains('.') && ["sound", "map"].contains(&kind) => self.find(kind, &name_for_file(name)),
            [] => Err(match known.removal(name) {
                Some((id, origin)) => format!("the {kind} {id} was removed at {origin}"),
                None => unknown_name(kind, name, known.by_id.keys()),
            }),
            [first, second, ..] => {
                Err(format!("the {kind} '{name}' could be {} or {}; write which", first.id, second.id))
            }
        }
    }

    /// Like [`find`](Self::find), but a bare name that several mods use means the mod `asker`'s own.
    pub fn find_for(&self, kind: &str, name: &str, asker: &str) -> Result<&Rc<Definition>, String> {
        self.find(kind, name)
            .or_else(|cause| self.find(kind, &format!("{asker}:{}", name_for_file(name))).map_err(|_| cause))
    }

    pub fn has(&self, kind: &str, id: &str) -> bool {
        self.kinds.get(kind).is_some_and(|known| known.by_id.contains_key(id))
    }

    /// Where a definition that is gone was removed.
    pub fn removal(&self, kind: &str, name: &str) -> Option<&SourceLocation> {
        Some(self.kinds.get(kind)?.removal(name).filter(|_| self.find(kind, name).is_err())?.1)
    }
}

/// The name of the map or sound that a file defines: its own, with `_` for whatever a name cannot have.
pub fn name_for_file(file: &str) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).replace(|letter| !is_name_letter(letter), "_")
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_-".contains(letter)
}
