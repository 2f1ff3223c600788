use mazewright::{Game, Setup, json};

use crate::support::{TestDirectory, assert_has, faults_of, game_on, next_report, printed};

/// Mods in folders, each as its name, more lines of its manifest, and its script.
fn with_mods(test_directory: &TestDirectory, mods: &[(&str, &str, &str)]) -> Setup {
    mods.iter().fold(Game::setup(), |setup, (name, manifest, script)| {
        let path = test_directory.write_mod(name, "init.lua", script);
        let version = if manifest.starts_with("version") { "" } else { "version: 1\n" };
        test_directory.write(&format!("{name}/mod.yaml"), format!("name: {name}\napi: 1\n{version}{manifest}"));
        setup.mod_folder(path)
    })
}

#[test]
fn version_ranges_are_read_however_they_are_written() {
    for (depends, refusal) in [
        ("depends: [core]", None),
        ("depends: core >= 1.9", None),
        ("depends: { core: '>=1.2 <2' }", None),
        ("depends:\n  - core: 1.10", None),
        ("depends: ['core ^1.10, <1.11']", None),
        ("depends:\n  core:", None),
        ("optional_depends: [core, absent]", None),
        ("depends: [core ~1.1]", Some("mod.yaml:4: it needs 'core' ~1.1, but the one loaded is 1.10.0")),
        ("optional_depends: { core: 2 }", Some("it needs 'core' ^2")),
        ("depends: core, lava", Some("put several mods in [brackets]")),
        ("depends:\n  core: >=1", Some("mod.yaml:5: a value that starts with >")),
    ] {
        let test_directory = TestDirectory::new();
        let started =
            with_mods(&test_directory, &[("app", depends, "print('app')"), ("core", "version: 1.10", "print('core')")])
                .start();
        match refusal {
            None => assert_eq!(printed(&mut started.unwrap()), ["core", "app"], "{depends}"),
            Some(cause) => assert_has(&faults_of(started)[0], &["app: ", cause]),
        }
    }
}

#[test]
fn a_cycle_and_a_doubled_mod_are_named() {
    let test_directory = TestDirectory::new();
    let ring = [("a", "depends: b", ""), ("b", "optional_depends: c", ""), ("c", "depends: b", "")];
    assert_has(&faults_of(with_mods(&test_directory, &ring).start())[0], &["b -> c -> b"]);
    let twins = ["one/x", "two/x"].map(|path| test_directory.write_mod(path, "init.lua", ""));
    assert_has(
        &faults_of(twins.into_iter().fold(Game::setup(), Setup::mod_folder).start())[0],
        &["one/x is also called 'x'"],
    );
}

#[test]
fn a_mod_exports_to_its_dependents_and_they_cannot_change_what_it_gave() {
    let test_directory = TestDirectory::new();
    let core = "secret, state.calls = 1, 0
        return { nested = {}, count = function() state.calls = state.calls + 1 return state.calls end,
            pave = function(name) define.terrain(name, {}) end }";
    let app = "local core = import('core')
        print(core.count(), secret, state.calls, (pcall(rawset, core.nested, 'x', 1)), import('absent'), (pcall(import, 'lava')))
        core.pave('road')";
    let mods = [("core", "", core), ("app", "depends: core\noptional_depends: absent", app)];
    let mut game = with_mods(&test_directory, &mods).start().unwrap();
    assert_eq!(printed(&mut game), ["1\tnil\tnil\tfalse\tnil\tfalse"]);
    assert_eq!(
        (game.state("core"), game.field("terrain", "app:road", "cost").unwrap().1),
        (json!({ "calls": 1 }), "app/init.lua:3".into())
    );
}

#[test]
fn a_bundled_dependency_is_brought_in() {
    let test_directory = TestDirectory::new();
    let script = "import('machinery').define_portal('red', { color = 'red', from_difficulty = 0 })";
    let mut game =
        with_mods(&test_directory, &[("more", "depends: machinery", script)]).difficulty(0.3).start().unwrap();
    assert_eq!(game.evaluate("more", "world:count_tiles('red')").unwrap(), 2);
}

