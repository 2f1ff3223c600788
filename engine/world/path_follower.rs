//! A row of presses that a simulated player has decided on. They reach the seat as taps, each just in time.

use std::collections::VecDeque;

use super::World;
use crate::maze::{Cell, Dir};

/// A script may slow or move the walker at any time, so it is looked at this often at least.
const MAX_WAIT_TICKS: u64 = 30;

#[derive(Debug, Clone)]
pub struct PathFollower {
    ways: VecDeque<Dir>,
    /// Ticks of standing still before each turn.
    hesitation: u64,
    revision: u64,
    /// The last press, and where that should end.
    last: Option<(Dir, Cell)>,
    has_hesitated: bool,
}

pub enum Next {
    /// Taps a direction or not, and waits this many ticks.
    Wait(Option<Dir>, u64),
    /// It is finished, or the world has not gone as planned.
    Over,
}

impl PathFollower {
    pub fn new(ways: VecDeque<Dir>, hesitation: u64, world: &World) -> Self {
        Self { ways, hesitation, revision: world.revision, last: None, has_hesitated: false }
    }

    pub fn next(&mut self, world: &World, seat: usize) -> Next {
        let actor = world.seated(seat).filter(|_| !world.paused && world.revision == self.revision);
        let Some((actor, walker)) = actor.and_then(|actor| Some((actor, actor.walker()?))) else { return Next::Over };
        let (stop, slowness) = walker.next_stop(world.board());
        let ticks = (slowness / actor.current_pace().max(1e-6) * world.tick_rate) as u64;
        let way = self.ways.front().copied();
        // Nobody dawdles on ground that hurts.
        let hesitates = self.hesitation > 0
            && world.board().terrain(stop).damage == 0.0
            && self.last.is_some_and(|(last, _)| Some(last) != way);
        if walker.has_taps() || ticks > 1 || (walker.is_busy() && (way.is_none() || hesitates)) {
            return Next::Wait(None, ticks.saturating_sub(1).min(MAX_WAIT_TICKS));
        }
        let as_planned = self.last.is_none_or(|(_, expected)| expected == stop);
        let Some((way, end)) =
            way.filter(|_| as_planned).and_then(|way| Some((way, world.board().destination(stop, way)?)))
        else {
            return Next::Over;
        };
        if hesitates && !std::mem::replace(&mut self.has_hesitated, true) {
            return Next::Wait(None, self.hesitation);
        }
        self.ways.pop_front();
        (self.last, self.has_hesitated) = (Some((way, end)), false);
        Next::Wait(Some(way), ticks + 1)
    }
}
