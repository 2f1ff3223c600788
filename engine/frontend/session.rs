//! One run in the window: its ticks, its reloads, and what is written down of it.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::fixed_timestep::FixedTimestep;
use super::ghost_tracker::GhostTracker;
use super::{SessionFactory, TickDriver};
use crate::storage::SessionWriter;
use crate::{Event, Game, LiveReload, Setup};

/// How often the replay so far is written, in case of a crash.
const REPLAY_WRITE_INTERVAL: Duration = Duration::from_secs(60);

pub struct Session {
    pub(super) game: Game,
    /// What was asked for, without the player's settings, if it can be asked for again.
    pub(super) wanted: Option<Setup>,
    pub(super) driver: Option<Box<dyn TickDriver>>,
    pub(super) is_backdrop: bool,
    /// Whether it was started with `--difficulty` or `--set`, and so saves no progress and sets no best.
    pub(super) is_practice: bool,
    pub(super) race: GhostTracker,
    session_writer: Arc<Mutex<SessionWriter>>,
    /// It is set up after the first frame, which need not wait for it.
    watcher: Option<Result<LiveReload, crate::Error>>,
    has_begun: bool,
    clock: FixedTimestep,
    events: Vec<Event>,
    last_kept: Instant,
}

impl Session {
    pub(super) fn new(game: Game, session_writer: SessionWriter) -> Self {
        Self {
            game,
            wanted: None,
            driver: None,
            is_backdrop: false,
            is_practice: false,
            race: GhostTracker::default(),
            session_writer: Arc::new(Mutex::new(session_writer)),
            watcher: None,
            has_begun: false,
            clock: FixedTimestep::default(),
            events: Vec::new(),
            last_kept: Instant::now(),
        }
    }

    pub(super) fn is_sealed(&self) -> bool {
        self.driver.as_ref().is_some_and(|driver| driver.is_sealed())
    }

    fn pace(&self) -> f64 {
        self.driver.as_ref().map_or(1.0, |driver| driver.speed())
    }

    /// Whether it moves with nobody touching it.
    pub(super) fn is_lively(&self) -> bool {
        let waits = self.game.world().is_paused() && self.game.player_id().is_none() && !self.is_sealed();
        !waits && !self.game.is_stalled() && self.pace() > 0.0
    }

    pub(super) fn between_ticks(&self) -> f64 {
        if self.game.is_stalled() { 1.0 } else { self.clock.between_ticks() }
    }

    pub(super) fn reload_if_edited(&mut self) -> bool {
        if !std::mem::replace(&mut self.has_begun, true) || self.is_sealed() {
            return false;
        }
        let Some(watcher) = &mut self.watcher else {
            let watcher = LiveReload::new(&self.game);
            let place = || "mazewright".to_owned();
            let told = |error| Event::Printed { place: place(), text: format!("edits to mods will not show: {error}") };
            self.events.extend(watcher.as_ref().err().map(told));
            self.watcher = Some(watcher);
            return false;
        };
        watcher.as_mut().is_ok_and(|watcher| watcher.poll(&mut self.game))
    }

    /// Runs the ticks that are due, and returns how many. There are none if the window should close.
    pub(super) fn advance(&mut self, elapsed: Duration, session_factory: &SessionFactory) -> Option<u32> {
        let due = self.clock.advance(elapsed, self.game.world().tick_rate * self.pace());
        if let Some(driver) = &mut self.driver {
            return driver.advance(&mut self.game, due).then_some(due);
        }
        for _ in 0..due {
            self.race.line_up(&self.game, session_factory);
            self.game.tick();
            let events = self.game.take_events();
            self.race.follow(&self.game, &events, session_factory);
            self.events.extend(events);
        }
        Some(due)
    }

    /// Records the pending events to storage, and returns them.
    pub(super) fn take_events(&mut self, session_factory: &SessionFactory) -> Vec<Event> {
        let mut events = std::mem::take(&mut self.events);
        events.extend(self.game.take_events());
        let (seed, mut reports) = (self.game.seed(), Vec::new());
        for event in &mut events {
            if let Event::Report(figures) = event {
                figures.insert("seed".into(), seed.into());
                figures.extend(self.is_practice.then(|| ("practice".into(), true.into())));
                reports.push(Value::from(figures.clone()));
            }
        }
        let progress = events.contains(&Event::Checkpoint).then(|| self.game.progress());
        if progress.is_some() || !reports.is_empty() {
            self.write(session_factory, move |session_writer| session_writer.enter(progress, &reports));
        }
        // Between levels, where the moment that it takes to copy is not felt.
        if self.last_kept.elapsed() > REPLAY_WRITE_INTERVAL && self.game.world().is_paused() {
            self.keep_replay(session_factory);
        }
        let is_news = |event: &&Event| !matches!(event, Event::Sound { .. } | Event::Entered { .. });
        for event in events.iter().filter(is_news) {
            let (listener, event) = (session_factory.listener.clone(), event.clone());
            session_factory.io_worker.ask(move || {
                listener(&event, seed);
                Ok(())
            });
        }
        events
    }

    fn write(
        &self,
        session_factory: &SessionFactory,
        work: impl FnOnce(&mut SessionWriter) -> Result<(), String> + Send + 'static,
    ) {
        let session_writer = self.session_writer.clone();
        session_factory.io_worker.ask(move || work(&mut session_writer.lock().unwrap_or_else(PoisonError::into_inner)));
    }

    fn keep_replay(&mut self, session_factory: &SessionFactory) {
        self.last_kept = Instant::now();
        if let Some(replay) = self.game.replay().filter(|replay| replay.ticks() > 0).cloned() {
            self.write(session_factory, move |session_writer| session_writer.keep(&replay));
        }
    }

    pub(super) fn close(&mut self, session_factory: &SessionFactory) {
        self.take_events(session_factory);
        self.write(session_factory, |session_writer| session_writer.enter(None, &[]));
        self.keep_replay(session_factory);
    }
}
