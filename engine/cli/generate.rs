//! `mazewright generate`: mazes by an algorithm, or the level that a mode builds first, from each seed.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::error::CliError;
use super::maze_file::{self, Destination, TerrainSet};
use super::options::{GlobalOptions, share};
use super::output;
use super::output_file::{Inputs, OutputFile};
use crate::maze::{Algorithm, Board, Cell, Diagram, Map, Palette, Random, Terrain, TerrainId, braid};
use crate::script::parse_size;
use crate::solve::{Figures, cheapest_route};
use crate::{Game, Setup};

/// Mazes are made on all cores, about this many cells' worth at a time, and then printed in order.
const BATCH_CELLS: u64 = 1 << 20;

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).multiple(true).args(["algorithm", "size", "mode"]))]
pub struct Arguments {
    /// backtracker, kruskal, prim, wilson, eller, hunt-and-kill, growing-tree, division, or a mod's generator
    #[arg(long, value_name = "A")]
    algorithm: Option<String>,
    /// Cells across and down, each from 1 to 10000 [default: 20x15]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// The chance that each dead end is opened
    #[arg(long, value_name = "P", value_parser = share, allow_negative_numbers = true)]
    braid: Option<f64>,
    /// Make this mode's levels
    #[arg(long, conflicts_with_all = ["algorithm", "size", "braid"])]
    mode: Option<String>,
    /// Their difficulty, from 0 to 1 [default: a new player's first level]
    #[arg(long, value_name = "D", value_parser = share, allow_negative_numbers = true, conflicts_with_all = ["algorithm", "size"])]
    difficulty: Option<f64>,
    /// How many, each from the next seed, which is added to a file's name
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Draw the cheapest route in a picture
    #[arg(long, requires = "out")]
    route: bool,
    /// Also count dead ends and junctions, and work out a random walker's steps
    #[arg(long)]
    figures: bool,
    #[command(flatten)]
    destination: Destination,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let fits = |size: &[u32; 2]| size.iter().all(|side| (1..=Algorithm::MAX_SIDE).contains(side));
    parse_size(text)
        .filter(fits)
        .ok_or(format!("write cells across and down, each from 1 to {}, as in 30x20", Algorithm::MAX_SIDE))
}

/// A maze as `--json` prints it. Places and the cost are those of `rows`, in which every wall is a tile.
#[derive(Serialize)]
struct Description {
    seed: u64,
    rows: Vec<String>,
    legend: Value,
    start: Cell,
    goal: Option<Cell>,
    optimal_cost: Option<u32>,
    #[serde(flatten)]
    figures: Option<Figures>,
}

/// What goes to standard output, and to standard error.
type Output = (Vec<u8>, Option<String>);

pub fn run(arguments: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    arguments.destination.format()?;
    let (first, [width, height]) = (common.seed(), arguments.size.unwrap_or([128, 128]));
    let output_files = arguments.check_outputs(first, common)?;
    let get_output_file = |seed: u64| output_files.get(seed.wrapping_sub(first) as usize);
    if arguments.count == 1 {
        // Starting threads, and taking the game apart, would be a fifth of so short a run.
        let (map, game) = arguments.carve(first, common)?;
        return print(arguments.write(
            first,
            &map,
            ManuallyDrop::new(game).as_ref(),
            get_output_file(first),
            common,
        )?);
    }
    let make = |seed| {
        arguments
            .carve(seed, common)
            .and_then(|(map, game)| arguments.write(seed, &map, game.as_ref(), get_output_file(seed), common))
    };
    let batch = (BATCH_CELLS / (u64::from(width) * u64::from(height))).clamp(1, 1024);
    for done in (0..arguments.count).step_by(batch as usize) {
        let seeds: Vec<u64> =
            (done..arguments.count.min(done.saturating_add(batch))).map(|index| first.wrapping_add(index)).collect();
        seeds.into_par_iter().map(make).collect::<Vec<_>>().into_iter().try_for_each(|made| print(made?))?;
        if output::is_stdout_closed() && arguments.destination.out.is_none() {
            break;
        }
    }
    Ok(())
}

fn print((maze, summary): Output) -> Result<(), CliError> {
    // Standard output is nothing but mazes, so that `> maze.txt` makes a file that can be played.
    summary.iter().for_each(|summary| output::warn(summary));
    Ok(output::write_stdout(&maze)?)
}

