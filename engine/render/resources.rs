//! What drawing remembers from one frame to the next. None of it can affect the rules.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::atlas::Atlas;
use super::draw_cache::DrawCache;
use super::glyphs::Glyphs;
use super::tilemap::ChunkCache;

/// The moment and the surface that a scene is drawn for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    /// In pixels.
    pub size: [u32; 2],
    /// Seconds on a clock that never pauses, for decoration.
    pub time: f64,
    /// How far the moment is from the last tick to the next, from 0 to 1.
    pub between_ticks: f64,
    /// A lone picture shows every fade as finished.
    pub still: bool,
}

impl Frame {
    /// A single picture of the present tick.
    pub fn still(size: [u32; 2], time: f64) -> Self {
        Self { size, time, between_ticks: 1.0, still: true }
    }
}

#[derive(Default)]
pub struct RenderResources {
    pub atlas: Atlas,
    pub glyphs: Glyphs,
    pub ground: ChunkCache,
    pub kept: DrawCache,
    /// With the frame in which each was last asked for.
    pub animations: FxHashMap<Name, (Animation, u64)>,
    pub frames: u64,
}

/// What an animation is known by from frame to frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(u64);

impl Name {
    pub fn of(parts: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(parts))
    }
}

/// Two numbers that an animation keeps, and the time at which it set them.
#[derive(Debug, Clone, Copy)]
pub struct Animation {
    pub values: [f64; 2],
    pub time: f64,
}

impl RenderResources {
    pub fn next_frame(&mut self) {
        if self.atlas.recycle_if_full() {
            self.glyphs.forget();
            (self.ground, self.kept) = Default::default();
        }
        self.ground.drop_unused(self.frames);
        self.animations.retain(|_, (_, used)| *used == self.frames);
        self.frames += 1;
    }

    /// The animation called `name`, which starts at `fresh` if the last frame did not ask for it.
    pub fn animation(&mut self, name: Name, fresh: Animation) -> &mut Animation {
        let entry = self.animations.entry(name).or_insert((fresh, 0));
        entry.1 = self.frames;
        &mut entry.0
    }
}
