//! Bots in the styles that people write act at the ticks that a frame of 0.6 s gives, under the virtual clock.

use std::fs;

use mazewright::Game;

use super::arena;
use crate::support::TestDirectory;

/// It notes each position, and turns round at every third. It rests until the fourth.
const COMMON: &str = "import select, sys, threading, time, queue
seen = open(sys.argv[1], 'w', buffering=1)
frames = 0
def hear(line):
    global frames
    if line.startswith('bot '):
        frames += 1
        print(line, end='', file=seen)
        if frames >= 4 and frames % 3 == 1:
            print('toward', frames % 2 * 3, 2, flush=True)
print('himynameis test', flush=True)
";

/// The commands of a bot that turns round at every third frame, each after the count of frames that it answers.
const TURNS: &[(usize, &str)] = &[(4, "toward 0 2"), (7, "toward 3 2"), (10, "toward 0 2")];
/// 2.1 s after the fourth frame is between the seventh and the eighth.
const SLEEP_THEN_TURN: &[(usize, &str)] = &[(4, "toward 0 2"), (7, "toward 3 0")];
const TURNS_AND_TIMER: &[(usize, &str)] =
    &[(4, "toward 0 2"), (7, "toward 3 2"), (7, "toward -1 -1"), (10, "toward 0 2")];

type Style = (&'static str, &'static [(usize, &'static str)], &'static str);

const STYLES: [Style; 5] = [
    (
        "polling",
        TURNS,
        "time.sleep(0.25)
while True:
    while select.select([sys.stdin], [], [], 0)[0]:
        hear(sys.stdin.readline())
    print(flush=True)
    time.sleep(0.125)",
    ),
    (
        "spinning",
        TURNS,
        "while True:
    if select.select([sys.stdin], [], [], 0)[0]:
        hear(sys.stdin.readline())
    elif frames > 12:
        time.sleep(0.1)",
    ),
    ("blocking", TURNS, "while True:\n    hear(input() + '\\n')"),
    (
        "sleeping",
        SLEEP_THEN_TURN,
        "while frames < 4:
    hear(sys.stdin.readline())
time.sleep(2.1)
print('toward 3 0', flush=True)
for line in sys.stdin:
    if line.startswith('bot '):
        print(line, end='', file=seen)",
    ),
    (
        "threads",
        TURNS_AND_TIMER,
        "lines = queue.Queue()
threading.Thread(target=lambda: [lines.put(line) for line in sys.stdin], daemon=True).start()
while frames < 4:
    hear(lines.get())
threading.Timer(2.1, lambda: print('toward -1 -1', flush=True)).start()
while True:
    hear(lines.get())",
    ),
];

/// Returns the first line of the first twelve frames, in a match with no process and no clock.
fn compute_expected_path(commands: &[(usize, &str)]) -> Vec<String> {
    let mut game = Game::setup().mode("arena").seed(1).set("green", "program").set("solo", true).start().unwrap();
    let mut path = Vec::new();
    for frame_count in 0..12 {
        for (_, command) in commands.iter().filter(|(answered_count, _)| *answered_count == frame_count) {
            game.hear(0, command.to_string());
        }
        game.tick();
        path.push(String::from_utf8(game.sent_to(0)).unwrap().lines().next().unwrap().to_owned());
    }
    path
}

#[test]
fn each_style_acts_at_the_ticks_that_its_sleeps_imply() {
    for (style, commands, body) in STYLES {
        let test_directory = TestDirectory::new();
        test_directory.write("bot.py", format!("{COMMON}{body}"));
        let result = arena(&test_directory, &["python3 bot.py path.txt"], "--ticks 14").lines();
        assert!(result[0]["bots"][0]["problem"].is_null(), "{style}: {result:?}");
        let path = fs::read_to_string(test_directory.path("path.txt")).unwrap();
        assert_eq!(Vec::from_iter(path.lines().take(12)), compute_expected_path(commands), "{style}");
    }
}

#[test]
fn time_is_virtual_and_the_users_own_start_up_module_still_runs() {
    let test_directory = TestDirectory::new();
    test_directory.write("own/sitecustomize.py", "import builtins\nbuiltins.word = 'own'");
    test_directory.write(
        "bot.py",
        "import time\nstart = time.time()\ntime.sleep(60)\nprint('himynameis', word, time.time() - start, flush=True)\ntime.sleep(1e6)",
    );
    let mut command = test_directory.command(&["arena", "python3 bot.py", "--ticks", "110", "--json"]);
    let result =
        crate::support::Outcome::from(command.env("PYTHONPATH", test_directory.path("own")).output().unwrap()).lines();
    assert_eq!(result[0]["bots"][0]["name"], "own 60.0");
}

#[test]
fn a_thread_pool_and_a_main_thread_that_only_spins_get_every_frame() {
    let count = "def count():
    for frame, _ in enumerate(line for line in sys.stdin if line.startswith('bot ')):
        print('himynameis', pool.submit(int, frame).result(), flush=True)\n";
    for main in ["count()", "threading.Thread(target=count).start()\nwhile True: pass"] {
        let test_directory = TestDirectory::new();
        let start = "import concurrent.futures, sys, threading\npool = concurrent.futures.ThreadPoolExecutor()\n";
        test_directory.write("bot.py", [start, count, main].concat());
        assert_eq!(
            arena(&test_directory, &["python3 bot.py"], "--ticks 30").lines()[0]["bots"][0]["name"],
            "28",
            "{main}"
        );
    }
}

#[test]
fn a_bot_that_uses_multiprocessing_is_handed_back_to_lockstep() {
    let pools = [
        "get_context('fork').Pool(2).apply",
        "get_context('spawn').Pool(1).apply",
        "lambda job, given, pool=ProcessPoolExecutor(1): pool.submit(job, *given).result()",
    ];
    for pool in pools {
        let test_directory = TestDirectory::new();
        let bot =
            "import sys\nfrom concurrent.futures import ProcessPoolExecutor\nfrom multiprocessing import get_context
if __name__ == '__main__':
    ask = POOL
    for frame, _ in enumerate(line for line in sys.stdin if line.startswith('bot ')):
        print('himynameis', ask(abs, [-frame]), flush=True)";
        test_directory.write("bot.py", bot.replace("POOL", pool));
        let result = arena(&test_directory, &["python3 bot.py"], "--ticks 30").lines().remove(0);
        let frames: u32 = result["bots"][0]["name"].as_str().unwrap().parse().unwrap();
        assert!(frames > 15 && result["bots"][0]["problem"].is_null(), "{pool}: {result}");
    }
}

#[test]
fn a_program_in_another_language_runs_in_lockstep() {
    let test_directory = TestDirectory::new();
    test_directory.write(
        "my bot.sh",
        "echo himynameis Shell\nwhile read -r word rest; do [ \"$word\" = bot ] && echo toward 9 9; done",
    );
    let result = arena(&test_directory, &["sh \"my bot.sh\""], "--ticks 20").lines().remove(0);
    assert_eq!(result["bots"][0]["name"], "Shell");
    assert!(result["bots"][0]["problem"].is_null(), "{result}");
}
