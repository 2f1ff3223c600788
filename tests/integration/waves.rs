use mazewright::{Event, Game, Setup, Value, json};

use crate::support::{assert_near, count_pixels, lua, next_report, number, player, printed, reports, run_ticks};

pub const RUN: &str = "state.waves.run";
/// Enemies that stay where they arrive, so that a wave lasts until a test ends it.
const DUMMIES: &str = "for _, id in ipairs({ 'grunt', 'spitter', 'charger', 'splitter', 'dart', 'mini_tank' }) do
    patch.enemy(id, { keep = 100, attack = { range = 0 } })
end
for _, id in ipairs({ 'ammo', 'health', 'nova' }) do patch.pickup(id, { drop = 0 }) end";

/// An open hall with the player in the middle.
fn hall() -> Setup {
    let mut rows = vec![".".repeat(25); 19];
    rows[9].replace_range(12..13, "S");
    Game::setup().mode("waves").map(&rows.join("\n"))
}

/// Starts, and waits for the first wave.
pub fn fighting(setup: Setup) -> Game {
    let mut game = setup.start().unwrap();
    await_fight(&mut game);
    game
}

pub fn await_fight(game: &mut Game) {
    while lua(game, &format!("{RUN}.phase")) != "fight" {
        run_ticks(game, 6);
        assert_eq!(game.faults(), []);
    }
}

/// Kills every enemy as it arrives, and returns the wave's report.
pub fn win_wave(game: &mut Game) -> Value {
    loop {
        lua(game, "for _, enemy in ipairs(world:actors(2)) do enemy:hurt(1e6) end");
        run_ticks(game, 6);
        assert_eq!(game.faults(), []);
        if let Some(report) = reports(game).pop() {
            return report;
        }
    }
}

/// Adds an enemy that stands `distance` to the right of the player, and keeps its id in `state.target`.
fn add_target(game: &mut Game, distance: f64) {
    let at = format!("{{ world:seated().x + {distance}, world:seated().y }}");
    lua(
        game,
        &format!(
            "state.target = world:spawn({{ at = {at}, team = 2, radius = 0.4, health = 1000, color = 'red' }}).id"
        ),
    );
    game.aim(0.0);
}

fn gun(game: &mut Game, slot: usize) -> [f64; 2] {
    ["clip", "reserve"].map(|part| number(&lua(game, &format!("{RUN}.arsenal.guns[{slot}].{part}"))))
}

#[test]
fn a_weapon_has_a_clip_a_reload_and_an_end_to_its_ammunition() {
    let mut game =
        fighting(hall().mod_script("test", &format!("{DUMMIES} patch.weapon('pistol', {{ clip = 3, reserve = 2 }})")));
    game.play_keys("fire:0.6").unwrap();
    assert_eq!(gun(&mut game, 1), [0.0, 2.0]);
    game.play_keys("wait:1").unwrap();
    assert_eq!(gun(&mut game, 1), [2.0, 0.0]);
    game.play_keys("fire:1").unwrap();
    assert_eq!((gun(&mut game, 1), lua(&mut game, &format!("{RUN}.arsenal.slot"))), ([0.0, 0.0], json!(2)));
}

#[test]
fn telemetry_counts_what_the_player_did() {
    let mut game = fighting(hall().mod_script("test", DUMMIES));
    add_target(&mut game, 1.5);
    game.play_keys("fire wait:0.5 3 wait:0.5 fire wait:1").unwrap();
    game.aim(3.0);
    lua(&mut game, "world:seated():hurt(12)");
    game.play_keys("down:1 wait:1").unwrap();
    let first = win_wave(&mut game);
    let figures = ["shots", "hits", "weapon_switches", "damage_taken"].map(|name| number(&first[name]));
    assert_eq!(figures, [2.0, 2.0, 1.0, 12.0], "eight pellets are one shot");
    assert!((number(&first["moving_seconds"]) - 1.0).abs() < 0.02 && (4.5..5.3).contains(&number(&first["distance"])));
    let seconds = number(&first["seconds"]);
    assert!((number(&first["idle_seconds"]) + number(&first["moving_seconds"]) - seconds).abs() < 1e-3);
    assert!((number(&first["damage_per_minute"]) - 12.0 * 60.0 / seconds).abs() < 1e-2);
    let held = ["base:pistol", "base:shotgun"].map(|id| number(&first["weapons"][id]["seconds"]));
    assert!((held[0] - 0.5).abs() < 0.15 && (held[0] + held[1] - seconds).abs() < 1e-3, "{first}");

    await_fight(&mut game);
    game.play_keys("fire wait:1").unwrap();
    let second = win_wave(&mut game);
    assert_eq!((&second["shots"], &second["overall"]["shots"]), (&json!(1), &json!(3)));
    assert!((number(&second["rolling_seconds"]) - (seconds + number(&second["seconds"])) / 2.0).abs() < 1e-3);
}

