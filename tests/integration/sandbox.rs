use mazewright::{Game, json};

use crate::scripting::stepping_on;
use crate::support::{TestDirectory, assert_has, faults_of, game_on, player, printed};

fn prints(script: &str) -> Vec<String> {
    printed(&mut game_on("SG", script))
}

#[test]
fn scripts_cannot_reach_files_processes_clocks_or_bytecode() {
    let names = "io, os, debug, package, load, loadstring, loadfile, dofile, getfenv, setfenv, buffer, collectgarbage, gcinfo, newproxy, string.dump";
    assert_eq!(prints(&format!("print({names})")), [["nil"; 15].join("\t")]);
    assert_eq!(prints("print(_G.os, rawget(getmetatable(_G).__index, 'os'))"), ["nil\tnil"]);
    assert!(Game::setup().mod_script("test", "\x06\x03\x01").start().is_err());
}

#[test]
fn require_stays_inside_the_mod_and_runs_a_file_once() {
    let test_directory = TestDirectory::new();
    test_directory.write("secret.lua", "print('leaked')");
    test_directory.write("mine/lib/count.lua", "runs = (runs or 0) + 1 return { name = 'count' }");
    test_directory.write("mine/loop.lua", "require('loop')");
    let load = |script: &str| Game::setup().mod_folder(test_directory.write_mod("mine", "init.lua", script)).start();
    assert_eq!(
        printed(&mut load("print(require('lib.count') == require('lib/count.lua'), runs)").unwrap()),
        ["true\t1"]
    );
    assert_has(&faults_of(load("require('loop')"))[0], &["loop.lua:1:", "still loading"]);

    #[cfg(unix)]
    std::os::unix::fs::symlink(test_directory.path("secret.lua"), test_directory.path("mine/link.lua")).unwrap();
    for name in ["../secret", "link", "lib.theme", &test_directory.path("secret").display().to_string()] {
        assert_has(&faults_of(load(&format!("require([[{name}]])")))[0], &["only inside the mod"]);
    }
}

#[test]
fn mods_share_no_globals_and_cannot_change_the_library() {
    let first = "secret = 1 state.mine = 1 print = nil
        for _, target in ipairs({ string, math, table, define, getmetatable(''), getmetatable(_G), getmetatable(_G).__index }) do
          assert(not pcall(rawset, target, 'x', 1))
        end";
    let mut game = Game::setup().mod_script("a", first).mod_script("b", "print(secret, state.mine)").start().unwrap();
    assert_eq!(printed(&mut game), ["nil\tnil"]);
}

#[test]
fn a_mods_own_globals_are_never_cached() {
    let test_directory = TestDirectory::new();
    test_directory.write("mine/later.lua", "return function() print(config.level, state.count, type(1)) end");
    let script = "config, state.count = { level = 1 }, 1 type = function() return 'mine' end
        local show = require('later') config.level, state.count = 2, 2 show()";
    let mut game = Game::setup().mod_folder(test_directory.write_mod("mine", "init.lua", script)).start().unwrap();
    assert_eq!(printed(&mut game), ["2\t2\tmine"]);
}

#[test]
fn nothing_that_differs_between_processes_can_be_seen() {
    let script = "local t, by_pairs, by_next = { 10, 20, zebra = 1, apple = 2, [-1] = 3, [true] = 4 }, {}, {}
        for key in pairs(t) do table.insert(by_pairs, tostring(key)) end
        for key in next, t do table.insert(by_next, tostring(key)) t[key] = nil end
        print(table.concat(by_pairs, ' ')) print(table.concat(by_next, ' '))
        print(tostring({}), string.format('%s %*', print, {}), next({}))";
    let order = "true -1 1 2 apple zebra";
    assert_eq!(prints(script), [order, order, "table\tfunction table\tnil"]);
}

#[test]
fn a_runaway_callback_is_stopped_and_the_game_goes_on() {
    const STEP_BUDGET: &str = "budget of 2 million steps";
    for (body, expected_cause) in [
        ("while true do end", STEP_BUDGET),
        ("while true do pcall(function() while true do end end) end", STEP_BUDGET),
        ("while true do coroutine.resume(coroutine.create(function() while true do end end)) end", STEP_BUDGET),
        ("string.find(string.rep('a', 40), string.rep('a*', 40) .. 'b')", STEP_BUDGET),
        ("string.find(string.rep('a', 8e6), string.rep('a', 4e6) .. 'b', 1, true)", STEP_BUDGET),
        ("local t = {} for i = 1, 1e5 do t[i] = -i end while true do table.sort(t) end", STEP_BUDGET),
        ("while true do world:route(world.start, world.goal) end", STEP_BUDGET),
        ("while true do print('spam') end", STEP_BUDGET),
        ("local s = string.rep('x', 1e7) while true do s = s .. 'x' end", "budget of 1 s of CPU time"),
    ] {
        let mut game = stepping_on(body);
        assert_has(&game.faults()[0], &["mod test: init.lua:2:", expected_cause]);
        game.play_keys("right").unwrap();
        assert_eq!(player(&game).cell().x, 2, "{body}");
    }
    assert_has(
        &faults_of(Game::setup().mod_script("test", "\nwhile true do end").start())[0],
        &["init.lua:2:", "budget of 30 million steps"],
    );
}

