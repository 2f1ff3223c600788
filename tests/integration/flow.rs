use mazewright::Game;

use crate::population::{Story, USUAL, measure};
use crate::support::{next_report, number};

#[test]
fn flow_meets_its_figures_on_synthetic_players() {
    let [steady, learning, swapped, thrown] =
        [Story::Steady, Story::Learning, Story::Swapped, Story::Thrown].map(|story| measure("flow", USUAL, story, 150));
    assert!(steady.settles_by <= 5 && steady.first_10 >= 0.65 && steady.first_30 >= 0.85, "{steady:?}");
    assert!(learning.settles_by <= 6 && learning.first_30 >= 0.75, "{learning:?}");
    assert!(swapped.settles_by <= 7 && swapped.largest_step < 0.150_001, "{swapped:?}");
    assert!(thrown.drop <= 0.02, "{thrown:?}");
}

/// A simulated player's mean score and the levels' mean rating, over 40 levels of one difficulty.
fn at(player: &str, difficulty: f64) -> [f64; 2] {
    let mut game = Game::setup().player(Some(player)).difficulty(difficulty).set("max_step", 0).start().unwrap();
    let levels: Vec<_> = (0..40).map(|_| next_report(&mut game)).collect();
    ["score", "rating"].map(|name| levels.iter().map(|level| number(&level[name])).sum::<f64>() / 40.0)
}

#[test]
fn simulated_players_score_less_as_difficulty_rises_and_more_as_they_are_better() {
    let table = ["novice", "regular", "veteran"].map(|player| [0.1, 0.5, 0.9].map(|difficulty| at(player, difficulty)));
    for (row, scores) in table.iter().enumerate() {
        for (column, [score, rating]) in scores.iter().enumerate() {
            assert!(column == 0 || *score < scores[column - 1][0], "{table:?}");
            assert!(row == 0 || *score > table[row - 1][column][0], "{table:?}");
            assert!((rating - [0.1, 0.5, 0.9][column]).abs() < 0.08, "{table:?}");
        }
    }
}