#[test]
fn waves_grow_and_every_third_brings_a_new_maze() {
    let mut game = fighting(Game::setup().mode("waves").mod_script("test", DUMMIES).set("health", 10_000));
    let mut seen = Vec::new();
    for _ in 0..4 {
        let maze = game.world().map().clone();
        seen.push((win_wave(&mut game)["kills"].as_u64().unwrap(), maze));
        await_fight(&mut game);
    }
    assert!(seen.windows(2).all(|pair| pair[1].0 > pair[0].0));
    assert!(seen[0].1 == seen[1].1 && seen[2].1 != seen[3].1);
}

#[test]
fn the_largest_wave_that_the_settings_allow_lines_up() {
    let mut game = fighting(hall().set("wave", 1000).set("enemies", 10_000).set("growth", 100));
    assert_eq!(lua(&mut game, &format!("{RUN}.horde.size")), 109_900);
}

#[test]
fn every_arrival_and_attack_is_warned_of_and_a_hit_buys_a_second() {
    let mut game =
        fighting(hall().set("wave", 7).set("health", 100_000).set("countermeasures", "dart_enemies,mini_tank"));
    let (mut health, mut last_hit, mut hits) = (player(&game).health(), -9.0, 0);
    let (mut warned, mut arrived) = (std::collections::BTreeMap::new(), 0);
    for _ in 0..1500 {
        game.tick();
        let now = game.world().time();
        let attacks = lua(&mut game, &format!("{RUN}.horde.attacks"));
        for (id, attack) in attacks.as_object().into_iter().flatten() {
            match attack["stage"].as_str().unwrap() {
                "warning" => _ = warned.entry(id.clone()).or_insert(now),
                "striking" => assert!(now - warned[id] > 0.399),
                _ => _ = warned.remove(id),
            }
        }
        if arrived == 0 && lua(&mut game, "world:count_actors(2)") != 0 {
            arrived += 1;
            assert!(now - number(&lua(&mut game, &format!("{RUN}.since"))) > 0.4);
        }
        if std::mem::replace(&mut health, player(&game).health()) > health {
            assert!(now - std::mem::replace(&mut last_hit, now) > 0.999);
            hits += 1;
        }
    }
    assert!(hits > 10 && arrived == 1, "{hits}");
}

#[test]
fn a_graze_does_nothing() {
    for (aside, health) in [(0.36, 100.0), (0.2, 90.0)] {
        let mut game = hall().start().unwrap();
        lua(&mut game, &format!("world:shoot({{ from = {{ 9, 9.5 + {aside} }}, angle = 0, team = 2, damage = 10 }})"));
        run_ticks(&mut game, 30);
        assert_eq!(player(&game).health(), health);
    }
}

#[test]
fn a_shot_flashes_and_sounds_a_hit_shoves_and_a_kill_leaves_a_mark() {
    let mut game = hall().mod_script("test", DUMMIES).start().unwrap();
    let pixels = |game: &mut Game, color| count_pixels(&game.screenshot(1000, 800).unwrap(), color);
    add_target(&mut game, 2.0);
    game.play_keys("fire").unwrap();
    assert!(pixels(&mut game, [0xff, 0xfb, 0xe0]) > 50);
    assert!(game.take_events().iter().any(|event| matches!(event, Event::Sound { id, .. } if id == "base:pistol")));
    run_ticks(&mut game, 20);
    assert!(player(&game).position().x < 12.5 && number(&lua(&mut game, "world:actor(state.target).x")) > 14.6);

    let reddened = |game: &mut Game| {
        let picture = tiny_skia::Pixmap::decode_png(&game.screenshot(1000, 800).unwrap()).unwrap();
        let near = (380..420).flat_map(|y| (500..640).map(move |x| (x, y))).filter_map(|(x, y)| picture.pixel(x, y));
        near.filter(|pixel| pixel.red() > 200 && pixel.green() < 190 && pixel.blue() > 100).count()
    };
    lua(&mut game, "world:actor(state.target):hurt(1e6)");
    run_ticks(&mut game, 600);
    assert!(reddened(&mut game) > 200);
}

#[test]
fn shake_fades_and_the_view_comes_back_exactly() {
    let frames = |size: f64| {
        let mut game = hall().start().unwrap();
        lua(&mut game, &format!("require('modes.waves.run').shake(world, {size})"));
        [2, 16].map(|ticks| {
            run_ticks(&mut game, ticks);
            game.screenshot(500, 400).unwrap()
        })
    };
    let (still, shaken) = (frames(0.0), frames(0.3));
    assert!(shaken[0] != still[0] && shaken[1] == still[1]);
}

