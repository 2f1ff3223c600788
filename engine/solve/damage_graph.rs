//! A board as a graph whose moves are weighed by their damage, to be searched with the moves or against them.

use super::dijkstra::{Frontier, Graph, UNREACHED};
use crate::maze::{Board, Dir};

/// Single steps are most of the moves, and are read off the tiles. Only rides are listed.
pub struct DamageGraph {
    /// The step in index towards each side.
    offsets: [isize; 4],
    open_sides: Vec<u8>,
    /// The damage of a step onto each tile, or `UNREACHED` if a step may not end there.
    tolls: Vec<u32>,
    /// By tile, the first ride that starts there and the first that ends there.
    first_rides: Vec<[u32; 2]>,
    rides: Vec<ForcedMoveEdge>,
    most: u32,
}

struct ForcedMoveEdge {
    ends: [u32; 2],
    /// The damage on the ground that carries the walker, and so without the toll of a firm tile at its end.
    damage: u32,
    /// The next with the same start, and with the same end.
    next: [u32; 2],
}

/// The graph in one of its two directions.
#[derive(Clone, Copy)]
pub struct DirectedView<'a, const BACKWARDS: bool>(pub &'a DamageGraph);

impl DamageGraph {
    /// Counts `units` to a point of [`Terrain::harm`](crate::maze::Terrain::harm), rounded up, and `most` to a move.
    pub fn new(board: Board<'_>, units: f64, most: u32) -> Self {
        let (grid, mut tolls, mut carriers) = (board.grid, [UNREACHED; 256], [None; 256]);
        for (id, terrain) in board.palette.iter().filter(|(_, terrain)| !terrain.solid) {
            let (id, harm) = (usize::from(id.0), ((terrain.harm() * units).ceil() as u32).min(most));
            match board.palette.firm_costs[id] {
                0 => carriers[id] = Some(harm),
                _ => tolls[id] = harm,
            }
        }
        let (open_sides, carrier) = (board.all_open_sides(), |tile: usize| carriers[usize::from(grid.at(tile).0)]);
        let (mut first_rides, mut rides) = (vec![[u32::MAX; 2]; grid.area()], Vec::with_capacity(grid.area() / 4));
        for entrance in tiles_where(grid.area(), |tile| carrier(tile).is_some()) {
            for side in Dir::each_in(open_sides[entrance]) {
                let (from, mut damage) = (grid.beside(entrance, side), 0);
                let enter = |tile| damage = (damage + carrier(tile).unwrap_or(0)).min(most);
                if let Some((to, _)) = board.travel(from, side.opposite(), enter) {
                    let next = [(from, 0), (to, 1)]
                        .map(|(tile, end)| std::mem::replace(&mut first_rides[tile][end], rides.len() as u32));
                    rides.push(ForcedMoveEdge { ends: [from as u32, to as u32], damage, next });
                }
            }
        }
        let tolls = grid.tiles().iter().map(|&terrain| tolls[usize::from(terrain)]).collect();
        Self {
            offsets: Dir::ALL.map(|side| grid.beside(0, side) as isize),
            open_sides,
            tolls,
            first_rides,
            rides,
            most,
        }
    }

    /// Whether a walker that enters this tile stops there, so that to pave it would change no move's end.
    pub fn is_firm(&self, tile: usize) -> bool {
        self.tolls[tile] != UNREACHED
    }

    pub fn pave_firm(&mut self, tile: usize) {
        self.tolls[tile] = 0;
    }
}

/// The tiles that fit, found without a branch on each, since in a maze no processor can guess which will.
pub fn tiles_where(count: usize, fits: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut found = Vec::with_capacity(count / 8);
    for first in (0..count).step_by(64) {
        let mut fitting =
            (first..count.min(first + 64)).rev().fold(0u64, |bits, tile| bits << 1 | u64::from(fits(tile)));
        while fitting != 0 {
            found.push(first + fitting.trailing_zeros() as usize);
            fitting &= fitting - 1;
        }
    }
    found
}

impl<const BACKWARDS: bool> DirectedView<'_, BACKWARDS> {
    /// The far end of each move from a tile.
    pub fn from(self, tile: usize) -> impl Iterator<Item = usize> {
        let steps = Dir::each_in(self.0.open_sides[tile]).map(move |side| self.step(tile, side));
        steps.chain(self.rides(tile)).filter(|&(_, damage)| damage != UNREACHED).map(|(end, _)| end)
    }

    /// It may be asked of a side that is not open, and then names some tile or other.
    #[inline]
    fn step(self, tile: usize, side: Dir) -> (usize, u32) {
        let DamageGraph { offsets, tolls, .. } = self.0;
        let end = tile.wrapping_add_signed(offsets[side as usize]).min(tolls.len() - 1);
        (end, tolls[if BACKWARDS { tile } else { end }])
    }

    #[inline]
    fn rides(self, tile: usize) -> impl Iterator<Item = (usize, u32)> {
        let (harm, near) = (self.0, usize::from(BACKWARDS));
        let ride = |index: u32| harm.rides.get(index as usize);
        std::iter::successors(ride(harm.first_rides[tile][near]), move |last| ride(last.next[near])).map(move |ride| {
            let toll = Some(harm.tolls[ride.ends[1] as usize]).filter(|&toll| toll != UNREACHED);
            (ride.ends[1 - near] as usize, (ride.damage + toll.unwrap_or(0)).min(harm.most))
        })
    }
}

impl<const BACKWARDS: bool> Graph for DirectedView<'_, BACKWARDS> {
    fn node_count(&self) -> usize {
        self.0.tolls.len()
    }

    #[inline]
    fn expand(&self, node: usize, cost: u32, frontier: &mut Frontier<impl FnMut(usize, usize)>) {
        // All four are weighed without a branch, since no processor can guess which will do.
        let steps = Dir::ALL.map(|side| self.step(node, side)).map(|(end, damage)| (end, cost.saturating_add(damage)));
        let gains = (0..4).map(|side| u8::from(steps[side].1 < frontier.costs[steps[side].0]) << side).sum::<u8>();
        for side in Dir::each_in(gains & self.0.open_sides[node]) {
            frontier.offer(steps[side as usize].0, node, steps[side as usize].1);
        }
        self.rides(node).for_each(|(end, damage)| frontier.offer(end, node, cost.saturating_add(damage)));
    }
}
