//! The settings of mods, modes, directors and simulated players, and the `--set`s that change them.

use serde_json::{Map, Value, json};

use super::LoadError;
use super::definitions::DefinitionRegistry;
use super::schema::{self, Fields, check_record};
use crate::mods::{Fault, Mod, unknown_name};

/// The settings that one thing declares.
pub struct Settings {
    /// The name before the dot in `--set owner.key=value`.
    pub owner: String,
    pub specs: Fields,
}

impl Settings {
    /// Those in a mod's manifest, and the mistakes among them.
    pub fn of_mod(source: &Mod) -> (Self, Vec<Fault>) {
        let (mut specs, mut faults) = (Fields::new(), Vec::new());
        for (name, given, origin) in &source.manifest.settings {
            // A bare value is the default, and gives the type.
            let given = if given.is_object() { given.clone() } else { json!({ "default": given }) };
            match schema::fields("settings", &json!({ name: given })) {
                Ok(read) if read.values().all(|spec| spec.default.is_some()) => specs.extend(read),
                Ok(_) => faults
                    .push(origin.fault(format!("the setting {name} needs a default; quote one that starts with #"))),
                Err(cause) => faults.push(origin.fault(cause)),
            }
        }
        (Self { owner: source.name().into(), specs }, faults)
    }

    /// The setting that a `--set`'s key names here.
    fn named_by<'a>(&self, key: &'a str) -> Option<&'a str> {
        let name = key.strip_prefix(&self.owner).and_then(|rest| rest.strip_prefix(['.', ':'])).unwrap_or(key);
        self.specs.contains_key(name).then_some(name)
    }

    /// Those of the `saved` settings, each named `owner.key`, that are its own and still fit it.
    pub fn filter_valid_overrides(
        &self,
        saved: &[(String, String)],
        definitions: &DefinitionRegistry,
    ) -> Vec<(String, String)> {
        let mut own: Vec<_> = saved.iter().filter(|(key, _)| self.named_by(key).is_some()).cloned().collect();
        while !own.is_empty() && self.values(&own, definitions).is_err() {
            let misfit = own.iter().position(|one| self.values(std::slice::from_ref(one), definitions).is_err());
            own.remove(misfit.unwrap_or(0));
        }
        own
    }

    /// The defaults, changed by those of `changes` that are meant for it.
    pub fn values(&self, changes: &[(String, String)], definitions: &DefinitionRegistry) -> Result<Value, LoadError> {
        let mut given = Map::new();
        for (name, text) in changes.iter().filter_map(|(key, text)| Some((self.named_by(key)?, text))) {
            let spec = &self.specs[name];
            let mut value = spec.parse(name, text).map_err(LoadError::Choice)?;
            spec.link(&mut value, &|kind, name| Ok(definitions.find(kind, name)?.id.clone()))
                .map_err(LoadError::Choice)?;
            given.insert(name.into(), value);
        }
        Ok(check_record(&self.specs, &self.owner, &given).map_err(LoadError::Choice)?.into())
    }
}

/// Checks that each change is meant for exactly one of `all`.
pub fn check_keys(changes: &[(String, String)], all: &[&Settings]) -> Result<(), LoadError> {
    for (key, _) in changes {
        let cause = match all.iter().filter(|settings| settings.named_by(key).is_some()).collect::<Vec<_>>()[..] {
            [_] => continue,
            [] if key.contains('.') => {
                let full = |settings: &&Settings| -> Vec<String> {
                    settings.specs.keys().map(|name| format!("{}.{name}", settings.owner)).collect()
                };
                unknown_name("setting", key, all.iter().flat_map(full))
            }
            [] => unknown_name("setting", key, all.iter().flat_map(|settings| settings.specs.keys())),
            [a, b, ..] => format!("the setting '{key}' could be {}.{key} or {}.{key}; write which", a.owner, b.owner),
        };
        return Err(LoadError::Choice(cause));
    }
    Ok(())
}
