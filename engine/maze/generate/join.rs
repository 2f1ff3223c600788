//! Joining the parts of a maze, so that any generator's work can be solved.

use super::union_find::UnionFind;
use crate::maze::{Dir, Grid, Random};

/// Removes the fewest thin walls, picked at random, after which every cell can be reached.
pub fn join(grid: &mut Grid, random: &mut Random) {
    let (mut parts, mut walls) = (UnionFind::new(grid.area(), 0), Vec::new());
    for (cell, side) in grid.cells().flat_map(|cell| [(cell, Dir::Right), (cell, Dir::Down)]) {
        match grid.neighbour(cell, side) {
            Some(_) if grid.has_wall(cell, side) => walls.push((cell, side)),
            Some(other) => _ = parts.unite(grid.index(cell), grid.index(other)),
            None => {}
        }
    }
    random.shuffle(&mut walls);
    for (cell, side) in walls {
        let (kept, lost) = parts.unite(grid.index(cell), grid.beside(grid.index(cell), side));
        grid.set_wall(cell, side, kept == lost);
    }
}
