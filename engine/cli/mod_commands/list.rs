//! `mod list`: what `play` would load, in order, and what each mod does to the others.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};

use crate::Game;
use crate::cli::error::CliError;
use crate::cli::options::{GlobalOptions, wanted_at};
use crate::cli::output;
use crate::mods::{Mod, ModResolver, ModSource};

#[derive(Args)]
pub struct Arguments {
    /// More mods to load with those that are installed
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    let mut setup = common.setup().skip_broken_mods();
    setup.mod_resolver.load_all_installed = true;
    setup.mod_resolver.wanted.extend(arguments.paths.iter().map(|path| wanted_at(path)));
    let mod_resolver = setup.mod_resolver.clone();
    let game = setup.start()?;
    let mods_directory = mod_resolver.installed.as_ref().map(|path| path.to_string_lossy());
    let loaded = &game.vm.host.mods;
    let is_off = |name: &&str| loaded.iter().all(|source| source.name() != *name);
    let examples = ModResolver::bundled_names()
        .filter(is_off)
        .filter_map(|name| mod_resolver.find(&ModSource::Named(name.into())).read.ok());

    if common.json {
        for (order, source) in (1..).zip(loaded) {
            output::say(&describe(&game, source, order, mods_directory.as_deref()).to_string())?;
        }
    } else {
        output::say(&format!(
            "Your mods folder: {}\n\nLoad order:",
            mods_directory.as_deref().unwrap_or("none; set MAZEWRIGHT_HOME")
        ))?;
        (1..).zip(loaded).try_for_each(|(order, source)| output::say(&for_people(&game, source, order)))?;
        let examples: String = examples.map(|it| format!("\n  {:<14}{}", it.name(), it.manifest.description)).collect();
        if !examples.is_empty() {
            output::say(&format!("\nBundled and off; `mazewright mod install NAME` switches one on:{examples}"))?;
        }
    }
    game.faults().iter().for_each(|fault| output::warn(&format!("error: {fault}")));
    if game.faults().is_empty() { Ok(()) } else { Err(CliError::AlreadyReported) }
}

fn place_of<'a>(game: &'a Game, source: &Mod) -> &'a str {
    game.running.iter().find(|found| found.name() == source.name()).map_or("", |found| &found.place)
}

fn describe(game: &Game, source: &Mod, order: u32, mods_directory: Option<&str>) -> Value {
    let definitions = game.definitions();
    let changes = definitions.changes.iter().filter(|change| change.origin.mod_name == source.name()).map(|change| {
        json!({ "kind": change.kind, "id": change.id, "field": change.field, "file": change.origin.file, "line": change.origin.line })
    });
    let manifest = &source.manifest;
    json!({
        "order": order,
        "name": manifest.name,
        "version": manifest.version.to_string(),
        "path": place_of(game, source),
        "mods_folder": mods_directory,
        "depends": manifest.depends.iter().map(|needed| &needed.name).collect::<Vec<_>>(),
        "settings": manifest.settings.iter().map(|(key, spec, _)| (key.clone(), spec.clone())).collect::<Map<_, _>>(),
        "changes": changes.collect::<Vec<_>>(),
    })
}

fn for_people(game: &Game, source: &Mod, order: u32) -> String {
    let (name, definitions) = (source.name(), game.definitions());
    let mut lines = vec![format!("{order:>3}. {name} {}  ({})", source.manifest.version, place_of(game, source))];
    for (key, spec, _) in &source.manifest.settings {
        let about = spec["about"].as_str().unwrap_or_default();
        lines.push(format!("--set {name}.{key}={}  {about}", spec.get("default").unwrap_or(spec)).trim_end().into());
    }
    for (index, change) in definitions.changes.iter().enumerate().filter(|(_, change)| change.origin.mod_name == name) {
        let is_whole = |field: &str| ["remove", "replace"].contains(&field);
        let deed =
            if is_whole(&change.field) { format!("{}s", change.field) } else { format!("sets {} of", change.field) };
        let mut later =
            definitions.changes[index + 1..].iter().filter(|it| (&it.kind, &it.id) == (&change.kind, &change.id));
        let winner = later.rfind(|it| it.field == change.field || is_whole(&it.field));
        let overruled = winner.map(|it| format!(", overruled at {}", it.origin)).unwrap_or_default();
        lines.push(format!(
            "{deed} {} {} at {}:{}{overruled}",
            change.kind, change.id, change.origin.file, change.origin.line
        ));
    }
    lines.join("\n       ")
}
