//! Getting about by keyboard, gamepad and mouse.

use tempfile::tempdir;

use super::{KEYBOARD, MODES, PAD, Player, Screen, read};
use crate::frontend::Viewer;
use crate::frontend::WindowCommand;
use crate::maze::Cell;
use crate::script::keys;
use crate::world::Point;
use crate::{Game, Playback};

fn cell(player: &Player) -> Cell {
    player.shell.game().world().seated(0).unwrap().cell()
}

#[test]
fn one_press_starts_play_and_every_screen_and_mode_is_reached_by_keys_alone_or_by_a_pad_alone() {
    for keys in [KEYBOARD, PAD] {
        let home = tempdir().unwrap();
        let mut player = Player { keys, ..Player::arrive(&home, None) };
        let pause = if keys == PAD { "pad_start" } else { "escape" };
        player.tap(keys[4]);
        assert_eq!((player.screen(), player.shell.game().mode_id()), (None, "base:adaptive"));
        for mode in MODES {
            player.tap(pause);
            player.choose("Title screen");
            player.choose(&keys::capitalised(mode));
            assert_eq!((player.screen(), player.shell.game().mode_id()), (None, &*format!("base:{mode}")));
        }
        player.tap(pause);
        player.choose("Title screen");
        for (label, screen) in [
            ("Level code", Screen::Code),
            ("Statistics", Screen::Statistics),
            ("Mods", Screen::Mods),
            ("Settings", Screen::Settings),
        ] {
            player.choose(label);
            assert_eq!(player.screen(), Some(screen));
            player.back();
        }
        player.choose("Quit");
        assert!(player.shell.take_window_commands().contains(&WindowCommand::Quit));
    }
}

#[test]
fn every_action_of_every_mode_is_within_reach_of_a_pad() {
    let home = tempdir().unwrap();
    let player = Player::arrive(&home, None);
    for mode in crate::frontend::pages::modes(player.shell.game()) {
        for (action, bound) in mode.rules().unwrap().actions {
            let is_in_menu = mode.data["menu"].as_array().unwrap().iter().any(|it| *it == *action);
            let has_stick_or_cycle = action.starts_with("aim_") || action.starts_with("weapon_");
            assert!(
                is_in_menu || has_stick_or_cycle || bound.iter().any(|key| keys::is_on_pad(key)),
                "{} {action}",
                mode.id
            );
        }
    }
}

#[test]
fn a_stick_moves_through_menus_and_steers_a_walker() {
    let home = tempdir().unwrap();
    let mut player = Player::arrive(&home, None);
    player.shell.move_sticks(Point::new(0.2, 0.9), None);
    player.shell.move_sticks(Point::default(), None);
    assert_eq!(player.shell.menus[0].focus, player.place_of("Classic"));

    let mut player = Player::arrive(&home, Some(&|setup| setup.map("S...\n...G")));
    player.shell.move_sticks(Point::new(0.9, 0.2), None);
    player.wait(0.6);
    assert_eq!(cell(&player), Cell::new(3, 0));
}

#[test]
fn the_mouse_alone_chooses_steers_pauses_and_acts() {
    let home = tempdir().unwrap();
    let mut player = Player::arrive(&home, None);
    player.click("Settings");
    player.click("Aim help");
    assert!(read(&home, "settings.yaml").contains("aim_help: false"));
    player.click_at(player.shell.menus[1].way_back.centre());
    player.click("Rooms");
    assert_eq!(player.shell.game().mode_id(), "base:rooms");

    let mut player = Player::arrive(&home, Some(&|setup| setup.map("S....\n####.\nG....")));
    player.shell.move_pointer([720.0, 360.0]);
    player.shell.press("mouseleft", None);
    player.wait(0.7);
    player.shell.release("mouseleft");
    assert_eq!(cell(&player).x, 4);
    player.click_at([960.0, 43.0]);
    assert_eq!(player.screen(), Some(Screen::Pause));
    player.click("Give up");
    assert_eq!(player.state()["adaptive"]["level"]["result"]["ending"], "gave_up");
    player.wait(0.5);
    player.click_at([770.0, 760.0]);
    assert_eq!(player.state()["adaptive"]["level"]["number"], 2);
}

#[test]
fn a_pause_or_a_lost_focus_stops_every_mode_and_then_the_drawing() {
    let home = tempdir().unwrap();
    for mode in MODES {
        let mut player = Player::arrive(&home, Some(&|setup| setup.mode(mode)));
        let stops: [&dyn Fn(&mut Player); 3] =
            [&|it| it.tap("p"), &|it| it.shell.set_focus(false), &|it| it.shell.look_away()];
        for stop in stops {
            stop(&mut player);
            let before = player.shell.game().hash();
            player.wait(2.2);
            assert!(player.shell.game().hash() == before && player.shell.is_settled(), "{mode}");
            player.shell.set_focus(true);
            player.tap(if player.screen().is_some() { "p" } else { "left" });
            player.wait(0.2);
            assert!(player.shell.game().hash() != before && !player.shell.is_settled(), "{mode}");
        }
    }
}

