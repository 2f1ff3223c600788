//! A tournament's output directory. Its tables and replays always come from one tournament, however that one ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::tables::{Match, compute_standings, write_matches, write_standings};
use crate::Game;
use crate::cli::error::CliError;
use crate::cli::file_kind::FileKind;
use crate::cli::output_file::{Inputs, OutputFile};
use crate::cli::{output, replay};

const MATCHES_FILE: &str = "matches.csv";
const STANDINGS_FILE: &str = "standings.csv";
/// The tables are rewritten this often during play, which bounds what a kill can lose.
const TABLE_WRITE_INTERVAL: Duration = Duration::from_secs(1);

pub struct OutputDirectory<'a> {
    path: &'a Path,
    inputs: Inputs,
    commands: &'a [String],
    matches_file: OutputFile,
    standings_file: OutputFile,
    finished_matches: Vec<Match>,
    last_table_write: Option<Instant>,
    /// Excludes a second tournament.
    _lock: File,
}

pub fn format_replay_name(maze: usize, [green, red]: [usize; 2]) -> String {
    format!("maze{}-bot{}-bot{}.replay", maze + 1, green + 1, red + 1)
}

fn is_replay_name(name: &str) -> bool {
    name.replace(|character: char| character.is_ascii_digit(), "") == "maze-bot-bot.replay"
}

impl<'a> OutputDirectory<'a> {
    /// Creates and locks the directory. An earlier tournament in it is not touched until a match has finished.
    pub fn open(path: &'a Path, inputs: Inputs, commands: &'a [String]) -> Result<Self, CliError> {
        let lock = fs::create_dir_all(path).and_then(|()| File::create(path.join(".lock")));
        let lock = lock.map_err(|error| CliError::in_file(path, error))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(CliError::in_file(path, "another tournament is writing here; choose another --out"));
        }
        Ok(Self {
            matches_file: inputs.check_output(&path.join(MATCHES_FILE), FileKind::MatchTable)?,
            standings_file: inputs.check_output(&path.join(STANDINGS_FILE), FileKind::StandingsTable)?,
            path,
            inputs,
            commands,
            finished_matches: Vec::new(),
            last_table_write: None,
            _lock: lock,
        })
    }

    /// Writes the replay of `game`, and adds `finished_match` to the tables.
    pub fn add_match(&mut self, finished_match: Match, game: &Game) -> Result<(), CliError> {
        if self.finished_matches.is_empty() {
            self.archive_earlier_tournament().map_err(|error| CliError::in_file(self.path, error))?;
        }
        replay::save(&self.inputs.check_output(&self.path.join(&finished_match.replay), FileKind::Replay)?, game)?;
        self.finished_matches.push(finished_match);
        if self.last_table_write.is_none_or(|time| time.elapsed() >= TABLE_WRITE_INTERVAL) {
            self.write_tables()?;
        }
        Ok(())
    }

    /// Writes the final tables, and returns the finished matches in the order of the schedule.
    pub fn close(mut self) -> Result<Vec<Match>, CliError> {
        if !self.finished_matches.is_empty() {
            self.write_tables()?;
        }
        Ok(self.finished_matches)
    }

    fn write_tables(&mut self) -> Result<(), CliError> {
        self.finished_matches.sort_by_key(|finished_match| finished_match.index);
        let standings = compute_standings(self.commands, &self.finished_matches);
        self.matches_file.write_with(|writer| write_matches(&self.finished_matches, &standings, writer))?;
        self.standings_file.write_with(|writer| write_standings(&standings, writer))?;
        self.last_table_write = Some(Instant::now());
        Ok(())
    }

    /// Moves any tables and replays to a new subdirectory.
    fn archive_earlier_tournament(&self) -> io::Result<()> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.path)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if [MATCHES_FILE, STANDINGS_FILE].contains(&&*name) || is_replay_name(&name) {
                names.push(name);
            }
        }
        if names.is_empty() {
            return Ok(());
        }
        let mut candidates = (1..u32::MAX).map(|number| self.path.join(format!("previous-{number}")));
        let archive: PathBuf = candidates.find(|path| !path.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
        fs::create_dir(&archive)?;
        // The tables go first, so that they never list a replay that has gone.
        names.sort_by_key(|name| is_replay_name(name));
        for name in names {
            fs::rename(self.path.join(&name), archive.join(&name))?;
        }
        output::warn(&format!("The previous tournament is now in {}.", archive.display()));
        Ok(())
    }
}
