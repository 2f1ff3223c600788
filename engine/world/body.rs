//! Round bodies that move freely. They read the same terrain as walkers: `slide` is low grip, and `push` is drift.

use super::collision::CollisionMap;
use super::spatial_hash::SpatialHash;
use super::{ActorId, Point};
use crate::maze::Terrain;

/// How fast velocity follows what is wanted, as a share a second.
const GRIP: f64 = 16.0;
const SLIDING_GRIP: f64 = 2.2;
/// A conveyor's speed, in tiles a second.
const DRIFT: f64 = 3.0;
/// The speed at which two bodies on one spot part, in tiles a second.
const PARTING_SPEED: f64 = 7.0;
/// The most speed that a wish for room adds, as a share of a body's own.
const SPREADING: f64 = 0.8;
/// A body in a crush heeds only this many others, which keeps a tick linear in their number.
const MAX_NEIGHBOUR_COUNT: u32 = 12;
pub const TOP_SPEED: f64 = 200.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Steering {
    /// By its seat if it has one, and otherwise not at all.
    #[default]
    Own,
    /// At this share of its pace.
    Heading(Point),
    /// Along the field to an actor, stopping within `keep` tiles if it can see it.
    Chase { target: ActorId, keep: f64 },
}

#[derive(Debug, Clone, Default)]
pub struct Body {
    /// Against walls and other bodies.
    pub radius: f64,
    /// Against shots, and for touching.
    pub hit_radius: f64,
    /// The distance that it tries to keep from its own team.
    pub spacing: f64,
    /// Shots, other bodies and terrain pass it by. It can still be touched.
    pub ghost: bool,
    pub velocity: Point,
    pub steering: Steering,
    /// Tiles covered, and seconds spent covering them, while it was trying to move.
    pub distance: f64,
    pub moving_time: f64,
}

impl Body {
    /// The velocity that neighbours add: always out of an overlap, and gently out of its `spacing`.
    #[inline]
    pub fn separation(
        &self,
        id: ActorId,
        team: u8,
        position: Point,
        pace: f64,
        heading: Point,
        crowd: &SpatialHash,
    ) -> Point {
        let (mut parting, mut spreading, mut heeded) = (Point::default(), Point::default(), 0);
        crowd.near(position, (self.radius + crowd.widest).max(self.spacing), |other| {
            if other.id != id && !other.ghost {
                let gap = position - other.position;
                let (distance, touching) = (gap.length(), self.radius + f64::from(other.radius));
                let away = if distance > 1e-9 { gap * (1.0 / distance) } else { Point::at_angle(id.0 as f64) };
                if distance < touching {
                    // The smaller of the two gives way more.
                    parting += away * ((1.0 - distance / touching) * 2.0 * f64::from(other.radius) / touching);
                }
                if distance < self.spacing && other.team == team {
                    spreading += away * (2.0 * (1.0 - distance / self.spacing));
                }
                heeded += 1;
            }
            heeded < MAX_NEIGHBOUR_COUNT
        });
        // On the move it only steps aside. Hanging back would string a crowd out into an easy line.
        if let Some(ahead) = heading.unit().filter(|_| self.spacing > 0.0) {
            spreading = (spreading - ahead * spreading.dot(ahead)).unit().unwrap_or_default() * spreading.length();
        }
        parting.at_most(1.0) * PARTING_SPEED + spreading.at_most(1.0) * (SPREADING * pace)
    }

    /// Moves for one tick, and returns where it ends. `wish` is the velocity that it would have on a path.
    #[inline]
    pub fn advance(
        &mut self,
        from: Point,
        wish: Point,
        shove: Point,
        ground: &Terrain,
        walls: CollisionMap<'_>,
        seconds: f64,
    ) -> Point {
        let grip = if ground.slide { SLIDING_GRIP } else { GRIP };
        self.velocity = self.velocity.towards(wish * ground.speed, (grip * seconds).min(1.0)).at_most(TOP_SPEED);
        if self.velocity.dot(self.velocity) < 1e-8 {
            self.velocity = Point::default();
        }
        let drift = ground.push.map_or(Point::default(), |dir| Point::from(dir) * DRIFT);
        let shift = (self.velocity + (shove + drift).at_most(TOP_SPEED)) * seconds;
        let to = walls.slide(from, self.radius, shift);

        // On ice, what a wall has stopped would otherwise go on pressing against it.
        if let Some(normal) =
            Some(to - from - shift).filter(|lost| ground.slide && lost.dot(*lost) > 1e-12).and_then(Point::unit)
        {
            self.velocity = self.velocity - normal * self.velocity.dot(normal).min(0.0);
        }
        let covered = (to - from).length();
        if wish != Point::default() && covered > 0.01 * seconds {
            self.distance += covered;
            self.moving_time += seconds;
        }
        to
    }
}
