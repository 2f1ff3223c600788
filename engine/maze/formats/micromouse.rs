//! Micromouse text mazes. Without markers, the start is at the bottom left and the goal is the middle.

use std::io::{self, Write};

use super::{MAX_GOAL_COUNT, MapError, fault, side};
use crate::maze::{Algorithm, Cell, Dir, Grid, Map, TerrainId};

pub fn read(text: &str) -> Result<Map, MapError> {
    let drawn = (1..).zip(text.lines()).map(|(line, row)| (line, row.trim_end())).filter(|(_, row)| !row.is_empty());
    let rows: Vec<(usize, &str)> = drawn.take(Grid::MAX_SIDE as usize + 2).collect();
    let (Some(&(first_line, top)), Some(&(last_line, _))) = (rows.first(), rows.last()) else {
        return Err(fault(1, "the maze is empty"));
    };
    let indent = top.len() - top.trim_start_matches([' ', '\t']).len();
    let length = top.len() - indent;
    if length % 4 != 1 {
        return Err(fault(first_line, "the top row must be posts with three characters between them, as in o---o---o"));
    }
    Grid::check_size(side(length / 4), side(rows.len() / 2), Algorithm::MAX_SIDE)
        .map_err(|error| fault(first_line, error))?;
    for &(line, row) in &rows {
        if let Some((column, stranger)) = row.chars().enumerate().find(|(_, symbol)| !symbol.is_ascii()) {
            return Err(fault(
                line,
                format!("{stranger:?} in column {} has no meaning in a micromouse maze", column + 1),
            ));
        } else if row.len() != top.len() {
            return Err(fault(
                line,
                format!("this row has {} characters, but the top one has {}", row.len(), top.len()),
            ));
        }
    }

    let mut grid = Grid::filled(side(length / 4), side(rows.len() / 2), TerrainId::PATH)
        .map_err(|error| fault(first_line, error))?;
    let (mut start, mut goals) = (None, Vec::new());
    for (index, &(line, row)) in (0u32..).zip(&rows) {
        for (x, piece) in (0..).zip(row.as_bytes()[indent..].chunks(4)) {
            let (cell, has_posts) = (Cell::new(x, index / 2), index % 2 == 0);
            let stranger = |offset: usize, expected: &str| {
                let found = String::from_utf8_lossy(if offset == 0 { &piece[..1] } else { &piece[1..] });
                fault(
                    line,
                    format!("expected {expected} in column {}, not '{found}'", indent + 4 * x as usize + offset + 1),
                )
            };
            match (has_posts, piece[0]) {
                (true, b'o' | b'+' | b'.') | (false, b' ') => {}
                (true, _) => return Err(stranger(0, "a post, o or +,")),
                (false, b'|') => grid.set_wall(cell, Dir::Left, true),
                (false, _) => return Err(stranger(0, "| or a space")),
            }
            match (has_posts, piece[1..].trim_ascii()) {
                (_, b"") => {}
                (true, b"---") => grid.set_wall(cell, Dir::Up, true),
                (true, _) => return Err(stranger(1, "--- or three spaces")),
                (false, b"S") if start.is_some() => return Err(fault(line, "a second S; a maze has only one")),
                (false, b"S") => start = Some(cell),
                (false, b"G") if goals.len() == MAX_GOAL_COUNT => {
                    return Err(fault(line, format!("a maze has {MAX_GOAL_COUNT} goals at most")));
                }
                (false, b"G") => goals.push(cell),
                (false, _) => return Err(stranger(1, "S, G or spaces")),
            }
        }
    }
    if rows.len().is_multiple_of(2) {
        return Err(fault(last_line, "the maze ends without its bottom row of posts"));
    }
    let start = start.unwrap_or(Cell::new(0, grid.height() - 1));
    // A cell has room for one mark, so a goal at the start would be lost when the maze is written.
    let is_apart = |goal: &Cell| *goal != start || grid.area() == 1;
    if !goals.iter().all(is_apart) {
        let cause = "G is at the bottom left, where a maze with no S starts; mark the start with S";
        return Err(fault(rows[rows.len() - 2].0, cause));
    } else if goals.is_empty() {
        let middle = |cells: u32| (cells - 1) / 2..=cells / 2;
        goals.extend(middle(grid.height()).flat_map(|y| middle(grid.width()).map(move |x| Cell::new(x, y))));
        goals.retain(is_apart);
    }
    if goals.is_empty() {
        return Err(fault(first_line, "the start is the middle cell, so a goal must be marked with G"));
    }
    Ok(Map { start, grid, goals, thin: true })
}

pub fn write(map: &Map, out: &mut impl Write) -> io::Result<()> {
    for (y, tiles) in (0..).zip(map.tile_rows()) {
        let piece = |(x, &tile): (usize, &u8)| match (y % 2 == 0, x % 2 == 0, tile == TerrainId::WALL.0) {
            (true, true, _) => "o",
            (true, false, true) => "---",
            (false, true, true) => "|",
            (false, true, false) => " ",
            _ => "   ",
        };
        let mut row = tiles.iter().enumerate().map(piece).collect::<String>().into_bytes();
        for (cell, mark) in map.goals.iter().map(|goal| (goal, b'G')).chain([(&map.start, b'S')]) {
            row.get_mut(4 * cell.x as usize + 2)
                .filter(|_| map.tile_of(*cell).y == y)
                .into_iter()
                .for_each(|place| *place = mark);
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}
