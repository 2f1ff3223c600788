//! Eller's algorithm, which remembers only which cells of the present row are joined.
//!
//! Each set is a ring of columns in order. Passages cannot cross, so neighbours share a set exactly when one follows
//! the other in its ring, and no search is needed.

use super::carve_grid::CarveGrid;
use crate::maze::{Dir, Random};

pub fn carve<const WATCHED: bool>(plot: &mut CarveGrid<WATCHED>, random: &mut Random) {
    let mut next: Vec<usize> = (0..plot.columns).collect();
    let mut previous = next.clone();
    for y in 0..plot.rows {
        let is_last = y + 1 == plot.rows;
        for x in 0..plot.columns {
            let (at, coins) = (plot.at(x, y), random.word());
            if x + 1 < plot.columns && next[x] != x + 1 && (is_last || coins & 1 == 0) {
                let (after, before) = (next[x], previous[x + 1]);
                (next[before], previous[after]) = (after, before);
                (next[x], previous[x + 1]) = (x + 1, x);
                plot.open(at, Dir::Right);
            }
            if is_last {
                continue;
            }
            // The last of a set must go down, or the set would be cut off.
            if next[x] == x || coins & 2 == 0 {
                plot.open(at, Dir::Down);
            } else {
                let (after, before) = (next[x], previous[x]);
                (next[before], previous[after]) = (after, before);
                (next[x], previous[x]) = (x, x);
            }
        }
    }
}
