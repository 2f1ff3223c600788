//! Random input in every mode, under random terrain that is edited at random ticks.

use mazewright::maze::Random;
use mazewright::{Game, Value};

use crate::support::{in_another_process, random_terrain};

const MODES: [&str; 6] = ["adaptive", "waves", "classic", "rooms", "arena", "dark"];
const TICKS: u64 = 1500;

/// Returns the hash after each hundredth tick.
fn play(mode: &str, seed: u64) -> Vec<u64> {
    let random = &mut Random::new(seed, mode);
    let setup = Game::setup().mode(mode).mod_named("dark").mod_script("odd", &random_terrain(random)).seed(seed);
    let mut game = setup
        .difficulty(random.unit() * if mode == "classic" { 0.5 } else { 1.0 })
        .sandbox(seed.is_multiple_of(3))
        .start()
        .unwrap();
    let Value::Object(actions) = game.field("mode", mode, "actions").unwrap().0 else { panic!() };
    // A million cells would only be slow.
    let actions: Vec<&str> =
        actions.keys().map(String::as_str).filter(|it| !["larger", "smaller"].contains(it)).collect();
    let mut hashes = Vec::new();
    for tick in 0..TICKS {
        let (way, any) = (
            ["up", "down", "left", "right"][random.below(4) as usize],
            actions[random.below(actions.len() as u64) as usize],
        );
        match random.below(400) {
            0..30 => game.hold(way).unwrap(),
            30..55 => game.release(way).unwrap(),
            55..75 => game.tap(way).unwrap(),
            75..81 => game.tap(any).unwrap(),
            81..84 => game.hold(any).unwrap(),
            84..96 => game.release(any).unwrap(),
            96..110 => game.aim(random.unit() * 7.0),
            110..116 => game.tilt(random.unit() * 3.0 - 1.5, random.unit() * 3.0 - 1.5),
            116 => game.blur(),
            117 => game.reload_script("odd", &random_terrain(random)).unwrap(),
            118 => drop(game.screenshot(40, 30).unwrap()),
            _ => {}
        }
        game.tick();
        let world = game.world();
        for actor in world.actors() {
            let cell = actor.position().cell();
            let is_free = |cell| world.map().grid.contains(cell) && !world.board().terrain(cell).solid;
            assert!(
                is_free(cell)
                    || is_free(actor.cell()) && actor.position().x.fract() * actor.position().y.fract() == 0.0,
                "{mode} {seed}, tick {tick}: {actor:?}"
            );
        }
        assert_eq!(game.faults(), [], "{mode} {seed}, tick {tick}");
        hashes.extend((tick % 100 == 99).then(|| game.hash()));
    }
    hashes
}

#[test]
fn nothing_panics_no_body_is_in_a_wall_and_another_process_agrees() {
    let seeds = std::env::var("CHAOS_SEEDS").map_or(8, |count| count.parse().unwrap());
    let all = || format!("{:?}", MODES.map(|mode| (0..seeds).map(|seed| play(mode, seed)).collect::<Vec<_>>()));
    let Some(other) = in_another_process("") else { return println!("{}", all()) };
    let (own, other) = (all(), other.wait_with_output().unwrap());
    assert!(String::from_utf8_lossy(&other.stdout).contains(&own), "{}", String::from_utf8_lossy(&other.stderr));
}
