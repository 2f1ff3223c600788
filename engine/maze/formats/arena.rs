//! The arena's `.maze` files: a list of walls between corners, with no header.
//!
//! A file is 11 by 11 cells, or as large as its walls need. A smaller maze says so by listing its right and bottom
//! borders.

use std::io::{self, Write};

use super::{MapError, fault};
use crate::maze::{Algorithm, Cell, Dir, Grid, Map, TerrainId};

const DEFAULT_SIDE: u32 = 11;

/// From its top or left end to the other.
struct Wall {
    from: [u32; 2],
    to: [u32; 2],
    line: usize,
}

fn walls(text: &str) -> Result<Vec<Wall>, MapError> {
    let mut words =
        (1..).zip(text.lines()).flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)));
    let (mut walls, shown) = (Vec::new(), |word: &str| word.chars().take(40).collect::<String>());
    while let Some((line, word)) = words.next() {
        if !word.eq_ignore_ascii_case("wall") {
            return Err(fault(line, format!("expected 'wall' and four numbers, not '{}'", shown(word))));
        }
        let mut number = || match words.next().filter(|(_, word)| *word != "wall") {
            Some((line, word)) => word.parse().ok().filter(|&corner| corner <= Algorithm::MAX_SIDE).ok_or_else(|| {
                fault(
                    line,
                    format!("a corner is a whole number from 0 to {}, not '{}'", Algorithm::MAX_SIDE, shown(word)),
                )
            }),
            None => Err(fault(line, "a wall needs four numbers: wall x0 y0 x1 y1")),
        };
        let (a, b) = ([number()?, number()?], [number()?, number()?]);
        if (a[0] == b[0]) == (a[1] == b[1]) {
            return Err(fault(line, "a wall runs straight across or straight down, and has a length"));
        }
        walls.push(Wall { from: a.min(b), to: a.max(b), line });
    }
    Ok(walls)
}

pub fn read(text: &str) -> Result<Map, MapError> {
    let walls = walls(text)?;
    if walls.is_empty() {
        return Err(fault(1, "the map is empty"));
    }
    let reach = [0, 1].map(|axis| walls.iter().map(|wall| wall.to[axis]).max().unwrap_or(0));
    let is_bordered = |axis: usize| {
        let on_edge = || walls.iter().filter(|wall| wall.from[axis] == reach[axis]);
        (0..reach[1 - axis])
            .all(|along| on_edge().any(|wall| (wall.from[1 - axis]..wall.to[1 - axis]).contains(&along)))
    };
    let is_small =
        reach.iter().any(|side| *side < DEFAULT_SIDE) && !reach.contains(&0) && is_bordered(0) && is_bordered(1);
    let [width, height] = reach.map(|side| if is_small { side } else { side.max(DEFAULT_SIDE) });

    let mut grid = Grid::filled(width, height, TerrainId::PATH).map_err(|error| fault(1, error))?;
    let mut allowed = 8 * grid.area() + text.len();
    for Wall { from: [x, y], to, line } in walls {
        let length = (to[0] - x) + (to[1] - y);
        allowed = allowed
            .checked_sub(length as usize)
            .ok_or_else(|| fault(line, "the same long walls are listed over and over"))?;
        (x..to[0]).for_each(|x| grid.set_wall(Cell::new(x, y), Dir::Up, true));
        (y..to[1]).for_each(|y| grid.set_wall(Cell::new(x, y), Dir::Left, true));
    }
    Ok(Map::across(grid))
}

/// The course's own server adds the usual border, and refuses a file that ends in a line break.
pub fn write(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    let (is_usual, mut parting) = ([grid.width(), grid.height()] == [DEFAULT_SIDE; 2], "");
    for (cell, side) in grid.cells().flat_map(|cell| [(cell, Dir::Right), (cell, Dir::Down)]) {
        if grid.has_wall(cell, side) && !(is_usual && grid.neighbour(cell, side).is_none()) {
            let (x, y) = if side == Dir::Right { (cell.x + 1, cell.y) } else { (cell.x, cell.y + 1) };
            write!(out, "{}wall {x} {y} {} {}", std::mem::replace(&mut parting, "\n"), cell.x + 1, cell.y + 1)?;
        }
    }
    // A file without a wall would be refused as empty, so it lists a part of the border.
    if parting.is_empty() { write!(out, "wall 0 0 1 0") } else { Ok(()) }
}
