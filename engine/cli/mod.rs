//! The command line, one file to a command. This is the only code that reads the environment or the user's folder.

mod arena;
mod calibrate;
mod director;
mod error;
mod file_kind;
mod files;
mod generate;
mod maze_file;
mod mod_commands;
mod options;
mod output;
mod output_file;
mod paths;
mod play;
mod playtest;
mod replay;
mod sim;
mod solve;
mod telemetry;
mod video;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use options::GlobalOptions;

/// A maze game that is modded in Lua. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "mazewright", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: GlobalOptions,
}

const EXAMPLES: &str = "Examples:
  mazewright                                       The title screen
  mazewright play --daily                          Today's maze
  mazewright mod new my_mod --template pack        A mod to start from
  mazewright generate --size 40x30 --out maze.svg  A maze to print

Each command's --help has more.";

#[derive(Subcommand)]
enum Command {
    /// Play in a window
    #[command(after_help = examples(&[
        "play waves --set wave=5 --set countermeasures=mini_tank",
        "play --code A1-2B2R3-N7FN4",
        "play --sandbox --mod my_mod",
        "play adaptive --player veteran",
    ]))]
    Play(play::Arguments),
    /// Play without a window, with a simulated player or given keys
    #[command(after_help = examples(&["sim adaptive --levels 20 --seed 1 --json", "sim --map level.txt --keys 'right*4 down' --png shot.png"]))]
    Sim(sim::Arguments),
    /// Print or draw mazes, or a mode's levels
    #[command(after_help = examples(&["generate --algorithm wilson --size 40x30 --route --out maze.svg", "generate --mode adaptive --difficulty 0.6 --out level.png"]))]
    Generate(generate::Arguments),
    /// Find a route through a maze's file
    #[command(after_help = examples(&["solve maze.txt --algorithm astar", "solve maze.txt --out solved.png"]))]
    Solve(solve::Arguments),
    /// Ask a director what it would do: a JSON result a line in, a JSON decision a line out
    #[command(after_help = examples(&["director flow < results.jsonl", "sim --levels 5 --json | mazewright director threshold"]))]
    Director(director::Arguments),
    /// Fit a director's idea of a usual player to telemetry logs, or to simulated players
    #[command(after_help = examples(&["calibrate friends/*.jsonl --out calibration.yaml"]))]
    Calibrate(calibrate::Arguments),
    /// Play many seeds with each simulated player, and write a report
    #[command(after_help = examples(&["playtest rooms", "playtest adaptive --mod my_mod"]))]
    Playtest(playtest::Arguments),
    /// Check, show or film a recorded run
    #[command(after_help = examples(&["replay run.replay --show", "replay run.replay --video run.gif"]))]
    Replay(replay::Arguments),
    /// Run a match between bots, or play against one
    #[command(after_help = examples(&["arena --starter > my_bot.py", "arena \"python3 my_bot.py\" builtin:champion --video match.mp4"]))]
    Arena(arena::Arguments),
    /// Play every bot against every other
    #[command(after_help = examples(&["tournament \"python3 a.py\" \"python3 b.py\" builtin:explorer"]))]
    Tournament(arena::tournament::Arguments),
    /// Make, check, test, pack, install and list mods
    #[command(subcommand, after_help = examples(&["mod new my_mod", "mod check my_mod", "mod install garden"]))]
    Mod(mod_commands::Command),
    /// Print a script that makes your shell complete commands and options
    #[command(after_help = examples(&[
        "completions bash > ~/.local/share/bash-completion/completions/mazewright",
        "completions fish > ~/.config/fish/completions/mazewright.fish",
    ]))]
    Completions { shell: clap_complete::Shell },
}

fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".into(), |text, line| format!("{text}\n  mazewright {line}"))
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let Arguments { command, common } = Arguments::parse();
    let outcome = match command.unwrap_or(Command::Play(play::Arguments::default())) {
        Command::Play(arguments) => play::run(&arguments, &common),
        Command::Sim(arguments) => sim::run(&arguments, &common),
        Command::Generate(arguments) => generate::run(&arguments, &common),
        Command::Calibrate(arguments) => calibrate::run(&arguments, &common),
        Command::Mod(command) => mod_commands::run(&command, &common),
        Command::Solve(arguments) => solve::run(&arguments, &common),
        Command::Playtest(arguments) => playtest::run(&arguments, &common),
        Command::Replay(arguments) => replay::run(&arguments, &common),
        Command::Arena(arguments) => arena::run(&arguments, &common),
        Command::Tournament(arguments) => arena::tournament::run(&arguments, &common),
        Command::Director(arguments) => director::run(&arguments, &common),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "mazewright", &mut script);
            output::write_stdout(&script).map_err(Into::into)
        }
    };
    outcome.map_or_else(error::CliError::report, |()| ExitCode::SUCCESS)
}
