use mazewright::maze::Cell;
use mazewright::{Event, Game, Value, json};

use crate::adaptive::cover;
use crate::fairness::assert_no_traps;
use crate::support::{TestDirectory, assert_has, faults_of, game_on, next_report, player, printed, reports, run_ticks};

fn par(game: &Game) -> Value {
    game.state("base")["adaptive"]["level"]["par"].clone()
}

#[test]
fn position_clock_and_state_survive_and_par_is_recomputed() {
    let script = |cost| {
        format!(
            "state.steps = 0 state.odd = state.odd or {{ [5] = 1 / 0, ['#1'] = 0.1, {{}} }}
            patch.terrain('mud', {{ cost = {cost}, on_enter = function() state.steps = state.steps + 1 end }})"
        )
    };
    let mut game = game_on("S~~~G", &script(5));
    game.hold("right").unwrap();
    run_ticks(&mut game, 15);
    let snapshot = |game: &Game| (player(game).position(), game.world().time(), game.state("test"));
    let before = snapshot(&game);
    assert_eq!((&before.2["steps"], par(&game)), (&json!(1), json!(16)));

    for _ in 0..3 {
        game.reload_script("test", &script(3)).unwrap();
        game.reload_script("test", &script(2)).unwrap();
    }
    assert_eq!((snapshot(&game), par(&game)), (before, json!(7)));
    run_ticks(&mut game, 100);
    assert_eq!(game.state("test")["steps"], 3, "each hook runs once");
}

#[test]
fn a_broken_edit_leaves_the_old_code_running_until_it_is_fixed() {
    let script = |word: &str| format!("patch.terrain('mud', {{ on_enter = function() print('{word}') end }})");
    let mut game = game_on("S~~~~G", &script("old"));
    for broken in ["patch.terrain(", "patch.terrain('mud', { cost = 1 }) state.leak = true error('no')"] {
        assert_eq!(faults_of(game.reload_script("test", broken)), game.faults());
        game.play_keys("right").unwrap();
        assert_eq!((printed(&mut game), par(&game), game.state("test")), (vec!["old".into()], json!(21), json!([])));
    }
    game.reload_script("other", "patch.terrain('mud', { cost = 2 })").unwrap_err();
    assert_eq!(par(&game), 9, "another mod's edit still applies");
    game.reload_script("test", &script("new")).unwrap();
    game.play_keys("right").unwrap();
    assert_eq!((printed(&mut game), game.faults()), (vec!["new".into()], vec![]));
}

#[test]
fn a_start_with_a_broken_mod_goes_on_without_it() {
    let setup = Game::setup().mod_script("test", "define.terrain('tar', {}) oops()");
    assert!(setup.clone().start().is_err());
    let mut game = setup.skip_broken_mods().start().unwrap();
    assert!(game.faults().len() == 1 && game.field("terrain", "tar", "cost").is_err());
    game.reload_script("test", "define.terrain('tar', {})").unwrap();
    assert!(game.faults().is_empty() && game.field("terrain", "tar", "cost").is_ok());
}

#[test]
fn a_failure_in_the_mode_pauses_the_game_and_the_fix_picks_up_there() {
    let mut game = game_on("S.G", "patch.mode('adaptive', { on_goal = function() error('not yet') end })");
    assert_has(&faults_of(game.play_keys("right*2"))[0], &["not yet"]);
    let time = game.world().time();
    run_ticks(&mut game, 50);
    assert!(game.is_stalled() && game.world().time() == time);
    game.reload_script("test", "").unwrap();
    assert_eq!(reports(&mut game)[0]["outcome"], "won");
}

#[test]
fn a_player_whom_an_edit_would_strand_gets_a_repaired_level() {
    for (seed, edit) in (0..40).zip(["solid = true", "slide = true", "push = 'up'", "damage = 200"].into_iter().cycle())
    {
        let mut game = Game::setup().seed(seed).difficulty(0.45).player(None).start().unwrap();
        run_ticks(&mut game, 30 + 5 * seed as u32);
        let before = player(&game).position();
        game.reload_script("edit", &format!("patch.terrain('mud', {{ {edit} }})")).unwrap();
        assert_eq!(player(&game).position(), before);
        assert_no_traps(game.world().board(), player(&game).cell(), game.world().map().goal().unwrap());
        assert_eq!(next_report(&mut game)["outcome"], "won", "seed {seed}, {edit}");
    }
}

