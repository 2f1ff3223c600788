use std::fs;
use std::io::{BufRead, BufReader, Write};

use mazewright::{Value, json};

use crate::support::{TestDirectory, assert_has, assert_near, count_pixels, number};

#[test]
fn sim_repeats_itself_in_another_process_and_leaves_the_players_folder_alone() {
    let test_directory = TestDirectory::new();
    let sim = |seed| test_directory.run(&format!("sim adaptive --levels 4 --json --seed {seed}"), "").lines();
    let levels = sim(u64::MAX);
    assert_eq!(levels, sim(u64::MAX));
    assert_ne!(levels[0]["hash"], sim(u64::MAX - 1)[0]["hash"]);
    for (level, line) in (1..).zip(&levels) {
        assert_eq!((&line["level"], &line["outcome"]), (&json!(level), &json!("won")));
        assert!(line["ticks"].is_u64() && line["difficulty"].is_f64());
    }
    assert!(levels.len() == 4 && !test_directory.path("home").exists());
}

#[test]
fn sim_plays_keys_on_a_map_and_takes_a_picture() {
    let test_directory = TestDirectory::new();
    test_directory.write("map.txt", "\u{feff}S~.\r\n##G\r\n");
    let line = &test_directory.run("sim --map map.txt --keys right,d --png shot.png --json", "").lines()[0];
    assert_eq!((&line["outcome"], &line["position"], &line["cost"]), (&json!("unfinished"), &json!([2, 0]), &json!(6)));
    assert!(count_pixels(&fs::read(test_directory.path("shot.png")).unwrap(), [0x8b, 0x5a, 0x2b]) > 1000);
    assert_has(test_directory.run("sim --map map.txt --keys right*2,down", "").out, &["level 1 won"]);
}

#[test]
fn a_script_error_is_told_once_and_fails_sim_after_the_run() {
    let test_directory = TestDirectory::new();
    test_directory.write_mod(
        "noisy",
        "init.lua",
        "print('\\27[2Jhi')\npatch.terrain('path', { on_enter = function() error('boom') end })",
    );
    let outcome = test_directory.run("sim --mod noisy --levels 2 --json", "");
    assert_eq!((outcome.status, outcome.out.lines().count(), outcome.errors.matches("boom").count()), (1, 2, 1));
    assert_has(&outcome.errors, &["noisy/init.lua:1: \u{fffd}[2Jhi", "mod noisy: init.lua:2: boom", "traceback"]);
}

#[test]
fn installed_mods_load_only_when_named() {
    let test_directory = TestDirectory::new();
    test_directory.write_mod("home/mods/chatty", "init.lua", "print('here')");
    assert_eq!(test_directory.run("sim --json", "").errors, "");
    assert_has(test_directory.run("sim --json --mod chatty", "").errors, &["here"]);
}

#[test]
fn generate_describes_the_level_that_sim_plays() {
    let test_directory = TestDirectory::new();
    let levels = test_directory.run("generate --mode adaptive --difficulty 0.8 --seed 10 --count 3 --json", "").lines();
    let level = &levels[2];
    assert_eq!((&level["seed"], &level["start"], &level["goal"]), (&json!(12), &json!([1, 1]), &json!([37, 37])));
    assert_eq!((&level["legend"]["*"]["slide"], &level["legend"]["^"]["cost"]), (&json!(true), &json!(10)));
    assert_eq!(
        level["optimal_cost"],
        test_directory.run("sim --difficulty 0.8 --seed 12 --json", "").lines()[0]["cost"]
    );

    for out in ["level.txt", "level.png"] {
        test_directory
            .run(&format!("generate --mode adaptive --difficulty 0.8 --seed 12 --json --out {out}"), "")
            .lines();
    }
    assert_eq!(
        json!(fs::read_to_string(test_directory.path("level.txt")).unwrap().lines().collect::<Vec<_>>()),
        level["rows"]
    );
    assert_eq!(test_directory.run("sim --map level.txt --json", "").lines()[0]["cost"], level["optimal_cost"]);
    assert!(count_pixels(&fs::read(test_directory.path("level.png")).unwrap(), [0xff, 0x45, 0]) > 1000);
}

#[test]
fn director_answers_each_line_before_reading_the_next() {
    let test_directory = TestDirectory::new();
    let mut child = test_directory.command(&["director", "base:threshold"]).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for expected in [0.324, 0.348] {
        write!(input, "\r\n{{\"precision\": 1, \"speed\": 0.9, \"level\": 3}}\r\n").unwrap();
        let decision: Value = output.next().unwrap().unwrap().parse().unwrap();
        assert_near(number(&decision["difficulty"]), expected);
        assert!(decision["countermeasures"] == json!([]) && decision["reason"].as_str().unwrap().contains("harder"));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn mistakes_get_a_cause_and_the_right_exit_status() {
    let test_directory = TestDirectory::new();
    test_directory.write("bad.txt", "S.\n.?\n");
    test_directory.write_mod("broken", "init.lua", "\nlocal = 1");
    test_directory.write("empty.maze", " \n");
    test_directory.write("good.txt", "S.G");
    let aliases = format!("a: &a [{}]\nb: [{}]", "1,".repeat(50_000), "*a,".repeat(30_000));
    test_directory.write_mod("aliased", "terrain.yaml", aliases);
    for (line, input, status, message) in [
        ("solve empty.maze", "", 1, "empty.maze:1: the map is empty"),
        #[cfg(unix)]
        ("solve /dev/zero", "", 1, "may be 512 MB at most"),
        ("sim --mod aliased", "", 1, "aliases expand this file to more than 2 MB"),
        ("sim rooms --map good.txt", "", 2, "base:rooms builds its own levels"),
        ("sim rooms --mod garden --map garden", "", 2, "cannot play a map"),
        ("play", "", 1, "`mazewright sim`"),
        ("sim adaptiv", "", 2, "did you mean 'base:adaptive'?"),
        ("sim --difficulty 1.5", "", 2, "from 0 to 1"),
        ("sim --director threshold --set windw=2", "", 2, "did you mean 'window'?"),
        ("sim --director threshold --set window=0", "", 2, "window must be a whole number of 1 or more"),
        ("sim arena --player novice", "", 2, "base:arena has base:arena_regular"),
        ("sim --keys rihgt", "", 2, "did you mean 'right'?"),
        ("sim --map bad.txt", "", 1, "bad.txt:2: no terrain has the symbol '?'"),
        ("sim --map none.txt", "", 1, "none.txt"),
        ("sim --mod broken", "", 1, "mod broken: init.lua:2:"),
        ("sim --mod ./nowhere", "", 1, "no such folder"),
        ("generate --mode adaptive --out level.gif", "", 2, ".png or .svg"),
        ("director threshold", "\n{oops", 1, "line 2: this is not JSON"),
        ("director threshold", "{\"precision\": \"high\", \"speed\": 1}", 1, "precision must be a number"),
    ] {
        let outcome = test_directory.run(line, input);
        assert_eq!((outcome.status, &*outcome.out), (status, ""), "{line}: {}", outcome.errors);
        assert_has(outcome.errors, &[message]);
    }
}
