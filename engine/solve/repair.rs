//! Making a level fair by turning as little of its terrain as possible into path.
//!
//! Every round paves at least one tile and an all-path maze is fair, so there is no retrying and it always ends.

use super::damage_graph::tiles_where;
use super::fairness::ReachabilityAnalysis;
use super::trap_repair::tiles_to_pave;
use super::{Demands, Unfair, cheapest_route, check};
use crate::maze::{Board, Cell, Dir, Grid, Palette, TerrainId};

/// Putting a tile back costs a check of the whole level. This many tiles checked takes about a tenth of a second.
const RESTORING_EFFORT: usize = 3_000_000;

/// Paves tiles until [`check`] passes for each of `demands`, and returns them.
///
/// Tiles that later paving made needless are put back, as far as a fixed effort allows; at the sizes that people play,
/// no single tile of the result could be restored. If walls part a start from its goal, the grid is left as it was.
pub fn repair(grid: &mut Grid, palette: &Palette, demands: &[Demands]) -> Result<Vec<Cell>, Unfair> {
    repair_within(RESTORING_EFFORT, grid, palette, demands)
}

/// The same, but it puts nothing back. That is several times as quick, for a level that may be thrown away.
pub fn repair_roughly(grid: &mut Grid, palette: &Palette, demands: &[Demands]) -> Result<Vec<Cell>, Unfair> {
    repair_within(0, grid, palette, demands)
}

fn repair_within(effort: usize, grid: &mut Grid, palette: &Palette, demands: &[Demands]) -> Result<Vec<Cell>, Unfair> {
    let ends = || demands.iter().flat_map(|demands| [demands.start, demands.goal]);
    if ends().any(|cell| grid.get(cell) == TerrainId::WALL) {
        return Err(Unfair::Unwinnable);
    }
    let original = grid.clone();
    let buried: Vec<Cell> = ends().filter(|&cell| palette.get(grid.get(cell)).solid).collect();
    buried.iter().for_each(|&cell| grid.set(cell, TerrainId::PATH));

    // Paving for one walker can trap another.
    let (mut turns, mut satisfied) = (demands.iter().cycle(), 0);
    while let Some(turn) = turns.next().filter(|_| satisfied < demands.len()) {
        let Some(has_paved) = pave_for(grid, palette, turn) else {
            *grid = original;
            return Err(Unfair::Unwinnable);
        };
        satisfied = if has_paved { 1 } else { satisfied + 1 };
    }

    let changed = tiles_where(grid.area(), |tile| grid.at(tile) != original.at(tile));
    let mut paved: Vec<Cell> = changed.into_iter().map(|tile| grid.cell(tile)).collect();
    // It goes round until every tile has proved needed since the last that was put back.
    let (mut checks_left, mut next, mut needed) = (effort / grid.area(), 0, 0);
    while needed < paved.len() && checks_left > 0 {
        next %= paved.len();
        let cell = paved[next];
        if !buried.contains(&cell) {
            checks_left -= 1;
            grid.set(cell, original.get(cell));
            if demands.iter().all(|demands| check(Board::new(grid, palette), demands).is_ok()) {
                paved.remove(next);
                needed = 0;
                continue;
            }
            grid.set(cell, TerrainId::PATH);
        }
        (next, needed) = (next + 1, needed + 1);
    }
    Ok(paved)
}

/// Paves until the level is fair for one walker, and says whether it had to. `None` means that paving cannot help.
fn pave_for(grid: &mut Grid, palette: &Palette, demands: &Demands) -> Option<bool> {
    let (mut survey, mut is_easing, mut has_paved) =
        (ReachabilityAnalysis::new(Board::new(grid, palette), demands), false, false);
    loop {
        let board = Board::new(grid, palette);
        let mut tiles = open_dead_ends(board, &survey)?;
        // Easing takes many rounds and seldom moves the route, which is looked at again when it is over.
        if tiles.is_empty() && !(is_easing && survey.traps().next().is_some()) {
            tiles = spare_route(board, demands)?;
        }
        is_easing = tiles.is_empty();
        if is_easing {
            tiles = ease_deadly_ways(board, &survey, grid.index(demands.goal));
        }
        if tiles.is_empty() {
            return Some(has_paved);
        }
        tiles.iter().for_each(|&tile| grid.set(grid.cell(tile), TerrainId::PATH));
        (survey, has_paved) = (survey.after_paving(&tiles, Board::new(grid, palette), demands), true);
    }
}

/// The tiles to take off the cheapest route, for it to hurt no more than it may.
fn spare_route(board: Board<'_>, demands: &Demands) -> Option<Vec<usize>> {
    let route = cheapest_route(board, demands.start, demands.goal)?;
    if route.damage / demands.pace <= demands.max_damage {
        return Some(Vec::new());
    }
    let tiles = route.cells[1..].iter().map(|&cell| board.grid.index(cell)).collect();
    Some(most_harmful(board, tiles, route.damage - demands.max_damage * demands.pace))
}

/// Finds a way out for the traps that have none.
fn open_dead_ends(board: Board<'_>, survey: &ReachabilityAnalysis) -> Option<Vec<usize>> {
    let mut freed = vec![false; board.grid.area()];
    let mut paving = Vec::new();
    for trap in survey.traps().filter(|&trap| survey.is_cut_off(trap)) {
        if freed[trap] {
            continue;
        }
        paving.extend(tiles_to_pave(board, trap, |tile| freed[tile] || !survey.is_cut_off(tile))?);
        // Whatever leads here shares the new way out.
        let mut upstream = vec![trap];
        while let Some(tile) = upstream.pop() {
            if !std::mem::replace(&mut freed[tile], true) {
                upstream.extend(survey.leading_to(tile));
            }
        }
    }
    Some(paving)
}

/// Takes the worst tile off the way out of each trap whose way out would kill.
fn ease_deadly_ways(board: Board<'_>, survey: &ReachabilityAnalysis, goal: usize) -> Vec<usize> {
    let mut eased = vec![false; board.grid.area()];
    let mut paving = Vec::new();
    for trap in survey.traps() {
        let (mut at, mut tiles) = (trap, Vec::new());
        while at != goal && !std::mem::replace(&mut eased[at], true) {
            let next = survey.onward[at] as usize;
            for dir in Dir::each_in(board.open_sides(at)) {
                if board.travel(at, dir, |_| ()).is_some_and(|(to, _)| to == next) {
                    board.travel(at, dir, |tile| tiles.push(tile));
                }
            }
            at = next;
        }
        paving.extend(most_harmful(board, tiles, 0.0));
    }
    paving
}

/// The fewest of `tiles` whose damage adds up to `excess`, and at least one if any does harm.
fn most_harmful(board: Board<'_>, mut tiles: Vec<usize>, excess: f64) -> Vec<usize> {
    let harm = |tile: usize| board.palette.get(board.grid.at(tile)).harm();
    tiles.retain(|&tile| harm(tile) > 0.0);
    // Equal tiles go in a scrambled order, or all that is left would lie at one end of the route.
    let scrambled = |tile: usize| (tile as u32).wrapping_mul(0x9e37_79b9);
    tiles.sort_by(|&a, &b| harm(b).total_cmp(&harm(a)).then(scrambled(a).cmp(&scrambled(b))));
    let mut removed = 0.0;
    let enough = tiles.iter().position(|&tile| {
        removed += harm(tile);
        removed >= excess
    });
    tiles.truncate(enough.map_or(tiles.len(), |last| last + 1));
    tiles
}
