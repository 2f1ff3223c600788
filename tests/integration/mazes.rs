use mazewright::maze::{Algorithm, Board, Cell, Dir, Grid, Map, Palette, Random, Terrain, TerrainId, braid, scatter};
use mazewright::solve::{DistanceField, cheapest_route};

use crate::support::{assert_has, brute_force_costs};

fn openings(grid: &Grid, cell: Cell) -> usize {
    Dir::ALL.into_iter().filter(|&side| !grid.has_wall(cell, side)).count()
}

#[test]
fn impossible_sizes_are_refused() {
    for (width, height) in [(0, 5), (5, 0), (u32::MAX, u32::MAX)] {
        assert_has(
            Algorithm::Backtracker.generate(width, height, &mut Random::new(0, "")).unwrap_err(),
            &["1 to 10000"],
        );
    }
}

#[test]
fn a_seed_always_gives_the_same_maze() {
    let grid = Algorithm::Backtracker.generate(5, 2, &mut Random::new(7, "carve")).unwrap().with_solid_walls().unwrap();
    let rows = Map { grid, start: Cell::new(1, 1), goals: Vec::new(), thin: false }.rows(&Palette::default());
    assert_eq!(rows, ["###########", "#S..#.#...#", "#.#.#.#.#.#", "#.#.....#.#", "###########"]);
}

#[test]
fn braiding_removes_its_share_of_dead_ends() {
    let dead_ends = |chance| {
        let mut grid = Algorithm::Backtracker.generate(100, 100, &mut Random::new(1, "carve")).unwrap();
        braid(&mut grid, chance, &mut Random::new(1, "braid"));
        grid.cells().filter(|&cell| openings(&grid, cell) == 1).count() as f64
    };
    assert!((0.42..0.55).contains(&(dead_ends(0.5) / dead_ends(0.0))));
    assert_eq!(dead_ends(1.0), 0.0);
}

#[test]
fn the_solvers_agree_with_brute_force_on_any_terrain() {
    for seed in 0..300 {
        let random = &mut Random::new(seed, "test");
        let mut palette = Palette::default();
        let mut cover = Vec::new();
        for _ in 0..4 {
            let cost = [1, 2, 63, 64, 65, 255][random.below(6) as usize];
            let (slide, push) = (random.below(3) == 0, Dir::ALL.get(random.below(10) as usize).copied());
            cover.push((
                palette
                    .add(Terrain { cost, slide, push, teleport: random.below(6) == 0, ..Terrain::plain("odd", '?') })
                    .unwrap(),
                random.unit() * 0.25,
            ));
        }
        let mut grid = Algorithm::Backtracker.generate(9, 8, random).unwrap();
        braid(&mut grid, 0.9, random);
        let mut grid = [grid.with_solid_walls().unwrap(), grid, Grid::filled(9, 9, TerrainId::PATH).unwrap()]
            [seed as usize % 3]
            .clone();
        scatter(&mut grid, &cover, 3, &[], random);

        let (board, start) = (Board::new(&grid, &palette), Cell::new(1, 1));
        let (expected, field) = (brute_force_costs(board, start), DistanceField::new(board, start));
        for cell in grid.cells() {
            assert_eq!(field.cost(cell), expected.get(&cell).copied(), "seed {seed}");
        }
        let goal = Cell::new(7, 7);
        let route = cheapest_route(board, start, goal);
        assert_eq!(route.as_ref().map(|route| route.cost), expected.get(&goal).copied());
        for route in route.iter() {
            let walked = route.presses.iter().flat_map(|&(cell, dir)| board.step(cell, dir).unwrap().tiles);
            assert_eq!(std::iter::once(start).chain(walked).collect::<Vec<_>>(), route.cells);
            assert_eq!(route.cells.last(), Some(&goal));
        }
    }
}

#[test]
fn a_text_map_reads_the_same_however_it_is_laid_out() {
    let palette = Palette::default();
    let clean = Map::parse("####\n#S.#\n#.G#\n####", &palette).unwrap();
    assert_eq!(clean.rows(&palette), ["####", "#S.#", "#.G#", "####"]);
    for text in ["####\r\n#S #\r\n# G#\r\n####\r\n", "\n\n   ####  \n   #S.#\n   #.G#\t\n   ####\n \n"] {
        assert_eq!(Map::parse(text, &palette).unwrap(), clean);
    }
}

#[test]
fn a_bad_text_map_gets_its_line_and_the_cause() {
    for (text, message) in [
        ("", "line 1: the map is empty"),
        ("..\n.G", "line 1: the map has no S"),
        ("\nS.\n.S", "line 3: a second S"),
        ("S..\n#\n..G", "line 2: this row has 1 tiles, but the widest has 3"),
        ("S.\né.", "line 2: no terrain has the symbol 'é' in column 1"),
    ] {
        assert_has(Map::parse(text, &Palette::default()).unwrap_err(), &[message]);
    }
}