#[test]
fn continue_goes_back_into_the_run_or_else_to_the_mode_last_played() {
    let home = tempdir().unwrap();
    let mut player = Player::arrive(&home, Some(&|setup| setup.mode("classic")));
    player.tap("x");
    player.win(0.0);
    let before = player.shell.game().hash();
    player.tap("escape");
    player.choose("Title screen");
    player.choose("Continue Classic");
    assert_eq!(player.shell.game().hash(), before);

    let mut player = Player::arrive(&home, None);
    player.tap("enter");
    assert_eq!(player.state()["classic"]["totals"]["won"], 1);
}

#[test]
fn a_key_that_is_taken_changes_places_and_both_are_kept() {
    let home = tempdir().unwrap();
    let mut player = Player::arrive(&home, Some(&|setup| setup.map("S..G")));
    player.tap("escape");
    player.choose("Controls");
    player.choose("→   D");
    player.tap("r");
    player.choose("(Y)");
    player.tap("pad_righttrigger2");

    let mut player = Player::arrive(&home, Some(&|setup| setup.map("S..G")));
    player.tap("r");
    player.wait(0.2);
    assert_eq!(cell(&player), Cell::new(1, 0));
    let actions = |key| player.shell.game().actions_for_key(key);
    assert_eq!(
        [actions("right"), actions("pad_righttrigger2"), actions("d")],
        [vec!["give_up"], vec!["give_up"], vec![]]
    );
    player.shell.game().scene_builder().written = Some(Vec::new());
    player.shell.game().scene_builder().forget_kept();
    player.frame();
    let hints: Vec<_> =
        player.shell.game().scene_builder().written.take().into_iter().flatten().map(|text| text.3).collect();
    assert!(hints.join(" ").contains("← ↑ ↓ R move") && hints.join(" ").contains("→ give up"), "{hints:?}");
}

#[test]
fn a_code_is_copied_and_typed_in_with_a_pad_and_its_ghost_is_raced() {
    let home = tempdir().unwrap();
    let mut player = Player::arrive(&home, Some(&|setup| setup));
    let (map, code) =
        (player.shell.game().world().map().clone(), player.shell.game().level_code().unwrap().to_string());
    player.tap("escape");
    player.choose("Copy level code");
    assert!(player.shell.take_window_commands().contains(&WindowCommand::Copy(code.clone())));
    player.back();
    player.win(1.0);
    let slow = player.state()["adaptive"]["level"]["result"]["time"].as_f64().unwrap();

    let mut player = Player { keys: PAD, ..Player::arrive(&home, None) };
    player.choose("Level code");
    code.chars().for_each(|letter| player.choose(&letter.to_string()));
    assert_eq!(player.shell.menus[1].typed, code);
    player.choose("Play");
    let ghost = |player: &Player| player.shell.game().scene_builder().viewer.ghost.unwrap();
    assert_eq!((player.shell.game().world().map(), ghost(&player).at), (&map, [1.5, 1.5]));
    assert!((ghost(&player).seconds - slow).abs() < 0.02);
    player.win(0.0);
    assert!(ghost(&player).at != [1.5, 1.5]);
    player.tap("pad_south");
    assert!(ghost(&player).seconds < slow - 0.9, "the faster run is the ghost now");
    player.win(2.0);
    let again = Player::arrive(&home, Some(&|setup| setup.level(code.parse().unwrap())));
    assert!(ghost(&again).seconds < slow - 0.9, "a slower one is not");
    assert_eq!(Player::arrive(&home, Some(&|setup| setup)).state()["adaptive"]["totals"]["levels"], 1);
}

#[test]
fn a_replay_of_any_mode_can_be_wound_back() {
    for mode in MODES {
        let mut recorded = Game::setup().mode(mode).player(None).record().start().unwrap();
        (0..60).for_each(|_| recorded.tick());
        let (playback, game) = Playback::start(recorded.replay().unwrap().clone(), Game::setup()).unwrap();
        let home = tempdir().unwrap();
        let mut player = Player::arrive(&home, None);
        let session = player.shell.session_factory.host(game, Box::new(Viewer::new(playback)), None);
        player.shell.show(session);
        player.wait(0.5);
        player.tap("left");
        assert!(player.shell.game().world().tick < 10, "{mode}");
        assert_eq!(player.shell.game().faults(), [], "{mode}");
    }
}
