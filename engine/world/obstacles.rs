//! Solid tiles that come and go in play, and never cut the maze in two.

use super::{Point, World};
use crate::maze::{Cell, Dir, TerrainId};
use crate::solve::spread;

impl World {
    /// Puts `terrain` on a tile, unless that is solid already, has an actor on it, or is the only way to somewhere.
    pub(crate) fn place_obstacle(&mut self, cell: Cell, terrain: TerrainId) -> bool {
        let overlaps = |position: Point, radius: f64| {
            let gap = position - Point::centre_of(cell);
            gap.x.abs().max(gap.y.abs()) < 0.5 + radius
        };
        let occupied =
            self.actors.iter().any(|actor| overlaps(actor.position, actor.body().map_or(0.5, |body| body.radius)));
        if occupied || self.board().terrain(cell).solid {
            return false;
        }
        let (grid, below) = (&self.map.grid, self.map.grid.get(cell));
        let neighbours: Vec<usize> = Dir::each_in(self.board().open_sides(grid.index(cell)))
            .map(|side| grid.beside(grid.index(cell), side))
            .collect();

        self.map.grid.set(cell, terrain);
        let stays_whole = neighbours.first().is_none_or(|&first| {
            spread(self.board(), first)
                .filter(|(tile, _)| neighbours.contains(tile))
                .nth(neighbours.len() - 1)
                .is_some()
        });
        if stays_whole {
            let below = self.palette.get(below).id.clone();
            self.covered.entry(cell).or_insert(below);
            self.revision += 1;
        } else {
            self.map.grid.set(cell, below);
        }
        stays_whole
    }

    /// Takes an obstacle away, and puts back the ground that it covered.
    pub(crate) fn remove_obstacle(&mut self, cell: Cell) -> bool {
        let Some(below) = self.covered.remove(&cell) else { return false };
        self.set_tile(cell, self.palette.find(&below).unwrap_or(TerrainId::PATH))
    }
}
