//! A tick of the mode `waves`, scripts and all, with a crowd that chases the player through shots.

use std::time::Duration;

use mazewright::Game;

use crate::timing::{race, verdict};

const EIGHTH_OF_A_FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60 / 8);
/// The crowd is dealt out afresh this often, before it has gathered round the player.
const TICKS: u32 = 60;

/// Each shot that lands is fired again from somewhere else, so their number holds.
const SCRIPT: &str = "
local tiles = {}
local function anywhere() return tiles[math.random(#tiles)] end
function deal(world, count)
  for y = 0, #tiles == 0 and world.height - 1 or -1 do
    for x = 0, world.width - 1 do
      if not world:terrain_at({ x, y }).solid then table.insert(tiles, { x = x + 0.5, y = y + 0.5 }) end
    end
  end
  for _ = world:count_actors(2) + 1, count do
    world:spawn({ kind = 'base:grunt', team = 2, radius = 0.32, pace = 2.6, health = 1e9 }):chase(world:seated(), 0.9)
  end
  for _, enemy in ipairs(world:actors(2)) do enemy:move_to(anywhere()) end
end
function fire(world, count)
  for _ = 1, count do
    world:shoot({ from = anywhere(), angle = math.random() * 7, speed = 12, team = 1, kind = 'base:pistol', damage = 1e-3 })
  end
end";

/// A game with `count` enemies in a maze of `side` cells.
struct Crowd {
    game: Game,
    count: usize,
}

impl Crowd {
    fn new(count: usize, side: u32) -> Self {
        let setup = Game::setup().mode("waves").mod_script("crowd", SCRIPT).set("width", side).set("height", side);
        let mut game = setup.set("health", 1_000_000).set("crowd", 1).start().unwrap();
        game.play_keys("wait:3.1").unwrap();
        Self { game, count }
    }

    /// The mean time of a tick.
    fn time_a_tick(&mut self) -> Duration {
        self.game.evaluate("crowd", &format!("deal(world, {})", self.count)).unwrap();
        let mut spent = Duration::ZERO;
        for _ in 0..TICKS {
            let missing = self.count.saturating_sub(self.game.world().shots().count());
            self.game.evaluate("crowd", &format!("fire(world, {missing})")).unwrap();
            let began = std::time::Instant::now();
            self.game.tick();
            spent += began.elapsed();
        }
        self.game.take_events();
        assert_eq!(self.game.faults(), []);
        spent / TICKS
    }
}

pub fn run() {
    // Ten times the area holds ten times as many.
    let mut crowds = [Crowd::new(1000, 30), Crowd::new(10_000, 95)];
    let mut times = [Vec::new(), Vec::new()];
    let ([few, many], [few_times, many_times]) = (&mut crowds, &mut times);
    race([&mut |_| few_times.push(few.time_a_tick()), &mut |_| many_times.push(many.time_a_tick())]);
    let [few, many] = times.map(|mut times| {
        times.sort();
        times[times.len() / 2]
    });
    let ratio = many.div_duration_f64(few);
    println!(
        "  1,000 enemies and shots   {few:>9.1?} a tick, target {EIGHTH_OF_A_FRAME:.2?} {}",
        verdict(few < EIGHTH_OF_A_FRAME)
    );
    println!(
        "  10,000 of each            {many:>9.1?} a tick, {ratio:.1} times that, target 12 {}",
        verdict(ratio <= 12.0)
    );
}
