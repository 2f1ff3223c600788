//! Everything that moves or changes in play, advanced one fixed tick at a time.
//!
//! The world calls no script and reads no clock. It reports what happened, and `game` passes that on.

mod actor;
mod actor_store;
mod body;
mod cache;
mod collision;
mod effects;
mod event;
mod input;
mod modifiers;
mod obstacles;
mod path_follower;
mod point;
mod projectile;
mod repairs;
mod spatial_hash;
mod state;
mod timers;
mod trail;
mod update;
mod visibility;
mod visualization;
mod walker;

pub use actor::Actor;
pub(crate) use actor::{Look, Motion};
pub use actor_store::ActorId;
pub(crate) use actor_store::ActorStore;
pub(crate) use body::{Body, Steering, TOP_SPEED};
pub(crate) use effects::{Burst, Mark, add_effect};
pub(crate) use event::WorldEvent;
pub(crate) use input::Seat;
pub(crate) use modifiers::Modifier;
pub(crate) use path_follower::{Next, PathFollower};
pub use point::Point;
pub(crate) use projectile::{Hit, Load, Shot};
pub use state::World;
pub(crate) use timers::Timer;
pub(crate) use visibility::{Segment, visible_walls};
pub(crate) use visualization::{Paint, Visualization};
pub(crate) use walker::Walker;
