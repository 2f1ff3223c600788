//! Every declared function, with each argument and option in turn replaced by something that it must not choke on.

use std::sync::atomic::{AtomicBool, Ordering};

use mazewright::Game;

use super::types::{Member, Types};

const SET_UP: &str = "
    define.hook('h', { run = function() end })
    -- Each of these runs `job` with a handle that exists only there.
    job = nil
    local function with(handle) local now = job job = nil if now then now(handle) end end
    patch.mode('adaptive', { draw = function(world, ui) with(ui) end })
    patch.player('expert', { play = function(world, controls) with(controls) end })
    define.generator('g', { carve = function(maze) with(maze) end })
    function fresh(world)
        world:load_map('S..~.\\n.....\\n....G')
        local gone = world:spawn({ radius = 0.3 })
        gone:remove()
        world:spawn({ seat = 1 })
        return world:spawn({ radius = 0.3 }), gone
    end
    function cycle() local it = {} it[1], it.x = it, it return it end";

/// Wrong for everything but a boolean or `any`.
const WRONG: [&str; 2] = ["coroutine.create(print)", "stale"];
const NOT_NUMBERS: [&str; 4] = ["0/0", "1/0", "-1/0", "{}"];
/// These may be refused or not.
const ODD: [&str; 17] = [
    "nil",
    "-1",
    "0",
    "0.5",
    "1e6",
    "2^31",
    "2^53",
    "-2^53",
    "1e308",
    "true",
    "''",
    "'\\255\\0'",
    "('x'):rep(100000)",
    "{ x = 0/0, y = 1 }",
    "{ x = 2^52, y = -2^52 }",
    "{ x = 4e9, y = 4e9 }",
    "cycle()",
];

/// Names and types, from a list such as `x: number, options: { a: T, b: U }`.
fn entries(list: &str) -> Vec<(String, String)> {
    let mut depth = 0;
    let is_between = |letter: char| {
        depth += i32::from("({<".contains(letter)) - i32::from(")}>".contains(letter));
        letter == ',' && depth == 0
    };
    let pairs = list.split(is_between).filter_map(|entry| entry.split_once(':'));
    pairs.map(|(name, kind)| (name.trim().into(), kind.trim().into())).collect()
}

fn sound_value(method: &str, name: &str, kind: &str) -> String {
    let kind = kind.trim_end_matches('?');
    let text = match (name, kind.split(" | ").next().unwrap()) {
        ("neighbours", _) => "{ { 2 }, { 1 } }",
        ("cover", _) => "{ mud = 0.1 }",
        ("radius" | "hit_radius", _) => "0.3",
        ("seat", _) if method == "spawn" => "nil",
        ("watch" | "thin", _) => "true",
        ("action", _) => "'up'",
        ("terrain", _) => {
            if method == "place_obstacle" {
                "'crate'"
            } else {
                "'mud'"
            }
        }
        ("file" | "image", _) => "'base:assets/goal.svg'",
        ("hook" | "name", _) => "'h'",
        ("kind", _) => "'hook'",
        ("field", _) => "'run'",
        ("sound", _) => "'win'",
        ("ways", _) => "'r'",
        ("generator", _) => "'prim'",
        ("algorithm", _) => "'bfs'",
        ("stat", _) => "'speed'",
        ("text", _) => "'S.G'",
        ("result", _) => "{ precision = 1, speed = 1, score = 1, difficulty = 0.5 }",
        (_, "number" | "integer") => "1",
        (_, "boolean") => "false",
        (_, "string" | "any") => "'a'",
        (_, "Color") => "'red'",
        (_, "Direction") => "'right'",
        (_, "Actor") => "body",
        (_, "Cell" | "Point" | "Place") => "{ x = 1, y = 1 }",
        (_, "Cell[]") => "{ { x = 1, y = 1 } }",
        (_, "table") => "{ a = 1 }",
        (_, "fun()") => "function() end",
        (_, quoted) if quoted.starts_with('"') => quoted,
        _ => panic!("{method} needs a sound value for {name}: {kind}"),
    };
    text.into()
}

/// Each list of arguments, and whether it must be refused. The first is sound.
fn cases(types: &Types, method: &Member) -> Vec<(String, bool)> {
    let list = method.signature.split(" → ").next().unwrap();
    // Each leaf is an argument's place, the name of an option within it, and a type.
    let mut leaves = Vec::new();
    for (place, (name, kind)) in entries(&list[1..list.len() - 1]).into_iter().enumerate() {
        let options = match kind.trim_end_matches('?') {
            _ if name != "options" => vec![(name.clone(), kind.clone())],
            table if table.starts_with('{') => entries(&table[1..table.len() - 1]),
            class => types.class(class).fields.iter().map(|it| (it.name.clone(), it.signature.clone())).collect(),
        };
        leaves.extend(options.into_iter().map(|(own, kind)| (place, name == "options", own, kind)));
    }
    let with = |changed: usize, value: &str| {
        let written = leaves.iter().enumerate().map(|(index, (place, is_option, name, kind))| {
            let value = if index == changed { value.into() } else { sound_value(&method.name, name, kind) };
            (place, is_option, if *is_option { format!("{name} = {value}") } else { value })
        });
        let written: Vec<_> = written.collect();
        let argument = |parts: &[(&usize, &bool, String)]| {
            let joined = parts.iter().map(|part| &*part.2).collect::<Vec<_>>().join(", ");
            if *parts[0].1 { format!(", {{ {joined} }}") } else { format!(", {joined}") }
        };
        written.chunk_by(|a, b| a.0 == b.0).map(argument).collect::<String>()
    };
    let mut cases = vec![(with(usize::MAX, ""), false)];
    for (index, (.., kind)) in leaves.iter().enumerate() {
        let (is_loose, is_number) =
            (kind.starts_with("boolean") || kind == "any", kind.starts_with("number") || kind.starts_with("integer"));
        cases.extend(WRONG.map(|value| (with(index, value), !is_loose)));
        cases.extend(NOT_NUMBERS.map(|value| (with(index, value), is_number)));
        cases.extend(ODD.map(|value| (with(index, value), false)));
    }
    cases
}

