//! The options that several commands share, and the game that they describe.

use std::path::{Path, PathBuf};

use clap::Args;

use super::error::CliError;
use super::output::for_shell;
use super::{maze_file, paths};
use crate::maze::{LevelCode, random_seed};
use crate::mods::ModSource;
use crate::{Error, Game, Setup};

#[derive(Args, Clone)]
pub struct GlobalOptions {
    /// The seed of the run [default: a random one]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Load a mod, from its folder or zip, or by its name; may be repeated
    #[arg(long = "mod", global = true, value_name = "PATH")]
    pub mods: Vec<PathBuf>,
    /// Leave out a mod that would load, such as lava; may be repeated
    #[arg(long, global = true, value_name = "MOD")]
    pub without: Vec<String>,
    /// Change a setting; may be repeated
    #[arg(long = "set", global = true, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub settings: Vec<(String, String)>,
    /// Print JSON Lines, and nothing else, on standard output
    #[arg(long, global = true)]
    pub json: bool,
}

impl GlobalOptions {
    /// The seed asked for, or else a random one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }

    /// The mods and settings, as they would be typed again.
    pub fn as_options(&self) -> Vec<String> {
        let mods = self.mods.iter().map(|path| ("mod", path.display().to_string()));
        let left_out = self.without.iter().map(|name| ("without", name.clone()));
        let settings = self.settings.iter().map(|(key, value)| ("set", format!("{key}={value}")));
        mods.chain(left_out)
            .chain(settings)
            .map(|(option, value)| format!("--{option} {}", for_shell(&value)))
            .collect()
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Game::setup();
        setup.mod_resolver.content = paths::content();
        setup.mod_resolver.installed = paths::home().map(|home| home.mods());
        setup.mod_resolver.wanted.extend(self.mods.iter().map(|path| wanted_at(path)));
        let setup = self.without.iter().fold(setup, |setup, name| setup.without_mod(name));
        self.settings.iter().fold(setup, |setup, (key, value)| setup.set(key, value))
    }
}

/// A word that is no folder or zip here is a mod's name.
pub fn wanted_at(path: &Path) -> ModSource {
    let is_name = !path.exists() && path.components().count() == 1 && path.extension().is_none();
    if is_name { ModSource::Named(path.to_string_lossy().into()) } else { ModSource::Folder(path.into()) }
}

/// The options of `play` and `sim`.
#[derive(Args, Default)]
pub struct GameOptions {
    /// adaptive, waves, classic, rooms, arena, or a mod's mode
    mode: Option<String>,
    /// Start at this difficulty, from 0 to 1, with no introductory levels
    #[arg(long, value_name = "D", value_parser = share, allow_negative_numbers = true)]
    difficulty: Option<f64>,
    /// Use this director in place of the mode's own
    #[arg(long, value_name = "ID")]
    director: Option<String>,
    /// Play a maze's file, a mod's map by its id, or all the maps of a mod by its name
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// For modders: show every terrain at once, and save no progress
    #[arg(long)]
    pub sandbox: bool,
    /// Play the level that a code names
    #[arg(long, value_name = "CODE", conflicts_with_all = ["map", "sandbox", "difficulty", "daily"])]
    code: Option<LevelCode>,
    /// Play today's maze, or that of a date such as 2027-01-31
    #[arg(long, value_name = "DATE", num_args = 0..=1, default_missing_value = "today", value_parser = date)]
    #[arg(conflicts_with_all = ["map", "sandbox", "difficulty"])]
    daily: Option<String>,
    /// Use this look, such as colour_blind
    #[arg(long, value_name = "ID")]
    theme: Option<String>,
}

impl GameOptions {
    pub fn setup(&self, common: &GlobalOptions) -> Result<Setup, CliError> {
        let mut setup = common.setup().sandbox(self.sandbox);
        setup = self.mode.iter().fold(setup, |setup, mode| setup.mode(mode));
        setup = self.director.iter().fold(setup, |setup, director| setup.director(director));
        setup = self.difficulty.into_iter().fold(setup, Setup::difficulty);
        setup = self.code.into_iter().fold(setup, Setup::level);
        setup = self.daily.iter().fold(setup, |setup, date| setup.daily(date));
        setup = self.theme.iter().fold(setup, |setup, theme| setup.theme(theme));
        match &self.map {
            Some(path) if path.is_file() || path.extension().is_some() => Ok(setup.map(&maze_file::read(path)?)),
            Some(name) => Ok(setup.map_named(&name.to_string_lossy())),
            None => Ok(setup),
        }
    }

    /// Whether it says nothing of what to play.
    #[cfg(feature = "window")]
    pub fn is_open_choice(&self) -> bool {
        let words = [&self.mode, &self.director, &self.daily];
        words.iter().all(|it| it.is_none())
            && self.difficulty.is_none()
            && self.map.is_none()
            && self.code.is_none()
            && !self.sandbox
    }

    /// Gives a fault in the map its file's name.
    pub fn explain(&self, error: Error) -> CliError {
        match (error, &self.map) {
            (Error::Map(error), Some(path)) => CliError::at_line(path, error.line, &error.cause),
            (Error::Request(cause), _) if self.code.is_some() => CliError::Input(cause),
            (error, _) => error.into(),
        }
    }
}

fn date(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "today" => Ok(crate::game::today()),
        date => humantime::parse_rfc3339(&format!("{date}T00:00:00Z"))
            .map(|_| date.into())
            .or(Err("write a date such as 2027-01-31")),
    }
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.trim().into(), value.into())).ok_or("write KEY=VALUE")
}

/// A number from 0 to 1.
pub fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("write a number from 0 to 1, such as 0.5")
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
