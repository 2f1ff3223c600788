//! Walls as free bodies, shots and eyes meet them. Solid tiles and thin walls are alike here: closed sides.

use super::Point;
use crate::maze::{Dir, Grid};

#[derive(Clone, Copy)]
pub struct CollisionMap<'a> {
    pub grid: &'a Grid,
    /// The sides of each tile that can be crossed.
    pub open_sides: &'a [u8],
}

impl CollisionMap<'_> {
    /// Moves a disc, narrower than a tile, by `shift`, sliding along whatever it meets.
    ///
    /// No part of the move is as long as the radius, so the centre cannot cross a wall at any speed.
    #[inline]
    pub fn slide(&self, mut at: Point, radius: f64, shift: Point) -> Point {
        let parts = (shift.length() / (0.9 * radius)) as u32 + 1;
        let part = shift * (1.0 / f64::from(parts));
        for _ in 0..parts {
            // One axis at a time, so that the centre only ever changes tile through a side.
            at = self.push_out(Point::new(at.x + part.x, at.y), at, radius);
            at = self.push_out(Point::new(at.x, at.y + part.y), at, radius);
        }
        at
    }

    /// The nearest place to `to` that is clear of the walls around the tile of `from`.
    #[inline]
    fn push_out(&self, mut to: Point, from: Point, radius: f64) -> Point {
        let cell = from.cell();
        let (tile, middle) = (self.grid.index(cell), Point::centre_of(cell));
        let (across, down) =
            (if to.x < middle.x { Dir::Left } else { Dir::Right }, if to.y < middle.y { Dir::Up } else { Dir::Down });
        let corner = middle + (Point::from(across) + Point::from(down)) * 0.5;
        let is_open = |tile: usize, side: Dir| self.open_sides[tile] & side.bit() != 0;
        let room = 0.5 - radius;
        if !is_open(tile, across) {
            to.x = to.x.clamp(middle.x - room, middle.x + room);
        }
        if !is_open(tile, down) {
            to.y = to.y.clamp(middle.y - room, middle.y + room);
        }
        let gap = to - corner;
        let touches_corner = gap.dot(gap) < radius * radius && is_open(tile, across) && is_open(tile, down);
        if touches_corner
            && !(is_open(self.grid.beside(tile, across), down) && is_open(self.grid.beside(tile, down), across))
        {
            let away = gap.unit().unwrap_or((middle - corner) * std::f64::consts::SQRT_2);
            // A wall that has just appeared can leave the centre deep in its corner, or past it.
            let behind = (away.x * (corner.x - middle.x) > 0.0) && (away.y * (corner.y - middle.y) > 0.0);
            return if behind { from } else { self.keep_inside(corner + away * radius, from) };
        }
        to
    }

    /// `to`, unless getting there from `from` would cross a wall.
    fn keep_inside(&self, to: Point, from: Point) -> Point {
        if to.cell() == from.cell() || self.first_wall(from, to).is_none() { to } else { from }
    }

    /// How far along the line from `from` to `to` the first wall is, from 0 to 1. `from` must be on the grid.
    #[inline]
    pub fn first_wall(&self, from: Point, to: Point) -> Option<f64> {
        let (cell, line) = (from.cell(), to - from);
        let axis = |start: f64, tile: u32, length: f64, [back, forward]: [Dir; 2]| {
            let edge = f64::from(tile) + f64::from(u8::from(length > 0.0));
            let first = if length == 0.0 { f64::INFINITY } else { (edge - start) / length };
            (first, 1.0 / length.abs(), if length > 0.0 { forward } else { back })
        };
        let mut axes =
            [axis(from.x, cell.x, line.x, [Dir::Left, Dir::Right]), axis(from.y, cell.y, line.y, [Dir::Up, Dir::Down])];
        let mut tile = self.grid.index(cell);
        loop {
            let (along, stride, side) = &mut axes[usize::from(axes[1].0 < axes[0].0)];
            if *along > 1.0 {
                return None;
            }
            if self.open_sides[tile] & side.bit() == 0 {
                return Some(*along);
            }
            tile = self.grid.beside(tile, *side);
            *along += *stride;
        }
    }

    pub fn can_see(&self, from: Point, to: Point) -> bool {
        self.grid.contains(from.cell()) && self.first_wall(from, to).is_none()
    }
}
