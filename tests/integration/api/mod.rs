//! The type definitions are the one description of the API. They must match the engine, and docs/api.md is made of them.

mod abuse;
mod reference;
mod types;

use std::collections::BTreeSet;

use mazewright::{Game, Value};
use types::Types;

use crate::support::{faults_of, printed};

/// A name so unlike any other that the error lists all the choices.
const NONSENSE: &str = "_0_0_0_0_0_0";

fn choices(message: &str) -> BTreeSet<String> {
    message.split_once("the choices are ").unwrap().1.lines().next().unwrap().split(", ").map(String::from).collect()
}

fn class_of_kind(kind: &str) -> String {
    format!("{}{}Fields", kind[..1].to_uppercase(), &kind[1..])
}

/// Checks that a LuaCATS type says what a spec does.
fn assert_same(types: &Types, place: &str, spec: &Value, declared: &str) {
    let declared = types.unaliased(declared.trim_end_matches('?'));
    let by_default = match &spec["default"] {
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        _ => "text",
    };
    let options: Vec<String> = spec["options"].as_array().unwrap().iter().map(Value::to_string).collect();
    let fits = match spec["type"].as_str().unwrap_or(by_default) {
        "text" if !options.is_empty() => declared == options.join(" | "),
        "text" | "picture" | "size" => declared == "string",
        "color" => declared == types.unaliased("Color"),
        "function" => declared.starts_with("fun("),
        "list" => declared.ends_with("[]"),
        "map" => declared.starts_with("table<"),
        "record" => {
            let fields = spec["fields"].as_object().unwrap();
            declared.starts_with("table<") || types.names_in(declared) == fields.keys().cloned().collect()
        }
        plain => declared == plain,
    };
    assert!(fits, "{place} is declared as {declared}, but the engine checks {spec}");
}

#[test]
fn every_kind_and_field_is_declared_with_the_type_that_is_checked_at_load() {
    let (types, kinds) = (Types::read(), Game::setup().start().unwrap().kinds());
    assert_eq!(types.names_in("Declarations"), kinds.as_object().unwrap().keys().cloned().collect());
    for (kind, specs) in kinds.as_object().unwrap() {
        let class = class_of_kind(kind);
        assert_eq!(types.names_in(&class), specs.as_object().unwrap().keys().cloned().collect(), "{kind}");
        for field in &types.class(&class).fields {
            assert_same(&types, &format!("{kind}.{}", field.name), &specs[&field.name], &field.signature);
            assert_eq!(
                field.about.starts_with("Required"),
                specs[&field.name]["required"] == true && kind != "calibration",
                "{kind}.{}",
                field.name
            );
        }
    }
}

#[test]
fn every_member_and_option_of_every_handle_is_declared() {
    let script = format!(
        "local function list(handle) print(select(2, pcall(function() return handle.{NONSENSE} end))) end
        local function options(method, ...) print(select(2, pcall(method, ...))) end
        local wrong = {{ {NONSENSE} = 1 }}
        patch.generator('backtracker', {{ carve = list }})
        patch.player('expert', {{ play = function(world, controls)
            list(world) list(world:seated()) list(controls) list(world:random_tree(1))
            for _, name in ipairs({{ 'spawn', 'shoot', 'carve', 'scatter', 'make_fair', 'search', 'trials' }}) do options(world[name], world, wrong) end
            options(world.burst, world, {{ 0, 0 }}, wrong)
        end }})
        patch.mode('adaptive', {{ draw = function(_, ui)
            list(ui) options(ui.view, ui, wrong, print) options(ui.measure, ui, '', wrong) options(ui.image, ui, '', 0, 0, 0, 0, wrong)
        end }})"
    );
    let mut game = Game::setup().mod_script("test", &script).player(None).start().unwrap();
    game.tick();
    game.screenshot(10, 10).unwrap();
    let types = Types::read();
    let declared = [
        "Maze",
        "World",
        "Actor",
        "Controls",
        "Tree",
        "World:spawn",
        "World:shoot",
        "World:carve",
        "World:scatter",
        "World:make_fair",
        "World:search",
        "World:trials",
        "World:burst",
        "Ui",
        "Ui:view",
        "Ui:measure",
        "Ui:image",
    ];
    let mut offered = printed(&mut game);
    offered.dedup_by(|a, b| a.lines().next() == b.lines().next());
    assert_eq!(offered.len(), declared.len());
    for (message, name) in offered.iter().zip(declared) {
        assert_eq!(choices(message), types.names_in(types.options_of(name).unwrap_or(name)), "{name}");
    }
}

#[test]
fn the_fields_of_a_spec_and_of_a_tests_set_up_are_declared() {
    let (types, test_directory) = (Types::read(), crate::support::TestDirectory::new());
    let faults = faults_of(
        Game::setup().mod_script("test", &format!("define.kind('x', {{ y = {{ {NONSENSE} = 1 }} }})")).start(),
    );
    assert_eq!(choices(&faults[0].cause), types.names_in("Spec"));
    test_directory.write_mod("m", "init.lua", "");
    test_directory.write("m/tests/a.lua", format!("test('', {{ {NONSENSE} = 1 }}, function() end) test('', function(_, game) for name in pairs(game) do print(name) end end)"));
    let results = Game::setup().mod_folder(test_directory.path("m")).run_tests("m", "").unwrap();
    assert_eq!(choices(&results[0].failure.as_ref().unwrap().cause), types.names_in("TestSetup"));
    assert_eq!(
        types.names_in("TestGame"),
        results[1].printed.iter().map(|line| line.rsplit(' ').next().unwrap().into()).collect()
    );
}

#[test]
fn the_reference_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/api.md");
    let page = reference::page(&Types::read(), &Game::setup().start().unwrap().kinds());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "run `UPDATE_DOCS=1 cargo test reference`");
}