impl Arguments {
    /// The maze, and the game if it took one to make it.
    fn carve(&self, seed: u64, common: &GlobalOptions) -> Result<(Map, Option<Game>), CliError> {
        let ([width, height], chance) = (self.size.unwrap_or([20, 15]), self.braid.unwrap_or(0.0));
        let name = self.algorithm.as_deref().unwrap_or(Algorithm::Backtracker.name());
        if let Some(algorithm) = Algorithm::named(name).filter(|_| self.mode.is_none()) {
            let grid = algorithm.generate(width, height, &mut Random::new(seed, "carve"));
            let mut grid = grid.map_err(|error| CliError::Usage(error.to_string()))?;
            braid(&mut grid, chance, &mut Random::new(seed, "braid"));
            return Ok((Map::across(grid), None));
        }
        let setup = self.mode.iter().fold(common.setup().seed(seed), |setup, mode| setup.mode(mode));
        let mut game = self.difficulty.into_iter().fold(setup, Setup::difficulty).start()?;
        if self.mode.is_none() {
            let id = game.definitions().find("generator", name).map_err(CliError::Usage)?.id.clone();
            let options = format!("width = {width}, height = {height}, braid = {chance}, generator = '{id}'");
            game.run_line("base", &format!("world:carve({{ {options}, thin = true }})")).map_err(CliError::Input)?;
        }
        if game.take_events().iter().filter(|event| output::log(event)).count() > 0 {
            return Err(CliError::AlreadyReported);
        }
        let map = game.world().map().clone();
        // Thin walls are written as tiles, and terrain between them would then act differently.
        let is_bare = map.grid.cells().all(|cell| map.grid.get(cell) == TerrainId::PATH);
        Ok((
            if is_bare { map } else { map.with_solid_walls().map_err(|error| CliError::Input(error.to_string()))? },
            Some(game),
        ))
    }

    fn path_for(&self, out: &Path, seed: u64) -> PathBuf {
        let stem = out.file_stem().unwrap_or_default().display();
        let numbered =
            out.with_file_name(format!("{stem}-{seed}")).with_added_extension(out.extension().unwrap_or_default());
        if self.count > 1 { numbered } else { out.into() }
    }

    /// Returns the file for each seed from `first_seed` on, or none without `--out`.
    fn check_outputs(&self, first_seed: u64, common: &GlobalOptions) -> Result<Vec<OutputFile>, CliError> {
        let Some(out) = &self.destination.out else { return Ok(Vec::new()) };
        let inputs = Inputs::new(&common.setup(), None::<PathBuf>);
        let kind = self.destination.get_file_kind()?;
        (0..self.count)
            .map(|index| inputs.check_output(&self.path_for(out, first_seed.wrapping_add(index)), kind))
            .collect()
    }

    /// Writes the maze's file, if one is wanted.
    fn write(
        &self,
        seed: u64,
        map: &Map,
        game: Option<&Game>,
        output_file: Option<&OutputFile>,
        common: &GlobalOptions,
    ) -> Result<Output, CliError> {
        let TerrainSet { palette, colors } = game.map_or_else(TerrainSet::plain, TerrainSet::of);
        let (board, format) = (Board::new(&map.grid, &palette), self.destination.format()?);
        let route = map.goal().and_then(|goal| cheapest_route(board, map.start, goal));
        let figures = self.figures.then(|| Figures::of(board, map.start, &map.goals));
        let drawn = route.as_ref().filter(|_| self.route).map_or(&[][..], |route| &route.cells);
        let diagram = Diagram { map, route: drawn, colors: &colors };

        match (output_file, game.filter(|_| format == "png" && !self.route && !map.thin)) {
            (Some(file), Some(game)) => file.write_bytes(&game.map_picture()?)?,
            (Some(file), None) => file.write_with(|out| maze_file::write(format, diagram, &palette, out))?,
            (None, _) => {}
        }
        // In a text map, each step between two cells enters two tiles.
        let cost = |as_tiles: bool| route.as_ref().map(|route| route.cost * if map.thin && as_tiles { 2 } else { 1 });
        if common.json {
            let (rows, legend, goal) = (map.rows(&palette), legend(&palette), map.goal().map(|goal| map.tile_of(goal)));
            let description = Description {
                seed,
                rows,
                legend,
                start: map.tile_of(map.start),
                goal,
                optimal_cost: cost(true),
                figures,
            };
            return Ok((output::json_bytes(&description), None));
        }
        let cost = cost(format == "text").map_or("none".into(), |cost| cost.to_string());
        let summary =
            format!("seed {seed}, cheapest route {cost}{}", figures.as_ref().map(output::figures).unwrap_or_default());
        if let Some(file) = output_file {
            return Ok((format!("{}: {summary}\n", file.get_path().display()).into(), None));
        }
        let mut printed = Vec::new();
        maze_file::write(format, diagram, &palette, &mut printed)?;
        printed.push(b'\n');
        Ok((printed, Some(summary)))
    }
}

fn legend(palette: &Palette) -> Value {
    let ends = ['S', 'G'].map(|symbol| (symbol, palette.get(TerrainId::PATH)));
    let entry = |(symbol, Terrain { id, cost, speed, damage, solid, slide, push, teleport, .. }): (char, &Terrain)| {
        let rules = json!({
            "id": id, "cost": cost, "speed": speed, "damage": damage, "solid": solid, "slide": slide, "push": push, "teleport": teleport,
        });
        (symbol.to_string(), rules)
    };
    palette.iter().map(|(_, terrain)| (terrain.symbol, terrain)).chain(ends).map(entry).collect()
}
