//! Braiding: opening dead ends, so that a maze has loops and a wrong turn costs less.

use crate::maze::{Dir, Grid, Random};

/// Gives each dead end of a thin-walled maze the given `chance` of losing one more wall.
pub fn braid(grid: &mut Grid, chance: f64, random: &mut Random) {
    for cell in grid.cells().take_while(|_| chance > 0.0) {
        if grid.exits(grid.index(cell)).count_ones() != 1 || random.unit() >= chance {
            continue;
        }
        let mut sides = Dir::ALL;
        random.shuffle(&mut sides);
        let inner_wall = |side: &Dir| grid.has_wall(cell, *side) && grid.neighbour(cell, *side).is_some();
        if let Some(side) = sides.into_iter().find(inner_wall) {
            grid.set_wall(cell, side, false);
        }
    }
}
