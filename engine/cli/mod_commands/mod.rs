//! `mazewright mod`: a modder's tools.

mod check;
mod fork;
mod install;
mod list;
mod new;
mod pack;
mod test;

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Subcommand};

use super::error::CliError;
use super::options::{GlobalOptions, wanted_at};
use crate::mods::{Fault, Mod, write_files};
use crate::{Error, Setup};

#[derive(Subcommand)]
pub enum Command {
    /// Write a working mod, with a test and the editor's set-up
    New(new::Arguments),
    /// Report all of a mod's mistakes, then generate levels and play them briefly
    Check(Target),
    /// Run a mod's Lua tests against the engine
    Test(test::Arguments),
    /// Make a zip to share
    Pack(pack::Arguments),
    /// Put a mod in your mods folder, so that `play` loads it
    Install(Target),
    /// Show your mods folder, the load order, and who changed what
    List(list::Arguments),
}

#[derive(Args)]
pub struct Target {
    /// The mod's folder or zip, or the name of an installed or a bundled one
    #[arg(default_value = ".")]
    path: PathBuf,
}

impl Target {
    /// The mod, and a set-up that loads it.
    fn open(&self, common: &GlobalOptions) -> Result<(Arc<Mod>, Setup), Fault> {
        let (mut setup, wanted) = (common.setup(), wanted_at(&self.path));
        let source = setup.mod_resolver.find(&wanted).read?;
        setup.mod_resolver.wanted.push(wanted);
        Ok((source, setup))
    }
}

impl From<Fault> for CliError {
    fn from(fault: Fault) -> Self {
        Error::Mods(vec![fault]).into()
    }
}

pub fn run(command: &Command, common: &GlobalOptions) -> Result<(), CliError> {
    match command {
        Command::New(arguments) => new::run(arguments, common),
        Command::Check(target) => check::run(target, common),
        Command::Test(arguments) => test::run(arguments, common),
        Command::Pack(arguments) => pack::run(arguments, common),
        Command::Install(target) => install::run(target, common),
        Command::List(arguments) => list::run(arguments, common),
    }
}