#[test]
fn tiles_of_a_removed_terrain_are_path_until_it_is_back() {
    let script = "define.terrain('tar', { symbol = '%', cost = 9 })";
    let mut game = game_on("S%^G", script);
    game.reload_script("test", "").unwrap();
    assert_eq!(par(&game), 12);
    game.reload_script("test", &format!("define.terrain('first', {{}}) {script}")).unwrap();
    assert_eq!((par(&game), &*game.world().board().terrain(Cell::new(1, 0)).id), (json!(20), "test:tar"));
}

#[test]
fn the_sandbox_rebuilds_the_same_seed_when_spawn_rules_change() {
    let script = |share| format!("define.terrain('tar', {{ spawn = {{ share = {share} }} }})");
    let start = |share| Game::setup().seed(5).sandbox(true).mod_script("test", &script(share)).start().unwrap();
    let mut game = start(0.1);
    let before = cover(&game)["test:tar"];
    game.reload_script("test", &script(0.6)).unwrap();
    assert!(cover(&game)["test:tar"] > 4.0 * before);
    assert_eq!(game.world().map(), start(0.6).world().map());
}

#[test]
fn what_is_not_plain_data_is_reported_and_the_rest_of_the_state_is_kept() {
    let mut game = game_on("SG", "state.kept = 1 state.deep = { hook = print } state.deep.me = state.deep");
    game.reload_script("test", "").unwrap();
    assert_eq!(game.state("test"), json!({ "kept": 1, "deep": [] }));
    let told =
        |event: &Event| matches!(event, Event::Fault(fault) if fault.cause.contains("state.deep.hook is a function"));
    assert!(game.take_events().iter().any(told));

    let game = game_on("SG", "local t = {} for _ = 1, 40 do t = { t, t } end state.bomb = t");
    game.hash();
    assert_has(&game.faults()[0], &["more than 1000000 values"]);
}

#[test]
fn a_folder_is_read_again_with_its_new_files_and_without_an_editors_litter() {
    let test_directory = TestDirectory::new();
    let mut game = Game::setup().mod_folder(test_directory.write_mod("live", "init.lua", "")).start().unwrap();
    for litter in [".init.lua.swp", "init.lua~", ".#init.lua", "#init.lua#", "4913"] {
        test_directory.write(&format!("live/{litter}"), "not lua");
    }
    game.reload().unwrap();
    assert!(!game.take_events().contains(&Event::Reloaded));
    test_directory.write("live/terrain.yaml", "sand:\n  cost: 2");
    game.reload().unwrap();
    assert_eq!(game.field("terrain", "sand", "cost").unwrap().0, 2);
}

#[test]
fn undoing_an_edit_brings_back_the_tiles_that_its_repair_removed() {
    for (seed, edit) in (0..12).zip(["solid = true", "slide = true", "push = 'up'", "damage = 200"].into_iter().cycle())
    {
        let start = || Game::setup().seed(seed).difficulty(0.45).mod_script("edit", "").start().unwrap();
        let script = format!("patch.terrain('mud', {{ {edit} }})");
        let mut edited_once = start();
        edited_once.reload_script("edit", &script).unwrap();

        let mut game = start();
        let original_map = game.world().map().clone();
        game.reload_script("edit", "patch.terrain('mud', { solid = true }) patch.terrain('ice', { solid = true })")
            .unwrap();
        assert_ne!(*game.world().map(), original_map, "seed {seed}");
        game.reload_script("edit", &script).unwrap();
        game.reload_script("edit", &format!("{script} -- a comment")).unwrap();
        assert_eq!(game.world().map(), edited_once.world().map(), "seed {seed}, {edit}");
        game.reload_script("edit", "").unwrap();
        assert_eq!((game.world().map(), par(&game)), (&original_map, par(&start())), "seed {seed}, {edit}");
    }
}

#[test]
fn undoing_an_edit_restores_the_tile_under_the_player_and_keeps_a_scripts_own_changes() {
    let mut game = game_on("S~~~G", "");
    game.play_keys("right").unwrap();
    game.reload_script("test", "patch.terrain('mud', { solid = true })").unwrap();
    let list_tiles = |game: &Game| game.world().map().rows(game.world().board().palette).concat();
    assert_eq!(list_tiles(&game), "S...G");
    game.evaluate("test", "world:set_tile({ 3, 0 }, 'path')").unwrap();
    game.reload_script("test", "").unwrap();
    assert_eq!(list_tiles(&game), "S~~.G");
}