#[test]
fn one_mods_hoard_does_not_fail_another() {
    let hoarder = "hoard = {} patch.terrain('mud', { on_enter = function()
          while true do hoard[#hoard + 1] = string.rep('x', 1e6) .. #hoard end end })";
    let thrifty = "patch.terrain('ice', { on_enter = function() for i = 1, 40 do state.last = #(string.rep('y', 1e6) .. i) end end })";
    let mut game =
        Game::setup().mod_script("hoarder", hoarder).mod_script("thrifty", thrifty).map("S~*.*.*G").start().unwrap();
    game.play_keys("right*4").unwrap();
    assert_eq!(game.faults().len(), 1, "{:?}", game.faults());
    assert_has(&game.faults()[0], &["mod hoarder: init.lua:2:", "64 MB"]);
    assert_eq!(game.state("thrifty"), json!({ "last": 1_000_002 }));
}

#[test]
fn drawing_cannot_change_the_world() {
    let mut game = game_on("S.G", "patch.mode('adaptive', { draw = function(world) world:seated():hurt(1) end })");
    game.screenshot(100, 100).unwrap();
    assert_has(&game.faults()[0], &["cannot be changed while drawing"]);
    assert!(game.is_stalled() && player(&game).health() == 100.0);
}

#[test]
fn a_runaway_uses_up_only_its_own_share_of_the_world() {
    let bystander = "define.hook('later', { run = function(_, data) state.heard = data.word end })
        patch.terrain('ice', { on_enter = function(world, actor)
            world:spawn({}) world:shoot({ from = actor, angle = 0 }) world:count('mine') actor:slow(2, 1)
            world:after(0.1, 'later', { word = 'yes' })
        end })";
    for (body, cause) in [
        ("while true do world:spawn({}) end", "20000 actors"),
        ("while true do world:shoot({ from = actor, angle = 0, speed = 0.01 }) end", "20000 shots"),
        ("while true do world:after(99, 'idle') end", "20000 timers"),
        ("for n = 1, 1e9 do world:count('c' .. n) end", "1000 counters"),
        ("for n = 1, 1e9 do actor:modify('s' .. n, 1, 99) end", "64 modifiers"),
        ("for _ = 1, 9999 do world:after(0.01, 'busy') end", "budget of 30 million steps"),
        ("world:after(0, 'bystander:later')", "another mod's"),
        ("world:call('terrain', 'ice', 'on_enter')", "another mod's"),
        ("world:ask_director({})", "only a mod that defines or patches the mode"),
        ("local t = {} for n = 1, 2e6 do t[n] = n end state.hoard = t", "budget of 2 million steps"),
    ] {
        let runaway = format!(
            "define.hook('idle', {{ run = function() end }}) define.hook('busy', {{ run = function() for _ = 1, 2e7 do end end }})
            patch.terrain('mud', {{ on_enter = function(world, actor) {body} end }})"
        );
        let mut game = Game::setup()
            .mod_script("bystander", bystander)
            .mod_script("runaway", &runaway)
            .map("S~*.G")
            .start()
            .unwrap();
        game.play_keys("right right wait:0.2 right").unwrap();
        assert!(game.faults().iter().all(|fault| fault.mod_name == "runaway"), "{:?}", game.faults());
        assert_has(&game.faults()[0], &[cause]);
        assert_eq!(
            (&game.state("bystander")["heard"], &game.state("base")["adaptive"]["totals"]["won"]),
            (&json!("yes"), &json!(1))
        );
        assert!(game.take_events().contains(&mazewright::Event::Checkpoint));
    }
}

#[test]
fn another_mods_crowd_does_not_switch_a_callback_off() {
    let script = "patch.terrain('mud', { on_stay = function() for _ = 1, 1000 do end state.calls = (state.calls or 0) + 1 end })";
    let mut game = Game::setup().mod_script("careful", script).map("S~G").start().unwrap();
    game.evaluate("lava", "for _ = 1, 5000 do world:spawn({ at = { 1, 0 } }) end").unwrap();
    game.tick();
    game.evaluate("lava", "for _, it in ipairs(world:actors()) do if not it.seat then it:remove() end end").unwrap();
    game.evaluate("careful", "state.calls = 0").unwrap();
    game.play_keys("right").unwrap();
    assert_ne!(game.state("careful")["calls"], 0);
}

#[test]
fn a_picture_that_would_take_too_long_or_too_much_is_refused() {
    let svg = |body: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{body}</svg>");
    let doubling: String =
        (1..17).map(|n| format!("<g id='g{n}'><use href='#g{0}'/><use href='#g{0}'/></g>", n - 1)).collect();
    for (picture, cause) in [
        (
            svg(
                "<filter id='f'><feTurbulence numOctaves='999999999'/></filter><rect width='9' height='9' filter='url(#f)'/>",
            ),
            "filters",
        ),
        (svg(&format!("<rect id='g0' width='9' height='9'/>{doubling}")), "tile.svg"),
    ] {
        let test_directory = TestDirectory::new();
        test_directory.write("art/tile.svg", picture);
        let path = test_directory.write_mod("art", "terrain.yaml", "base:mud:\n  image: tile.svg");
        assert_has(&faults_of(Game::setup().mod_folder(path).start())[0], &["terrain.yaml:2:", cause]);
    }
}

#[test]
fn trees_count_towards_a_mods_memory_for_as_long_as_it_holds_them() {
    let mut game = game_on("SG", "held = {}");
    let grow = |game: &mut Game, line: &str| (0..80).find_map(|_| game.evaluate("test", line).err());
    assert!(grow(&mut game, "world:random_tree(100000).nodes").is_none());
    assert_has(grow(&mut game, "table.insert(held, world:random_tree(100000))").unwrap(), &["64 MB of memory"]);
}
