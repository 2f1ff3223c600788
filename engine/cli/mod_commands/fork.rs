//! `mod new --from`: a copy of a shipped script that replaces what the original defines.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::cli::error::CliError;
use crate::cli::options::GlobalOptions;
use crate::mods::{Mod, unknown_name, yaml};

/// A mod's scripts, by file.
struct Scripts(BTreeMap<String, String>);

impl Scripts {
    fn of(source: &Mod) -> Self {
        let read = |file: &String| Some((file.clone(), source.files.text(&source.origin(file, 0)).ok()?));
        Self(source.files.0.keys().filter(|file| file.ends_with(".lua")).filter_map(read).collect())
    }

    /// The files that `file` requires, each with the module's name.
    fn required_by(&self, file: &str) -> Vec<(&str, &str)> {
        let modules = self.0.get(file).into_iter().flat_map(|text| text.split("require(\"").skip(1));
        let modules = modules.filter_map(|rest| rest.split('"').next());
        let find = |module: &str| {
            [".lua", "/init.lua"].iter().find_map(|end| self.0.get_key_value(&(module.replace('.', "/") + end)))
        };
        modules.filter_map(|module| Some((find(module)?.0.as_str(), module))).collect()
    }

    /// `file`, and all that it needs.
    fn closure<'a>(&'a self, file: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![file]);
        while let Some(file) = waiting.pop() {
            if found.insert(file) {
                waiting.extend(self.required_by(file).into_iter().map(|(file, _)| file));
            }
        }
        found
    }

    /// The scripts to start with. Those that share `state` must move together, since a copy has its own.
    fn roots_for<'a>(&'a self, file: &'a str) -> Vec<&'a str> {
        let stateful: Vec<&str> =
            self.closure(file).into_iter().filter(|file| self.0[*file].contains("state.")).collect();
        let belongs = |root: &&str| self.closure(root).iter().any(|&part| part == file || stateful.contains(&part));
        let roots: Vec<&str> = self.required_by("init.lua").into_iter().map(|(root, _)| root).filter(belongs).collect();
        if stateful.is_empty() || file == "init.lua" { vec![file] } else { roots }
    }
}

/// The new mod's files, the one to edit, and the arguments of `play` that show it.
pub fn start_from(
    id: &str,
    name: &str,
    common: &GlobalOptions,
) -> Result<(BTreeMap<String, String>, String, String), CliError> {
    let (owner, bare) = id.split_once(':').unwrap_or(("base", id));
    let game = common.setup().mod_named(owner).start()?;
    let source = game.vm.host.mods[game.vm.find_mod_index(owner).map_err(CliError::Usage)?].clone();
    let (scripts, definitions) = (Scripts::of(&source), game.definitions());

    let mut candidates = Vec::new();
    for kind in definitions.kinds() {
        let own = definitions
            .all(&kind)
            .iter()
            .filter(|it| it.origin.mod_name == owner && scripts.0.contains_key(&it.origin.file));
        candidates.extend(own.map(|definition| (kind.clone(), definition)));
    }
    // A name can be shared, as by a weapon and its sound, and a file can be named in its place.
    let fits = candidates.iter().filter(|(_, it)| {
        it.name() == bare || it.origin.file.trim_end_matches(".lua") == bare.trim_end_matches(".lua")
    });
    let Some((kind, definition)) = fits.max_by_key(|(kind, it)| (it.origin.file.contains(bare), kind != "sound"))
    else {
        let known: BTreeSet<&String> = candidates.iter().map(|(_, it)| &it.id).collect();
        return Err(CliError::Usage(unknown_name("script", id, known)));
    };

    let file = definition.origin.file.as_str();
    let roots = scripts.roots_for(file);
    // A kind cannot be defined twice, and the original's will serve.
    let is_copied = |file: &str| !scripts.0[file].contains("define.kind(");
    let mut files = BTreeMap::new();
    for part in roots.iter().flat_map(|root| scripts.closure(root)).filter(|part| is_copied(part)) {
        let mut text = scripts.0[part].replace("\"assets/", &format!("\"{owner}:assets/"));
        for kind in definitions.kinds() {
            text = text.replace(&format!("define.{kind}(\""), &format!("replace.{kind}(\"{owner}:"));
        }
        for (_, module) in scripts.required_by(part).into_iter().filter(|(file, _)| !is_copied(file)) {
            text = text.replace(&format!("require(\"{module}\")\n"), "");
        }
        files.insert(part.to_owned(), text);
    }
    let module = |root: &&str| root.trim_end_matches(".lua").trim_end_matches("/init").replace('/', ".");
    files
        .entry("init.lua".into())
        .or_insert_with(|| roots.iter().map(|root| format!("require(\"{}\")\n", module(root))).collect());

    let mut manifest =
        format!("name: {name}\nversion: 0.1.0\napi: 1\ndescription: A changed copy of {}.\n", definition.id);
    if owner != "base" {
        let settings = source.manifest.settings.iter().map(|(key, spec, _)| (key.clone(), spec.clone()));
        manifest +=
            &yaml::write(&json!({ "depends": [owner], "settings": settings.collect::<serde_json::Map<_, _>>() }));
    }
    let id = &definition.id;
    let (setup, play) = match kind.as_str() {
        "mode" => (format!("mode = \"{id}\""), format!(" {id}")),
        "director" => (format!("director = \"{id}\""), format!(" --director {id}")),
        "countermeasure" => (
            format!("mode = \"waves\", settings = {{ countermeasures = \"{id}\" }}"),
            format!(" waves --set countermeasures={id}"),
        ),
        "weapon" | "enemy" | "pickup" | "axis" => ("mode = \"waves\"".into(), " waves".into()),
        _ => ("seed = 1".into(), String::new()),
    };
    let test = format!(
        "test(\"the game runs with the copy\", {{ {setup} }}, function(world, game)\n  game.wait(5)\n  expect(world:is_defined(\"{kind}\", \"{id}\"), true)\nend)\n"
    );
    files.extend([("mod.yaml".into(), manifest), ("tests/runs.lua".into(), test)]);
    Ok((files, file.into(), play))
}
