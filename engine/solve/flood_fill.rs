//! The tiles around one, nearest first, for questions whose answer is usually close by.

use std::collections::VecDeque;

use crate::maze::{Board, Dir};

/// Each tile that a free body can get to from `first`, with the steps that takes. Only what is asked for is searched.
pub fn spread(board: Board<'_>, first: usize) -> impl Iterator<Item = (usize, u32)> {
    let (mut is_seen, mut waiting) = (vec![false; board.grid.area()], VecDeque::from([(first, 0)]));
    is_seen[first] = true;
    std::iter::from_fn(move || {
        let (tile, steps) = waiting.pop_front()?;
        for next in Dir::each_in(board.open_sides(tile)).map(|side| board.grid.beside(tile, side)) {
            if !std::mem::replace(&mut is_seen[next], true) {
                waiting.push_back((next, steps + 1));
            }
        }
        Some((tile, steps))
    })
}
