//! `mod new`: a working mod from a template, or from a shipped script.

use std::collections::BTreeMap;
use std::path::{self, PathBuf};

use clap::Args;
use serde_json::json;

use super::{fork, write_files};
use crate::cli::error::CliError;
use crate::cli::options::GlobalOptions;
use crate::cli::output;
use crate::mods::{built_in, check_name};

/// Stands for the mod's name in the templates.
const PLACEHOLDER: &str = "my_mod";
/// What lua-language-server reads. The game passes over both, since their names start with a dot.
const EDITOR_SETUP: &str = r#"{
  "runtime.version": "Lua 5.1",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.library": [".types"]
}
"#;

#[derive(Args)]
pub struct Arguments {
    /// The folder to make; its name becomes the mod's
    path: PathBuf,
    /// What to start with
    #[arg(long, default_value = "terrain", value_parser = ["pack", "terrain", "director", "countermeasure", "mode"])]
    template: String,
    /// Start from a copy of the shipped script that defines this, such as base:mini_tank
    #[arg(long, value_name = "ID", conflicts_with = "template")]
    from: Option<String>,
}

fn texts_in(folder: &str) -> impl Iterator<Item = (String, String)> {
    built_in(folder).map(|(name, bytes)| (name.into(), String::from_utf8_lossy(bytes).into()))
}

pub fn run(Arguments { path, template, from }: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    let folder = path::absolute(path)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let name = folder.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "_");
    check_name(&name).map_err(CliError::Usage)?;
    if name == "base" {
        return Err(CliError::Usage("base is the game itself; choose another name".into()));
    } else if path.read_dir().is_ok_and(|entries| entries.flatten().any(|entry| entry.file_name() != ".git")) {
        return Err(CliError::in_file(path, "this folder is not empty, and nothing in it was changed"));
    }
    let (mut files, edit, play) = match from {
        Some(id) => fork::start_from(id, &name, common)?,
        None => {
            let named = |(file, text): (String, String)| (file, text.replace(PLACEHOLDER, &name));
            let files: BTreeMap<_, _> = texts_in(&format!("templates/{template}/")).map(named).collect();
            let (edit, play) = match template.as_str() {
                "pack" => ("terrain.yaml", String::new()),
                "director" => ("init.lua", format!(" --director {name}")),
                "countermeasure" => ("init.lua", format!(" waves --set countermeasures={name}")),
                "mode" => ("init.lua", format!(" {name}")),
                _ => ("init.lua", String::new()),
            };
            (files, edit.into(), play)
        }
    };
    files.extend(texts_in("scripts/types/").map(|(file, text)| (format!(".types/{file}"), text)));
    files.insert(".luarc.json".into(), EDITOR_SETUP.into());
    write_files(path, &files).map_err(|error| CliError::in_file(path, error))?;

    let (edit, play) = (
        path.join(edit),
        format!("mazewright play{play} --sandbox --mod {}", output::for_shell(&path.to_string_lossy())),
    );
    Ok(output::say(&match common.json {
        true => json!({ "mod": name, "path": path.to_string_lossy(), "edit": edit.to_string_lossy(), "play": play })
            .to_string(),
        false => format!("Made the mod {name}. Start this, and edit {} while it runs:\n  {play}", edit.display()),
    })?)
}
