//! Each primitive on a 100 x 100 maze, from Lua and from Rust.

use std::hint::black_box;

use mazewright::Game;
use mazewright::maze::{Algorithm, Board, Format, Map, Random, TerrainId, Tree, braid, scatter};
use mazewright::solve::{Demands, Figures, Search, Solver, cheapest_route, expected_steps_in_tree, repair};

use crate::timing::{race, verdict};

/// Enough that compiling the line of Lua does not count.
const CALLS: usize = 20;

pub fn run() {
    let carve = "world:carve({ width = 100, height = 100, braid = 0.1, seed = 1 }) world:scatter({ cover = { mud = 0.1, ice = 0.1 }, patch = 3 })";
    let mut game = Game::setup().mode("classic").start().unwrap();
    game.evaluate("base", carve).unwrap();
    let world = game.world().clone();
    let (board, map, palette) = (world.board(), world.map(), world.board().palette);
    let text = map.rows(palette).join("\n");
    game.evaluate("base", &format!("text = [[{text}]]")).unwrap();
    let (mud, ice) = (palette.find("base:mud").unwrap(), palette.find("base:ice").unwrap());
    let demands = Demands { start: map.start, goal: map.goals[0], pace: 10.0, health: 100.0, max_damage: 50.0 };
    let mut fair = map.grid.clone();
    repair(&mut fair, palette, &[demands]).unwrap();
    let fair_board = Board::new(&fair, palette);

    let mut compare = |name: &str, before: &str, line: &str, rust: &mut dyn FnMut(u64)| {
        game.evaluate("base", &format!("{carve} {before}")).unwrap();
        let line = format!("for seed = 1, {CALLS} do {line} end");
        let [lua, rust] = race([&mut |_| drop(game.evaluate("base", &line).unwrap()), &mut |_| {
            (1..=CALLS as u64).for_each(&mut *rust)
        }]);
        let ratio = lua.div_duration_f64(rust);
        println!(
            "  {name:<12} Lua {:>9.1?}   Rust {:>9.1?}   {ratio:.2}x, target 1.2x {}",
            lua / CALLS as u32,
            rust / CALLS as u32,
            verdict(ratio <= 1.2)
        );
    };
    for (name, algorithm) in [("backtracker", Algorithm::Backtracker), ("kruskal", Algorithm::Kruskal)] {
        let line =
            format!("world:carve({{ width = 100, height = 100, thin = true, seed = seed, generator = '{name}' }})");
        compare(name, "", &line, &mut |seed| {
            drop(black_box(algorithm.generate(100, 100, &mut Random::new(seed, "carve"))))
        });
    }
    compare("braid, tiles", "", "world:carve({ width = 100, height = 100, braid = 0.5, seed = seed })", &mut |seed| {
        let mut grid = Algorithm::Backtracker.generate(100, 100, &mut Random::new(seed, "carve")).unwrap();
        braid(&mut grid, 0.5, &mut Random::new(seed, "braid"));
        black_box(grid.with_solid_walls().unwrap());
    });
    let mut bare = map.grid.clone();
    map.grid
        .cells()
        .filter(|&cell| map.grid.get(cell) != TerrainId::WALL)
        .for_each(|cell| bare.set(cell, TerrainId::PATH));
    compare("scatter", "", "world:scatter({ cover = { mud = 0.1, ice = 0.1 }, patch = 3 })", &mut |_| {
        scatter(
            &mut bare.clone(),
            &[(mud, 0.1), (ice, 0.1)],
            3,
            &[map.start, map.goals[0]],
            &mut Random::new(1, "scatter"),
        )
    });
    let made_fair = "world:make_fair({})";
    compare("make_fair", made_fair, made_fair, &mut |_| {
        drop(black_box(repair(&mut fair.clone(), palette, &[demands])))
    });
    compare("route", made_fair, "world:route(world.start, world.goal)", &mut |_| {
        drop(black_box(cheapest_route(fair_board, map.start, map.goals[0])))
    });
    compare("search", made_fair, "world:search({ algorithm = 'astar' })", &mut |_| {
        let mut search = Search::new(fair_board, map.start, &map.goals, Solver::named("astar").unwrap());
        black_box((search.by_ref().collect::<Vec<_>>(), search.route()));
    });
    compare("figures", "", "world:figures()", &mut |_| _ = black_box(Figures::of(board, map.start, &map.goals)));
    compare("map_text", "", "world:map_text('text')", &mut |_| {
        map.write(Format::Text, palette, &mut black_box(Vec::new())).unwrap()
    });
    compare("load_map", "", "world:load_map(text)", &mut |_| drop(black_box(Map::parse(&text, palette))));
    compare("random_tree", "", "world:random_tree(10000)", &mut |seed| {
        drop(black_box(Tree::random(10_000, 10_000, &mut Random::new(seed, "tree"))))
    });
    let (planted, tree) =
        ("tree = world:random_tree(10000)", Tree::random(10_000, 10_000, &mut Random::new(1, "tree")));
    compare("diameter", planted, "tree:diameter()", &mut |_| drop(black_box(tree.diameter())));
    compare("tree's steps", planted, "tree:expected_steps(1, 10000)", &mut |_| {
        black_box(expected_steps_in_tree(&tree, 0, 9_999));
    });
}
