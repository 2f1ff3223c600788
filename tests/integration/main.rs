//! Every integration test, in one binary, since each binary costs a link.

mod adaptive;
mod api;
mod archives;
#[cfg(all(feature = "cli", unix))]
mod arena;
mod arena_rules;
mod bodies;
#[cfg(feature = "cli")]
mod calibrate;
mod chaos;
#[cfg(feature = "cli")]
mod cli;
mod codes;
mod combining;
mod determinism;
mod director;
mod fairness;
mod flow;
mod formats;
mod mazes;
mod mod_files;
mod movement;
#[cfg(feature = "cli")]
mod outputs;
mod parsers;
mod pictures;
mod playstyle;
#[cfg(feature = "cli")]
mod playtest;
mod population;
#[cfg(feature = "cli")]
mod released;
mod reload;
mod replays;
mod sandbox;
mod saves;
mod scripting;
mod state_updates;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod support;
mod teleporters;
mod toolkit;
mod waves;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
#[cfg(feature = "cli")]
mod workbench;
