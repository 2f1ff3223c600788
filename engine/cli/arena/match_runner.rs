//! One match, from its entrants to its result.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::bots::{BotError, BotOptions, BotSupervisor, Clock};
use crate::cli::error::CliError;
use crate::cli::options::GlobalOptions;
use crate::cli::{maze_file, output};
use crate::{Error, Event, Game};

#[derive(Args)]
pub struct Rules {
    /// How ticks are paced
    #[arg(long, value_enum, default_value_t = Clock::Auto)]
    clock: Clock,
    /// The match's length, at 18 ticks a second [default: 99 s, or 240 s with --set rules=course]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// The real seconds for which a bot may keep everyone waiting, before it is stopped
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    patience: u32,
}

pub struct MatchRunner<'a> {
    pub entrants: &'a [&'a str],
    pub maze: Option<&'a Path>,
    pub seed: u64,
    pub rules: &'a Rules,
}

#[derive(Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub flags: u32,
    pub coins: u32,
    /// Why it was stopped, or what else was wrong with it.
    pub problem: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub ticks: u64,
    pub winner: Option<usize>,
    pub bots: Vec<Score>,
    #[serde(default)]
    pub seed: u64,
    pub hash: String,
    #[serde(skip)]
    pub complaints: Vec<String>,
    /// Whether a program could not be started or a script failed. A program that misbehaves has only lost.
    #[serde(skip)]
    pub has_error: bool,
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (bot, side) in self.bots.iter().zip(["green", "red"]) {
            writeln!(out, "{side:<6} {}: flags {}, coins {}", bot.name, bot.flags, bot.coins)?;
        }
        match self.winner.and_then(|winner| self.bots.get(winner)) {
            Some(winner) if self.bots.iter().all(|bot| bot.name == winner.name) => {
                write!(out, "{} ({}) wins", winner.name, if self.winner == Some(0) { "green" } else { "red" })?
            }
            Some(winner) => write!(out, "{} wins", winner.name)?,
            None => out.write_str(if self.bots.len() > 1 { "A draw" } else { "Over" })?,
        }
        write!(out, " after {} ticks (seed {}).", self.ticks, self.seed)
    }
}

