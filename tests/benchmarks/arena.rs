//! Whole matches through the binary, against the time that the course's own server takes.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::timing::verdict;

/// 4,320 ticks at its fixed 600 ms each.
const ORIGINAL_SECONDS: f64 = 2592.0;

const POLLING_BOT: &str = "import select, sys, time
time.sleep(0.25)
while True:
    while select.select([sys.stdin], [], [], 0)[0]:
        line = sys.stdin.readline().split()
        if line[:1] == ['coin']:
            print('toward', *line[1:])
    print(flush=True)
    time.sleep(0.125)";

fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<u64>().ok()? / 1000)
}

pub fn run() {
    let test_directory = tempfile::tempdir().unwrap();
    fs::write(test_directory.path().join("starter.py"), include_str!("../../templates/bot/depth_first.py")).unwrap();
    fs::write(test_directory.path().join("polling.py"), POLLING_BOT).unwrap();
    for (name, words, target) in [
        ("Python, blocking", &["python3 starter.py", "python3 starter.py"][..], 500.0),
        ("Python, polling", &["python3 polling.py", "python3 polling.py"], 500.0),
        ("built-in", &["builtin:champion", "builtin:explorer"], 3000.0),
        ("Python, with MP4", &["python3 starter.py", "python3 polling.py", "--video", "match.mp4"], 25.0),
    ] {
        let (mut command, began, mut peak) = (Command::new(env!("CARGO_BIN_EXE_mazewright")), Instant::now(), 0);
        command.args(["arena", "--seed", "77", "--set", "rules=course"]).args(words);
        let mut server = command.current_dir(test_directory.path()).stdout(Stdio::null()).spawn().unwrap();
        while server.try_wait().unwrap().is_none() {
            peak = peak_megabytes(server.id()).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(server.wait().unwrap().success());
        let seconds = began.elapsed().as_secs_f64();
        let times = ORIGINAL_SECONDS / seconds;
        println!(
            "  {name:<18} {seconds:6.2} s, {times:5.0} times, target {target} {}; {peak} MB, target 150 {}",
            verdict(times >= target),
            verdict(peak < 150)
        );
    }
}
