//! One bot: when it has finished with a tick, and when it has to be stopped.

use std::path::Path;
use std::time::{Duration, Instant};

use super::command::{names_python, split_command};
use super::output_monitor::{BufferingSymptom, OutputMonitor};
use super::process::Process;
use super::system::Pipes;
use super::turn::{LineKind, TurnTracker};
use crate::Game;
use crate::mods::plain_text;

/// The rest of a longer line is dropped.
const MAX_KEPT_CHARACTER_COUNT: usize = 500;
const MAX_QUEUED_LINE_COUNT: usize = 100_000;
/// About 700 frames.
const MAX_UNREAD_SIZE: usize = 512 << 10;
/// How long a program that seems to be Python may take to load the clock module.
const STARTUP_TIMEOUT: Duration = Duration::from_secs(10);

/// What the clock module says on its channel. Any other byte asks for lockstep.
const HELLO: u8 = b'h';
const DONE: u8 = b'd';

/// What is wrong with a bot. It reads on from the bot's name.
#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("could not be started: {0}")]
    Absent(std::io::Error),
    #[error("{cause}, at tick {tick}")]
    Stopped { cause: String, tick: usize },
    #[error("{0}; flush stdout after each reply, as print(..., flush=True) does in Python")]
    Unflushed(BufferingSymptom),
}

/// What decides when the bot has finished with a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pacing {
    /// Its command names Python, and the clock module has yet to say hello.
    Starting,
    Virtual {
        is_done: bool,
    },
    Lockstep,
}

/// What the bots of one match have in common.
#[derive(Clone, Copy)]
pub struct BotOptions {
    /// How long a bot may keep the match waiting.
    pub timeout: Duration,
    /// Whether a line acts on the game.
    pub is_command: fn(&str) -> bool,
}

pub struct Bot {
    pub seat: usize,
    options: BotOptions,
    process: Option<Process>,
    trouble: Option<BotError>,
    last_errors: String,
    pacing: Pacing,
    turn: TurnTracker,
    output_monitor: OutputMonitor,
    /// When the latest frame was sent, or else when the bot was started.
    turn_start: Instant,
    last_activity: Instant,
    lines: Vec<String>,
    tick_count: usize,
    /// The bytes of its input that it has read, and those that precede the latest frame.
    consumed_size: usize,
    frame_offset: Option<usize>,
}

impl Bot {
    pub fn start(seat: usize, command: &str, clock_module: Option<&Path>, options: BotOptions) -> Self {
        let (process, trouble) = match Process::start(&split_command(command), clock_module, options.timeout) {
            Ok(process) => (Some(process), None),
            Err(error) => (None, Some(BotError::Absent(error))),
        };
        Self {
            seat,
            options,
            trouble,
            process,
            last_errors: String::new(),
            pacing: if clock_module.is_some() && names_python(command) { Pacing::Starting } else { Pacing::Lockstep },
            turn: TurnTracker::default(),
            output_monitor: OutputMonitor::default(),
            turn_start: Instant::now(),
            last_activity: Instant::now(),
            lines: Vec::new(),
            tick_count: 0,
            consumed_size: 0,
            frame_offset: None,
        }
    }

