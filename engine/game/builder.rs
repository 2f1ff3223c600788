//! Describing a game before it starts.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::recording::Recorder;
use super::replay::{Start, file_hashes};
use super::tick::HookCall;
use super::{Error, Game, Progress, loading};
use crate::maze::{Fingerprint, LevelCode, Map};
use crate::mods::{ModFiles, ModResolver, ModSource};
use crate::script::{Choice, HostFunction, Run};

/// The mods, mode and options of a [`Game`]. `base` and `lava` are loaded from the library's own copy.
#[derive(Clone, Default)]
#[must_use]
pub struct Setup {
    pub(crate) mod_resolver: ModResolver,
    pub(crate) choice: Choice,
    pub(crate) seed: u64,
    pub(crate) difficulty: Option<f64>,
    pub(crate) sandbox: bool,
    pub(crate) map: Option<String>,
    pub(crate) map_name: Option<String>,
    pub(crate) functions: Vec<(String, HostFunction)>,
    pub(crate) progress: Progress,
    pub(crate) tolerant: bool,
    pub(crate) record: bool,
    pub(crate) replays_format_1: bool,
}

impl Setup {
    /// The mode to play, by name or id.
    pub fn mode(mut self, mode: &str) -> Self {
        self.choice.mode = Some(mode.into());
        self
    }

    /// The director to use in place of the mode's own. Without [`mode`](Self::mode), it also picks the mode.
    pub fn director(mut self, director: &str) -> Self {
        self.choice.director = Some(director.into());
        self
    }

    /// Seats a simulated player: the one named, or else the mode's own.
    pub fn player(mut self, player: Option<&str>) -> Self {
        self.choice.player = Some(player.map(String::from));
        self
    }

    /// Changes a setting of the mode, its director or a mod, as `--set` does.
    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.choice.settings.push((key.into(), value.to_string()));
        self
    }

    /// The seed from which every maze and every `math.random` of the run follows.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Starts at this difficulty, from 0 to 1, with no introductory levels.
    pub fn difficulty(self, difficulty: f64) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Asks the mode to show everything that mods define.
    pub fn sandbox(self, sandbox: bool) -> Self {
        Self { sandbox, ..self }
    }

    /// Plays this text map, exactly as drawn, in place of generated levels. See [`Map::parse`].
    pub fn map(self, text: &str) -> Self {
        Self { map: Some(text.into()), ..self }
    }

    /// Plays one of the mods' maps, or all the maps of the mod with this name, in place of generated levels.
    pub fn map_named(self, name: &str) -> Self {
        Self { map_name: Some(name.into()), ..self }
    }

    /// Plays the level that a code names. It fails to start if the mods make another maze of it.
    pub fn level(mut self, code: LevelCode) -> Self {
        self.choice.level = Some(code);
        self
    }

    /// Plays the daily maze of a date such as `2027-01-31`, which also sets the seed.
    pub fn daily(mut self, date: &str) -> Self {
        self.choice.daily = Some(date.into());
        self
    }

    /// The look to use, by name or id.
    pub fn theme(mut self, theme: &str) -> Self {
        self.choice.theme = Some(theme.into());
        self
    }

    /// Resumes from saved progress.
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// Loads the mod in a folder or a zip. [`Game::reload`] reads it again.
    pub fn mod_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.mod_resolver.wanted.push(ModSource::Folder(folder.into()));
        self
    }

    /// Loads a mod whose `init.lua` is `script`.
    pub fn mod_script(mut self, name: &str, script: &str) -> Self {
        self.mod_resolver.wanted.push(script_mod(name, script));
        self
    }

    /// Loads one of the mods that ship with the game.
    pub fn mod_named(mut self, name: &str) -> Self {
        self.mod_resolver.wanted.push(ModSource::Named(name.into()));
        self
    }

    /// Leaves out a mod that would otherwise load, such as `lava`.
    pub fn without_mod(mut self, name: &str) -> Self {
        self.mod_resolver.without.push(name.into());
        self
    }

    /// Gives every mod a global function. An `Err` becomes an error in the script that called it.
    ///
    /// ```
    /// use mazewright::{Event, Game, json};
    ///
    /// let mut game = Game::setup()
    ///     .function("count", |arguments| Ok(json!(arguments.len())))
    ///     .mod_script("demo", "print(count('a', 'b'))")
    ///     .start()?;
    /// assert!(matches!(&game.take_events()[0], Event::Printed { text, .. } if text == "2"));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn function(
        mut self,
        name: &str,
        function: impl Fn(Vec<Value>) -> Result<Value, String> + Send + Sync + 'static,
    ) -> Self {
        self.functions.push((name.into(), Arc::new(function)));
        self
    }

    /// Starts without any mod that fails to load, rather than not at all. [`Game::faults`] then says what failed.
    pub fn skip_broken_mods(self) -> Self {
        Self { tolerant: true, ..self }
    }

    /// Keeps the run's input, for [`Game::replay`].
    pub fn record(self) -> Self {
        Self { record: true, ..self }
    }

    /// Loads the mods, and has the mode build its first level.
    pub fn start(self) -> Result<Game, Error> {
        let tolerant = self.tolerant;
        self.load()?.begin(tolerant)
    }

    /// A game that has not begun, which can say what its mods define.
    pub(crate) fn load(self) -> Result<Game, Error> {
        let Setup {
            mod_resolver,
            mut choice,
            seed,
            difficulty,
            sandbox,
            map,
            map_name,
            functions,
            progress,
            tolerant,
            record,
            replays_format_1,
        } = self;
        if let Some(difficulty) = difficulty.filter(|difficulty| !(0.0..=1.0).contains(difficulty)) {
            return Err(Error::Request(format!("difficulty runs from 0 to 1, not {difficulty}")));
        }
        let memory = RefCell::new(progress.memory);
        let (level, daily) = (choice.level, choice.daily.clone());
        let seed = daily.as_ref().map_or(seed, |date| Fingerprint::default().bytes(date.as_bytes()).finish() >> 32);
        let run = Rc::new(Run {
            seed,
            difficulty,
            sandbox,
            replays_format_1,
            map,
            map_name,
            level,
            daily,
            functions,
            memory,
            ..Run::default()
        });
        let last_read = mod_resolver.read();
        let fallback = Vec::from_iter((tolerant && mod_resolver.content.is_some()).then(ModResolver::built_in_base));
        let (loaded, load_faults) = loading::load(&run, &last_read, &fallback, &choice);
        let (vm, running) = match loaded {
            Ok(loaded) if tolerant || load_faults.is_empty() => loaded,
            Err(error) if load_faults.is_empty() => return Err(error),
            _ => return Err(Error::Mods(load_faults)),
        };
        if let Some(theme) = choice.theme.as_ref().filter(|_| !tolerant) {
            vm.host.definitions.borrow().find("theme", theme).map_err(Error::Request)?;
        }
        if let Some(text) = &run.map {
            Map::parse(text, &vm.terrains().palette)?;
        }

        if choice.backdrop {
            // An edit to the theme must not change the mode under a running game.
            choice.mode = Some(vm.mode().definition.id.clone());
        }

        let start = || Start {
            seed,
            mode: vm.mode().definition.id.clone(),
            director: vm.mode().director.as_ref().map(|director| director.definition.id.clone()),
            settings: [&vm.host.ready().saved_settings[..], &choice.settings].concat(),
            level: level.map(|code| code.to_string()),
            daily: run.daily.clone(),
            player: vm.mode().player_id.clone(),
            difficulty,
            sandbox,
            map: run.map.clone(),
            map_name: run.map_name.clone(),
            state: run.memory.borrow().clone(),
            mods: vm.host.mods.iter().map(|source| (source.name().into(), file_hashes(source))).collect(),
            is_format_1: replays_format_1,
        };
        let (recorder, (stalled, player, fade)) = (record.then(start).map(Recorder::new), Default::default());
        let mut game = Game {
            run,
            vm,
            mod_resolver,
            choice,
            running,
            last_read,
            load_faults,
            stalled,
            player,
            ticks_since_report: 0,
            recorder,
            edited_map: None,
            fade,
        };
        game.announce(&[]);
        game.adopt_rules();
        Ok(game)
    }
}

