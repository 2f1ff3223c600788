//! The walls that can be seen from a point, as segments between corners.

use std::f64::consts::{FRAC_PI_2, PI};

use super::Point;
use crate::maze::{Board, Cell, Dir};

/// Enough for an Arena robot's view, so that the list of walls is allocated once.
const TYPICAL_WALL_COUNT: usize = 256;

/// A wall one tile long, by its top or left end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Segment {
    pub anchor: Cell,
    pub is_upright: bool,
}

impl Segment {
    fn get_endpoints(self) -> [Point; 2] {
        let start = Point::new(self.anchor.x.into(), self.anchor.y.into());
        [start, start + Point::from(if self.is_upright { Dir::Down } else { Dir::Right })]
    }

    /// Whether it is a thin wall, the border, or a face of a solid tile.
    pub fn stands_in(self, board: Board<'_>) -> bool {
        let Cell { x, y } = self.anchor;
        let (before, side) = if self.is_upright {
            (Cell::new(x.wrapping_sub(1), y), Dir::Right)
        } else {
            (Cell::new(x, y.wrapping_sub(1)), Dir::Down)
        };
        match [before, self.anchor].map(|cell| board.terrain(cell).solid) {
            [false, false] => board.grid.has_wall(before, side),
            [first, second] => first != second,
        }
    }
}

/// Each visible arc of bearings with its wall, nearest wall first. Bearings run anticlockwise, from -π to π.
///
/// Walls anchored within `reach` tiles count, and each hides whatever lies behind it from those whose middles are farther.
pub fn visible_walls(board: Board<'_>, eye: Point, reach: u32) -> Vec<(Segment, [f64; 2])> {
    let span = |along: f64, side: u32| {
        (along.floor() - f64::from(reach)) as u32..=((along.floor() + f64::from(reach)) as u32).min(side)
    };
    let mut walls = Vec::with_capacity(TYPICAL_WALL_COUNT);
    for (y, is_upright) in span(eye.y, board.grid.height()).flat_map(|y| [(y, false), (y, true)]) {
        for wall in span(eye.x, board.grid.width())
            .map(|x| Segment { anchor: Cell::new(x, y), is_upright })
            .filter(|wall| wall.stands_in(board))
        {
            let [start, end] = wall.get_endpoints();
            let gap = (start + end) * 0.5 - eye;
            walls.push((gap.dot(gap), wall));
        }
    }
    walls.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut open, mut seen) = (vec![[-PI, PI]], Vec::new());
    let mut arcs = Vec::new();
    for equals in walls.chunk_by(|a, b| a.0 == b.0) {
        if open.is_empty() {
            break;
        }
        for &(_, wall) in equals {
            let ends = wall.get_endpoints();
            let [a, b] = ends.map(|end| libm::atan2(eye.y - end.y, end.x - eye.x));
            let (low, high) = (a.min(b), a.max(b));
            match high >= FRAC_PI_2 && low <= -FRAC_PI_2 {
                true => arcs.extend([(wall, [high, PI]), (wall, [-PI, low])]),
                false => arcs.push((wall, [low, high])),
            }
        }
        arcs.sort_by(|a, b| (a.1[0] + a.1[1]).total_cmp(&(b.1[0] + b.1[1])));
        for (wall, [low, high]) in arcs.drain(..) {
            while let Some(index) = open.iter().position(|gap| gap[0].max(low) < gap[1].min(high)) {
                let [from, to] = open.remove(index);
                seen.push((wall, [from.max(low), to.min(high)]));
                open.extend([[from, low], [high, to]].into_iter().filter(|gap| gap[0] < gap[1]));
            }
        }
    }
    seen
}
