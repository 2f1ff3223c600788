use std::collections::{BTreeMap, BTreeSet};

use mazewright::maze::{
    Algorithm, Board, Cell, Dir, Fingerprint, Grid, Map, Palette, Random, Terrain, TerrainId, Tree, braid, scatter,
};
use mazewright::solve::{DistanceField, Figures, Search, Solver, expected_steps_in_tree};

use crate::support::{assert_near, brute_force_costs};

fn maze(algorithm: Algorithm, width: u32, height: u32, seed: u64) -> Grid {
    algorithm.generate(width, height, &mut Random::new(seed, "carve")).unwrap()
}

fn text(grid: Grid) -> String {
    Map::across(grid).rows(&Palette::default()).concat()
}

#[test]
fn every_algorithm_makes_a_spanning_tree_of_any_shape() {
    let (palette, random) = (Palette::default(), &mut Random::new(0, "sizes"));
    let mut sizes = vec![(1, 1), (1, 2), (2, 1), (1, 200), (200, 1), (64, 64), (65, 65), (128, 129), (300, 193)];
    sizes.extend((0..60).map(|_| (1 + random.below(70) as u32, 1 + random.below(70) as u32)));
    for algorithm in Algorithm::ALL {
        for (seed, &(width, height)) in (0..).zip(&sizes) {
            let grid = maze(algorithm, width, height, seed);
            let openings: usize =
                grid.cells().map(|cell| Dir::ALL.iter().filter(|&&side| !grid.has_wall(cell, side)).count()).sum();
            let field = DistanceField::new(Board::new(&grid, &palette), Cell::new(0, 0));
            assert_eq!(openings, 2 * (grid.area() - 1), "{algorithm:?} {width} x {height}");
            assert!(grid.cells().all(|cell| field.cost(cell).is_some()), "{algorithm:?} {width} x {height}");

            let carving = algorithm.watch(width, height, &mut Random::new(seed, "carve")).unwrap();
            let mut replayed = carving.blank;
            carving.strokes.iter().for_each(|stroke| replayed.set_wall(stroke.cell, stroke.side, stroke.wall));
            assert!(replayed == grid && carving.finished == grid, "{algorithm:?} {width} x {height}");
        }
    }
}

#[test]
fn wilsons_is_uniform_and_kruskals_is_not() {
    // A grid of 3 by 3 has 192 spanning trees. With 191 degrees of freedom, 260 is passed once in a thousand.
    let chi_squared = |algorithm| {
        let mut counts = BTreeMap::new();
        (0..192 * 300).for_each(|seed| *counts.entry(text(maze(algorithm, 3, 3, seed))).or_insert(0.0) += 1.0);
        assert_eq!(counts.len(), 192);
        counts.values().map(|count: &f64| (count - 300.0).powi(2) / 300.0).sum::<f64>()
    };
    assert!(chi_squared(Algorithm::Wilson) < 260.0 && chi_squared(Algorithm::Kruskal) > 260.0);
}

#[test]
fn kruskals_blocks_leave_no_seam() {
    // In a plain Kruskal maze half of the walls fall, and 30.6% of the cells are dead ends.
    let grid = maze(Algorithm::Kruskal, 1280, 1280, 1);
    for column in [0, 1, 31, 62, 63] {
        let cells: Vec<Cell> =
            grid.cells().filter(|cell| cell.x % 64 == column && (64..1216).contains(&cell.x)).collect();
        let share =
            |test: &dyn Fn(Cell) -> bool| cells.iter().filter(|&&cell| test(cell)).count() as f64 / cells.len() as f64;
        let is_dead_end = |cell| Dir::ALL.iter().filter(|&&side| grid.has_wall(cell, side)).count() == 3;
        assert!((share(&|cell| grid.has_wall(cell, Dir::Right)) - 0.5).abs() < 0.012, "column {column}");
        assert!((share(&is_dead_end) - 0.306).abs() < 0.012, "column {column}");
    }
}

#[test]
fn a_seeds_maze_never_changes() {
    let hash = |algorithm| {
        format!("{:016x}", Fingerprint::default().bytes(text(maze(algorithm, 70, 90, 7)).as_bytes()).finish())
    };
    assert_eq!(
        Algorithm::ALL.map(hash),
        [
            "acaad2ddbcd82963",
            "ad3957c9f8a5e303",
            "d72cb299f2bc49eb",
            "71e2b4ce1beb871b",
            "8efcd7f49f0ee00b",
            "903026c5c1068503",
            "147054ffa2330fc7",
            "d796f67eb12fed83"
        ]
    );
}

