//! `settings.yaml`. It may be edited by hand, so a change rewrites only its own lines, and never a file that it cannot read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::Game;
use crate::game::{Lock, store};
use crate::mods::yaml::{self, Node};
use crate::mods::{SourceLocation, decode_text, unknown_name};
use crate::script::{Fields, Settings, Spec, as_typed, keys};

const VERSION: u64 = 1;
const BLANK: &str = "# Mazewright's settings. You can edit this; whatever is left out has its default.\nversion: 1\n";
const SECTIONS: [&str; 4] = ["version", "keys", "mods", "mod_settings"];

pub static SPECS: LazyLock<Fields> = LazyLock::new(|| {
    let specs =
        yaml::parse(include_str!("preferences.yaml"), &SourceLocation::new("engine", "", 0)).expect("it is YAML");
    Fields::deserialize(specs.to_json()).expect("preferences.yaml holds specs")
});

/// A line and a cause.
type SettingsError = (usize, String);

/// The file at one moment.
struct ParsedSettings {
    text: String,
    entries: Result<Vec<(String, Node)>, SettingsError>,
}

pub struct SettingsFile {
    path: Option<PathBuf>,
    reading: ParsedSettings,
    /// What was read, and what has been changed since, saved or not. The getters pass over whatever does not fit.
    values: Value,
}

impl ParsedSettings {
    fn of(path: Option<&Path>) -> Self {
        let text = match path.map(fs::read) {
            Some(Ok(bytes)) => decode_text(&bytes).map_err(|(line, cause)| (line, cause.into())),
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => {
                Err((1, format!("it cannot be read: {error}")))
            }
            _ => Ok(BLANK.into()),
        };
        text.map_or_else(|mistake| Self { text: String::new(), entries: Err(mistake) }, Self::parse)
    }

    fn parse(text: String) -> Self {
        let origin = SourceLocation::new("", "", 0);
        let entries = yaml::parse(&text, &origin).and_then(|it| it.into_entries(&origin, "lines such as volume: 0.5"));
        Self { text, entries: entries.map_err(|fault| (fault.line, fault.cause)) }
    }

    fn values(&self) -> Value {
        self.entries.iter().flatten().map(|(key, node)| (key.clone(), node.to_json())).collect()
    }

    /// What belongs to a mod that is not on cannot be checked, and is kept for when it is.
    fn mistakes(&self, game: &Game) -> Vec<SettingsError> {
        let entries = match &self.entries {
            Ok(entries) => entries,
            Err(mistake) => return vec![mistake.clone()],
        };
        let (definitions, mut mistakes) = (game.definitions(), Vec::new());
        let mut note =
            |node: &Node, result: Result<(), String>| mistakes.extend(result.err().map(|it| (node.line, it)));
        let is_on = |id: &str| id.split_once(':').is_none_or(|(name, _)| game.vm.find_mod_index(name).is_ok());
        let specs_of =
            |name: &str| Some(Settings::of_mod(&game.vm.host.mods[game.vm.find_mod_index(name).ok()?]).0.specs);
        let general: Fields = specs_of("base").into_iter().flatten().chain(SPECS.clone()).collect();
        for (key, node) in entries {
            let (inner, shape) = section(key, node);
            match key.as_str() {
                "version" if node.to_json() != VERSION => note(node, Err(describe_version())),
                "version" => {}
                "keys" | "mods" | "mod_settings" => note(node, shape),
                "theme" if is_on(&node.text()) => note(node, definitions.find("theme", &node.text()).map(drop)),
                _ => note(node, check(&general, &SECTIONS, key, node)),
            }
            for (name, node) in inner {
                let (fields, shape) = section(name, node);
                match key.as_str() {
                    "mods" => note(node, switch(name, &node.to_json()).map(drop)),
                    "mod_settings" => {
                        note(node, shape);
                        let specs = specs_of(name);
                        let known = specs.iter().flat_map(|specs| fields.iter().map(move |field| (specs, field)));
                        known.for_each(|(specs, (key, node))| note(node, check(specs, &[], key, node)));
                    }
                    "keys" if is_on(name) => match definitions.find("mode", name) {
                        Ok(mode) => {
                            note(node, shape);
                            let actions = mode.rules().map(|rules| rules.actions).unwrap_or_default();
                            for (action, node) in fields {
                                let known = actions.contains_key(&**action).then_some(());
                                note(node, known.ok_or_else(|| unknown_name("action", action, actions.keys())));
                                note(node, key_list(&node.to_json()).map(drop));
                            }
                        }
                        Err(cause) => note(node, Err(cause)),
                    },
                    _ => {}
                }
            }
        }
        mistakes
    }

