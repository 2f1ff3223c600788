//! Numbers that describe a maze.

use serde::Serialize;

use super::random_walk::expected_steps;
use super::{Search, Solver};
use crate::maze::{Board, Cell, Dir};

/// A maze's shape. Only `route_length` heeds what terrain does; the others see open tiles and walls.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Figures {
    /// Open tiles with one way out.
    pub dead_ends: usize,
    /// Open tiles with three or four.
    pub junctions: usize,
    /// The tiles entered on the cheapest route, if there is one.
    pub route_length: Option<usize>,
    /// The mean steps to a goal of a walker who picks any open side with equal chance.
    ///
    /// It is exact. There is none without a route, or where loops join over a million tiles, or are so dense that
    /// solving them would take more than seconds.
    pub random_walk: Option<f64>,
}

impl Figures {
    /// Measures a maze.
    pub fn of(board: Board<'_>, start: Cell, goals: &[Cell]) -> Self {
        let route_length =
            Search::new(board, start, goals, Solver::Dijkstra).route().map(|route| route.cells.len() - 1);
        let (grid, open_sides) = (board.grid, board.all_open_sides());
        let open = || {
            (0..grid.area())
                .filter(|&tile| !board.palette.get(grid.at(tile)).solid)
                .map(|tile| open_sides[tile].count_ones())
        };
        let goals: Vec<usize> =
            goals.iter().filter(|&&goal| grid.contains(goal)).map(|&goal| grid.index(goal)).collect();
        let neighbours = |tile: usize| Dir::each_in(open_sides[tile]).map(move |side| grid.beside(tile, side));
        let walk = || expected_steps(grid.area(), neighbours, grid.index(start), &goals);
        Self {
            dead_ends: open().filter(|&ways| ways == 1).count(),
            junctions: open().filter(|&ways| ways >= 3).count(),
            route_length,
            random_walk: (!board.terrain(start).solid).then(walk).flatten(),
        }
    }
}
