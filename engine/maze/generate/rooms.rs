//! Opening a maze up: rooms, and passages wider than a tile.

use crate::maze::{Cell, Dir, Grid, Random, SizeError, TerrainId};

/// Clears the inner walls of `count` rectangles, each two or three cells a side, in a thin-walled maze.
pub fn open_rooms(grid: &mut Grid, count: u32, random: &mut Random) {
    for _ in 0..count {
        let [(left, width), (top, height)] = [grid.width(), grid.height()].map(|room| {
            let side = (2 + random.below(2) as u32).min(room);
            (random.below((room - side + 1).into()) as u32, side)
        });
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            for (side, inner) in [(Dir::Right, x + 1 < width), (Dir::Down, y + 1 < height)] {
                if inner {
                    grid.set_wall(Cell::new(left + x, top + y), side, false);
                }
            }
        }
    }
}

impl Grid {
    /// The same maze with solid walls a tile thick, and each cell `passage` tiles a side.
    ///
    /// Unlike [`Grid::with_solid_walls`], it leaves no pillar where four open sides meet.
    pub fn with_wide_passages(&self, passage: u32) -> Result<Grid, SizeError> {
        let pitch = passage.saturating_add(1);
        let side = |cells: u32| cells.saturating_mul(pitch).saturating_add(1);
        let mut wide = Grid::filled(side(self.width()), side(self.height()), TerrainId::WALL)?;
        for tile in wide.cells().filter(|tile| tile.x > 0 && tile.y > 0) {
            let cell = Cell::new((tile.x - 1) / pitch, (tile.y - 1) / pitch);
            let (on_right, on_bottom) = (tile.x % pitch == 0, tile.y % pitch == 0);
            let diagonal = Cell::new(cell.x + 1, cell.y + 1);
            let walled = (on_right && self.has_wall(cell, Dir::Right))
                || (on_bottom && self.has_wall(cell, Dir::Down))
                || (on_right && on_bottom && (self.has_wall(diagonal, Dir::Up) || self.has_wall(diagonal, Dir::Left)));
            if !walled {
                wide.set(tile, TerrainId::PATH);
            }
        }
        Ok(wide)
    }
}