    /// Returns a mistake that makes it unsafe to change the value at `names`, because some of the file would be lost.
    /// An entry that is merely unknown or out of range, as after a mod's update, is written back as it is.
    fn find_blocking_mistake(&self, names: &[String]) -> Option<SettingsError> {
        let mut entries = match &self.entries {
            Ok(entries) => entries.as_slice(),
            Err(mistake) => return Some(mistake.clone()),
        };
        if let Some((_, node)) = entries.iter().find(|(key, node)| key == "version" && node.to_json() != VERSION) {
            return Some((node.line, describe_version()));
        }
        for name in names.split_last()?.1 {
            let (_, node) = entries.iter().find(|(key, _)| key == name)?;
            let (inner_entries, shape) = section(name, node);
            if let Err(cause) = shape {
                return Some((node.line, cause));
            }
            entries = inner_entries;
        }
        None
    }

    /// Its text with the top-level `key` written anew, and every other line as it was.
    fn with(&self, key: &str, values: &Value) -> String {
        let (entries, mut lines) = (self.entries.as_deref().unwrap_or_default(), Vec::from_iter(self.text.lines()));
        let place = entries.iter().position(|(own, _)| own == key);
        let start = place.map_or(lines.len(), |place| entries[place].1.line - 1);
        let next = place.and_then(|place| entries.get(place + 1)).map_or(lines.len(), |(_, node)| node.line - 1);
        let old = lines.get(start..next).unwrap_or_default().to_vec();
        let length = old.iter().rposition(|line| !line.is_empty() && !line.starts_with('#')).map_or(0, |last| last + 1);
        let mut new = values.get(key).map(|value| yaml::write(&json!({ key: value }))).unwrap_or_default();
        // A remark stays beside a single line, and those among several go above them.
        let remarks = old[..length].iter().filter_map(|line| Some(&line[line.find(" #")? + 1..]));
        new = match length {
            1 => remarks.fold(new.trim_end().into(), |line, remark| format!("{line} {remark}")),
            _ => remarks.chain([new.trim_end()]).collect::<Vec<_>>().join("\n"),
        };
        lines.splice(start..start + length, new.lines());
        let edited = lines.join("\n") + "\n";
        // Anchors, or several keys on a line, defeat that.
        if Self::parse(edited.clone()).values() == *values { edited } else { yaml::write(values) }
    }
}

fn describe_version() -> String {
    format!("this game reads version {VERSION} only")
}

fn section<'a>(name: &str, node: &'a Node) -> (&'a [(String, Node)], Result<(), String>) {
    let fits = node.entries().is_some() || node.to_json().is_null();
    let advice = || format!("{name} holds names, each on an indented line with a colon and a space after it");
    (node.entries().unwrap_or_default(), fits.then_some(()).ok_or_else(advice))
}

fn check(specs: &Fields, others: &[&str], key: &str, node: &Node) -> Result<(), String> {
    let known = || specs.keys().map(String::as_str).chain(others.iter().copied());
    read(specs.get(key).ok_or_else(|| unknown_name("setting", key, known()))?, key, &node.to_json()).map(drop)
}

fn read(spec: &Spec, name: &str, value: &Value) -> Result<Value, String> {
    if value.is_null() { spec.check(name, value) } else { spec.parse(name, &as_typed(value)) }
}

fn switch(name: &str, value: &Value) -> Result<bool, String> {
    read(&Spec::for_value(true.into()), name, value).map(|it| it == true)
}

fn key_list(value: &Value) -> Result<Vec<String>, String> {
    let typed = if value.is_null() { String::new() } else { as_typed(value).to_lowercase() };
    let known = |key: &str| keys::all().find(|it| it == key).ok_or_else(|| unknown_name("key", key, keys::all()));
    typed.split(',').map(str::trim).filter(|key| !key.is_empty()).map(known).collect()
}

