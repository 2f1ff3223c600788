//! Tests a mod's terrain from Rust: `cargo run --example test_a_terrain`.

use mazewright::solve::cheapest_route;
use mazewright::{Error, Game};

const TAR: &str = r#"define.terrain("tar", { symbol = "%", cost = 9, speed = 0.5, damage = 20 })"#;

fn main() -> Result<(), Error> {
    // For a mod on the disk, `mod_folder` takes the place of `mod_script`.
    let mut game = Game::setup().mod_script("tar", TAR).map("S%.G\n....").start()?;
    let world = game.world().clone();
    let par = cheapest_route(world.board(), world.map().start, world.map().goals[0]);
    assert_eq!(par.map(|route| route.cost), Some(5), "par goes round the tar");

    game.play_keys("right right")?;
    let player = game.world().seated(0).map(|player| (player.cost(), player.health().round()));
    assert_eq!(player, Some((10, 96.0)), "crossing it takes a fifth of a second");
    println!("The tar works.");
    Ok(())
}
