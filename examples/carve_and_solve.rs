//! Mazes with no game around them: `cargo run --example carve_and_solve`.

use std::error::Error;

use mazewright::maze::{Algorithm, Board, Format, Map, Palette, Random};
use mazewright::solve::{Search, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let grid = Algorithm::Wilson.generate(30, 8, &mut Random::new(7, "example"))?;
    let (map, palette) = (Map::across(grid).with_solid_walls()?, Palette::default());
    map.write(Format::Text, &palette, &mut std::io::stdout())?;

    for solver in Solver::ALL {
        let mut search = Search::new(Board::new(&map.grid, &palette), map.start, &map.goals, solver);
        let visited = search.by_ref().count();
        let route = search.route().ok_or("a carved maze always has a route")?;
        println!("{:<8} visited {visited} tiles, and found a route of {}", solver.name(), route.cost);
    }
    Ok(())
}
