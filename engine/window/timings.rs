//! Where the time of each frame goes, for `play --timings`.

use std::time::Duration;

use serde_json::{Value, json};

/// The last is the driver's: waiting for a frame, and handing it over.
const PARTS: [&str; 4] = ["tick", "scene", "submit", "driver"];
const MAX_FRAME_COUNT: usize = 1_000_000;

pub struct Timings {
    /// The engine's work before the window was asked for.
    start: Duration,
    frames: Vec<[Duration; 4]>,
}

impl Timings {
    pub fn after(start: Duration) -> Self {
        Self { start, frames: Vec::new() }
    }

    pub(super) fn add(&mut self, frame: [Duration; 4]) {
        self.frames.extend((self.frames.len() < MAX_FRAME_COUNT).then_some(frame));
    }

    /// In milliseconds.
    pub fn summary(&self) -> Value {
        let engine = |frame: &[Duration; 4]| frame[..3].iter().sum::<Duration>();
        let shown = |time: Duration| time.as_micros() as f64 / 1e3;
        let spread = |pick: &dyn Fn(&[Duration; 4]) -> Duration| {
            let mut times: Vec<_> = self.frames.iter().skip(1).map(pick).collect();
            times.sort();
            let at = |share: f64| times.get(((times.len().max(1) - 1) as f64 * share) as usize).copied().map(shown);
            json!({ "median": at(0.5), "p99": at(0.99), "worst": at(1.0) })
        };
        let parts = PARTS.iter().enumerate().map(|(part, &name)| (name, spread(&|frame| frame[part])));
        let first = shown(self.start + self.frames.first().map(engine).unwrap_or_default());
        parts
            .chain([("engine", spread(&engine)), ("first_frame", first.into()), ("frames", self.frames.len().into())])
            .collect()
    }
}
