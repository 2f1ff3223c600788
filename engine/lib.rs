//! A maze game engine that is modded in Lua.
//!
//! [`maze`] and [`solve`] work on their own. A [`Game`] runs mods on top of them, with no window needed, and reads
//! only the files that it is pointed at.
//!
//! ```
//! use mazewright::Game;
//!
//! let mut game = Game::setup()
//!     .mod_script("tar", r#"define.terrain("tar", { symbol = "%", cost = 4, speed = 0.5 })"#)
//!     .map("S%.G")
//!     .start()?;
//! game.play_keys("right right")?;
//! assert_eq!(game.world().seated(0).map(|player| player.cost()), Some(5));
//! # Ok::<(), mazewright::Error>(())
//! ```

// The command line uses internals all over the engine. Builds with it report what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod maze;
pub mod solve;
pub mod world;

#[cfg(feature = "cli")]
mod bots;
#[cfg(feature = "window")]
mod frontend;
mod game;
mod mods;
mod render;
mod script;
#[cfg(feature = "cli")]
mod signals;
#[cfg(feature = "cli")]
mod storage;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use game::{Error, Game, LiveReload, Playback, Progress, Replay, SaveFile, SeatInput, Setup, TestResult};
pub use mods::Fault;
pub use script::Event;
/// Plain data, as it passes between Rust and Lua.
pub use serde_json::{Value, json};

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct ManualExamples;
