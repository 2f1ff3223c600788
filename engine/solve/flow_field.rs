//! A distance field for bodies that move freely, which any number of them can follow to one place.

use super::dijkstra::{Frontier, Graph, UNREACHED, search};
use crate::maze::{Board, Cell, Dir, Grid};

/// Tiles and their open sides. A free body is not carried like a walker, so each step is to a neighbour.
struct Tiles<'a> {
    board: Board<'a>,
    open_sides: &'a [u8],
}

impl Graph for Tiles<'_> {
    fn node_count(&self) -> usize {
        self.open_sides.len()
    }

    #[inline]
    fn expand(&self, node: usize, cost: u32, frontier: &mut Frontier<impl FnMut(usize, usize)>) {
        // The search runs backwards, so the tile that a body would be entering is this one.
        let ground = self.board.palette.get(self.board.grid.at(node));
        // The field does not lead through teleporters, so it keeps bodies off them.
        let price = if ground.teleport { u8::MAX } else { ground.cost };
        for side in Dir::each_in(self.open_sides[node]) {
            frontier.offer(self.board.grid.beside(node, side), node, cost.saturating_add(price.into()));
        }
    }
}

#[derive(Debug, Clone)]
pub struct FlowField {
    pub target: Cell,
    costs: Vec<u32>,
}

impl FlowField {
    /// Measures the way to `target`, which is on the grid, in terrain costs.
    pub fn new(board: Board<'_>, open_sides: &[u8], target: Cell) -> Self {
        Self { target, costs: search(&Tiles { board, open_sides }, board.grid.index(target), None, |_, _| ()) }
    }

    /// The step to the next tile, which is diagonal where no corner is in the way. It is none at the target.
    #[inline]
    pub fn step(&self, grid: &Grid, open_sides: &[u8], tile: usize) -> Option<(i32, i32)> {
        let sides = open_sides[tile];
        let cost = |side: Dir| if sides & side.bit() == 0 { UNREACHED } else { self.costs[grid.beside(tile, side)] };
        let better = |a: Dir, b: Dir| if cost(a) <= cost(b) { a } else { b };
        let (across, down) = (better(Dir::Left, Dir::Right), better(Dir::Up, Dir::Down));
        let here = self.costs[tile];
        if cost(across) < here && cost(down) < here {
            let (beside, below) = (grid.beside(tile, across), grid.beside(tile, down));
            let is_clear = open_sides[beside] & down.bit() != 0 && open_sides[below] & across.bit() != 0;
            if is_clear && self.costs[grid.beside(beside, down)] < cost(across).min(cost(down)) {
                return Some((across.delta().0, down.delta().1));
            }
        }
        let best = better(across, down);
        (cost(best) < here).then(|| best.delta())
    }
}
