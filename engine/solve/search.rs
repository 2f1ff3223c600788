//! The four classic searches as one loop, which differs only in the order that it takes waiting cells.

use std::collections::VecDeque;

use super::Route;
use super::bucket_queue::BucketQueue;
use crate::maze::{Board, Cell, Dir, UnknownName};

const UNSEEN: u32 = u32::MAX;

/// An order in which to search.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Solver {
    /// Depth first: some route, often a long one.
    Dfs,
    /// Breadth first: the fewest moves.
    Bfs,
    /// The cheapest route.
    #[default]
    Dijkstra,
    /// The cheapest route, looking first towards the goal.
    AStar,
}

impl std::str::FromStr for Solver {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Self::named(name).ok_or_else(|| UnknownName::new("solver", name, Self::ALL.map(Self::name)))
    }
}

impl Solver {
    /// Every solver.
    pub const ALL: [Self; 4] = [Self::Dfs, Self::Bfs, Self::Dijkstra, Self::AStar];

    /// The name that scripts and the command line use.
    pub fn name(self) -> &'static str {
        ["dfs", "bfs", "dijkstra", "astar"][self as usize]
    }

    /// The solver with that [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|solver| solver.name() == name)
    }
}

/// A search under the real movement rules. As an iterator it gives the cells that it visits, ending at a goal.
///
/// ```
/// use mazewright::maze::{Board, Cell, Map, Palette};
/// use mazewright::solve::{Search, Solver};
///
/// let palette = Palette::default();
/// let map = Map::parse(".S.G", &palette)?;
/// let mut search = Search::new(Board::new(&map.grid, &palette), map.start, &map.goals, Solver::AStar);
/// assert_eq!(search.nth(1), Some(Cell::new(2, 0)));
/// assert_eq!(search.route().map(|route| route.cost), Some(2));
/// assert_eq!(search.visited(), 3);
/// # Ok::<(), mazewright::maze::MapError>(())
/// ```
pub struct Search<'a> {
    board: Board<'a>,
    solver: Solver,
    start: Cell,
    /// Each tile's open sides, with `GOAL` and `VISITED`.
    tiles: Vec<u8>,
    /// The tile that each was reached from, times four, plus the way pressed there.
    came_by: Vec<u32>,
    costs: Vec<u32>,
    line: VecDeque<u32>,
    queue: BucketQueue,
    /// The corners of a box round the goals, which A* heads for.
    target: Option<[Cell; 2]>,
    visited: usize,
    found: Option<usize>,
}

impl<'a> Search<'a> {
    const GOAL: u8 = 0x10;
    const VISITED: u8 = 0x20;

    /// Begins a search for the first of `goals` to be met.
    pub fn new(board: Board<'a>, start: Cell, goals: &[Cell], solver: Solver) -> Self {
        let (grid, mut tiles) = (board.grid, board.all_open_sides());
        let goals = || goals.iter().filter(|&&goal| grid.contains(goal));
        goals().for_each(|&goal| tiles[grid.index(goal)] |= Self::GOAL);
        // With a teleporter, distance says nothing about cost.
        let has_teleporter =
            || board.palette.iter().any(|(id, terrain)| terrain.teleport && grid.tiles().contains(&id.0));
        let corner =
            |pick: fn(u32, u32) -> u32| goals().copied().reduce(|a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y)));
        let target = corner(u32::min).zip(corner(u32::max)).filter(|_| solver == Solver::AStar && !has_teleporter());
        let costs = if matches!(solver, Solver::Dfs | Solver::Bfs) { Vec::new() } else { vec![UNSEEN; grid.area()] };
        let (came_by, line, queue) = (vec![UNSEEN; grid.area()], VecDeque::new(), BucketQueue::new());
        let mut search = Self {
            board,
            solver,
            start,
            tiles,
            came_by,
            costs,
            line,
            queue,
            target: target.map(Into::into),
            visited: 0,
            found: None,
        };
        if grid.contains(start) {
            search.offer(grid.index(start), 0, 0);
        }
        search
    }

    #[inline]
    fn offer(&mut self, tile: usize, came_by: u32, cost: u32) {
        match self.solver {
            Solver::Dfs if self.tiles[tile] & Self::VISITED == 0 => self.line.push_front(tile as u32),
            Solver::Bfs if self.came_by[tile] == UNSEEN => self.line.push_back(tile as u32),
            Solver::Dijkstra | Solver::AStar if cost < self.costs[tile] => {
                let to_go = self.target.map_or(0, |[least, most]| {
                    let Cell { x, y } = self.board.grid.cell(tile);
                    x.abs_diff(x.clamp(least.x, most.x)) + y.abs_diff(y.clamp(least.y, most.y))
                });
                self.costs[tile] = cost;
                self.queue.push(cost.saturating_add(to_go), tile as u32);
            }
            _ => return,
        }
        self.came_by[tile] = came_by;
    }

    #[inline]
    fn visit(&mut self) -> Option<usize> {
        while self.found.is_none() {
            let tile = self.line.pop_front().or_else(|| Some(self.queue.pop()?.1))? as usize;
            let flags = self.tiles[tile];
            if flags & Self::VISITED != 0 {
                continue;
            }
            (self.tiles[tile], self.visited) = (flags | Self::VISITED, self.visited + 1);
            self.found = (flags & Self::GOAL != 0).then_some(tile);
            let so_far = self.costs.get(tile).copied().unwrap_or(0);
            for dir in Dir::each_in(flags & 0b1111) {
                if let Some((to, price)) = self.board.travel(tile, dir, |_| ()) {
                    self.offer(to, (tile as u32) << 2 | dir as u32, so_far.saturating_add(price));
                }
            }
            return Some(tile);
        }
        None
    }

    /// How many cells it has visited so far.
    pub fn visited(&self) -> usize {
        self.visited
    }

    /// Finishes the search, and gives the route that it found.
    pub fn route(&mut self) -> Option<Route> {
        while self.visit().is_some() {}
        let (grid, mut at, mut presses) = (self.board.grid, self.found?, Vec::new());
        while at != grid.index(self.start) {
            let came_by = self.came_by[at];
            at = (came_by >> 2) as usize;
            presses.push((grid.cell(at), Dir::numbered(came_by)));
        }
        presses.reverse();
        Some(Route::along(self.board, self.start, presses))
    }
}

impl Iterator for Search<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        self.visit().map(|tile| self.board.grid.cell(tile))
    }
}
