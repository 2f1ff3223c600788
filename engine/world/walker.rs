//! Walking from tile to tile, smoothly, by the step rule.
//!
//! Time left over at the end of a tile is spent on the next one, so a route takes the time and the health that the
//! solver worked out for it, whatever the tick rate.

use std::collections::VecDeque;

use super::trail::Trail;
use super::{ActorId, Point, Seat, WorldEvent};
use crate::maze::{Board, Cell, Dir};

/// How far a walker goes before a turn that was tapped early is forgotten, in tiles.
const TAP_REACH: f64 = 1.75;
const MAX_QUEUED_TAP_COUNT: usize = 4;

#[derive(Debug, Clone)]
pub struct Walker {
    /// The tile under its centre.
    pub cell: Cell,
    pub heading: Option<Dir>,
    /// How far it is past that tile's centre along `heading`, from -0.5 to 0.5.
    offset: f64,
    /// A wall appeared in its way, and it is walking back to the centre.
    turned_back: bool,
    taps: VecDeque<Dir>,
    /// How far it has gone while the oldest tap has waited.
    tap_age: f64,
    pub cost: u64,
    pub trail: Trail,
    /// The tick of its first move.
    pub set_out_at: Option<u64>,
}

/// What a walker needs to know for one tick.
pub struct MoveContext<'a> {
    pub id: ActorId,
    pub board: Board<'a>,
    pub goals: &'a [Cell],
    pub seat: &'a Seat,
    pub tick: u64,
    pub seconds: f64,
    pub pace: f64,
}

impl Walker {
    pub fn new(cell: Cell) -> Self {
        let mut trail = Trail::default();
        trail.add(cell);
        Self {
            cell,
            heading: None,
            offset: 0.0,
            turned_back: false,
            taps: VecDeque::new(),
            tap_age: 0.0,
            cost: 0,
            trail,
            set_out_at: None,
        }
    }

    pub fn position(&self) -> Point {
        Point::centre_of(self.cell) + self.heading.map_or(Point::default(), Point::from) * self.offset
    }

    pub fn is_busy(&self) -> bool {
        self.heading.is_some() || self.has_taps()
    }

    pub fn is_past_centre(&self) -> bool {
        self.offset >= 0.0
    }

    pub fn has_taps(&self) -> bool {
        !self.taps.is_empty()
    }

    pub fn halt_at(&mut self, cell: Cell) {
        (self.heading, self.offset, self.turned_back) = (None, 0.0, false);
        self.taps.clear();
        self.visit(cell);
    }

    /// Where it will next be able to steer, and the seconds until then at a pace of one tile a second.
    pub fn next_stop(&self, board: Board<'_>) -> (Cell, f64) {
        let slowness = |cell| 1.0 / board.terrain(cell).speed;
        let here = (
            self.far_end(board).filter(|_| self.offset < 0.0).unwrap_or(self.cell),
            self.offset.abs() * slowness(self.cell),
        );
        let onward = if self.offset < 0.0 { self.carried_on(board) } else { self.heading };
        let Some(ride) = onward.and_then(|dir| board.step(self.cell, dir)) else { return here };
        (ride.to, (0.5 - self.offset) * slowness(self.cell) + ride.time - 0.5 * slowness(ride.to))
    }

