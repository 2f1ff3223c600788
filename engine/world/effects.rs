//! Decoration that the rules ask for and never read back: bursts of particles, and marks on the floor.

use std::collections::VecDeque;

use super::Point;

/// Of each kind, the oldest goes when there are more than this.
const MAX_EFFECT_COUNT: usize = 400;

/// Its particles are worked out from its age when it is drawn, so a run without a window pays nothing for them.
#[derive(Debug, Clone)]
pub struct Burst {
    pub at: Point,
    pub color: [u8; 4],
    pub count: u32,
    /// How far the fastest particle gets, in tiles.
    pub reach: f64,
    pub size: f64,
    pub angle: f64,
    pub spread: f64,
    pub born: f64,
    pub seconds: f64,
}

#[derive(Debug, Clone)]
pub struct Mark {
    pub at: Point,
    pub color: [u8; 4],
    pub size: f64,
}

#[derive(Debug, Clone, Default)]
pub struct Effects {
    pub bursts: VecDeque<Burst>,
    pub marks: VecDeque<Mark>,
}

pub fn add_effect<T>(effects: &mut VecDeque<T>, effect: T) {
    if effects.len() == MAX_EFFECT_COUNT {
        effects.pop_front();
    }
    effects.push_back(effect);
}
