//! Making mazes. Each algorithm carves a thin-walled spanning tree; the other functions loosen or furnish one.

mod backtracker;
mod braid;
mod carve_grid;
mod division;
mod eller;
mod growing;
mod join;
mod kruskal;
mod rooms;
mod scatter;
mod union_find;
mod wilson;

pub use braid::braid;
use carve_grid::CarveGrid;
pub use join::join;
pub use rooms::open_rooms;
pub use scatter::{scatter, scatter_pair};

use super::{Cell, Dir, Grid, Random, SizeError, UnknownName};

/// A way to carve a maze that has exactly one route between any two cells.
///
/// ```
/// use mazewright::maze::{Algorithm, Random};
///
/// let cells = Algorithm::Kruskal.generate(10, 5, &mut Random::new(7, "carve"))?;
/// assert_eq!(cells.with_solid_walls()?.width(), 21);
/// # Ok::<(), mazewright::maze::SizeError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    /// Long winding corridors, and few dead ends.
    Backtracker,
    /// Walls fall in a random order: many short dead ends.
    Kruskal,
    /// Grows outwards at random, so routes are direct and dead ends are everywhere.
    Prim,
    /// Every possible maze is equally likely.
    Wilson,
    /// One row at a time.
    Eller,
    /// Like the backtracker, but a walk that is stuck starts again from the first free cell.
    HuntAndKill,
    /// Half backtracker and half Prim's.
    GrowingTree,
    /// Splits rooms with long straight walls.
    Division,
}

/// One moment in the making of a maze: a wall falls or rises.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stroke {
    /// A cell beside the wall.
    pub cell: Cell,
    /// The side of that cell that the wall is on.
    pub side: Dir,
    /// Whether it rises.
    pub wall: bool,
}

/// A maze, and how it was made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Carving {
    /// The grid before the first stroke.
    pub blank: Grid,
    /// Applied to `blank` in order, these give `finished`.
    pub strokes: Vec<Stroke>,
    /// The maze.
    pub finished: Grid,
}

impl std::str::FromStr for Algorithm {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Self::named(name).ok_or_else(|| UnknownName::new("algorithm", name, Self::ALL.map(Self::name)))
    }
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: [Self; 8] = [
        Self::Backtracker,
        Self::Kruskal,
        Self::Prim,
        Self::Wilson,
        Self::Eller,
        Self::HuntAndKill,
        Self::GrowingTree,
        Self::Division,
    ];
    /// The most cells a side.
    pub const MAX_SIDE: u32 = Grid::MAX_SIDE / 2;

    /// The name that scripts and the command line use.
    pub fn name(self) -> &'static str {
        ["backtracker", "kruskal", "prim", "wilson", "eller", "hunt-and-kill", "growing-tree", "division"]
            [self as usize]
    }

    /// The algorithm with that [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name() == name)
    }

    /// Carves a thin-walled maze of `width` by `height` cells.
    pub fn generate(self, width: u32, height: u32, random: &mut Random) -> Result<Grid, SizeError> {
        Ok(self.carve::<false>(width, height, random)?.into_grid())
    }

    /// Carves the same maze as [`generate`](Self::generate), and keeps every stroke.
    pub fn watch(self, width: u32, height: u32, random: &mut Random) -> Result<Carving, SizeError> {
        let mut plot = self.carve::<true>(width, height, random)?;
        let builds = self == Self::Division;
        let blank =
            if builds { Grid::filled(width, height, super::TerrainId::PATH) } else { Grid::walled(width, height) }?;
        Ok(Carving { blank, strokes: plot.take_strokes(builds), finished: plot.into_grid() })
    }

    fn carve<const WATCHED: bool>(
        self,
        width: u32,
        height: u32,
        random: &mut Random,
    ) -> Result<CarveGrid<WATCHED>, SizeError> {
        Grid::check_size(width, height, Self::MAX_SIDE)?;
        let mut plot = CarveGrid::new(width as usize, height as usize);
        let carve = match self {
            Self::Backtracker => backtracker::carve,
            Self::Kruskal => kruskal::carve,
            Self::Prim => growing::prim,
            Self::Wilson => wilson::carve,
            Self::Eller => eller::carve,
            Self::HuntAndKill => growing::hunt_and_kill,
            Self::GrowingTree => growing::growing_tree,
            Self::Division => division::carve,
        };
        carve(&mut plot, random);
        Ok(plot)
    }
}