#[test]
fn every_function_answers_nonsense_with_a_script_error() {
    // A script's pcall would catch a panic too, so it is listened for here.
    static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
    let (usual, thread) = (std::panic::take_hook(), std::thread::current().id());
    std::panic::set_hook(Box::new(move |panic| {
        HAS_PANICKED.fetch_or(std::thread::current().id() == thread, Ordering::Relaxed);
        usual(panic);
    }));

    let (types, mut failures, mut count) = (Types::read(), Vec::new(), 0);
    let start = || Game::setup().map("S.G").player(Some("expert")).mod_script("test", SET_UP).start().unwrap();
    for class in ["World", "Actor", "Ui", "Controls", "Maze", "Tree"] {
        for method in &types.class(class).methods {
            let (mut game, name, mut all) = (start(), &method.name, cases(&types, method));
            let receivers = if class == "Actor" {
                &[("it", false), ("stale", true), ("5", true)][..]
            } else {
                &[("it", false), ("5", true)]
            };
            let first = all[0].0.clone();
            let mut all: Vec<_> =
                all.drain(..).map(|(arguments, must_fail)| (format!("it{arguments}"), must_fail)).collect();
            all.extend(receivers[1..].iter().map(|(receiver, must_fail)| (format!("{receiver}{first}"), *must_fail)));
            for (number, (arguments, must_fail)) in all.into_iter().enumerate() {
                let job = format!(
                    "local body, stale = fresh(world) outcome = nil
                    job = function(it) local ok, why = pcall(it.{name}, {arguments}) outcome = ok and 'taken' or tostring(why) end"
                );
                let then = match class {
                    "World" => "local now = job job = nil now(world)",
                    "Actor" => "local now = job job = nil now(body)",
                    "Tree" => "local now = job job = nil now(world:random_tree(3))",
                    "Maze" => "world:carve({ width = 3, height = 3, generator = 'g' })",
                    _ => "",
                };
                let ran = game.evaluate("test", &format!("{job} {then}"));
                if class == "Ui" {
                    game.screenshot(20, 20).unwrap();
                }
                // Whatever it has left in the world must be safe to tick.
                (0..if class == "Controls" { 40 } else { 2 }).for_each(|_| game.tick());
                let outcome = game.evaluate("test", "outcome and (outcome:gsub('[^ -~]', '?'))").unwrap();
                let fault = match outcome.as_str() {
                    _ if HAS_PANICKED.swap(false, Ordering::Relaxed) => "panics",
                    Some("taken") if must_fail => "is taken",
                    other if number == 0 && other != Some("taken") => &format!("is refused: {outcome} {ran:?}"),
                    _ => "",
                };
                failures.extend((!fault.is_empty()).then(|| format!("{class}:{name}({arguments}) {fault}")));
                if !game.faults().is_empty() || class == "Controls" {
                    game = start();
                }
                count += 1;
            }
        }
    }
    assert!(count > 5000 && failures.is_empty(), "{count} calls:\n{}", failures.join("\n"));
}

const FINITE_NUMBERS: [&str; 7] = ["-1", "0", "0.5", "1e6", "2^31", "2^53", "-2^53"];

/// Returns those of the nonsense values for which `is_accepted` holds.
fn filter_nonsense(mut is_accepted: impl FnMut(&str) -> bool) -> Vec<&'static str> {
    WRONG.into_iter().chain(NOT_NUMBERS).chain(ODD).filter(|value| is_accepted(value)).collect()
}

#[test]
fn each_field_accepts_only_the_values_that_fit_it() {
    let types = Types::read();
    let mut game = Game::setup().map("S.G").mod_script("test", SET_UP).start().unwrap();
    for (class, handle) in [("World", "world"), ("Actor", "body")] {
        for field in &types.class(class).fields {
            let accepted = filter_nonsense(|value| {
                let line = format!("local body, stale = fresh(world) {handle}.{} = {value}", field.name);
                let result = game.evaluate("test", &line);
                game.tick();
                game.screenshot(20, 20).unwrap();
                result.is_ok()
            });
            let expected = match (class, &*field.name) {
                // Lua takes any value for a condition.
                ("World", "paused") => filter_nonsense(|_| true),
                ("Actor", "facing") => FINITE_NUMBERS.into(),
                ("Actor", "spacing" | "pace") => vec!["0", "0.5"],
                _ => Vec::new(),
            };
            assert_eq!(accepted, expected, "{class}.{}", field.name);
        }
    }
}

#[test]
fn each_global_accepts_only_the_values_that_fit_it() {
    for (call, expected) in [
        ("define.terrain(V, V)", &[][..]),
        ("define.terrain('a', { cost = V })", &["nil"]),
        ("define.terrain('a', { push = V })", &["nil"]),
        ("patch.mode('waves', V)", &["{}"]),
        ("define.kind('k', { a = V })", &["{}", "nil"]),
        ("import(V)", &[]),
        ("require(V)", &[]),
        ("math.random(V, V)", &[&["nil"][..], &FINITE_NUMBERS].concat()),
    ] {
        let accepted = filter_nonsense(|value| {
            let preamble = "function cycle() local list = {} list[1] = list return list end local stale = print";
            let script = format!("{preamble} {}", call.replace('V', value));
            Game::setup().mod_script("test", &script).start().is_ok()
        });
        assert_eq!(accepted, expected, "{call}");
    }
}
