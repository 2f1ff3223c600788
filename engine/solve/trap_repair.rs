//! The way out of a trap that needs the fewest tiles turned into path.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::maze::{Board, Dir, TerrainId};

/// A walker on a tile, either at rest or still being carried some way.
type SearchState = (usize, Option<Dir>);

struct Step {
    stance: SearchState,
    previous: usize,
    paved: bool,
}

/// The fewest tiles to pave so that a walker at `from` can come to rest where `is_safe`.
///
/// It looks only as far as it must, since most traps are a few tiles across. `None` means that walls are in the way.
pub fn tiles_to_pave(board: Board<'_>, from: usize, is_safe: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
    let grid = board.grid;
    let mut steps = vec![Step { stance: (from, None), previous: 0, paved: false }];
    let mut seen = FxHashSet::default();
    // Steps that pave go to the back and the rest to the front, so the queue stays in order of tiles paved.
    let mut queue = VecDeque::from([0]);
    while let Some(current) = queue.pop_front() {
        let (tile, carried) = steps[current].stance;
        if !seen.insert((tile, carried)) {
            continue;
        }
        if carried.is_none() && is_safe(tile) {
            let way_back = std::iter::successors(Some(current), |&step| (step != 0).then(|| steps[step].previous));
            return Some(way_back.filter(|&step| steps[step].paved).map(|step| steps[step].stance.0).collect());
        }
        for dir in Dir::each_in(carried.map_or(grid.exits(tile), Dir::bit)) {
            let next = grid.beside(tile, dir);
            if grid.at(next) == TerrainId::WALL {
                continue;
            }
            let (solid, onward) = (board.palette.get(grid.at(next)).solid, board.carries(next, dir));
            let far_end = board.far_end(next);
            if !solid {
                queue.push_front(steps.len());
                steps.push(Step { stance: (far_end.unwrap_or(next), onward), previous: current, paved: false });
            }
            if solid || onward.is_some() || far_end.is_some() {
                queue.push_back(steps.len());
                steps.push(Step { stance: (next, None), previous: current, paved: true });
            }
        }
    }
    None
}
