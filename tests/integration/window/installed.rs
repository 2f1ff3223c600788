//! `tools/check-installs` runs these on each way of installing the game.

use std::fs;

use super::desktop::Window;
use super::{MAGENTA, MUD, report};
use crate::support::{TestDirectory, assert_has};

const PLAY_BUTTON: [u8; 3] = [0xff, 0xd2, 0x1f];
const FLOOR: [u8; 3] = [0xe4, 0xdf, 0xd0];

#[test]
fn every_mode_is_played_to_an_end_with_no_checkout() {
    for mode in ["adaptive", "waves", "classic", "rooms", "arena"] {
        let levels = TestDirectory::new().run(&format!("sim {mode} --seed 1 --json"), "").lines();
        assert!(levels[0]["ticks"].as_u64() > Some(100), "{mode}");
    }
}

#[test]
fn every_mode_starts_from_the_title_and_a_users_mod_reloads() {
    let test_directory = TestDirectory::new();
    let script = |color: &str| format!("patch.terrain('mud', {{ color = '{color}' }})");
    let file = test_directory.write_mod("home/mods/mine", "init.lua", script("#8b5a2b")).join("init.lua");
    let window = Window::open(test_directory.command(&["--seed", "3", "--json"]));
    for (card, mode) in ["Adaptive", "Waves", "Classic", "Rooms", "Arena"].into_iter().enumerate() {
        window.wait_for_title("Mazewright");
        window.wait_for_color("the title shows", PLAY_BUTTON, true);
        window.xdotool(&[&["key", "Down", "Left", "Left"][..], &vec!["Right"; card], &["Return"]].concat());
        window.wait_for_title(&format!("Mazewright: {mode}"));
        window.wait_for_color("the maze shows", FLOOR, true);
        if card == 0 {
            window.wait_for_color("mud is brown", MUD, true);
            fs::write(&file, script("magenta")).unwrap();
            window.wait_for_color("the edit shows", MAGENTA, true);
            window.xdotool(&["key", "r"]);
            assert_eq!(report(&window, 1)["ending"], "gave_up");
        }
        window.xdotool(&["key", "Escape", "Up", "Up", "Right", "Return"]);
    }
    window.wait_for_title("Mazewright");
    assert_eq!(window.heard("error: mod"), Vec::<String>::new());
    assert!(test_directory.path("home/progress/base.adaptive.json").exists());
}

#[test]
fn help_has_examples_of_real_options_and_completions_know_the_options() {
    let test_directory = TestDirectory::new();
    assert_has(test_directory.run("completions bash", "").out, &["--daily", "tournament"]);
    for command in [
        "",
        "play",
        "sim",
        "generate",
        "solve",
        "director",
        "calibrate",
        "playtest",
        "replay",
        "arena",
        "tournament",
        "mod",
    ] {
        let help = test_directory.run(&format!("{command} --help"), "").out;
        let examples = help.split_once("Examples:\n").unwrap().1;
        let own = examples.lines().filter_map(|line| line.rsplit("mazewright ").next());
        for option in own.flat_map(str::split_whitespace).filter(|word| word.starts_with("--") && !command.is_empty()) {
            assert!(help.matches(option).count() > examples.matches(option).count(), "{command} {option}");
        }
    }
}
