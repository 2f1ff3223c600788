//! `mazewright calibrate`: gathers reports, and has the director's own script fit its calibration to them.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::error::CliError;
use super::file_kind::{CALIBRATION_HEADER, FileKind};
use super::options::GlobalOptions;
use super::output_file::Inputs;
use super::{output, paths, telemetry};
use crate::game::AtomicFile;
use crate::mods::yaml;
use crate::{Error, Event, Setup};

/// The latest this many reports are used. More would not fit in a mod's memory, and would not change the fit.
const MAX_REPORT_COUNT: usize = 10_000;
const MOD_NAME: &str = "my_calibration";

#[derive(Args)]
pub struct Arguments {
    /// Logs from `play`, or from `sim --json` [default: your own]
    logs: Vec<PathBuf>,
    /// The director to calibrate
    #[arg(long, value_name = "ID", default_value = "base:playstyle")]
    director: String,
    /// Use this many runs by simulated players
    #[arg(long, value_name = "RUNS", conflicts_with = "logs", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    simulate: Option<u32>,
    /// The simulated player
    #[arg(long, value_name = "ID", default_value = "anyone", requires = "simulate")]
    player: String,
    /// The most levels in a simulated run
    #[arg(long, value_name = "N", default_value_t = 12, requires = "simulate")]
    levels: usize,
    /// Fit the weights too, from each line's player.skill
    #[arg(long)]
    fit_weights: bool,
    /// Write the YAML to a file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write it as a mod in your folder, so that `play` uses it
    #[arg(long, conflicts_with = "out")]
    install: bool,
}

pub fn run(arguments: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    let (seed, setup) = (common.seed(), common.setup().director(&arguments.director));
    let setup = if arguments.simulate.is_some() { setup.player(Some(&arguments.player)) } else { setup };
    let game = setup.clone().start()?;
    let inputs = Inputs::new(&setup, &arguments.logs);
    let mod_directory = if arguments.install { Some(paths::require_home()?.mods().join(MOD_NAME)) } else { None };
    let output_path =
        mod_directory.as_ref().map(|directory| directory.join("calibration.yaml")).or(arguments.out.clone());
    // A new mod's directory is created only once there is a calibration to put in it.
    if mod_directory.as_ref().is_none_or(|directory| directory.exists()) {
        inputs.check_optional_output(output_path.as_deref(), FileKind::Calibration)?;
    }
    let (mut reports, source) = if let Some(runs) = arguments.simulate {
        let play = |run: u32| simulate(setup.clone(), seed.wrapping_add(run.into()), arguments.levels);
        let played = (0..runs)
            .into_par_iter()
            .progress_with(ProgressBar::new(runs.into()))
            .map(play)
            .collect::<Result<Vec<_>, _>>()?;
        (played.concat(), format!("simulated players, not people: {runs} runs from seed {seed}"))
    } else if arguments.logs.is_empty() {
        let own = paths::require_home()?.log(game.mode_id());
        if !own.exists() {
            return Err(CliError::in_file(&own, "you have no log yet; play first, name some logs, or use --simulate"));
        }
        (telemetry::read(&own)?, "the player's own log".into())
    } else {
        (
            arguments.logs.iter().map(|log| telemetry::read(log)).collect::<Result<Vec<_>, _>>()?.concat(),
            "telemetry logs".into(),
        )
    };
    reports.drain(..reports.len().saturating_sub(MAX_REPORT_COUNT));
    // Tables within a report would use up the script's memory, and only the player's traits are wanted of them.
    reports
        .iter_mut()
        .filter_map(Value::as_object_mut)
        .for_each(|report| report.retain(|key, value| key == "player" || !(value.is_object() || value.is_array())));

    let count = reports.len();
    let pack = game
        .fit_director(reports, &json!({ "weights": arguments.fit_weights }))
        .map_err(|error: Error| CliError::Input(error.to_string()))?;
    let text = format!("{CALIBRATION_HEADER} from {count} reports by {source}.\n{}", yaml::write(&pack));
    if let Some(directory) = &mod_directory {
        create_mod(directory).map_err(|error| CliError::in_file(directory, error))?;
    }
    match inputs.check_optional_output(output_path.as_deref(), FileKind::Calibration)? {
        Some(file) => {
            file.write_bytes(text.as_bytes())?;
            output::warn(&format!("Wrote {}", file.get_path().display()));
        }
        None if !common.json => output::say(text.trim_end())?,
        None => {}
    }
    if common.json {
        output::say(&pack.to_string())?;
    }
    Ok(())
}

/// Creates the directory and the manifest of the calibration's mod. An existing manifest may have been edited, and stays.
fn create_mod(directory: &Path) -> io::Result<()> {
    fs::create_dir_all(directory)?;
    let manifest_path = directory.join("mod.yaml");
    if manifest_path.exists() {
        return Ok(());
    }
    AtomicFile::create(&manifest_path)?.write(|writer| write!(writer, "name: {MOD_NAME}\nversion: 1.0.0\napi: 1\n"))
}

/// The reports of one run, which ends at its first loss.
fn simulate(setup: Setup, seed: u64, levels: usize) -> Result<Vec<Value>, Error> {
    let (mut game, mut reports) = (setup.seed(seed).start()?, Vec::<Value>::new());
    while reports.len() < levels
        && reports.last().is_none_or(|report| report["outcome"] != "lost")
        && !game.is_overdue()
    {
        for event in game.tick_until_news() {
            match event {
                Event::Report(figures) => reports.push(output::json_line(&figures, seed)),
                Event::Fault(fault) => return Err(Error::Mods(vec![fault])),
                _ => {}
            }
        }
    }
    Ok(reports)
}
