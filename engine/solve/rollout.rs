//! What a level's decisions, misleading branches and terrain cost someone who cannot see the way.
//!
//! Sums over the branches predict that badly, since one wrong turning changes what the next is worth. So the graph of
//! choices is walked a few times, by guesses that are each a little off.

use std::cell::OnceCell;

use super::lookahead::{Corridor, Lookahead};
use crate::maze::{Board, Cell, Dir, Random};

/// Once a way has been trodden, any other that may lead somewhere is preferred.
const TRODDEN: f32 = 1e4;
const NOWHERE: f32 = 1e7;

/// How one walk went.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Trial {
    pub arrived: bool,
    pub cost: u32,
    /// At a pace of one tile a second, like `damage`.
    pub time: f64,
    pub damage: f64,
    /// The places with no way on, or more than one, that might lead somewhere.
    pub decisions: u32,
    pub corners: u32,
}

pub struct RolloutSimulator<'a> {
    board: Board<'a>,
    eye: Lookahead<'a>,
    /// For each tile, its place in `choices` once a walk has stopped there.
    places: Vec<u32>,
    choices: Vec<JunctionCache>,
}

/// What is known of each side of a place. Looking is most of the work, so it waits until a walk needs to know.
#[derive(Default)]
struct JunctionCache {
    ways_on: u8,
    estimates: [OnceCell<Option<u32>>; 4],
    corridors: [OnceCell<Corridor>; 4],
    /// How often this walk has trodden it.
    trodden: [u8; 4],
}

impl JunctionCache {
    fn tread(&mut self, side: Dir) {
        self.trodden[side as usize] = self.trodden[side as usize].saturating_add(1);
    }

    /// The way that seems best, and how many but the way `back` might lead somewhere.
    fn choose(
        &self,
        back: Option<Dir>,
        random: &mut Random,
        mut look: impl FnMut(Dir) -> Option<u32>,
    ) -> Option<(Dir, u32)> {
        let mut errors = [0.0; 4];
        Dir::each_in(self.ways_on).for_each(|side| errors[side as usize] = 1.0 + random.unit() as f32);
        let (behind, mut best, mut live) = (self.ways_on & back.map_or(0, Dir::bit), None::<(f32, Dir)>, 0);
        for side in Dir::each_in(self.ways_on & !behind).chain(Dir::each_in(behind)) {
            let apply = TRODDEN * f32::from(self.trodden[side as usize]);
            if Some(side) == back && best.is_some_and(|(least, _)| least < apply) {
                break;
            }
            let estimate = *self.estimates[side as usize].get_or_init(|| look(side));
            let doubt = estimate.map_or(NOWHERE, |cost| cost as f32) * errors[side as usize] + apply;
            live += u32::from(estimate.is_some() && Some(side) != back);
            if best.is_none_or(|(least, other)| (doubt, side as u8) < (least, other as u8)) {
                best = Some((doubt, side));
            }
        }
        best.map(|(_, side)| (side, live))
    }
}

impl<'a> RolloutSimulator<'a> {
    pub fn new(board: Board<'a>, goal: Cell, sight: u32) -> Self {
        Self {
            board,
            eye: Lookahead::new(board, goal, sight),
            places: vec![u32::MAX; board.grid.area()],
            choices: Vec::new(),
        }
    }

    /// Walks until the goal, or until it has paid `most_cost` or taken `most_damage`.
    pub fn walk(&mut self, mut at: Cell, most_cost: u32, most_damage: f64, random: &mut Random) -> Trial {
        self.choices.iter_mut().for_each(|choice| choice.trodden = [0; 4]);
        let (mut trial, mut back) = (Trial::default(), None);
        while at != self.eye.goal && trial.cost < most_cost && trial.damage < most_damage {
            let place = &mut self.places[self.board.grid.index(at)];
            if *place == u32::MAX {
                *place = self.choices.len() as u32;
                self.choices.push(JunctionCache { ways_on: self.eye.ways_on(at), ..JunctionCache::default() });
            }
            let choice = &mut self.choices[*place as usize];
            back.into_iter().for_each(|side| choice.tread(side));
            let Some((side, live)) = choice.choose(back, random, |side| self.eye.estimate(at, side)) else { break };
            choice.tread(side);
            let way = choice.corridors[side as usize].get_or_init(|| self.eye.corridor(at, side, |_| ()));
            (trial.decisions, trial.corners) = (trial.decisions + u32::from(live != 1), trial.corners + way.corners);
            (trial.cost, trial.time, trial.damage) =
                (trial.cost.saturating_add(way.cost), trial.time + way.time, trial.damage + way.damage);
            (at, back) = (way.end, Some(way.last.opposite()));
        }
        Trial { arrived: at == self.eye.goal && trial.damage < most_damage, ..trial }
    }
}
