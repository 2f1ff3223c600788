//! What a tournament leaves in its directory.

use std::fs;

use super::FifoSignal;
use crate::support::{Outcome, TestDirectory, assert_has, send_signal};

fn list_replays(directory: &TestDirectory, subdirectory: &str) -> Vec<String> {
    let entries = fs::read_dir(directory.path(subdirectory)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".replay"));
    names.sort();
    names
}

fn read_column(directory: &TestDirectory, file: &str, column: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_path(directory.path(file)).unwrap();
    let index = reader.headers().unwrap().iter().position(|heading| heading == column).unwrap();
    reader.records().map(|record| record.unwrap()[index].to_owned()).collect()
}

#[test]
fn an_interrupted_tournament_keeps_its_finished_matches_apart_from_the_previous_one() {
    let directory = TestDirectory::new();
    directory.run("tournament builtin:random builtin:explorer builtin:champion --mazes 1 --ticks 5 --json", "").lines();
    let previous_table = fs::read(directory.path("tournament/matches.csv")).unwrap();

    // The bot plays two matches, and holds the third up.
    let fifo = FifoSignal::create(&directory);
    let script = "echo >> starts\n[ $(wc -l < starts) -gt 2 ] && echo > fifo && exec sleep 60\nwhile read -r line; do echo; done";
    directory.write("bot.sh", script);
    let mut command = directory.command(&["tournament", "sh bot.sh", "builtin:random", "--ticks", "40"]);
    let process = command.env("RAYON_NUM_THREADS", "1").spawn().unwrap();
    fifo.wait();
    let concurrent = directory.run("tournament builtin:random builtin:explorer", "");
    assert_has(concurrent.errors, &["another tournament is writing here"]);
    send_signal(process.id(), "INT");

    let outcome = Outcome::from(process.wait_with_output().unwrap());
    assert_eq!(outcome.status, 130);
    assert_has(outcome.errors, &["2 of 6 matches", "previous-1"]);
    let replays = ["maze1-bot1-bot2.replay", "maze1-bot2-bot1.replay"];
    assert_eq!(read_column(&directory, "tournament/matches.csv", "replay"), replays);
    assert_eq!(list_replays(&directory, "tournament"), replays);
    assert_eq!(read_column(&directory, "tournament/standings.csv", "rank").len(), 2);
    assert_eq!(fs::read(directory.path("tournament/previous-1/matches.csv")).unwrap(), previous_table);
    assert_eq!(list_replays(&directory, "tournament/previous-1").len(), 6);
}

#[test]
fn bots_with_one_name_are_told_apart() {
    let directory = TestDirectory::new();
    directory.run("tournament builtin:random builtin:random --mazes 1 --ticks 5 --json", "").lines();
    let names = ["Random [bot 1]", "Random [bot 2]"];
    assert_eq!(read_column(&directory, "tournament/matches.csv", "green"), names);
    assert_eq!(read_column(&directory, "tournament/matches.csv", "red_bot"), ["2", "1"]);
    let mut ranked_names = read_column(&directory, "tournament/standings.csv", "name");
    ranked_names.sort();
    assert_eq!(ranked_names, names);
}

#[test]
fn another_programs_table_is_not_replaced() {
    let directory = TestDirectory::new();
    directory.write("tournament/standings.csv", "team,goals\n");
    assert_has(directory.run("tournament builtin:random builtin:explorer", "").errors, &["standings.csv exists"]);
    assert_eq!(fs::read_to_string(directory.path("tournament/standings.csv")).unwrap(), "team,goals\n");
}
