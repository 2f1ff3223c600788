//! Finding, reading, ordering and watching mods. Nothing here runs a script.

mod archive;
mod audio;
mod diagnostic;
mod files;
mod filter;
mod line_index;
mod load_order;
mod manifest;
mod resolver;
mod watch;
pub(crate) mod yaml;

pub(crate) use archive::write_zip;
#[cfg(feature = "window")]
pub(crate) use audio::decode_recording;
pub(crate) use audio::{is_recording, open_recording};
pub use diagnostic::Fault;
pub(crate) use diagnostic::{SourceLocation, plain_text, unknown_name};
pub(crate) use files::{Mod, ModFiles, decode_text, write_files};
pub(crate) use filter::{is_mod_file, is_notice, list_entries, mod_files};
pub(crate) use line_index::LineIndex;
pub(crate) use load_order::load_order;
pub(crate) use manifest::{MergeRule, check_name, parse_version};
pub(crate) use resolver::{DiscoveredMod, ModResolver, ModSource, ON_BY_DEFAULT, built_in};
pub(crate) use watch::Watcher;
