//! What every binding can reach, and the one way in which the engine calls a script.

use std::cell::{OnceCell, Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{AnyUserData, Error, FromLuaMulti, IntoLuaMulti, Lua};

use super::budget::{BudgetKind, BudgetTracker};
use super::definitions::{Callback, Declaration, DeclarationKind, Definition, DefinitionRegistry};
use super::errors::{script_stack, to_fault};
use super::image_cache::ImageCache;
use super::mode::Mode;
use super::terrain::TerrainRegistry;
use super::{Event, Phase, Run, Theme};
use crate::maze::{Fingerprint, Random, TerrainId};
use crate::mods::{Fault, Mod, SourceLocation};
use crate::world::World;

/// A mod stops loading at this many mistakes; more would only bury the first.
pub const MAX_LOAD_ERROR_COUNT: usize = 50;

/// The callback has failed, now or earlier, and that has been reported.
#[derive(Debug, Clone, Copy)]
pub struct Stopped;

pub struct ScriptContext {
    pub run: Rc<Run>,
    /// In load order.
    pub mods: Vec<Arc<Mod>>,
    pub meter: BudgetTracker,
    pub definitions: RefCell<DefinitionRegistry>,
    pub pictures: ImageCache,
    /// What has gone wrong in this VM. While mods load, that is mistakes in their definitions.
    pub faults: RefCell<Vec<Fault>>,
    pub exports: RefCell<BTreeMap<String, mlua::Value>>,
    /// The fields and methods of each handle.
    pub members: RefCell<BTreeMap<&'static str, Vec<&'static str>>>,
    pub ready: OnceCell<Ready>,
}

/// What exists only once every mod has loaded.
pub struct Ready {
    pub terrains: TerrainRegistry,
    pub mode: Mode,
    pub theme: Theme,
    /// The settings of `base`, which every mode may honour.
    pub preferences: mlua::Value,
    /// What the run was asked for, as scripts see it.
    pub options: mlua::Value,
    /// Those of the saved settings that the mods have, as `--set` would name them.
    pub saved_settings: Vec<(String, String)>,
    /// The ids of the maps that the user named.
    pub maps: Vec<String>,
    /// The `world` that callbacks are handed.
    pub world: AnyUserData,
}

impl ScriptContext {
    pub fn ready(&self) -> &Ready {
        self.ready.get().expect("scripts are handed the world only after loading")
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.run.world.borrow()
    }

    /// Fails unless the rules are running: how often a frame is drawn must not change the game.
    pub fn require_play(&self) -> mlua::Result<()> {
        match self.run.phase.get() {
            Phase::Playing => Ok(()),
            Phase::Watching | Phase::Judging => {
                Err(Error::runtime("directors and simulated players can look at the world, but not change it"))
            }
            Phase::Drawing | Phase::Loading | Phase::Carving => {
                Err(Error::runtime("the world cannot be changed while drawing or carving"))
            }
        }
    }

    pub fn world_mut(&self) -> mlua::Result<RefMut<'_, World>> {
        self.require_play().map(|()| self.run.world.borrow_mut())
    }

    /// Fails unless the running mod has a hand in the mode, which would otherwise lose its footing and get the blame.
    pub fn require_mode(&self, deed: &str) -> mlua::Result<()> {
        let mode = &self.ready().mode.definition;
        if mode.is_touched_by(self.running_mod()) {
            return self.require_play();
        }
        Err(Error::runtime(format!("only a mod that defines or patches the mode {} can {deed}", mode.id)))
    }

    /// Fails unless the caller may set off a definition's functions, which wrong arguments would switch off.
    pub fn check_call_permission(&self, lua: &Lua, definition: &Definition) -> mlua::Result<()> {
        let has_hand = |name: &str| definition.is_touched_by(name) || self.ready().mode.definition.is_touched_by(name);
        if has_hand(self.running_mod()) || has_hand(&self.caller(lua).mod_name) {
            return Ok(());
        }
        Err(Error::runtime(format!("{} is another mod's; call a function that it exports", definition.id)))
    }

    /// Stands for the running mod on what it adds to the world, and is the same after a reload.
    pub fn account(&self) -> u64 {
        account_of(self.running_mod())
    }

    /// Fails if the running mod has its `limit` of `things`. Each mod has its own, so none can use up another's.
    pub fn require_room(&self, things: &str, limit: usize, accounts: impl Iterator<Item = u64>) -> mlua::Result<()> {
        let own = self.account();
        if accounts.size_hint().1.is_some_and(|most| most < limit) || accounts.filter(|&it| it == own).count() < limit {
            return Ok(());
        }
        Err(Error::runtime(format!("a mod can have {limit} {things} at once")))
    }

    pub fn declare(&self, verb: DeclarationKind, declaration: Declaration<'_>) {
        let find_picture = |name: &str, origin: &SourceLocation| self.pictures.resolve(name, &origin.mod_name);
        let faults = self.definitions.borrow_mut().declare(verb, declaration, &find_picture);
        faults.into_iter().for_each(|fault| self.record_load_error(fault));
    }

    /// Keeps a mistake in a mod that is loading.
    pub fn record_load_error(&self, fault: Fault) {
        let mut faults = self.faults.borrow_mut();
        faults.push(fault);
        faults.truncate(MAX_LOAD_ERROR_COUNT);
    }

    pub fn running_mod(&self) -> &str {
        self.meter.running().map_or("base", |index| self.mods[index].name())
    }

    /// Finds a definition as a script names it. A bare name means the script's own mod's, if that has one.
    pub fn find(&self, kind: &str, name: &str) -> mlua::Result<Rc<Definition>> {
        self.definitions.borrow().find_for(kind, name, self.running_mod()).cloned().map_err(Error::runtime)
    }

    pub fn terrain_id(&self, name: &str) -> mlua::Result<TerrainId> {
        Ok(self.ready().terrains.palette.find(&self.find("terrain", name)?.id).unwrap_or(TerrainId::PATH))
    }

    /// The running mod's random stream. It has one for its rules, and others that so cannot disturb that one.
    pub fn random(&self) -> RefMut<'_, Random> {
        let purpose = match self.run.phase.get() {
            Phase::Playing => "rules",
            Phase::Loading => "loading",
            Phase::Drawing => "decoration",
            Phase::Watching => "watching",
            Phase::Carving => "carving",
            Phase::Judging => "judging",
        };
        let name = [purpose, self.running_mod()].join(" ");
        RefMut::map(self.run.streams.borrow_mut(), |streams| {
            streams.entry(name).or_insert_with_key(|name| Random::new(self.run.seed, name))
        })
    }

    /// The innermost line of a mod that is running.
    pub fn caller(&self, lua: &Lua) -> SourceLocation {
        script_stack(lua).next().unwrap_or_else(|| SourceLocation::new(self.running_mod(), "init.lua", 0))
    }

    /// The innermost line of the mod that is paying.
    pub fn own_caller(&self, lua: &Lua) -> SourceLocation {
        let own = script_stack(lua).find(|origin| origin.mod_name == self.running_mod());
        own.unwrap_or_else(|| SourceLocation::new(self.running_mod(), "init.lua", 0))
    }

    /// Calls a script on its mod's budget. A failure is reported once, and switches that callback off.
    pub fn call<R: FromLuaMulti>(
        &self,
        lua: &Lua,
        callback: &Callback,
        allowance: BudgetKind,
        arguments: impl IntoLuaMulti,
    ) -> Result<R, Stopped> {
        if callback.failure.get().is_some() {
            return Err(Stopped);
        }
        // Another mod may have made the crowd that is calling it so often, so it only sits out the rest of the tick.
        if allowance == BudgetKind::Tick && self.meter.is_spent(callback.owner) {
            let cause =
                "its callbacks ran past their budget for one tick together, and the rest of that tick's were skipped";
            self.report(self.mods[callback.owner].origin("", 0).fault(cause));
            return Err(Stopped);
        }
        let result = self.meter.run(lua, callback.owner, allowance, || callback.function.call(arguments));
        result.map_err(|error| self.stop(callback, &error))
    }

    /// Switches a callback off because of `error`.
    pub fn stop(&self, callback: &Callback, error: &Error) -> Stopped {
        if callback.failure.get().is_none() {
            let mut fault = to_fault(error, &callback.origin);
            fault.cause = format!("{} (in {})", fault.cause, callback.label);
            self.report(callback.failure.get_or_init(|| fault).clone());
        }
        Stopped
    }

    pub fn report(&self, fault: Fault) {
        if !self.faults.borrow().contains(&fault) {
            self.faults.borrow_mut().push(fault.clone());
            self.run.emit(Event::Fault(fault));
        }
    }
}

pub fn account_of(mod_name: &str) -> u64 {
    Fingerprint::default().bytes(mod_name.as_bytes()).finish()
}
