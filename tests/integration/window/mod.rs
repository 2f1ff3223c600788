mod desktop;
mod installed;

use std::fs;
use std::process::Command;

use desktop::Window;
use mazewright::maze::Dir;
use mazewright::solve::cheapest_route;
use mazewright::{Game, Value, json};
use tiny_skia::Pixmap;

use crate::support::TestDirectory;

const MUD: [u8; 3] = [0x8b, 0x5a, 0x2b];
const MAGENTA: [u8; 3] = [255, 0, 255];
const ERROR_PLATE: [u8; 3] = [74, 18, 28];

fn report(window: &Window, number: usize) -> Value {
    window.wait_until("a level ends", || window.heard("\"outcome\"").len() >= number);
    window.heard("\"outcome\"")[number - 1].parse().unwrap()
}

#[test]
fn a_player_sees_an_edit_to_mud_wins_the_level_and_finds_it_saved() {
    let test_directory = TestDirectory::new();
    fs::create_dir(test_directory.path("checkout")).unwrap();
    let content = ["scripts", "mods", "assets"].map(|name| format!("{}/{name}", env!("CARGO_MANIFEST_DIR")));
    assert!(
        Command::new("cp").arg("-r").args(content).arg(test_directory.path("checkout")).status().unwrap().success()
    );
    let echo = "for _, id in ipairs({ 'path', 'mud' }) do patch.terrain(id, { on_enter = function() print('entered') end }) end";
    test_directory.write_mod("home/mods/echo", "init.lua", echo);
    // `--set max_size=12` would make it practice, which saves nothing.
    let level_script = test_directory.path("checkout/scripts/modes/adaptive/init.lua");
    let small_levels = fs::read_to_string(&level_script).unwrap().replace("default = recipe.MAX_SIZE", "default = 12");
    fs::write(level_script, small_levels).unwrap();
    let open = || {
        let mut command = test_directory.command(&["play", "adaptive", "--seed", "3", "--json"]);
        command.env("MAZEWRIGHT_CONTENT", test_directory.path("checkout"));
        Window::open(command)
    };
    let window = open();
    window.wait_for_color("mud is brown", MUD, true);

    let mud = test_directory.path("checkout/scripts/terrain/mud.lua");
    let edited = fs::read_to_string(&mud).unwrap().replace("#8b5a2b", "#ff00ff").replace("cost = 5", "cost = 9");
    fs::rename(test_directory.write("checkout/scripts/terrain/mud.lua.tmp", edited), &mud).unwrap();
    window.wait_for_color("mud turns magenta", MAGENTA, true);

    let par = |mud_cost: u32| {
        let edit = format!("patch.terrain('mud', {{ cost = {mud_cost} }})");
        let world =
            Game::setup().seed(3).set("max_size", 12).mod_script("edit", &edit).start().unwrap().world().clone();
        cheapest_route(world.board(), world.map().start, world.map().goal().unwrap()).unwrap()
    };
    let route = par(9);
    assert_ne!(route.cost, par(5).cost, "this seed's par must cross mud");
    for (step, (_, dir)) in route.presses.iter().enumerate() {
        let keys = match dir {
            Dir::Up => ["Up", "w"],
            Dir::Right => ["Right", "d"],
            Dir::Down => ["Down", "s"],
            Dir::Left => ["Left", "a"],
        };
        window.xdotool(&["key", "--delay", "0", keys[step % 2]]);
        window.wait_until("the step is taken", || window.heard("entered").len() > step);
    }
    let won = report(&window, 1);
    assert_eq!([&won["outcome"], &won["par"], &won["cost"]], [&json!("won"), &json!(route.cost), &json!(route.cost)]);

    drop(window); // a kill, not a goodbye
    let window = open();
    window.xdotool(&["key", "r"]);
    let resumed = report(&window, 1);
    assert_eq!((&resumed["level"], &resumed["difficulty"]), (&json!(2), &won["next_difficulty"]));
    assert!(window.leave());
}

