//! A maze with the ends of its route.

use super::{Cell, Dir, Grid, SizeError, TerrainId};

/// A grid with a start and its goals.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    /// The tiles.
    pub grid: Grid,
    /// Where the player starts.
    pub start: Cell,
    /// Reaching any of these will do. A game may have none.
    pub goals: Vec<Cell>,
    /// Whether its walls lie between its cells, rather than being tiles.
    pub thin: bool,
}

impl Map {
    /// A thin-walled maze, to be crossed from the top left to the bottom right.
    pub fn across(grid: Grid) -> Self {
        Self { start: Cell::new(0, 0), goals: vec![Cell::new(grid.width() - 1, grid.height() - 1)], grid, thin: true }
    }

    /// The first goal. In a running game, that is the nearest.
    pub fn goal(&self) -> Option<Cell> {
        self.goals.first().copied()
    }

    /// The same maze with a solid tile for each thin wall.
    pub fn with_solid_walls(&self) -> Result<Self, SizeError> {
        let grid = if self.thin { self.grid.with_solid_walls()? } else { self.grid.clone() };
        Ok(Self {
            grid,
            start: self.tile_of(self.start),
            goals: self.goals.iter().map(|&goal| self.tile_of(goal)).collect(),
            thin: false,
        })
    }

    /// The same maze with thin walls, if it is one that [`with_solid_walls`](Self::with_solid_walls) could have made.
    pub fn with_thin_walls(&self) -> Option<Self> {
        if self.thin {
            return Some(self.clone());
        }
        let mut grid = Grid::walled(self.grid.width() / 2, self.grid.height() / 2).ok()?;
        for (cell, side) in grid.cells().flat_map(|cell| [(cell, Dir::Right), (cell, Dir::Down)]) {
            let between = self.grid.neighbour(Cell::new(2 * cell.x + 1, 2 * cell.y + 1), side)?;
            grid.set_wall(cell, side, self.grid.get(between) == TerrainId::WALL);
        }
        let halved = |tile: &Cell| Cell::new(tile.x / 2, tile.y / 2);
        let thin =
            Self { grid, start: halved(&self.start), goals: self.goals.iter().map(halved).collect(), thin: true };
        (thin.with_solid_walls().ok()? == *self).then_some(thin)
    }

    /// Where a cell is once the walls are solid.
    pub fn tile_of(&self, cell: Cell) -> Cell {
        if self.thin { Cell::new(2 * cell.x + 1, 2 * cell.y + 1) } else { cell }
    }

    /// Each row of terrains once the walls are solid, without the memory of making them so.
    pub(super) fn tile_rows(&self) -> impl Iterator<Item = Vec<u8>> {
        self.grid.tile_rows(self.thin)
    }
}
