//! Synthetic players for directors: a logistic curve and noise, with no maze.

use mazewright::maze::Random;
use mazewright::{Game, json};
use rayon::prelude::*;

#[derive(Clone, Copy)]
pub struct Population {
    pub skill: [f64; 2],
    pub slope: [f64; 2],
    pub noise: [f64; 2],
}

pub const USUAL: Population = Population { skill: [0.15, 0.9], slope: [3.0, 12.0], noise: [0.05, 0.2] };

#[derive(Clone, Copy, PartialEq)]
pub enum Story {
    Steady,
    Learning,
    Swapped,
    /// The 16th level scores 0.
    Thrown,
}

const TURN: usize = 15;
const LEVELS: usize = 30;

/// Each level's difficulty, and whether its expected score was within 0.1 of 0.7.
fn career(director: &str, population: Population, story: Story, seed: u64) -> Vec<(f64, bool)> {
    let random = &mut Random::new(seed, "population");
    let within = |random: &mut Random, [low, high]: [f64; 2]| low + (high - low) * random.unit();
    let draw =
        |random: &mut Random| [population.skill, population.slope, population.noise].map(|range| within(random, range));
    let ([mut skill, mut slope, mut noise], learning) = (draw(random), within(random, [0.03, 0.1]));
    let (mut game, mut difficulty) = (Game::setup().director(director).start().unwrap(), 0.3);
    let play = |level: usize| {
        if story == Story::Swapped && level == TURN {
            [skill, slope, noise] = draw(random);
        }
        let expected = 1.0 / (1.0 + (slope * (difficulty - skill)).exp());
        let normal = (-2.0 * (1.0 - random.unit()).ln()).sqrt() * (std::f64::consts::TAU * random.unit()).cos();
        let score =
            if story == Story::Thrown && level == TURN { 0.0 } else { (expected + noise * normal).clamp(0.0, 1.0) };
        skill += if story == Story::Learning { learning * (0.9 - skill) } else { 0.0 };
        let next =
            game.ask_director(&json!({ "precision": score, "speed": score })).unwrap()["difficulty"].as_f64().unwrap();
        (std::mem::replace(&mut difficulty, next), (expected - 0.7).abs() <= 0.1)
    };
    (0..if story == Story::Thrown { TURN + 2 } else { LEVELS }).map(play).collect()
}

#[derive(Debug)]
pub struct Outcome {
    /// The median level that starts five in band, counted from the swap if there is one.
    pub settles_by: usize,
    pub first_10: f64,
    pub first_30: f64,
    /// The mean fall in difficulty after the 16th level.
    pub drop: f64,
    pub largest_step: f64,
}

/// Each level's difficulty, and whether it was in band.
type Career = [(f64, bool)];

pub fn measure(director: &str, population: Population, story: Story, players: u64) -> Outcome {
    let careers: Vec<_> = (0..players).into_par_iter().map(|seed| career(director, population, story, seed)).collect();
    let mean = |of: &dyn Fn(&Career) -> f64| careers.iter().map(|career| of(career)).sum::<f64>() / players as f64;
    let in_band =
        |count: usize| mean(&|career| career.iter().take(count).filter(|level| level.1).count() as f64 / count as f64);
    let from = if story == Story::Swapped { TURN } else { 0 };
    let settles = |career: &Vec<(f64, bool)>| {
        career[from..].windows(5).position(|five| five.iter().all(|level| level.1)).map_or(99, |at| at + 1)
    };
    let mut settled: Vec<usize> = careers.iter().map(settles).collect();
    settled.sort();
    Outcome {
        settles_by: settled[settled.len() / 2],
        first_10: in_band(10),
        first_30: in_band(30),
        drop: mean(&|career| career[TURN].0 - career[TURN + 1].0),
        largest_step: careers
            .iter()
            .flat_map(|career| career.windows(2).map(|pair| (pair[1].0 - pair[0].0).abs()))
            .fold(0.0, f64::max),
    }
}