#[test]
fn the_solvers_agree_with_brute_force() {
    for seed in 0..300 {
        let (random, mut palette) = (&mut Random::new(seed, "test"), Palette::default());
        let odd = Terrain {
            cost: [2, 70][seed as usize % 2],
            slide: seed % 3 == 0,
            teleport: seed % 7 == 0,
            solid: seed % 11 == 0,
            ..Terrain::plain("odd", '?')
        };
        let (odd, mut grid) = (palette.add(odd).unwrap(), maze(Algorithm::ALL[seed as usize % 8], 9, 7, seed));
        let (start, goals) = (Cell::new(1, 1), [Cell::new(8, 6), Cell::new(random.below(9) as u32, 5)]);
        braid(&mut grid, 0.8, random);
        scatter(&mut grid, &[(odd, 0.25)], 2, &[start], random);
        let board = Board::new(&grid, &palette);
        let costs = brute_force_costs(board, start);
        let cheapest = goals.iter().filter_map(|goal| costs.get(goal)).min().copied();

        let mut rings = vec![BTreeSet::from([start])];
        while cheapest.is_some() && !goals.iter().any(|goal| rings[rings.len() - 1].contains(goal)) {
            let onward = |&cell: &Cell| Dir::ALL.into_iter().filter_map(move |dir| Some(board.step(cell, dir)?.to));
            rings.push(rings[rings.len() - 1].iter().flat_map(onward).collect());
        }
        for solver in Solver::ALL {
            let mut search = Search::new(board, start, &goals, solver);
            let visits: Vec<Cell> = search.by_ref().collect();
            assert!(
                visits[0] == start
                    && visits.len() == search.visited()
                    && BTreeSet::from_iter(&visits).len() == visits.len()
            );
            let Some(route) = search.route() else {
                assert_eq!((cheapest, visits.len()), (None, costs.len()), "seed {seed}");
                continue;
            };
            let walk = |(at, cost), &(cell, dir)| {
                board.step(cell, dir).filter(|_| cell == at).map(|step| (step.to, cost + step.cost))
            };
            assert_eq!(route.presses.iter().try_fold((start, 0), walk), Some((visits[visits.len() - 1], route.cost)));
            assert!(goals.contains(&visits[visits.len() - 1]));
            match solver {
                Solver::Bfs => assert_eq!(route.presses.len() + 1, rings.len(), "seed {seed}"),
                Solver::Dijkstra | Solver::AStar => assert_eq!(Some(route.cost), cheapest, "seed {seed}"),
                Solver::Dfs => {}
            }
        }
    }
}

/// The expected steps, by following the walker's whole distribution until next to none of it is left.
fn spread_until_absorbed(grid: &Grid, start: Cell, goals: &[Cell]) -> f64 {
    let (mut shares, mut steps) = (BTreeMap::from([(start, 1.0)]), 0.0);
    while let left @ 1e-11.. = shares.values().sum::<f64>() {
        steps += left;
        for (cell, share) in std::mem::take(&mut shares) {
            let ways: Vec<Cell> = Dir::ALL
                .into_iter()
                .filter(|&side| !grid.has_wall(cell, side))
                .filter_map(|side| grid.neighbour(cell, side))
                .collect();
            ways.iter()
                .filter(|next| !goals.contains(next))
                .for_each(|&next| *shares.entry(next).or_default() += share / ways.len() as f64);
        }
    }
    steps
}

#[test]
fn figures_count_the_shape_and_a_random_walkers_steps() {
    let palette = Palette::default();
    let figures = |map: &Map| Figures::of(Board::new(&map.grid, &palette), map.start, &map.goals);
    let of_text = |text| figures(&Map::parse(text, &palette).unwrap());
    assert_eq!(
        of_text("S...G"),
        Figures { dead_ends: 2, junctions: 0, route_length: Some(4), random_walk: Some(16.0) }
    );
    assert_eq!(
        of_text("S.G\n#.#"),
        Figures { dead_ends: 3, junctions: 1, route_length: Some(2), random_walk: Some(6.0) }
    );
    assert_eq!((of_text("S.#G").random_walk, of_text("S#G").route_length), (None, None));
    for seed in 0..16 {
        let mut map = Map::across(maze(Algorithm::ALL[seed as usize % 8], 5, 4, seed));
        braid(&mut map.grid, (seed % 3) as f64 / 2.0, &mut Random::new(seed, "braid"));
        map.goals.extend((seed % 4 == 0).then_some(Cell::new(2, 2)));
        assert_near(figures(&map).random_walk.unwrap(), spread_until_absorbed(&map.grid, map.start, &map.goals));
    }
    assert!(figures(&Map::across(Grid::filled(60, 60, TerrainId::PATH).unwrap())).random_walk.is_some());
}

#[test]
fn a_trees_diameter_is_its_longest_path_and_there_and_back_takes_twice_its_edges_for_each() {
    fn height(tree: &Tree, node: usize, parent: usize) -> usize {
        tree.neighbours(node).filter(|&next| next != parent).map(|next| 1 + height(tree, next, node)).max().unwrap_or(0)
    }
    for nodes in 1..60 {
        let tree = Tree::random(nodes, 2 + nodes % 4, &mut Random::new(nodes as u64, "tree"));
        assert_eq!(Tree::new((0..nodes).map(|node| tree.neighbours(node).collect()).collect()).as_ref(), Some(&tree));
        assert!((0..nodes).all(|node| tree.neighbours(node).len() <= 2 + nodes % 4));
        let path = tree.diameter();
        assert_eq!(Some(path.len() - 1), (0..nodes).map(|node| height(&tree, node, node)).max());
        assert!(path.windows(2).all(|pair| tree.neighbours(pair[0]).any(|next| next == pair[1])));
        let steps = |from: usize, to: usize| expected_steps_in_tree(&tree, path[from], path[to]).unwrap();
        assert_eq!(steps(0, path.len() - 1) + steps(path.len() - 1, 0), (2 * (nodes - 1) * (path.len() - 1)) as f64);
    }
    for not_a_tree in
        [vec![], vec![vec![1], vec![]], vec![vec![7], vec![0]], vec![vec![1, 2], vec![0, 2], vec![0, 1], vec![]]]
    {
        assert_eq!(Tree::new(not_a_tree), None);
    }
}

#[test]
fn algorithms_and_solvers_are_parsed_from_their_names() {
    use mazewright::maze::Algorithm;
    use mazewright::solve::Solver;

    assert_eq!(Algorithm::ALL.map(|algorithm| algorithm.name().parse()), Algorithm::ALL.map(Ok));
    assert_eq!(Solver::ALL.map(|solver| solver.name().parse()), Solver::ALL.map(Ok));
    let error = "maze".parse::<Solver>().unwrap_err();
    assert_eq!(error.to_string(), "unknown solver 'maze'; the choices are dfs, bfs, dijkstra, astar");
}
