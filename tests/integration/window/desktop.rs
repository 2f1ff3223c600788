//! A real window under Xvfb: keys go in through xdotool, and pictures come out through ImageMagick.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::support::count_pixels;

/// Only a failure waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Windows are painted on the CPU here, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A display of its own, for as long as this is kept.
pub struct Screen {
    _server: Process,
    pub display: String,
}

impl Screen {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "2100x1700x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("`make test` installs Xvfb"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        Self { _server: server, display }
    }
}

pub struct Window {
    game: Process,
    screen: Screen,
    id: String,
    /// Standard output and standard error, as they arrive.
    heard: Arc<Mutex<Vec<String>>>,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    pub fn open(mut command: Command) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = Screen::new();
        let mut game = Process(command.env("DISPLAY", &screen.display).spawn().unwrap());
        let heard = Arc::new(Mutex::new(Vec::new()));
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(game.0.stdout.take().unwrap()), Box::new(game.0.stderr.take().unwrap())];
        for stream in streams {
            let heard = heard.clone();
            std::thread::spawn(move || {
                BufReader::new(stream).lines().map_while(Result::ok).for_each(|line| heard.lock().unwrap().push(line))
            });
        }

        let mut window = Self { game, screen, id: String::new(), heard, _turn: turn };
        let find =
            || String::from_utf8(window.tool("xdotool", &["search", "--onlyvisible", "--name", "Mazewright"])).unwrap();
        window.wait_until("the window opens", || !find().is_empty());
        window.id = find().trim().into();
        window.wait_for_color("the first frame is drawn", [0x1c, 0x21, 0x33], true);
        window.xdotool(&["windowfocus", "--sync", &window.id]);
        // A key that is down while the game is still taking in the focus can be lost.
        std::thread::sleep(Duration::from_secs(1));
        window
    }

    fn tool(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        Command::new(program)
            .args(arguments)
            .env("DISPLAY", &self.screen.display)
            .output()
            .expect("`make test` installs it")
            .stdout
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        self.tool("xdotool", arguments);
    }

    pub fn process_id(&self) -> u32 {
        self.game.0.id()
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()]);
    }

    pub fn screenshot(&self) -> Vec<u8> {
        self.tool("import", &["-silent", "-window", &self.id, "-quality", "10", "png24:-"])
    }

    /// The lines so far that contain `part`.
    pub fn heard(&self, part: &str) -> Vec<String> {
        self.heard.lock().unwrap().iter().filter(|line| line.contains(part)).cloned().collect()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut done: impl FnMut() -> bool) {
        let began = Instant::now();
        while !done() {
            assert!(began.elapsed() < TIMEOUT, "gave up waiting until {what}; the game said {:#?}", self.heard(""));
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn wait_for_color(&self, what: &str, color: [u8; 3], shown: bool) {
        self.wait_until(what, || (count_pixels(&self.screenshot(), color) > 400) == shown);
    }

    #[track_caller]
    pub fn wait_for_title(&self, title: &str) {
        self.wait_until(title, || self.tool("xdotool", &["getwindowname", &self.id]).trim_ascii() == title.as_bytes());
    }

    /// Quits from the pause menu, and returns whether the game ended well.
    pub fn leave(self) -> bool {
        self.xdotool(&["key", "Escape", "q"]);
        self.wait_for_exit() == Some(0)
    }

    /// Returns the exit status, unless a signal killed the game or it is still running at the timeout.
    pub fn wait_for_exit(mut self) -> Option<i32> {
        let began = Instant::now();
        while self.game.0.try_wait().unwrap().is_none() && began.elapsed() < TIMEOUT {
            std::thread::sleep(Duration::from_millis(20));
        }
        self.game.0.try_wait().unwrap()?.code()
    }
}
