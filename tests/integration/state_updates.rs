//! A mod's saved `state` across launches, updates of the mod, and two copies of the game.

use mazewright::{Error, Game, SaveFile, Value, json};

use crate::support::{TestDirectory, assert_has, faults_of};

/// One launch of the game, with the mod `m` and the save of a directory.
struct Launch {
    game: Game,
    save_file: SaveFile,
}

impl Launch {
    fn try_start(directory: &TestDirectory) -> Result<Self, Error> {
        let (save_file, progress, notice) = SaveFile::open(directory.path("save.json"));
        assert_eq!(notice, None);
        Ok(Self { game: Game::setup().mod_folder(directory.path("m")).progress(progress).start()?, save_file })
    }

    /// Runs `line` as the mod, saves, and returns the mod's state.
    fn play(&mut self, line: &str) -> Value {
        self.game.evaluate("m", line).unwrap();
        self.save_file.write(&self.game.progress()).unwrap();
        self.game.state("m")
    }
}

fn launch(directory: &TestDirectory) -> Launch {
    Launch::try_start(directory).unwrap()
}

/// `manifest_tail` follows `version: ` in mod.yaml.
fn install(directory: &TestDirectory, manifest_tail: &str, script: &str) {
    directory.write("m/mod.yaml", format!("name: m\napi: 1\nversion: {manifest_tail}"));
    directory.write("m/init.lua", script);
}

#[test]
fn saved_values_win_at_every_depth() {
    let directory = TestDirectory::new();
    install(&directory, "1", "state.version = 1 state.wallet = { coins = 0 } state.log = {}");
    let expected = launch(&directory).play("state.wallet.coins = 7");
    let script = "if state.version == 1 then state.wallet.coins = state.wallet.coins * 100; state.version = 2 end
        state.log = state.log or {}
        table.insert(state.log, 'loaded')";
    install(&directory, "2", script.replace("state.log or {}", "state.log or { 'first' }").as_str());
    for _ in 0..3 {
        let state = launch(&directory).play("");
        assert_eq!((&state["wallet"], &state["version"]), (&expected["wallet"], &json!(1)));
        assert_eq!(state["log"], json!(["first", "loaded"]), "the new starting items are added once");
    }
}

#[test]
fn a_local_that_refers_to_a_saved_table_stays_a_part_of_the_state() {
    let directory = TestDirectory::new();
    let script = "state.stats = state.stats or { steps = 0 }
        local stats = state.stats
        function step() stats.steps = stats.steps + 1 end";
    install(&directory, "1", script);
    for expected in 1..=3 {
        assert_eq!(launch(&directory).play("step()")["stats"]["steps"], expected);
    }
}

#[test]
fn an_update_adds_its_new_fields_and_what_play_removed_stays_removed() {
    for fallback in ["", "state.stats or"] {
        let directory = TestDirectory::new();
        let script = |fields: &str| {
            format!(
                "state.stats = {fallback} {{ steps = 0, potion = 3, {fields} }} state.intro = true state.queue = {{ 'a', 'b' }}"
            )
        };
        install(&directory, "1", &script(""));
        launch(&directory)
            .play("state.stats.steps = 5 state.stats.potion = nil state.intro = nil table.remove(state.queue, 1)");
        install(&directory, "1", &script("lives = 3, deep = { turns = 0 }"));
        let expected = json!({ "stats": { "steps": 5, "lives": 3, "deep": { "turns": 0 } }, "queue": ["b"] });
        assert_eq!(launch(&directory).play(""), expected, "{fallback}");
        let expected = launch(&directory).play("state.stats.lives = nil");
        assert_eq!(launch(&directory).play(""), expected, "{fallback}");
    }
}

#[test]
fn a_list_gains_only_the_items_that_an_update_appends() {
    for (items, expected) in [
        ("{ id = 'a', reward = 1 }, { id = 'b' }", json!([{ "id": "a", "done": true, "reward": 1 }, { "id": "b" }])),
        ("{ id = 'b', reward = 1 }, { id = 'a' }", json!([{ "id": "a", "done": true }])),
    ] {
        let directory = TestDirectory::new();
        install(&directory, "1", "state.quests = { { id = 'a' } }");
        launch(&directory).play("state.quests[1].done = true");
        install(&directory, "2", &format!("state.quests = {{ {items} }}"));
        assert_eq!(launch(&directory).play("")["quests"], expected);
    }
}

#[test]
fn random_starting_keys_do_not_look_new_after_an_edit() {
    let script = "state.quests = state.quests or { [math.random(1e6)] = true }";
    let game = Game::setup().seed(1).mod_script("m", script).start().unwrap();
    let setup = Game::setup().seed(2).mod_script("m", &format!("{script} -- a comment"));
    assert_eq!(setup.progress(game.progress()).start().unwrap().state("m"), game.state("m"));
}