    /// Walks for one tick, and returns the damage that the ground did.
    pub fn advance(&mut self, stride: &MoveContext<'_>, pending_events: &mut Vec<WorldEvent>) -> f64 {
        let MoveContext { id: actor, board, .. } = *stride;
        for dir in stride.seat.pressed_directions() {
            if self.taps.len() < MAX_QUEUED_TAP_COUNT {
                self.taps.push_back(dir);
            }
        }
        let (mut seconds, mut damage, mut may_steer) = (stride.seconds, 0.0, true);
        while seconds > 0.0 {
            // One choice a tick, so that a tap means one step even at the highest speeds.
            if self.heading.is_none() {
                if !std::mem::take(&mut may_steer) {
                    // The rest of the tick is not its own choice, so it costs no health.
                    break;
                }
                self.heading = self.choose(board, stride.seat);
                self.set_out_at = self.set_out_at.or(self.heading.and(Some(stride.tick)));
            }
            let ground = board.terrain(self.cell);
            let speed = stride.pace * ground.speed;
            let Some(heading) = self.heading.filter(|_| speed > 0.0) else { return damage + ground.damage * seconds };

            let mark = if self.offset < 0.0 { 0.0 } else { 0.5 };
            let needed = (mark - self.offset) / speed;
            let spent = needed.min(seconds);
            seconds -= spent;
            damage += ground.damage * spent;
            self.offset += spent * speed;
            self.age_taps(spent * speed);
            // Without the allowance, rounding would make some steps a tick longer than others.
            if needed > spent + 1e-9 {
                break;
            }

            if let Some(far_end) = self.far_end(board).filter(|_| mark == 0.0) {
                pending_events.push(WorldEvent::Left { actor, cell: self.cell, terrain: board.grid.get(self.cell) });
                (self.heading, self.offset) = (None, 0.0);
                self.visit(far_end);
                may_steer = false;
            } else if mark == 0.0 {
                (self.heading, self.offset, self.turned_back) = (self.carried_on(board), 0.0, false);
                if stride.goals.contains(&self.cell) {
                    pending_events.push(WorldEvent::ReachedGoal { actor });
                    break;
                }
            } else if let Some(next) =
                board.grid.neighbour(self.cell, heading).filter(|_| board.can_leave(self.cell, heading))
            {
                pending_events.push(WorldEvent::Left { actor, cell: self.cell, terrain: board.grid.get(self.cell) });
                pending_events.push(WorldEvent::Entered { actor, cell: next, terrain: board.grid.get(next) });
                self.cost += u64::from(board.terrain(next).cost);
                self.offset = -0.5;
                self.visit(next);
            } else {
                (self.heading, self.offset, self.turned_back) = (Some(heading.opposite()), -0.5, true);
            }
        }
        damage
    }

    fn visit(&mut self, cell: Cell) {
        self.cell = cell;
        self.trail.add(cell);
    }

    fn far_end(&self, board: Board<'_>) -> Option<Cell> {
        board.far_end(board.grid.index(self.cell)).filter(|_| !self.turned_back).map(|tile| board.grid.cell(tile))
    }

    /// The way that the ground takes it from this tile's centre. It lets go of a ride that an edit has made endless.
    fn carried_on(&self, board: Board<'_>) -> Option<Dir> {
        let heading = self.heading.filter(|_| !self.turned_back)?;
        board.carries(board.grid.index(self.cell), heading).filter(|&dir| board.destination(self.cell, dir).is_some())
    }

    fn age_taps(&mut self, tiles: f64) {
        self.tap_age = if self.has_taps() { self.tap_age + tiles } else { 0.0 };
        if self.tap_age > TAP_REACH {
            self.next_tap();
        }
    }

    fn next_tap(&mut self) -> Option<Dir> {
        self.tap_age = 0.0;
        self.taps.pop_front()
    }

    /// A waiting tap goes first, then the newest held direction that is open.
    fn choose(&mut self, board: Board<'_>, seat: &Seat) -> Option<Dir> {
        let cell = self.cell;
        let is_open = |dir: &Dir| board.destination(cell, *dir).is_some();
        // The older of two opposite keys is ignored, or a wall would set the walker pacing to and fro.
        let outranks_opposite =
            |dir: &Dir| seat.held_directions().find(|held| [*dir, dir.opposite()].contains(held)) == Some(*dir);
        let held = seat.held_directions().filter(outranks_opposite).find(is_open);
        match self.taps.iter().position(is_open) {
            Some(0) => self.next_tap(),
            // A tap into a wall, with another open tap behind it, was early: it keeps its place for the next junction.
            Some(later) if held == Some(self.taps[later]) => self.taps.remove(later),
            Some(later) => {
                self.taps.drain(..later);
                self.next_tap()
            }
            None if held.is_some() => held,
            None => {
                self.taps.clear();
                None
            }
        }
    }
}