/// Sets a value under some names, or with `Null` takes it away, along with any table that is left empty.
fn put(values: &mut Value, names: &[String], value: Value) {
    let [name, rest @ ..] = names else { return *values = value };
    if !values.is_object() {
        *values = Map::new().into();
    }
    put(&mut values[name], rest, value);
    if values[name].is_null() || values[name] == json!({}) {
        values.as_object_mut().map(|entries| entries.remove(name));
    }
}

impl SettingsFile {
    pub fn open(path: Option<PathBuf>) -> Self {
        let reading = ParsedSettings::of(path.as_deref());
        Self { path, values: reading.values(), reading }
    }

    /// Takes in any edit from elsewhere, and says whether there was one.
    pub fn look_again(&mut self) -> bool {
        let now = Self::open(self.path.clone());
        (now.reading.text != self.reading.text).then(|| *self = now).is_some()
    }

    /// Each with its file and line.
    pub fn mistakes(&self, game: &Game) -> Vec<String> {
        let file = self.path.as_deref().unwrap_or(Path::new("")).display();
        self.reading.mistakes(game).into_iter().map(|(line, cause)| format!("{file}:{line}: {cause}")).collect()
    }

    /// The value under some names if it fits `spec`, or else the default.
    pub fn at(&self, names: &[impl AsRef<str>], spec: &Spec) -> Value {
        let value = names.iter().fold(&self.values, |value, name| &value[name.as_ref()]);
        let given = Some(value).filter(|value| !value.is_null()).and_then(|value| read(spec, "", value).ok());
        given.or(spec.default.clone()).unwrap_or_default()
    }

    /// The fields of `T` are names in `preferences.yaml`.
    pub fn get<T: DeserializeOwned + Default>(&self) -> T {
        T::deserialize(Value::from_iter(SPECS.iter().map(|(key, spec)| (key.clone(), self.at(&[key], spec)))))
            .unwrap_or_default()
    }

    fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
        value.as_object().into_iter().flatten()
    }

    /// The name under which a mode's keys are, which by hand may have been written without its mod.
    pub fn name_for_keys<'a>(&self, mode_id: &'a str) -> &'a str {
        mode_id
            .split_once(':')
            .map(|(_, name)| name)
            .filter(|name| self.values["keys"].get(name).is_some())
            .unwrap_or(mode_id)
    }

    pub fn keys(&self, mode_id: &str) -> BTreeMap<String, Vec<String>> {
        let own = Self::entries(&self.values["keys"][self.name_for_keys(mode_id)]);
        own.filter_map(|(action, keys)| Some((action.clone(), key_list(keys).ok()?))).collect()
    }

    pub fn switches(&self) -> BTreeMap<String, bool> {
        Self::entries(&self.values["mods"])
            .filter_map(|(name, on)| Some((name.clone(), switch(name, on).ok()?)))
            .collect()
    }

    /// The mods' settings, as they would follow `--set`.
    pub fn saved(&self) -> Vec<(String, String)> {
        let base = String::from("base");
        let all = Self::entries(&self.values["mod_settings"]).chain([(&base, &self.values)]);
        let each = all.flat_map(|(name, own)| Self::entries(own).map(move |(key, value)| (name, key, value)));
        let of_mods = each
            .filter(|(name, key, _)| **name != base || !(SPECS.contains_key(*key) || SECTIONS.contains(&key.as_str())));
        of_mods.map(|(name, key, value)| (format!("{name}.{key}"), as_typed(value))).collect()
    }

    /// The change holds for now in any case. The error is why it could not be saved.
    pub fn change(&mut self, names: &[String], value: Value) -> Result<(), String> {
        put(&mut self.values, names, value.clone());
        let (Some(path), Some(key)) = (self.path.clone(), names.first()) else { return Ok(()) };
        let failed = |error: io::Error| format!("The settings could not be saved in {}: {error}.", path.display());
        let _lock = Lock::beside(&path).map_err(failed)?;
        // Afresh, so as to keep what another copy of the game has changed.
        self.reading = ParsedSettings::of(Some(&path));
        if let Some((line, cause)) = self.reading.find_blocking_mistake(names) {
            return Err(format!("Changes are not saved until this is fixed: {}:{line}: {cause}", path.display()));
        }
        let mut values = self.reading.values();
        put(&mut values, names, value);
        let text = self.reading.with(key, &values);
        store(&path, text.as_bytes()).map_err(failed)?;
        self.reading = ParsedSettings::parse(text);
        Ok(())
    }
}
