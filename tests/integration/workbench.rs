use std::fs;

use mazewright::json;

use crate::support::{TestDirectory, assert_has};

#[track_caller]
fn succeed(test_directory: &TestDirectory, line: &str) -> String {
    let outcome = test_directory.run(line, "");
    assert_eq!(outcome.status, 0, "{line}: {}{}", outcome.out, outcome.errors);
    outcome.out
}

#[test]
fn every_template_passes_its_check_and_its_tests_and_they_load_together() {
    let test_directory = TestDirectory::new();
    for template in ["pack", "terrain", "director", "countermeasure", "mode"] {
        succeed(&test_directory, &format!("mod new my_{template} --template {template}"));
        assert_has(succeed(&test_directory, &format!("mod check my_{template}")), &["no mistakes"]);
        assert_has(succeed(&test_directory, &format!("mod test my_{template}")), &["1 passed"]);
        succeed(&test_directory, &format!("mod install my_{template}"));
    }
    assert_eq!(test_directory.run("mod list --json", "").lines().len(), 7);
    assert!(
        test_directory.path("my_mode/.types/world.lua").exists() && test_directory.path("my_mode/.luarc.json").exists()
    );
    assert_has(test_directory.run("mod new my_mode", "").errors, &["not empty"]);
}

#[test]
fn the_base_scripts_and_every_example_pass_their_lua_tests_and_the_check() {
    let test_directory = TestDirectory::new();
    let examples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/mods")).unwrap();
    let names: Vec<String> = examples.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    succeed(&test_directory, "mod test base");
    for name in &names {
        succeed(&test_directory, &format!("mod test {name}"));
        assert_eq!(test_directory.run(&format!("mod check {name} --json"), "").lines()[0]["notes"], json!([]));
    }
    succeed(&test_directory, &format!("sim --levels 12 --difficulty 0.7 --mod {}", names.join(" --mod ")));
    assert!(include_str!("../../mods/dark/init.lua").lines().count() < 200);
}

#[test]
fn a_copy_of_a_shipped_script_plays_exactly_as_the_original() {
    let test_directory = TestDirectory::new();
    let play = |options: &str| {
        let mut lines = test_directory.run(&format!("sim {options} --seed 1 --levels 3 --json"), "").lines();
        // The hash covers the names of the mods.
        lines.iter_mut().for_each(|line| _ = line["hash"].take());
        lines
    };
    let waves = "waves --set countermeasures=base:mini_tank";
    for (id, mode) in [
        ("base:mud", ""),
        ("lava:lava", "--difficulty 0.8"),
        ("flow", ""),
        ("base:expert", ""),
        ("base:pistol", waves),
        ("base:playstyle", "waves"),
    ] {
        let name = id.replace(':', "_");
        succeed(&test_directory, &format!("mod new {name} --from {id}"));
        assert_eq!(play(&format!("{mode} --mod {name}")), play(mode), "{id}");
        succeed(&test_directory, &format!("mod test {name}"));
    }
    // These draw random numbers, which come from the copy's own stream.
    for (id, mode) in [("adaptive", ""), ("waves", "waves"), ("nova", "waves"), ("mini_tank", waves)] {
        succeed(&test_directory, &format!("mod new copy_of_{id} --from base:{id}"));
        assert_eq!(play(&format!("{mode} --mod copy_of_{id}"))[2]["outcome"], "won");
    }

    let file = test_directory.path("base_mud/terrain/mud.lua");
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("cost = 5,", "")).unwrap();
    test_directory.write("map.txt", "S~G");
    assert_eq!(play("--mod base_mud --map map.txt")[0]["par"], 2, "a field that is deleted from the copy is gone");
    assert_has(test_directory.run("mod new x --from base:mini_tnak", "").errors, &["did you mean 'base:mini_tank'?"]);
}

#[test]
fn check_reports_every_mistake_at_once() {
    let test_directory = TestDirectory::new();
    let script = "define.terrain('tar', {
        colour = 'black',
        symbol = '~',
        sound = 'squelsh',
        on_enter = function(world, actor) -- world:nonsense in a comment
            actor:hurts(5, 'world.nonsense')
        end,
    })
    define.terain('x', {})
    patch.enemy('grnt', {})";
    test_directory.write_mod("sloppy", "init.lua", script);
    test_directory.write("sloppy/mod.yaml", "name: sloppy\nversion: 1\napi: 1\nauthr: me");
    test_directory.write("sloppy/terrain.yaml", "sand:\n  cost: 0\n  speed: 0,5");
    test_directory.write("sloppy/unused.lua", "\nlocal = 1");
    test_directory.write("sloppy/art.svg", "<svg");
    let outcome = test_directory.run("mod check sloppy", "");
    let expected = [
        "art.svg: it is not a readable SVG",
        "init.lua:2: terrain sloppy:tar: unknown field 'colour'; did you mean 'color'?",
        "init.lua:3: terrain sloppy:tar: the symbol '~' is taken",
        "init.lua:4: terrain sloppy:tar: sound: unknown sound 'squelsh'; did you mean 'base:squelch'?",
        "init.lua:6: actor has an unknown member 'hurts'; did you mean 'hurt'?",
        "init.lua:9: unknown kind",
        "init.lua:10: unknown enemy",
        "mod.yaml:4: unknown field 'authr'",
        "terrain.yaml:2:",
        "terrain.yaml:3:",
        "unused.lua:2:",
    ];
    assert_has(&outcome.errors, &expected);
    assert_eq!((outcome.status, &*outcome.out), (1, "sloppy: 11 mistakes.\n"), "{}", outcome.errors);
}

