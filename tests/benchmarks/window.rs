//! The game in a real window under Xvfb: its frames beside pygame's, its start, its rest, and being killed.

use std::time::{Duration, Instant};
use std::{fs, thread};

use mazewright::maze::Random;
use mazewright::{Game, SaveFile, Value};

use crate::desktop::{Screen, Window};
use crate::support::{TestDirectory, number};
use crate::timing::{python_figure, verdict};

const LARGEST_LEVEL: &str = "play adaptive --difficulty 1 --player expert";

fn open(test_directory: &TestDirectory, line: &str) -> Window {
    let mut command = test_directory.command(&line.split(' ').collect::<Vec<_>>());
    // On two cores, the software driver's threads would otherwise take turns with the engine's.
    command.env("LP_NUM_THREADS", "1");
    Window::open(command)
}

fn timings(line: &str, seconds: u64, keys: &[&str]) -> Value {
    let test_directory = TestDirectory::new();
    let window = open(&test_directory, &format!("{line} --timings"));
    for _ in 0..seconds {
        window.xdotool(&[&["key", "--delay", "400"], keys, &["F9"]].concat());
        thread::sleep(Duration::from_millis(if keys.is_empty() { 600 } else { 0 }));
    }
    window.xdotool(
        &[&["key"][..], if line == "play" { &["Up", "Right", "Right", "Return"][..] } else { &["Escape", "q"] }]
            .concat(),
    );
    window.wait_until("the timings are printed", || !window.heard("first_frame").is_empty());
    window.heard("first_frame")[0].parse().unwrap()
}

/// The largest level and pygame's take turns, since the machine's mood moves both by more than they differ.
fn beside_pygame() {
    let script = include_str!("pygame_frames.py");
    for _ in 0..5 {
        let screen = Screen::new();
        let [shown, unshown] = ["x11", "dummy"].map(|driver| {
            python_figure(script, &[("SDL_VIDEODRIVER", driver), ("DISPLAY", &screen.display)]).unwrap_or(f64::NAN)
        });
        let engine = number(&timings(LARGEST_LEVEL, 8, &[])["engine"]["median"]);
        println!(
            "  adaptive, 45    {engine:.3}, target 0.4 {}; pygame in a window {shown:.3} ({:.1}x), flat out with none {unshown:.3}",
            verdict(engine < 0.4),
            shown / engine,
        );
    }
}

pub fn frames() {
    println!("  Milliseconds.");
    beside_pygame();
    for (name, line) in [
        ("the title", "play"),
        ("adaptive, 45", LARGEST_LEVEL),
        ("adaptive, 451", &format!("{LARGEST_LEVEL} --set max_size=451")),
        ("waves, wave 10", "play waves --set wave=10 --set health=9999 --player regular"),
        ("classic, 25", "play classic --player expert"),
        ("classic, 1000", "play classic --set size=1000x1000 --player expert"),
        ("rooms", "play rooms --player novice"),
        ("arena", "play arena --player regular"),
    ] {
        let times = timings(line, 8, &[]);
        let [tick, scene, submit, engine] =
            ["tick", "scene", "submit", "engine"].map(|part| number(&times[part]["median"]));
        println!(
            "  {name:<15} first frame {:>6.1}; tick {tick:.3} + scene {scene:.3} + submit {submit:.3}: {engine:.3}; worst {:.1}",
            number(&times["first_frame"]),
            number(&times["engine"]["worst"]),
        );
    }
    for (name, line, keys) in [
        ("adaptive, 45", "play adaptive --set min_size=45 --difficulty 1 --set max_step=0", &["r", "Return"][..]),
        ("classic", "play classic", &["Right", "Down", "r"]),
    ] {
        let worst = number(&timings(line, 12, keys)["engine"]["worst"]);
        println!(
            "  {name:<15} worst frame over 12 saves and new levels {worst:.1}, target 16.7 {}",
            verdict(worst < 16.7)
        );
    }

    let test_directory = TestDirectory::new();
    let window = open(&test_directory, "play waves");
    window.xdotool(&["key", "Escape", "sleep", "3"]);
    let busy = || {
        let threads = fs::read_dir(format!("/proc/{}/task", window.process_id())).unwrap();
        let spent = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
        };
        Duration::from_nanos(threads.flatten().filter_map(spent).sum::<u64>())
    };
    let (before, began) = (busy(), Instant::now());
    thread::sleep(Duration::from_secs(5));
    println!("  paused, it uses {:.2}% of a core", 100.0 * (busy() - before).div_duration_f64(began.elapsed()));
}

/// A mod saves on every tick, so that any moment is one of saving.
pub fn kills() {
    let (test_directory, random, mut count, mut in_mid_write) =
        (TestDirectory::new(), &mut Random::new(1, "kills"), 0.0, 0);
    let script = "state.count, state.ballast = 0, ('x'):rep(500000)
        patch.mode('adaptive', { on_tick = function(world) state.count = state.count + 1 world:save() end })";
    test_directory.write_mod("home/mods/saver", "init.lua", script);
    for _ in 0..200 {
        let window = open(&test_directory, "play adaptive");
        thread::sleep(Duration::from_micros(random.below(100_000)));
        drop(window);
        in_mid_write += ["json", "json.bak"]
            .iter()
            .filter(|it| test_directory.path(&format!("home/progress/base.adaptive.{it}.part")).exists())
            .count();
        let (_, progress, notice) = SaveFile::open(test_directory.path("home/progress/base.adaptive.json"));
        let now = number(&Game::setup().progress(progress).start().unwrap().state("saver")["count"]);
        assert!(notice.is_none() && now > count, "{notice:?}");
        count = now;
    }
    println!("  200 kills, {in_mid_write} of them with a file half written: the save opened whole each time");
}
