//! What a run tells whoever drives it.

use serde_json::{Map, Value};

use crate::maze::Cell;
use crate::mods::Fault;
use crate::world::{ActorId, Point};

/// Something that happened in a game. See [`Game::take_events`](crate::Game::take_events).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A seat's actor moved onto a tile.
    Entered {
        /// Who moved.
        actor: ActorId,
        /// The tile.
        cell: Cell,
        /// The id of its terrain.
        terrain: String,
    },
    /// An actor came to the goal.
    ReachedGoal(ActorId),
    /// An actor's health ran out.
    Died(ActorId),
    /// A script showed the player a line.
    Message(String),
    /// A script played a sound.
    Sound {
        /// The sound's id.
        id: String,
        /// Where it came from, if from anywhere.
        at: Option<Point>,
    },
    /// The mode finished a level. These are its figures, with `ticks` and `hash` added.
    Report(Map<String, Value>),
    /// The mode asks for [`Game::progress`](crate::Game::progress) to be saved.
    Checkpoint,
    /// A script called `print`.
    Printed {
        /// The mod, file and line, as `mod/file.lua:12`.
        place: String,
        /// What it printed.
        text: String,
    },
    /// A mod failed to load, or one of its callbacks was stopped.
    Fault(Fault),
    /// New versions of the mods are running.
    Reloaded,
    /// Nothing more is being recorded, for this reason.
    RecordingEnded(String),
}
