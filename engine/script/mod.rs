//! The Lua side: one VM for all mods, the limits on it, what mods define, and the API that they call.

mod api;
mod budget;
pub(crate) mod codec;
mod compiler;
mod context;
mod creation_order;
mod data_files;
mod definitions;
mod dialect;
mod environment;
mod errors;
mod event;
mod exports;
mod image_cache;
mod interrupt;
pub(crate) mod keys;
mod lint;
mod mode;
mod portable_math;
mod run;
mod schema;
mod settings;
mod state;
mod stdlib;
mod terrain;
mod testing;
mod theme;
mod vm;
mod watchdog;
mod weak_tables;

pub(crate) use api::{ActorHandle, Controls, Finite, cell_table};
pub(crate) use budget::BudgetKind;
pub(crate) use context::Stopped;
#[cfg(feature = "window")]
pub(crate) use context::account_of;
pub(crate) use definitions::{Callback, Definition, DefinitionRegistry};
pub use event::Event;
pub(crate) use mode::{Choice, LoadError};
pub(crate) use run::{HostFunction, Phase, Run, ScriptState};
#[cfg(feature = "window")]
pub(crate) use schema::{Fields, Spec, Type};
pub(crate) use schema::{as_typed, parse_size};
#[cfg(feature = "window")]
pub(crate) use settings::Settings;
pub(crate) use state::{StateSchema, find_load_time_updates};
pub(crate) use terrain::TerrainScripts;
pub(crate) use testing::{Request, TestSetup};
pub(crate) use theme::Theme;
pub(crate) use vm::Vm;
