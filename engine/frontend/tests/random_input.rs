//! Every key, button and window size, at random.

use tempfile::tempdir;

use super::{KEYBOARD, MODES, Player};
use crate::maze::Random;
use crate::render::{Quad, Rect, Scene};
use crate::script::keys;
use crate::world::Point;

const FRAMES: usize = 1500;
const SIZES: [[u32; 2]; 4] = [[1000, 800], [480, 360], [1920, 1080], [700, 900]];

/// What is painted, however it is batched.
fn quads(scene: &Scene) -> Vec<(Rect, Quad)> {
    let placed = scene.batches.iter().flat_map(|batch| {
        batch.quads.iter().map(|quad| (batch.clip, Quad { place: batch.transform.rect(quad.place), ..*quad }))
    });
    placed.collect()
}

fn mash(mode: Option<&str>, seed: u64) {
    let (home, random) = (tempdir().unwrap(), &mut Random::new(seed, mode.unwrap_or("title")));
    let mut player = Player::arrive(&home, None);
    if let Some(setup) = mode.map(|mode| player.shell.session_factory.base.clone().mode(mode)) {
        // A simulated player gets to the ends of levels, as random keys seldom do.
        player.shell.launch(if seed.is_multiple_of(2) { setup } else { setup.player(None) });
    }
    let rare: Vec<String> = keys::all().chain(["f2", "f11", "backquote", "pad_start"].map(String::from)).collect();
    let mut down: Vec<&str> = Vec::new();
    for frame in 0..FRAMES {
        let mut pick = |count: usize| random.below(count as u64) as usize;
        match pick(200) {
            kind @ 0..60 => {
                let key = if kind < 25 { KEYBOARD[pick(5)] } else { &rare[pick(rare.len())] };
                player.shell.press(key, None);
                down.push(key);
            }
            60..130 if !down.is_empty() => player.shell.release(down.swap_remove(pick(down.len()))),
            130..133 => player.tap("escape"),
            133..140 => player.shell.move_pointer(player.size.map(|side| pick(side as usize) as f32)),
            140..143 => player.tap("mouseleft"),
            143 => player.shell.move_sticks(Point::new(pick(3) as f64 - 1.0, pick(3) as f64 - 1.0), None),
            144 => player.size = SIZES[pick(SIZES.len())],
            145 => [false, true].into_iter().for_each(|has_focus| player.shell.set_focus(has_focus)),
            _ => {}
        }
        player.frame();
        assert_eq!(player.shell.game().faults(), [], "{mode:?} {seed}, frame {frame}");
        // A menu scrolls by what its last drawing found, so no two are alike.
        if frame % 7 == 0 && player.screen().is_none() {
            let kept = quads(&player.shell.scene(player.size));
            player.shell.game().scene_builder().forget_kept();
            let fresh = quads(&player.shell.scene(player.size));
            let first_stale = kept.iter().zip(&fresh).find(|(kept, fresh)| kept != fresh);
            assert!(
                kept == fresh,
                "{mode:?} {seed}, frame {frame} of {}: {first_stale:?}",
                player.shell.game().mode_id()
            );
        }
    }
}

#[test]
fn no_script_fails_and_nothing_that_is_kept_goes_stale() {
    for seed in 0..std::env::var("CHAOS_SEEDS").map_or(2, |count| count.parse().unwrap()) {
        MODES.map(Some).into_iter().chain([None]).for_each(|mode| mash(mode, seed));
    }
}