#[test]
fn a_modder_starts_with_a_broken_mod_and_saves_in_every_way() {
    let test_directory = TestDirectory::new();
    let script = |color: &str| format!("print('loaded') patch.terrain('mud', {{ color = '{color}' }})");
    test_directory.write_mod("live", "init.lua", "\nnonsense()");
    let window = Window::open(test_directory.command(&["play", "--sandbox", "--mod", "live", "--json"]));
    window.wait_for_color("the error shows", ERROR_PLATE, true);

    let file = test_directory.write("live/init.lua", script("magenta"));
    window.wait_for_color("the fix loads", MAGENTA, true);
    window.wait_for_color("the error clears", ERROR_PLATE, false);
    assert_eq!(window.heard("init.lua:2: attempt").len(), 1);

    fs::read(&file).unwrap();
    test_directory.write("live/.init.lua.swp", "swap");
    fs::write(&file, script("blue")).unwrap();
    window.wait_for_color("a write in place loads", [0, 0, 255], true);
    assert_eq!(window.heard("loaded").len(), 2);

    test_directory.write_mod("home/mods/new", "terrain.yaml", "moss:\n  color: lime\n  spawn: { share: 0.5 }");
    window.wait_for_color("a new mod's terrain appears", [0, 255, 0], true);

    fs::rename(test_directory.path("live"), test_directory.path("old")).unwrap();
    test_directory.write_mod("live", "init.lua", script("cyan"));
    window.wait_for_color("a replaced folder loads", [0, 255, 255], true);
    test_directory.write("live/init.lua", script("magenta"));
    window.wait_for_color("the new folder is watched", MAGENTA, true);

    window.xdotool(&["key", "r"]);
    report(&window, 1);
    assert!(window.leave() && !test_directory.path("home/progress").exists());
}

#[test]
fn both_painters_draw_the_same_picture_at_any_size_and_density() {
    let test_directory = TestDirectory::new();
    let map = "#######\n#S.**.#\n#.###G#\n#######";
    test_directory.write("map.txt", map);
    let mut command = test_directory.command(&["play", "--map", "map.txt"]);
    command.env("WINIT_X11_SCALE_FACTOR", "2");
    let window = Window::open(command);
    for (width, height) in [(2000, 1600), (1280, 720)] {
        window.resize(width, height);
        let expected =
            Pixmap::decode_png(&Game::setup().map(map).start().unwrap().screenshot(width, height).unwrap()).unwrap();
        window.wait_until("the window matches the CPU's picture", || {
            let Ok(actual) = Pixmap::decode_png(&window.screenshot()) else { return false };
            let differing = actual.data().iter().zip(expected.data()).filter(|(a, b)| a.abs_diff(**b) > 12).count();
            actual.width() == width && differing * 1000 < expected.data().len()
        });
    }
}

#[test]
fn a_shooter_aims_with_the_mouse_fires_switches_and_finds_the_wave_logged() {
    let test_directory = TestDirectory::new();
    let echo = "for _, id in ipairs({ 'pistol', 'shotgun' }) do
        patch.weapon(id, { on_fire = function(_, player) print(id, math.cos(player.facing) > 0 and 'east' or 'west') end })
    end";
    test_directory.write_mod("home/mods/echo", "init.lua", echo);
    test_directory.write("map.txt", ".....\n..S..\n.....");
    let window = Window::open(test_directory.command(&["play", "waves", "--map", "map.txt"]));
    window.xdotool(&["mousemove", "950", "400", "click", "1"]);
    window.wait_until("the pistol fires at the mouse", || !window.heard("pistol\teast").is_empty());
    window.xdotool(&["key", "3", "keydown", "Left"]);
    window.wait_until("the shotgun fires with the arrows", || !window.heard("shotgun\twest").is_empty());
    assert!(window.leave());

    let window = Window::open(test_directory.command(&["play", "waves", "--seed", "1", "--set", "health=1", "--json"]));
    assert_eq!(report(&window, 1)["outcome"], "lost");
    let log = fs::read_to_string(test_directory.path("home/telemetry/base.waves.jsonl")).unwrap();
    assert_eq!(log.parse::<Value>().unwrap(), report(&window, 1));
    assert!(window.leave());
}

