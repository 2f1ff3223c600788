//! How a command fails, and the exit status that goes with it.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::output::warn;
use crate::Error;

pub enum CliError {
    /// Exit status 1: a fault in a file, a mod or a run.
    Input(String),
    /// Exit status 1, for faults that have been printed as they happened.
    AlreadyReported,
    /// Exit status 2.
    Usage(String),
    /// Exit status 141, as a shell gives for SIGPIPE: standard output was closed, and the run was left unfinished.
    OutputClosed,
    /// Exit status 130, as a shell gives for Ctrl-C.
    Interrupted,
}

impl CliError {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    pub fn at_line(path: &Path, line: usize, cause: &str) -> Self {
        Self::Input(format!("{}:{line}: {cause}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Input(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::AlreadyReported => return ExitCode::FAILURE,
            Self::Interrupted => return ExitCode::from(130),
            Self::OutputClosed => return ExitCode::from(141),
        };
        warn(&format!("error: {message}"));
        ExitCode::from(status)
    }
}

impl From<Error> for CliError {
    fn from(error: Error) -> Self {
        match error {
            Error::Request(message) => Self::Usage(message),
            other => Self::Input(other.to_string()),
        }
    }
}

impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        Self::Input(error.to_string())
    }
}
