use mazewright::maze::Cell;
use mazewright::{Event, Game, json};

use crate::support::{assert_has, assert_near, faults_of, game_on, player, printed, run_ticks};

/// A game in which the player has just stepped onto a tile whose `on_enter` is `body`, on line 2.
pub fn stepping_on(body: &str) -> Game {
    let mut game = game_on(
        "S%.....G",
        &format!("define.terrain('rune', {{ symbol = '%', on_enter = function(world, actor, cell)\n{body}\nend }})"),
    );
    game.play_keys("right").unwrap();
    game
}

#[test]
fn terrain_hears_of_entering_staying_and_leaving() {
    let script = "local function note(what) return function(_, _, cell) print(what, cell.x) end end
        define.terrain('rune', { symbol = '%', on_enter = note('enter'), on_stay = note('stay'), on_leave = note('leave') })";
    let mut game = game_on("S%%.G", script);
    game.play_keys("right*3").unwrap();
    let mut heard = printed(&mut game);
    assert_eq!(heard.len(), 4 + 12);
    heard.dedup();
    assert_eq!(heard, ["enter\t1", "stay\t1", "leave\t1", "enter\t2", "stay\t2", "leave\t2"]);
}

#[test]
fn callbacks_hurt_heal_move_change_tiles_and_speak() {
    assert_eq!(player(&stepping_on("actor:hurt(30) actor:heal(10)")).health(), 80.0);
    assert_eq!(player(&stepping_on("actor:hurt(1) actor:heal(50)")).health(), 100.0);
    assert_eq!(player(&stepping_on("actor:move_to({ x = 5, y = 0 })")).cell(), Cell::new(5, 0));
    assert_eq!(
        printed(&mut stepping_on("print(actor:move_to({ -1, 0 }), world:set_tile(cell, 'wall'))")),
        ["false\tfalse"]
    );
    assert_eq!(stepping_on("world:set_tile({ 3, 0 }, 'mud')").world().board().terrain(Cell::new(3, 0)).id, "base:mud");
    assert!(stepping_on("world:message('Hello')").take_events().contains(&Event::Message("Hello".into())));
    assert_eq!(
        printed(&mut stepping_on("print(actor == world:seated(), world:terrain_at(cell).id)")),
        ["true\ttest:rune"]
    );
}

#[test]
fn slowing_refreshes_rather_than_stacks_and_wears_off() {
    let mut game = stepping_on("actor:slow(0.5, 0.5) actor:slow(0.5, 0.5)");
    let mut walk = |ticks| {
        let from = player(&game).position().x;
        game.hold("right").unwrap();
        run_ticks(&mut game, ticks);
        player(&game).position().x - from
    };
    assert_near(walk(12), 1.0);
    walk(15);
    assert_near(walk(6), 1.0);
}

#[test]
fn timers_fire_in_order_and_can_be_cancelled() {
    let script = "define.hook('say', { run = function(_, data) print(data.word) end })
        patch.terrain('mud', { on_enter = function(world)
          world:every(0.4, 'say', { word = 'tick' })
          world:cancel(world:after(0.1, 'say', { word = 'never' }))
          world:after(0.5, 'say', { word = 'once' })
        end })";
    let mut game = game_on("S~G", script);
    game.play_keys("right wait:1").unwrap();
    assert_eq!(printed(&mut game), ["tick", "once", "tick"]);
}

#[test]
fn print_names_its_file_and_line() {
    let event = Event::Printed { place: "test/init.lua:2".into(), text: "1\tnil\ttable".into() };
    assert!(stepping_on("print(1, nil, {})").take_events().contains(&event));
}

#[test]
fn random_numbers_follow_the_seed_and_each_mod_has_its_own() {
    let rolls = |seed, other: &str| {
        let script = "patch.terrain('mud', { on_enter = function() print(math.random(), math.random(6), math.random(-2, 2)) end })";
        let mut game = Game::setup()
            .seed(seed)
            .mod_script("dice", script)
            .mod_script("other", other)
            .map("S~~~G")
            .start()
            .unwrap();
        game.play_keys("right*3").unwrap();
        printed(&mut game)
    };
    assert_eq!(rolls(1, ""), rolls(1, "patch.terrain('mud', { on_stay = function() math.random() end })"));
    assert_ne!(rolls(1, ""), rolls(2, ""));
}

