use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use mazewright::maze::{Board, Cell, Dir, Random};
use mazewright::world::Actor;
use mazewright::{Error, Event, Fault, Game, Value};
use tempfile::TempDir;
use tiny_skia::Pixmap;

/// A game on a text map, with a mod called `test`.
pub fn game_on(map: &str, script: &str) -> Game {
    Game::setup().mod_script("test", script).map(map).start().unwrap()
}

pub fn player(game: &Game) -> Actor {
    game.world().seated(0).unwrap().clone()
}

pub fn run_ticks(game: &mut Game, count: u32) {
    (0..count).for_each(|_| game.tick());
}

pub fn reports(game: &mut Game) -> Vec<Value> {
    game.take_events()
        .into_iter()
        .filter_map(|event| if let Event::Report(figures) = event { Some(figures.into()) } else { None })
        .collect()
}

pub fn printed(game: &mut Game) -> Vec<String> {
    game.take_events()
        .into_iter()
        .filter_map(|event| if let Event::Printed { text, .. } = event { Some(text) } else { None })
        .collect()
}

/// Ticks until a level ends, which it must do without a fault.
pub fn next_report(game: &mut Game) -> Value {
    for _ in 0..1_000_000 {
        game.tick();
        if let Some(report) = reports(game).pop() {
            assert_eq!(game.faults(), []);
            return report;
        }
        assert!(!game.is_stalled(), "{:?}", game.faults());
    }
    panic!("the level never ended");
}

pub fn faults_of<T: std::fmt::Debug>(result: Result<T, Error>) -> Vec<Fault> {
    match result {
        Err(Error::Mods(faults)) => faults,
        other => panic!("expected faults, got {other:?}"),
    }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-5, "{actual} is not {expected}");
}

#[track_caller]
pub fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in: {text}"));
}

pub fn count_pixels(png: &[u8], color: [u8; 3]) -> usize {
    let is_near = |pixel: &&[u8]| (0..3).all(|channel| pixel[channel].abs_diff(color[channel]) <= 3);
    Pixmap::decode_png(png).unwrap().data().chunks(4).filter(is_near).count()
}

/// The least cost to every stop, by relaxing the step rule until nothing changes. It shares no search with the engine.
pub fn brute_force_costs(board: Board<'_>, from: Cell) -> BTreeMap<Cell, u32> {
    let mut costs = BTreeMap::from([(from, 0)]);
    let mut changed = BTreeSet::from([from]);
    while let Some(cell) = changed.pop_first() {
        for step in Dir::ALL.into_iter().filter_map(|dir| board.step(cell, dir)) {
            let cost = costs[&cell] + step.cost;
            if costs.get(&step.to).is_none_or(|&known| cost < known) {
                costs.insert(step.to, cost);
                changed.insert(step.to);
            }
        }
    }
    costs
}

pub struct TestDirectory(TempDir);

impl TestDirectory {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Writes a mod with one file beside its manifest, and returns its folder.
    pub fn write_mod(&self, test_directory: &str, file: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let name = Path::new(test_directory).file_name().unwrap().display();
        self.write(&format!("{test_directory}/mod.yaml"), format!("name: {name}\nversion: 1.0.0\napi: 1\n"));
        self.write(&format!("{test_directory}/{file}"), contents);
        self.path(test_directory)
    }

    /// The binary as it is once installed: run from here, with `home` here as the user's folder and no checkout.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(
            std::env::var("MAZEWRIGHT_UNDER_TEST")
                .unwrap_or(option_env!("CARGO_BIN_EXE_mazewright").unwrap_or_default().into()),
        );
        command.args(arguments).current_dir(self.0.path()).env("MAZEWRIGHT_HOME", self.path("home"));
        for name in ["MAZEWRIGHT_CONTENT", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "PYTHONUNBUFFERED"] {
            command.env_remove(name);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a command line whose words are parted by spaces.
    pub fn run(&self, line: &str, input: &str) -> Outcome {
        let mut child = self.command(&line.split_whitespace().collect::<Vec<_>>()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, errors }
    }
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Outcome {
    /// The JSON lines of a command that succeeded.
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        assert_eq!(self.status, 0, "{}", self.errors);
        self.out.lines().map(|line| line.parse().unwrap()).collect()
    }
}

/// Runs a line of Lua as `base`.
#[track_caller]
pub fn lua(game: &mut Game, line: &str) -> Value {
    game.evaluate("base", line).unwrap()
}

/// A script that defines four terrains with any mix of fields.
pub fn random_terrain(random: &mut Random) -> String {
    let mut pick = |choices: &[&'static str]| choices[random.below(choices.len() as u64) as usize];
    let terrain = |index| {
        let motion = pick(&[
            "",
            "slide = true,",
            "solid = true,",
            "teleport = true,",
            "push = 'up',",
            "push = 'left',",
            "push = 'down',",
            "push = 'right',",
        ]);
        let (cost, speed, share) = (pick(&["1", "3", "255"]), pick(&["0.2", "1", "5"]), pick(&["0.1", "0.4", "1"]));
        let damage = pick(&["0", "0", "3", "100", "100000"]);
        format!(
            "define.terrain('t{index}', {{ {motion} cost = {cost}, speed = {speed}, damage = {damage}, spawn = {{ share = {share} }} }})\n"
        )
    };
    (0..4).map(terrain).collect()
}

/// Starts the running test again in a new process, with `ROLE` set. In that process it returns `None`.
pub fn in_another_process(role: &str) -> Option<Child> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]).env("ROLE", role);
    std::env::var_os("ROLE").is_none().then(|| command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

/// Sends a signal, such as `INT`, to a child process.
#[cfg(unix)]
pub fn send_signal(process_id: u32, signal: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {process_id}")]).status().unwrap().success());
}
