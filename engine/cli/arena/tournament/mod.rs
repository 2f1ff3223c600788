//! `mazewright tournament`: every bot against every other, on every maze, from both sides.

mod directory;
mod tables;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::Args;
use directory::{OutputDirectory, format_replay_name};
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use serde_json::json;
use tables::{Match, Standing, compute_standings};

use super::list_inputs;
use super::match_runner::{MatchRunner, Outcome, Rules};
use crate::bots::ChildReaper;
use crate::cli::error::CliError;
use crate::cli::options::GlobalOptions;
use crate::cli::output;

#[derive(Args)]
pub struct Arguments {
    /// Two or more, as for `arena`
    #[arg(value_name = "BOT", num_args = 2.., required = true)]
    bots: Vec<String>,
    /// A maze's file; may be repeated
    #[arg(long = "maze", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Or this many mazes, made from the seed and the next ones
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "files", value_parser = clap::value_parser!(u16).range(1..))]
    mazes: u16,
    #[command(flatten)]
    rules: Rules,
    /// The folder for standings.csv, matches.csv and the replays
    #[arg(long, value_name = "FOLDER", default_value = "tournament")]
    out: PathBuf,
}

pub fn run(Arguments { bots, files, mazes, rules, out }: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    if bots.iter().any(|bot| bot == "me") {
        return Err(CliError::Usage("a tournament is for bots; `mazewright arena me BOT` plays one yourself".into()));
    }
    let (first, mazes) = (common.seed(), if files.is_empty() { usize::from(*mazes) } else { files.len() });
    let contest = |entrants, maze: usize| MatchRunner {
        entrants,
        maze: files.get(maze).map(PathBuf::as_path),
        seed: first.wrapping_add(maze as u64),
        rules,
    };
    let pairs = (0..bots.len())
        .flat_map(|green| (0..bots.len()).map(move |red| [green, red]))
        .filter(|[green, red]| green != red);
    let pairs: Vec<([usize; 2], [&str; 2])> = pairs.map(|sides| (sides, sides.map(|bot| bots[bot].as_str()))).collect();
    // Mistakes in the mazes and the names are found before any match is played.
    (0..files.len()).try_for_each(|maze| contest(&pairs[0].1, maze).set_up(common).map(drop))?;
    pairs[..bots.len() - 1].iter().try_for_each(|(_, entrants)| contest(entrants, 0).set_up(common).map(drop))?;
    let directory = Mutex::new(OutputDirectory::open(out, list_inputs(bots, files, common), bots)?);

    let _guard = ChildReaper::new();
    let match_count = mazes * pairs.len();
    let play_match = |index: usize| {
        let maze = index / pairs.len();
        let (sides, entrants) = &pairs[index % pairs.len()];
        let contest = contest(entrants, maze);
        let mut game = contest.set_up(common)?;
        let outcome = contest.play(&mut game, |_| ())?;
        let finished_match = Match { index, sides: *sides, maze, replay: format_replay_name(maze, *sides), outcome };
        directory.lock().unwrap_or_else(PoisonError::into_inner).add_match(finished_match, &game)
    };
    let schedule = (0..match_count).into_par_iter().with_max_len(1);
    let result = schedule.progress_with(ProgressBar::new(match_count as u64)).try_for_each(play_match);
    let matches = directory.into_inner().unwrap_or_else(PoisonError::into_inner).close()?;
    if matches.is_empty() {
        return result;
    }

    print_first_problems(&matches);
    let standings = compute_standings(bots, &matches);
    if common.json {
        print_json(&matches, &standings, out)?;
    } else {
        print_standings(&standings)?;
        output::say(&format!(
            "{} matches from seed {first}. The tables and the replays are in {}.",
            matches.len(),
            out.display()
        ))?;
    }
    if result.is_err() {
        output::warn(&format!("The tournament is incomplete: {} of {match_count} matches were played.", matches.len()));
        return result;
    }
    if matches.iter().any(|played| played.outcome.has_error) { Err(CliError::AlreadyReported) } else { Ok(()) }
}

/// Prints each bot's first problem.
fn print_first_problems(matches: &[Match]) {
    let mut reported_bots = BTreeSet::new();
    for Match { sides, outcome, replay, .. } in matches {
        let bots_with_problems = sides.iter().zip(&outcome.bots).filter(|(_, score)| score.problem.is_some());
        for ((bot_index, _), complaint) in bots_with_problems.zip(&outcome.complaints) {
            if reported_bots.insert(bot_index) {
                output::warn(&format!("{replay}: {complaint}"));
            }
        }
    }
}

fn print_json(matches: &[Match], standings: &[Standing], output_directory: &Path) -> Result<(), CliError> {
    for Match { sides, maze, replay, outcome, .. } in matches {
        let Outcome { ticks, winner, bots, seed, .. } = outcome;
        let replay = output_directory.join(replay).display().to_string();
        output::json(
            &json!({ "entrants": sides, "maze": maze, "seed": seed, "ticks": ticks, "winner": winner, "bots": bots, "replay": replay }),
        )?;
    }
    Ok(output::json(&json!({ "standings": standings }))?)
}

fn print_standings(standings: &[Standing]) -> Result<(), CliError> {
    output::say("Rank  Points  Won  Drawn  Lost  Flags  Coins  Bot")?;
    for Standing { rank, name, command, points, wins, draws, losses, flags, coins, .. } in standings {
        output::say(&format!(
            "{rank:>4}  {points:>6}  {wins:>3}  {draws:>5}  {losses:>4}  {flags:>5}  {coins:>5}  {name} ({command})"
        ))?;
    }
    Ok(())
}
