//! Timers name a hook and carry plain data, so they survive a reload.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

#[derive(Debug, Clone, PartialEq)]
pub struct Timer {
    pub hook: Rc<str>,
    pub data: Value,
    /// The ticks between firings, for one that repeats.
    pub every: Option<u64>,
    /// Stands for the mod that started it.
    pub account: u64,
}

#[derive(Debug, Clone, Default)]
pub struct Timers {
    /// By due tick and then id, which makes the order of firing repeatable.
    waiting: BTreeMap<(u64, u64), Timer>,
    started: u64,
}

impl Timers {
    /// Returns the timer's id.
    pub fn start(&mut self, due: u64, timer: Timer) -> u64 {
        self.started += 1;
        self.waiting.insert((due, self.started), timer);
        self.started
    }

    /// Cancels a timer, if it is on that account.
    pub fn cancel(&mut self, id: u64, account: u64) {
        self.waiting.retain(|&(_, other), timer| other != id || timer.account != account);
    }

    pub fn accounts(&self) -> impl Iterator<Item = u64> {
        self.waiting.values().map(|timer| timer.account)
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Takes the next timer that is due by `tick`.
    #[inline]
    pub fn pop_due(&mut self, tick: u64) -> Option<Timer> {
        let ((_, id), timer) = self.waiting.first_entry().filter(|first| first.key().0 <= tick)?.remove_entry();
        if let Some(every) = timer.every {
            self.waiting.insert((tick + every, id), timer.clone());
        }
        Some(timer)
    }
}
