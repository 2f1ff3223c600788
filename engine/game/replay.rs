//! The file of a recorded run: what it started from, its input, and enough hashes to tell where a rerun differs.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::Error;
use crate::maze::Fingerprint;
use crate::mods::Mod;
use crate::script::ScriptState;

const VERSION: u64 = 2;
pub(super) const MAX_UNPACKED_SIZE: u64 = 128 << 20;

/// A recorded run. On disk it is JSON in gzip.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub(super) start: Start,
    /// In the order of their ticks.
    pub(super) inputs: Vec<Input>,
    /// A short hash after each tick.
    pub(super) digests: Vec<u16>,
    /// The whole hash after each tick that ended a level, by the number of ticks run.
    pub(super) hashes: BTreeMap<usize, String>,
}

#[derive(Serialize, Deserialize)]
struct Document<R> {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<R>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Start {
    pub seed: u64,
    pub mode: String,
    pub director: Option<String>,
    pub settings: Vec<(String, String)>,
    /// It does not play again, but some of the settings may be its own.
    pub player: Option<String>,
    pub difficulty: Option<f64>,
    pub sandbox: bool,
    pub map: Option<String>,
    pub map_name: Option<String>,
    pub level: Option<String>,
    pub daily: Option<String>,
    pub state: ScriptState,
    /// For each mod, the hash of each file that can bear on the rules.
    pub mods: BTreeMap<String, BTreeMap<String, u32>>,
    /// See `Run::replays_format_1`. The file's `version` holds it.
    #[serde(skip)]
    pub is_format_1: bool,
}

/// What changed before a tick.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Input(pub usize, pub Change);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    /// The seat that the next four kinds are for, from here on. At the start it is the first.
    Seat(usize),
    Held(Vec<String>),
    Pressed(Vec<String>),
    Stick([f64; 2]),
    Aim(Option<f64>),
    Line(usize, String),
    Blur,
    Stop,
}

pub(super) fn file_hashes(source: &Mod) -> BTreeMap<String, u32> {
    let bears_on_rules =
        |file: &str| [".lua", ".yaml", ".yml"].iter().any(|end| file.ends_with(end)) || file.starts_with("maps/");
    let files = source
        .files
        .0
        .iter()
        .filter(|(file, _)| bears_on_rules(file) && !file.starts_with("tests/") && !file.starts_with("types/"));
    files.map(|(file, bytes)| (file.clone(), (Fingerprint::default().bytes(bytes).finish() >> 32) as u32)).collect()
}

fn compress(json: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(json).and_then(|()| encoder.finish()).unwrap_or_default()
}

impl Replay {
    /// How many ticks it lasts.
    pub fn ticks(&self) -> usize {
        self.digests.len()
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        compress(&self.to_json())
    }

    /// Writes its file, or fails if that would be too large to open, as when the map alone is.
    pub(crate) fn write(&self, writer: &mut impl Write) -> io::Result<()> {
        let json = self.to_json();
        if json.len() as u64 >= MAX_UNPACKED_SIZE {
            return Err(io::Error::other(format!("a replay may unpack to {} MB at most", MAX_UNPACKED_SIZE >> 20)));
        }
        writer.write_all(&compress(&json))
    }

    fn to_json(&self) -> Vec<u8> {
        let version = if self.start.is_format_1 { 1 } else { VERSION };
        serde_json::to_vec(&Document { version, replay: Some(self) }).unwrap_or_default()
    }

    /// Reads the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let damaged =
            |cause: &dyn std::fmt::Display| Error::Request(format!("this is not a replay, or it is damaged ({cause})"));
        let mut json = Vec::new();
        if GzDecoder::new(bytes).take(MAX_UNPACKED_SIZE).read_to_end(&mut json).map_err(|error| damaged(&error))? as u64
            == MAX_UNPACKED_SIZE
        {
            return Err(Error::Request(format!("a replay may unpack to {} MB at most", MAX_UNPACKED_SIZE >> 20)));
        }
        let Document::<serde::de::IgnoredAny> { version, .. } =
            serde_json::from_slice(&json).map_err(|error| damaged(&error))?;
        if version > VERSION {
            return Err(Error::Request(format!("this replay is from a newer Mazewright (format {version})")));
        }
        let document: Document<Self> = serde_json::from_slice(&json).map_err(|error| damaged(&error))?;
        let mut replay = document.replay.ok_or_else(|| damaged(&"it is empty"))?;
        replay.start.is_format_1 = version <= 1;
        Ok(replay)
    }
}