    pub fn pipes(&self) -> Option<&Pipes> {
        self.process.as_ref().map(|process| &process.pipes)
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    pub fn is_done(&self) -> bool {
        match self.pacing {
            _ if !self.is_running() => true,
            Pacing::Starting => false,
            Pacing::Virtual { is_done } => is_done,
            Pacing::Lockstep => self.turn.is_complete(),
        }
    }

    pub fn expects_output(&self) -> bool {
        self.needs_polling() && self.turn.expects_output(self.turn_start.elapsed())
    }

    /// Whether its turn can end without an event on its pipes.
    pub fn needs_polling(&self) -> bool {
        self.pacing == Pacing::Lockstep && !self.is_done()
    }

    fn stop(&mut self, cause: &str) {
        if let Some(process) = self.process.take() {
            self.trouble = Some(BotError::Stopped { cause: cause.into(), tick: self.tick_count });
            self.last_errors = process.kill();
        }
    }

    /// Reads and writes what it can, and stops the bot if it has ended or misbehaved.
    pub fn exchange(&mut self) {
        let Some(process) = &mut self.process else { return };
        // In this order, all that it wrote before it said that it was done, blocked or ended has been read.
        let ending = process.ending();
        if let Some(&signal) = process.pipes.take_signals().last() {
            let is_virtual = [HELLO, DONE].contains(&signal);
            self.pacing = if is_virtual { Pacing::Virtual { is_done: signal == DONE } } else { Pacing::Lockstep };
            self.last_activity = Instant::now();
        }
        let is_virtual = matches!(self.pacing, Pacing::Virtual { .. });
        let mut output = process.exchange();
        let may_be_blocked = !output.is_empty() || !self.turn.expects_output(self.turn_start.elapsed());
        let is_blocked =
            !is_virtual && !self.turn.is_complete() && may_be_blocked && process.pipes.is_blocked_on_input();
        if is_blocked {
            output.extend(process.exchange());
        }
        let unread_size = if is_blocked { 0 } else { process.pipes.unread() };
        let unfinished_line_length = process.unfinished_line();

        let consumed_size = process.written.saturating_sub(unread_size);
        if consumed_size > self.consumed_size && !is_virtual {
            self.last_activity = Instant::now();
        }
        self.consumed_size = consumed_size;
        let last_line_kind = self.queue_lines(&output);
        if !is_virtual {
            self.update_turn(last_line_kind, is_blocked, unread_size);
        }

        if let Some(flood) = self.output_monitor.find_flood(self.lines.len(), unfinished_line_length, self.tick_count) {
            self.lines.clear();
            self.stop(&format!("flooded the server with {flood}"));
        } else if let Some(cause) = ending.or_else(|| self.diagnose_hang(unread_size)) {
            self.stop(&cause);
        }
    }

    /// Queues the whole lines in `output` for the next tick. Returns the kind of the last, if there are any.
    fn queue_lines(&mut self, output: &[u8]) -> Option<LineKind> {
        let queued_count = self.lines.len();
        let mut last_kind = LineKind::Empty;
        let mut has_command = false;
        for bytes in output.strip_suffix(b"\n")?.split(|&byte| byte == b'\n') {
            let text = String::from_utf8_lossy(bytes.trim_ascii_end());
            let line = plain_text(&text.chars().take(MAX_KEPT_CHARACTER_COUNT).collect::<String>());
            if line.is_empty() {
                last_kind = LineKind::Empty;
                continue;
            }
            last_kind = if (self.options.is_command)(&line) { LineKind::Command } else { LineKind::Remark };
            has_command |= last_kind == LineKind::Command;
            self.lines.push(line);
        }
        self.output_monitor.record_output(output.len(), self.lines.len() - queued_count, has_command, self.tick_count);
        Some(last_kind)
    }

    fn update_turn(&mut self, last_line_kind: Option<LineKind>, is_blocked: bool, unread_size: usize) {
        let time = self.turn_start.elapsed();
        // The clock module says hello before the program can write or read.
        if is_blocked || last_line_kind.is_some() || time > STARTUP_TIMEOUT.min(self.options.timeout / 2) {
            self.pacing = Pacing::Lockstep;
        }
        if let Some(kind) = last_line_kind {
            let has_begun_frame =
                unread_size == 0 || self.frame_offset.is_none_or(|offset| self.consumed_size > offset);
            self.turn.record_output(kind, has_begun_frame, time);
        }
        if is_blocked {
            self.turn.record_block();
        }
        self.turn.update(unread_size == 0, time);
    }

    fn diagnose_hang(&self, unread_size: usize) -> Option<String> {
        let timeout = self.options.timeout;
        match self.pacing {
            _ if unread_size > MAX_UNREAD_SIZE => Some("does not read its input".into()),
            _ if self.last_activity.elapsed() <= timeout => None,
            Pacing::Virtual { is_done: false } => Some(format!("hung: it gave no answer for {timeout:?}")),
            // One that has read all that it was sent may simply have nothing to say.
            Pacing::Lockstep if unread_size > 0 => Some(format!("hung: it did not read its input for {timeout:?}")),
            _ => None,
        }
    }

    pub fn speak_to(&mut self, game: &mut Game) {
        for line in self.lines.drain(..) {
            game.hear(self.seat, line);
        }
        if game.world().seats[self.seat].lines.len() > MAX_QUEUED_LINE_COUNT {
            self.stop(&format!("flooded the server with over {MAX_QUEUED_LINE_COUNT} commands"));
        }
    }

    pub fn send(&mut self, frame: &[u8]) {
        self.tick_count += 1;
        let Some(process) = &mut self.process else { return };
        self.turn_start = Instant::now();
        // The time that it spent waiting for the other bot is not its own.
        if self.pacing != Pacing::Lockstep || process.written == self.consumed_size {
            self.last_activity = self.turn_start;
        }
        self.turn.start_turn();
        self.frame_offset = Some(process.written);
        process.send(frame);
        if let Pacing::Virtual { is_done } = &mut self.pacing {
            *is_done = false;
            process.pipes.say_go();
        }
    }

    pub fn close(mut self) -> (usize, Option<BotError>, String) {
        if self.consumed_size == 0 && self.tick_count > 50 {
            self.stop("never read its input");
        }
        let Some(mut process) = self.process else { return (self.seat, self.trouble, self.last_errors) };
        process.send(b"close\n");
        let symptom = self.output_monitor.find_buffering_symptom(self.tick_count);
        (self.seat, symptom.map(BotError::Unflushed), process.kill())
    }
}
