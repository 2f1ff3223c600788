use std::fs;
use std::io::{BufRead, BufReader};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use mazewright::maze::Random;
use mazewright::{Game, Progress, SaveFile, json};

use crate::support::{TestDirectory, assert_has, in_another_process};

fn some_progress() -> Progress {
    let script = "state.odd = { 0.1 + 0.2, -1 / 0, 2 ^ 60, { [0] = 'é', ['#'] = 'inf' } }";
    let mut game = Game::setup().mod_script("keeper", script).start().unwrap();
    game.play_keys("r enter r").unwrap();
    game.progress()
}

/// A folder whose `save.json` holds [`some_progress`].
fn saved() -> TestDirectory {
    let test_directory = TestDirectory::new();
    let (mut file, progress, notice) = SaveFile::open(test_directory.path("save.json"));
    assert_eq!((progress, notice), (Progress::default(), None));
    file.write(&some_progress()).unwrap();
    test_directory
}

#[test]
fn progress_comes_back_exactly() {
    let (_, progress, notice) = SaveFile::open(saved().path("save.json"));
    assert_eq!((&progress, notice), (&some_progress(), None));
    let game = Game::setup()
        .progress(progress.clone())
        .mod_script("keeper", "assert(state.odd[4]['#'] == 'inf' and state.odd[2] < 0)")
        .start();
    assert_eq!(game.unwrap().state("keeper")["odd"][0], 0.1 + 0.2);
    let without = Game::setup().progress(progress).start().unwrap();
    assert!(without.state("keeper")["odd"].is_array(), "a mod that is off keeps its state");
}

#[test]
fn a_damaged_save_is_set_aside_and_the_last_good_one_is_used() {
    let good = fs::read_to_string(saved().path("save.json")).unwrap();
    let altered = good.replace("\"levels\":2", "\"levels\":\"x\"");
    for damaged in [&good.as_bytes()[..good.len() / 2], b"", b"[]", &[0xff, 0, 7], altered.as_bytes()] {
        let test_directory = saved();
        test_directory.write("save.json.damaged-1", "an earlier casualty");
        let (_, progress, notice) = SaveFile::open(test_directory.write("save.json", damaged));
        assert_eq!(progress, some_progress());
        assert_has(notice.unwrap(), &["save.json.damaged-2", "last good save"]);
        assert_eq!(fs::read(test_directory.path("save.json.damaged-2")).unwrap(), damaged);
    }
}

#[test]
fn a_save_from_a_newer_version_is_left_untouched() {
    let (test_directory, newer) = (saved(), json!({ "version": 3, "anything": [] }).to_string());
    let (mut file, progress, notice) = SaveFile::open(test_directory.write("save.json", &newer));
    assert_has(notice.unwrap(), &["newer", "will not be saved"]);
    file.write(&progress).unwrap();
    assert_eq!(fs::read_to_string(test_directory.path("save.json")).unwrap(), newer);
}

#[test]
fn the_save_is_whole_at_every_moment_of_writing() {
    let (test_directory, progress) = (saved(), some_progress());
    let (mut file, ..) = SaveFile::open(test_directory.path("save.json"));
    let whole = fs::read(test_directory.path("save.json")).unwrap();
    let is_reading = AtomicBool::new(true);
    let write_count = AtomicUsize::new(0);
    let mut partial_read_count = 0;
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| {
            while is_reading.load(Ordering::Relaxed) {
                file.write(&progress).unwrap();
                write_count.fetch_add(1, Ordering::Relaxed);
            }
        });
        // The writer runs until the reader stops it, so the reads always overlap the writes.
        for read_count in 0.. {
            partial_read_count += usize::from(fs::read(test_directory.path("save.json")).ok().as_ref() != Some(&whole));
            if writer.is_finished() || (read_count >= 1000 && write_count.load(Ordering::Relaxed) >= 100) {
                break;
            }
        }
        is_reading.store(false, Ordering::Relaxed);
    });
    assert_eq!(partial_read_count, 0);
}

#[test]
fn a_process_that_is_killed_while_saving_200_times_always_leaves_a_save_that_opens() {
    if let Ok(path) = std::env::var("ROLE") {
        let (mut file, progress, _) = SaveFile::open(path);
        println!("\nsaving");
        return (0..10_000).for_each(|_| file.write(&progress).unwrap());
    }
    let (test_directory, random) = (saved(), &mut Random::new(1, "kills"));
    for _ in 0..200 {
        let mut saver = in_another_process(test_directory.path("save.json").to_str().unwrap()).unwrap();
        let mut said = BufReader::new(saver.stdout.take().unwrap()).lines();
        assert!(said.any(|line| line.unwrap() == "saving"));
        std::thread::sleep(Duration::from_micros(random.below(3000)));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        let (_, progress, notice) = SaveFile::open(test_directory.path("save.json"));
        assert!(notice.is_none() && progress != Progress::default(), "{notice:?}");
    }
    assert_eq!(SaveFile::open(test_directory.path("save.json")).1, some_progress());
    assert!(fs::read_dir(test_directory.path("")).unwrap().count() <= 5, "drafts do not pile up");
}

#[test]
fn a_save_in_format_1_opens_whole() {
    let test_directory = TestDirectory::new();
    let (_, progress, notice) =
        SaveFile::open(test_directory.write("save.json", include_str!("../fixtures/progress-1.json")));
    assert_eq!(notice, None);
    let mut game = Game::setup().progress(progress).start().unwrap();
    game.play_keys("r").unwrap();
    assert_eq!(game.state("base")["adaptive"]["totals"]["levels"], 3);
}

#[test]
fn two_copies_add_up_totals_keep_the_better_best_and_join_their_histories() {
    let test_directory = TestDirectory::new();
    let script = "state.totals, state.best, state.history, state.met = { games = 0 }, 0, {}, {}";
    let open = || {
        let (file, progress, notice) = SaveFile::open(test_directory.path("save.json"));
        assert_eq!(notice, None);
        (file, Game::setup().mod_script("m", script).progress(progress).start().unwrap())
    };
    let mut copies = [open(), open()];
    for (copy, score) in [(0, 5), (1, 9), (0, 7), (0, 1), (1, 2)] {
        let (file, game) = &mut copies[copy];
        let line = "state.totals.games, state.best, state.last, state.met['s' .. S] = state.totals.games + 1, math.max(state.best, S), S, true
            table.insert(state.history, S) if #state.history > 2 then table.remove(state.history, 1) end";
        game.evaluate("m", &line.replace('S', &score.to_string())).unwrap();
        file.write(&game.progress()).unwrap();
    }
    let met = json!({ "s1": true, "s2": true, "s5": true, "s7": true, "s9": true });
    let merged = json!({ "totals": { "games": 5 }, "best": 9, "history": [5, 9, 7, 1, 2], "last": 2, "met": met });
    assert_eq!(open().1.state("m"), merged);
}
