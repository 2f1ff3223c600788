use std::fs;

use mazewright::{Game, json};

use crate::support::{TestDirectory, assert_has, number};

#[test]
fn the_results_and_the_report_are_the_same_on_any_number_of_threads() {
    let test_directory = TestDirectory::new();
    let [one, three] = [1, 3].map(|threads| {
        let outcome = test_directory.run(&format!("playtest adaptive --seeds 3 --levels 3 --threads {threads}"), "");
        (outcome, fs::read_to_string(test_directory.path("playtest-adaptive.html")).unwrap())
    });
    assert_eq!((&one, one.0.status), (&three, 0));
    assert_has(&one.0.out, &["simulated players", "base:novice", "base:expert", "Win rate"]);
    assert!(one.1.matches("<figure>").count() == 4 && !one.1.contains("http") && !one.1.contains("<script"));
}

#[test]
fn it_compares_with_and_without_a_mod_or_two_directors() {
    let test_directory = TestDirectory::new();
    test_directory.write_mod("slog", "init.lua", "patch.terrain('path', { speed = settings.speed })");
    test_directory.write("slog/mod.yaml", "name: slog\nversion: 1\napi: 1\nsettings: { speed: 1 }");
    let lines = test_directory
        .run("playtest --mod slog --set speed=0.2 --player expert --seeds 4 --levels 2 --json", "")
        .lines();
    assert_eq!(
        [&lines[0]["side"], &lines[1]["side"], &lines[0]["score"]],
        [&json!("without"), &json!("with mod"), &json!(1.0)]
    );
    assert!(number(&lines[1]["changes"]["score"][0]) < -0.05);

    let lines = test_directory
        .run(
            "playtest --director threshold --director flow --set window=2 --player expert --seeds 2 --levels 4 --json",
            "",
        )
        .lines();
    assert!(number(&lines[1]["by_level"]["difficulty"][3]) > number(&lines[0]["by_level"]["difficulty"][3]) + 0.3);
    assert_eq!(test_directory.run("playtest --director threshold --director flow --set windw=2", "").status, 2);
}

#[test]
fn it_plots_the_countermeasures_chosen_in_waves() {
    let test_directory = TestDirectory::new();
    test_directory.run("playtest waves --player expert --seeds 1 --levels 3 --out w.html --json", "").lines();
    assert_has(
        fs::read_to_string(test_directory.path("w.html")).unwrap(),
        &["Countermeasures chosen", "class=\"bar\""],
    );
}

#[test]
fn a_softlock_in_one_seed_of_a_hundred_is_found_with_the_command_that_shows_it() {
    let roll = "state.roll = math.random()";
    let planted = Game::setup().seed(37).mod_script("trap", roll).start().unwrap().state("trap")["roll"].clone();
    for (deed, problem) in [
        ("actor:slow(0, 1e9)", "tick limit"),
        ("world:set_tile(world.goal, 'wall')", "no way on to the goal"),
        ("error('<b>boom</b>')", "<b>boom</b>"),
    ] {
        let test_directory = TestDirectory::new();
        let script = format!(
            "{roll} patch.terrain('path', {{ on_enter = function(world, actor) if state.roll == {planted} then {deed} end end }})"
        );
        test_directory.write_mod("trap", "init.lua", script);
        let outcome =
            test_directory.run("playtest --mod trap --player novice --seeds 100 --levels 1 --difficulty 0 --json", "");
        let problems: Vec<mazewright::Value> = outcome.out.lines().skip(2).map(|line| line.parse().unwrap()).collect();
        assert_eq!((outcome.status, problems.len(), &problems[0]["seed"]), (1, 1, &json!(37)));
        assert_has(&problems[0]["problem"], &[problem]);
        let shown =
            test_directory.run(problems[0]["command"].as_str().unwrap().strip_prefix("mazewright ").unwrap(), "");
        assert_has(shown.out + &shown.errors, &[problem]);
        assert!(
            test_directory.path("problem.png").exists()
                && !fs::read_to_string(test_directory.path("playtest-adaptive.html")).unwrap().contains("<b>")
        );
    }
}
