//! `mazewright sim`: the same game without a window.

use std::path::PathBuf;

use clap::Args;

use super::error::CliError;
use super::file_kind::FileKind;
use super::options::{GameOptions, GlobalOptions, has_extension};
use super::output;
use super::output_file::{Inputs, require_distinct};
use crate::game::InputScript;
use crate::{Event, Game, signals};

/// Once standard output is closed, a run that writes no file plays this many more levels, and is then abandoned.
const MAX_UNREAD_LEVEL_COUNT: u64 = 20;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    playing: GameOptions,
    /// Stop after this many levels [default: 1, or when the keys run out]
    #[arg(long, value_name = "N")]
    levels: Option<u64>,
    /// The simulated player [default: the mode's own]
    #[arg(long, value_name = "ID", conflicts_with = "keys")]
    player: Option<String>,
    /// Input in place of a player: 'right' taps, 'right*3' repeats, 'right:0.5' holds, 'wait:2' waits
    #[arg(long, value_name = "TEXT")]
    keys: Option<String>,
    /// Save a picture of the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Save a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

struct SimSummary {
    seed: u64,
    json: bool,
    levels: u64,
    /// The levels that were reported after standard output was closed.
    unread_level_count: u64,
    faulty: bool,
}

impl SimSummary {
    fn collect(&mut self, game: &mut Game) -> Result<(), CliError> {
        for event in game.take_events() {
            self.faulty |= output::log(&event);
            if let Event::Report(figures) = event {
                self.levels += 1;
                output::report(&figures, self.seed, self.json)?;
                self.unread_level_count += u64::from(output::is_stdout_closed());
            }
        }
        Ok(())
    }
}

pub fn run(arguments: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    if let Some(path) = arguments.png.as_ref().filter(|path| !has_extension(path, "png")) {
        return Err(CliError::Usage(format!("{}: the name must end in .png", path.display())));
    }
    let mut tally =
        SimSummary { seed: common.seed(), json: common.json, levels: 0, unread_level_count: 0, faulty: false };
    let setup = arguments.playing.setup(common)?.seed(tally.seed);
    let inputs = Inputs::new(&setup, &arguments.playing.map);
    let replay_file = inputs.check_optional_output(arguments.record.as_deref(), FileKind::Replay)?;
    let png_file = inputs.check_optional_output(arguments.png.as_deref(), FileKind::Png)?;
    require_distinct(replay_file.as_ref(), png_file.as_ref())?;
    let writes_files = replay_file.is_some() || png_file.is_some();
    if writes_files {
        signals::install_handlers();
    }
    let setup = if arguments.keys.is_some() { setup } else { setup.player(arguments.player.as_deref()) };
    let setup = if arguments.record.is_some() { setup.record() } else { setup };
    let mut game = setup.start().map_err(|error| arguments.playing.explain(error))?;
    let mut keys = arguments.keys.as_ref().map(|text| InputScript::parse(text, &game)).transpose()?;
    let levels = arguments.levels.unwrap_or(if keys.is_some() { u64::MAX } else { 1 });
    if !common.json {
        output::say(&format!("{}, seed {}", game.mode_id(), tally.seed))?;
    }

    tally.collect(&mut game)?;
    while tally.levels < levels && !game.is_stalled() && !game.has_lost_its_player() && !game.is_overdue() {
        if signals::is_termination_requested() {
            break;
        }
        if !writes_files && tally.unread_level_count > MAX_UNREAD_LEVEL_COUNT {
            return Err(if tally.faulty { CliError::AlreadyReported } else { CliError::OutputClosed });
        }
        if let Some(keys) = &mut keys {
            if !keys.tick(&mut game)? {
                game.stop();
                break;
            }
        } else {
            game.tick();
        }
        tally.collect(&mut game)?;
    }
    if let Some(file) = &replay_file {
        super::replay::save(file, &game)?;
    }
    if signals::is_termination_requested() {
        return Err(CliError::Interrupted);
    }
    if let Some(file) = &png_file {
        file.write_bytes(&game.screenshot(1000, 800)?)?;
    }
    tally.collect(&mut game)?;

    if game.is_overdue() {
        return Err(CliError::Input(format!(
            "level {} did not end within the mode's tick limit (seed {})",
            tally.levels + 1,
            tally.seed
        )));
    }
    if tally.faulty { Err(CliError::AlreadyReported) } else { Ok(()) }
}
