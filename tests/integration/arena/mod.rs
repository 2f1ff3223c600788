//! Matches through the binary, with real child processes.

mod clocks;
mod harm;
mod pacing;
mod tournaments;

use std::fs;
use std::path::{Path, PathBuf};

use mazewright::{Value, json};

use crate::support::{Outcome, TestDirectory, assert_has, number};

fn arena(test_directory: &TestDirectory, bots: &[&str], options: &str) -> Outcome {
    let words =
        ["arena", "--seed", "1", "--json"].into_iter().chain(bots.iter().copied()).chain(options.split_whitespace());
    test_directory.command(&words.collect::<Vec<_>>()).output().unwrap().into()
}

/// A named pipe called `fifo`, through which a bot tells the test that it has reached some point.
struct FifoSignal(PathBuf);

impl FifoSignal {
    fn create(directory: &TestDirectory) -> Self {
        let path = directory.path("fifo");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        Self(path)
    }

    /// Returns what the bot writes, once it has closed the pipe.
    fn wait(self) -> String {
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(fs::read_to_string(self.0).unwrap()));
        receiver.recv_timeout(std::time::Duration::from_secs(60)).expect("the bot writes to the pipe")
    }
}

fn get_fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/arena").join(name)
}

/// The course server's files are not part of the project. Where they are present, they are extra cases.
fn find_course_file(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/arena").join(name);
    if !path.exists() {
        // Unlike `eprintln`, this is shown for a test that passes.
        std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: {name} is absent\n").as_bytes()).unwrap();
    }
    path.exists().then_some(path)
}

#[test]
fn a_child_process_walks_the_recorded_traces() {
    assert_walks_trace(["trace.csv", "trace.commands", "braided.maze"].map(get_fixture_path));
    if let [Some(trace), Some(commands), Some(maze)] = ["trace.csv", "trace.commands", "0.maze"].map(find_course_file) {
        assert_walks_trace([trace, commands, maze]);
    }
}

fn assert_walks_trace([trace, commands, maze]: [PathBuf; 3]) {
    let test_directory = TestDirectory::new();
    test_directory.write("commands", fs::read(commands).unwrap());
    test_directory.write("0.maze", fs::read(maze).unwrap());
    test_directory.write(
        "bot.py",
        "import sys
commands = dict(line.strip().split(' ', 1) for line in open('commands'))
seen = open('seen', 'w', buffering=1)
print(flush=True)
for frame, line in enumerate(line for line in sys.stdin if line.startswith('bot ')):
    print(line, end='', file=seen)
    print(commands.get(str(frame + 2), ''), flush=True)",
    );
    let numbers = |line: &str, separator| {
        line.trim().split(separator).skip(1).take(2).map(|it| it.parse().unwrap()).collect::<Vec<f64>>()
    };
    for clock in ["auto", "lockstep"] {
        arena(
            &test_directory,
            &["python3 bot.py"],
            &format!("--maze 0.maze --ticks 171 --set rules=course --clock {clock}"),
        )
        .lines();
        let (seen, expected) =
            (fs::read_to_string(test_directory.path("seen")).unwrap(), fs::read_to_string(&trace).unwrap());
        assert!(seen.lines().count() >= 170 && expected.lines().count() == 171);
        for (tick, (seen, expected)) in seen.lines().zip(expected.lines().skip(1)).enumerate() {
            let is_near = numbers(seen, ' ').iter().zip(numbers(expected, ',')).all(|(a, b)| (a - b).abs() < 1.001e-6);
            assert!(is_near, "{clock}, tick {tick}: {seen} is not {expected}");
        }
    }
}

#[test]
fn the_champion_fetches_flags_in_mazes_from_files() {
    let course_mazes = ["0.maze", "1.maze", "2-crlf.maze", "6-long-wall.maze"].into_iter().filter_map(find_course_file);
    for maze in course_mazes.chain([get_fixture_path("braided.maze")]) {
        let test_directory = TestDirectory::new();
        test_directory.write("a.maze", fs::read(&maze).unwrap());
        let result =
            arena(&test_directory, &["builtin:explorer", "builtin:champion"], "--maze a.maze").lines().remove(0);
        assert_eq!(result["winner"], 1, "{maze:?}: {result}");
        assert!(number(&result["bots"][1]["flags"]) >= 2.0, "{maze:?}: {result}");
    }
}

#[test]
fn equal_seeds_give_equal_matches_and_the_starter_scores() {
    let test_directory = TestDirectory::new();
    test_directory.write("bot.py", test_directory.run("arena --starter", "").out);
    let play = || arena(&test_directory, &["python3 bot.py", "builtin:random"], "").lines().remove(0);
    let result = play();
    assert_eq!(result, play());
    assert_eq!(
        (&result["ticks"], &result["winner"], &result["bots"][0]["name"]),
        (&json!(99 * 18), &json!(0), &json!("Depth first"))
    );
    assert!(number(&result["bots"][0]["flags"]) >= 1.0, "{result}");
    let hashes = [1, 2].map(|seed| {
        test_directory.run(&format!("arena builtin:random --json --seed {seed}"), "").lines()[0]["hash"].clone()
    });
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
fn any_size_and_any_maze_file_can_be_played() {
    let test_directory = TestDirectory::new();
    test_directory.write("small.txt", "#######\n#S    #\n# ### #\n#   #G#\n#######\n");
    for options in ["--set size=5x4", "--set size=20x14", "--maze small.txt"] {
        let result = arena(&test_directory, &["builtin:champion"], options).lines().remove(0);
        assert!(number(&result["bots"][0]["flags"]) >= 1.0, "{options}: {result}");
    }
    test_directory.write("bad.maze", "wall 0 1 1 1\nwall 0 x 1 1\n");
    assert_has(arena(&test_directory, &["builtin:random"], "--maze bad.maze").errors, &["bad.maze:2"]);
    assert_has(arena(&test_directory, &["builtin:champoin"], "").errors, &["champoin", "champion"]);
}

#[test]
fn a_tournament_plays_both_sides_and_keeps_names_as_text() {
    let test_directory = TestDirectory::new();
    test_directory.write("bot.py", "import time\nprint('himynameis =1+1,\\x1b[2J', flush=True)\ntime.sleep(1e6)");
    let words = [
        "tournament",
        "python3 bot.py",
        "builtin:champion",
        "builtin:explorer",
        "--mazes",
        "2",
        "--seed",
        "4",
        "--json",
    ];
    let lines: Vec<Value> = Outcome::from(test_directory.command(&words).output().unwrap()).lines();
    let standings = &lines[12]["standings"];
    assert_eq!(
        (&standings[0]["name"], &standings[0]["wins"], &standings[2]["losses"]),
        (&json!("Champion"), &json!(8), &json!(8))
    );
    for table in ["standings", "matches"]
        .map(|name| fs::read_to_string(test_directory.path(&format!("tournament/{name}.csv"))).unwrap())
    {
        assert!(table.contains("\"'=1+1,") && !table.contains('\x1b'), "{table}");
    }
    for line in &lines[..2] {
        let again =
            test_directory.run(&format!("replay --json {}", line["replay"].as_str().unwrap()), "").lines().remove(0);
        assert_eq!(again["levels"][0]["winner"], line["winner"]);
    }
}
