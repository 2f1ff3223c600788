use mazewright::{Game, Setup, Value, json};

use crate::support::{TestDirectory, assert_has, assert_near, lua, next_report, number};
use crate::waves::{RUN, await_fight, fighting, win_wave};

/// By axis, then low or high style, then low or high skill.
const ANSWERS: [[[&str; 2]; 2]; 3] = [
    [["speed_pickups", "dart_enemies"], ["cover_crates", "spread_enemies"]],
    [["damage_pickups", "mini_tank"], ["slower_spawns", "slow_on_hit"]],
    [["free_ammo", "ammo_limits"], ["swap_bonus", "weapon_lockout"]],
];

/// Round numbers, with which skill is the z-score of accuracy alone.
const PLAIN: &str = "local unused = { mean = 1, deviation = 1, weight = 0 }
    patch.calibration('playstyle', {
        measures = { accuracy = { mean = 0.5, deviation = 0.1, weight = 1 }, time = unused, rolling_time = unused, distance = unused },
        skill = { cut = 0, deviation = 1 },
    })";

fn wave(skilled: bool, [moves, is_hit, switches]: [bool; 3]) -> Value {
    let seconds = if skilled { 12.0 } else { 60.0 };
    let moving = seconds * if moves { 0.9 } else { 0.1 };
    json!({
        "shots": 100, "hits": if skilled { 95 } else { 15 }, "seconds": seconds,
        "distance": moving * 4.5, "moving_seconds": moving,
        "damage_taken": if is_hit { seconds * 3.0 } else { 0.0 },
        "weapon_switches": if switches { seconds / 2.0 } else { 0.0 },
    })
}

fn mixes() -> impl Iterator<Item = (Value, Value)> {
    (0..16).map(|bits: usize| {
        let (skill, style) = (bits & 1, [1, 2, 3].map(|bit| bits >> bit & 1));
        let expected = (0..3).map(|axis| format!("base:{}", ANSWERS[axis][style[axis]][skill])).collect();
        (wave(skill == 1, style.map(|side| side == 1)), expected)
    })
}

fn judge(game: &mut Game, wave: &Value) -> Value {
    game.ask_director(wave).unwrap();
    game.ask_director(wave).unwrap()
}

