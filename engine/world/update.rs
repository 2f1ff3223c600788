//! One tick of the world: actors move, the ground acts on them, shots fly, and timers fire.

use std::rc::Rc;

use super::body::Steering;
use super::cache::follow;
use super::collision::CollisionMap;
use super::spatial_hash::SpatialHash;
use super::walker::MoveContext;
use super::{Actor, ActorId, Motion, Point, Seat, World, WorldEvent};
use crate::maze::{Board, Cell, TerrainId};
use crate::solve::FlowField;

/// Each target costs a distance field, so chasers of any further ones stand still.
const MAX_TARGET_COUNT: usize = 8;

/// An actor that is being chased, as it stood when the tick began.
struct ChaseTarget {
    id: ActorId,
    position: Point,
    flow: Rc<FlowField>,
}

/// What every actor's move reads.
struct UpdateContext<'a> {
    board: Board<'a>,
    walls: CollisionMap<'a>,
    crowd: &'a SpatialHash,
    quarries: &'a [ChaseTarget],
    goals: &'a [Cell],
    tick: u64,
    seconds: f64,
}

impl World {
    /// Runs one tick, leaving its reports in `pending_events`.
    pub(crate) fn advance(&mut self) {
        if self.paused {
            self.actors.iter_mut().for_each(|actor| actor.previous = actor.position);
            return self.shots.iter_mut().for_each(|shot| shot.previous = shot.position);
        }
        if self.shots.is_empty() && self.actors.iter().all(|actor| actor.body().is_none()) {
            self.move_actors(&[], &SpatialHash::default());
        } else {
            let open_sides = self.open_sides();
            self.with_crowd(|world, crowd| world.move_actors(&open_sides, crowd));
            self.actors.changes += 1;
            self.with_crowd(|world, crowd| world.meet(&open_sides, crowd));
        }
        self.tick += 1;
        self.messages.retain(|&(_, until)| until > self.tick);
        while let Some(timer) = self.timers.pop_due(self.tick) {
            self.pending_events.push(WorldEvent::TimerFired(timer));
        }
    }

    fn quarries(&self) -> Vec<ChaseTarget> {
        let mut quarries: Vec<ChaseTarget> = Vec::new();
        for body in self.actors.iter().filter_map(Actor::body) {
            if let Steering::Chase { target: id, .. } = body.steering
                && quarries.len() < MAX_TARGET_COUNT
                && quarries.iter().all(|known| known.id != id)
                && let Some(target) = self.actors.get(id)
            {
                quarries.push(ChaseTarget { id, position: target.position, flow: self.flow_to(target.cell) });
            }
        }
        quarries
    }

    fn move_actors(&mut self, open_sides: &[u8], crowd: &SpatialHash) {
        let (quarries, grid, empty_seat) = (self.quarries(), &self.map.grid, Seat::default());
        let around = UpdateContext {
            board: Board::new(grid, &self.palette),
            walls: CollisionMap { grid, open_sides },
            crowd,
            quarries: &quarries,
            goals: &self.map.goals,
            tick: self.tick,
            seconds: 1.0 / self.tick_rate,
        };
        for actor in self.actors.iter_mut() {
            actor.previous = actor.position;
            actor.modifiers.expire(self.tick);
            if !actor.is_alive() || actor.body().is_some_and(|body| body.ghost) {
                continue;
            }
            let seat = actor.seat.and_then(|seat| self.seats.get(seat)).unwrap_or(&empty_seat);
            let damage = match actor.motion {
                Motion::Walker(_) => walk(actor, seat, &around, &mut self.pending_events),
                Motion::Body(_) => roam(actor, seat, &around, &self.scripted_ground, &mut self.pending_events),
            };
            actor.hurt(damage, self.tick, &mut self.pending_events);
            let terrain = grid.get(actor.cell);
            if self.watched_ground.contains(&terrain) {
                self.pending_events.push(WorldEvent::Stayed { actor: actor.id, cell: actor.cell, terrain });
            }
            actor.modifiers.expire(self.tick + 1);
        }
    }

