use std::collections::BTreeMap;

use mazewright::maze::Cell;
use mazewright::{Event, Game, json};

use crate::support::{assert_near, game_on, next_report, number, player, reports, run_ticks};

/// Each terrain's share of the open tiles.
pub fn cover(game: &Game) -> BTreeMap<String, f64> {
    let world = game.world();
    let open: Vec<_> =
        world.map().grid.cells().map(|cell| world.board().terrain(cell)).filter(|it| it.id != "base:wall").collect();
    let mut shares = BTreeMap::new();
    for terrain in open.iter().filter(|terrain| terrain.id != "base:path") {
        *shares.entry(terrain.id.clone()).or_default() += 1.0 / open.len() as f64;
    }
    shares
}

fn terrains(game: &Game) -> Vec<String> {
    cover(game).into_keys().collect()
}

#[test]
fn difficulty_sets_the_size() {
    for (difficulty, side) in [(0.0, 11), (0.2, 17), (0.3, 21), (0.4, 25), (0.95, 43), (1.0, 45)] {
        let game = Game::setup().difficulty(difficulty).start().unwrap();
        let map = game.world().map().clone();
        assert_eq!((map.grid.width(), map.grid.height()), (side, side));
        assert_eq!((map.start, map.goal()), (Cell::new(1, 1), Some(Cell::new(side - 2, side - 2))));
    }
    let game = Game::setup().set("start_difficulty", 1).set("max_size", 60).start().unwrap();
    assert_eq!(game.world().map().grid.width(), 61);
}

#[test]
fn difficulty_sets_the_cover_and_repairs_take_little_of_it() {
    let mean = |difficulty: f64, id: &str| {
        let share = |seed| cover(&Game::setup().seed(seed).difficulty(difficulty).start().unwrap()).get(id).copied();
        (0..32).filter_map(share).sum::<f64>() / 32.0 / (0.1 + 0.3 * difficulty)
    };
    for (difficulty, id, low, high) in [
        (0.4, "base:mud", 0.49, 0.51),
        (0.4, "base:ice", 0.46, 0.51),
        (0.49, "lava:lava", 0.0, 0.0),
        (0.9, "base:mud", 0.39, 0.41),
        (0.9, "base:ice", 0.37, 0.41),
        (0.9, "lava:lava", 0.12, 0.2),
    ] {
        let share = mean(difficulty, id);
        assert!((low..=high).contains(&share), "{id} at {difficulty}: {share}");
    }
}

#[test]
fn a_new_player_meets_one_terrain_at_a_time() {
    let mut game = Game::setup().set("start_difficulty", 0.7).set("max_step", 0).start().unwrap();
    for expected in [&["base:mud"][..], &["base:ice", "base:mud"], &["base:ice", "base:mud", "lava:lava"]] {
        assert_eq!(terrains(&game), expected);
        game.play_keys("r enter").unwrap();
    }
    assert_eq!(terrains(&Game::setup().difficulty(0.7).start().unwrap()).len(), 3);
}

#[test]
fn the_score_weighs_precision_and_speed() {
    let mut game = game_on("S...G", "");
    game.play_keys("wait:5 right left wait:1 right*4").unwrap();
    let report = &reports(&mut game)[0];
    let seconds = number(&report["time"]);
    assert!((1.5..1.7).contains(&seconds), "the clock starts at the first move: {seconds}");
    assert_near(number(&report["precision"]), 4.0 / 6.0);
    assert_near(number(&report["speed"]), 0.8 / seconds);
    assert_near(number(&report["score"]), 0.6 * 4.0 / 6.0 + 0.4 * 0.8 / seconds);
}

#[test]
fn giving_up_or_dying_scores_nothing_and_eases_the_next_level() {
    for (keys, ending) in [("r", "gave_up"), ("right wait:9", "died"), ("right m", "gave_up")] {
        let mut game = game_on("S^.G", "");
        game.play_keys(keys).unwrap();
        let report = &reports(&mut game)[0];
        assert_eq!(
            [&report["outcome"], &report["ending"], &report["score"]],
            [&json!("lost"), &json!(ending), &json!(0)]
        );
        assert!(number(&report["next_difficulty"]) < 0.28);
        game.play_keys("enter").unwrap();
        assert_eq!(player(&game).health(), 100.0);
    }
}

#[test]
fn m_before_moving_swaps_the_level_for_free() {
    let mut game = Game::setup().difficulty(0.6).start().unwrap();
    game.play_keys("up m").unwrap();
    let bare = game.world().map().clone();
    assert!(terrains(&game).is_empty());
    game.play_keys("m m").unwrap();
    assert_ne!(*game.world().map(), bare);
    assert!(reports(&mut game).is_empty());
}

#[test]
fn every_level_ends_in_a_checkpoint_and_progress_resumes() {
    let mut game = Game::setup().player(None).start().unwrap();
    let last = (0..3).map(|_| next_report(&mut game)).last().unwrap();
    let mut resumed = Game::setup().seed(9).progress(game.progress()).start().unwrap();
    resumed.play_keys("r").unwrap();
    let events = resumed.take_events();
    let [.., Event::Report(report), Event::Checkpoint] = &events[..] else { panic!("{events:?}") };
    assert_eq!((&report["level"], &report["difficulty"]), (&json!(4), &last["next_difficulty"]));
    assert_eq!(resumed.state("base")["adaptive"]["totals"]["won"], 3);
}

#[test]
fn the_sandbox_shows_every_terrain() {
    let script =
        "define.terrain('rare', { spawn = { share = 0.001, from_difficulty = 1 } }) define.terrain('handmade', {})";
    let game = Game::setup().sandbox(true).mod_script("test", script).start().unwrap();
    assert_eq!(terrains(&game), ["base:crate", "base:ice", "base:mud", "lava:lava", "test:handmade", "test:rare"]);
}

#[test]
fn drawing_never_changes_the_run() {
    let play = |draw: bool| {
        let mut game = Game::setup().seed(4).difficulty(0.6).player(None).start().unwrap();
        for _ in 0..6 {
            run_ticks(&mut game, 300);
            draw.then(|| game.screenshot(200, 160).unwrap());
        }
        (game.hash(), game.faults())
    };
    assert_eq!(play(true), play(false));
}
