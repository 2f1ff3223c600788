//! A board as a graph: the nodes are tiles to stop on, and the edges are the moves of the step rule.

use super::dijkstra::{Frontier, Graph};
use crate::maze::{Board, Dir};

pub struct MoveGraph<'a> {
    board: Board<'a>,
    open_sides: Vec<u8>,
    /// The step in index towards each side.
    offsets: [isize; 4],
    /// By the way in and a tile's open sides: the step in index to its one way on, or 0 if it has none or several.
    turns: [[isize; 16]; 4],
    /// Each terrain's cost, or 0 if it may carry a walker on.
    firm_costs: [u8; 256],
}

/// Where the run along a corridor ended.
enum End {
    Nowhere,
    Stop(usize),
    /// Going on from this tile starts a ride.
    Ride(usize, Dir),
}

impl<'a> MoveGraph<'a> {
    pub fn new(board: Board<'a>) -> Self {
        let offsets = Dir::ALL.map(|dir| board.grid.beside(0, dir) as isize);
        let mut turns = [[0; 16]; 4];
        for (came, goes) in Dir::ALL.into_iter().flat_map(|came| Dir::ALL.map(|goes| (came, goes))) {
            if goes != came.opposite() {
                turns[came as usize][usize::from(came.opposite().bit() | goes.bit())] = offsets[goes as usize];
            }
        }
        Self { board, open_sides: board.all_open_sides(), offsets, turns, firm_costs: board.palette.firm_costs }
    }

    /// The neighbour from which one step gave `tile` its cost, and the way pressed there. A ride's end has none.
    #[inline]
    pub fn step_into(&self, tile: usize, costs: &[u32]) -> Option<(usize, Dir)> {
        let before = costs[tile].checked_sub(self.board.firm_cost(tile)?)?;
        let beside = |side: Dir| tile.wrapping_add_signed(self.offsets[side as usize]);
        let fits = |side: Dir| u8::from(costs.get(beside(side)) == Some(&before)) << side as u8;
        let sides =
            (fits(Dir::Up) | fits(Dir::Right) | fits(Dir::Down) | fits(Dir::Left)) & self.board.grid.exits(tile);
        Dir::each_in(sides).next().map(|side| (beside(side), side.opposite()))
    }

    /// Lowers the costs along a corridor for as long as they get lower and there is only one way on.
    #[inline]
    fn run(&self, mut at: usize, mut dir: Dir, target: usize, costs: &mut [u32]) -> End {
        let (tiles, open_sides) = (&self.board.grid.tiles()[..costs.len()], &self.open_sides[..costs.len()]);
        let (mut cost, mut offset) = (u64::from(costs[at]), self.offsets[dir as usize]);
        loop {
            let next = at.wrapping_add_signed(offset);
            let price = self.firm_costs[usize::from(tiles[next])];
            if price == 0 {
                return End::Ride(at, dir);
            }
            cost += u64::from(price);
            if cost >= costs[next].into() {
                return End::Nowhere;
            }
            costs[next] = cost as u32;
            let sides = open_sides[next] & 0b1111;
            let onward = sides & !dir.opposite().bit();
            (at, offset) = (next, self.turns[dir as usize][usize::from(sides)]);
            if offset == 0 || at == target {
                return if onward != 0 || at == target { End::Stop(at) } else { End::Nowhere };
            }
            dir = Dir::numbered(onward.trailing_zeros());
        }
    }
}

impl Graph for MoveGraph<'_> {
    fn node_count(&self) -> usize {
        self.open_sides.len()
    }

    /// Most of a maze is corridor, where there is nothing to choose. Each is run to its end without the queue, which
    /// is sound because a corridor can be run only twice, once from each end, and the better costs stay.
    #[inline]
    fn expand(&self, node: usize, cost: u32, frontier: &mut Frontier<impl FnMut(usize, usize)>) {
        // Turning back is no use in a corridor, except onto the teleporter that it began at.
        if self.board.firm_cost(node).is_none() && self.board.palette.get(self.board.grid.at(node)).teleport {
            let ends = Dir::each_in(self.open_sides[node]).filter_map(|dir| self.board.travel(node, dir, |_| ()));
            return ends.for_each(|(to, price)| frontier.offer(to, node, cost.saturating_add(price)));
        }
        // The way in is dropped here without a branch, since no processor can guess which side that is.
        let promising = |side: Dir| {
            let next = node.wrapping_add_signed(self.offsets[side as usize]).min(frontier.costs.len() - 1);
            let may_ride = self.firm_costs[usize::from(self.board.grid.tiles()[next])] == 0;
            u8::from((frontier.costs[next] > cost) | may_ride) << side as u8
        };
        let sides = promising(Dir::Up) | promising(Dir::Right) | promising(Dir::Down) | promising(Dir::Left);
        for first in Dir::each_in(self.open_sides[node] & sides) {
            match self.run(node, first, frontier.target.unwrap_or(usize::MAX), &mut frontier.costs) {
                End::Nowhere => {}
                End::Stop(stop) => frontier.enqueue(stop, frontier.costs[stop]),
                End::Ride(from, dir) => {
                    if let Some((to, price)) = self.board.travel(from, dir, |_| ()) {
                        frontier.offer(to, from, frontier.costs[from].saturating_add(price));
                    }
                }
            }
        }
    }
}
