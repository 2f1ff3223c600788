//! No command destroys a file, or reports success for work that failed.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use crate::support::{Outcome, TestDirectory, assert_has};

fn read_all_files(directory: &TestDirectory) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(directory.path("")).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap())).collect()
}

/// Runs a command whose standard output has no reader, and returns its exit status.
fn run_with_closed_stdout(directory: &TestDirectory, line: &str) -> i32 {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Outcome::from(directory.command(&Vec::from_iter(line.split(' '))).stdout(writer).output().unwrap()).status
}

#[test]
fn a_bad_output_is_refused_before_the_work_and_nothing_is_changed() {
    let directory = TestDirectory::new();
    directory.write("level.txt", "S.G");
    fs::hard_link(directory.path("level.txt"), directory.path("link.txt")).unwrap();
    for name in ["my_bot.py", "notes.txt", "fake.png", "fake.gif", "fake.mp4", "fake.svg", "index.html", "fake.zip"] {
        directory.write(name, "print('Something that took a week to write')");
    }
    directory.write("log.jsonl", "{}");
    directory.write_mod("art", "terrain.yaml", "base:mud: { image: tile.png }");
    directory.run("generate --size 5x5 --json --out art/tile.png", "").lines();
    directory.run("mod pack art --json", "").lines();
    directory.run("sim --json --record locked.replay", "").lines();
    let mut permissions = fs::metadata(directory.path("locked.replay")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(directory.path("locked.replay"), permissions).unwrap();
    directory.write("maze-3.txt", "A shopping list");
    let files = read_all_files(&directory);

    for (line, expected) in [
        ("sim --map level.txt --record level.txt", "level.txt is an input"),
        ("sim --map level.txt --record ./link.txt", "link.txt is an input"),
        ("solve level.txt --out level.txt", "is an input"),
        ("calibrate log.jsonl --out log.jsonl", "is an input"),
        ("arena --record my_bot.py ./my_bot.py", "is an input"),
        ("sim --mod art --png art/tile.png", "is an input"),
        ("mod pack art-1.0.0.zip", "is an input"),
        ("arena --record my_bot.py builtin:random", "is not a replay"),
        ("sim --png fake.png", "is not a PNG"),
        ("arena builtin:random --video fake.mp4", "is not an MP4"),
        ("replay locked.replay --video fake.gif", "is not a GIF"),
        ("generate --size 5x5 --out fake.svg", "is not an SVG"),
        ("generate --size 5x5 --out notes.txt", "is not a maze"),
        ("generate --size 5x5 --seed 1 --count 3 --out maze.txt", "maze-3.txt exists"),
        ("playtest --out index.html", "is not a playtest report"),
        ("calibrate --simulate 1 --out notes.txt", "is not a calibration"),
        ("mod pack art --out fake.zip", "is not a zip"),
        ("sim --record locked.replay", "is read-only"),
        ("sim --record art", "is a directory"),
        ("sim --record both.png --png both.png", "two outputs"),
        ("arena builtin:random --record missing/a.replay", "missing/a.replay cannot be written"),
    ] {
        let outcome = directory.run(line, "");
        assert!(outcome.status != 0 && outcome.out.is_empty(), "{line}: {outcome:?}");
        assert_has(outcome.errors, &[expected]);
        assert!(read_all_files(&directory) == files, "{line}");
    }
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_kind() {
    let directory = TestDirectory::new();
    directory.write_mod("mine", "init.lua", "");
    for line in [
        "sim --mod mine --record a.replay --png mine/shot.png",
        "generate --mode adaptive --difficulty 1 --out a.txt",
        "generate --size 5x5 --out a.maze",
        "generate --size 5x5 --out a.mm",
        "generate --size 5x5 --out a.svg",
        "playtest classic --seeds 1 --levels 1",
        "mod pack mine",
    ] {
        for seed in [1, 2] {
            let outcome = directory.run(&format!("{line} --seed {seed}"), "");
            assert_eq!(outcome.status, 0, "{line}: {}", outcome.errors);
        }
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_command_keeps_the_earlier_video_and_writes_the_replay_so_far() {
    let directory = TestDirectory::new();
    directory.write_mod("mine", "init.lua", "patch.bot('random', { answer = function() print('playing') end })");
    directory.run("arena builtin:random --ticks 1 --json --video a.mp4", "").lines();
    let files = read_all_files(&directory);
    for (line, signal) in [
        ("arena builtin:random --mod mine --ticks 600000 --video a.mp4 --record a.replay", "INT"),
        ("sim arena --mod mine --set red=random --set ticks=600000 --record a.replay", "TERM"),
    ] {
        let mut process = directory.command(&Vec::from_iter(line.split(' '))).spawn().unwrap();
        let mut errors = BufReader::new(process.stderr.take().unwrap()).lines();
        assert_has(errors.next().unwrap().unwrap(), &["playing"]);
        crate::support::send_signal(process.id(), signal);
        errors.for_each(drop);
        assert_eq!(process.wait().unwrap().code(), Some(130), "{line}");
        assert_eq!(directory.run("replay a.replay --mod mine --json", "").lines()[0]["matches"], true);
        fs::remove_file(directory.path("a.replay")).unwrap();
        assert!(read_all_files(&directory) == files, "{line}");
    }
}

#[test]
fn a_closed_standard_output_changes_neither_the_status_nor_the_files() {
    let directory = TestDirectory::new();
    directory.write_mod("faulty", "init.lua", "patch.terrain('path', { on_enter = function() error('boom') end })");
    directory.write("faulty/tests/a.lua", "test('passes', function() end) test('fails', function() expect(1, 2) end)");
    for (line, expected_status) in [
        ("mod test faulty", 1),
        ("sim --mod faulty --levels 3", 1),
        ("sim --levels 3", 0),
        ("sim classic --levels 1000000", 141),
        ("generate --size 5x5 --count 1000000000", 0),
        ("generate --size 5x5 --seed 1 --count 3 --out maze.txt", 0),
        ("sim classic --levels 30 --record a.replay", 0),
    ] {
        assert_eq!(run_with_closed_stdout(&directory, line), expected_status, "{line}");
    }
    assert!(directory.path("maze-3.txt").exists());
    assert_eq!(directory.run("replay a.replay --json", "").lines()[0]["levels"].as_array().unwrap().len(), 30);
}

#[test]
fn a_zip_has_the_licences_and_names_what_it_leaves_out() {
    let directory = TestDirectory::new();
    directory.write_mod("mine", "init.lua", "");
    for name in ["LICENSE-MIT", "LICENSE-Apache-2.0", "COPYING", "COPYING.LESSER", "deploy.py", "license.sh"] {
        directory.write(&format!("mine/{name}"), "text");
    }
    let list_zip = || {
        let archive = zip::ZipArchive::new(fs::File::open(directory.path("mine-1.0.0.zip")).unwrap()).unwrap();
        archive.file_names().map(|name| name.unwrap().replace("mine/", "")).collect::<Vec<_>>().join(" ")
    };
    assert_has(directory.run("mod pack mine", "").out, &["Left out", "deploy.py, license.sh"]);
    assert_eq!(list_zip(), "COPYING COPYING.LESSER LICENSE-Apache-2.0 LICENSE-MIT init.lua mod.yaml");

    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;

        symlink(directory.write("NOTICE", "text"), directory.path("mine/NOTICE")).unwrap();
        directory.run("mod pack mine --json", "").lines();
        assert_has(list_zip(), &["NOTICE"]);
        directory.write("private/key.txt", "secret");
        for (target, link) in [("private/key.txt", "LICENSE"), ("private/key.txt", "util.lua"), ("private", "art")] {
            let link_path = directory.path(&format!("mine/{link}"));
            symlink(directory.path(target), &link_path).unwrap();
            assert_has(directory.run("mod pack mine", "").errors, &[link, "symbolic link"]);
            fs::remove_file(link_path).unwrap();
        }
    }
}
