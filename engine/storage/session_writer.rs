//! What is written of one run: its progress, a line for each level, and its replay.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{DataDirectory, ReplayDestination};
use crate::game::Lock;
use crate::{Progress, Replay, SaveFile};

/// Whatever could not be written is kept, and goes out with the next write that succeeds.
#[derive(Default)]
pub struct SessionWriter {
    pub save: Option<SaveFile>,
    pub log: Option<PathBuf>,
    pub replay: Option<ReplayDestination>,
    unsaved: Option<Progress>,
    unlogged: String,
}

impl DataDirectory {
    pub fn save(&self, mode_id: &str) -> PathBuf {
        self.file_for_mode("progress", mode_id, "json")
    }

    /// Removes the data of the mod `name` from the save of every mode.
    pub fn reset_mod_data(&self, name: &str) -> io::Result<()> {
        let entries = match fs::read_dir(self.0.join("progress")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            entries => entries?,
        };
        for entry in entries {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "json") {
                SaveFile::remove_mod_data(&path, name)?;
            }
        }
        Ok(())
    }
}

impl SessionWriter {
    pub fn enter(&mut self, progress: Option<Progress>, reports: &[Value]) -> Result<(), String> {
        self.unsaved = progress.or(self.unsaved.take());
        self.unlogged.extend(reports.iter().filter(|_| self.log.is_some()).map(|report| format!("{report}\n")));
        if let Some((save, progress)) = self.save.as_mut().zip(self.unsaved.as_ref()) {
            save.write(progress).map_err(failure)?;
            self.unsaved = None;
        }
        if let Some(path) = self.log.as_ref().filter(|_| !self.unlogged.is_empty()) {
            append(path, &self.unlogged).map_err(failure)?;
            self.unlogged.clear();
        }
        Ok(())
    }

    pub fn keep(&self, replay: &Replay) -> Result<(), String> {
        let Some(destination) = &self.replay else { return Ok(()) };
        destination.write(replay).map_err(|error| format!("The replay could not be kept: {error}."))
    }
}

fn failure(error: io::Error) -> String {
    format!("Progress could not be saved: {error}. Play goes on, and saving is tried again after each level.")
}

/// Adds all of `lines` or none.
fn append(path: &Path, lines: &str) -> io::Result<()> {
    let _lock = Lock::beside(path)?;
    // Windows cannot shorten a file that is open only for appending.
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    let length = file.seek(io::SeekFrom::End(0))?;
    file.write_all(lines.as_bytes()).inspect_err(|_| _ = file.set_len(length))
}
