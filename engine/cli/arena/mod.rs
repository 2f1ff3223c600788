//! `mazewright arena` and `tournament`: bot matches. Only a command line given here ever starts a process.

mod match_runner;
pub mod tournament;

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use match_runner::{MatchRunner, Rules};

use super::error::CliError;
use super::file_kind::FileKind;
use super::options::GlobalOptions;
use super::output_file::{Inputs, require_distinct};
use super::video::{self, Video};
use super::{output, replay};
use crate::bots::{ChildReaper, split_command};

#[derive(Args)]
pub struct Arguments {
    /// One or two: a command in quotes, builtin:random, builtin:explorer, builtin:champion, or `me` to play yourself
    #[arg(value_name = "BOT", num_args = 1..=2, required_unless_present = "starter")]
    bots: Vec<String>,
    /// Any maze file [default: one made from the seed]
    #[arg(long, value_name = "FILE")]
    maze: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Watch it in a window
    #[arg(long, conflicts_with = "video")]
    watch: bool,
    /// Film it as an .mp4, which needs ffmpeg, or a .gif
    #[arg(long, value_name = "FILE")]
    video: Option<PathBuf>,
    /// Save a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print a Python bot to start from
    #[arg(long, exclusive = true)]
    starter: bool,
}

pub fn run(arguments: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    if arguments.starter {
        return Ok(output::write_stdout(include_bytes!("../../../templates/bot/depth_first.py"))?);
    }
    let (_guard, names) = (ChildReaper::new(), arguments.bots.iter().map(String::as_str).collect::<Vec<_>>());
    let contest =
        MatchRunner { entrants: &names, maze: arguments.maze.as_deref(), seed: common.seed(), rules: &arguments.rules };
    let inputs = list_inputs(&arguments.bots, arguments.maze.as_slice(), common);
    let replay_file = inputs.check_optional_output(arguments.record.as_deref(), FileKind::Replay)?;
    let video_file = video::check_output(arguments.video.as_deref(), &inputs)?;
    require_distinct(replay_file.as_ref(), video_file.as_ref())?;
    let mut game = contest.set_up(common)?;
    let result = if arguments.watch || names.contains(&"me") {
        contest.show(game, arguments.record.clone(), common)?
    } else {
        let mut film = Video::open(video_file.as_ref(), &game)?;
        let bar = ProgressBar::new(game.state("base")["arena"]["length"].as_u64().unwrap_or_default());
        let result = contest.play(&mut game, |game| {
            film.add_tick(game);
            bar.inc(1);
        });
        bar.finish_and_clear();
        // The replay of a match that was interrupted, or that a script broke, is valid as far as it goes.
        if let Some(file) = &replay_file {
            replay::save(file, &game)?;
        }
        let result = result?;
        film.finish(&mut game)?;
        Some(result)
    };
    let Some(result) = result else { return Ok(()) };
    result.complaints.iter().for_each(|complaint| output::warn(complaint));
    if common.json { output::json(&result) } else { output::say(&result.to_string()) }?;
    if result.has_error { Err(CliError::AlreadyReported) } else { Ok(()) }
}

/// Any word of a bot's command may name a file.
fn list_inputs(commands: &[String], mazes: &[PathBuf], common: &GlobalOptions) -> Inputs {
    let words = commands.iter().flat_map(|command| split_command(command)).map(PathBuf::from);
    Inputs::new(&common.setup(), words.chain(mazes.iter().cloned()))
}
