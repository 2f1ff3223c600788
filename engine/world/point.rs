//! Positions and offsets, measured in tiles.

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::maze::{Cell, Dir};

/// A place in the world. Tile `(x, y)` reaches from `x` to `x + 1`, so its centre is at `x + 0.5`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    /// Tiles from the left edge.
    pub x: f64,
    /// Tiles from the top edge.
    pub y: f64,
}

impl Point {
    /// The point at `(x, y)`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The middle of a tile.
    pub fn centre_of(cell: Cell) -> Self {
        Self::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5)
    }

    /// The tile that holds this point. Left of or above the grid, that is a cell on no grid.
    #[inline]
    pub fn cell(self) -> Cell {
        let whole = |along: f64| if along < 0.0 { u32::MAX } else { along as u32 };
        Cell::new(whole(self.x), whole(self.y))
    }

    /// The distance from `(0, 0)`.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Radians clockwise from the right. `libm` gives the same bits on every platform, which `std` does not.
    pub(crate) fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// One tile long, at `angle`.
    pub(crate) fn at_angle(angle: f64) -> Self {
        let (y, x) = libm::sincos(angle);
        Self::new(x, y)
    }

    /// The same way and one tile long, unless it has no length.
    #[inline]
    pub(crate) fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-12).then(|| self * (1.0 / length))
    }

    #[inline]
    pub(crate) fn at_most(self, length: f64) -> Self {
        if self.dot(self) > length * length { self * (length / self.length()) } else { self }
    }

    #[inline]
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl From<Dir> for Point {
    fn from(dir: Dir) -> Self {
        let (x, y) = dir.delta();
        Self::new(x.into(), y.into())
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
