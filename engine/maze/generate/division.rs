//! Recursive division. Every wall starts up, so the work is one door for each split, and opening up the strips that
//! are too thin to split. A watcher sees the walls rise instead.
//!
//! Most rooms are tiny and no processor can guess their shapes, so the loops choose by arithmetic and not by branches.

use super::carve_grid::CarveGrid;
use crate::maze::{Dir, Random};

/// Rooms are sorted onto two stacks, and the strips are opened when there are this many.
const STRIPS: usize = 256;

#[derive(Clone, Copy, Default)]
struct Room {
    corner: u32,
    width: u32,
    height: u32,
}

pub fn carve<const WATCHED: bool>(plot: &mut CarveGrid<WATCHED>, random: &mut Random) {
    let (mut cells, mut draws, stride) = (std::mem::take(&mut plot.cells), random.clone(), plot.columns + 1);
    cells.fill(0);
    // Each split leaves one room waiting, and takes a row or a column off the other.
    let (mut rooms, mut strips) = (vec![Room::default(); plot.columns + plot.rows + 2], [Room::default(); STRIPS + 2]);
    let whole = Room { corner: plot.at(0, 0) as u32, width: plot.columns as u32, height: plot.rows as u32 };
    (rooms[0], strips[0]) = (whole, whole);
    let mut waiting = usize::from(whole.width.min(whole.height) > 1);
    let mut thin = 1 - waiting;
    while waiting + thin > 0 {
        while waiting > 0 && thin < STRIPS {
            waiting -= 1;
            let (room, bits) = (rooms[waiting], draws.word());
            let level = 2 * room.height + (bits & 1) as u32 > 2 * room.width;
            let (cut, along, step, side_step) =
                if level { (room.height, room.width, stride, 1) } else { (room.width, room.height, 1, stride) };
            let first = 1 + (((bits >> 32) * u64::from(cut - 1)) >> 32) as u32;
            let door = (((bits >> 1 & 0x7fff_ffff) * u64::from(along)) >> 31) as usize;
            let far = room.corner as usize + first as usize * step;
            cells[far - step + door * side_step] |= Dir::Right.bit() << u8::from(level);
            for place in (0..along as usize).filter(|&place| WATCHED && place != door) {
                plot.note(0, far - step + place * side_step, Dir::numbered(1 + u32::from(level)));
            }
            for (corner, length) in [(far as u32, cut - first), (room.corner, first)] {
                let (width, height) = if level { (along, length) } else { (length, along) };
                let part = Room { corner, width, height };
                (rooms[waiting], strips[thin]) = (part, part);
                (waiting, thin) = (waiting + usize::from(length > 1), thin + usize::from(length == 1));
            }
        }
        for strip in &strips[..std::mem::take(&mut thin)] {
            let (at, gaps) = (strip.corner as usize, (strip.width + strip.height - 2) as usize);
            let (step, side) = if strip.width == 1 { (stride, Dir::Down.bit()) } else { (1, Dir::Right.bit()) };
            cells[at] |= side * u8::from(gaps > 0);
            cells[at + step] |= side * u8::from(gaps > 1);
            (2..gaps).for_each(|gap| cells[at + gap * step] |= side);
        }
    }
    (plot.cells, *random) = (cells, draws);
    plot.open_other_sides();
}
