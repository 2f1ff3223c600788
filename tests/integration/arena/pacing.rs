//! Correct bots that use clocks, child processes or unusual replies play under the default clock.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use mazewright::Value;

use super::arena;
use crate::support::{TestDirectory, assert_has};

const FRAME_LOOP: &str = "for frame, line in enumerate(line for line in sys.stdin if line.startswith('bot ')):";
/// Renames itself after each frame, so that its final name is the count of frames that it has answered.
const SHELL_BOT: &str = "#!/bin/sh
count=0
while read -r word rest; do
  [ \"$word\" = bot ] && count=$((count + 1)) && echo himynameis $count && echo toward 9 9
done";

/// Plays `command` alone for `tick_count` ticks, and returns its entry in the result.
fn play_solo(directory: &TestDirectory, command: &str, tick_count: u32) -> Value {
    arena(directory, &[command], &format!("--ticks {tick_count} --patience 20")).lines()[0]["bots"][0].take()
}

/// Plays a Python bot that runs `body` for each frame, and checks that it answered every frame in time.
fn assert_answers_every_frame(preamble: &str, body: &str, tick_count: u32) {
    let directory = TestDirectory::new();
    let reply = "print(f'himynameis {frame + 2}', 'toward 9 9', sep='\\n', flush=True)";
    directory
        .write("bot.py", format!("import subprocess, sys, time\n{preamble}\n{FRAME_LOOP}\n    {body}\n    {reply}"));
    let bot = play_solo(&directory, "python3 bot.py", tick_count);
    assert_eq!((&bot["problem"], &bot["name"]), (&Value::Null, &tick_count.to_string().into()), "{body}");
}

fn write_executable(directory: &TestDirectory, name: &str, script: &str) {
    fs::set_permissions(directory.write(name, script), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_search_until_a_deadline_ends_and_costs_no_game_time() {
    let search = "def search():\n    sum(range(1_000_000))";
    for clock in ["time.time()", "time.monotonic()"] {
        let body = format!("deadline = {clock} + 0.1\n    while {clock} < deadline: search()");
        assert_answers_every_frame(search, &body, 6);
    }
}

#[test]
fn a_wait_for_a_child_process_costs_no_game_time_and_its_timeout_is_real() {
    for call in [
        "subprocess.run(['sleep', '0.05'], timeout=5)",
        "subprocess.run(['sleep', '0.05'], timeout=5, capture_output=True)",
        "subprocess.run(['sleep', '0.05'], capture_output=True)",
    ] {
        assert_answers_every_frame("", call, 22);
    }
    let expect_timeout =
        "try: subprocess.run(['sleep', '60'], timeout=0.05); sys.exit()\n    except subprocess.TimeoutExpired: pass";
    assert_answers_every_frame("", expect_timeout, 4);
}

#[test]
fn a_search_that_another_thread_stops_is_not_taken_for_hung() {
    let search = "import sys, threading, time\ndef search(stop):\n    while not stop.is_set(): sum(range(1000))";
    for statements in [
        "threading.Thread(target=search, args=[stop]).start(); time.sleep(0.02); stop.set()",
        "threading.Timer(0.02, stop.set).start(); search(stop)",
    ] {
        let directory = TestDirectory::new();
        let reply = "print(f'himynameis {frame}', 'toward 9 9', '', sep='\\n', flush=True)";
        directory.write(
            "bot.py",
            format!("{search}\n{FRAME_LOOP}\n    stop = threading.Event()\n    {statements}\n    {reply}"),
        );
        let bot = arena(&directory, &["python3 bot.py"], "--ticks 30 --patience 6").lines()[0]["bots"][0].take();
        let frame_count: u32 = bot["name"].as_str().unwrap().parse().unwrap();
        assert!(bot["problem"].is_null() && frame_count > 20, "{statements}: {bot}");
    }
}

#[test]
fn a_python_launcher_hands_its_input_to_another_program() {
    for launcher in [
        "os.execv('./bot', ['bot'])",
        "threading.Thread(target=int).start()\nos.execvp('sh', ['sh', 'bot'])",
        "subprocess.run(['./bot'])",
        "subprocess.run(['./bot'], timeout=3600)",
        "os.system('./bot')",
        "child = subprocess.Popen(['./bot'])\nwhile child.poll() is None: time.sleep(0.1)",
    ] {
        let directory = TestDirectory::new();
        write_executable(&directory, "bot", SHELL_BOT);
        directory.write("launcher.py", format!("import os, subprocess, threading, time\n{launcher}"));
        let bot = play_solo(&directory, "python3 launcher.py", 60);
        let frame_count: u32 = bot["name"].as_str().unwrap().parse().unwrap();
        assert!(bot["problem"].is_null() && frame_count > 50, "{launcher}: {bot}");
    }
}

#[test]
fn a_program_whose_path_mentions_python_need_not_be_python() {
    for name in ["python-killer/bot", "my.python", "python3", "bot.py"] {
        let directory = TestDirectory::new();
        write_executable(&directory, name, SHELL_BOT);
        let bot = play_solo(&directory, &format!("./{name}"), 20);
        assert_eq!((&bot["problem"], &bot["name"]), (&Value::Null, &"19".into()), "{name}");
    }
}

#[test]
fn every_clock_tells_the_same_present_day_time() {
    let preamble =
        "import datetime, os\nassert abs(time.time() - os.stat('bot.py').st_mtime) < 120\nstart = time.time()";
    let body = "now = time.time()
    assert abs(now - start - 0.6 * frame) < 0.001
    assert abs(datetime.datetime.now().timestamp() - now) < 0.001
    assert abs(datetime.datetime.now(datetime.timezone.utc).timestamp() - now) < 0.001
    assert time.localtime() == time.localtime(now) and time.strftime('%c') == time.strftime('%c', time.localtime(now))";
    assert_answers_every_frame(preamble, body, 200);
}

#[cfg(target_os = "linux")]
#[test]
fn lockstep_waits_for_the_whole_reply_and_for_no_more() {
    let play = |script: &str| {
        let directory = TestDirectory::new();
        directory.write("bot.sh", format!("count=0\nwhile read -r word rest; do\n[ \"$word\" = bot ] || continue\ncount=$((count + 1))\n{script}\ndone"));
        let replay_options = "--ticks 200 --clock lockstep --record a.replay";
        arena(&directory, &["sh bot.sh"], replay_options).lines();
        let mut json = String::new();
        let file = fs::File::open(directory.path("a.replay")).unwrap();
        std::io::Read::read_to_string(&mut flate2::read::GzDecoder::new(file), &mut json).unwrap();
        let inputs = json.parse::<Value>().unwrap()["replay"]["inputs"].take();
        let is_command = |input: &&Value| input[1]["line"][1].as_str().unwrap().starts_with("toward");
        inputs.as_array().unwrap().iter().filter(is_command).cloned().collect::<Vec<_>>()
    };
    let expected: Vec<Value> =
        (1..200).map(|tick| mazewright::json!([tick, { "line": [0, format!("toward {tick} 1")] }])).collect();
    for script in [
        "echo toward $count 1",
        "echo comment thinking; sleep 0.002; echo toward $count 1",
        "echo; echo comment more; echo toward $count 1; echo",
    ] {
        assert_eq!(play(script), expected, "{script}");
    }
}

#[test]
fn a_bot_that_does_not_flush_or_writes_a_decimal_comma_is_told() {
    for (statement, expected) in [
        ("if frame == 0: print('toward 3.5 1.5')", &["wrote no output", "flush"][..]),
        ("print('himynameis me', flush=True) if frame == 0 else print('toward 3 1')", &["sent no command", "flush"]),
        ("print('toward 3.5 1.5', '0' * 200)", &["a full buffer at a time", "flush"]),
        ("print('toward 3,9 1,9', flush=True)", &["'3,9'", "not a number"]),
    ] {
        let directory = TestDirectory::new();
        directory.write("bot.py", format!("import sys\n{FRAME_LOOP}\n    {statement}"));
        let outcome = arena(&directory, &["python3 bot.py"], "--ticks 100");
        assert_has(&outcome.lines()[0]["bots"][0]["problem"], expected);
        assert_has(&outcome.errors, expected);
    }
}

#[test]
fn a_lua_bot_that_fails_has_a_problem_and_fails_the_command() {
    let directory = TestDirectory::new();
    directory.write_mod("mine", "init.lua", "define.bot('broken', { answer = function()\nerror('no route') end })");
    let outcome = arena(&directory, &["builtin:broken", "builtin:random"], "--ticks 20 --mod mine");
    let bots = &outcome.out.parse::<Value>().unwrap()["bots"];
    assert_has(&bots[0]["problem"], &["mod mine: init.lua:2: no route"]);
    assert_eq!((outcome.status, &bots[1]["problem"]), (1, &Value::Null));
}
