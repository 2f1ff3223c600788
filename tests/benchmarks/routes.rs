//! Routes and distance fields against `pathfinding` and `petgraph`, on braided mazes with tiles costing 1 and 5.
//!
//! The peers get their best case: plain indices into a flat array of costs, and a graph that is built beforehand.

use std::hint::black_box;

use mazewright::maze::{Algorithm, Board, Cell, Grid, Palette, Random, Terrain, braid, scatter};
use mazewright::solve::{DistanceField, cheapest_route};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::timing::{race, report};

const PEERS: [&str; 2] = ["pathfinding", "petgraph"];

struct Maze {
    grid: Grid,
    /// 0 for a wall.
    costs: Vec<u8>,
    graph: DiGraph<(), u32>,
    /// The graph's node for each open tile.
    nodes: Vec<NodeIndex>,
}

impl Maze {
    fn new(side: u32, seed: u64, palette: &Palette) -> Self {
        let random = &mut Random::new(seed, "benchmark");
        let mut cells = Algorithm::Backtracker.generate(side / 2, side / 2, random).unwrap();
        braid(&mut cells, 0.4, random);
        let mut grid = cells.with_solid_walls().unwrap();
        scatter(&mut grid, &[(palette.find("dear").unwrap(), 0.2)], 1, &[], random);
        let costs: Vec<u8> =
            grid.cells().map(|cell| palette.get(grid.get(cell))).map(|it| if it.solid { 0 } else { it.cost }).collect();

        let mut graph = DiGraph::new();
        let nodes = costs.iter().map(|&cost| if cost > 0 { graph.add_node(()) } else { NodeIndex::end() }).collect();
        let mut maze = Self { grid, costs, graph: DiGraph::new(), nodes };
        for from in (0..side * side).filter(|&tile| maze.costs[tile as usize] > 0) {
            for (to, cost) in maze.neighbours(from) {
                graph.add_edge(maze.nodes[from as usize], maze.nodes[to as usize], cost);
            }
        }
        maze.graph = graph;
        maze
    }

    fn neighbours(&self, tile: u32) -> impl Iterator<Item = (u32, u32)> {
        let side = self.grid.width();
        [tile - side, tile + 1, tile + side, tile - 1]
            .into_iter()
            .map(|to| (to, self.costs[to as usize].into()))
            .filter(|&(_, cost)| cost > 0)
    }
}

pub fn run() {
    let mut palette = Palette::default();
    palette.add(Terrain { cost: 5, ..Terrain::plain("dear", '~') });
    // Enough different mazes that the processor cannot learn their branches by heart.
    for (side, count, target) in [(45, 200, 3.0), (201, 12, 6.0), (2001, 1, 6.0)] {
        let mazes: Vec<Maze> = (0..count).map(|seed| Maze::new(side, seed, &palette)).collect();
        let pick = |call: usize| &mazes[call % mazes.len()];
        let (start, goal) = (Cell::new(1, 1), Cell::new(side - 2, side - 2));
        let (first, last) = (side + 1, side * (side - 1) - 2);

        let ours = |maze: &Maze| cheapest_route(Board::new(&maze.grid, &palette), start, goal).unwrap().cost;
        let pathfinding = |maze: &Maze| {
            pathfinding::prelude::dijkstra(&first, |&tile| maze.neighbours(tile), |&tile| tile == last).unwrap().1
        };
        let petgraph = |maze: &Maze| {
            let end = maze.nodes[last as usize];
            petgraph::algo::dijkstra(&maze.graph, maze.nodes[first as usize], Some(end), |edge| *edge.weight())[&end]
        };
        mazes.iter().for_each(|maze| assert_eq!([ours(maze); 2], [pathfinding(maze), petgraph(maze)]));
        let times = race([
            &mut |call| _ = black_box(ours(pick(call))),
            &mut |call| _ = black_box(pathfinding(pick(call))),
            &mut |call| _ = black_box(petgraph(pick(call))),
        ]);
        report(&format!("route {side}²"), &PEERS, &times, target);

        let ours = |maze: &Maze| DistanceField::new(Board::new(&maze.grid, &palette), start);
        let pathfinding = |maze: &Maze| pathfinding::prelude::dijkstra_all(&first, |&tile| maze.neighbours(tile));
        let petgraph = |maze: &Maze| {
            petgraph::algo::dijkstra(&maze.graph, maze.nodes[first as usize], None, |edge| *edge.weight())
        };
        for maze in &mazes {
            let (field, by_pathfinding, by_petgraph) = (ours(maze), pathfinding(maze), petgraph(maze));
            for (tile, cell) in (0..).zip(maze.grid.cells()).filter(|&(tile, _)| tile != first) {
                let theirs = [
                    by_pathfinding.get(&tile).map(|found| found.1),
                    by_petgraph.get(&maze.nodes[tile as usize]).copied(),
                ];
                assert_eq!([field.cost(cell); 2], theirs);
            }
        }
        let times = race([
            &mut |call| _ = black_box(ours(pick(call))),
            &mut |call| _ = black_box(pathfinding(pick(call))),
            &mut |call| _ = black_box(petgraph(pick(call))),
        ]);
        report(&format!("distance field {side}²"), &PEERS, &times, target);
    }
}
