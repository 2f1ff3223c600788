//! The keys that are down, and the actions that they hold.

use std::collections::BTreeMap;

use crate::Game;

/// Each key has the actions that it began, which may since have been bound to another.
#[derive(Default)]
pub struct KeyState {
    keys: BTreeMap<String, Vec<String>>,
    /// A key that is moving through a menu, and when it next repeats.
    pub repeating: Option<(String, f64)>,
    /// The ways that the left stick counts as pressing, as a bit for each.
    pub stick: u8,
}

impl KeyState {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    pub fn press(&mut self, key: &str, mut actions: Vec<String>, game: &mut Game) {
        actions.retain(|action| game.hold(action).is_ok());
        self.keys.insert(key.into(), actions);
    }

    /// An action lasts until the last of its keys is up.
    pub fn release(&mut self, key: &str, game: &mut Game) {
        self.repeating.take_if(|(repeating, _)| repeating == key);
        for action in self.keys.remove(key).unwrap_or_default() {
            if !self.keys.values().flatten().any(|held| *held == action) {
                game.release(&action).ok();
            }
        }
    }

    pub fn release_all(&mut self, game: &mut Game) {
        self.keys.clone().into_keys().for_each(|key| self.release(&key, game));
        self.repeating = None;
        game.tilt(0.0, 0.0);
    }
}
