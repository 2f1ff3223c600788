//! What makes a level fair: it can be won, no spot that can be reached is a trap, and par does not hurt too much.

use super::damage_graph::{DamageGraph, DirectedView, tiles_where};
use super::dijkstra::{UNREACHED, resume, search};
use super::{Route, cheapest_route};
use crate::maze::{Board, Cell};

/// Damage is searched in whole units, this many to a full bar of health.
const FULL_HEALTH: u32 = 1000;

/// What a level has to offer a walker.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Demands {
    /// Where the walker is.
    pub start: Cell,
    /// Where it has to get to.
    pub goal: Cell,
    /// Its speed on a path, in tiles a second.
    pub pace: f64,
    /// Its full health. A spot whose every way to the goal takes all of this is a trap.
    pub health: f64,
    /// The most health that the cheapest route may take.
    pub max_damage: f64,
}

/// Why a level is not fair.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Unfair {
    /// The goal cannot be reached.
    #[error("there is no route from the start to the goal")]
    Unwinnable,
    /// A walker can get to this cell, but not from there to the goal alive.
    #[error("there is no way on from ({}, {})", .0.x, .0.y)]
    Trap(Cell),
    /// The cheapest route takes this much health.
    #[error("the cheapest route takes {0:.0} health")]
    Painful(f64),
}

/// Returns the cheapest route of a fair level, or the first thing that is wrong with it.
pub fn check(board: Board<'_>, demands: &Demands) -> Result<Route, Unfair> {
    let route = cheapest_route(board, demands.start, demands.goal).ok_or(Unfair::Unwinnable)?;
    let damage = route.damage / demands.pace;
    if damage > demands.max_damage {
        return Err(Unfair::Painful(damage));
    }
    match ReachabilityAnalysis::new(board, demands).traps().next() {
        Some(trap) => Err(Unfair::Trap(board.grid.cell(trap))),
        None => Ok(route),
    }
}

/// For every tile, the least damage on the way to it and on the way from it to the goal.
pub(super) struct ReachabilityAnalysis {
    harm: DamageGraph,
    /// It is left empty while nothing is deadly.
    from_start: Vec<u32>,
    to_goal: Vec<u32>,
    /// The next stop on the least harmful way to the goal.
    pub onward: Vec<u32>,
    /// The tiles from which the goal cannot be reached alive.
    deadly: Vec<usize>,
}

impl ReachabilityAnalysis {
    pub fn new(board: Board<'_>, demands: &Demands) -> Self {
        let (grid, start) = (board.grid, board.grid.index(demands.start));
        let harm = DamageGraph::new(board, f64::from(FULL_HEALTH) / (demands.health * demands.pace), FULL_HEALTH);
        let mut onward = vec![0; grid.area()];
        let reached = |tile: usize, next: usize| onward[tile] = next as u32;
        let to_goal = search(&DirectedView::<true>(&harm), grid.index(demands.goal), None, reached);

        let is_open = |tile: usize| board.palette.entrances[usize::from(grid.at(tile).0)] != 0;
        let deadly =
            tiles_where(grid.area(), |tile| (to_goal[tile] >= FULL_HEALTH) & (is_open(tile) | (tile == start)));
        let from_start =
            if deadly.is_empty() { Vec::new() } else { search(&DirectedView::<false>(&harm), start, None, |_, _| ()) };
        Self { harm, from_start, to_goal, onward, deadly }
    }

    /// The survey of `board`, on which `tiles` have since become path. Where that only took damage away, it is
    /// followed outwards from them: a large level has its traps eased in dozens of rounds.
    pub fn after_paving(self, tiles: &[usize], board: Board<'_>, demands: &Demands) -> Self {
        let Self { mut harm, mut from_start, to_goal, mut onward, mut deadly } = self;
        if !tiles.iter().all(|&tile| harm.is_firm(tile)) {
            return Self::new(board, demands);
        }
        tiles.iter().for_each(|&tile| harm.pave_firm(tile));
        let (backwards, reached) = (DirectedView::<true>(&harm), |tile: usize, next: usize| onward[tile] = next as u32);
        let to_goal = resume(&backwards, to_goal, tiles.iter().copied(), None, reached);
        deadly.retain(|&tile| to_goal[tile] >= FULL_HEALTH);
        if !deadly.is_empty() {
            let before = tiles.iter().flat_map(|&tile| backwards.from(tile));
            from_start = resume(&DirectedView::<false>(&harm), from_start, before, None, |_, _| ());
        }
        Self { harm, from_start, to_goal, onward, deadly }
    }

    /// The tiles that lead nowhere, and those that a walker can reach alive but not leave alive.
    pub fn traps(&self) -> impl Iterator<Item = usize> {
        let limit = |tile: usize| if self.is_cut_off(tile) { UNREACHED } else { FULL_HEALTH };
        self.deadly.iter().copied().filter(move |&tile| self.from_start[tile] < limit(tile))
    }

    /// Whether a tile has no way to the goal at all, however much health is spent.
    pub fn is_cut_off(&self, tile: usize) -> bool {
        self.to_goal[tile] == UNREACHED
    }

    /// The tiles from which a move ends on `tile`.
    pub fn leading_to(&self, tile: usize) -> impl Iterator<Item = usize> {
        DirectedView::<true>(&self.harm).from(tile)
    }
}
