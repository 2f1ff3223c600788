//! `mazewright replay`: checks, shows or films a recorded run.

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use super::error::CliError;
use super::options::GlobalOptions;
use super::output_file::{Inputs, OutputFile};
use super::video::{self, Video};
use super::{files, output};
use crate::{Event, Game, Playback, Replay, signals};

const MAX_FILE_BYTES: u64 = 128 << 20;

#[derive(Args)]
pub struct Arguments {
    /// A file from --record, from a tournament, or from the replays in your folder
    file: PathBuf,
    /// Watch it in a window
    #[arg(long, conflicts_with = "video")]
    show: bool,
    /// Film it as an .mp4, which needs ffmpeg, or a .gif
    #[arg(long, value_name = "FILE")]
    video: Option<PathBuf>,
}

/// Writes the recording of `game`.
pub fn save(file: &OutputFile, game: &Game) -> Result<(), CliError> {
    match game.replay() {
        Some(replay) => file.write_with(|writer| replay.write(writer)),
        None => Ok(()),
    }
}

pub fn run(Arguments { file, show, video }: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    let video_file = video::check_output(video.as_deref(), &Inputs::new(&common.setup(), [file]))?;
    let bytes = files::read(file, "a replay", MAX_FILE_BYTES)?;
    let replay = Replay::from_bytes(&bytes).map_err(|error| CliError::in_file(file, error))?;
    let ticks = replay.ticks();
    let (mut playback, mut game) =
        Playback::start(replay, common.setup()).map_err(|error| CliError::in_file(file, error))?;
    let notice = (!playback.changed().is_empty())
        .then(|| format!("Changed since it was recorded: {}", playback.changed().join(", ")));
    notice.iter().for_each(|notice| output::warn(notice));
    if *show {
        return super::play::show_replay(playback, game, notice, common);
    }

    if video_file.is_some() {
        signals::install_handlers();
    }
    let mut film = Video::open(video_file.as_ref(), &game)?;
    let bar = if video.is_some() { ProgressBar::new(ticks as u64) } else { ProgressBar::hidden() };
    let mut levels = Vec::new();
    let mut has_script_error = false;
    while playback.tick(&mut game) {
        if signals::is_termination_requested() {
            return Err(CliError::Interrupted);
        }
        film.add_tick(&mut game);
        bar.inc(1);
        for event in game.take_events() {
            has_script_error |= output::log(&event);
            if let Event::Report(level) = event {
                levels.push(level);
            }
        }
    }
    bar.finish_and_clear();
    film.finish(&mut game)?;
    // The tick that differs is the likeliest to have an error.
    for event in game.take_events() {
        has_script_error |= output::log(&event);
    }
    let (mode, differs) = (game.mode_id(), playback.first_difference());
    if common.json {
        let changed = playback.changed();
        output::json(
            &json!({ "mode": mode, "ticks": ticks, "matches": differs.is_none(), "first_difference": differs, "changed": changed, "levels": levels }),
        )?;
    } else if differs.is_none() {
        output::say(&format!("{mode}: all {ticks} ticks went as they were recorded."))?;
    }
    if let Some(tick) = differs {
        return Err(CliError::in_file(
            file,
            format!("tick {tick} of {ticks} is the first that differs from the recording"),
        ));
    }
    if has_script_error { Err(CliError::AlreadyReported) } else { Ok(()) }
}
