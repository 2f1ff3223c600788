//! Turns the uneven time between frames into whole ticks, and a remainder for drawing between them.

use std::time::Duration;

/// After a longer stall the game slows down instead of racing to catch up.
const MAX_FRAME_SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct FixedTimestep {
    /// Time that has passed but has not been ticked, in ticks.
    owed: f64,
}

impl FixedTimestep {
    /// The number of ticks to run now.
    pub fn advance(&mut self, elapsed: Duration, tick_rate: f64) -> u32 {
        let owed = self.owed + elapsed.as_secs_f64().min(MAX_FRAME_SECONDS) * tick_rate;
        self.owed = owed.fract();
        owed as u32
    }

    pub fn between_ticks(&self) -> f64 {
        self.owed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;
    use crate::render::Frame;

    /// Holds `right` for 40 ticks at `fps`. Returns the final hash, and where the player was drawn in each frame.
    fn walk(fps: f64) -> (u64, Vec<f64>) {
        let mut game = Game::setup().map("S....~....*.........G").start().unwrap();
        let (mut clock, mut ticks, mut drawn) = (FixedTimestep::default(), 0, Vec::new());
        game.hold("right").unwrap();
        while ticks < 40 {
            for _ in 0..clock.advance(Duration::from_secs_f64(1.0 / fps), 60.0).min(40 - ticks) {
                game.tick();
                ticks += 1;
            }
            let between_ticks = clock.between_ticks();
            game.scene(
                Frame { size: [1000, 800], time: drawn.len() as f64 / fps, between_ticks, still: false },
                &[],
                |_, _| (),
            );
            let world = game.world();
            let player = world.seated(0).unwrap();
            drawn.push(player.previous.towards(player.position, between_ticks).x);
        }
        drawn.retain(|&x| x > 0.5);
        drawn.pop();
        (game.hash(), drawn)
    }

    #[test]
    fn the_frame_rate_changes_neither_the_game_nor_its_smoothness() {
        let runs = [30.0, 60.0, 144.0].map(walk);
        for (hash, drawn) in &runs {
            assert_eq!(*hash, runs[0].0);
            assert!(drawn.len() > 10 && drawn.windows(2).all(|pair| pair[1] > pair[0]), "{drawn:?}");
        }
    }
}
