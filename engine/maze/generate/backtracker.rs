//! The recursive backtracker, without the recursion.
//!
//! Each step waits on the one before, so the loop is built to be short and nearly free of branches.

use super::carve_grid::{CarveGrid, DRAWS, fresh_sides};
use crate::maze::{Dir, Random};

pub fn carve<const WATCHED: bool>(plot: &mut CarveGrid<WATCHED>, random: &mut Random) {
    let (mut at, stride) = (plot.anywhere(random), plot.columns as i32 + 1);
    let offsets = DRAWS.map(|side| [-stride, 1, stride, -1][usize::from(side)]);
    // Only cells that were left with another way to go.
    let (mut forks, mut depth) = (Vec::<u32>::new(), 0);
    // Copies that can stay in registers, which a write to a cell might otherwise be thought to change.
    let (mut cells, mut draws, row) = (std::mem::take(&mut plot.cells), random.clone(), stride as usize);
    // A cell's sides are written a step late. Until then it holds 0, so the next step need not wait for them.
    let (mut carved, mut late) = (0, (at, 0));
    loop {
        let fresh = fresh_sides(&cells, at, row);
        cells[late.0] = late.1;
        if fresh == 0 {
            cells[at] = carved;
            if depth == 0 {
                return (plot.cells, *random) = (cells, draws);
            }
            depth -= 1;
            at = forks[depth] as usize;
            carved = cells[at];
            late = (at, carved);
            continue;
        }
        if depth == forks.len() {
            let more = cells.len() / 32 + 16;
            forks.reserve_exact(more);
            forks.resize(depth + more, 0);
        }
        forks[depth] = at as u32;
        depth += usize::from(fresh & (fresh - 1) != 0);
        let choice = usize::from(fresh | draws.below(12) as u8);
        plot.note(0, at, Dir::numbered(DRAWS[choice].into()));
        (cells[at], late) = (0, (at, carved | 1 << DRAWS[choice]));
        carved = 1 << (DRAWS[choice] ^ 2);
        at = at.wrapping_add_signed(offsets[choice] as isize);
    }
}