#[test]
fn a_termination_signal_keeps_the_replay() {
    for signal in ["TERM", "INT", "HUP"] {
        let test_directory = TestDirectory::new();
        let window = Window::open(test_directory.command(&["play", "adaptive", "--json"]));
        window.xdotool(&["key", "r"]);
        report(&window, 1);
        crate::support::send_signal(window.process_id(), signal);
        assert_eq!(window.wait_for_exit(), Some(130), "{signal}");
        let replay = fs::read_dir(test_directory.path("home/replays")).unwrap().next().unwrap().unwrap().path();
        let result = test_directory.run(&format!("replay --json {}", replay.display()), "").lines().remove(0);
        assert_eq!(result["levels"][0]["outcome"], "lost", "{signal}");
    }
}

#[test]
fn a_modder_uses_the_console_and_the_inspector() {
    let test_directory = TestDirectory::new();
    test_directory.write_mod("mine", "init.lua", "secret = 20");
    let window = Window::open(test_directory.command(&["play", "--sandbox", "--mod", "mine", "--json"]));
    window.xdotool(&["key", "grave"]);
    window.wait_for_color("the console opens", [9, 11, 20], true);
    window.xdotool(&["type", "secret = secret + 1 print('r is', secret ~= 0 and secret)"]);
    window.xdotool(&["key", "Return", "Up", "Return"]);
    window.wait_until("the line is run again from the history", || !window.heard("r is\t22").is_empty());
    window.xdotool(&["key", "Escape", "F2"]);
    window.wait_for_color("the console closes", [9, 11, 20], false);
    window.wait_for_color("the inspector opens", [14, 30, 44], true);
    assert!(window.heard("outcome").is_empty(), "an R that is typed does not give up");
    assert!(window.leave());
}

#[test]
fn a_player_watches_a_search_in_classic_and_loses_to_the_clock_in_rooms() {
    let test_directory = TestDirectory::new();
    let window = Window::open(test_directory.command(&["play", "classic"]));
    window.xdotool(&["key", "b"]);
    window.wait_for_color("the visits show", [0x9f, 0xd4, 0xf7], true);
    window.xdotool(&["key", "Return"]);
    window.wait_for_color("the route shows", [0xff, 0xb0, 0x2e], true);
    window.xdotool(&["key", "r"]);
    window.wait_for_color("a new maze is clean", [0xff, 0xb0, 0x2e], false);
    assert!(window.leave());

    let window =
        Window::open(test_directory.command(&["play", "rooms", "--set", "seconds=2", "--set", "randys=0", "--json"]));
    window.wait_for_color("the clock warns", [0x6b, 0x12, 0x19], true);
    assert_eq!(report(&window, 1)["ending"], "clock");
    assert!(window.leave());
}

#[test]
fn a_person_plays_a_bot_and_the_window_keeps_a_replay_that_can_be_sought_in() {
    let test_directory = TestDirectory::new();
    test_directory.write("bot.py", test_directory.run("arena --starter", "").out);
    let echo = "patch.bot('program', { answer = function(world) if world:is_down('down') then print('held') end end })";
    test_directory.write_mod("home/mods/echo", "init.lua", echo);
    let window =
        Window::open(test_directory.command(&["arena", "me", "python3 bot.py", "--seed", "1", "--mod", "echo"]));
    window.wait_for_color("the walls in sight show", [0x36, 0xa4, 0x68], true);
    window.xdotool(&["keydown", "Down"]);
    window.wait_until("the key has been held for some ticks", || window.heard("held").len() > 5);
    window.xdotool(&["keyup", "Down"]);
    assert!(window.leave());

    let kept = fs::read_dir(test_directory.path("home/replays")).unwrap().next().unwrap().unwrap().path();
    let checked = test_directory.run(&format!("replay --json {}", kept.display()), "").lines().remove(0);
    assert!(checked["ticks"].as_u64() > Some(3), "{checked}");

    let window = Window::open(test_directory.command(&["replay", "--show", kept.to_str().unwrap()]));
    window.xdotool(&["key", "space", "9"]);
    window.wait_for_color("the bar shows what has been played", [181, 140, 255], true);
    window.xdotool(&["key", "0"]);
    window.wait_for_color("it is back at the start", [181, 140, 255], false);
    assert!(window.leave());
}
