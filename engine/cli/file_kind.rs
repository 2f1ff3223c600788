//! Recognizes the kinds of file that commands write, so that an output replaces only a file of its own kind.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::maze::Format;

/// The length of the prefix of a file that [`FileKind::matches`] needs.
pub const PREFIX_LENGTH: u64 = 4096;
pub const CALIBRATION_HEADER: &str = "# Made by `mazewright calibrate`";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Calibration,
    Gif,
    MatchTable,
    Maze,
    Mp4,
    PlaytestReport,
    Png,
    Replay,
    StandingsTable,
    Svg,
    Zip,
}

impl FileKind {
    /// Returns a noun phrase for error messages.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Calibration => "a calibration",
            Self::Gif => "a GIF image",
            Self::MatchTable => "a tournament's table of matches",
            Self::Maze => "a maze",
            Self::Mp4 => "an MP4 video",
            Self::PlaytestReport => "a playtest report",
            Self::Png => "a PNG image",
            Self::Replay => "a replay",
            Self::StandingsTable => "a tournament's standings",
            Self::Svg => "an SVG image",
            Self::Zip => "a zip archive",
        }
    }

    /// Whether a file that starts with `prefix` is of this kind.
    pub fn matches(self, prefix: &[u8]) -> bool {
        let (text, ..) = encoding_rs::UTF_8.decode(prefix);
        match self {
            Self::Calibration => text.contains(CALIBRATION_HEADER),
            Self::Gif => prefix.starts_with(b"GIF8"),
            Self::MatchTable => text.starts_with("maze,seed,green,"),
            Self::Maze => is_maze(&text),
            Self::Mp4 => prefix.get(4..8) == Some(b"ftyp"),
            Self::PlaytestReport => text.contains("<title>Playtest"),
            Self::Png => prefix.starts_with(b"\x89PNG"),
            Self::Replay => is_replay(prefix),
            Self::StandingsTable => text.starts_with("rank,name,command,"),
            Self::Svg => text.trim_start().starts_with('<') && text.contains("<svg"),
            Self::Zip => prefix.starts_with(b"PK"),
        }
    }
}

fn is_replay(prefix: &[u8]) -> bool {
    let mut json = [0; 32];
    GzDecoder::new(prefix).read_exact(&mut json).is_ok() && String::from_utf8_lossy(&json).contains(r#","replay":"#)
}

/// A text map's symbols depend on the mods that it was made with, so this judges by shape and does not parse.
fn is_maze(text: &str) -> bool {
    match Format::of(text) {
        Format::Arena => text.split_whitespace().skip(1).take(4).all(|word| word.parse::<u32>().is_ok()),
        Format::Micromouse => true,
        Format::Text => {
            let count_characters = |is_counted: fn(&char) -> bool| text.chars().filter(is_counted).count();
            let tile_count = count_characters(|character| matches!(character, '#' | '.' | 'S' | 'G'));
            2 * tile_count >= count_characters(|character| !character.is_whitespace())
        }
    }
}
