//! Racing a ghost: the player's track through a level that has a code, beside the best one so far.

use super::SessionFactory;
use crate::render::Ghost;
use crate::storage::{GhostKey, GhostRecording};
use crate::{Event, Game};

#[derive(Default)]
pub struct GhostTracker {
    /// Whether this run has ghosts at all.
    pub is_enabled: bool,
    /// Whether its tracks are written to the disk.
    pub is_saved: bool,
    map_number: u64,
    key: Option<GhostKey>,
    /// The best track under the present rules.
    rival: Option<GhostRecording>,
    /// Shown while a run with mods has no `rival`.
    unmodded_rival: Option<GhostRecording>,
    own: Option<GhostRecording>,
    /// The run was edited or is over, so its track can grow no longer.
    is_closed: bool,
    /// The best of this level in this run, which the disk may not have yet.
    best: Option<(GhostKey, GhostRecording)>,
    ticks: u64,
    tick_rate: f64,
    is_moving: bool,
}

impl GhostTracker {
    /// Fetches the ghost once a level has begun.
    pub fn line_up(&mut self, game: &Game, session_factory: &SessionFactory) {
        let world = game.world();
        let code = game.level_code().filter(|_| self.is_enabled);
        if self.map_number == world.map_number && self.key.map(|key| key.code) == code {
            return;
        }
        self.map_number = world.map_number;
        self.key = code.map(|code| GhostKey { code, rules_hash: game.hash_custom_rules() });
        let read_ghost = |key: GhostKey| session_factory.home.as_ref()?.ghost(key);
        self.rival = match &self.best {
            Some((key, track)) if self.key == Some(*key) => Some(track.clone()),
            _ => self.key.and_then(read_ghost),
        };
        self.unmodded_rival = match self.key {
            Some(GhostKey { code, rules_hash: Some(_) }) => read_ghost(GhostKey { code, rules_hash: None }),
            _ => None,
        };
        self.own = None;
        self.is_closed = false;
        self.ticks = 0;
        self.tick_rate = world.tick_rate;
    }

    /// To be called after every tick, with its events.
    pub fn follow(&mut self, game: &Game, events: &[Event], session_factory: &SessionFactory) {
        self.line_up(game, session_factory);
        let Some(key) = self.key else { return };
        let world = game.world();
        let is_won = events.iter().any(|event| match event {
            Event::Report(report) => report.get("outcome").is_some_and(|outcome| outcome == "won"),
            _ => false,
        });
        let runner = world.seated(0).filter(|actor| self.own.is_some() || actor.position != actor.previous);
        self.is_moving = runner.is_some() && (is_won || !world.is_paused());
        let Some(actor) = runner.filter(|_| self.is_moving) else { return };
        self.ticks += 1;
        // A terrain that was edited, or a line at the console, could make a time that nobody can beat.
        self.is_closed |= game.was_edited_in(self.map_number);
        if self.is_closed {
            return;
        }
        let own = self.own.get_or_insert_with(|| GhostRecording::new(world.tick_rate, actor.previous));
        own.add(actor.position);
        self.is_closed = is_won || own.is_full();
        if is_won && self.rival.as_ref().is_none_or(|rival| own.seconds() < rival.seconds()) {
            self.best = Some((key, own.clone()));
            if let Some(home) = session_factory.home.clone().filter(|_| self.is_saved) {
                let track = own.clone();
                let describe_error = |error| format!("Your ghost could not be saved: {error}.");
                session_factory.io_worker.ask(move || home.offer_ghost(key, &track).map_err(describe_error));
            }
        }
    }

    pub fn ghost(&self, between_ticks: f64) -> Option<Ghost> {
        let ticks = self.ticks as f64 - if self.is_moving { 1.0 - between_ticks } else { 0.0 };
        self.rival.as_ref().or(self.unmodded_rival.as_ref())?.ghost_at(ticks / self.tick_rate)
    }
}
