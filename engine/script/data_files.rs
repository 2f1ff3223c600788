//! What a mod defines without Lua: `KIND.yaml`, maps in `maps/`, and sound files.

use std::path::Path;

use super::Event;
use super::context::ScriptContext;
use super::definitions::{Declaration, DeclarationKind, RawField, RawFieldValue, name_for_file};
use crate::mods::{Fault, Mod, is_recording, open_recording, yaml};

/// Defines a map or a sound for each such file. A pack or a script can then add fields to it.
pub fn define_files(host: &ScriptContext, owner: usize) {
    let source = &host.mods[owner];
    for (file, bytes) in &source.files.0 {
        let origin = source.origin(file, 0);
        let read = if is_recording(file) {
            open_recording(bytes).map(|_| ("sound", Vec::new())).map_err(|cause| origin.fault(cause))
        } else if file.to_lowercase().starts_with("maps/")
            && [".txt", ".maze", ".mm"].iter().any(|end| file.to_lowercase().ends_with(end))
        {
            let field = |text: String| RawField {
                name: "text".into(),
                origin: origin.clone(),
                value: RawFieldValue::Data(text.into()),
            };
            source.files.text(&origin).map(|text| ("map", vec![field(text)]))
        } else {
            continue;
        };
        match read {
            Ok((kind, fields)) => host.declare(
                DeclarationKind::Define,
                Declaration { kind, name: &name_for_file(file), owner, origin, fields },
            ),
            Err(fault) => host.record_load_error(fault),
        }
    }
}

/// Reads the mod's `KIND.yaml` for each kind that is not among those `done`, and returns all the kinds.
pub fn define_packs(host: &ScriptContext, owner: usize, done: &[String]) -> Vec<String> {
    let kinds = host.definitions.borrow().kinds();
    for kind in kinds.iter().filter(|kind| !done.contains(kind)) {
        if let Err(fault) = define_pack(host, owner, kind) {
            host.record_load_error(fault);
        }
    }
    kinds
}

/// A name with another mod's prefix patches that mod's definition.
fn define_pack(host: &ScriptContext, owner: usize, kind: &str) -> Result<(), Fault> {
    let source = &host.mods[owner];
    let Some(file) = source.files.yaml_name(kind) else { return Ok(()) };
    let origin = source.origin(&file, 0);
    let pack = yaml::parse(&source.files.text(&origin)?, &origin)?;
    for (name, node) in pack.into_entries(&origin, &format!("{kind} names, each with its fields indented below it"))? {
        let origin = origin.at_line(node.line);
        let given = |(name, node): (String, yaml::Node)| RawField {
            name,
            origin: origin.at_line(node.line),
            value: RawFieldValue::Data(node.to_json()),
        };
        let fields = node.into_entries(&origin, &format!("the fields of {name} indented below it"));
        let Ok(fields) = fields.map_err(|fault| host.record_load_error(fault)) else { continue };
        let fields = fields.into_iter().map(given).collect();
        let prefix = name.split_once(':').map(|(prefix, _)| prefix);
        // There is nothing to patch in an optional dependency that is absent.
        let is_absent = |other: &str| host.mods.iter().all(|loaded| loaded.name() != other);
        if prefix.is_some_and(|other| source.depends_on(other) && is_absent(other)) {
            continue;
        }
        if prefix.is_none() && source.name() != "base" && host.definitions.borrow().has(kind, &format!("base:{name}")) {
            let text = format!("note: this adds a second {kind} called {name}; to change the first, write base:{name}");
            host.run.emit(Event::Printed { place: origin.to_string(), text });
        }
        let verb = if prefix.is_some_and(|other| other != source.name()) {
            DeclarationKind::Patch
        } else {
            DeclarationKind::Define
        };
        host.declare(verb, Declaration { kind, name: &name, owner, origin, fields });
    }
    Ok(())
}

/// Files that were surely meant as packs, and would otherwise be passed over in silence.
pub fn misnamed_packs(source: &Mod, kinds: &[String]) -> Vec<Fault> {
    let complaint = |file: &str| {
        let (stem, extension) = file.split_once('.')?;
        let meant = kinds.iter().find(|kind| strsim::damerau_levenshtein(kind, stem) <= kind.len() / 4 + 1)?;
        let is_yaml = Path::new(file).extension().is_some() && extension.starts_with('y');
        match source.files.yaml_name(meant) {
            _ if !is_yaml || stem == "mod" => None,
            Some(read) if read == file || (kinds.iter().any(|kind| kind == stem) && meant != stem) => None,
            Some(read) => (meant == stem).then(|| format!("{read} is here too, and only that is read; remove one")),
            None if kinds.iter().any(|kind| kind == stem) && !file.ends_with(".txt") => None,
            None => Some(format!("no pack has this name; did you mean {meant}.yaml?")),
        }
    };
    let top_level = source.files.0.keys().filter(|file| !file.contains('/'));
    top_level.filter_map(|file| Some(source.origin(file, 0).fault(complaint(file)?))).collect()
}
