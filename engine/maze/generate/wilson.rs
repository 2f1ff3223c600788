//! Wilson's algorithm: random walks with their loops erased.

use super::carve_grid::CarveGrid;
use crate::maze::{Dir, Random};

/// Set in a cell outside the tree, whose top two bits are then the way that the walk last left it.
const OUTSIDE: u8 = 0x10;
const ROOT: u8 = 0x20;

pub fn carve<const WATCHED: bool>(plot: &mut CarveGrid<WATCHED>, random: &mut Random) {
    // Any root gives every maze the same chance, and the middle is the quickest to find.
    let root = plot.at(plot.columns / 2, plot.rows / 2);
    plot.cells[root] = ROOT;
    let (mut bits, mut left) = (0, 0);
    for start in 0..plot.cells.len() {
        let mut at = start;
        while plot.cells[at] & OUTSIDE != 0 {
            if left == 0 {
                (bits, left) = (random.word(), 32);
            }
            let side = Dir::numbered(bits as u32);
            (bits, left) = (bits >> 2, left - 1);
            // Writing over the last way out is what erases a loop.
            plot.cells[at] = OUTSIDE | (side as u8) << 6;
            let next = plot.beside(at, side);
            at = if plot.cells[next] == 0 { at } else { next };
        }
        let (mut at, mut cell) = (start, plot.cells[start]);
        while cell & OUTSIDE != 0 {
            let side = Dir::numbered((cell >> 6).into());
            cell = plot.cells[plot.beside(at, side)];
            at = plot.open(at, side);
        }
    }
}