/// The judgement after each pair of waves with so many hits in a hundred.
fn by_accuracy(setup: Setup, hits: &[u32]) -> Vec<Value> {
    let mut game = setup.director("playstyle").mod_script("plain", PLAIN).start().unwrap();
    let mut figures = wave(true, [true; 3]);
    hits.iter()
        .map(|&hits| {
            figures["hits"] = hits.into();
            judge(&mut game, &figures)
        })
        .collect()
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn all_sixteen_mixes_choose_the_right_three() {
    let test_directory = TestDirectory::new();
    for (wave, expected) in mixes() {
        let mut game = Game::setup().director("playstyle").start().unwrap();
        assert_eq!(judge(&mut game, &wave)["countermeasures"], expected, "{wave}");
        let lines = test_directory.run("director playstyle", &format!("{wave}\n{wave}\n{wave}\n")).lines();
        let chosen: Vec<&Value> = lines.iter().map(|line| &line["countermeasures"]).collect();
        assert_eq!(chosen, [&json!([]), &expected, &expected]);
        assert!(lines[1]["difficulty"].is_number() && lines[1]["reason"].as_str().unwrap().contains("You"));
    }
}

#[test]
fn zero_shots_idle_time_or_seconds_are_judged() {
    for (changes, movement) in [
        (json!({ "shots": 0, "hits": 0 }), "high"),
        (json!({ "moving_seconds": 60 }), "high"),
        (json!({ "shots": 0, "hits": 0, "seconds": 0, "moving_seconds": 0, "distance": 0 }), "low"),
    ] {
        let mut figures = wave(false, [true; 3]);
        figures.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let decision = judge(&mut Game::setup().director("playstyle").start().unwrap(), &figures);
        assert_eq!(
            (decision["countermeasures"].as_array().unwrap().len(), &decision["axes"][0]["side"]),
            (3, &json!(movement))
        );
        assert!(decision["skill"]["z"].is_number(), "{decision}");
    }
}

#[test]
fn skill_is_the_weighted_sum_and_a_usual_late_wave_is_no_worse_than_an_early_one() {
    let skill_at = |first: u32| {
        let mut game = Game::setup().director("playstyle").start().unwrap();
        let usual = game.field("calibration", "playstyle", "usual").unwrap().0;
        let mut decision = Value::Null;
        for number_of_wave in [first, first + 1] {
            let mut figures = wave(true, [true; 3]);
            figures["wave"] = number_of_wave.into();
            for name in ["seconds", "distance"] {
                let expected =
                    number(&usual[name]["first"]) + number(&usual[name]["per_wave"]) * f64::from(number_of_wave - 1);
                figures[name] = (expected * 1.1).into();
            }
            decision = game.ask_director(&figures).unwrap();
        }
        let weights = [("accuracy", 0.3), ("time", 0.25), ("rolling_time", 0.25), ("distance", 0.2)];
        let sum: f64 = weights.iter().map(|(name, weight)| weight * number(&decision["scores"][name])).sum();
        assert_near(number(&decision["skill"]["value"]), sum);
        sum
    };
    assert_near(skill_at(1), skill_at(21));
}

#[test]
fn a_player_on_the_boundary_does_not_flip_back_and_forth() {
    let sides = |setup: Setup| -> Vec<Value> {
        by_accuracy(setup.set("foresight", 0), &[51, 49, 51, 49, 45])
            .iter()
            .map(|it| it["skill"]["side"].clone())
            .collect()
    };
    assert_eq!(sides(Game::setup()), ["high", "high", "high", "high", "low"]);
    assert_eq!(sides(Game::setup().set("margin", 0)), ["high", "low", "high", "low", "low"]);
}

#[test]
fn strength_grows_with_the_distance_from_the_cut_point() {
    let strength = |hits| number(&by_accuracy(Game::setup(), &[hits])[0]["strengths"]["base:weapon_lockout"]);
    assert!(strength(51) < strength(55) && strength(55) < strength(60));
    assert_near(strength(90), 1.0);
}

#[test]
fn the_trend_notices_who_is_improving() {
    let last = |hits: &[u32]| by_accuracy(Game::setup(), hits).pop().unwrap();
    let (rising, steady) = (last(&[30, 37, 44, 49]), last(&[49, 49, 49, 49]));
    assert_eq!([&rising["skill"]["side"], &steady["skill"]["side"]], ["high", "low"]);
    assert_has(&rising["reason"], &["improving"]);
}

#[test]
fn the_later_mod_replaces_a_countermeasure_and_a_mod_can_add_an_axis() {
    let rival = "define.countermeasure('fog', { axis = 'movement', style = 'high', skill = 'high' })";
    let axis = "define.axis('trigger', { cut = 50, measure = function(_, sum) return sum('shots') end })
        define.countermeasure('jam', { axis = 'trigger', style = 'high', skill = 'high' })";
    let setup = Game::setup().director("playstyle").mod_script("b", rival).mod_script("a", rival).mod_script("c", axis);
    let decision = judge(&mut setup.start().unwrap(), &wave(true, [true; 3]));
    assert_eq!(decision["countermeasures"], json!(["b:fog", "base:slow_on_hit", "base:weapon_lockout", "c:jam"]));
}

#[test]
fn in_play_it_judges_every_second_wave_and_its_choice_holds_until_the_next() {
    let mut game = Game::setup().mode("waves").seed(2).player(None).set("health", 1000).start().unwrap();
    let waves: Vec<Value> = (0..5).map(|_| next_report(&mut game)).collect();
    let judged: Vec<bool> = waves.iter().map(|wave| wave["judgement"].is_object()).collect();
    assert_eq!(judged, [false, true, false, true, false]);
    let chosen =
        [json!([]), waves[1]["judgement"]["countermeasures"].clone(), waves[3]["judgement"]["countermeasures"].clone()];
    for (index, wave) in waves.iter().enumerate() {
        assert_eq!(wave["countermeasures"], chosen[index / 2]);
    }
}

#[test]
fn a_new_run_starts_with_a_clean_slate() {
    let mut game = fighting(Game::setup().mode("waves"));
    for _ in 0..3 {
        win_wave(&mut game);
        await_fight(&mut game);
    }
    assert_eq!(lua(&mut game, &format!("#{RUN}.active")), 3);
    lua(&mut game, "world:seated():hurt(1000)");
    game.play_keys("enter").unwrap();
    game.take_events();
    let first = win_wave(&mut game);
    assert_eq!((&first["countermeasures"], &first["judgement"]), (&json!([]), &Value::Null));
}
