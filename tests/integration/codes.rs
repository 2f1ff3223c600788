use mazewright::maze::{CodeError, Fingerprint, Format, LevelCode};
use mazewright::{Game, Playback};

use crate::support::{TestDirectory, assert_has, next_report};

fn maze_of(game: &Game) -> String {
    let (world, mut text) = (game.world(), Vec::new());
    world.map().write(Format::Text, world.board().palette, &mut text).unwrap();
    format!("{:016x}", Fingerprint::default().bytes(&text).finish())
}

fn played(code: &str) -> Game {
    Game::setup().seed(99).level(code.parse().unwrap()).start().unwrap()
}

/// If this fails, players' codes have changed their meaning: see `scripts/modes/adaptive/recipe.lua`.
#[test]
fn codes_of_version_1_make_the_mazes_that_they_always_did() {
    for (code, maze) in include_str!("../fixtures/codes-1.txt").lines().map(|line| line.split_once(' ').unwrap()) {
        assert_eq!(maze_of(&played(code)), maze, "{code}");
    }
}

#[test]
fn every_level_of_a_run_has_a_short_code_that_makes_it_again() {
    for mode in ["adaptive", "classic"] {
        let mut game = Game::setup().mode(mode).seed(5).player(None).start().unwrap();
        for _ in 0..8 {
            let report = next_report(&mut game);
            let code = report["code"].as_str().unwrap();
            assert!(code.len() <= 15 && maze_of(&played(code)) == maze_of(&game), "{code}");
        }
    }
}

#[test]
fn a_code_is_read_as_people_pass_it_on_and_any_one_slip_is_caught() {
    let code = Game::setup().start().unwrap().level_code().unwrap();
    let text = code.to_string();
    for passed_on in [
        text.to_lowercase(),
        text.replace('-', ""),
        format!(" “{}”\n", text.replace('-', " – ")),
        text.replace('1', "l").replace('0', "O"),
    ] {
        assert_eq!(passed_on.parse(), Ok(code), "{passed_on}");
    }
    for (at, _) in text.match_indices(|it: char| it != '-') {
        for slip in "0123456789ABCDEFGHJKMNPQRSTVWXYZ".chars().filter(|&it| !text[at..].starts_with(it)) {
            assert!(format!("{}{slip}{}", &text[..at], &text[at + 1..]).parse::<LevelCode>().is_err());
        }
    }
    assert_eq!(
        ["", "A1-0", "A1-UUUUU-UUUUU"].map(|it| it.parse::<LevelCode>().unwrap_err()),
        [CodeError::Shape, CodeError::Shape, CodeError::Character('U')]
    );
}

#[test]
fn a_code_from_a_newer_generator_or_from_other_mods_says_so() {
    let code_with = |script: &str| Game::setup().mod_script("test", script).start().unwrap().level_code().unwrap();
    let refusal = |code| Game::setup().level(code).start().unwrap_err();
    assert_has(refusal(code_with("patch.mode('adaptive', { code_version = 2 })")), &["newer", "generator 2"]);
    assert_has(refusal(code_with("patch.terrain('mud', { cost = 2 })")), &["other mods"]);
    assert_has(refusal(code_with("patch.mode('adaptive', { code_letter = 'Q' })")), &["start with Q"]);
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_daily_maze_follows_the_date_alone_and_its_run_replays() {
    let test_directory = TestDirectory::new();
    let code = |line: &str| test_directory.run(&format!("sim --json --daily {line}"), "").lines()[0]["code"].clone();
    assert_eq!(code("2027-02-03 --seed 1"), code("2027-02-03 --seed 2"));
    assert_ne!(code("2027-02-03"), code("2027-02-04"));
    assert_eq!(test_directory.run("sim --daily 2027-02-30", "").status, 2);

    let mut game = Game::setup().daily("2027-02-03").player(None).record().start().unwrap();
    next_report(&mut game);
    let (mut playback, mut again) = Playback::start(game.replay().unwrap().clone(), Game::setup()).unwrap();
    while playback.tick(&mut again) {}
    assert_eq!(again.hash(), game.hash());
}
