//! What is kept in the player's folder: settings, mods, statistics and progress.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use super::{Player, Screen, read, write};
use crate::frontend::menu::{Command, Look};
use crate::maze::LevelCode;

fn settings_on_show(player: &Player) -> Vec<(String, serde_json::Value)> {
    let items = player.shell.page().unwrap().rows.into_iter().flatten();
    items
        .filter_map(
            |item| if let Some(Command::Change(it)) = item.command { Some((item.label, it.value)) } else { None },
        )
        .collect()
}

#[test]
fn every_setting_changes_and_is_kept() {
    let home = tempdir().unwrap();
    let mut player = Player::arrive(&home, None);
    player.choose("Settings");
    let before = settings_on_show(&player);
    before.iter().for_each(|(label, _)| player.choose(label));
    let after = settings_on_show(&player);
    assert!(before.len() >= 13 && before.iter().zip(&after).all(|(old, new)| old != new), "{after:?}");

    let mut player = Player::arrive(&home, None);
    player.choose("Settings");
    assert_eq!((settings_on_show(&player), player.notices()), (after, String::new()));
    assert!(player.shell.is_fullscreen() && player.shell.game().vm.theme().id == "base:colour_blind");
}

#[test]
fn a_setting_that_is_changed_in_a_pause_reaches_the_run() {
    let home = tempdir().unwrap();
    write(&home, "settings.yaml", "game_speed: 0.5");
    let mut player = Player::arrive(&home, Some(&|setup| setup.mode("waves").set("challenge", "relaxed")));
    assert!((player.shell.game().world().time() - 0.2).abs() < 0.02);
    player.tap("escape");
    player.choose("Settings");
    player.choose("Challenge");
    assert_eq!(player.shell.session.game.evaluate("base", "world.preferences.challenge").unwrap(), "hard");
    assert!(player.shell.game().world().time() > 0.18, "it is the same run");
}

#[test]
fn a_change_leaves_the_rest_of_a_hand_written_file_as_it_was() {
    let home = tempdir().unwrap();
    let text = "# mine\nvolume: 0.5  # for the baby\n\n# keys\nkeys:\n  adaptive:\n    give_up: [g, F5]\n  gone:mode: { jump: j }\nmod_settings:\n  gone: { a: 1 }\n";
    write(&home, "settings.yaml", text);
    let mut player = Player::arrive(&home, Some(&|setup| setup));
    assert_eq!(player.shell.game().actions_for_key("f5"), ["give_up"]);
    player.tap("escape");
    player.choose("Settings");
    player.choose("Volume");
    player.choose("Fullscreen");
    assert_eq!(read(&home, "settings.yaml"), text.replace("0.5  #", "0.6 #") + "fullscreen: true\n");
}

#[test]
fn a_mistake_is_reported_and_kept_and_only_an_unreadable_file_stops_saving() {
    for (mistake, told) in [
        ("volum: 0.5", "did you mean 'volume'"),
        ("volume: 80", "from 0 to 1"),
        ("challenge: hardd", "did you mean 'hard'"),
        ("theme: colourblind", "base:colour_blind"),
        ("keys: { waves: { fier: x } }", "did you mean 'fire'"),
        ("keys: { waves: { fire: spacebar } }", "did you mean 'space'"),
        ("mods: { lava: maybe }", "true or false"),
        ("mod_settings: { machinery: { renamed: 1 } }\nmods: { machinery: true }", "unknown setting 'renamed'"),
        ("version: 2", "version 1 only"),
        ("\tvolume: 1", "tab"),
    ] {
        let (home, text) = (tempdir().unwrap(), format!("reduced_motion: true\n{mistake}\n"));
        write(&home, "settings.yaml", &text);
        let mut player = Player::arrive(&home, None);
        assert!(
            player.notices().contains("settings.yaml:2: ") && player.notices().contains(told),
            "{}",
            player.notices()
        );
        assert_eq!(player.shell.session_factory.accessibility.reduced_motion, !mistake.starts_with('\t'));
        player.tap("f11");
        let is_readable = !mistake.starts_with('\t') && !mistake.starts_with("version");
        assert!(player.shell.is_fullscreen() && player.notices().contains("not saved") != is_readable, "{mistake}");
        assert_eq!(read(&home, "settings.yaml"), text + if is_readable { "fullscreen: true\n" } else { "" });
    }
}

