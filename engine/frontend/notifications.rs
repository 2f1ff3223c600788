//! Lines for the player that come and go by themselves.

use std::io::Write;
use std::time::Duration;

use crate::game::Notification;
use crate::mods::plain_text;

const FADE: f32 = 0.4;
const MAX_NOTIFICATION_COUNT: usize = 4;
const MAX_NOTIFICATION_LENGTH: usize = 400;

/// Each with the seconds that it has left.
#[derive(Default)]
pub struct Notifications(Vec<(String, f32)>);

impl Notifications {
    /// Something that went wrong, which goes to the terminal too.
    pub fn warn(&mut self, text: String) {
        writeln!(std::io::stderr(), "{}", plain_text(&text)).ok();
        self.tell(&text);
    }

    /// It stays long enough to be read.
    pub fn tell(&mut self, text: &str) {
        self.add(text, 15.0);
    }

    pub fn mention(&mut self, text: &str) {
        self.add(text, 1.4);
    }

    pub fn mention_slowly(&mut self, text: &str) {
        self.add(text, 4.0);
    }

    fn add(&mut self, text: &str, seconds: f32) {
        let text: String = plain_text(text).chars().take(MAX_NOTIFICATION_LENGTH).collect();
        self.0.retain(|(shown, _)| *shown != text);
        self.0.push((text, seconds));
        self.0.drain(..self.0.len().saturating_sub(MAX_NOTIFICATION_COUNT));
    }

    /// Says whether there were any.
    pub fn age(&mut self, elapsed: Duration) -> bool {
        let had_any = !self.0.is_empty();
        self.0.iter_mut().for_each(|(_, left)| *left -= elapsed.as_secs_f32());
        self.0.retain(|(_, left)| *left > 0.0);
        had_any
    }

    pub fn showing(&self) -> Vec<Notification> {
        self.0.iter().map(|(text, left)| Notification { text: text.clone(), opacity: left / FADE }).collect()
    }
}
