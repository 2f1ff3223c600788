//! Other people's programs as players: their processes, and the clocks that pace them. Nothing here knows what the
//! lines that they exchange with the mode mean.

mod bot;
mod command;
mod output_monitor;
mod process;
#[cfg(target_os = "linux")]
mod procfs;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod turn;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use bot::Bot;
pub use bot::{BotError, BotOptions};
pub use command::split_command;
pub use system::ChildReaper;
use turn::TICK_INTERVAL;

use crate::Game;
use crate::signals::is_termination_requested;

/// The longest wait between two looks at the pipes and the termination flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A bot that blocks on its input causes no event, so it is polled: without a pause for this long after a tick, which
/// is enough for most bots, and then with short sleeps until `poll`'s resolution of a millisecond will do.
const SPIN_DURATION: Duration = Duration::from_micros(300);
const SHORT_SLEEP_DURATION: Duration = Duration::from_millis(8);

macro_rules! include_python_files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("python/", $name)))),*] };
}

/// The virtual clock, as paths and contents.
const CLOCK_MODULE: &[(&str, &str)] = include_python_files!(
    "sitecustomize.py",
    "mazewright_clock/__init__.py",
    "mazewright_clock/clock.py",
    "mazewright_clock/polling.py",
    "mazewright_clock/processes.py",
    "mazewright_clock/threads.py",
    "mazewright_clock/time_functions.py"
);

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Clock {
    /// Virtual time for Python bots, and lockstep for others
    Auto,
    /// A tick as soon as each bot has read its frame and replied, or after 600 ms
    Lockstep,
    /// A tick every 600 ms
    Original,
}

/// The programs in one match.
pub struct BotSupervisor {
    bots: Vec<Bot>,
    clock: Clock,
    /// When the latest frames went out, unless none has.
    ticked: Option<Instant>,
    began: Instant,
    /// Holds the start-up module for Python.
    _directory: tempfile::TempDir,
}

impl BotSupervisor {
    /// Starts each command for its seat. One that does not start has a complaint, and plays on as a robot at rest.
    pub fn start(commands: &[(usize, &str)], clock: Clock, options: BotOptions) -> io::Result<Self> {
        let directory = tempfile::tempdir()?;
        let uses_virtual_clock = clock == Clock::Auto && system::HAS_VIRTUAL_CLOCK && !commands.is_empty();
        let clock_module = uses_virtual_clock.then(|| directory.path());
        if let Some(path) = clock_module {
            write_clock_module(path)?;
        }
        let bots = commands.iter().map(|&(seat, command)| Bot::start(seat, command, clock_module, options));
        Ok(Self { bots: bots.collect(), clock, ticked: None, began: Instant::now(), _directory: directory })
    }

    /// Reads and writes what it can, and says whether the next tick is due.
    pub fn are_ready(&mut self) -> bool {
        self.bots.iter_mut().for_each(Bot::exchange);
        match self.clock {
            Clock::Original => {
                self.ticked.is_none_or(|time| time.elapsed() >= TICK_INTERVAL) || !self.bots.iter().any(Bot::is_running)
            }
            _ => self.bots.iter().all(Bot::is_done),
        }
    }

    /// Waits until the next tick is due. Returns false if the user has interrupted the command.
    pub fn wait(&mut self) -> bool {
        while !is_termination_requested() && !self.are_ready() {
            let elapsed = self.ticked.unwrap_or(self.began).elapsed();
            let needs_polling = self.clock != Clock::Original && self.bots.iter().any(Bot::needs_polling);
            if needs_polling && self.bots.iter().any(Bot::expects_output) {
                system::wait_for_any(self.bots.iter().filter_map(Bot::pipes), Duration::ZERO);
            } else if needs_polling && elapsed < SPIN_DURATION {
                thread::yield_now();
            } else if needs_polling && elapsed < SHORT_SLEEP_DURATION {
                thread::sleep(elapsed / 8);
            } else {
                let timeout = if needs_polling { elapsed / 8 } else { POLL_INTERVAL };
                let remaining = TICK_INTERVAL.checked_sub(elapsed).unwrap_or(POLL_INTERVAL);
                system::wait_for_any(
                    self.bots.iter().filter_map(Bot::pipes),
                    timeout.min(remaining).min(POLL_INTERVAL),
                );
            }
        }
        !is_termination_requested()
    }

    /// Hands the bots' lines to the game, runs one tick, and sends each bot what the mode had for it.
    pub fn tick(&mut self, game: &mut Game) {
        let now = Instant::now();
        self.ticked = match self.ticked {
            Some(previous) if self.clock == Clock::Original => Some(schedule_fixed_tick(previous, now)),
            _ => Some(now),
        };
        self.bots.iter_mut().for_each(|bot| bot.speak_to(game));
        game.tick();
        self.bots.iter_mut().for_each(|bot| bot.send(&game.sent_to(bot.seat)));
    }

    /// Ends the bots. Returns each one's seat, what went wrong with it if anything did, and the end of its stderr.
    pub fn close(self) -> Vec<(usize, Option<BotError>, String)> {
        self.bots.into_iter().map(Bot::close).collect()
    }
}

/// Returns the nominal time of a tick that runs at `now`, so that a fixed pace does not drift by each wait's overrun.
fn schedule_fixed_tick(previous: Instant, now: Instant) -> Instant {
    (previous + TICK_INTERVAL).clamp(now - POLL_INTERVAL, now)
}

fn write_clock_module(directory: &Path) -> io::Result<()> {
    fs::create_dir(directory.join("mazewright_clock"))?;
    CLOCK_MODULE.iter().try_for_each(|(name, text)| fs::write(directory.join(name), text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_original_clock_keeps_its_pace_and_does_not_catch_up_after_a_stall() {
        let start = Instant::now();
        let schedule = |now_ms| (schedule_fixed_tick(start, start + Duration::from_millis(now_ms)) - start).as_millis();
        assert_eq!([600, 607, 5000].map(schedule), [600, 600, 4980]);
    }
}
