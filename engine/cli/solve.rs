//! `mazewright solve`: a route through a maze's file.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::error::CliError;
use super::maze_file::{self, Destination, TerrainSet};
use super::options::{GlobalOptions, has_extension};
use super::output;
use super::output_file::Inputs;
use crate::maze::{Board, Cell, Diagram, Format, Map};
use crate::solve::{Figures, Search, Solver};

#[derive(Args)]
pub struct Arguments {
    /// A text map, an arena .maze or a micromouse maze
    file: PathBuf,
    /// How to search; dfs and bfs may find a route that is not the cheapest
    #[arg(long, default_value = Solver::default().name(), value_parser = Solver::ALL.map(Solver::name))]
    algorithm: String,
    /// Also count dead ends and junctions, and work out a random walker's steps
    #[arg(long)]
    figures: bool,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Serialize)]
struct SolveOutput<'a> {
    cost: Option<u32>,
    route: &'a [Cell],
    visited: usize,
    algorithm: &'a str,
    #[serde(flatten)]
    figures: Option<Figures>,
}

pub fn run(
    Arguments { file, algorithm, figures, destination }: &Arguments,
    common: &GlobalOptions,
) -> Result<(), CliError> {
    let out_format = destination.format()?;
    let inputs = Inputs::new(&common.setup(), [file]);
    let output_file = inputs.check_optional_output(destination.out.as_deref(), destination.get_file_kind()?)?;
    let text = maze_file::read(file)?;
    let format =
        if has_extension(file, "maze") && !text.contains(['#', '|']) { Format::Arena } else { Format::of(&text) };
    // Mods take longer to load than most mazes do to solve, and matter only to the terrain and colours of a text map.
    let is_bare = || text.bytes().all(|symbol| b"#. SG\r\n".contains(&symbol));
    let needs_mods =
        format == Format::Text && !(common.as_options().is_empty() && destination.out.is_none() && is_bare());
    // The game is left for the process's end, which is quicker than taking it apart.
    let game = ManuallyDrop::new(needs_mods.then(|| common.setup().load()).transpose()?);
    let ground = game.as_ref().map_or_else(TerrainSet::plain, TerrainSet::of);
    let map = Map::parse_as(format, &text, &ground.palette)
        .map_err(|error| CliError::at_line(file, error.line, &error.cause))?;
    drop(text);

    let board = Board::new(&map.grid, &ground.palette);
    let mut search = Search::new(board, map.start, &map.goals, Solver::named(algorithm).unwrap_or_default());
    let (route, visited) = (search.route(), search.visited());
    drop(search);
    let cells = route.as_ref().map_or(&[][..], |route| &route.cells);
    let figures = figures.then(|| Figures::of(board, map.start, &map.goals));
    if let Some(output_file) = output_file {
        let diagram = Diagram { map: &map, route: cells, colors: &ground.colors };
        output_file.write_with(|out| maze_file::write(out_format, diagram, &ground.palette, out))?;
    }

    if common.json {
        output::json(&SolveOutput {
            cost: route.as_ref().map(|route| route.cost),
            route: cells,
            visited,
            algorithm,
            figures,
        })?;
    } else if let Some(route) = &route {
        let run = |run: &[(Cell, crate::maze::Dir)]| {
            format!("{}*{}", run[0].1.name(), run.len()).trim_end_matches("*1").to_owned()
        };
        let keys: Vec<String> = route.presses.chunk_by(|a, b| a.1 == b.1).map(run).collect();
        let figures = figures.as_ref().map(output::figures).unwrap_or_default();
        output::say(&format!(
            "cost {}, {} moves; {algorithm} visited {visited} cells{figures}\n{}",
            route.cost,
            route.presses.len(),
            keys.join(" ")
        ))?;
    }
    let cause =
        if map.goals.is_empty() { "the map has no G to go to" } else { "there is no route from the start to a goal" };
    route.map(drop).ok_or_else(|| CliError::in_file(file, cause))
}
