//! The best run of each level, as positions, so that it still plays after the rules have changed.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::DataDirectory;
use crate::game::{Lock, store};
use crate::maze::LevelCode;
use crate::mods::decode_text;
use crate::render::Ghost;
use crate::world::Point;

const VERSION: u64 = 1;
/// Nearly five hours at 60 ticks a second. A longer run leaves no ghost.
const MAX_POSITION_COUNT: usize = 1_000_000;
/// A longer step is a jump, which is not drawn as a glide.
const MAX_INTERPOLATED_DISTANCE: f32 = 1.5;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GhostRecording {
    version: u64,
    /// Positions a second.
    rate: f64,
    /// In hundredths of a tile, from the start and after each tick from the first move on.
    positions: Vec<[u32; 2]>,
}

impl GhostRecording {
    pub fn new(rate: f64, start: Point) -> Self {
        let mut track = Self { version: VERSION, rate, positions: Vec::new() };
        track.add(start);
        track
    }

    fn from_document(document: serde_json::Value) -> Option<Self> {
        let track = Self::deserialize(document).ok()?;
        (track.version == VERSION && track.rate >= 1.0 && track.positions.len() > 1).then_some(track)
    }

    pub fn add(&mut self, at: Point) {
        self.positions.extend((!self.is_full()).then(|| [at.x, at.y].map(|tiles| (tiles * 100.0).round() as u32)));
    }

    pub fn is_full(&self) -> bool {
        self.positions.len() >= MAX_POSITION_COUNT
    }

    pub fn seconds(&self) -> f64 {
        self.positions.len().saturating_sub(1) as f64 / self.rate
    }

    /// Where it was `seconds` after it set out.
    pub fn ghost_at(&self, seconds: f64) -> Option<Ghost> {
        let (along, last) = ((seconds * self.rate).max(0.0), self.positions.len().checked_sub(1)?);
        let place = |index: usize| self.positions[index.min(last)].map(|hundredths| hundredths as f32 / 100.0);
        let (from, to) = (place(along as usize), place((along as usize).saturating_add(1)));
        let share = if (to[0] - from[0]).hypot(to[1] - from[1]) > MAX_INTERPOLATED_DISTANCE {
            0.0
        } else {
            along.fract() as f32
        };
        Some(Ghost { at: [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share), seconds: self.seconds() })
    }
}

/// A level, and the rules that it is played under. Only times with the same key are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GhostKey {
    pub code: LevelCode,
    /// From `Game::hash_custom_rules`.
    pub rules_hash: Option<u32>,
}

impl DataDirectory {
    fn ghost_file(&self, GhostKey { code, rules_hash }: GhostKey) -> PathBuf {
        let suffix = rules_hash.map(|hash| format!(".{hash:08x}")).unwrap_or_default();
        self.0.join("ghosts").join(format!("{code}{suffix}.json"))
    }

    fn ghost_document(&self, key: GhostKey) -> Option<serde_json::Value> {
        serde_json::from_str(&decode_text(&std::fs::read(self.ghost_file(key)).ok()?).ok()?).ok()
    }

    pub fn ghost(&self, key: GhostKey) -> Option<GhostRecording> {
        GhostRecording::from_document(self.ghost_document(key)?)
    }

    /// Keeps `track`, unless the one that is there is faster, or is from a newer version.
    pub fn offer_ghost(&self, key: GhostKey, track: &GhostRecording) -> io::Result<()> {
        let _lock = Lock::beside(&self.0.join("ghosts").join("all"))?;
        let stored = self.ghost_document(key);
        let is_newer = stored.as_ref().is_some_and(|it| it["version"].as_u64() > Some(VERSION));
        if is_newer
            || stored.and_then(GhostRecording::from_document).is_some_and(|best| best.seconds() <= track.seconds())
        {
            return Ok(());
        }
        store(&self.ghost_file(key), &serde_json::to_vec(track)?)
    }
}
