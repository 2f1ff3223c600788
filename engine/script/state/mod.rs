//! Carries a mod's `state` across launches, reloads and updates of the mod.
//!
//! What a script assigns to `state` as it loads is a starting value. Saved values win over those at every depth. A
//! starting value that is missing from the save was either removed in play or added by an update, and the
//! [`StateSchema`] that is saved with the state tells which.

mod defaults;
mod lint;
mod restore;
mod upgrade;

use std::collections::BTreeMap;

pub use lint::find_load_time_updates;
pub use restore::Snapshot;
use semver::Version;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use upgrade::{CarriedState, check_migrations, prepare_states};

use crate::mods::MergeRule;

/// Describes the version of a mod that wrote a `state`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StateSchema {
    /// The version of the mod that created this state. Migrations up to it do not apply.
    pub initial_version: Version,
    /// The highest version among the migrations that it has been loaded with. States that differ in this cannot be merged.
    pub last_migration: Option<Version>,
    /// The seed that `starting_state` was computed with, so that random starting values do not look new after an edit.
    pub seed: u64,
    /// A hash of the mod's scripts and settings. While it is unchanged, so is `starting_state`.
    pub source_hash: u32,
    /// What a new player's `state` holds once the mod has loaded.
    pub starting_state: Value,
    /// From the manifest, by path.
    pub merge_rules: BTreeMap<String, MergeRule>,
    /// The state just after this process migrated it, which is the base for merging with another process's.
    #[serde(skip)]
    pub migrated_state: Option<Value>,
}

impl StateSchema {
    /// Whether a migration to `version` has yet to run.
    fn needs_migration(&self, version: &Version) -> bool {
        *version > self.initial_version && Some(version) > self.last_migration.as_ref()
    }
}