#[test]
fn a_failing_callback_is_reported_once_and_the_game_goes_on() {
    for (body, cause) in [
        ("local x = nil + 1", "arithmetic"),
        ("error({})", "table"),
        ("actor:hurt(0 / 0)", "bad argument #1 to hurt: expected a finite number"),
        ("actor:move_to({ x = 1 / 0, y = 0 })", "x: expected a finite number"),
        ("actor:hurt(-1)", "cannot be negative"),
        ("actor:hurt('much')", "expected a number, not string"),
        ("actor.hurt(5)", "write a colon"),
        ("actor:hurts(5)", "did you mean 'hurt'?"),
        ("actor.health = 5", "actor.health cannot be set"),
        ("world:set_tile(cell, 'mudd')", "did you mean 'base:mud'?"),
        ("world:carve({ width = 3, hieght = 3 })", "did you mean 'height'?"),
        ("local ghost = world:spawn({}) ghost:remove() world:spawn({}) ghost:hurt(1)", "has been removed"),
        ("define.terrain('late', {})", "only while the mod loads"),
        ("for _ in pairs(nil) do end", "bad argument #1 to pairs"),
        ("local function deeper() return 1 + deeper() end deeper()", "stack overflow"),
    ] {
        let mut game = stepping_on(body);
        game.play_keys("left right*7").unwrap();
        let events = game.take_events();
        let faults: Vec<_> = events
            .iter()
            .filter_map(|event| if let Event::Fault(fault) = event { Some(fault) } else { None })
            .collect();
        assert_eq!(faults.len(), 1, "{body}");
        assert_has(faults[0], &["mod test: init.lua:2: ", cause, "on_enter of terrain test:rune", "traceback"]);
        assert!(events.contains(&Event::ReachedGoal(player(&game).id())), "{body}");
    }
}

#[test]
fn all_mistakes_in_definitions_are_reported_with_their_lines() {
    let script = "define.terrain('tar', {
          colour = 'black',
          spawn = { shar = 0.1 },
          cost = 0,
          speed = 0 / 0, push = 'north',
        })
        patch.terrain('base:mudd', {})
        define.terrain('tar', {})
        define.director('lazy', {})
        define.terain('x', {})";
    let faults = faults_of(Game::setup().mod_script("test", script).start());
    let expected = [
        (2, "did you mean 'color'?"),
        (3, "did you mean 'share'?"),
        (4, "cost must be a whole number from 1 to 255, not 0"),
        (5, "the choices are up, right, down, left"),
        (5, "not NaN"),
        (7, "did you mean 'base:mud'?"),
        (8, "already defined at test/init.lua:1"),
        (9, "needs judge"),
        (10, "did you mean 'terrain'?"),
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:#?}");
    faults
        .iter()
        .zip(expected)
        .for_each(|(fault, (line, cause))| assert_has(fault, &[&format!("init.lua:{line}: "), cause]));
}

#[test]
fn what_would_break_every_level_is_refused() {
    for (script, cause) in [
        ("patch.terrain('path', { slide = true })", "base:path cannot have slide"),
        ("patch.terrain('wall', { solid = false })", "must stay solid"),
        ("define.terrain('bog', { symbol = '~' })", "taken by base:mud at base/terrain/mud.lua:3"),
        ("define.terrain('bog', { symbol = 'G' })", "other than S and G"),
        ("patch.mode('adaptive', { actions = { up = { 'arrowup' } } })", "unknown key"),
    ] {
        assert_has(&faults_of(Game::setup().mod_script("test", script).start())[0], &["mod test: init.lua:1:", cause]);
    }
}

#[test]
fn later_luas_syntax_gets_advice() {
    for (line, advice) in
        [("goto done", "no goto"), ("local x = 1 & 2", "bit32.band"), ("local x <const> = 1", "plain local")]
    {
        assert_has(
            &faults_of(Game::setup().mod_script("test", &format!("\n{line}\n")).start())[0],
            &["init.lua:2:", advice],
        );
    }
}

#[test]
fn each_field_remembers_who_set_it() {
    let game = game_on(
        "SG",
        "-- cheaper\npatch.terrain('base:mud', {\n  spawn = { share = 0.1 }, -- cost = 9\n  cost = 3,\n})",
    );
    assert_eq!(game.field("terrain", "mud", "cost").unwrap(), (json!(3), "test/init.lua:4".into()));
    assert_eq!(game.field("terrain", "mud", "speed").unwrap(), (json!(0.3), "base/terrain/mud.lua:7".into()));
}

#[test]
fn lua_can_call_rust() {
    let double = |arguments: Vec<mazewright::Value>| {
        arguments[0]["n"].as_f64().map(|n| json!([n * 2.0])).ok_or("no n".to_owned())
    };
    let setup = Game::setup().function("double", double);
    assert_eq!(printed(&mut setup.clone().mod_script("test", "print(double({ n = 4 })[1])").start().unwrap()), ["8"]);
    assert_has(&faults_of(setup.mod_script("test", "double({})").start())[0], &["init.lua:1: no n"]);
}

#[test]
fn a_mode_needs_neither_a_goal_nor_a_director_nor_a_hud() {
    let script = "define.mode('count', { tick_rate = 10, actions = { bump = { 'b' } },
          on_start = function(world) state.bumps = 0 world:carve({ width = 4, height = 3, thin = true }) end,
          on_action = function() state.bumps = state.bumps + 1 end })";
    let mut game = Game::setup().mod_script("test", script).mode("count").start().unwrap();
    game.play_keys("b*2 bump wait:1").unwrap();
    assert_eq!((game.state("test"), game.world().time()), (json!({ "bumps": 3 }), 1.3));
    assert!(game.screenshot(100, 100).is_ok() && game.faults().is_empty());
}
