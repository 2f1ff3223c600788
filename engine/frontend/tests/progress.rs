//! What a run in the window may and may not change in the player's directory.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use super::{Player, read, write};
use crate::Setup;

fn list_files(home: &TempDir, directory: &str) -> Vec<String> {
    let entries = fs::read_dir(home.path().join(directory)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.ends_with(".lock"));
    names.sort();
    names
}

fn install_mod(home: &TempDir, name: &str, script: &str) {
    write(home, &format!("mods/{name}/mod.yaml"), &format!("name: {name}\nversion: 1\napi: 1"));
    write(home, &format!("mods/{name}/init.lua"), script);
}

#[test]
fn practice_changes_neither_the_save_nor_its_spare_nor_a_ghost() {
    let home = tempdir().unwrap();
    Player::arrive(&home, Some(&|setup| setup)).win(0.0);
    let read_saves =
        || ["progress/base.adaptive.json", "progress/base.adaptive.json.bak"].map(|name| read(&home, name));
    let expected = (read_saves(), list_files(&home, "ghosts"));
    let practices: [fn(Setup) -> Setup; 2] = [|setup| setup.difficulty(0.05), |setup| setup.set("challenge", "hard")];
    for practice in practices {
        let mut player = Player::arrive(&home, Some(&practice));
        player.tap("escape");
        player.choose("Settings");
        player.choose("Challenge");
        player.back();
        player.back();
        player.win(0.0);
        player.shell.close();
        assert_eq!((read_saves(), list_files(&home, "ghosts")), expected);
        assert!(read(&home, "telemetry/base.adaptive.jsonl").lines().last().unwrap().contains(r#""practice":true"#));
    }
}

#[test]
fn every_mode_saves_the_state_of_mods_when_a_level_ends() {
    for (mode, ending) in [
        ("arena", "state.arena.length = 1"),
        ("adaptive", "world:seated():hurt(1000)"),
        ("waves", "world:seated():hurt(1000)"),
        ("classic", "world:seated():move_to(world.goal)"),
        ("rooms", "state.rooms.race.ends_at = 0"),
    ] {
        let home = tempdir().unwrap();
        install_mod(&home, "counter", "state.count = 0");
        let mut player = Player::arrive(&home, Some(&|setup| setup.mode(mode)));
        player.shell.session.game.evaluate("counter", "state.count = 5").unwrap();
        player.shell.session.game.evaluate("base", ending).unwrap();
        player.wait(0.3);
        player.shell.close();
        assert_eq!(
            Player::arrive(&home, Some(&|setup| setup.mode(mode))).shell.game().state("counter")["count"],
            5,
            "{mode}"
        );
    }
}

#[test]
fn the_mods_screen_resets_one_mods_data_in_every_mode() {
    let home = tempdir().unwrap();
    for name in ["aaa", "bbb"] {
        install_mod(&home, name, "state.count = 0");
    }
    let count_and_save = |mode: &str| {
        let mut player = Player::arrive(&home, Some(&|setup| setup.mode(mode)));
        for name in ["aaa", "bbb"] {
            player.shell.session.game.evaluate(name, "state.count = state.count + 1 world:save()").unwrap();
        }
        player.tap("escape");
        player.choose("Title screen");
        player
    };
    count_and_save("classic").shell.close();
    let mut player = count_and_save("adaptive");
    player.choose("Mods");
    player.choose("About");
    player.choose("Reset saved data");
    player.choose("Cancel");
    assert!(read(&home, "progress/base.classic.json").contains("aaa"));
    player.choose("Reset saved data");
    player.choose("Reset");
    player.shell.close();
    assert!(!read(&home, "progress/base.classic.json.bak").contains("aaa"));
    for mode in ["classic", "adaptive"] {
        let player = Player::arrive(&home, Some(&|setup| setup.mode(mode)));
        assert_eq!(["aaa", "bbb"].map(|name| player.shell.game().state(name)["count"].clone()), [0, 1], "{mode}");
    }
}

#[test]
fn a_run_with_a_speed_mod_has_a_ghost_of_its_own() {
    let home = tempdir().unwrap();
    let code = Player::arrive(&home, Some(&|setup| setup.difficulty(0.0))).shell.game().level_code().unwrap();
    let race = || {
        let mut player = Player::arrive(&home, Some(&|setup| setup.level(code)));
        let rival_seconds = player.shell.game().scene_builder().viewer.ghost.map(|ghost| ghost.seconds);
        player.win(0.0);
        rival_seconds
    };
    assert_eq!(race(), None);
    let unmodded_ghost = read(&home, &format!("ghosts/{code}.json"));
    install_mod(&home, "fast", "patch.mode('adaptive', { on_tick = function(world) world:seated().pace = 60 end })");
    let unmodded_seconds = race().unwrap();
    assert!(race().unwrap() < unmodded_seconds);
    assert_eq!(read(&home, &format!("ghosts/{code}.json")), unmodded_ghost);
}

#[test]
fn rotation_deletes_only_the_replays_that_the_game_named() {
    let home = tempdir().unwrap();
    let replay = include_bytes!("../../../tests/fixtures/adaptive-1.replay");
    let own_names = [
        "run-1000000000000-base.adaptive-MY-BEST.replay",
        "run-1000000000000-base.adaptive.gif",
        "run-1000000000000-base.adaptive.replay.bak",
        "run-1000000000000-my.best.replay",
    ];
    let generated_names = (1..=25).map(|number| format!("run-10000000000{number:02}-base.adaptive.replay"));
    fs::create_dir(home.path().join("replays")).unwrap();
    for name in generated_names.clone().chain(own_names.map(String::from)) {
        fs::write(home.path().join("replays").join(name), replay).unwrap();
    }
    Player::arrive(&home, Some(&|setup| setup)).shell.close();
    let expected: Vec<String> = own_names.map(String::from).into_iter().chain(generated_names.skip(6)).collect();
    assert_eq!(list_files(&home, "replays").split_last().unwrap().1, expected);
}

#[test]
fn a_directory_of_the_first_release_opens_whole() {
    let home = tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-1/home");
    for (name, entry) in crate::mods::list_entries(&fixture).map(Result::unwrap) {
        write(&home, &name, &fs::read_to_string(entry.path()).unwrap());
    }
    for (mode, key) in [("adaptive", "totals"), ("adaptive", "history"), ("classic", "totals"), ("waves", "best")] {
        let save: serde_json::Value = read(&home, &format!("progress/base.{mode}.json")).parse().unwrap();
        let saved_value = &save["mods"]["base"][mode][key];
        let player = Player::arrive(&home, Some(&|setup| setup.mode(mode)));
        assert!(!saved_value.is_null() && player.notices().is_empty(), "{mode}: {}", player.notices());
        assert_eq!(&player.state()[mode][key], saved_value, "{mode}");
    }
    for mode in ["adaptive", "arena", "classic", "waves"] {
        let mut player = Player::arrive(&home, Some(&|setup| setup.mode(mode)));
        player.shell.open(super::Screen::Statistics);
        let line_count = read(&home, &format!("telemetry/base.{mode}.jsonl")).lines().count();
        assert_eq!(json!(player.shell.menus[0].statistics.played), json!(line_count), "{mode}");
    }
    let ghost_names = list_files(&home, "ghosts");
    assert_eq!(ghost_names.len(), 2);
    for name in ghost_names {
        let code = name.trim_suffix(".json").parse().unwrap();
        let player = Player::arrive(&home, Some(&|setup| setup.level(code)));
        assert!(player.shell.game().scene_builder().viewer.ghost.is_some(), "{name}");
    }
}
