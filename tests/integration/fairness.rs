use std::collections::BTreeSet;

use mazewright::maze::{Algorithm, Board, Cell, Dir, Map, Palette, Random, Terrain, TerrainId, braid, scatter};
use mazewright::solve::{Demands, Unfair, check, repair, repair_roughly};
use mazewright::{Game, json};

use crate::support::{assert_near, brute_force_costs, next_report, number, random_terrain};

fn palette() -> Palette {
    let mut palette = Palette::default();
    palette.add(Terrain { slide: true, ..Terrain::plain("ice", '*') });
    palette.add(Terrain { cost: 10, speed: 0.1, damage: 15.0, ..Terrain::plain("lava", '^') });
    palette.add(Terrain { solid: true, ..Terrain::plain("rock", 'o') });
    palette.add(Terrain { push: Some(Dir::Left), ..Terrain::plain("belt", '<') });
    palette
}

fn demands(map: &Map) -> Demands {
    Demands { start: map.start, goal: map.goal().unwrap(), pace: 10.0, health: 100.0, max_damage: 50.0 }
}

/// Checks for traps with none of the engine's searches, and returns the cheapest cost.
#[track_caller]
pub fn assert_no_traps(board: Board<'_>, from: Cell, goal: Cell) -> u32 {
    let costs = brute_force_costs(board, from);
    let moves = |&cell: &Cell| Dir::ALL.into_iter().filter_map(move |dir| Some((board.step(cell, dir)?.to, cell)));
    let backwards: BTreeSet<(Cell, Cell)> = costs.keys().flat_map(moves).collect();
    let (mut safe, mut waiting) = (BTreeSet::new(), vec![goal]);
    while let Some(cell) = waiting.pop() {
        if safe.insert(cell) {
            waiting.extend(
                backwards.range((cell, Cell::new(0, 0))..).take_while(|edge| edge.0 == cell).map(|edge| edge.1),
            );
        }
    }
    assert_eq!(costs.keys().find(|cell| !safe.contains(cell)), None, "a trap");
    costs[&goal]
}

#[test]
fn each_kind_of_unfairness_is_named_and_repaired_with_the_fewest_tiles() {
    let palette = palette();
    for (text, unfair, paved) in [
        ("S.*.#\n##.##\n##G##", Unfair::Unwinnable, 1),
        ("S.o.o.G", Unfair::Unwinnable, 2),
        ("Soo.G\n.#.#.\n..o..", Unfair::Unwinnable, 1),
        ("S.<.G", Unfair::Unwinnable, 1),
        ("#S.G#\n#.###\n.*.##", Unfair::Trap(Cell::new(0, 2)), 1),
        ("S^^^^^G", Unfair::Painful(75.0), 2),
        ("S...G\n.####\n^^^^^", Unfair::Painful(0.0), 0),
    ] {
        let mut map = Map::parse(text, &palette).unwrap();
        let demands = demands(&map);
        assert_eq!(check(Board::new(&map.grid, &palette), &demands).err(), (paved > 0).then_some(unfair), "{text}");
        assert_eq!(repair(&mut map.grid, &palette, &[demands]).unwrap().len(), paved, "{text}");
        assert!(check(Board::new(&map.grid, &palette), &demands).is_ok(), "{text}");
    }
}

#[test]
fn a_spot_whose_only_way_out_is_deadly_is_a_trap() {
    let palette = palette();
    let mut map = Map::parse("..<..S.G\n^######.\n^^^^^^^.", &palette).unwrap();
    let demands = demands(&map);
    assert!(matches!(check(Board::new(&map.grid, &palette), &demands), Err(Unfair::Trap(_))));
    repair(&mut map.grid, &palette, &[demands]).unwrap();
    assert!(check(Board::new(&map.grid, &palette), &demands).is_ok());
}

