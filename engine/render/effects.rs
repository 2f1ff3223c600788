//! Shots, particles and marks on the floor.

use super::{Color, Rect, SceneBuilder};
use crate::maze::Fingerprint;
use crate::world::{Point, World};

const RIM: Color = Color([22, 12, 34, 255]);
/// A shot's tail is as long as it flies in this many seconds.
const TAIL: f64 = 0.022;

fn single(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

/// Two numbers from 0 to 1 that belong to one particle of the effect at `at`, so that it needs no memory.
fn scatter(at: Point, particle: u32) -> [f64; 2] {
    let bits = Fingerprint::default()
        .word(particle.into())
        .number(at.x)
        .number(at.y)
        .finish()
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    [bits >> 48, bits >> 32 & 0xffff].map(|part| part as f64 / 65536.0)
}

impl SceneBuilder {
    fn is_near_view(&self, at: Point, reach: f64) -> bool {
        !Rect::around(single(at), 0.0, 0.0).grown(reach as f32).within(self.visible()).is_empty()
    }

    pub fn marks(&mut self, world: &World) {
        for mark in &world.effects.marks {
            for blot in 0..if self.is_near_view(mark.at, mark.size) { 5 } else { 0 } {
                let [turn, far] = scatter(mark.at, blot);
                let far = if blot == 0 { 0.0 } else { 0.4 + 0.6 * far };
                let centre = mark.at + Point::at_angle(turn * std::f64::consts::TAU) * (far * mark.size * 0.7);
                self.disc(single(centre), (mark.size * (0.4 - 0.32 * far)) as f32, Color(mark.color));
            }
        }
    }

    pub fn particles(&mut self, world: &World) {
        let now = world.time() + if world.paused { 0.0 } else { (self.frame.between_ticks - 1.0) / world.tick_rate };
        let bursts = if self.viewer.accessibility.reduced_motion { 0 } else { usize::MAX };
        for burst in world.effects.bursts.iter().take(bursts) {
            let left = 1.0 - ((now - burst.born) / burst.seconds).max(0.0);
            for particle in
                0..if left > 0.0 && self.is_near_view(burst.at, burst.reach + burst.size) { burst.count } else { 0 }
            {
                let [turn, speed] = scatter(burst.at, particle);
                let flown = burst.reach * (0.3 + 0.7 * speed) * (1.0 - left * left * left);
                let centre = burst.at + Point::at_angle(burst.angle + (turn - 0.5) * burst.spread) * flown;
                self.disc(single(centre), (burst.size / 2.0 * left.sqrt()) as f32, Color(burst.color));
            }
        }
    }

    /// A dark rim round a bright core shows on any ground.
    pub fn shots(&mut self, world: &World) {
        for shot in &world.shots {
            let head = shot.previous.towards(shot.position, self.frame.between_ticks);
            if self.is_near_view(head, 2.0 + shot.radius) {
                let (tail, width) = (head - (shot.velocity * TAIL).at_most(1.2), 2.0 * shot.radius as f32);
                self.line(single(tail), single(head), width + 0.1, RIM);
                self.line(single(tail), single(head), width, Color(shot.color));
                self.disc(single(head), width * 0.28, Color::WHITE);
            }
        }
    }
}
