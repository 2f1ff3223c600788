//! Loading many mods, and the time from a saved edit to the running game.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use mazewright::{Game, LiveReload, Setup};

use crate::timing::{race, verdict};

const PICTURE: &str = include_str!("../../mods/garden/art/lawn.svg");
/// The window looks for edits once a frame, and a paused one draws a frame this often.
const FRAME: Duration = Duration::from_millis(33);

/// About 300 lines, which define a terrain and patch another.
fn script(cost: usize) -> String {
    let helpers: String =
        (0..100).map(|index| format!("function helper_{index}(actor)\n  actor:heal({index})\nend\n")).collect();
    helpers
        + &format!("define.terrain('rune', {{ on_enter = function() end }}) patch.terrain('mud', {{ cost = {cost} }})")
}

/// Each depends on the one after it, so the order has to be worked out.
fn write_mods(test_directory: &Path, count: usize) -> Setup {
    (0..count).fold(Game::setup(), |setup, index| {
        let path = test_directory.join(format!("m{index}"));
        let depends = if index + 1 < count { format!("depends: [m{} ^1]", index + 1) } else { String::new() };
        fs::create_dir_all(&path).unwrap();
        for (file, text) in [
            ("mod.yaml", format!("name: m{index}\nversion: 1.0.0\napi: 1\n{depends}")),
            ("init.lua", format!("{} -- {index}", script(2))),
            ("terrain.yaml", "moss:\n  image: moss.svg\n  spawn: { share: 0.01 }".into()),
            ("moss.svg", PICTURE.into()),
        ] {
            fs::write(path.join(file), text).unwrap();
        }
        setup.mod_folder(path)
    })
}

pub fn run() {
    let test_directory = tempfile::tempdir().unwrap();
    let [ten, hundred] = [10, 100].map(|count| write_mods(&test_directory.path().join(count.to_string()), count));
    let load = |setup: &Setup| drop(setup.clone().start().unwrap());
    let [none, few, many] = race([&mut |_| load(&Game::setup()), &mut |_| load(&ten), &mut |_| load(&hundred)]);
    let ratio = many.div_duration_f64(few);
    println!(
        "  start with 0, 10 and 100 mods  {none:.1?}, {few:.1?}, {many:.1?}: {ratio:.1} times, target 12 {}",
        verdict(ratio <= 12.0)
    );
    println!("  less the start with none       {:.1} times", (many - none).div_duration_f64(few.saturating_sub(none)));

    let mut game = ten.start().unwrap();
    let mut live = LiveReload::new(&game).unwrap();
    let mut delays: Vec<Duration> = (3..43)
        .map(|cost| {
            let began = Instant::now();
            fs::write(test_directory.path().join("10/m0/init.lua"), script(cost)).unwrap();
            std::thread::sleep(FRAME.mul_f64(cost as f64 * 0.618 % 1.0));
            while !live.poll(&mut game) {
                std::thread::sleep(FRAME);
            }
            assert_eq!(game.field("terrain", "mud", "cost").unwrap().0, cost);
            began.elapsed()
        })
        .collect();
    delays.sort();
    let (median, worst) = (delays[20], delays[39]);
    println!(
        "  saved edit to live, ten mods   {median:.1?}, at worst {worst:.1?}, target 100 ms {}",
        verdict(worst.as_millis() < 100)
    );
}
