//! What each countermeasure does to the simulated player that it is meant for: the same seeds, on and off.

use mazewright::{Event, Game};
use rayon::prelude::*;

use crate::timing::verdict;

const SEEDS: u64 = 400;
const FIRST_WAVE: u32 = 5;

type Traits = &'static [(&'static str, f64)];

const WEAK: Traits = &[("aim", 0.25), ("reaction", 0.55)];
const STRONG: Traits = &[("aim", 0.8), ("reaction", 0.27)];
const AVERAGE: Traits = &[("restlessness", 0.5), ("caution", 0.5), ("switching", 6.0)];

/// The style, then its assist and its disruption.
const QUADRANTS: [(Traits, [&str; 2]); 6] = [
    (&[("restlessness", 0.9)], ["cover_crates", "spread_enemies"]),
    (&[("restlessness", 0.15)], ["speed_pickups", "dart_enemies"]),
    (&[("caution", 0.1)], ["slower_spawns", "slow_on_hit"]),
    (&[("caution", 0.9)], ["damage_pickups", "mini_tank"]),
    (&[("switching", 25.0)], ["swap_bonus", "weapon_lockout"]),
    (&[("switching", 0.0)], ["free_ammo", "ammo_limits"]),
];

/// The damage taken and the seconds spent in the two waves that a judgement lasts.
fn play(seed: u64, traits: [Traits; 3], countermeasure: &str) -> [f64; 2] {
    let setup = Game::setup().mode("waves").seed(seed).player(Some("anyone")).set("wave", FIRST_WAVE);
    let setup = traits.concat().into_iter().fold(setup, |setup, (name, value)| setup.set(name, value));
    let mut game = setup.set("health", 100_000).set("countermeasures", countermeasure).start().unwrap();
    loop {
        for event in game.tick_until_news() {
            match event {
                Event::Report(wave) if wave["wave"] == FIRST_WAVE + 1 => {
                    return ["damage_taken", "seconds"].map(|name| wave["overall"][name].as_f64().unwrap());
                }
                Event::Fault(fault) => panic!("seed {seed}: {fault}"),
                _ => {}
            }
        }
    }
}

pub fn run() {
    println!("  {SEEDS} seeds each; off, on, and the change with its 95% interval");
    for (style, ids) in QUADRANTS {
        for (id, (skill, wanted)) in ids.into_iter().zip([(WEAK, -1.0), (STRONG, 1.0)]) {
            let both = |seed| ["", id].map(|id| play(seed, [AVERAGE, skill, style], id));
            let pairs: Vec<_> = (0..SEEDS).into_par_iter().map(both).collect();
            let (mut line, mut works) = (format!("  {id:<15}"), false);
            for (figure, name) in ["damage", "seconds"].into_iter().enumerate() {
                let [off, on] =
                    [0, 1].map(|side| pairs.iter().map(|pair| pair[side][figure]).sum::<f64>() / SEEDS as f64);
                let squares: f64 = pairs.iter().map(|[a, b]| (b[figure] - a[figure] - (on - off)).powi(2)).sum();
                let (change, margin) = (100.0 * (on - off) / off, 196.0 * squares.sqrt() / SEEDS as f64 / off);
                line += &format!("  {name} {off:>5.1} {on:>5.1} {change:>+5.1}% ±{margin:>4.1}");
                works |= name == "damage" && change * wanted > margin;
            }
            println!("{line}  {}", verdict(works));
        }
    }
}
