//! Places and directions on a grid.

use serde::{Deserialize, Serialize};

/// A tile's column and row, counted from 0 at the top left. In JSON it is `[x, y]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "[u32; 2]")]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [u32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

/// One of the four ways out of a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dir {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Dir {
    /// Clockwise from `Up`.
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Right, Dir::Down, Dir::Left];

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Dir {
        Dir::numbered(self as u32 ^ 2)
    }

    /// What one step adds to `x` and to `y`.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The name that scripts use.
    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    /// Like indexing [`Dir::ALL`], round and round, but with no load from memory in a search's inner loop.
    #[inline]
    pub(crate) const fn numbered(number: u32) -> Dir {
        match number & 3 {
            0 => Dir::Up,
            1 => Dir::Right,
            2 => Dir::Down,
            _ => Dir::Left,
        }
    }

    /// This direction's place in a four-bit set of sides.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The members of a four-bit set of sides.
    #[inline]
    pub(crate) fn each_in(mut sides: u8) -> impl Iterator<Item = Dir> {
        std::iter::from_fn(move || {
            (sides != 0).then(|| {
                let dir = Dir::numbered(sides.trailing_zeros());
                sides &= sides - 1;
                dir
            })
        })
    }
}