#[test]
fn a_mod_is_switched_on_set_up_and_switched_off() {
    let home = tempdir().unwrap();
    let mut player = Player::arrive(&home, None);
    player.choose("Mods");
    ["dark", "lava", "machinery"].into_iter().for_each(|name| player.choose(name));
    player.choose("Settings");
    player.choose("Belts");

    let mut player = Player::arrive(&home, None);
    player.choose("The dark");
    let game = &mut player.shell.session.game;
    assert!(game.mode_id() == "dark:dark" && game.vm.find_mod_index("lava").is_err());
    assert_eq!(game.evaluate("machinery", "settings.belts").unwrap(), 0.4);
}

#[test]
fn a_dropped_zip_is_installed_and_a_broken_mod_is_explained() {
    let (home, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    write(&home, "mods/bad/mod.yaml", "name: bad\nversion: 1\napi: 1");
    write(&home, "mods/bad/init.lua", "\nnonsense()");
    write(&elsewhere, "pink/mod.yaml", "name: pink\nversion: 2\napi: 1\nsettings: { motto: hello }");
    write(&elsewhere, "pink/theme.yaml", "base:dusk: { player: pink }");
    let source = crate::mods::DiscoveredMod::at(&elsewhere.path().join("pink")).read.unwrap();
    fs::write(elsewhere.path().join("pink.zip"), crate::mods::write_zip("pink", &source.files).unwrap()).unwrap();

    let mut player = Player::arrive(&home, None);
    player.shell.take_file(&elsewhere.path().join("pink/mod.yaml"));
    assert!(player.notices().contains("not installed"));
    player.shell.take_file(&elsewhere.path().join("pink.zip"));
    assert_eq!((player.screen(), player.shell.game().vm.theme().player.0), (Some(Screen::Mods), [255, 192, 203, 255]));
    player.choose("Settings");
    player.choose("Motto");
    player.shell.type_text(" there");
    player.tap("enter");
    assert_eq!(player.shell.session.game.evaluate("pink", "settings.motto").unwrap(), "hello there");
    player.back();
    player.choose("⚠ 1 error");
    assert!(player.labels().iter().any(|label| label.contains("init.lua:2: attempt to call")));
}

#[test]
fn the_daily_maze_and_a_plain_code_are_the_same_whatever_mods_are_on() {
    let (plain, modded) = (tempdir().unwrap(), tempdir().unwrap());
    write(&modded, "settings.yaml", "mods: { lava: false, garden: true, machinery: true }");
    let code = |home, wanted: &dyn Fn(_) -> _| -> LevelCode {
        Player::arrive(home, Some(wanted)).shell.game().level_code().unwrap()
    };
    let daily = code(&plain, &|setup| setup.daily("2027-03-01"));
    assert_eq!(code(&modded, &|setup| setup.daily("2027-03-01")), daily);
    assert_eq!(code(&modded, &|setup| setup.level(daily)), daily);
    assert_ne!(code(&plain, &|setup| setup.daily("2027-03-02")), daily);

    let foreign = code(&modded, &|setup| setup.difficulty(0.8));
    let mut player = Player::arrive(&plain, None);
    player.choose("Level code");
    player.shell.type_text(&foreign.to_string());
    player.tap("enter");
    assert!(player.labels().iter().any(|label| label.contains("other mods")));
}

#[test]
fn two_copies_at_once_lose_nothing_and_the_statistics_have_it_all() {
    let home = tempdir().unwrap();
    let mut both = [(); 2].map(|()| Player::arrive(&home, Some(&|setup| setup)));
    for turn in [0, 1, 1, 0] {
        both[turn].win(0.0);
        both[turn].tap("enter");
    }
    both[0].tap("f11");
    both[1].tap("escape");
    both[1].choose("Settings");
    both[1].choose("Aim help");
    assert!(read(&home, "settings.yaml").ends_with("fullscreen: true\naim_help: false\n"));

    let mut player = Player::arrive(&home, None);
    player.choose("Statistics");
    let items: Vec<_> = player.shell.page().unwrap().rows.into_iter().flatten().collect();
    let look = |label: &str| &items.iter().find(|item| item.label == label).unwrap().look;
    assert!(matches!(look("Won"), Look::Figure(count) if count == "4"));
    assert!(matches!(look("Best score"), Look::Figure(score) if score.parse::<f64>().unwrap() > 0.9));
    assert!(matches!(look("Your skill"), Look::Plot(series) if series.values.len() == 4));
    player.back();
    player.choose("Continue");
    let saved = &player.state()["adaptive"];
    assert_eq!((&saved["totals"]["won"], saved["history"].as_array().unwrap().len()), (&json!(4), 4));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_while_play_goes_on_and_nothing_is_lost_once_there_is_room() {
    let home = tempdir().unwrap();
    let mut player = Player::arrive(&home, Some(&|setup| setup));
    std::os::unix::fs::symlink("/dev/full", home.path().join("progress/base.adaptive.json.part")).unwrap();
    player.win(0.0);
    assert!(player.notices().contains("No space left"), "{}", player.notices());
    player.tap("enter");
    player.win(0.0);
    assert_eq!(read(&home, "telemetry/base.adaptive.jsonl").lines().count(), 2);
    assert_eq!(Player::arrive(&home, Some(&|setup| setup)).state()["adaptive"]["totals"]["won"], 2);
}

#[test]
fn files_of_each_format_open_whole() {
    let home = tempdir().unwrap();
    write(&home, "settings.yaml", include_str!("../../../tests/fixtures/settings-1.yaml"));
    write(&home, "telemetry/base.adaptive.jsonl", include_str!("../../../tests/fixtures/log-1.jsonl"));
    let code = include_str!("../../../tests/fixtures/codes-1.txt").split(' ').next().unwrap();
    write(&home, &format!("ghosts/{code}.json"), include_str!("../../../tests/fixtures/ghost-1.json"));
    let mut player = Player::arrive(&home, Some(&|setup| setup.level(code.parse().unwrap())));
    assert_eq!(player.notices(), "");
    assert_eq!(player.shell.game().scene_builder().viewer.ghost.map(|ghost| ghost.seconds), Some(0.05));
    assert_eq!(player.shell.game().actions_for_key("i"), ["up"]);
    assert_eq!(player.shell.session_factory.accessibility.text_size, 1.5);
    player.shell.open(Screen::Statistics);
    assert_eq!(player.shell.menus[0].statistics.won, 2);
}

#[test]
fn each_mode_has_its_own_progress_by_any_name() {
    let home = tempdir().unwrap();
    let script = "state.runs = 0
        local counting = { on_start = function(world) state.runs = state.runs + 1 world:save() end, draw = function() end }
        define.mode('own', counting)
        patch.mode('backdrop', counting)
        patch.mode('backdrop', { on_tick = function() end })";
    for (mode, runs) in
        [("own", 1), ("backdrop", 1), ("counter:own", 2), ("base:backdrop", 2), ("own", 3), ("backdrop", 3)]
    {
        let mut player = Player::arrive(&home, Some(&|setup| setup.mod_script("counter", script).mode(mode)));
        assert_eq!(player.shell.game().state("counter")["runs"], runs, "{mode}");
        player.shell.close();
    }
}
