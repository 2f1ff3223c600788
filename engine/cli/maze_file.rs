//! Reading and writing maze files, for `generate`, `solve` and `--map`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::error::CliError;
use super::file_kind::FileKind;
use super::files;
use super::options::has_extension;
use crate::Game;
use crate::maze::{Diagram, Format, Palette, Terrain};

/// Enough for the largest maze as a text map.
const MAX_FILE_BYTES: u64 = 512 << 20;
const EXTENSIONS: [(&str, &str); 5] =
    [("txt", "text"), ("maze", "maze"), ("mm", "micromouse"), ("png", "png"), ("svg", "svg")];

#[derive(Args)]
pub struct Destination {
    /// Write a .txt text map, an arena .maze, a micromouse .mm, a .png or a .svg
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// The format, where the file's name does not tell
    #[arg(long, value_parser = EXTENSIONS.map(|(_, format)| format))]
    format: Option<String>,
}

impl Destination {
    pub fn get_file_kind(&self) -> Result<FileKind, CliError> {
        Ok(match self.format()? {
            "png" => FileKind::Png,
            "svg" => FileKind::Svg,
            _ => FileKind::Maze,
        })
    }

    /// The name of the format to write.
    pub fn format(&self) -> Result<&str, CliError> {
        match (self.format.as_deref(), &self.out) {
            (Some("png" | "svg"), None) => Err(CliError::Usage("a picture needs --out FILE".into())),
            (Some(format), _) => Ok(format),
            (None, None) => Ok("text"),
            (None, Some(path)) => {
                EXTENSIONS.iter().find(|(known, _)| has_extension(path, known)).map(|it| it.1).ok_or_else(|| {
                    CliError::Usage(format!(
                        "{}: the name must end in .txt, .maze, .mm, .png or .svg, or give --format",
                        path.display()
                    ))
                })
            }
        }
    }
}

/// The terrain that a maze is made of, and its colours.
pub struct TerrainSet {
    pub palette: Palette,
    pub colors: Vec<[u8; 3]>,
}

impl TerrainSet {
    pub fn plain() -> Self {
        Self {
            palette: Palette::new(Terrain::plain("base:path", '.'), Terrain::plain("base:wall", '#')),
            colors: Vec::new(),
        }
    }

    pub fn of(game: &Game) -> Self {
        let terrains = game.vm.terrains();
        Self {
            palette: terrains.palette.clone(),
            colors: terrains.looks.iter().map(|look| std::array::from_fn(|at| look.color.0[at])).collect(),
        }
    }
}

pub fn write(format: &str, diagram: Diagram<'_>, palette: &Palette, out: &mut impl Write) -> std::io::Result<()> {
    match Format::ALL.into_iter().find(|known| known.name() == format) {
        Some(format) => diagram.map.write(format, palette, out),
        None if format == "png" => diagram.write_png(out),
        None => diagram.write_svg(out),
    }
}

pub fn read(path: &Path) -> Result<String, CliError> {
    files::read_text(path, "a maze's file", MAX_FILE_BYTES)
}
