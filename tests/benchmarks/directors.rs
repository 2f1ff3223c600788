//! Directors on synthetic players, and how well difficulty predicts the simulated players' scores.

use mazewright::{Event, Game, Setup};
use rayon::prelude::*;

use crate::population::{Population, Story, USUAL, measure};
use crate::timing::verdict;

const PLAYERS: [&str; 4] = ["novice", "casual", "regular", "veteran"];

pub fn run() {
    let others = Population { skill: [0.3, 1.05], slope: [2.0, 16.0], noise: [0.02, 0.25] };
    for (name, director, population) in
        [("flow", "flow", USUAL), ("threshold", "threshold", USUAL), ("flow, wider", "flow", others)]
    {
        let stories = [Story::Steady, Story::Learning, Story::Swapped, Story::Thrown];
        let [steady, learning, swapped, thrown] = stories.map(|story| measure(director, population, story, 500));
        println!(
            "  {name:<12} steady: level {}, {:.1}%, {:.1}%; learning: level {}, {:.1}%; swapped: level {}; thrown: {:.3}; step {:.2}",
            steady.settles_by,
            100.0 * steady.first_10,
            100.0 * steady.first_30,
            learning.settles_by,
            100.0 * learning.first_30,
            swapped.settles_by,
            thrown.drop,
            swapped.largest_step,
        );
    }
}

fn scores(setup: Setup, levels: usize) -> Vec<f64> {
    let (mut game, mut scores) = (setup.set("max_step", 0).start().unwrap(), Vec::new());
    while scores.len() < levels {
        for event in game.tick_until_news() {
            match event {
                Event::Report(level) => scores.push(level["score"].as_f64().unwrap()),
                Event::Fault(fault) => panic!("{fault}"),
                _ => {}
            }
        }
    }
    scores
}

/// The part of a player's variance that comes from the level drawn: the covariance of two tries at the same levels.
fn level_variance(player: &str, difficulty: f64, candidates: u32) -> f64 {
    const TRIES: usize = 4;
    const LEVELS: usize = 150;
    let setup = Game::setup().seed(77).player(Some(player)).difficulty(difficulty).set("candidates", candidates);
    let tries: Vec<Vec<f64>> =
        (0..TRIES).into_par_iter().map(|luck| scores(setup.clone().set("luck", luck), LEVELS)).collect();
    let mean = tries.concat().iter().sum::<f64>() / (TRIES * LEVELS) as f64;
    let pairs = (0..TRIES).flat_map(|a| (0..a).map(move |b| (a, b)));
    let products: f64 =
        pairs.map(|(a, b)| tries[a].iter().zip(&tries[b]).map(|(a, b)| (a - mean) * (b - mean)).sum::<f64>()).sum();
    products / (TRIES * (TRIES - 1) / 2 * LEVELS) as f64
}

pub fn difficulty() {
    println!("  mean score at difficulty 0, 0.2 ... 1, over 200 levels each");
    for player in PLAYERS {
        let mean = |step: u32| {
            scores(Game::setup().seed(5).player(Some(player)).difficulty(f64::from(step) / 5.0), 200)
                .iter()
                .sum::<f64>()
                / 200.0
        };
        let means: Vec<f64> = (0..=5).into_par_iter().map(mean).collect();
        println!("  {player:<8} {means:.2?} {}", verdict(means.windows(2).all(|pair| pair[1] < pair[0])));
    }
    let usual =
        Game::setup().start().unwrap().evaluate("base", "world.settings.candidates").unwrap().as_u64().unwrap() as u32;
    println!("  variance from the level drawn, with 1 candidate and with {usual}, over difficulties 0.2, 0.5 and 0.8");
    let mut totals = [0.0; 2];
    for player in PLAYERS {
        let [blind, picked] = [1, usual].map(|count| {
            [0.2, 0.5, 0.8].iter().map(|&difficulty| level_variance(player, difficulty, count)).sum::<f64>() / 3.0
        });
        totals = [totals[0] + blind, totals[1] + picked];
        println!("  {player:<8} {blind:.4} {picked:.4}: {:.0}% is left", 100.0 * picked / blind);
    }
    println!(
        "  in all, {:.0}% is left, target 50% {}",
        100.0 * totals[1] / totals[0],
        verdict(totals[1] <= totals[0] / 2.0)
    );
}
