//! The replays that the window keeps, and the rotation that deletes the oldest.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use flate2::read::GzDecoder;

use super::DataDirectory;
use crate::Replay;
use crate::game::AtomicFile;

const MAX_REPLAY_COUNT: usize = 20;
/// A replay's JSON names its mode within this many bytes.
const HEADER_LENGTH: u64 = 512;

/// Where a run's replay goes.
pub enum ReplayDestination {
    /// Among the latest runs in the player's directory.
    Rotated(PathBuf),
    /// A file that the user named.
    Named(PathBuf),
}

impl DataDirectory {
    /// Returns the destination for the replay of a run that begins now.
    pub fn name_replay(&self, mode_id: &str) -> ReplayDestination {
        let start_time = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        ReplayDestination::Rotated(self.0.join("replays").join(format_name(start_time, mode_id)))
    }
}

fn format_name(start_time: u128, mode_id: &str) -> String {
    format!("run-{start_time:013}-{}.replay", mode_id.replace(':', "."))
}

impl ReplayDestination {
    pub fn write(&self, replay: &Replay) -> io::Result<()> {
        let write_to = |path| AtomicFile::create(path)?.write(|writer| replay.write(writer));
        match self {
            Self::Named(path) => write_to(path),
            Self::Rotated(path) => {
                let directory = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
                fs::create_dir_all(directory)?;
                write_to(path)?;
                delete_old_replays(directory, path)
            }
        }
    }
}

/// `current_path` stays, even if the system's clock has made it the oldest.
fn delete_old_replays(directory: &Path, current_path: &Path) -> io::Result<()> {
    let mut paths: Vec<PathBuf> = fs::read_dir(directory)?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path != current_path && has_generated_name(path) == Some(true));
    paths.sort();
    for path in paths.iter().rev().skip(MAX_REPLAY_COUNT - 1) {
        // Another window may have deleted it first.
        fs::remove_file(path).ok();
    }
    Ok(())
}

/// Whether `path` is a replay with exactly the name that the game gave it. A mode's name can contain hyphens, so only
/// the file's contents tell whether `-MY-BEST` is a part of it.
fn has_generated_name(path: &Path) -> Option<bool> {
    let name = path.file_name()?.to_str()?;
    let (start_time, _) = name.strip_prefix("run-")?.split_once('-')?;
    let start_time = start_time.parse().ok()?;
    let mut header = Vec::new();
    GzDecoder::new(File::open(path).ok()?).take(HEADER_LENGTH).read_to_end(&mut header).ok()?;
    let header = String::from_utf8_lossy(&header);
    let (mode_id, _) = header.split_once(r#""mode":""#)?.1.split_once('"')?;
    Some(name == format_name(start_time, mode_id))
}
