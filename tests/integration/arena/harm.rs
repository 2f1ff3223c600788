//! A bot cannot harm the match.

use std::path::Path;

use mazewright::Value;

use super::{FifoSignal, arena};
use crate::support::{TestDirectory, assert_has, number, send_signal};

#[test]
fn a_bot_that_misbehaves_is_named_with_the_cause_and_the_other_plays_on() {
    for (script, cause) in [
        (
            "import time\ntime.sleep(3)\nraise ValueError('last words')",
            &["crashed", "at tick", "ValueError: last words"][..],
        ),
        ("print('toward 1 1')", &["exited"]),
        ("while True: pass", &["hung"]),
        ("import time\nwhile True: time.sleep(1)", &["read its input"]),
        ("while True: print('comment ' + 'x' * 100)", &["flooded"]),
        ("while True: print('x' * 1000, end='')", &["flooded"]),
        ("import sys\nwhile True: sys.stderr.write('x' * 1000)", &["hung", "xxx"]),
        (
            "import os, sys\nos.write(1, b'\\xff\\x1b[2J\\ntoward nan 1\\nblock 1 1 q\\n')\nfor _ in sys.stdin: pass",
            &["3 lines that mean nothing"],
        ),
    ] {
        let test_directory = TestDirectory::new();
        test_directory.write("bad.py", script);
        let outcome = arena(&test_directory, &["python3 bad.py", "builtin:champion"], "--ticks 600 --patience 2");
        assert_has(&outcome.errors, &[&["bot 1 (python3 bad.py)"], cause].concat());
        assert!(outcome.errors.len() < 3000 && !outcome.errors.contains('\x1b'), "{script}");
        assert!(number(&outcome.lines()[0]["bots"][1]["flags"]) >= 1.0, "{script}");
    }
}

#[test]
fn a_bot_that_waits_for_a_hung_one_or_only_listens_is_not_taken_for_hung() {
    let test_directory = TestDirectory::new();
    test_directory.write("hung.py", "input()\nwhile True: pass");
    test_directory.write("prompt.sh", "echo\nwhile read -r line; do echo; done");
    test_directory.write("silent.sh", "cat > /dev/null");
    for other in ["sh prompt.sh", "sh silent.sh"] {
        let result = arena(&test_directory, &["python3 hung.py", other], "--ticks 8 --patience 3").lines().remove(0);
        assert_has(&result["bots"][0]["problem"], &["hung"]);
        assert!(result["bots"][1]["problem"].is_null(), "{other}: {result}");
    }
}

#[test]
fn a_missing_bot_fails_the_command_after_the_other_has_played() {
    let outcome = arena(&TestDirectory::new(), &["builtin:champion", "./no-such-bot"], "");
    assert_has(&outcome.errors, &["bot 2 (./no-such-bot) could not be started"]);
    assert_eq!((outcome.status, &outcome.out.parse::<Value>().unwrap()["winner"]), (1, &0.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_or_grandchild_outlives_the_command() {
    let script = "import os, subprocess, sys
ids = [os.getpid()] + [subprocess.Popen(['sleep', '60'], start_new_session=apart).pid for apart in (False, True)]
with open('fifo', 'w') as fifo: fifo.write(' '.join(map(str, ids)))
for _ in sys.stdin: pass";
    for (clock, status) in [("auto", 0), ("original", 130)] {
        let test_directory = TestDirectory::new();
        test_directory.write("bot.py", script);
        let fifo = FifoSignal::create(&test_directory);
        let mut server =
            test_directory.command(&["arena", "python3 bot.py", "--clock", clock, "--ticks", "100"]).spawn().unwrap();
        let ids = fifo.wait();
        if status != 0 {
            send_signal(server.id(), "INT");
        }
        assert_eq!(server.wait().unwrap().code(), Some(status));
        assert_eq!(
            ids.split(' ').map(|id| Path::new("/proc").join(id).exists()).collect::<Vec<_>>(),
            [false; 3],
            "{clock}"
        );
    }
}

#[test]
fn a_bot_within_the_limit_for_each_tick_cannot_fill_the_replay() {
    let test_directory = TestDirectory::new();
    test_directory.write(
        "bot.py",
        "import sys\nfor line in sys.stdin:\n    if line.startswith('bot '): print('x\\n' * 4900, flush=True)",
    );
    let outcome = arena(&test_directory, &["python3 bot.py"], "--record a.replay");
    assert_has(&outcome.lines()[0]["bots"][0]["problem"], &["flooded the server with over 500000 lines"]);
    assert_eq!(test_directory.run("replay a.replay --json", "").lines()[0]["ticks"], 99 * 18);
}
