//! What someone who sees only so far can tell about each way from where they stand.

use std::collections::VecDeque;

use crate::maze::{Board, Cell, Dir};

/// What each tile of distance to the goal is guessed to cost, beyond sight. Mazes wind, so it is more than 1.
const GUESS: u32 = 3;

/// What harm adds to a cost: at ten tiles a second, two for each point of health.
const DREAD: f64 = 0.2;

/// The presses along one way on, to the next choice or for as many as there is sight.
#[derive(Debug, Clone, Copy)]
pub struct Corridor {
    /// Where they end, and what they come to, as for a [`Move`](crate::maze::Move).
    pub end: Cell,
    pub cost: u32,
    pub time: f64,
    pub damage: f64,
    pub corners: u32,
    pub last: Dir,
}

/// Looks `sight` tiles each way. It keeps its scratch space between looks.
pub struct Lookahead<'a> {
    board: Board<'a>,
    pub goal: Cell,
    sight: u32,
    costs: Vec<u32>,
    /// A place to go on from, its cost, and the sides that are worth trying.
    waiting: VecDeque<(Cell, u32, u8)>,
}

impl<'a> Lookahead<'a> {
    pub fn new(board: Board<'a>, goal: Cell, sight: u32) -> Self {
        Self { board, goal, sight, costs: vec![0; (2 * sight as usize + 1).pow(2)], waiting: VecDeque::new() }
    }

    /// The sides of `from` on which a press leads somewhere.
    pub fn ways_on(&self, from: Cell) -> u8 {
        Dir::ALL.into_iter().filter(|&dir| self.board.destination(from, dir).is_some()).map(Dir::bit).sum()
    }

    /// Follows one of the [`ways_on`](Self::ways_on), and tells `press` of each press.
    pub fn corridor(&self, from: Cell, first: Dir, mut press: impl FnMut(Dir)) -> Corridor {
        let (board, grid, mut next) = (self.board, self.board.grid, first);
        let mut way = Corridor { end: from, cost: 0, time: 0.0, damage: 0.0, corners: 0, last: first };
        for _ in 0..self.sight {
            let (mut time, mut damage) = (way.time, way.damage);
            let cross = |tile| {
                let ground = board.palette.get(grid.at(tile));
                (time, damage) = (time + 1.0 / ground.speed, damage + ground.harm());
            };
            let Some((stop, price)) = board.travel(grid.index(way.end), next, cross) else { break };
            let (cost, corners) = (way.cost.saturating_add(price), way.corners + u32::from(next != way.last));
            way = Corridor { end: grid.cell(stop), cost, time, damage, corners, last: next };
            press(next);
            let sides = board.open_sides(stop) & !next.opposite().bit();
            if !sides.is_power_of_two() || way.end == self.goal {
                break;
            }
            next = Dir::numbered(sides.trailing_zeros());
        }
        way
    }

    /// The likely cost to the goal by setting off that way and not coming back, unless it can be seen to lead nowhere.
    pub fn estimate(&mut self, from: Cell, first: Dir) -> Option<u32> {
        let (board, grid, sight, mut best) = (self.board, self.board.grid, self.sight, None::<u32>);
        let origin = grid.index(from);
        self.costs.fill(u32::MAX);
        self.waiting.push_back((from, 0, first.bit()));
        while let Some((at, so_far, sides)) = self.waiting.pop_front() {
            let tile = grid.index(at);
            for dir in Dir::each_in(sides) {
                let (mut returns, mut harm) = (false, 0.0);
                let ride = board.travel(tile, dir, |crossed| {
                    returns |= crossed == origin;
                    harm += board.palette.get(grid.at(crossed)).harm();
                });
                let Some((end, price)) = ride.filter(|&(end, _)| !returns && end != origin) else { continue };
                let (cell, cost) = (grid.cell(end), so_far.saturating_add(price).saturating_add((harm * DREAD) as u32));
                if cell == self.goal || cell.x.abs_diff(from.x).max(cell.y.abs_diff(from.y)) > sight {
                    let total =
                        cost.saturating_add(GUESS * (cell.x.abs_diff(self.goal.x) + cell.y.abs_diff(self.goal.y)));
                    best = Some(best.map_or(total, |best| best.min(total)));
                    continue;
                }
                let known =
                    &mut self.costs[((cell.y + sight - from.y) * (2 * sight + 1) + cell.x + sight - from.x) as usize];
                if cost < *known {
                    *known = cost;
                    // A step straight back onto firm ground can only cost more.
                    let is_undone = (end == grid.beside(tile, dir)) & board.firm_cost(tile).is_some();
                    let onward = board.open_sides(end) & !(dir.opposite().bit() * u8::from(is_undone));
                    self.waiting.push_back((cell, cost, onward));
                }
            }
        }
        best
    }
}
