//! Running a mod's Lua tests, each in a game of its own.

use rayon::prelude::*;
use serde_json::Value;

use super::{Error, Game, Setup};
use crate::mods::{Fault, SourceLocation};
use crate::script::{Event, Request, TestSetup, as_typed};

/// Past these, a test is taken to be in an endless loop.
const MAX_REQUEST_COUNT: usize = 100_000;
const MAX_PLAY_SECONDS: f64 = 4.0 * 3600.0;

/// How one of a mod's tests went.
#[derive(Debug, Clone, PartialEq)]
pub struct TestResult {
    /// The file within the mod.
    pub file: String,
    /// The test's name, which is empty if the file did not load.
    pub name: String,
    /// Why it failed, if it did.
    pub failure: Option<Fault>,
    /// What scripts printed, each line with its place.
    pub printed: Vec<String>,
}

impl Setup {
    /// Runs the tests in `tests/` of the mod `name`, on all cores: those whose file or name contains `filter`.
    ///
    /// ```
    /// let results = mazewright::Game::setup().run_tests("lava", "")?;
    /// assert!(!results.is_empty() && results.iter().all(|test| test.failure.is_none()));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn run_tests(&self, name: &str, filter: &str) -> Result<Vec<TestResult>, Error> {
        let game = self.clone().start()?;
        let owner = game.vm.find_mod_index(name).map_err(Error::Request)?;
        let mut planned = Vec::new();
        for file in
            game.vm.host.mods[owner].files.0.keys().filter(|file| file.starts_with("tests/") && file.ends_with(".lua"))
        {
            match game.vm.load_tests(owner, file) {
                Ok(cases) => {
                    let wanted = cases
                        .into_iter()
                        .enumerate()
                        .filter(|(_, case)| file.contains(filter) || case.name.contains(filter));
                    planned.extend(wanted.map(|(index, case)| (case.name, case.origin, index, case.setup)));
                }
                Err(fault) => planned.push((String::new(), SourceLocation::new(name, file, 0), 0, Err(fault))),
            }
        }
        let run = |(name, origin, index, wish): (String, SourceLocation, usize, Result<TestSetup, Fault>)| {
            let mut log = Log::default();
            let failure = wish.and_then(|wish| run_test(self.clone().for_test(wish), &origin, index, &mut log)).err();
            TestResult { file: origin.file, name, failure, printed: log.printed }
        };
        Ok(planned.into_par_iter().map(run).collect())
    }

    fn for_test(mut self, wish: TestSetup) -> Self {
        self.choice.allows_unused_map = true;
        self = wish.mode.iter().fold(self, |setup, mode| setup.mode(mode));
        self = wish.director.iter().fold(self, |setup, director| setup.director(director));
        self = wish.player.iter().fold(self, |setup, player| setup.player(Some(player)));
        self = wish.map.iter().fold(self, |setup, map| setup.map(map));
        self = wish.map_named.iter().fold(self, |setup, name| setup.map_named(name));
        // Mods load by name, and this one is to come last.
        self = wish.script.iter().fold(self, |setup, script| setup.mod_script("zz_test", script));
        self = wish.difficulty.into_iter().fold(self, Self::difficulty);
        wish.settings.iter().fold(self.seed(wish.seed), |setup, (key, value)| setup.set(key, as_typed(value)))
    }
}

#[derive(Default)]
struct Log {
    reports: Vec<Value>,
    printed: Vec<String>,
}

impl Log {
    /// Takes the game's events. A script that has failed fails the test.
    fn read(&mut self, game: &mut Game) -> Result<(), Fault> {
        for event in game.take_events() {
            match event {
                Event::Report(figures) => self.reports.push(figures.into()),
                Event::Printed { place, text } if self.printed.len() < 1000 => {
                    self.printed.push(format!("{place}: {text}"))
                }
                Event::Fault(fault) => return Err(fault),
                _ => {}
            }
        }
        Ok(())
    }
}

fn run_test(setup: Setup, origin: &SourceLocation, index: usize, log: &mut Log) -> Result<(), Fault> {
    let mut game = setup.start().map_err(|error| match error {
        Error::Mods(mut faults) if !faults.is_empty() => faults.remove(0),
        other => origin.fault(other.to_string()),
    })?;
    let owner = game.vm.find_mod_index(&origin.mod_name).map_err(|cause| origin.fault(cause))?;
    let case = game.vm.load_tests(owner, &origin.file)?.into_iter().nth(index);
    let case = case.ok_or_else(|| origin.fault("the file does not declare the same tests each time"))?;
    let mut answer = Ok(Value::Null);
    for _ in 0..MAX_REQUEST_COUNT {
        let request = game.vm.resume_test(&case, answer);
        game.flush_events_and_reports();
        log.read(&mut game)?;
        let Some(request) = request? else {
            // Every test also shows that its last moment can be drawn.
            game.screenshot(100, 80).ok();
            return log.read(&mut game);
        };
        let done = match request {
            Request::Keys(keys) => game.play_keys(&keys).map(|()| Value::Null),
            Request::Wait(seconds) => game.play_keys(&format!("wait:{seconds}")).map(|()| Value::Null),
            Request::Aim(angle) => {
                game.aim(angle);
                Ok(Value::Null)
            }
            Request::Reports(_) => Ok(std::mem::take(&mut log.reports).into()),
            Request::AskDirector(result) => game.ask_director(&result),
            Request::PlayLevel(_) => {
                let before = log.reports.len();
                while log.reports.len() == before && !game.is_overdue() {
                    game.tick();
                    log.read(&mut game)?;
                }
                let never = || Error::Request("the level did not end; does the set-up name a player?".into());
                log.reports.get(before).cloned().ok_or_else(never)
            }
        };
        log.read(&mut game)?;
        answer = done.map_err(|error| error.to_string());
        if game.world().time() > MAX_PLAY_SECONDS {
            break;
        }
    }
    Err(origin.fault(format!(
        "a test may make {MAX_REQUEST_COUNT} calls of game and play {MAX_PLAY_SECONDS} s; is there an endless loop?"
    )))
}
