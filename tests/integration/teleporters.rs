use mazewright::maze::{Cell, Dir};
use mazewright::solve::cheapest_route;
use mazewright::{Game, json};

use crate::support::{assert_near, game_on, lua, next_report, number, player, run_ticks};

const PORTAL: &str = "define.terrain('portal', { symbol = '@', teleport = true, cost = 2, damage = 10, spawn = {} })";

#[test]
fn a_teleporter_sends_to_the_next_and_one_alone_is_plain_ground() {
    for (map, keys, end) in [
        ("S@#@.", "right", 3),
        ("S@#@.", "right right left", 1),
        ("S*@#@.#@", "right right left", 7),
        ("S@.", "right", 1),
    ] {
        let mut game = game_on(map, PORTAL);
        game.play_keys(keys).unwrap();
        assert_eq!(player(&game).cell(), Cell::new(end, 0), "{map} {keys}");
    }
}

#[test]
fn the_solver_and_the_walker_agree_on_cost_time_and_damage() {
    let setup = Game::setup().mod_script("test", PORTAL).map("S.@.G#\n######\n.@####");
    let mut game = setup.player(None).start().unwrap();
    let world = game.world().clone();
    assert_eq!(world.board().step(Cell::new(1, 0), Dir::Right).unwrap().tiles, [Cell::new(2, 0), Cell::new(1, 2)]);
    let route = cheapest_route(world.board(), Cell::new(0, 0), Cell::new(4, 0)).unwrap();
    let level = next_report(&mut game);
    assert_eq!((route.cost, &level["cost"]), (8, &json!(8)));
    assert_near(number(&level["health"]), 100.0 - route.damage / 10.0);
}

#[test]
fn a_free_body_goes_through_once() {
    let mut game = game_on("S.@#..@...", PORTAL);
    lua(&mut game, "state.id = world:spawn({ radius = 0.3, pace = 4 }).id world:actor(state.id):head(0)");
    run_ticks(&mut game, 120);
    assert_eq!(lua(&mut game, "world:actor(state.id).cell.x"), 9);
}