    /// Flies the shots, and reports what the seats' bodies are touching.
    fn meet(&mut self, open_sides: &[u8], crowd: &SpatialHash) {
        let (walls, seconds, mut met) =
            (CollisionMap { grid: &self.map.grid, open_sides }, 1.0 / self.tick_rate, Vec::new());
        self.shots.retain_mut(|shot| shot.advance(walls, crowd, seconds, &mut met, &mut self.pending_events));

        for (actor, body) in self
            .actors
            .iter()
            .filter(|actor| actor.seat.is_some() && actor.is_alive())
            .filter_map(|actor| Some((actor, actor.body()?)))
        {
            crowd.near(actor.position, body.hit_radius + crowd.widest, |other| {
                let touches =
                    (other.position - actor.position).length() <= body.hit_radius + f64::from(other.hit_radius);
                if touches && other.id != actor.id && walls.can_see(actor.position, other.position) {
                    self.pending_events.push(WorldEvent::Touched { actor: actor.id, other: other.id });
                }
                true
            });
        }
    }
}

/// Moves a walker, and returns the damage that the ground did.
fn walk(actor: &mut Actor, seat: &Seat, around: &UpdateContext<'_>, pending_events: &mut Vec<WorldEvent>) -> f64 {
    let UpdateContext { board, goals, tick, seconds, .. } = *around;
    let stride = MoveContext { id: actor.id, board, goals, seat, tick, seconds, pace: actor.current_pace() };
    let Motion::Walker(walker) = &mut actor.motion else { return 0.0 };
    let was_heading = walker.heading;
    let damage = walker.advance(&stride, pending_events);
    // A jump is not drawn as a glide.
    if walker.cell != actor.cell && walker.heading.is_none() && board.terrain(walker.cell).teleport {
        actor.previous = walker.position();
    }
    (actor.position, actor.cell) = (walker.position(), walker.cell);
    if let Some(heading) = walker.heading.filter(|&heading| Some(heading) != was_heading) {
        actor.facing = Point::from(heading);
    }
    damage
}

/// Moves a free body, and returns the damage that the ground did.
fn roam(
    actor: &mut Actor,
    seat: &Seat,
    around: &UpdateContext<'_>,
    scripted: &[TerrainId],
    pending_events: &mut Vec<WorldEvent>,
) -> f64 {
    let (pace, from, grid) = (actor.current_pace(), actor.position, around.board.grid);
    let Motion::Body(body) = &mut actor.motion else { return 0.0 };
    let heading = match body.steering {
        Steering::Own => seat.heading(),
        Steering::Heading(heading) => heading,
        Steering::Chase { target, keep } => {
            let quarry = around.quarries.iter().find(|quarry| quarry.id == target);
            let is_near = |quarry: &&ChaseTarget| {
                (quarry.position - from).length() <= keep && around.walls.can_see(from, quarry.position)
            };
            let way = quarry
                .filter(|quarry| !is_near(quarry))
                .and_then(|quarry| follow(&quarry.flow, around.walls, from, quarry.position));
            let look = way.or_else(|| (quarry?.position - from).unit()).unwrap_or(actor.facing);
            actor.facing = actor.facing.towards(look, (12.0 * around.seconds).min(1.0));
            way.unwrap_or_default()
        }
    };
    let (ground, shove) =
        (around.board.terrain(actor.cell), body.separation(actor.id, actor.team, from, pace, heading, around.crowd));
    actor.position = body.advance(from, heading * pace, shove, ground, around.walls, around.seconds);

    let (left, cell) = (actor.cell, actor.position.cell());
    actor.cell = cell;
    // A thousand bodies cross many tiles, and most crossings interest nobody.
    let is_news = |cell: Cell| actor.seat.is_some() || scripted.contains(&grid.get(cell));
    if cell != left {
        pending_events.extend(is_news(left).then(|| WorldEvent::Left {
            actor: actor.id,
            cell: left,
            terrain: grid.get(left),
        }));
        pending_events.extend(is_news(cell).then(|| WorldEvent::Entered {
            actor: actor.id,
            cell,
            terrain: grid.get(cell),
        }));
        pending_events.extend(around.goals.contains(&cell).then_some(WorldEvent::ReachedGoal { actor: actor.id }));
        if let Some(far_end) = around.board.far_end(grid.index(cell)) {
            actor.place(Point::centre_of(grid.cell(far_end)));
        }
    }
    ground.damage * around.seconds
}
