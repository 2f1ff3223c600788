use mazewright::maze::Cell;
use mazewright::{Event, Game};

use crate::support::{assert_near, game_on, player, run_ticks};

const BELTS: &str = "for symbol, way in pairs({ ['>'] = 'right', ['<'] = 'left', v = 'down', A = 'up' }) do
  define.terrain(way, { symbol = symbol, push = way })
end";

fn after(map: &str, keys: &str) -> Game {
    let mut game = game_on(map, BELTS);
    game.play_keys(keys).unwrap();
    game
}

#[test]
fn a_held_key_walks_ten_tiles_a_second_without_a_hitch() {
    let mut game = game_on("S...........G", "");
    game.hold("right").unwrap();
    for tick in 1..=60 {
        game.tick();
        assert_near(player(&game).position().x, 0.5 + f64::from(tick) / 6.0);
    }
}

#[test]
fn a_tap_between_two_ticks_is_one_step() {
    let mut game = game_on("S...G", "");
    game.hold("right").unwrap();
    game.release("right").unwrap();
    run_ticks(&mut game, 30);
    assert_eq!(player(&game).cell(), Cell::new(1, 0));
}

#[test]
fn quick_taps_all_count() {
    let mut game = game_on("S...\n##.#\n##.G", "");
    for action in ["right", "right", "down"] {
        game.tap(action).unwrap();
        game.tick();
    }
    run_ticks(&mut game, 30);
    assert_eq!(player(&game).cell(), Cell::new(2, 1));
}

#[test]
fn a_turn_tapped_early_is_taken_unless_it_was_far_too_early() {
    // The junction is reached after 30 ticks.
    for (early, expected) in [(1, Cell::new(5, 1)), (6, Cell::new(5, 1)), (7, Cell::new(5, 1)), (20, Cell::new(8, 0))] {
        let mut game = game_on("S........\n#####.##G", "");
        game.hold("right").unwrap();
        run_ticks(&mut game, 30 - early);
        game.tap("down").unwrap();
        run_ticks(&mut game, 60);
        assert_eq!(player(&game).cell(), expected, "{early} ticks early");
    }
}

#[test]
fn conveyors_carry_round_corners_and_refuse_an_endless_ride() {
    assert_eq!(player(&after("S>v#\n##v#\n##.G", "right")).cell(), Cell::new(2, 2));
    assert_eq!(player(&after("S<.G", "right")).cell(), Cell::new(0, 0));
    assert_eq!(player(&after("S>v\nGA<", "right")).cost(), 0);
}

#[test]
fn lava_takes_fifteen_a_tile_and_kills_whoever_stays() {
    let mut game = after("S^.^G", "right:1.1");
    assert_near(player(&game).health(), 85.0);
    game.play_keys("right wait:10").unwrap();
    assert_eq!(player(&game).health(), 0.0);
    assert!(game.take_events().contains(&Event::Died(player(&game).id())));
}

#[test]
fn a_wall_that_rises_in_mid_step_turns_the_walker_back() {
    let script = "define.hook('rise', { run = function(world) world:set_tile({ 2, 0 }, 'wall') end })
        patch.terrain('mud', { on_enter = function(world) world:after(0.25, 'rise') end })";
    let mut game = game_on("S~.G", script);
    game.play_keys("right:1").unwrap();
    assert_eq!((player(&game).position().x, player(&game).cost()), (1.5, 5));
}
