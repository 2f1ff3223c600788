//! What ticks the game when more than the keyboard has a say: bots, or a replay.

use crate::render::{Color, DEFAULT_VIEWPORT_SIZE, Rect, SceneBuilder, TextStyle};
use crate::{Game, Playback};

pub trait TickDriver {
    /// Runs up to `due` ticks. Returns false if the window should close.
    fn advance(&mut self, game: &mut Game, due: u32) -> bool;

    /// A factor on the mode's tick rate.
    fn speed(&self) -> f64 {
        1.0
    }

    /// Whether nothing may touch the game: no key, no edit and no loss of focus.
    fn is_sealed(&self) -> bool {
        false
    }

    /// Whether a person has a seat, so that it should wait for them.
    fn is_played(&self) -> bool {
        false
    }

    fn press(&mut self, _key: &str, _game: &mut Game) {}

    fn draw(&self, _game: &Game, _sketch: &mut SceneBuilder) {}
}

const SKIP_SECONDS: f64 = 10.0;
const BAR: Color = Color([20, 16, 44, 255]);
const PLAYED: Color = Color([181, 140, 255, 255]);

/// A replay with pause, speed and seeking.
pub struct Viewer {
    playback: Playback,
    speed: f64,
    is_paused: bool,
}

impl Viewer {
    pub const HEIGHT: f32 = 40.0;

    pub fn new(playback: Playback) -> Self {
        Self { playback, speed: 1.0, is_paused: false }
    }

    /// Going back means running again from the start, which takes a moment even for a long run.
    fn seek(&mut self, game: &mut Game, tick: f64) {
        if let Some(Ok(fresh)) = ((tick as usize) < self.playback.position()).then(|| self.playback.rewind()) {
            // Its atlas is the one that the painter has.
            std::mem::swap(&mut *game.scene_builder(), &mut *fresh.scene_builder());
            *game = fresh;
            // A part that is repeated is not run, and the fresh scripts have yet to run any.
            game.scene_builder().forget_kept();
        }
        while self.playback.position() < tick as usize && self.playback.tick(game) {
            game.take_events();
        }
    }
}

impl TickDriver for Viewer {
    fn advance(&mut self, game: &mut Game, due: u32) -> bool {
        (0..due).all(|_| self.playback.tick(game));
        true
    }

    fn speed(&self) -> f64 {
        if self.is_paused || self.playback.position() >= self.playback.length() { 0.0 } else { self.speed }
    }

    fn is_sealed(&self) -> bool {
        true
    }

    fn press(&mut self, key: &str, game: &mut Game) {
        let (now, skip) = (self.playback.position() as f64, SKIP_SECONDS * game.world().tick_rate);
        match (key, key.parse::<f64>()) {
            ("space" | "p" | "pad_south" | "pad_start" | "mouseleft", _) => self.is_paused ^= true,
            ("up" | "pad_dpadup" | "wheelup", _) => self.speed = (self.speed * 2.0).min(32.0),
            ("down" | "pad_dpaddown" | "wheeldown", _) => self.speed = (self.speed / 2.0).max(0.125),
            ("left" | "pad_dpadleft", _) => self.seek(game, now - skip),
            ("right" | "pad_dpadright", _) => self.seek(game, now + skip),
            ("period", _) => self.seek(game, now + 1.0),
            (_, Ok(tenths)) => self.seek(game, self.playback.length() as f64 * tenths / 10.0),
            _ => {}
        }
    }

    fn draw(&self, game: &Game, scene_builder: &mut SceneBuilder) {
        let (position, length) = (self.playback.position(), self.playback.length());
        scene_builder.lay_out(DEFAULT_VIEWPORT_SIZE, 0);
        let (screen, clock) = (scene_builder.screen(), |ticks: usize| (ticks as f64 / game.world().tick_rate) as u64);
        let top = screen.height - Self::HEIGHT;
        scene_builder.rect(Rect::new(0.0, top, screen.width, Self::HEIGHT), 0.0, BAR);
        scene_builder.rect(
            Rect::new(0.0, top, screen.width * (position as f32 / length.max(1) as f32), 5.0),
            0.0,
            PLAYED,
        );
        let state = match self.playback.first_difference().filter(|&tick| position >= tick) {
            Some(tick) => format!("differs from tick {tick} on"),
            None if self.speed() == 0.0 => "stopped".into(),
            None => format!("speed × {}", self.speed),
        };
        let [now, end] = [position, length].map(clock).map(|seconds| format!("{}:{:02}", seconds / 60, seconds % 60));
        let line = format!(
            "Replay  {now} / {end}, {state}        Space pauses     ↑ ↓ speed     ← → ten seconds     0 to 9 jump     . one tick"
        );
        scene_builder.text(&line, [14.0, top + 13.0], &TextStyle::new(15.0, Color::WHITE));
    }
}
