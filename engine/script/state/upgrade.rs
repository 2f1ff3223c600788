//! Brings saved states up to date with mods that have changed, before those mods load.
//!
//! A script that sees a saved state may skip its starting values, as `state.stats = state.stats or { ... }` does, or
//! fail on a state that has not been migrated. So a changed mod is first loaded as for a new player, in a VM of its own.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use mlua::Value as LuaValue;
use rustc_hash::FxHasher;
use semver::Version;
use serde_json::Value;

use super::StateSchema;
use super::defaults::{add_new_fields, estimate_previous_starting, forget_removed_fields};
use crate::mods::{Fault, Mod, parse_version};
use crate::script::codec::{self, list_entries};
use crate::script::{BudgetKind, Choice, Definition, DefinitionRegistry, LoadError, Phase, Run, Vm};

/// What a mod loads with.
#[derive(Clone)]
pub struct CarriedState {
    pub saved_state: Option<Value>,
    pub schema: StateSchema,
    /// Whether `saved_state` came with a schema, so that a field that is missing from it can count as removed.
    pub has_known_starting_state: bool,
    /// Whether the mod has changed since it wrote `saved_state`.
    is_outdated: bool,
    /// Why the mod could not be loaded as for a new player, so that its migrations could not run.
    upgrade_failure: Option<Fault>,
}

impl CarriedState {
    fn for_new_player(source: &Mod, source_hash: u32, seed: u64) -> Self {
        let schema = StateSchema {
            initial_version: source.manifest.version.clone(),
            seed,
            last_migration: None,
            source_hash,
            starting_state: Value::Array(Vec::new()),
            merge_rules: source.manifest.merge_rules.clone(),
            migrated_state: None,
        };
        Self { saved_state: None, schema, has_known_starting_state: false, is_outdated: false, upgrade_failure: None }
    }

    fn read(run: &Run, source: &Mod, choice: &Choice) -> Self {
        let source_hash = hash_source(source, choice);
        let mut carried = Self::for_new_player(source, source_hash, run.seed);
        let memory = run.memory.borrow();
        let Some(saved_state) = memory.mods.get(source.name()) else { return carried };
        match memory.schemas.get(source.name()) {
            Some(schema) => {
                carried.schema = StateSchema { source_hash, merge_rules: carried.schema.merge_rules, ..schema.clone() };
                carried.has_known_starting_state = true;
                carried.is_outdated = schema.source_hash != source_hash;
            }
            None if list_entries(saved_state).is_none_or(|entries| entries.is_empty()) => return carried,
            // A save of format 1 is older than every migration.
            None => {
                carried.schema.initial_version = Version::new(0, 0, 0);
                carried.is_outdated = true;
            }
        }
        carried.saved_state = Some(saved_state.clone());
        carried
    }

    /// Migrates the saved state of the mod `owner`, and adds its new fields. `vm` has loaded it as for a new player.
    fn upgrade(&mut self, vm: &Vm, owner: usize) -> Result<(), Fault> {
        let Some(saved_state) = &self.saved_state else { return Ok(()) };
        let source = &vm.host.mods[owner];
        let starting_state = vm.encode_state(owner).map_err(|cause| source.origin("", 0).fault(cause))?.0;
        let previous_starting = if self.has_known_starting_state {
            self.schema.starting_state.clone()
        } else {
            estimate_previous_starting(&starting_state, saved_state)
        };

        let mut migrations = list_migrations(&vm.host.definitions.borrow(), source.name());
        migrations.retain(|(version, _)| self.schema.needs_migration(version));
        let mut state = saved_state.clone();
        for (_, migration) in &migrations {
            state = run_migration(vm, owner, migration, &state)?;
        }
        let previous_starting = forget_removed_fields(&previous_starting, saved_state, &state);
        let state = add_new_fields(&state, &starting_state, &previous_starting);

        if !migrations.is_empty() {
            self.schema.migrated_state = Some(state.clone());
        }
        self.schema.starting_state = starting_state;
        self.saved_state = Some(state);
        Ok(())
    }

    /// Completes the schema once `source` has loaded, and has added `added_fields` to its state.
    pub fn into_schema(
        self,
        source: &Mod,
        definitions: &DefinitionRegistry,
        added_fields: &Value,
    ) -> Result<StateSchema, Fault> {
        let mut schema = self.schema;
        let last_migration = list_migrations(definitions, source.name()).pop().map(|(version, _)| version);
        if let Some(fault) = self.upgrade_failure
            && last_migration.as_ref().is_some_and(|version| schema.needs_migration(version))
        {
            return Err(fault);
        }
        schema.last_migration = schema.last_migration.max(last_migration);
        schema.starting_state = add_new_fields(&schema.starting_state, added_fields, &Value::Array(Vec::new()));
        Ok(schema)
    }
}