impl MatchRunner<'_> {
    /// The entrants that are programs, with their seats.
    fn commands(&self) -> Vec<(usize, &str)> {
        self.entrants
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, entrant)| *entrant != "me" && !entrant.starts_with("builtin:"))
            .collect()
    }

    pub fn set_up(&self, common: &GlobalOptions) -> Result<Game, CliError> {
        let mut setup =
            common.setup().mode("base:arena").seed(self.seed).record().set("arena.solo", self.entrants.len() == 1);
        for (entrant, side) in self.entrants.iter().zip(["arena.green", "arena.red"]) {
            setup = setup.set(
                side,
                entrant.strip_prefix("builtin:").unwrap_or(if *entrant == "me" { "base:me" } else { "base:program" }),
            );
        }
        setup = self.rules.ticks.iter().fold(setup, |setup, ticks| setup.set("arena.ticks", ticks));
        setup =
            self.maze.iter().try_fold(setup, |setup, path| Ok::<_, CliError>(setup.map(&maze_file::read(path)?)))?;
        let mut game = setup.start().map_err(|error| match (error, self.maze) {
            (Error::Map(error), Some(path)) => CliError::at_line(path, error.line, &error.cause),
            (error, _) => error.into(),
        })?;
        // Until it says its name.
        self.commands().into_iter().for_each(|(seat, command)| game.hear(seat, format!("himynameis {command}")));
        Ok(game)
    }

    fn start_bots(&self) -> Result<BotSupervisor, CliError> {
        let options = BotOptions {
            timeout: Duration::from_secs(self.rules.patience.into()),
            is_command: |line| line.starts_with("toward ") || line.starts_with("block "),
        };
        Ok(BotSupervisor::start(&self.commands(), self.rules.clock, options)?)
    }

    /// Plays to the end, calling `after_tick` after each.
    pub fn play(&self, game: &mut Game, mut after_tick: impl FnMut(&mut Game)) -> Result<Outcome, CliError> {
        let mut bots = self.start_bots()?;
        while bots.wait() {
            bots.tick(game);
            after_tick(game);
            for event in game.take_events() {
                output::log(&event);
                if let Event::Report(report) = event {
                    let mut outcome = self.conclude(report, bots)?;
                    outcome.has_error |= !game.faults().is_empty();
                    return Ok(outcome);
                }
            }
            if game.is_stalled() || game.is_overdue() {
                return Err(CliError::Input("the match could not be finished".into()));
            }
        }
        Err(CliError::Interrupted)
    }

    fn conclude(&self, report: Map<String, Value>, bots: BotSupervisor) -> Result<Outcome, CliError> {
        let read = Outcome::deserialize(report)
            .map_err(|error| CliError::Input(format!("the mode's report is not a match's: {error}")));
        let mut outcome = Outcome { seed: self.seed, ..read? };
        for (seat, trouble, errors) in bots.close() {
            let Some(score) = outcome.bots.get_mut(seat) else { continue };
            outcome.has_error |= matches!(trouble, Some(BotError::Absent(_)));
            score.problem = trouble
                .iter()
                .map(BotError::to_string)
                .chain(score.problem.take())
                .reduce(|first, second| format!("{first}; it also {second}"));
            let errors = if errors.is_empty() {
                errors
            } else {
                format!(". The end of its stderr:\n    {}", errors.replace('\n', "\n    "))
            };
            outcome.complaints.extend(
                score
                    .problem
                    .as_ref()
                    .map(|problem| format!("bot {} ({}) {problem}{errors}", seat + 1, self.entrants[seat])),
            );
        }
        Ok(outcome)
    }

    #[cfg(not(feature = "window"))]
    pub fn show(&self, _: Game, _: Option<PathBuf>, _: &GlobalOptions) -> Result<Option<Outcome>, CliError> {
        Err(crate::cli::play::no_window())
    }

    /// Plays in a window. There is no outcome if that is closed first.
    #[cfg(feature = "window")]
    pub fn show(
        &self,
        game: Game,
        record: Option<PathBuf>,
        common: &GlobalOptions,
    ) -> Result<Option<Outcome>, CliError> {
        use std::cell::RefCell;
        use std::rc::Rc;

        use std::sync::{Arc, mpsc};

        use crate::cli::play;
        use crate::frontend::TickDriver;

        /// The bots, and whether a person plays too.
        struct Live(Rc<RefCell<Option<BotSupervisor>>>, bool);

        impl TickDriver for Live {
            fn is_played(&self) -> bool {
                self.1
            }

            fn advance(&mut self, game: &mut Game, due: u32) -> bool {
                let mut bots = self.0.borrow_mut();
                for _ in 0..due {
                    match bots.as_mut().filter(|_| !game.world().is_paused()).map(|bots| (bots.are_ready(), bots)) {
                        Some((true, bots)) => bots.tick(game),
                        Some((false, _)) => {}
                        None => game.tick(),
                    }
                }
                true
            }
        }

        let (bots, (tell, ended)) = (Rc::new(RefCell::new(Some(self.start_bots()?))), mpsc::channel());
        let listener = move |event: &Event, _| {
            output::log(event);
            if let Event::Report(report) = event {
                tell.send(report.clone()).ok();
            }
        };
        let mut session_factory = play::session_factory(common, Arc::new(listener));
        let session = session_factory.host(game, Box::new(Live(bots.clone(), self.entrants.contains(&"me"))), record);
        play::show(session_factory, session, None)?;
        ended.try_iter().last().zip(bots.take()).map(|(report, bots)| self.conclude(report, bots)).transpose()
    }
}