#[test]
fn death_ends_the_run_and_the_best_score_is_kept_unless_it_was_practice() {
    for (setup, is_kept) in [(Game::setup(), true), (Game::setup().set("wave", 2), false)] {
        let mut game = fighting(setup.mode("waves"));
        let score = win_wave(&mut game)["score"].clone();
        lua(&mut game, "world:seated():hurt(1000)");
        assert_eq!(reports(&mut game)[0]["outcome"], "lost");
        game.play_keys("wait:1 enter").unwrap();
        assert_eq!((player(&game).health(), lua(&mut game, &format!("{RUN}.score"))), (100.0, json!(0)));
        let resumed = Game::setup().mode("waves").progress(game.progress()).start().unwrap();
        assert_eq!(resumed.state("base")["waves"]["best"]["score"], if is_kept { score } else { json!(0) });
    }
}

#[test]
fn a_mods_terrain_weapon_enemy_and_pickup_join_the_game() {
    let script = "define.terrain('rune', { symbol = '%', on_enter = function(_, actor) print('rune', actor.team) end })
        define.weapon('wand', { damage = 500, on_fire = function() print('wand') end })
        define.enemy('imp', { spawn = { weight = 1000 }, on_death = function() print('imp') end })
        for _, id in ipairs({ 'ammo', 'health', 'nova' }) do patch.pickup(id, { drop = 0 }) end
        define.pickup('gem', { drop = 1, on_take = function() print('gem') end })";
    let mut game =
        fighting(Game::setup().mode("waves").mod_script("test", script).map("S.%........").set("health", 10_000));
    game.play_keys("5 wait:5 aim_right:2 right:2").unwrap();
    let heard = printed(&mut game);
    for line in ["rune\t2", "wand", "imp", "gem", "rune\t1"] {
        assert!(heard.iter().any(|said| said == line), "{line} is not in {heard:?}");
    }
}

#[test]
fn better_simulated_players_shoot_better_and_drawing_changes_nothing() {
    let play = |name: &str, draw: bool| {
        let mut game = Game::setup().mode("waves").seed(3).player(Some(name)).set("health", 1000).start().unwrap();
        game.tap("overlay").unwrap();
        let wave = |_| {
            for _ in 0..if draw { 8 } else { 0 } {
                run_ticks(&mut game, 45);
                game.screenshot(320, 240).unwrap();
            }
            next_report(&mut game)
        };
        (0..5).map(wave).last().unwrap()
    };
    let (novice, expert) = (play("novice", false), play("expert", false));
    assert!(number(&expert["overall"]["accuracy"]) > number(&novice["overall"]["accuracy"]) + 0.15);
    assert_eq!(play("expert", true), expert);
    assert_near(number(&expert["wave"]), 5.0);
}

#[test]
fn a_locked_weapon_looks_locked() {
    let mut game = hall().set("countermeasures", "weapon_lockout").start().unwrap();
    let red = |game: &mut Game| count_pixels(&game.screenshot(1000, 800).unwrap(), [0xff, 0x85, 0x7b]);
    let unlocked = red(&mut game);
    game.play_keys("2").unwrap();
    assert!(red(&mut game) > unlocked + 300);
}

fn count(game: &Game, kind: &str) -> usize {
    game.world().actors().filter(|actor| actor.kind() == Some(kind)).count()
}

#[test]
fn an_edit_to_a_countermeasure_takes_effect_in_mid_wave() {
    let mut game = fighting(hall().mod_script("test", DUMMIES).set("countermeasures", "mini_tank,cover_crates"));
    game.play_keys("wait:12").unwrap();
    assert_eq!(count(&game, "base:mini_tank"), 1);
    let edit = "patch.countermeasure('mini_tank', { on_wave = function(_, effect) effect.modify('speed', 2, 60) end })";
    game.reload_script("edit", edit).unwrap();
    assert_eq!((count(&game, "base:mini_tank"), player(&game).current_pace()), (0, 10.4));
    assert_eq!(lua(&mut game, "world:count_tiles('crate')"), 2, "the other goes on as it was");
}

#[test]
fn a_countermeasure_that_fails_is_stopped_and_the_others_go_on() {
    let script = "patch.countermeasure('cover_crates', { on_timer = function() error('oops') end })";
    let mut game =
        hall().mod_script("test", script).set("countermeasures", "cover_crates,speed_pickups").start().unwrap();
    game.play_keys("wait:4").unwrap();
    assert_eq!((game.faults().len(), &*game.faults()[0].mod_name, count(&game, "base:speed")), (1, "test", 1));
}
