//! The rules and the words of the protocol, with the test in a program's seat.

use mazewright::maze::Random;
use mazewright::{Game, json};

use crate::support::{assert_has, lua, run_ticks};

fn solo(settings: &[(&str, &str)]) -> Game {
    let setup =
        Game::setup().mode("arena").seed(1).set("green", "program").set("solo", true).map("wall 1 0 1 1 wall 0 2 2 2");
    settings.iter().fold(setup, |setup, (key, value)| setup.set(key, value)).start().unwrap()
}

fn frame(game: &mut Game) -> String {
    game.tick();
    String::from_utf8(game.sent_to(0)).unwrap()
}

#[test]
fn a_frame_starts_with_the_bot_lists_unit_walls_and_ends_with_an_empty_line() {
    let text = frame(&mut solo(&[]));
    assert!(text.starts_with("bot 0.500000 0.500000 0\n") && text.ends_with("\n\n"), "{text}");
    let mut walls: Vec<_> =
        text.lines().filter_map(|line| Some(line.strip_prefix("wall ")?.replace(".000000", ""))).collect();
    walls.sort();
    assert_eq!(walls, ["0 0 0 1", "0 0 0 1", "0 0 1 0", "0 1 0 2", "0 2 1 2", "1 0 1 1", "1 2 2 2"]);
}

#[test]
fn one_command_is_taken_each_tick_and_other_lines_are_free() {
    let mut game = solo(&[]);
    for line in ["himynameis Zoë", "comment hello", "toward 3", "Toward 1 1", "toward 1.5x -2e0 more"] {
        game.hear(0, line.into());
    }
    for target in [json!([3, 3]), json!([1.5, -2])] {
        game.tick();
        assert_eq!(lua(&mut game, "{ state.arena.robots[1].target_x, state.arena.robots[1].target_y }"), target);
    }
    let robot = &game.state("base")["arena"]["robots"][0];
    assert_eq!((&robot["name"], &robot["log"]), (&json!("Zoë"), &json!(["hello", "ignored: Toward 1 1"])));
}

#[test]
fn a_wall_is_paid_for_counts_down_and_goes() {
    for (rules, cost, ticks) in [("standard", 3, 269), ("course", 6, 271)] {
        let mut game = solo(&[("rules", rules)]);
        lua(&mut game, "state.arena.coins = {} state.arena.robots[1].purse = 7");
        ["block 1 1 d", "block 0 0 r", "block 0.5 0.5 d"].into_iter().for_each(|line| game.hear(0, line.into()));
        run_ticks(&mut game, 3);
        assert_has(&game.state("base")["arena"]["robots"][0]["log"], &["not in that cell", "a wall there already"]);
        assert_has(
            frame(&mut game),
            &[&format!("0.500000 {}\n", 7 - cost), "\ntwall 0.000000 1.000000 1.000000 1.000000 15\n"],
        );
        assert_eq!(1 + (0..400).take_while(|_| frame(&mut game).contains("twall")).count(), ticks, "{rules}");
    }
}

#[test]
fn a_wall_that_nobody_sees_lasts_only_under_the_courses_rules() {
    for (rules, stands) in [("standard", false), ("course", true)] {
        let mut game = solo(&[("rules", rules), ("wall_cost", "0")]);
        game.hear(0, "block 0 0 d".into());
        game.tick();
        lua(&mut game, "local it = state.arena.robots[1] it.x, it.y, it.target_x, it.target_y = 9.5, 9.5, 9.5, 9.5");
        run_ticks(&mut game, 400);
        assert_eq!(lua(&mut game, "next(state.arena.walls) ~= nil"), stands);
    }
}

#[test]
fn a_coin_waits_91_ticks_and_a_flag_scores_at_home() {
    let mut game = solo(&[]);
    let purse = |game: &mut Game| {
        lua(game, "local coin = state.arena.coins[1] coin.x, coin.y = 0.5, 0.5 state.arena.coins = { coin }");
        game.tick();
        lua(game, "state.arena.robots[1].purse")
    };
    assert_eq!((0..200).take_while(|_| purse(&mut game) == 1).count(), 91);
    for (place, flags) in [(10.2, 0), (0.9, 0), (0.6, 1), (0.6, 1)] {
        lua(&mut game, &format!("local it = state.arena.robots[1] it.x, it.y, it.speed = {place}, {place}, 0"));
        game.tick();
        assert_eq!(lua(&mut game, "state.arena.robots[1].flags"), flags);
    }
}

#[test]
fn a_robot_that_builds_walls_over_itself_is_not_pushed_through_one() {
    for seed in 0..40 {
        let (mut game, random) = (solo(&[("wall_cost", "0"), ("wall_seconds", "1")]), &mut Random::new(seed, "lines"));
        let mut at = [0.5, 0.5];
        for tick in 0..400 {
            let [x, y] = at.map(|along: f64| along as u32);
            let line = match random.below(4) {
                0 => format!("block {x} {y} {}", ["u", "d", "l", "r"][random.below(4) as usize]),
                _ => format!("toward {} {}", random.unit() * 4.0 - 2.0, random.unit() * 4.0 - 2.0),
            };
            game.hear(0, line);
            let text = frame(&mut game);
            at = [1, 2].map(|word| text.split(' ').nth(word).unwrap().parse().unwrap());
            assert!(at[0] > 0.0 && at[1] > 0.0, "{seed}, tick {tick}: {at:?}");
        }
    }
}
