//! Projectiles. Each tick sweeps the whole of a shot's flight, so none passes through a wall or a body at any speed.

use std::rc::Rc;

use super::collision::CollisionMap;
use super::spatial_hash::SpatialHash;
use super::{ActorId, Point, WorldEvent};

#[derive(Debug, Clone)]
pub struct Shot {
    pub position: Point,
    pub previous: Point,
    /// In tiles a second.
    pub velocity: Point,
    pub radius: f64,
    /// The tiles that it can still fly.
    pub range: f64,
    /// It passes through its own team.
    pub team: u8,
    /// How many bodies it goes through before one stops it.
    pub pierce: usize,
    pub pierced: Vec<ActorId>,
    pub color: [u8; 4],
    pub load: Load,
    /// Stands for the mod that fired it.
    pub account: u64,
}

/// What a shot carries to the script that answers its hit. The engine gives none of it a meaning.
#[derive(Debug, Clone, PartialEq)]
pub struct Load {
    pub kind: Rc<str>,
    pub damage: f64,
    pub tag: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    /// `None` is a wall.
    pub target: Option<ActorId>,
    pub at: Point,
    pub angle: f64,
    pub load: Load,
}

impl Shot {
    /// Flies for one tick, and returns whether it flies on. `met` is scratch space.
    #[inline]
    pub fn advance(
        &mut self,
        walls: CollisionMap<'_>,
        crowd: &SpatialHash,
        seconds: f64,
        met: &mut Vec<(f64, ActorId)>,
        pending_events: &mut Vec<WorldEvent>,
    ) -> bool {
        let from = self.position;
        let flight = (self.velocity * seconds).at_most(self.range);
        let wall = if walls.grid.contains(from.cell()) { walls.first_wall(from, from + flight) } else { Some(0.0) };
        let flight = flight * wall.unwrap_or(1.0);
        let length = flight.length();

        met.clear();
        crowd.near(from + flight * 0.5, length / 2.0 + self.radius + crowd.widest, |body| {
            if body.team != self.team && !body.ghost {
                let share = if length > 0.0 {
                    ((body.position - from).dot(flight) / (length * length)).clamp(0.0, 1.0)
                } else {
                    0.0
                };
                let nearest = from + flight * share;
                let touches = (body.position - nearest).length() <= self.radius + f64::from(body.hit_radius);
                if touches && !self.pierced.contains(&body.id) && walls.can_see(body.position, from) {
                    met.push((share, body.id));
                }
            }
            true
        });
        met.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let hit = |target, share: f64| {
            WorldEvent::Hit(Box::new(Hit {
                target,
                at: from + flight * share,
                angle: self.velocity.angle(),
                load: self.load.clone(),
            }))
        };
        for &(share, id) in met.iter() {
            pending_events.push(hit(Some(id), share));
            if self.pierced.len() == self.pierce {
                return false;
            }
            self.pierced.push(id);
        }
        pending_events.extend(wall.map(|_| hit(None, 0.99)));
        (self.previous, self.position, self.range) = (from, from + flight, self.range - length);
        wall.is_none() && self.range > 1e-9
    }
}
