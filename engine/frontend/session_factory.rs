//! Starting runs with the player's mods, settings and progress.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::notifications::Notifications;
use super::{Session, TickDriver};
use crate::maze::random_seed;
use crate::render::AccessibilitySettings;
use crate::storage::{DataDirectory, IoWorker, ReplayDestination, SessionWriter, SettingsFile};
use crate::{Error, Event, Game, SaveFile, Setup};

/// Hears of each event of a run, with the run's seed, once what it concerns is on the disk.
pub type Listener = Arc<dyn Fn(&Event, u64) + Send + Sync>;

/// The settings that are not the picture's or a mod's.
#[derive(Debug, Default, Deserialize)]
pub struct UserSettings {
    pub fullscreen: bool,
    pub theme: Option<String>,
    pub game_speed: f64,
    pub volume: f64,
    pub effects_volume: f64,
    pub menu_volume: f64,
}

pub struct SessionFactory {
    /// The mods that the command line asked for. Every run starts from this.
    pub(super) base: Setup,
    seed: Option<u64>,
    pub(super) home: Option<DataDirectory>,
    pub(super) preferences: SettingsFile,
    pub(super) chosen: UserSettings,
    pub(super) accessibility: AccessibilitySettings,
    pub(super) io_worker: IoWorker,
    pub(super) listener: Listener,
    pub notices: Notifications,
}

impl SessionFactory {
    /// Without a `seed`, each run gets a random one.
    pub fn new(mut base: Setup, seed: Option<u64>, home: Option<DataDirectory>, listener: Listener) -> Self {
        base.choice.settings.clear();
        // It has to exist to be watched. If it cannot be made, saving will say why.
        home.iter().for_each(|home| _ = std::fs::create_dir_all(home.mods()));
        let preferences = SettingsFile::open(home.as_ref().map(|home| home.0.join("settings.yaml")));
        let (chosen, accessibility, (io_worker, notices)) = (preferences.get(), preferences.get(), Default::default());
        Self { base, seed, home, preferences, chosen, accessibility, io_worker, listener, notices }
    }

    /// With a theme that wins over the player's own.
    pub fn themed(mut self, theme: Option<String>) -> Self {
        self.base.choice.theme = theme;
        self
    }

    /// `setup` as the player likes it. What the command line has said wins.
    pub(super) fn personal(&self, setup: &Setup) -> Setup {
        let mut setup = setup.clone().skip_broken_mods();
        setup.choice.theme = setup.choice.theme.or(self.chosen.theme.clone());
        setup.choice.saved = self.preferences.saved();
        if !setup.mod_resolver.is_stock {
            (setup.mod_resolver.switches, setup.mod_resolver.load_all_installed) = (self.preferences.switches(), true);
        }
        setup
    }

    /// The title's living maze, which also knows what every mod defines.
    pub fn backdrop(&mut self) -> Result<Session, Error> {
        let mut setup = self.personal(&self.base).seed(self.next_seed());
        setup.choice.backdrop = true;
        let mut session = self.session_of(setup.start()?, SessionWriter::default());
        session.is_backdrop = true;
        Ok(session)
    }

    pub fn play(&mut self, mut wanted: Setup) -> Result<Session, Error> {
        // Everyone gets the same daily maze, and a code is most likely of a level that was made without mods.
        if wanted.choice.daily.is_some() || (wanted.choice.level.is_some() && self.personal(&wanted).start().is_err()) {
            let stock = Setup { mod_resolver: wanted.mod_resolver.stock(), ..wanted.clone() };
            wanted =
                if wanted.choice.daily.is_some() || self.personal(&stock).start().is_ok() { stock } else { wanted };
        }
        let setup = self.personal(&wanted).seed(self.next_seed()).record();
        let home = self.home.clone().filter(|_| !setup.sandbox);
        let is_own = setup.map.is_none() && setup.map_name.is_none() && setup.choice.player.is_none();
        let resumes = is_own && setup.choice.level.is_none() && setup.choice.daily.is_none();
        let is_practice = setup.difficulty.is_some() || !setup.choice.settings.is_empty();
        let mut session_writer = SessionWriter::default();
        let game = match home.as_ref().filter(|_| resumes) {
            Some(home) => self.load_saved(home, &setup, &mut session_writer)?,
            None => setup.load()?,
        };
        if is_practice {
            session_writer.save = None;
        }
        session_writer.replay = home.as_ref().map(|home| home.name_replay(game.mode_id()));
        session_writer.log = home.filter(|_| is_own).map(|home| home.log(game.mode_id()));
        let has_ghosts = session_writer.log.is_some();
        let mut session = self.session_of(game.begin(true)?, session_writer);
        session.wanted = Some(wanted);
        session.is_practice = is_practice;
        session.race.is_enabled = has_ghosts;
        session.race.is_saved = !is_practice;
        Ok(session)
    }

