//! Saved progress: versioned JSON, written so that a kill at any moment leaves a whole file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::atomic_file::{AtomicFile, Lock, store};
use super::save_merge::merge;
use crate::mods::decode_text;
use crate::script::ScriptState;

const VERSION: u64 = 2;

/// What a game's scripts remember: every mod's `state`, and every director's memory.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Progress {
    pub(super) memory: ScriptState,
}

#[derive(Serialize, Deserialize)]
struct Document {
    version: u64,
    /// Catches damage that still parses, which would otherwise reach the scripts.
    checksum: String,
    #[serde(flatten)]
    memory: ScriptState,
}

enum SaveReadError {
    Missing,
    Damaged(String),
    /// It may be perfectly good, so it must be neither moved nor replaced.
    NotOurs(String),
}

/// The file that one mode's progress is kept in, with a spare copy beside it. Several may be open on one path.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    /// What this copy of the game had when it last read or wrote the file. There is none if it may not write.
    known: Option<ScriptState>,
}

impl SaveFile {
    /// Opens the save at `path`, which need not exist. Returns its progress, and anything to tell the player.
    ///
    /// A damaged file is renamed and its spare is used. One from a newer version, or one that cannot be read, is left
    /// as it is, and nothing is then saved over it.
    pub fn open(path: impl Into<PathBuf>) -> (Self, Progress, Option<String>) {
        let path = path.into();
        // Where no lock can be made, saving will fail too, and say why.
        let _lock = Lock::beside(&path);
        let mut told = Vec::new();
        let mut found = None;
        for candidate in [path.clone(), spare(&path)] {
            let refusal = match read(&candidate) {
                Ok(memory) => {
                    found = Some(memory);
                    break;
                }
                Err(SaveReadError::Missing) => continue,
                Err(SaveReadError::NotOurs(why)) => why,
                Err(SaveReadError::Damaged(why)) => match set_aside(&candidate) {
                    Ok(kept) => {
                        told.push(format!("A damaged save ({why}) was set aside as {}.", kept.display()));
                        continue;
                    }
                    Err(error) => format!("is damaged and cannot be moved ({error})"),
                },
            };
            let notice = format!(
                "The save {} {refusal}. It is left untouched, and this game will not be saved.",
                candidate.display()
            );
            return (Self { path, known: None }, Progress::default(), Some(notice));
        }
        let outcome = if found.is_some() {
            "The last good save is in use."
        } else {
            "There is no good copy, so play starts afresh."
        };
        let notice = (!told.is_empty()).then(|| format!("{} {outcome}", told.join(" ")));
        let memory = found.unwrap_or_default();
        (Self { path, known: Some(memory.clone()) }, Progress { memory }, notice)
    }

    /// Replaces the save and then its spare, each in one step. What another copy of the game has saved meanwhile is
    /// kept, and so is what an earlier call failed to write.
    pub fn write(&mut self, progress: &Progress) -> io::Result<()> {
        let Some(known) = &self.known else { return Ok(()) };
        let _lock = Lock::beside(&self.path)?;
        let memory = match read(&self.path) {
            Ok(theirs) if theirs != *known => merge(known, &progress.memory, &theirs),
            Err(SaveReadError::NotOurs(why)) => return Err(io::Error::other(format!("{} {why}", self.path.display()))),
            _ => progress.memory.clone(),
        };
        let json = serialize(memory)?;
        store(&self.path, &json)?;
        self.known = Some(progress.memory.clone());
        write_spare(&self.path, &json)
    }

    /// Removes the data of the mod `name` from the save at `path`, and from its spare.
    #[cfg(feature = "window")]
    pub(crate) fn remove_mod_data(path: &Path, name: &str) -> io::Result<()> {
        // Opening sets a damaged file aside, so that it is not overwritten here.
        Self::open(path);
        let _lock = Lock::beside(path)?;
        let good_path = if path.exists() { path.into() } else { spare(path) };
        let mut memory = match read(&good_path) {
            Ok(memory) => memory,
            Err(SaveReadError::NotOurs(cause)) => return Err(io::Error::other(format!("{} {cause}", path.display()))),
            Err(_) => return Ok(()),
        };
        memory.remove_mod(name);
        let json = serialize(memory)?;
        store(path, &json)?;
        write_spare(path, &json)
    }
}

fn serialize(memory: ScriptState) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&Document { version: VERSION, checksum: checksum(&memory), memory })
}

/// Waiting for the disk once is enough: if the power then takes the spare, the save itself is whole.
fn write_spare(path: &Path, json: &[u8]) -> io::Result<()> {
    AtomicFile::create_under_lock(&spare(path))?.write(|writer| writer.write_all(json))
}

fn spare(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

fn checksum(memory: &ScriptState) -> String {
    format!("{:016x}", memory.compute_checksum())
}

fn read(path: &Path) -> Result<ScriptState, SaveReadError> {
    let bytes = fs::read(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => SaveReadError::Missing,
        _ => SaveReadError::NotOurs(format!("cannot be read ({error})")),
    })?;
    let text = decode_text(&bytes).map_err(|(line, _)| SaveReadError::Damaged(format!("line {line} is not text")))?;
    let damaged = |error: serde_json::Error| SaveReadError::Damaged(error.to_string());
    let value: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
    if value["version"].as_f64() > Some(VERSION as f64) {
        return Err(SaveReadError::NotOurs(format!("is from a newer Mazewright (format {})", value["version"])));
    }
    let document = Document::deserialize(value).map_err(damaged)?;
    if document.checksum == checksum(&document.memory) {
        Ok(document.memory)
    } else {
        Err(SaveReadError::Damaged("its checksum is wrong".into()))
    }
}

/// Renames a file to a name that is not taken, so that no earlier casualty is lost.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..u32::MAX).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let kept = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &kept).map(|()| kept)
}
