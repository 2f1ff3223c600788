use std::process::Command;
use std::{assert_matches, fs};

use mazewright::{Error, Event, Game, Playback, Replay, Value, json};

use crate::support::{Outcome, TestDirectory, assert_has, run_ticks};

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn every_mode_replays_to_the_same_result() {
    let test_directory = TestDirectory::new();
    for mode in ["adaptive", "waves", "classic", "rooms", "arena"] {
        let played =
            test_directory.run(&format!("sim {mode} --seed 5 --levels 2 --json --record a.replay"), "").lines();
        let again = test_directory.run("replay a.replay --json", "").lines().remove(0);
        let hashes = |levels: &[Value]| {
            levels.iter().map(|level| level["hash"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
        };
        assert_eq!(hashes(again["levels"].as_array().unwrap()), hashes(&played), "{mode}");
        assert!(fs::metadata(test_directory.path("a.replay")).unwrap().len() < 100_000, "{mode}");
    }
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_changed_script_is_named_and_it_plays_up_to_the_first_difference() {
    let test_directory = TestDirectory::new();
    test_directory.write("map.txt", "S..~~G");
    test_directory.write_mod("mine", "init.lua", "patch.terrain('mud', { speed = 0.5 })");
    test_directory.run("sim --mod mine --map map.txt --keys right:2 --json --record a.replay", "").lines();
    test_directory.write_mod("mine", "init.lua", "patch.terrain('mud', { speed = 0.5 }) -- a comment");
    let harmless = test_directory.run("replay a.replay --mod mine", "");
    assert_eq!(harmless.status, 0, "{}", harmless.errors);
    assert_has(harmless.errors, &["mine/init.lua"]);

    test_directory.write_mod("mine", "init.lua", "patch.terrain('mud', { speed = 0.2 })");
    let outcome = test_directory.run("replay a.replay --mod mine --json", "");
    let tick = outcome.out.parse::<Value>().unwrap()["first_difference"].as_u64().unwrap();
    assert!((10..=20).contains(&tick), "the mud is reached after two tiles, not at tick {tick}");
    assert_has(&outcome.errors, &["mine/init.lua", &format!("tick {tick} of")]);
    assert_eq!(outcome.status, 1);
    assert_has(test_directory.run("replay a.replay", "").errors, &["mine (missing)"]);
}

#[test]
fn a_live_edit_ends_the_recording_and_says_so() {
    let mut game = Game::setup().mod_script("test", "").record().start().unwrap();
    run_ticks(&mut game, 10);
    game.reload_script("test", "patch.terrain('mud', { cost = 2 })").unwrap();
    run_ticks(&mut game, 10);
    assert!(game.take_events().iter().any(|event| matches!(event, Event::RecordingEnded(_))));
    assert_eq!(game.replay().unwrap().ticks(), 10);
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let replay = Replay::from_bytes(include_bytes!("../fixtures/adaptive-1.replay")).unwrap();
    let (mut playback, mut game) = Playback::start(replay, Game::setup()).unwrap();
    while playback.tick(&mut game) {}
    assert!(playback.position() > 30 && playback.first_difference().is_none());
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_damaged_file_is_refused_by_name() {
    let (test_directory, whole) = (TestDirectory::new(), include_bytes!("../fixtures/adaptive-1.replay"));
    for bytes in [&b""[..], b"hello", &whole[..whole.len() / 2]] {
        test_directory.write("a.replay", bytes);
        assert_has(test_directory.run("replay a.replay", "").errors, &["a.replay", "damaged"]);
    }
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_match_is_filmed_in_full_hd_at_18_frames_a_second() {
    let test_directory = TestDirectory::new();
    test_directory.run("arena builtin:champion builtin:random --ticks 18 --json --video a.mp4", "").lines();
    let options = "-v error -show_entries stream=width,height,r_frame_rate,nb_frames -of csv=p=0".split(' ');
    let probed = Command::new("ffprobe").args(options).arg(test_directory.path("a.mp4")).output().unwrap();
    assert_eq!(Outcome::from(probed).out.trim(), "1920,1080,18/1,72");
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_gif_needs_no_ffmpeg_and_an_mp4_says_so_before_the_match() {
    let test_directory = TestDirectory::new();
    test_directory.write("a.replay", include_bytes!("../fixtures/adaptive-1.replay"));
    let without_ffmpeg =
        |words: &[&str]| Outcome::from(test_directory.command(words).env("PATH", "").output().unwrap());
    without_ffmpeg(&["replay", "a.replay", "--json", "--video", "a.gif"]).lines();
    let mut gif = gif::Decoder::new(fs::File::open(test_directory.path("a.gif")).unwrap()).unwrap();
    let frames: Vec<_> = std::iter::from_fn(|| gif.read_next_frame().unwrap().cloned()).collect();
    assert!(frames.len() > 30 && frames[0].buffer != frames[frames.len() - 1].buffer);

    test_directory.write("bot.sh", ": > started");
    assert_has(without_ffmpeg(&["arena", "/bin/sh bot.sh", "--video", "a.mp4"]).errors, &["ffmpeg", ".gif"]);
    assert!(!test_directory.path("started").exists() && !test_directory.path("a.mp4").exists());
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_script_error_during_a_replay_is_reported() {
    let test_directory = TestDirectory::new();
    test_directory.write_mod("mine", "init.lua", "patch.terrain('path', { on_enter = function() error('boom') end })");
    assert_eq!(test_directory.run("sim --mod mine --record a.replay", "").status, 1);
    let outcome = test_directory.run("replay a.replay --mod mine", "");
    assert_eq!(outcome.status, 1);
    assert_has(outcome.errors, &["mod mine: init.lua:1: boom"]);
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_replay_uses_whichever_copy_of_lava_it_was_recorded_with() {
    let test_directory = TestDirectory::new();
    test_directory.write("map.txt", "S^G");
    test_directory.write_mod("home/mods/lava", "init.lua", "define.terrain('lava', { symbol = '^', speed = 0.9 })");
    for option in ["--mod lava", ""] {
        test_directory.run(&format!("sim {option} --map map.txt --keys right*2 --json --record a.replay"), "").lines();
        let result = test_directory.run("replay a.replay --json", "").lines().remove(0);
        assert_eq!((&result["matches"], &result["changed"]), (&json!(true), &json!([])), "{option}");
    }
}

#[test]
fn a_recording_ends_before_it_is_too_large_to_open() {
    let mut game = Game::setup().record().start().unwrap();
    for _ in 0..140 {
        game.hear(7, "x".repeat(1 << 20));
        game.tick();
    }
    assert!(game.take_events().iter().any(|event| matches!(event, Event::RecordingEnded(_))));
    assert!(Replay::from_bytes(&game.replay().unwrap().to_bytes()).unwrap().ticks() > 100);
}

#[test]
fn the_input_of_every_seat_is_recorded() {
    let script =
        "define.mode('duel', { seats = 2, actions = { right = 'right', down = 'down' }, on_start = function(world)
        world:load_map('S....\\n.....\\n....G') world:spawn({ seat = 1 }) world:spawn({ seat = 2, radius = 0.3 })
    end })";
    let setup = Game::setup().mod_script("duel", script);
    let mut game = setup.clone().mode("duel").record().start().unwrap();
    game.seat_input(1).unwrap().hold("right").unwrap();
    game.play_keys("down").unwrap();
    game.seat_input(1).unwrap().release("right").unwrap();
    game.seat_input(1).unwrap().tilt(0.0, 1.0);
    game.play_keys("right").unwrap();
    let position = game.world().seated(1).unwrap().position();
    assert!(position.x > 0.6 && position.y > 0.6, "{position:?}");
    assert_matches!(game.seat_input(2), Err(Error::SeatOutOfRange { seat_index: 2, seat_count: 2 }));

    let replay = Replay::from_bytes(&game.replay().unwrap().to_bytes()).unwrap();
    let (mut playback, mut replayed_game) = Playback::start(replay, setup).unwrap();
    while playback.tick(&mut replayed_game) {}
    assert_eq!((playback.first_difference(), replayed_game.hash()), (None, game.hash()));
}
