//! Nothing that differs between runs, such as an address, the collector or a clock, reaches a script.

use std::time::Duration;

use mazewright::{Game, Value, json};

use crate::support::{assert_has, game_on, printed};

/// Defines `objects`, a set of 40 tables, functions and coroutines whose values give their creation order. The garbage
/// between them makes the VM reuse addresses.
const OBJECT_SET: &str = "objects = {}
    for index = 1, 40 do
        for _ = 1, 5000 do local garbage = { function() return index end } end
        local choices = { {}, function() return index end, coroutine.create(print) }
        objects[choices[index % 3 + 1]] = index
    end";

fn evaluate(game: &mut Game, line: &str) -> Value {
    game.evaluate("test", line).unwrap()
}

#[test]
fn every_form_of_loop_visits_object_keys_in_creation_order() {
    let mut game = game_on("SG", OBJECT_SET);
    for iterator in [
        "pairs(objects)",
        "next, objects",
        "objects",
        "(objects)",
        "ipairs({}) and objects",
        "if objects then objects else {}",
        "setmetatable(table.clone(objects), { __metatable = false, __mode = 'k' })",
        "(function() for _ in objects do end return objects end)()",
        "function() if objects then end end and objects -- do\n",
    ] {
        let line =
            format!("local order = {{}} for _, index in {iterator} do table.insert(order, index) end return order");
        assert_eq!(evaluate(&mut game, &line), json!(Vec::from_iter(1..=40)), "{iterator}");
    }
    let shadowed = "local function ipairs(t) return t end for _, index in ipairs(objects) do return index end";
    assert_eq!(evaluate(&mut game, shadowed), 1);
}

#[test]
fn a_loop_over_a_plain_table_has_the_order_of_pairs() {
    let line = "local keys = {} for key in { 1, b = 1, a = 1, [0] = 1, [true] = 1, [math.sin] = 1, [math.abs] = 1 } do
        table.insert(keys, key == math.abs and 'abs' or key == math.sin and 'sin' or key) end return keys";
    assert_eq!(evaluate(&mut game_on("SG", ""), line), json!([true, 0, 1, "a", "b", "abs", "sin"]));
}

#[test]
fn custom_iterators_and_error_lines_are_unchanged() {
    let mut game = game_on("SG", "");
    for iterator in [
        "setmetatable({}, { __iter = function() return pairs({ a = 7 }) end })",
        "setmetatable({}, { __call = function() return 1, 7 end })",
    ] {
        assert_eq!(evaluate(&mut game, &format!("for _, value in {iterator} do return value end")), 7);
    }
    let error = game.reload_script("test", "for _ in\n{} do end\nfor _ in nil do end").unwrap_err();
    assert_has(error, &["init.lua:3:", "iterate over a nil value"]);
}

#[test]
fn drawing_does_not_change_the_order_of_definitions_and_actors_as_keys() {
    let script = "patch.mode('adaptive', { draw = function(world) world:definition('terrain', 'ice') end })";
    let line = "local first, second = world:spawn({}).id, world:spawn({}).id
        for _ = 1, 200000 do local garbage = {} end
        local names, order = {}, {}
        local mud = world:definition('terrain', 'mud')
        names[{}], names[world:actor(second)], names[world:actor(first)] = 'table', 'second', 'first'
        names[world:definition('terrain', 'ice')], names[mud] = 'ice', 'mud'
        for _, name in pairs(names) do table.insert(order, name) end
        return order";
    for is_drawn in [false, true] {
        let mut game = game_on("SG", script);
        if is_drawn {
            game.screenshot(10, 10).unwrap();
        }
        assert_eq!(evaluate(&mut game, line), json!(["mud", "ice", "first", "second", "table"]));
    }
}

#[test]
fn no_table_is_weak_however_its_mode_is_set() {
    let script = "local metatable = {}
        local late, early = setmetatable({}, metatable), setmetatable({}, { __mode = 'v' })
        metatable['__' .. string.lower('MODE')] = 'v'
        for index = 1, 100 do late[index], early[index] = {}, {} end
        for index = 1, 100 do local garbage = string.rep('x', 1e6) .. index end
        print(#late, #early, metatable.__mode)";
    assert_eq!(printed(&mut game_on("SG", script)), ["100\t100\tv"]);
}

#[test]
fn the_power_operator_gives_the_portable_result() {
    let mut game = game_on("SG", "function raise(base, exponent) return base ^ exponent, base ^ 1.7 end");
    for index in 1..300 {
        let base = 1.0 + f64::from(index) / 7.0;
        let results = evaluate(&mut game, &format!("{{ {base} ^ 1.7, raise({base}, 1.7) }}"));
        assert_eq!(results, Value::from(vec![libm::pow(base, 1.7); 3]), "{base}");
    }
}

#[test]
fn the_modulo_operator_rounds_its_product() {
    // A fused multiply-add gives a different last digit.
    assert_ne!(0.1_f64.mul_add(-6.0, 0.7), 0.7 - 6.0 * 0.1);
    assert_eq!(evaluate(&mut game_on("SG", "dividend = 0.7"), "dividend % 0.1"), 0.7 - 6.0 * 0.1);
}

#[test]
fn time_off_the_processor_does_not_count_against_a_script() {
    let suspend = |_| {
        std::thread::sleep(Duration::from_millis(300));
        Ok(Value::Null)
    };
    let script = "patch.terrain('mud', { on_enter = function()
        for _ = 1, 5 do suspend() for _ = 1, 100 do end end
        state.is_finished = true
    end })";
    let mut game = Game::setup().function("suspend", suspend).mod_script("test", script).map("S~G").start().unwrap();
    game.play_keys("right").unwrap();
    assert_eq!((game.faults(), game.state("test")), (vec![], json!({ "is_finished": true })));
}
