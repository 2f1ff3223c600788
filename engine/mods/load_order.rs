//! The order in which mods load: `base`, then by name, except that each waits for the mods that it depends on.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::manifest::Dependency;
use super::{Fault, Mod};

/// Mods by name.
type Waiting<'a> = BTreeMap<&'a str, &'a Arc<Mod>>;

/// Sorts `mods`, whose names differ. The faults are those of the first mod that can never load.
pub fn load_order(mods: &[Arc<Mod>]) -> Result<Vec<Arc<Mod>>, Vec<Fault>> {
    let mut waiting: Waiting<'_> = mods.iter().map(|source| (source.name(), source)).collect();
    for source in waiting.values() {
        let faults: Vec<Fault> = source.manifest.depends.iter().filter_map(|needed| unmet(needed, &waiting)).collect();
        if !faults.is_empty() {
            return Err(faults);
        }
    }
    let mut ordered = Vec::from_iter(waiting.remove("base").cloned());
    while let Some(first) = waiting.values().next() {
        let ready = waiting.values().find(|source| blocker(source, &waiting).is_none());
        let ready = *ready.ok_or_else(|| Vec::from_iter(cycle_from(first, &waiting)))?;
        ordered.extend(waiting.remove(ready.name()).cloned());
    }
    Ok(ordered)
}

fn unmet(needed: &Dependency, present: &Waiting<'_>) -> Option<Fault> {
    let Dependency { name, range, optional, origin } = needed;
    let Some(version) = present.get(name.as_str()).map(|source| &source.manifest.version) else {
        return (!optional).then(|| origin.fault(format!("it depends on '{name}', which is not loaded")));
    };
    let range = range.as_ref().filter(|range| !range.matches(version))?;
    Some(origin.fault(format!("it needs '{name}' {range}, but the one loaded is {version}")))
}

fn blocker<'a>(source: &'a Mod, waiting: &Waiting<'_>) -> Option<&'a Dependency> {
    source.manifest.depends.iter().find(|needed| waiting.contains_key(needed.name.as_str()))
}

/// When every mod is waiting for another, following them must come round.
fn cycle_from<'a>(mut source: &'a Mod, waiting: &Waiting<'a>) -> Option<Fault> {
    let mut chain = Vec::new();
    loop {
        chain.push(source.name());
        let Dependency { name, origin, .. } = blocker(source, waiting)?;
        if let Some(start) = chain.iter().position(|earlier| earlier == name) {
            return Some(origin.fault(format!("mods depend on each other: {} -> {name}", chain[start..].join(" -> "))));
        }
        source = waiting[name.as_str()];
    }
}
