//! Input written as text, for `sim --keys` and for tests.

use std::collections::VecDeque;

use super::{Error, Game};
use crate::mods::unknown_name;
use crate::world::{Actor, Walker};

const MAX_HOLD_SECONDS: f64 = 3600.0;
const MAX_REPEAT_COUNT: u64 = 100_000;

enum InputCommand {
    /// Taps this many times, each time waiting for the player to come to rest.
    Tap(Vec<String>, u64),
    /// Holds for this many ticks. With no actions it only waits.
    Hold(Vec<String>, u64),
}

pub struct InputScript(VecDeque<InputCommand>);

impl InputScript {
    pub fn parse(text: &str, game: &Game) -> Result<Self, Error> {
        let words =
            text.split(|character: char| character.is_whitespace() || character == ',').filter(|word| !word.is_empty());
        let strokes = words.map(|word| {
            stroke(&word.to_lowercase(), game)
                .map_err(|cause| Error::Request(format!("in the keys, '{word}': {cause}")))
        });
        strokes.collect::<Result<_, _>>().map(Self)
    }

    /// Runs the game's next tick with its input. Returns false, without a tick, once the keys are used up.
    pub fn tick(&mut self, game: &mut Game) -> Result<bool, Error> {
        let can_walk = |actor: &&Actor| actor.is_alive() && actor.pace > 0.0 && !game.world().paused;
        let walking = game.world().seated(0).filter(can_walk).and_then(Actor::walker).is_some_and(Walker::is_busy);
        let left = match self.0.front_mut() {
            None if !walking => return Ok(false),
            Some(InputCommand::Tap(actions, left)) if !walking => {
                actions.iter().try_for_each(|action| game.tap(action)).map(|()| Some(left))?
            }
            Some(InputCommand::Hold(actions, left)) => {
                actions.iter().try_for_each(|action| game.hold(action)).map(|()| Some(left))?
            }
            _ => None,
        };
        game.tick();
        if let Some(left) = left {
            *left -= 1;
            if let Some(InputCommand::Hold(actions, _)) = (*left == 0).then(|| self.0.pop_front()).flatten() {
                actions.iter().try_for_each(|action| game.release(action))?;
            }
        }
        Ok(true)
    }
}

fn stroke(word: &str, game: &Game) -> Result<InputCommand, String> {
    if let Some((names, seconds)) = word.split_once(':') {
        let seconds = seconds.parse().ok().filter(|seconds| (0.0..=MAX_HOLD_SECONDS).contains(seconds));
        let ticks =
            game.world().ticks_in(seconds.ok_or(format!("after the colon come 0 to {MAX_HOLD_SECONDS} seconds"))?);
        return Ok(InputCommand::Hold(if names == "wait" { Vec::new() } else { actions(names, game)? }, ticks));
    }
    let (names, count) = word.split_once('*').unwrap_or((word, "1"));
    let count = count.parse().ok().filter(|count| (1..=MAX_REPEAT_COUNT).contains(count));
    Ok(InputCommand::Tap(
        actions(names, game)?,
        count.ok_or(format!("after the star comes a count from 1 to {MAX_REPEAT_COUNT}"))?,
    ))
}

fn actions(names: &str, game: &Game) -> Result<Vec<String>, String> {
    let known = &game.vm.mode().rules.actions;
    let mut actions = Vec::new();
    for name in names.split('+') {
        let bound = if known.contains_key(name) { vec![name.to_owned()] } else { game.actions_for_key(name) };
        if bound.is_empty() {
            let example = "keys are words with spaces between them, as in 'right*3 down wait:0.5'";
            return Err(format!("{} ({example})", unknown_name("action or key", name, known.keys())));
        }
        actions.extend(bound);
    }
    Ok(actions)
}

impl Game {
    /// Plays input written as words, each an action or one of its keys, and ticks until the player is at rest.
    ///
    /// | Word | Meaning |
    /// |---|---|
    /// | `right` | Taps, once the player has come to rest |
    /// | `right*3` | Taps three times |
    /// | `right:0.5` | Holds for half a second |
    /// | `up+left:1` | Holds both |
    /// | `wait:2` | Lets two seconds pass |
    pub fn play_keys(&mut self, keys: &str) -> Result<(), Error> {
        let mut script = InputScript::parse(keys, self)?;
        while script.tick(self)? {
            if self.is_stalled() {
                return Err(Error::Mods(self.faults()));
            }
            if self.is_overdue() {
                return Err(Error::Request("the mode's tick limit passed before the keys ran out".into()));
            }
        }
        Ok(())
    }
}
