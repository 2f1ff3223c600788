//! Why a game could not do what was asked.

use crate::maze::MapError;
use crate::mods::Fault;
use crate::script::LoadError;

/// An error from a [`Game`](crate::Game).
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Mistakes in mods.
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
    Mods(Vec<Fault>),
    /// The map could not be read.
    #[error("in the map, {0}")]
    Map(#[from] MapError),
    /// The caller named something that does not exist, or gave a value that does not fit.
    #[error("{0}")]
    Request(String),
    /// The caller asked for a seat that the mode does not have.
    #[error("seat index {seat_index} is out of range: the mode has {seat_count}")]
    SeatOutOfRange {
        /// The index that was given, counted from 0.
        seat_index: usize,
        /// The mode's `seats`.
        seat_count: usize,
    },
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Choice(cause) => Self::Request(cause),
            LoadError::Mods(faults) => Self::Mods(faults),
        }
    }
}
