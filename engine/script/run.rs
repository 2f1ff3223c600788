//! What belongs to a run rather than to a VM, and so outlives every reload.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::keys::Bindings;
use super::{Event, StateSchema};
use crate::maze::{Fingerprint, LevelCode, Random};
use crate::render::SceneBuilder;
use crate::world::{PathFollower, World};

/// Events that nobody collects are dropped beyond this many, oldest first.
const MAX_EVENT_COUNT: usize = 100_000;

/// A Rust function that scripts may call, with plain values in and out.
pub type HostFunction = Arc<dyn Fn(Vec<Value>) -> Result<Value, String> + Send + Sync>;

/// What scripts are being run for. Only `Playing` may change the world.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Playing,
    Loading,
    Drawing,
    /// A simulated player is making up its mind.
    Watching,
    /// A director is. It has its own random stream, since a replay has the one and not the other.
    Judging,
    /// A generator is at work.
    Carving,
}

/// Everything that scripts remember, as plain data.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptState {
    /// Each mod's `state`, by its name. Mods that are switched off keep theirs.
    pub mods: BTreeMap<String, Value>,
    /// Each director's memory, by its id.
    pub directors: BTreeMap<String, Value>,
    /// For each mod that has had anything in its `state`. Format 1 has none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub schemas: BTreeMap<String, StateSchema>,
}

#[derive(Default)]
pub struct Run {
    pub seed: u64,
    pub difficulty: Option<f64>,
    pub sandbox: bool,
    /// Whether it plays a replay of format 1. Scripts then run as they did when it was recorded: `^` is the system's
    /// `pow`, a loop over a plain table has the VM's order, and only the top level of `state` is restored.
    pub replays_format_1: bool,
    /// Whether it only computes mods' starting values, each with the seed in the schema of its `state`.
    pub is_trial: bool,
    /// The text map that the user asked to play.
    pub map: Option<String>,
    /// Or the name of a map, or of a mod that has maps.
    pub map_name: Option<String>,
    /// Whether a script has loaded one of those maps.
    pub has_loaded_requested_map: Cell<bool>,
    pub level: Option<LevelCode>,
    pub daily: Option<String>,
    pub functions: Vec<(String, HostFunction)>,
    pub world: RefCell<World>,
    pub scene_builder: RefCell<SceneBuilder>,
    /// For mods this is the copy last taken from the VM; directors keep theirs nowhere else.
    pub memory: RefCell<ScriptState>,
    pub phase: Cell<Phase>,
    pub streams: RefCell<BTreeMap<String, Random>>,
    /// Which of the seed's mazes the present one is.
    pub variant: Cell<u64>,
    /// Or the seed that it has of its own.
    pub level_seed: Cell<Option<u64>>,
    /// The code that the mode has given a map, and the number of that map.
    pub code: Cell<Option<(LevelCode, u64)>>,
    pub bindings: RefCell<Bindings>,
    pub events: RefCell<VecDeque<Event>>,
    /// Reports that still lack their tick count and hash, which are added once the tick is over.
    pub reports: RefCell<Vec<serde_json::Map<String, Value>>>,
    /// What the simulated player says of itself, which goes into every report.
    pub player_traits: RefCell<Option<Value>>,
    /// What it has asked to have pressed, and why it is stuck in this level.
    pub path_follower: RefCell<Option<PathFollower>>,
    pub stuck: RefCell<Option<String>>,
    pub wants_save: Cell<bool>,
}

impl Run {
    pub fn emit(&self, event: Event) {
        let mut events = self.events.borrow_mut();
        if events.len() == MAX_EVENT_COUNT {
            events.pop_front();
        }
        events.push_back(event);
    }

    /// A fresh stream for one step of building the present maze, so that building it again gives the same maze.
    pub fn level_stream(&self, step: &str) -> Random {
        match self.level_seed.get() {
            Some(seed) => Random::new(seed, step),
            None => Random::new(self.seed, &format!("{step} {}", self.variant.get())),
        }
    }

    /// Runs `work` in another phase.
    pub fn during<R>(&self, phase: Phase, work: impl FnOnce() -> R) -> R {
        let outer = self.phase.replace(phase);
        let result = work();
        self.phase.set(outer);
        result
    }
}

impl ScriptState {
    /// Forgets the `state` of the mod `name`, and the memory of its directors.
    #[cfg(feature = "window")]
    pub fn remove_mod(&mut self, name: &str) {
        self.mods.remove(name);
        self.schemas.remove(name);
        self.directors.retain(|id, _| id.split(':').next() != Some(name));
    }

    /// Like [`fingerprint`](Self::fingerprint), with the schemas too. Saves carry this as their checksum.
    pub fn compute_checksum(&self) -> u64 {
        let mut hash = self.fingerprint(Fingerprint::default());
        for (name, schema) in &self.schemas {
            hash = fingerprint(&serde_json::json!(schema), hash.bytes(name.as_bytes()));
        }
        hash.finish()
    }

    /// Hashes what scripts can read. It is stored, so it must never change for the same data.
    pub fn fingerprint(&self, hash: Fingerprint) -> Fingerprint {
        let named = self.mods.iter().chain(&self.directors);
        named.fold(hash, |hash, (name, value)| fingerprint(value, hash.bytes(name.as_bytes())))
    }
}

fn fingerprint(value: &Value, hash: Fingerprint) -> Fingerprint {
    match value {
        Value::Null => hash.bytes(b"n"),
        Value::Bool(flag) => hash.bytes(if *flag { b"t" } else { b"f" }),
        Value::Number(number) => hash.number(number.as_f64().unwrap_or_default()),
        Value::String(text) => hash.bytes(text.as_bytes()).bytes(b"\""),
        Value::Array(items) => items.iter().fold(hash.bytes(b"["), |hash, item| fingerprint(item, hash)).bytes(b"]"),
        // A sum, so that the order of the keys does not matter.
        Value::Object(entries) => {
            let each = entries
                .iter()
                .map(|(key, item)| fingerprint(item, Fingerprint::default().bytes(key.as_bytes())).finish());
            hash.word(each.fold(0, u64::wrapping_add))
        }
    }
}
