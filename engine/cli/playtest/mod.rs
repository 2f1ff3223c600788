//! `mazewright playtest`: many simulated runs, and what they show.

mod html_report;
mod plot;
mod runs;
mod summary;

use std::path::PathBuf;

use clap::Args;
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use runs::{Run, Side};
use summary::Summary;

use super::error::CliError;
use super::file_kind::FileKind;
use super::options::{GlobalOptions, has_extension, share};
use super::output;
use super::output_file::Inputs;

const MAX_LEVEL_COUNT: u64 = 5_000_000;

#[derive(Args)]
pub struct Arguments {
    /// The mode to play [default: adaptive]
    mode: Option<String>,
    /// How many seeds each player gets, counted from --seed [default first seed: 1]
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// The levels in each run
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    levels: u32,
    /// A simulated player; may be repeated [default: all of the mode's]
    #[arg(long = "player", value_name = "ID")]
    players: Vec<String>,
    /// The director; name two to compare them
    #[arg(long = "director", value_name = "ID")]
    directors: Vec<String>,
    /// Start at this difficulty, from 0 to 1
    #[arg(long, value_name = "D", value_parser = share, allow_negative_numbers = true)]
    difficulty: Option<f64>,
    /// The report to write [default: playtest-MODE.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The results are the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn run(arguments: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    if let Some(path) =
        arguments.out.as_ref().filter(|path| !has_extension(path, "html") && !has_extension(path, "htm"))
    {
        return Err(CliError::Usage(format!("{}: the name must end in .html", path.display())));
    }
    let sides = Side::all(arguments, common)?;
    let mode = &sides[0].mode;
    let path = arguments
        .out
        .clone()
        .unwrap_or_else(|| format!("playtest-{}.html", mode.rsplit(':').next().unwrap_or(mode)).into());
    let report_file = Inputs::new(&common.setup(), None::<PathBuf>).check_output(&path, FileKind::PlaytestReport)?;
    let groups: Vec<(&Side, &String)> =
        sides.iter().flat_map(|side| side.players.iter().map(move |player| (side, player))).collect();
    let (seeds, first) = (arguments.seeds as usize, common.seed.unwrap_or(1));
    if (groups.len() as u64 * seeds as u64).saturating_mul(arguments.levels.into()) > MAX_LEVEL_COUNT {
        return Err(CliError::Usage(format!(
            "a playtest has {MAX_LEVEL_COUNT} levels at most, over all its players and seeds"
        )));
    }
    let play = |index: usize| {
        let (side, player) = groups[index / seeds];
        side.play(player, first.wrapping_add((index % seeds) as u64), arguments.levels as usize)
    };
    let jobs = (0..groups.len() * seeds)
        .into_par_iter()
        .with_max_len(1)
        .progress_with(ProgressBar::new((groups.len() * seeds) as u64));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build();
    let runs: Vec<Run> = pool.map_err(|error| CliError::Input(error.to_string()))?.install(|| jobs.map(play).collect());

    let groups: Vec<_> = groups.into_iter().zip(runs.chunks(seeds)).collect();
    let summarise = |&((side, player), runs): &((&Side, &String), &[Run])| {
        let baseline = groups
            .iter()
            .find(|((other, same), _)| *same == player && other.name == sides[0].name && other.name != side.name);
        Summary::of(&side.name, player, runs, baseline.map(|(_, runs)| *runs))
    };
    let summaries: Vec<Summary> = groups.iter().map(summarise).collect();
    let problems: Vec<_> = runs.iter().filter_map(|run| run.problem.as_ref()).collect();

    let title = format!(
        "{mode}: {seeds} seeds from {first}, {} levels each, by simulated players and not people",
        arguments.levels
    );
    if common.json {
        summaries.iter().try_for_each(output::json)?;
        problems.iter().try_for_each(output::json)?;
    } else {
        output::say(&format!("{title}\n\n{}", summary::as_text(&summaries)))?;
        for problem in &problems {
            output::say(&format!(
                "\nseed {}, {}: {}\n  {}",
                problem.seed, problem.player, problem.problem, problem.command
            ))?;
        }
    }
    report_file.write_bytes(html_report::page(&title, &summaries, &problems).as_bytes())?;
    output::warn(&format!("The report is in {}", path.display()));
    if problems.is_empty() {
        Ok(())
    } else {
        Err(CliError::Input(format!("{} of {} runs had a problem", problems.len(), runs.len())))
    }
}