#[test]
fn a_saved_table_gets_the_metatable_of_its_starting_table() {
    let directory = TestDirectory::new();
    let script = "local counter = { __index = { add = function(self) self.count = self.count + 1 end } }
        state.player = { steps = setmetatable({ count = 0 }, counter) }";
    install(&directory, "1", script);
    for expected in 1..=2 {
        assert_eq!(launch(&directory).play("state.player.steps:add()")["player"]["steps"]["count"], expected);
    }
}

#[test]
fn a_migration_that_is_written_after_the_version_was_raised_still_runs() {
    let directory = TestDirectory::new();
    for version in ["1", "3"] {
        install(&directory, version, "state.totals = { coins = 7 }");
        launch(&directory).play("");
    }
    install(&directory, "3", MIGRATING_SCRIPT);
    assert_eq!(launch(&directory).play("")["totals"], json!({ "cents": 700 }));
}

#[test]
fn a_live_edit_adds_its_new_fields() {
    let mut game = Game::setup().mod_script("m", "state.stats = { steps = 0 }").start().unwrap();
    game.evaluate("m", "state.stats.steps = 4").unwrap();
    game.reload_script("m", "state.stats = { steps = 0, turns = 1 }").unwrap();
    assert_eq!(game.state("m"), json!({ "stats": { "steps": 4, "turns": 1 } }));
}

#[test]
fn a_save_of_format_1_gains_new_counters_and_is_migrated() {
    let directory = TestDirectory::new();
    // It holds `state.stats = { steps = 5 }` and `state.wallet = { coins = 7 }`.
    directory.write("save.json", include_str!("../fixtures/progress-1-mod.json"));
    let script = "state.stats = { steps = 0, turns = 0, potion = 3 } state.lives = 3
        state.wallet = state.wallet or {} state.wallet.limit = state.wallet.limit or 900
        define.migration('cents', { version = '1.0.0', run = function(saved) saved.wallet.coins = saved.wallet.coins * 100 end })";
    install(&directory, "1", script);
    for _ in 0..2 {
        let expected =
            json!({ "stats": { "steps": 5, "turns": 0 }, "wallet": { "coins": 700, "limit": 900 }, "lives": 3 });
        assert_eq!(launch(&directory).play(""), expected);
    }
}

const MIGRATING_SCRIPT: &str = "state.totals = state.totals or { cents = 0 }
    state.bonus = 10
    assert(state.totals.cents, 'the script never sees an unmigrated state')
    define.migration('rename', { version = '3.0', run = function()
        state.totals.cents, state.totals.coins, state.bonus = state.totals.coins, nil, nil
    end })
    define.migration('scale', { version = '2.0', run = function(saved) saved.totals.coins = saved.totals.coins * 100 end })";

#[test]
fn migrations_run_once_in_the_order_of_their_versions() {
    let directory = TestDirectory::new();
    install(&directory, "1", "state.totals = { coins = 0 } state.bonus = 1");
    launch(&directory).play("state.totals.coins = 7");
    for (version, script) in [("3", MIGRATING_SCRIPT), ("3.1", MIGRATING_SCRIPT), ("1", ""), ("3", MIGRATING_SCRIPT)] {
        install(&directory, version, script);
        assert_eq!(launch(&directory).play(""), json!({ "totals": { "cents": 700 }, "bonus": 10 }), "{version}");
    }

    let new_player = TestDirectory::new();
    install(&new_player, "3", MIGRATING_SCRIPT);
    launch(&new_player).play("state.totals.cents = 5");
    install(&new_player, "4", MIGRATING_SCRIPT);
    assert_eq!(launch(&new_player).play("")["totals"], json!({ "cents": 5 }));
}

#[test]
fn a_migration_that_fails_or_has_a_wrong_version_is_located_and_loses_nothing() {
    let directory = TestDirectory::new();
    install(&directory, "1", "state.coins = 0");
    launch(&directory).play("state.coins = 7");
    let script = |version: &str, body: &str| {
        format!("\ndefine.migration('a', {{ version = '{version}', run = function(saved) {body} end }})")
    };
    for (version, body, expected) in [
        ("2", "saved.coins = 0 error('boom')", "boom"),
        ("2", "saved.coins = print", "is a function"),
        ("3", "", "raise the version in mod.yaml"),
        ("next", "", "is not a version"),
    ] {
        install(&directory, "2", &script(version, body));
        assert_has(&faults_of(Launch::try_start(&directory).map(|launch| launch.game))[0], &["init.lua:2:", expected]);
    }
    install(&directory, "2", &script("2", "saved.coins = saved.coins + 1"));
    assert_eq!(launch(&directory).play("")["coins"], 8);
}