#[test]
fn walls_are_never_paved() {
    let palette = palette();
    let mut map = Map::parse("So#.G", &palette).unwrap();
    let (before, demands) = (map.grid.clone(), demands(&map));
    assert_eq!(repair(&mut map.grid, &palette, &[demands]), Err(Unfair::Unwinnable));
    assert_eq!(map.grid, before);
}

#[test]
fn blind_ice_is_often_unfair_and_no_paved_tile_could_be_put_back() {
    let (palette, mut unfair) = (palette(), 0);
    for seed in 0..60 {
        let random = &mut Random::new(seed, "test");
        let mut cells = Algorithm::Backtracker.generate(21, 21, random).unwrap();
        braid(&mut cells, 0.03, random);
        let mut map = Map {
            grid: cells.with_solid_walls().unwrap(),
            start: Cell::new(1, 1),
            goals: vec![Cell::new(41, 41)],
            thin: false,
        };
        let demands = demands(&map);
        scatter(
            &mut map.grid,
            &[(TerrainId(2), 0.19), (TerrainId(3), 0.07)],
            1,
            &[demands.start, demands.goal],
            random,
        );
        let blind = map.grid.clone();
        let paved = repair(&mut map.grid, &palette, &[demands]).unwrap();
        unfair += usize::from(paved.iter().any(|&cell| blind.get(cell) == TerrainId(2)));
        for cell in paved {
            let mut grid = map.grid.clone();
            grid.set(cell, blind.get(cell));
            assert!(check(Board::new(&grid, &palette), &demands).is_err(), "seed {seed} paved {cell:?} needlessly");
        }
    }
    assert!(unfair > 20, "{unfair}");
}

#[test]
fn a_repair_that_takes_many_rounds_leaves_a_level_that_a_fresh_check_passes() {
    let palette = palette();
    for seed in 0..60 {
        let random = &mut Random::new(seed, "test");
        let mut cells = Algorithm::Backtracker.generate(30, 30, random).unwrap();
        braid(&mut cells, (seed % 3) as f64 * 0.1, random);
        let mut map = Map::across(cells).with_solid_walls().unwrap();
        let first = demands(&map);
        let both = [first, Demands { start: Cell::new(31, 31), max_damage: 20.0, ..first }];
        scatter(&mut map.grid, &[(TerrainId(2), 0.15), (TerrainId(3), 0.3)], 3, &[first.start, first.goal], random);
        assert!(repair_roughly(&mut map.grid, &palette, &both).unwrap().len() > 10);
        for demands in both {
            assert_eq!(check(Board::new(&map.grid, &palette), &demands).err(), None, "seed {seed}");
        }
    }
}

/// Has the expert play `levels`, checking each against brute force.
fn assert_fair_play(mut game: Game, levels: u32) {
    for _ in 0..levels {
        let world = game.world().clone();
        let report = next_report(&mut game);
        let par = assert_no_traps(world.board(), world.map().start, world.map().goal().unwrap());
        assert_eq!(
            [&report["outcome"], &report["par"], &report["cost"]],
            [&json!("won"), &json!(par), &json!(par)],
            "{game:?} {report}"
        );
        assert!(number(&report["health"]) >= 50.0, "{game:?} {report}");
        assert_near(number(&report["precision"]), 1.0);
        game.tick();
    }
}

#[test]
fn the_shipped_levels_are_fair_and_par_can_be_played() {
    for (seed, difficulty) in (0..).zip([0.0, 0.3, 0.5, 0.75, 0.95, 1.0]) {
        assert_fair_play(
            Game::setup().seed(seed).difficulty(difficulty).set("max_step", 0).player(None).start().unwrap(),
            20,
        );
    }
}

#[test]
fn levels_are_fair_whatever_terrain_mods_declare() {
    for seed in 0..80 {
        let random = &mut Random::new(seed, "mod");
        let script = random_terrain(random);
        let setup = Game::setup().seed(seed).difficulty(seed as f64 / 79.0).mod_script("odd", &script);
        assert_fair_play(setup.player(None).start().unwrap(), 2);
    }
}
