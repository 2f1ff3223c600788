//! Reading the files that a command is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::CliError;
use crate::mods::decode_text;

/// Reads a file of up to `max_size` bytes. The error for a larger one calls it `description`.
pub fn read(path: &Path, description: &str, max_size: u64) -> Result<Vec<u8>, CliError> {
    match read_bounded(path, max_size) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(CliError::in_file(path, format!("{description} may be {} MB at most", max_size >> 20))),
        Err(error) => Err(CliError::in_file(path, error)),
    }
}

/// Returns `None` if the file is larger than `max_size`.
fn read_bounded(path: &Path, max_size: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let declared_size = file.metadata()?.len();
    if declared_size > max_size {
        return Ok(None);
    }
    // A pipe or a device declares a size of 0.
    let mut bytes = Vec::with_capacity(declared_size as usize + 1);
    let size = file.take(max_size + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= max_size).then_some(bytes))
}

pub fn read_text(path: &Path, description: &str, max_size: u64) -> Result<String, CliError> {
    decode_text(&read(path, description, max_size)?).map_err(|(line, cause)| CliError::at_line(path, line, cause))
}
