//! Where the user's files are.

use std::env;
use std::path::PathBuf;

use super::error::CliError;
use crate::storage::DataDirectory;

fn from_environment(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folder of saves and installed mods.
pub fn home() -> Option<DataDirectory> {
    from_environment("MAZEWRIGHT_HOME")
        .or_else(|| Some(directories::ProjectDirs::from("", "", "mazewright")?.data_dir().into()))
        .map(DataDirectory)
}

pub fn require_home() -> Result<DataDirectory, CliError> {
    home().ok_or_else(|| CliError::Input("there is no user's folder; set MAZEWRIGHT_HOME".into()))
}

/// The checkout whose scripts, mods and assets replace the built-in ones.
pub fn content() -> Option<PathBuf> {
    from_environment("MAZEWRIGHT_CONTENT")
}