impl Game {
    /// Whether the user asked for a map, and the mode has built some other level instead.
    fn ignores_requested_map(&self) -> bool {
        let is_requested = self.run.map.is_some() || self.run.map_name.is_some();
        is_requested && self.world().map_number > 0 && !self.run.has_loaded_requested_map.get()
    }

    /// Has the mode build its first level. If it is `tolerant`, a mode that fails to is only stalled.
    pub(crate) fn begin(mut self, tolerant: bool) -> Result<Self, Error> {
        self.call_hook(HookCall::Start);
        self.flush_events_and_reports();
        if self.is_stalled() {
            return if tolerant { Ok(self) } else { Err(Error::Mods(self.faults())) };
        }
        if self.ignores_requested_map() && !self.choice.allows_unused_map {
            return Err(Error::Request(format!("{} builds its own levels, and cannot play a map", self.mode_id())));
        }
        match self.run.level.filter(|wanted| self.level_code().is_none_or(|made| made.maze != wanted.maze)) {
            Some(code) => Err(Error::Request(format!("the level {code} was made with other mods than these"))),
            None => Ok(self),
        }
    }
}

pub(super) fn script_mod(name: &str, script: &str) -> ModSource {
    let manifest = format!("name: {}\nversion: 1.0.0\napi: 1\n", Value::from(name));
    let files = [("mod.yaml", manifest.as_str()), ("init.lua", script)]
        .map(|(file, text)| (file.into(), text.as_bytes().into()));
    ModSource::InMemory { name: name.into(), files: ModFiles(files.into()) }
}

/// The date in Greenwich, so that the whole world is on the same daily maze.
pub fn today() -> String {
    humantime::format_rfc3339(std::time::SystemTime::now()).to_string().chars().take_while(|&it| it != 'T').collect()
}