/// Returns the state that each of `mods` is to load with. The memory of `run` is not changed.
pub fn prepare_states(run: &Run, mods: &[Arc<Mod>], choice: &Choice) -> Result<Vec<CarriedState>, LoadError> {
    let mut states: Vec<_> = mods.iter().map(|source| CarriedState::read(run, source, choice)).collect();
    while !run.replays_format_1 && states.iter().any(|state| state.is_outdated) {
        match load_trial_vm(run, mods, choice, &states) {
            Ok(vm) => {
                upgrade_states(&vm, &mut states, run)?;
                break;
            }
            Err(LoadError::Mods(faults)) => {
                let is_culprit = |(source, state): &(&Arc<Mod>, &mut CarriedState)| {
                    state.is_outdated && faults.iter().any(|fault| fault.mod_name == source.name())
                };
                let Some((_, state)) = mods.iter().zip(&mut states).find(is_culprit) else {
                    return Err(LoadError::Mods(faults));
                };
                // It may fail only for a new player, so the next trial gives it its saved state.
                state.is_outdated = false;
                state.upgrade_failure = faults.first().cloned();
            }
            Err(error) => return Err(error),
        }
    }
    Ok(states)
}

/// Loads `mods` apart from `run`, with those whose state is outdated starting as for a new player.
fn load_trial_vm(run: &Run, mods: &[Arc<Mod>], choice: &Choice, states: &[CarriedState]) -> Result<Vm, LoadError> {
    let select_state = |(source, state): (&Arc<Mod>, &CarriedState)| {
        if state.is_outdated {
            CarriedState::for_new_player(source, state.schema.source_hash, state.schema.seed)
        } else {
            state.clone()
        }
    };
    let trial_run = Rc::new(Run { seed: run.seed, is_trial: true, functions: run.functions.clone(), ..Run::default() });
    Vm::load_with_states(&trial_run, mods.to_vec(), choice, mods.iter().zip(states).map(select_state).collect())
}

fn upgrade_states(trial_vm: &Vm, states: &mut [CarriedState], run: &Run) -> Result<(), Fault> {
    // The real load prints what loading prints. Only what migrations print is passed on to `run`.
    trial_vm.host.run.events.take();
    for (owner, state) in states.iter_mut().enumerate().filter(|(_, state)| state.is_outdated) {
        state.upgrade(trial_vm, owner)?;
    }
    for event in trial_vm.host.run.events.take() {
        run.emit(event);
    }
    Ok(())
}

/// Hashes what a mod's starting values can depend on.
fn hash_source(source: &Mod, choice: &Choice) -> u32 {
    let mut hasher = FxHasher::default();
    for (name, bytes) in &source.files.0 {
        if [".lua", ".yaml", ".yml"].iter().any(|extension| name.ends_with(extension)) {
            hasher.write(bytes);
        }
    }
    for setting @ (key, _) in choice.saved.iter().chain(&choice.settings) {
        if source.manifest.settings.iter().any(|(name, ..)| key.rsplit(['.', ':']).next() == Some(name)) {
            setting.hash(&mut hasher);
        }
    }
    hasher.finish() as u32
}

fn read_version(migration: &Definition) -> Option<Version> {
    parse_version(migration.data.get("version")?.as_str()?)
}

/// Returns the migrations that the mod `mod_name` defines, lowest version first.
fn list_migrations(definitions: &DefinitionRegistry, mod_name: &str) -> Vec<(Version, Rc<Definition>)> {
    let own_migrations = definitions.all("migration").iter().filter(|migration| migration.origin.mod_name == mod_name);
    let mut migrations: Vec<_> =
        own_migrations.filter_map(|migration| Some((read_version(migration)?, migration.clone()))).collect();
    migrations.sort_by(|(first, _), (second, _)| first.cmp(second));
    migrations
}

/// Returns `state` as `migration` leaves it.
fn run_migration(vm: &Vm, owner: usize, migration: &Definition, state: &Value) -> Result<Value, Fault> {
    let Some(callback) = migration.callback("run") else { return Ok(state.clone()) };
    let to_fault = |cause: String| migration.origin.fault(format!("{cause} (in {})", callback.label));
    let table = codec::decode(&vm.lua, state).map_err(|error| to_fault(error.to_string()))?;
    vm.environments[owner].set_state(table.clone()).map_err(|error| to_fault(error.to_string()))?;
    vm.host.run.during(Phase::Loading, || vm.host.call::<()>(&vm.lua, &callback, BudgetKind::Large, table)).ok();
    if let Some(fault) = callback.failure.get() {
        return Err(fault.clone());
    }
    match vm.environments[owner].state() {
        state @ LuaValue::Table(_) => codec::encode(&state, "state").map_err(to_fault),
        _ => Err(to_fault("state must stay a table".into())),
    }
}

/// Returns the mistakes in the versions of the migrations of `mods`.
pub fn check_migrations(definitions: &DefinitionRegistry, mods: &[Arc<Mod>]) -> Vec<Fault> {
    let check = |migration: &Rc<Definition>| {
        let mod_version = &mods.iter().find(|source| source.name() == migration.origin.mod_name)?.manifest.version;
        let text = migration.data.get("version")?;
        let cause = match read_version(migration) {
            None => format!("version {text} is not a version; write numbers such as \"1.2.0\""),
            Some(version) if version > *mod_version => {
                format!("version {version} is above the mod's own, {mod_version}; raise the version in mod.yaml")
            }
            Some(_) => return None,
        };
        Some(migration.origin_of("version").fault(format!("migration {}: {cause}", migration.id)))
    };
    definitions.all("migration").iter().filter_map(check).collect()
}
