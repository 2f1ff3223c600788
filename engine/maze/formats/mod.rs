//! Maze files: three kinds of text, which can be read and written, and two kinds of picture.

mod arena;
mod image;
mod micromouse;
mod text;

use std::io::{self, Write};

pub use image::Diagram;

use super::{Map, Palette};

const MAX_GOAL_COUNT: usize = 1000;

/// A way of writing a maze as text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// A character a tile: `#` for a wall, `.` or a space for a path, `S`, `G`, and each terrain's symbol.
    Text,
    /// The arena's `.maze`: `wall x0 y0 x1 y1`, again and again. It is crossed from corner to corner.
    Arena,
    /// `o` or `+` posts, `---` and `|` walls, and `S` and `G` in the middle of cells.
    Micromouse,
}

/// What is wrong with a maze's file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct MapError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

fn fault(line: usize, cause: impl ToString) -> MapError {
    MapError { line, cause: cause.to_string() }
}

/// A count as a grid's side. One that is too large is then refused like any other.
fn side(length: usize) -> u32 {
    u32::try_from(length).unwrap_or(u32::MAX)
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Text, Self::Arena, Self::Micromouse];

    /// The name that scripts and the command line use.
    pub fn name(self) -> &'static str {
        ["text", "maze", "micromouse"][self as usize]
    }

    /// The format that `text` is in, by how it starts.
    pub fn of(text: &str) -> Self {
        match text.trim_start().as_bytes() {
            [b'o' | b'+', b'-', ..] | [b'o' | b'+', b' ', b' ', b' ', b'o' | b'+', b'-', ..] => Self::Micromouse,
            start if start.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"wall")) => Self::Arena,
            _ => Self::Text,
        }
    }
}

impl Map {
    /// Reads a maze in any [`Format`]. Blank lines around it, and the indentation that all its rows share, are ignored.
    ///
    /// ```
    /// use mazewright::maze::{Cell, Map, Palette};
    ///
    /// let map = Map::parse("S.#\n#.G", &Palette::default())?;
    /// assert_eq!(map.goal(), Some(Cell::new(2, 1)));
    /// # Ok::<(), mazewright::maze::MapError>(())
    /// ```
    pub fn parse(text: &str, palette: &Palette) -> Result<Self, MapError> {
        Self::parse_as(Format::of(text), text, palette)
    }

    /// Reads a maze whose format is known.
    pub fn parse_as(format: Format, text: &str, palette: &Palette) -> Result<Self, MapError> {
        // The oldest micromouse mazes come from the classic Mac OS.
        if !text.contains('\n') && text.contains('\r') {
            return Self::parse_as(format, &text.replace('\r', "\n"), palette);
        }
        match format {
            Format::Text => text::read(text, palette),
            Format::Arena => arena::read(text),
            Format::Micromouse => micromouse::read(text),
        }
    }

    /// Writes the maze. Before writing anything, it fails with `InvalidInput` if the format cannot hold this one.
    pub fn write(&self, format: Format, palette: &Palette, out: &mut impl Write) -> io::Result<()> {
        if format == Format::Text {
            return text::rows(self, palette).try_for_each(|row| writeln!(out, "{row}"));
        }
        let converted = if self.thin { None } else { self.with_thin_walls() };
        let map = converted.as_ref().unwrap_or(self);
        let refuse =
            |cause: &str| Err(io::Error::new(io::ErrorKind::InvalidInput, format!("a {} file {cause}", format.name())));
        let corner = super::Cell::new(map.grid.width() - 1, map.grid.height() - 1);
        match format {
            _ if !map.thin || map.grid.tiles.iter().any(|&tile| tile != 0) => {
                refuse("holds only cells with walls between them, and no terrain; write a text map")
            }
            Format::Arena if map.start != super::Cell::new(0, 0) || map.goals != [corner] => {
                refuse("always runs from the top left to the bottom right, and this maze does not")
            }
            Format::Arena => arena::write(&map.grid, out),
            _ => micromouse::write(map, out),
        }
    }

    /// The rows of its text map, in which thin walls are solid.
    pub fn rows(&self, palette: &Palette) -> Vec<String> {
        text::rows(self, palette).collect()
    }
}
