//! `mazewright director`: a director on its own, driven by lines of JSON.

use std::io::{self, BufRead, Read};

use clap::Args;

use super::error::CliError;
use super::options::{GlobalOptions, share};
use super::output;
use crate::mods::decode_text;
use crate::{Error, Setup};

const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Args)]
pub struct Arguments {
    /// The director to ask
    id: String,
    /// The difficulty to start from, from 0 to 1 [default: the mode's]
    #[arg(long, value_name = "D", value_parser = share, allow_negative_numbers = true)]
    difficulty: Option<f64>,
}

pub fn run(arguments: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    let setup = common.setup().seed(common.seed()).director(&arguments.id);
    let mut game = arguments.difficulty.into_iter().fold(setup, Setup::difficulty).start()?;
    let mut input = io::stdin().lock();
    for number in 1u64.. {
        let fault = |cause: &str| CliError::Input(format!("standard input, line {number}: {cause}"));
        let mut bytes = Vec::new();
        match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64 {
            0 => break,
            MAX_LINE_BYTES => return Err(fault(&format!("a line may be {} MB at most", MAX_LINE_BYTES >> 20))),
            _ => {}
        }
        let line = decode_text(&bytes).map_err(|(_, cause)| fault(cause))?;
        if line.trim().is_empty() {
            continue;
        }
        let result = serde_json::from_str(line.trim())
            .map_err(|error| fault(&format!("this is not JSON at column {}", error.column())))?;
        let decision = game.ask_director(&result);
        let failed = game.take_events().iter().filter(|event| output::log(event)).count() > 0;
        match decision {
            _ if failed => return Err(CliError::AlreadyReported),
            Ok(decision) => output::say(&decision.to_string())?,
            Err(Error::Request(cause)) => return Err(fault(&cause)),
            Err(other) => return Err(other.into()),
        }
        if output::is_stdout_closed() {
            break;
        }
    }
    Ok(())
}
