use std::fs;

use mazewright::maze::Random;
use mazewright::{Game, Value, json};

use crate::support::{TestDirectory, assert_has, number};

/// Runs of six waves that take 10 s and 2 s more each, by players whose skill shows only in their accuracy.
fn log() -> String {
    let random = &mut Random::new(1, "log");
    let mut lines = String::new();
    for seed in 0..80 {
        let skill = random.unit();
        for wave in 1..=6 {
            let seconds = (8.0 + 2.0 * f64::from(wave)) * (0.9 + 0.2 * random.unit());
            let line = json!({
                "seed": seed, "wave": wave, "shots": 100, "hits": 20.0 + 60.0 * skill, "seconds": seconds,
                "distance": 40.0 * random.unit(), "moving_seconds": seconds * 0.75, "damage_taken": seconds / 2.0,
                "weapon_switches": 0, "player": { "skill": skill },
            });
            lines += &format!("{line}\n");
        }
    }
    lines
}

fn fit(test_directory: &TestDirectory, options: &str) -> Value {
    test_directory.run(&format!("calibrate --json {options}"), "").lines()[0]["base:playstyle"].take()
}

#[test]
fn it_recovers_what_a_log_was_made_with() {
    let test_directory = TestDirectory::new();
    test_directory.write("log.jsonl", log());
    let fitted = fit(&test_directory, "log.jsonl");
    for (pointer, expected, tolerance) in [
        ("/usual/seconds/first", 10.0, 0.3),
        ("/usual/seconds/per_wave", 2.0, 0.1),
        ("/measures/accuracy/mean", 0.5, 0.05),
        ("/measures/accuracy/deviation", 0.173, 0.02),
        ("/measures/accuracy/weight", 0.3, 0.0),
        ("/axes/base:movement/cut", 3.0, 0.001),
        ("/axes/base:damage/cut", 30.0, 0.001),
    ] {
        assert!((number(fitted.pointer(pointer).unwrap()) - expected).abs() <= tolerance, "{pointer} in {fitted}");
    }
    assert!(number(&fit(&test_directory, "log.jsonl --fit-weights")["measures"]["accuracy"]["weight"]) > 0.95);

    test_directory.write("torn.jsonl", format!("\u{feff}{}{{\"seed\": 9, \"wa", log().replace('\n', "\r\n")));
    assert_eq!(fit(&test_directory, "torn.jsonl"), fitted);
    assert_has(test_directory.run("calibrate torn.jsonl", "").errors, &["torn.jsonl:481:"]);
}

#[test]
fn the_players_own_log_becomes_a_mod_that_loads() {
    let test_directory = TestDirectory::new();
    assert_has(test_directory.run("calibrate", "").errors, &["no log yet"]);
    test_directory.write("home/telemetry/base.waves.jsonl", log());
    let fitted = fit(&test_directory, "--install");
    let game = Game::setup().mod_folder(test_directory.path("home/mods/my_calibration")).start().unwrap();
    assert_eq!(game.field("calibration", "base:playstyle", "usual").unwrap().0, fitted["usual"]);
}

#[test]
fn simulated_runs_repeat_and_are_called_simulated() {
    let test_directory = TestDirectory::new();
    let options = "--simulate 6 --levels 4 --seed 1 --out fit.yaml";
    assert_eq!(fit(&test_directory, options), fit(&test_directory, options));
    assert_has(fs::read_to_string(test_directory.path("fit.yaml")).unwrap(), &["simulated players"]);
}

#[test]
fn reports_that_cannot_be_fitted_are_refused() {
    let test_directory = TestDirectory::new();
    test_directory.write("short.jsonl", log().lines().take(3).collect::<Vec<_>>().join("\n"));
    test_directory.write("unknown.jsonl", log().replace("skill", "name"));
    test_directory.write("odd.jsonl", log() + "{\"outcome\": \"Won\"}");
    for (line, cause) in [
        ("short.jsonl", "needs 5 pairs"),
        ("odd.jsonl", "a report has 'Won'"),
        ("unknown.jsonl --fit-weights", "known skill"),
    ] {
        let outcome = test_directory.run(&format!("calibrate {line}"), "");
        assert_eq!((outcome.status, &*outcome.out), (1, ""));
        assert_has(outcome.errors, &[cause]);
    }
}
