//! Kruskal's algorithm: each wall has a random moment, and falls then if its two sides are not yet joined.
//!
//! Done plainly, every wall of a large maze is a cache miss. So each block settles its own walls, but for the few that
//! would join two parts which both reach the block's rim, and so may be joined outside it. Those wait with the walls
//! between blocks, and are settled together by their moments. The maze is the one that the plain way would give.

use super::carve_grid::CarveGrid;
use super::union_find::UnionFind;
use crate::maze::{Dir, Random};

const BLOCK: usize = 64;
/// In a block's sets, the numbers below this are places on its rim.
const RIM: usize = 4 * BLOCK;

/// A wall that is left until every block is done.
struct DeferredEdge {
    moment: u32,
    /// Its cell, doubled, plus one if the wall is below that and not to its right.
    wall: u32,
    /// Places on rims that its two sides are joined to by then.
    ends: [u32; 2],
}

fn side_of(wall: usize) -> Dir {
    Dir::numbered(1 + (wall as u32 & 1))
}

pub fn carve<const WATCHED: bool>(plot: &mut CarveGrid<WATCHED>, random: &mut Random) {
    let (across, down) = (plot.columns.div_ceil(BLOCK), plot.rows.div_ceil(BLOCK));
    plot.cells.fill(0);
    let (mut waiting, mut walls) = (Vec::new(), Vec::<u16>::with_capacity(2 * BLOCK * BLOCK));
    for block in 0..across * down {
        let (left, top) = (block % across * BLOCK, block / across * BLOCK);
        let (width, height) = (BLOCK.min(plot.columns - left), BLOCK.min(plot.rows - top));
        let mut parts = UnionFind::new(RIM + BLOCK * height, RIM);
        let (corner, stride) = (plot.at(left, top), plot.columns + 1);
        let place = |cell: usize| corner + cell / BLOCK * stride + cell % BLOCK;

        // The edges in the order of `Dir`: whether a block lies beyond, the first cell, the step along, and the length.
        let edges = [
            (top > 0, 0, 1, width),
            (left + width < plot.columns, width - 1, BLOCK, height),
            (top + height < plot.rows, (height - 1) * BLOCK, 1, width),
            (left > 0, 0, BLOCK, height),
        ];
        for (side, (_, first, step, length)) in edges.into_iter().enumerate().filter(|(_, edge)| edge.0) {
            for (rim, cell) in (0..length).map(|along| (side * BLOCK + along, first + along * step)) {
                let rim_end = |rim: usize| (block * RIM + rim) as u32;
                let (other, _) = parts.unite(rim, RIM + cell);
                if other != rim {
                    // A corner is on two edges, and they are one from the start.
                    waiting.push(DeferredEdge { moment: 0, wall: 0, ends: [rim_end(other), rim_end(rim)] });
                }
                if let Some(beyond) = [None, Some(block + 1), Some(block + across), None][side] {
                    let ends = [rim_end(rim), (beyond * RIM + (rim + 2 * BLOCK) % RIM) as u32];
                    waiting.push(DeferredEdge {
                        moment: (random.word() as u32).max(1),
                        wall: (place(cell) * 2 + side - 1) as u32,
                        ends,
                    });
                }
            }
        }

        walls.clear();
        for row in (0..height).map(|y| y * BLOCK) {
            walls.extend((row..row + width - 1).map(|cell| cell as u16 * 2));
            walls.extend((row..row + width).filter(|_| row < (height - 1) * BLOCK).map(|cell| cell as u16 * 2 + 1));
        }
        random.shuffle(&mut walls);
        let pace = (u32::MAX - 1) / (walls.len() as u32).max(1);
        for (rank, wall) in (0..).zip(walls.iter().map(|&wall| usize::from(wall))) {
            let cell = wall / 2;
            let (kept, lost) = parts.unite(RIM + cell, RIM + cell + [1, BLOCK][wall & 1]);
            if (kept != lost) & (lost < RIM) {
                let (moment, ends) = (
                    1 + rank * pace + random.below(pace.into()) as u32,
                    [kept, lost].map(|rim| (block * RIM + rim) as u32),
                );
                waiting.push(DeferredEdge { moment, wall: (place(cell) * 2 + (wall & 1)) as u32, ends });
            } else {
                // Whether a wall falls cannot be guessed, so it is written either way, without a branch.
                let (at, falls) = (place(cell), u8::from(kept != lost));
                plot.cells[at] |= falls << (1 + (wall & 1));

                (WATCHED && kept != lost).then(|| plot.note(rank * pace, at, side_of(wall)));
            }
        }
    }

    // Walls differ, so the order does not rest on how the sort treats ties. Corners all come first, in any order.
    waiting.sort_unstable_by_key(|it| u64::from(it.moment) << 32 | u64::from(it.wall));
    let mut parts = UnionFind::new(if waiting.is_empty() { 0 } else { across * down * RIM }, 0);
    for DeferredEdge { moment, wall, ends } in waiting {
        let (kept, lost) = parts.unite(ends[0] as usize, ends[1] as usize);
        if kept != lost && moment > 0 {
            plot.note(moment, wall as usize / 2, side_of(wall as usize));
            plot.cells[wall as usize / 2] |= side_of(wall as usize).bit();
        }
    }
    plot.open_other_sides();
}
