//! The algorithms that grow one tree from a first cell, and differ in where they grow it next.

use super::carve_grid::{CarveGrid, FRESH, pick};
use crate::maze::{Dir, Random};

pub fn prim<const WATCHED: bool>(plot: &mut CarveGrid<WATCHED>, random: &mut Random) {
    let first = plot.anywhere(random);
    if plot.fresh_sides(first) == 0 {
        return;
    }
    let second = plot.open(first, pick(plot.fresh_sides(first), random));
    let mut frontier = Vec::new();
    // A cell on the frontier is 0, like the frame: neither fresh nor carved.
    let widen = |plot: &mut CarveGrid<WATCHED>, frontier: &mut Vec<u32>, at: usize| {
        for side in Dir::each_in(plot.fresh_sides(at) >> 4) {
            let next = plot.beside(at, side);
            plot.cells[next] = 0;
            frontier.push(next as u32);
        }
    };
    widen(plot, &mut frontier, first);
    widen(plot, &mut frontier, second);
    while !frontier.is_empty() {
        let at = frontier.swap_remove(random.below(frontier.len() as u64) as usize) as usize;
        plot.open(at, pick(plot.carved_sides(at), random));
        widen(plot, &mut frontier, at);
    }
}

pub fn growing_tree<const WATCHED: bool>(plot: &mut CarveGrid<WATCHED>, random: &mut Random) {
    let mut active = vec![plot.anywhere(random) as u32];
    while let Some(newest) = active.len().checked_sub(1) {
        // Half of the draws fall past the end, and so on the newest.
        let index = (random.below(2 * active.len() as u64) as usize).min(newest);
        let at = active[index] as usize;
        let fresh = plot.fresh_sides(at);
        if fresh & fresh.wrapping_sub(1) == 0 {
            active.swap_remove(index);
        }
        if fresh != 0 {
            active.push(plot.open(at, pick(fresh, random)) as u32);
        }
    }
}

/// It starts at the top left, so the first fresh cell always has a carved one beside it, and no hunt looks back.
pub fn hunt_and_kill<const WATCHED: bool>(plot: &mut CarveGrid<WATCHED>, random: &mut Random) {
    let (mut at, mut hunted) = (plot.at(0, 0), plot.at(0, 0) + 1);
    loop {
        while let fresh @ 1.. = plot.fresh_sides(at) {
            at = plot.open(at, pick(fresh, random));
        }
        let Some(gap) = plot.cells[hunted..].iter().position(|&cell| cell == FRESH) else { return };
        hunted += gap;
        at = hunted;
        plot.open(at, pick(plot.carved_sides(at), random));
    }
}
