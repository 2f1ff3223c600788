//! The player's folder: where each thing is kept, and how it gets there without holding up a frame.

#[cfg(feature = "window")]
mod ghost;
mod install;
#[cfg(feature = "window")]
mod io_worker;
#[cfg(feature = "window")]
mod replays;
#[cfg(feature = "window")]
mod session_writer;
#[cfg(feature = "window")]
mod settings_file;
#[cfg(feature = "window")]
mod statistics;

use std::path::PathBuf;

#[cfg(feature = "window")]
pub use {
    ghost::{GhostKey, GhostRecording},
    io_worker::IoWorker,
    replays::ReplayDestination,
    session_writer::SessionWriter,
    settings_file::{SPECS, SettingsFile},
    statistics::{Series, Statistics},
};

#[derive(Debug, Clone)]
pub struct DataDirectory(pub PathBuf);

impl DataDirectory {
    pub fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// The report of each level that has been played in a mode, one a line.
    pub fn log(&self, mode_id: &str) -> PathBuf {
        self.file_for_mode("telemetry", mode_id, "jsonl")
    }

    /// Windows allows no colon in a name.
    fn file_for_mode(&self, folder: &str, mode_id: &str, extension: &str) -> PathBuf {
        self.0.join(folder).join(format!("{}.{extension}", mode_id.replace(':', ".")))
    }
}
