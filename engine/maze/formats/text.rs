//! Text maps.

use super::{MAX_GOAL_COUNT, MapError, fault, side};
use crate::maze::{Cell, Grid, Map, Palette, TerrainId};

pub fn read(text: &str, palette: &Palette) -> Result<Map, MapError> {
    let is_blank = |row: &str| row.trim().is_empty();
    let numbered = (1..).zip(text.trim_end_matches(['\n', '\r']).lines()).skip_while(|(_, row)| is_blank(row));
    let mut rows: Vec<(usize, &str)> = numbered.take(2 * Grid::MAX_SIDE as usize).collect();
    rows.truncate(rows.iter().rposition(|(_, row)| !is_blank(row)).map_or(0, |last| last + 1));
    let Some(&(first_line, _)) = rows.first() else { return Err(fault(1, "the map is empty")) };

    let drawn = || rows.iter().map(|(_, row)| *row).filter(|row| !is_blank(row));
    let indent = drawn().map(|row| row.len() - row.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);
    let width = drawn().map(|row| row[indent..].trim_end().chars().count()).max().unwrap_or(0);
    Grid::check_size(side(width), side(rows.len()), Grid::MAX_SIDE).map_err(|error| fault(first_line, error))?;
    let length = |row: &str| row.get(indent..).map_or(0, |row| row.chars().count());
    if let Some((line, row)) = rows.iter().find(|(_, row)| length(row) < width) {
        return Err(fault(*line, format!("this row has {} tiles, but the widest has {width}", length(row))));
    }

    let mut grid =
        Grid::filled(side(width), side(rows.len()), TerrainId::PATH).map_err(|error| fault(first_line, error))?;
    let find = |symbol: char| palette.iter().find(|(_, terrain)| terrain.symbol == symbol).map(|(id, _)| id);
    let ascii: [Option<TerrainId>; 128] = std::array::from_fn(|byte| find(char::from(byte as u8)));
    let (mut start, mut goals) = (None, Vec::new());
    for ((y, &(line, row)), tiles) in (0..).zip(&rows).zip(grid.tiles.chunks_exact_mut(width)) {
        for ((x, symbol), tile) in (0..).zip(row[indent..].chars()).zip(tiles) {
            match (ascii.get(symbol as usize).map_or_else(|| find(symbol), |known| *known), symbol) {
                (Some(terrain), _) => *tile = terrain.0,
                (_, ' ') => {}
                (_, 'S') if start.is_some() => return Err(fault(line, "a second S; a map has only one")),
                (_, 'S') => start = Some(Cell::new(x, y)),
                (_, 'G') if goals.len() == MAX_GOAL_COUNT => {
                    return Err(fault(line, format!("a map has {MAX_GOAL_COUNT} goals at most")));
                }
                (_, 'G') => goals.push(Cell::new(x, y)),
                _ => return Err(fault(line, unknown_symbol(symbol, x as usize + indent + 1, palette))),
            }
        }
    }
    let start = start.ok_or_else(|| fault(first_line, "the map has no S to start from"))?;
    Ok(Map { grid, start, goals, thin: false })
}

pub fn rows(map: &Map, palette: &Palette) -> impl Iterator<Item = String> {
    let symbols: [char; Palette::CAPACITY] = std::array::from_fn(|id| palette.get(TerrainId(id as u8)).symbol);
    (0..).zip(map.tile_rows()).map(move |(y, tiles)| {
        let mut row: Vec<char> = tiles.into_iter().map(|tile| symbols[usize::from(tile)]).collect();
        let ends = map.goals.iter().map(|&goal| (goal, 'G')).chain([(map.start, 'S')]);
        for (tile, symbol) in ends.map(|(cell, symbol)| (map.tile_of(cell), symbol)).filter(|(tile, _)| tile.y == y) {
            row.get_mut(tile.x as usize).into_iter().for_each(|place| *place = symbol);
        }
        row.into_iter().collect()
    })
}

fn unknown_symbol(symbol: char, column: usize, palette: &Palette) -> String {
    let known: Vec<String> = palette.iter().map(|(_, terrain)| format!("{} {}", terrain.symbol, terrain.id)).collect();
    format!("no terrain has the symbol {symbol:?} in column {column}; there are S, G, {}", known.join(", "))
}
