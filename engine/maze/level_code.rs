//! Level codes: a few characters that name one level, short enough to read out.

use std::fmt;
use std::str::FromStr;

use super::{Board, Fingerprint};

/// Crockford's alphabet, which leaves out the letters that are taken for digits.
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const MAZE_BITS: u32 = 10;
const MIN_DIGIT_COUNT: usize = 9;
const MAX_DIGIT_COUNT: usize = 13;

/// A level's name, such as `A1-2B2R3-N7FN4`: its mode's letter, the version of the mode's generator, a number from
/// which the mode builds it, and enough of the maze's hash to tell if that came out otherwise.
///
/// ```
/// use mazewright::{Game, maze::LevelCode};
///
/// let first = Game::setup().seed(7).start()?;
/// let code: LevelCode = first.level_code().ok_or("it has one")?.to_string().to_lowercase().parse()?;
/// let again = Game::setup().level(code).start()?;
/// assert_eq!(again.world().map(), first.world().map());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LevelCode {
    pub(crate) letter: char,
    pub(crate) version: u8,
    pub(crate) number: u64,
    pub(crate) maze: u16,
}

/// Why some text is not a [`LevelCode`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    /// It has a character that no code has.
    #[error("a level code has no {0:?}")]
    Character(char),
    /// It is too short or too long, or does not start with a letter.
    #[error("a level code is a letter and at least eleven more characters, as in A1-2B2R3-N7FN4")]
    Shape,
    /// Its last character does not agree with the rest.
    #[error("this level code has a slip in it; check each character")]
    Slip,
}

impl LevelCode {
    /// Scripts hold whole numbers exactly up to here.
    pub(crate) const MAX_NUMBER: u64 = 1 << 53;

    pub(crate) fn new(letter: char, version: u8, number: u64, board: Board<'_>) -> Self {
        // By name and rules, since a terrain's place in the palette depends on which other mods are on.
        let mut rules = [0; 256];
        for (id, it) in board.palette.iter() {
            let motion =
                [it.cost, it.solid.into(), it.slide.into(), it.teleport.into(), it.push.map_or(0, |way| way.bit())];
            let hash = Fingerprint::default().bytes(it.id.as_bytes()).bytes(&motion);
            rules[usize::from(id.0)] = hash.number(it.speed).number(it.damage).finish();
        }
        let tiles = board.grid.tiles.iter().zip(&board.grid.exits);
        let hash = tiles.fold(0u64, |hash, (&tile, &exits)| {
            (hash.rotate_left(5) ^ rules[usize::from(tile)] ^ u64::from(exits)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        Self { letter, version, number, maze: (hash >> (64 - MAZE_BITS)) as u16 }
    }
}

/// Odd weights catch every slip of one character.
fn check_digit(letter: char, digits: &[u8]) -> u8 {
    let weights = (3..).step_by(2);
    (digits.iter().zip(weights).fold(u32::from(letter), |sum, (&digit, weight)| sum + u32::from(digit) * weight) % 32)
        as u8
}

impl fmt::Display for LevelCode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.number << MAZE_BITS | u64::from(self.maze);
        let length = ((64 - value.leading_zeros()).div_ceil(5) as usize).max(MIN_DIGIT_COUNT);
        let mut digits = vec![self.version];
        digits.extend((0..length).rev().map(|place| (value >> (5 * place) & 31) as u8));
        digits.push(check_digit(self.letter, &digits));
        let text: String = digits.iter().map(|&digit| char::from(DIGITS[usize::from(digit)])).collect();
        let (first, second) = text[1..].split_at(length.div_ceil(2));
        write!(out, "{}{}-{first}-{second}", self.letter, &text[..1])
    }
}

impl FromStr for LevelCode {
    type Err = CodeError;

    /// Case, spaces, dashes and quotes do not matter, and O, I and L are read as the digits that they look like.
    fn from_str(text: &str) -> Result<Self, CodeError> {
        let is_filler = |it: char| it.is_whitespace() || "-_‐‑–—−.,\"'`“”‘’\u{feff}\u{200b}".contains(it);
        let mut characters = text.chars().filter(|&it| !is_filler(it)).map(|it| it.to_ascii_uppercase());
        let letter = characters.next().filter(char::is_ascii_uppercase).ok_or(CodeError::Shape)?;
        let digit = |character: char| {
            let plain = match character {
                'O' => '0',
                'I' | 'L' => '1',
                other => other,
            };
            let place = DIGITS.iter().position(|&digit| char::from(digit) == plain);
            place.map(|place| place as u8).ok_or(CodeError::Character(character))
        };
        let digits = characters.take(MAX_DIGIT_COUNT + 3).map(digit).collect::<Result<Vec<u8>, _>>()?;
        let [version, ref body @ .., check] = digits[..] else { return Err(CodeError::Shape) };
        if !(MIN_DIGIT_COUNT..=MAX_DIGIT_COUNT).contains(&body.len()) {
            return Err(CodeError::Shape);
        }
        let value = body.iter().fold(0u128, |value, &digit| value << 5 | u128::from(digit));
        let (number, maze) = ((value >> MAZE_BITS) as u64, (value % (1 << MAZE_BITS)) as u16);
        let is_sound = check == check_digit(letter, &digits[..=body.len()]) && number <= Self::MAX_NUMBER;
        is_sound.then_some(Self { letter, version, number, maze }).ok_or(CodeError::Slip)
    }
}