#[test]
fn another_mods_failure_does_not_stop_a_migration() {
    let directory = TestDirectory::new();
    install(&directory, "1", "state.totals = { coins = 7 }");
    let progress = launch(&directory).game.progress();
    install(&directory, "3", MIGRATING_SCRIPT);
    let setup = Game::setup().mod_folder(directory.path("m")).mod_script("z", "error('boom')");
    let game = setup.progress(progress).skip_broken_mods().start().unwrap();
    assert_eq!((game.faults().len(), &game.state("m")["totals"]), (1, &json!({ "cents": 700 })));
}

#[test]
fn two_copies_that_both_migrate_count_the_old_total_once() {
    let directory = TestDirectory::new();
    install(&directory, "1", "state.totals = { coins = 0 }");
    launch(&directory).play("state.totals.coins = 7");
    let mut old_copy = launch(&directory);
    install(&directory, "3", MIGRATING_SCRIPT);
    for mut copy in [launch(&directory), launch(&directory)] {
        copy.play("state.totals.cents = state.totals.cents + 1");
    }
    old_copy.play("state.totals.coins = 8");
    assert_eq!(launch(&directory).play("")["totals"], json!({ "cents": 702 }));
}

#[test]
fn two_copies_merge_by_the_rules_in_the_manifest() {
    let directory = TestDirectory::new();
    let rules = "{ best: min, best.score: max, 'tracks.*.time': min, laps: sum, diary: append, history: latest, totals: latest }";
    install(&directory, &format!("1\nmerge: {rules}"), "state.laps = 10 state.best = {} state.diary = {}");
    let mut copies = [launch(&directory), launch(&directory)];
    for (copy, time) in copies.iter_mut().zip([50, 60]) {
        copy.play(&format!(
            "state.best.lap, state.best.score, state.laps, state.tracks = {time}, -{time}, state.laps + 1, {{ {{ time = {time} }} }}
            state.diary, state.history, state.totals = {{ {time} }}, {{ {time} }}, {{ ['t{time}'] = 1 }}"
        ));
    }
    let expected = json!({
        "best": { "lap": 50, "score": -50 }, "tracks": [{ "time": 50 }], "laps": 12, "diary": [50, 60],
        "history": [60], "totals": { "t60": 1 },
    });
    assert_eq!(launch(&directory).play(""), expected);

    install(&directory, "1\nmerge:\n  best: minimum", "");
    assert_has(
        &faults_of(Launch::try_start(&directory).map(|launch| launch.game))[0],
        &["mod.yaml:5:", "did you mean 'min'"],
    );
}

#[test]
fn without_a_rule_a_best_that_both_copies_have_lowered_keeps_the_lower() {
    for starting_time in ["99", "math.huge"] {
        let directory = TestDirectory::new();
        install(&directory, "1", &format!("state.best = {{ lap = {starting_time} }}"));
        for (mut copy, time) in [launch(&directory), launch(&directory)].into_iter().zip([50, 60]) {
            copy.play(&format!("state.best.lap = {time}"));
        }
        assert_eq!(launch(&directory).play("")["best"]["lap"], 50, "{starting_time}");
    }
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn mod_check_points_load_time_updates_to_the_migration_hook() {
    let directory = TestDirectory::new();
    let script = "state.count = state.count or 0
        state.limit = state.count + 5
        if state.version == 1 then state.wallet.coins = state.wallet.coins * 100; state.version = 2 end
        state.launches = (state.launches or 0) + 1
        local function upgrade()
          if state.format == 1 then state.format = 2 end
        end
        upgrade()
        if state.flag == nil then state.flag = true end
        local function on_enter() if state.count < 5 then state.count = state.count + 1 end end
        patch.terrain('mud', { on_enter = on_enter, on_leave = function() state.count = state.count - 1 end })
        state.stats = state.stats or { steps = 0 } local stats = state.stats";
    let script = &format!("if state.coins then state.gold = state.coins end {script}");
    install(&directory, "1", script);
    let result = directory.run("mod check m --json", "").lines().remove(0);
    let notes: Vec<&str> = result["notes"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    assert_eq!(
        Vec::from_iter(notes.iter().map(|note| &note[..12])),
        ["m/init.lua:1", "m/init.lua:3", "m/init.lua:4", "m/init.lua:6"]
    );
    assert_has(notes[0], &["define.migration"]);
}