#[test]
fn check_finds_what_only_play_shows() {
    let test_directory = TestDirectory::new();
    let script = "define.terrain('rare', { cost = 255, on_leave = function() error('rare') end })
        define.director('odd', { judge = function(result) return result.scor + 1 end })
        define.countermeasure('late', { on_kill = function() error('late') end })
        define.mode('bare', { on_start = function() end, draw = function() error('bare') end })";
    test_directory.write_mod("buggy", "init.lua", script);
    let outcome = test_directory.run("mod check buggy --json", "");
    let lines: Vec<mazewright::Value> = outcome.out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        (outcome.status, json!(lines.iter().map(|line| &line["line"]).collect::<Vec<_>>())),
        (1, json!([1, 2, 3, 4, null]))
    );
}

#[test]
fn a_failing_test_names_its_line_and_the_others_still_run() {
    let test_directory = TestDirectory::new();
    test_directory.write_mod("m", "init.lua", "patch.terrain('ice', { on_enter = function() error('thin ice') end })");
    let tests = "test('wrong', function() expect({ 1, a = 'x' }, { 2 }) end)
        test('fine', function(_, game) game:wait(1) end)
        test('faulty', { map = 'S*.G' }, function(_, game) game.keys('right') end)
        test('keys', function(_, game) game.keys('rihgt') end)
        test('endless', function() while true do end end)
        test('set-up', { mpa = 'SG' }, function() end)";
    test_directory.write("m/tests/a.lua", tests);
    test_directory.write("m/tests/b.lua", "\ntest(");
    let outcome = test_directory.run("mod test m", "");
    let expected = [
        "tests/a.lua:1: expected { 2 }, but got { 1, a = \"x\" }",
        "init.lua:1: thin ice",
        "tests/a.lua:4: in the keys",
        "tests/a.lua:5: the script ran past its budget",
        "tests/a.lua:6: the set-up has an unknown field 'mpa'",
        "tests/b.lua:2:",
        "1 passed, 6 failed",
    ];
    assert_has(&outcome.out, &expected);
    assert_eq!(outcome.status, 1);
}

#[test]
fn a_packed_mod_loads_as_it_is_or_installed_and_an_edited_copy_is_never_lost() {
    let test_directory = TestDirectory::new();
    succeed(&test_directory, "mod new dunes --template pack");
    succeed(&test_directory, "mod pack dunes");
    let first = fs::read(test_directory.path("dunes-0.1.0.zip")).unwrap();
    succeed(&test_directory, "mod pack dunes --out again.zip");
    assert_eq!(fs::read(test_directory.path("again.zip")).unwrap(), first);
    succeed(&test_directory, "mod test again.zip");

    succeed(&test_directory, "mod install again.zip");
    let sim = |source: &str| succeed(&test_directory, &format!("sim --seed 1 --difficulty 0.5 --mod {source}"));
    assert_eq!(sim("again.zip"), sim("home/mods/dunes"));
    test_directory.write("home/mods/dunes/terrain.yaml", "mine: {}");
    assert_has(succeed(&test_directory, "mod install again.zip"), &["1-dunes"]);
    assert_eq!(fs::read_to_string(test_directory.path("home/replaced/1-dunes/terrain.yaml")).unwrap(), "mine: {}");

    test_directory.write("dunes/terrain.yaml", "sand:\n  cost: 0");
    assert!(["mod pack dunes", "mod install dunes"].iter().all(|line| test_directory.run(line, "").status == 1));
}

#[test]
fn list_shows_the_folder_the_order_and_who_changed_what() {
    let test_directory = TestDirectory::new();
    test_directory.write_mod("home/mods/a", "terrain.yaml", "base:mud:\n  cost: 3\nbase:ice:\n  remove: true");
    test_directory.write_mod("home/mods/b", "init.lua", "\npatch.terrain('mud', { cost = 4 })");
    let expected = [
        "home/mods\n",
        "1. base 0.1.0",
        "2. a 1.0.0",
        "sets cost of terrain base:mud at terrain.yaml:2, overruled at b/init.lua:2",
        "removes terrain base:ice at terrain.yaml:4",
        "4. lava",
        "garden",
    ];
    assert_has(succeed(&test_directory, "mod list"), &expected);
    let change = json!([{ "kind": "terrain", "id": "base:mud", "field": "cost", "file": "init.lua", "line": 2 }]);
    assert_eq!(test_directory.run("mod list --json", "").lines()[2]["changes"], change);
}

/// Writes each block of the tutorial whose first line names a file, and runs each command that needs no window.
#[test]
fn the_tutorial_works_as_written() {
    let (test_directory, mut commands) = (TestDirectory::new(), 0);
    for block in include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "sh" {
            for line in text.lines().map(|line| line.strip_prefix("mazewright ").unwrap()) {
                succeed(&test_directory, &line.replacen("play ", "sim ", 1));
                commands += 1;
            }
        } else {
            let (first, rest) = text.split_once('\n').unwrap();
            test_directory
                .write(first.trim_start_matches(['-', '#', ' ']), if language == "text" { rest } else { text });
        }
    }
    assert!(commands >= 6 && test_directory.path("home/mods/swamp").exists());
}

#[test]
fn check_notes_a_theme_whose_text_cannot_be_read() {
    let test_directory = TestDirectory::new();
    test_directory.write_mod("pale", "theme.yaml", "paper:\n  panel: white\nplum:\n  panel: '#301030'\n");
    let outcome = test_directory.run("mod check pale --json", "");
    let notes = outcome.lines()[0]["notes"].clone();
    assert_eq!((outcome.status, notes.as_array().unwrap().len()), (0, 1));
    assert_has(&notes[0], &["pale/theme.yaml:1", "pale:paper", "text on panel", "1.1"]);
}