    /// Mods read their progress as they load, but a save is named for its mode's full id, which is known only then. So
    /// this takes the mode to be one of `base`, and loads again if that gave it the wrong progress.
    fn load_saved(
        &mut self,
        home: &DataDirectory,
        setup: &Setup,
        session_writer: &mut SessionWriter,
    ) -> Result<Game, Error> {
        self.io_worker.wait();
        let mut open = |mode: &str| {
            let (file, progress, told) = SaveFile::open(home.save(mode));
            told.into_iter().for_each(|notice| self.notices.warn(notice));
            session_writer.save = Some(file);
            progress
        };
        let likely = setup.choice.mode.as_ref().map(|name| format!("base:{}", name.trim_start_matches("base:")));
        let likely = likely.filter(|mode| home.save(mode).exists());
        let assumed = likely.as_deref().map(&mut open).unwrap_or_default();
        let game = setup.clone().progress(assumed.clone()).load()?;
        let other = (likely.as_deref() != Some(game.mode_id())).then(|| open(game.mode_id()));
        other
            .filter(|progress| *progress != assumed)
            .map_or(Ok(game), |progress| setup.clone().progress(progress).load())
    }

    /// Shows a game that something else ticks. Its replay goes to `record`, or else to the player's folder.
    pub fn host(&mut self, game: Game, driver: Box<dyn TickDriver>, record: Option<PathBuf>) -> Session {
        let mut session_writer = SessionWriter::default();
        if !driver.is_sealed() {
            let name_replay = || Some(self.home.as_ref()?.name_replay(game.mode_id()));
            session_writer.replay = record.map(ReplayDestination::Named).or_else(name_replay);
        }
        let mut session = self.session_of(game, session_writer);
        session.driver = Some(driver);
        session
    }

    fn next_seed(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }

    fn session_of(&mut self, game: Game, session_writer: SessionWriter) -> Session {
        game.rebind(self.preferences.keys(game.mode_id()));
        Session::new(game, session_writer)
    }

    /// Brings a run into line with the settings and the mods as they are now.
    pub(super) fn refresh(&self, session: &mut Session) {
        session.game.rebind(self.preferences.keys(session.game.mode_id()));
        if let Some(wanted) = &session.wanted {
            session.game.follow(&self.personal(wanted));
        }
    }

    pub(super) fn change(&mut self, names: &[String], value: Value) {
        self.preferences.change(names, value).unwrap_or_else(|why| self.notices.warn(why));
        self.take_in_preferences();
    }

    pub(super) fn take_in_preferences(&mut self) {
        (self.chosen, self.accessibility) = (self.preferences.get(), self.preferences.get());
    }

    pub(super) fn report_mistakes(&mut self, game: &Game) {
        let mistakes = self.preferences.mistakes(game);
        mistakes.iter().take(3).for_each(|mistake| self.notices.warn(mistake.clone()));
        if !mistakes.is_empty() {
            self.notices.warn("Defaults stand in for the mistakes in the settings file.".into());
        }
    }

    /// Tells the player of any write that has failed since the last call.
    pub(super) fn report_write_errors(&mut self) {
        self.io_worker.complaints().into_iter().for_each(|complaint| self.notices.warn(complaint));
    }
}