#[test]
fn settings_are_typed_and_can_be_set() {
    let test_directory = TestDirectory::new();
    let manifest = "settings:\n  cost: { type: integer, default: 3, min: 1 }\n  loud: false\n  window: wide";
    let setup =
        with_mods(&test_directory, &[("app", manifest, "print(settings.cost, settings.loud, settings.window)")])
            .director("threshold");
    assert_eq!(printed(&mut setup.clone().start().unwrap()), ["3\tfalse\twide"]);
    let changed =
        setup.clone().set("cost", 7).set("app.loud", "on").set("app.window", "tall").set("threshold.window", 2);
    assert_eq!(printed(&mut changed.start().unwrap()), ["7\ttrue\ttall"]);
    for (key, value, cause) in
        [("cost", "0.5", "a whole number"), ("app.lod", "1", "'app.loud'"), ("window", "2", "write which")]
    {
        assert_has(setup.clone().set(key, value).start().unwrap_err(), &[cause]);
    }
    let broken = with_mods(&test_directory, &[("app", "settings:\n  cost: { defualt: 3 }", "")]);
    assert_has(&faults_of(broken.start())[0], &["mod.yaml:5:", "did you mean 'default'?"]);
}

#[test]
fn any_definition_can_be_removed_and_the_game_goes_on() {
    let base = Game::setup().start().unwrap();
    for kind in base.kinds().as_object().unwrap().keys().filter(|kind| *kind != "map") {
        let id = match kind.as_str() {
            "terrain" => "base:mud".into(),
            "theme" => "base:colour_blind".into(),
            "hook" | "migration" | "calibration" | "player" | "mode" => continue,
            _ => {
                Game::setup().start().unwrap().evaluate("base", &format!("world:definitions('{kind}')[1].id")).unwrap()
            }
        };
        let script = format!("patch.{kind}({id}, {{ remove = true }})");
        for mode in ["adaptive", "waves"] {
            let mut game = Game::setup().mode(mode).player(None).mod_script("cut", &script).start().unwrap();
            assert_eq!(next_report(&mut game)["outcome"], "won", "{script}");
            assert_has(game.field(kind, id.as_str().unwrap(), "x").unwrap_err(), &["was removed at cut/init.lua:1"]);
        }
    }
}

#[test]
fn a_script_that_uses_a_removed_definition_is_told_both_places() {
    let script = "patch.terrain('mud', { remove = true })
        patch.mode('adaptive', { on_tick = function(world) world:set_tile({ 1, 1 }, 'base:mud') end })";
    let mut game = Game::setup().mod_script("cut", script).start().unwrap();
    game.tick();
    assert_has(game.faults()[0].to_string(), &["init.lua:2: the terrain base:mud was removed at cut/init.lua:1 (in"]);
}

#[test]
fn what_named_a_removed_definition_lets_go_of_it_and_a_later_patch_is_passed_over() {
    let cut = "patch.mode('waves', { remove = true }) patch.enemy('mite', { remove = true })";
    let game =
        Game::setup().mod_script("a", cut).mod_script("b", "patch.enemy('base:mite', { health = 1 })").start().unwrap();
    assert!(
        game.field("director", "playstyle", "mode").is_err()
            && game.field("enemy", "splitter", "splits").unwrap().0.is_null()
    );
    let refused = Game::setup().mod_script("a", "patch.terrain('wall', { remove = true })").start();
    assert_has(&faults_of(refused)[0], &["mod a: init.lua:1:", "cannot be removed"]);
}

#[test]
fn a_patch_can_take_a_field_away_and_replace_starts_afresh() {
    let game = game_on("SG", "patch.terrain('ice', { spawn = false }) replace.terrain('mud', { speed = 2 })");
    let field = |name, field| game.field("terrain", name, field).unwrap().0;
    assert_eq!(
        [field("ice", "spawn"), field("ice", "slide"), field("mud", "cost"), field("mud", "speed")],
        [json!(null), json!(true), json!(1), json!(2)]
    );
}

#[test]
fn a_generator_follows_the_level_and_its_maze_is_always_whole() {
    for carve in ["", "error('oops')", "for x = 0, maze.width do maze:open(x, math.random(0, 9), 'down') end"] {
        let script = format!("define.generator('odd', {{ carve = function(maze) {carve} end }})");
        let start =
            |seed| Game::setup().seed(seed).mod_script("test", &script).set("generator", "odd").start().unwrap();
        let game = start(1);
        assert!(game.state("base")["adaptive"]["level"]["par"].is_number());
        assert!(game.world().map() == start(1).world().map() && game.world().map() != start(2).world().map());
        assert_eq!(game.faults().len(), usize::from(carve.contains("oops")));
    }
}
