//! The memory that the process holds through an hour of each mode and a thousand reloads.

use mazewright::Game;

fn megabytes() -> f64 {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap().split(' ').nth(1).unwrap().parse::<f64>().unwrap();
    pages * 4096.0 / 1e6
}

/// The first fifth is for the caches to fill.
fn watch(name: &str, mut fifth: impl FnMut()) {
    let held = [(); 5].map(|()| (fifth(), megabytes()).1);
    println!("  {name:<14} after each fifth {held:>5.1?} MB; it grew {:+.1} MB after the first", held[4] - held[0]);
}

pub fn run() {
    for (mode, tick_rate) in [("adaptive", 60), ("waves", 60), ("classic", 60), ("rooms", 60), ("arena", 18)] {
        let mut game = Game::setup().mode(mode).player(None).start().unwrap();
        watch(mode, || {
            for tick in 0..12 * 60 * tick_rate {
                game.tick();
                game.take_events();
                if tick % 120 == 0 {
                    game.screenshot(250, 200).unwrap();
                }
            }
        });
        assert_eq!(game.faults(), []);
    }
    let (mut game, mut count) = (Game::setup().player(None).start().unwrap(), 0);
    watch("1,000 reloads", || {
        for _ in 0..200 {
            count += 1;
            game.reload_script(
                "edit",
                &format!("patch.terrain('mud', {{ color = {{ {}, 9, 9 }} }}) -- {count}", count % 256),
            )
            .unwrap();
            game.tick();
            game.take_events();
            game.screenshot(250, 200).unwrap();
        }
    });
}
