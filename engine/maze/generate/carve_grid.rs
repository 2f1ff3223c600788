//! The ground that algorithms carve: a byte a cell, inside a frame that stands in for bounds checks.

use super::Stroke;
use crate::maze::{Cell, Dir, Grid, Random};

/// A cell not yet reached. Its low four bits, the sides carved, are all clear; a reached cell's high four are.
pub const FRESH: u8 = 0xf0;
pub const SIDES: u8 = 0x0f;

/// At `sides << 4 | draw`, one member of a set of sides. Twelve draws are fair to sets of one, two, three and four.
pub const DRAWS: [u8; 256] = {
    let mut draws = [0; 256];
    let mut sides = 1;
    while sides < 16 {
        let (mut draw, mut side) = (0, 0);
        while draw < 12 {
            if sides >> side & 1 == 1 {
                draws[sides << 4 | draw] = side;
                draw += 1;
            }
            side = (side + 1) % 4;
        }
        sides += 1;
    }
    draws
};

/// One of a set of sides, which is in the high four bits.
#[inline]
pub fn pick(sides: u8, random: &mut Random) -> Dir {
    Dir::numbered(DRAWS[usize::from(sides | random.below(12) as u8)].into())
}

#[inline]
pub fn fresh_sides(cells: &[u8], at: usize, stride: usize) -> u8 {
    (cells[at - stride] & 0x10 | cells[at + 1] & 0x20) | (cells[at + stride] & 0x40 | cells[at - 1] & 0x80)
}

pub struct CarveGrid<const WATCHED: bool> {
    /// The frame's cells are 0. One column of it serves as both the left and the right edge.
    pub cells: Vec<u8>,
    pub columns: usize,
    pub rows: usize,
    /// Each stroke's moment, place and side.
    log: Vec<(u32, u32, Dir)>,
}

impl<const WATCHED: bool> CarveGrid<WATCHED> {
    pub fn new(columns: usize, rows: usize) -> Self {
        let mut cells = vec![0; (columns + 1) * (rows + 2)];
        cells.chunks_exact_mut(columns + 1).skip(1).take(rows).for_each(|row| row[..columns].fill(FRESH));
        Self { cells, columns, rows, log: Vec::new() }
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> usize {
        (y + 1) * (self.columns + 1) + x
    }

    pub fn anywhere(&self, random: &mut Random) -> usize {
        let y = random.below(self.rows as u64) as usize;
        self.at(random.below(self.columns as u64) as usize, y)
    }

    #[inline]
    pub fn beside(&self, at: usize, side: Dir) -> usize {
        let stride = self.columns as isize + 1;
        at.wrapping_add_signed([-stride, 1, stride, -1][side as usize])
    }

    /// The sides with a fresh cell, in the high four bits.
    #[inline]
    pub fn fresh_sides(&self, at: usize) -> u8 {
        fresh_sides(&self.cells, at, self.columns + 1)
    }

    /// The sides with a cell that has been carved into, in the high four bits.
    #[inline]
    pub fn carved_sides(&self, at: usize) -> u8 {
        let carved = |side: Dir| u8::from(self.cells[self.beside(at, side)] & SIDES != 0) << (4 + side as u8);
        carved(Dir::Up) | carved(Dir::Right) | carved(Dir::Down) | carved(Dir::Left)
    }

    /// Removes a wall, and returns the cell beyond it.
    #[inline]
    pub fn open(&mut self, at: usize, side: Dir) -> usize {
        self.note(0, at, side);
        let next = self.beside(at, side);
        self.cells[at] = self.cells[at] & SIDES | side.bit();
        self.cells[next] = self.cells[next] & SIDES | side.opposite().bit();
        next
    }

    /// For algorithms that mark a fallen wall only in the cell to its left or above it.
    pub fn open_other_sides(&mut self) {
        let stride = self.columns + 1;
        let marks = self.cells.clone();
        for ((cell, left), above) in self.cells[stride..].iter_mut().zip(&marks[stride - 1..]).zip(&marks) {
            *cell |= (left & Dir::Right.bit()) << 2 | (above & Dir::Down.bit()) >> 2;
        }
    }

    /// Strokes are shown in the order of their `moment`, and then of their noting.
    #[inline]
    pub fn note(&mut self, moment: u32, at: usize, side: Dir) {
        if WATCHED {
            self.log.push((moment, at as u32, side));
        }
    }

    pub fn take_strokes(&mut self, wall: bool) -> Vec<Stroke> {
        let (mut log, stride) = (std::mem::take(&mut self.log), self.columns as u32 + 1);
        log.sort_by_key(|&(moment, ..)| moment);
        log.into_iter()
            .map(|(_, at, side)| Stroke { cell: Cell::new(at % stride, at / stride - 1), side, wall })
            .collect()
    }

    pub fn into_grid(mut self) -> Grid {
        for row in 0..self.rows {
            let from = self.at(0, row);
            self.cells.copy_within(from..from + self.columns, row * self.columns);
        }
        self.cells.truncate(self.columns * self.rows);
        // In a maze of one cell, nothing has reached it.
        self.cells[0] &= SIDES;
        Grid::from_exits(self.columns as u32, self.rows as u32, self.cells)
    }
}
