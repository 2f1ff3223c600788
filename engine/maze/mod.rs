//! Mazes as data: grids, terrain, the step rule, generators and map files.
//!
//! Nothing here knows about time, scripts or the screen.

mod cell;
mod formats;
mod generate;
mod grid;
mod level_code;
mod map;
mod movement;
mod random;
mod terrain;
mod tree;
mod unknown_name;

pub use cell::{Cell, Dir};
pub use formats::{Diagram, Format, MapError};
pub use generate::{Algorithm, Carving, Stroke, braid, join, open_rooms, scatter, scatter_pair};
pub use grid::{Grid, SizeError};
pub use level_code::{CodeError, LevelCode};
pub use map::Map;
pub use movement::{Board, Move};
pub(crate) use random::random_seed;
pub use random::{Fingerprint, Random};
pub use terrain::{Palette, Terrain, TerrainId};
pub use tree::Tree;
pub use unknown_name::UnknownName;
