//! What the world reports from a tick, for scripts to answer.

use super::{ActorId, Hit, Timer};
use crate::maze::{Cell, TerrainId};

#[derive(Debug, Clone, PartialEq)]
pub enum WorldEvent {
    Entered {
        actor: ActorId,
        cell: Cell,
        terrain: TerrainId,
    },
    /// Reported each tick, and only for terrain that has asked to hear of it.
    Stayed {
        actor: ActorId,
        cell: Cell,
        terrain: TerrainId,
    },
    Left {
        actor: ActorId,
        cell: Cell,
        terrain: TerrainId,
    },
    ReachedGoal {
        actor: ActorId,
    },
    Died {
        actor: ActorId,
    },
    Hit(Box<Hit>),
    /// A seat's body overlaps another; reported each tick.
    Touched {
        actor: ActorId,
        other: ActorId,
    },
    TimerFired(Timer),
}
