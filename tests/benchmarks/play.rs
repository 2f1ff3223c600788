//! The game itself: starting, building levels, ticking beside `minigrid`, and a default playtest.

use std::process::Command;
use std::time::Instant;

use mazewright::{Event, Game, Setup};

use crate::timing::{python_figure, race, verdict};

/// Ticks a second over 40 whole levels: building and judging them too, and then leaving that out.
fn ticks_a_second(setup: Setup) -> [f64; 2] {
    let mut game = setup.start().unwrap();
    let (began, mut ticks, mut between) = (Instant::now(), 0.0, 0.0);
    for _ in 0..40 {
        let report = game
            .tick_until_news()
            .into_iter()
            .find_map(|event| if let Event::Report(report) = event { Some(report) } else { None });
        ticks += report.unwrap()["ticks"].as_f64().unwrap();
        let building = Instant::now();
        game.tick();
        between += building.elapsed().as_secs_f64();
    }
    [0.0, between].map(|left_out| ticks / (began.elapsed().as_secs_f64() - left_out))
}

pub fn run() {
    let [start] = race([&mut |seed| drop(Game::setup().seed(seed as u64).start().unwrap())]);
    println!("  load the mods and build a first level  {start:>9.1?}");
    for side in [45, 451] {
        let setup = Game::setup().difficulty(0.95).set("min_size", side).set("max_size", side).set("max_step", 0);
        let mut game = setup.start().unwrap();
        let [level] = race([&mut |_| game.play_keys("give_up next").unwrap()]);
        println!("  end a level and build a fair {side:>3}² one  {level:>9.1?}");
    }

    let peer = python_figure(include_str!("minigrid_steps.py"), &[]);
    println!(
        "  minigrid's steps a second              {}",
        peer.map_or("not installed".into(), |steps| format!("{steps:>9.0}"))
    );
    let largest = Game::setup().difficulty(1.0).start().unwrap();
    let map = largest.world().map().rows(largest.world().board().palette).join("\n");
    for player in ["novice", "regular", "veteran", "expert"] {
        let usual = Game::setup().player(Some(player));
        let [[whole, unbuilt], [plain, _]] = [usual.clone(), usual.map(&map).director("threshold")].map(|setup| {
            let mut rounds = [(); 5].map(|()| ticks_a_second(setup.clone()));
            rounds.sort_by(|a, b| a[0].total_cmp(&b[0]));
            rounds[2]
        });
        let steps = peer.unwrap_or(f64::NAN);
        println!(
            "  {player:<8} {whole:>9.0} ticks a second, {:.0}x, target 100x {}; less building levels {:.0}x; on one map with threshold {:.0}x",
            whole / steps,
            verdict(whole >= 100.0 * steps),
            unbuilt / steps,
            plain / steps,
        );
    }

    let test_directory = tempfile::tempdir().unwrap();
    for mode in ["adaptive", "waves", "classic", "rooms"] {
        let began = Instant::now();
        let played = Command::new(env!("CARGO_BIN_EXE_mazewright"))
            .args(["playtest", mode])
            .current_dir(&test_directory)
            .output()
            .unwrap();
        assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stdout));
        println!(
            "  playtest {mode:<9} {:>6.1?}, target 10 s {}",
            began.elapsed(),
            verdict(began.elapsed().as_secs() < 10)
        );
    }
}
