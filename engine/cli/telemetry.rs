//! Telemetry logs: a report a line, as `sim --json` prints them. The player's own never leave their folder.

use std::path::Path;

use serde_json::Value;

use super::error::CliError;
use super::{files, output};

const MAX_LOG_BYTES: u64 = 256 << 20;

/// The reports in a log. A line that is not one, as a crash can leave, is named and passed over.
pub fn read(path: &Path) -> Result<Vec<Value>, CliError> {
    let text = files::read_text(path, "a log", MAX_LOG_BYTES)?;
    let parse = |(number, line): (usize, &str)| {
        let report = serde_json::from_str(line).ok().filter(Value::is_object);
        if report.is_none() {
            output::warn(&format!("{}:{number}: this is not a JSON object, so it is left out", path.display()));
        }
        report
    };
    Ok((1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).filter_map(parse).collect())
}
