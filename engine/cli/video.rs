//! `--video FILE`, which films a run if it is given.

use std::path::Path;

use super::error::CliError;
use super::file_kind::FileKind;
use super::options::has_extension;
use super::output_file::{Inputs, OutputFile};
use crate::Game;
use crate::game::VideoEncoder;

/// Dropping it before [`Video::finish`] leaves any earlier file as it was.
pub struct Video<'a>(Option<(VideoEncoder, &'a Path)>);

/// Checks the path of `--video`, if there is one.
pub fn check_output(path: Option<&Path>, inputs: &Inputs) -> Result<Option<OutputFile>, CliError> {
    let Some(path) = path else { return Ok(None) };
    let kind = if has_extension(path, "gif") {
        FileKind::Gif
    } else if has_extension(path, "mp4") {
        FileKind::Mp4
    } else {
        return Err(CliError::Usage(format!("{}: the name must end in .mp4 or .gif", path.display())));
    };
    inputs.check_output(path, kind).map(Some)
}

impl<'a> Video<'a> {
    pub fn open(output: Option<&'a OutputFile>, game: &Game) -> Result<Self, CliError> {
        let Some(path) = output.map(OutputFile::get_path) else { return Ok(Self(None)) };
        let film = VideoEncoder::open(path, has_extension(path, "gif"), game)
            .map_err(|error| CliError::in_file(path, error))?;
        Ok(Self(Some((film, path))))
    }

    pub fn add_tick(&mut self, game: &mut Game) {
        if let Some((film, _)) = &mut self.0 {
            film.add_tick(game);
        }
    }

    pub fn finish(self, game: &mut Game) -> Result<(), CliError> {
        self.0.map_or(Ok(()), |(film, path)| film.finish(game).map_err(|error| CliError::in_file(path, error)))
    }
}
