//! A player written in Rust, and what the director makes of it: `cargo run --example play_from_rust`.

use std::error::Error;

use mazewright::solve::cheapest_route;
use mazewright::{Event, Game};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::setup().mode("adaptive").seed(1).start()?;
    for _ in 0..5 {
        let world = game.world().clone();
        let route = cheapest_route(world.board(), world.map().start, world.map().goals[0]).ok_or("no route")?;
        let keys: Vec<&str> = route.presses.iter().map(|(_, way)| way.name()).collect();
        game.play_keys(&keys.join(" "))?;

        for event in game.take_events() {
            if let Event::Report(level) = event {
                println!("level {} ({}) {}: {}", level["level"], level["code"], level["outcome"], level["reason"]);
            }
        }
        game.play_keys("next")?;
    }
    assert_eq!(game.state("base")["adaptive"]["totals"]["won"], 5);
    Ok(())
}
