//! Cheapest routes and distance fields under the real movement rules.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::dijkstra::{UNREACHED, search};
use super::move_graph::MoveGraph;
use crate::maze::{Board, Cell, Dir};

/// A way from one cell to another.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Route {
    /// Each direction to press, with the cell on which to press it.
    pub presses: Vec<(Cell, Dir)>,
    /// The first cell, every tile entered after it, and the far end of each teleporter.
    pub cells: Vec<Cell>,
    /// The sum of the costs of the tiles entered.
    pub cost: u32,
    /// The health lost on the way by a walker whose pace is one tile a second.
    pub damage: f64,
}

/// The cheapest way to come to rest on `to`, or `None` if there is none.
///
/// ```
/// use mazewright::maze::{Board, Cell, Map, Palette};
/// use mazewright::solve::cheapest_route;
///
/// let palette = Palette::default();
/// let map = Map::parse("S#G\n...", &palette)?;
/// let route = cheapest_route(Board::new(&map.grid, &palette), map.start, Cell::new(2, 0));
/// assert_eq!(route.map(|route| route.cost), Some(4));
/// # Ok::<(), mazewright::maze::MapError>(())
/// ```
pub fn cheapest_route(board: Board<'_>, from: Cell, to: Cell) -> Option<Route> {
    let grid = board.grid;
    if !grid.contains(from) || !grid.contains(to) {
        return None;
    }
    let (stops, source, mut at) = (MoveGraph::new(board), grid.index(from), grid.index(to));
    // Single steps are found again from the costs, which is cheaper than recording each. Only rides are kept.
    let mut rides = FxHashMap::with_capacity_and_hasher(100, FxBuildHasher);
    let costs = search(&stops, source, Some(at), |end, start| _ = rides.insert(end, start));
    (costs[at] != UNREACHED).then_some(())?;
    let mut presses = Vec::new();

    while at != source {
        let (start, dir) = stops.step_into(at, &costs).or_else(|| ride_between(board, *rides.get(&at)?, at))?;
        presses.push((grid.cell(start), dir));
        at = start;
    }
    presses.reverse();
    Some(Route::along(board, from, presses))
}

impl Route {
    /// The route that these presses make.
    pub(super) fn along(board: Board<'_>, from: Cell, presses: Vec<(Cell, Dir)>) -> Self {
        let (grid, mut route) =
            (board.grid, Route { cells: Vec::with_capacity(presses.len() + 1), ..Route::default() });
        route.cells.push(from);
        for &(cell, dir) in &presses {
            let end = board.travel(grid.index(cell), dir, |tile| {
                let terrain = board.palette.get(grid.at(tile));
                route.cells.push(grid.cell(tile));
                route.cost = route.cost.saturating_add(terrain.cost.into());
                route.damage += terrain.harm();
            });
            if let Some((end, _)) =
                end.filter(|&(end, _)| board.firm_cost(end).is_none() && board.far_end(end).is_some())
            {
                route.cells.push(grid.cell(end));
            }
        }
        Route { presses, ..route }
    }
}

/// The cheapest press that takes a walker from one stop to another.
fn ride_between(board: Board<'_>, from: usize, to: usize) -> Option<(usize, Dir)> {
    let cost = |dir: Dir| board.travel(from, dir, |_| ()).filter(|end| end.0 == to).map(|end| (end.1, dir));
    Dir::each_in(board.open_sides(from)).filter_map(cost).min_by_key(|&(cost, _)| cost).map(|(_, dir)| (from, dir))
}

/// The least cost from one cell to every cell on which a walker can come to rest.
#[derive(Debug, Clone)]
pub struct DistanceField {
    width: u32,
    costs: Vec<u32>,
}

impl DistanceField {
    /// Measures the whole board from `from`. From a cell off the grid, nothing is reached.
    pub fn new(board: Board<'_>, from: Cell) -> Self {
        let costs = if board.grid.contains(from) {
            search(&MoveGraph::new(board), board.grid.index(from), None, |_, _| ())
        } else {
            Vec::new()
        };
        Self { width: board.grid.width(), costs }
    }

    /// The cost of getting to `cell`, if a walker can stop there.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u32> {
        let cost = *self.costs.get(cell.y as usize * self.width as usize + cell.x as usize)?;
        (cell.x < self.width && cost != UNREACHED).then_some(cost)
    }
}
