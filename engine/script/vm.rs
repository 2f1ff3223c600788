//! One loaded set of mods. A reload builds a new one beside it, and throws one of the two away.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{AnyUserData, FromLuaMulti, IntoLuaMulti, Lua, Table, Value as LuaValue, VmState};
use serde_json::{Value, json};

use super::budget::{BudgetTracker, MAX_MOD_COUNT, MEMORY_LIMIT_BYTES};
use super::compiler::Format1Dialect;
use super::context::{Ready, ScriptContext, Stopped};
use super::environment::Environment;
use super::errors::{to_fault, with_place};
use super::image_cache::ImageCache;
use super::mode::{Mode, check_modes};
use super::settings::Settings;
use super::state::CarriedState;
use super::terrain::TerrainRegistry;
use super::{
    BudgetKind, Callback, Choice, LoadError, Phase, Run, Theme, api, codec, creation_order, data_files, state, stdlib,
    weak_tables,
};
use crate::maze::Random;
use crate::mods::{Fault, Mod, SourceLocation, unknown_name};

pub struct Vm {
    pub host: Rc<ScriptContext>,
    /// The `ui` that `draw` is handed.
    pub ui: AnyUserData,
    pub(super) environments: Vec<Environment>,
    pub lua: Lua,
}

impl Vm {
    /// Loads `mods` in the order given, each with the state that `run` remembers for it. The world is not touched.
    pub fn load(run: &Rc<Run>, mods: Vec<Arc<Mod>>, choice: &Choice) -> Result<Self, LoadError> {
        let carried_states = state::prepare_states(run, &mods, choice)?;
        Self::load_with_states(run, mods, choice, carried_states)
    }

    /// `carried_states` has an item for each of `mods`.
    pub(super) fn load_with_states(
        run: &Rc<Run>,
        mods: Vec<Arc<Mod>>,
        choice: &Choice,
        carried_states: Vec<CarriedState>,
    ) -> Result<Self, LoadError> {
        if let Some(extra) = mods.get(MAX_MOD_COUNT) {
            return Err(extra.origin("", 0).fault(format!("at most {MAX_MOD_COUNT} mods can be loaded")).into());
        }
        run.streams.borrow_mut().retain(|name, _| !name.starts_with("loading "));
        let host = Rc::new(ScriptContext {
            run: run.clone(),
            meter: BudgetTracker::new(mods.len(), run.replays_format_1),
            exports: RefCell::default(),
            members: RefCell::default(),
            definitions: RefCell::default(),
            pictures: ImageCache::new(mods.clone()),
            faults: RefCell::default(),
            ready: OnceCell::new(),
            mods,
        });
        let lua = Lua::new();
        let engine_fault = |error: mlua::Error| to_fault(&error, &SourceLocation::new("base", "", 0));
        creation_order::install(&lua).map_err(engine_fault)?;
        weak_tables::disable_for_scripts(&lua).map_err(engine_fault)?;
        if run.replays_format_1 {
            lua.set_app_data(Format1Dialect);
        }
        let theme_table = lua.create_table().map_err(engine_fault)?;
        let fallback = prepare(&lua, &host, &theme_table).map_err(engine_fault)?;
        let finish = || finish(&lua, &host, &theme_table, choice);

        let (mut environments, mut mod_settings, mut saved_settings) = (Vec::new(), Vec::new(), Vec::new());
        let mut preferences = LuaValue::Nil;
        for (owner, (source, carried)) in host.mods.iter().zip(carried_states).enumerate() {
            let (settings, mistakes) = Settings::of_mod(source);
            source.manifest.faults.iter().cloned().chain(mistakes).for_each(|fault| host.record_load_error(fault));
            let saved = settings.filter_valid_overrides(&choice.saved, &host.definitions.borrow());
            let values = settings.values(&[&saved[..], &choice.settings].concat(), &host.definitions.borrow())?;
            saved_settings.extend(saved);
            if owner == 0 {
                preferences = codec::decode_frozen(&lua, &values).map_err(engine_fault)?;
            }
            let mut environment =
                Environment::new(&lua, &host, source.clone(), &values, &fallback).map_err(engine_fault)?;
            data_files::define_files(&host, owner);
            let kinds = data_files::define_packs(&host, owner, &[]);
            if run.is_trial {
                let stream_name = format!("loading {}", source.name());
                let stream = Random::new(carried.schema.seed, &stream_name);
                run.streams.borrow_mut().insert(stream_name, stream);
            }
            let ran = run.during(Phase::Loading, || environment.load(&lua, &host, owner, &carried));
            // The script may have added kinds of its own.
            let kinds = data_files::define_packs(&host, owner, &kinds);
            let mut faults = [host.faults.take(), data_files::misnamed_packs(source, &kinds)].concat();
            if !faults.is_empty() || ran.is_err() {
                // If the script got to its end, whatever else is wrong with the mod can be told now too.
                let more = ran.map_or_else(|fault| vec![fault], |_| finish().err().unwrap_or_default());
                faults.extend(more.into_iter().filter(|fault| fault.mod_name == source.name()));
                return Err(LoadError::Mods(faults));
            }
            environment.schema = Some(carried.into_schema(source, &host.definitions.borrow(), &ran?)?);
            environments.push(environment);
            mod_settings.push(settings);
        }
        let (theme, terrains) = finish().map_err(LoadError::Mods)?;
        let choice = &Choice {
            mode: choice.mode.clone().or(theme.backdrop.clone().filter(|_| choice.backdrop)),
            ..choice.clone()
        };
        let mode = Mode::choose(&lua, &host.definitions.borrow(), choice, &mod_settings)?;
        let maps =
            run.map_name.as_ref().map_or(Ok(Vec::new()), |name| maps_named(&host, name)).map_err(LoadError::Choice)?;
        let options = codec::decode_frozen(&lua, &options_of(run, &maps)).map_err(engine_fault)?;
        let (world, ui) = api::install(&lua, &host).map_err(engine_fault)?;
        host.ready.get_or_init(|| Ready { terrains, mode, theme, preferences, options, saved_settings, maps, world });
        Ok(Self { host, ui, environments, lua })
    }

    pub fn mode(&self) -> &Mode {
        &self.host.ready().mode
    }

    pub fn theme(&self) -> &Theme {
        &self.host.ready().theme
    }

    pub fn terrains(&self) -> &TerrainRegistry {
        &self.host.ready().terrains
    }

    /// Calls a script with `world` and then `arguments`.
    pub fn call<R: FromLuaMulti>(
        &self,
        callback: &Callback,
        allowance: BudgetKind,
        arguments: impl IntoLuaMulti,
    ) -> Result<R, Stopped> {
        self.host.call(&self.lua, callback, allowance, (&self.host.ready().world, arguments))
    }

    /// A mod's place in the load order.
    pub fn find_mod_index(&self, name: &str) -> Result<usize, String> {
        let names = || self.host.mods.iter().map(|source| source.name());
        names().position(|known| known == name).ok_or_else(|| unknown_name("mod", name, names()))
    }

    /// A value as the console shows it.
    #[cfg(feature = "window")]
    pub fn show(value: &LuaValue) -> String {
        match codec::encode_what_fits(value, "it") {
            Ok((Value::Null, _)) if value.is_userdata() => value.to_string().unwrap_or_default(),
            Ok((Value::Null, _)) => value.type_name().into(),
            Ok((plain, _)) => plain.to_string(),
            Err(cause) => cause,
        }
    }

    /// Runs a line of Lua as the mod `name`, with its globals and on its budget.
    pub fn evaluate(&self, name: &str, line: &str) -> Result<mlua::MultiValue, String> {
        let owner = self.find_mod_index(name)?;
        let work = || self.environments[owner].compile_line(&self.lua, line)?.call(&self.host.ready().world);
        self.host.meter.run(&self.lua, owner, BudgetKind::Large, work).map_err(|error| {
            let cause = to_fault(&error, &SourceLocation::new(name, "", 0)).cause;
            cause.strip_prefix("console:1: ").unwrap_or(&cause).into()
        })
    }

    pub fn to_lua(&self, value: &Value) -> LuaValue {
        codec::decode(&self.lua, value).unwrap_or_default()
    }

    pub fn to_json(value: &LuaValue, name: &str) -> Result<Value, String> {
        codec::encode(value, name)
    }

    /// Returns the `state` of the mod `owner`, and the first thing in it that was left out for not being plain data.
    pub(super) fn encode_state(&self, owner: usize) -> Result<(Value, Option<String>), String> {
        codec::encode_what_fits(&self.environments[owner].state(), "state")
    }

    /// Copies every mod's `state` into the run's memory. What is not plain data is reported and left out.
    pub fn serialize_mod_states(&self) {
        for (owner, source) in self.host.mods.iter().enumerate() {
            let problem = match self.encode_state(owner) {
                Ok((state, left_out)) => {
                    self.store_state(owner, state);
                    left_out.map(|cause| format!("{cause}, so it is left out of saves and reloads"))
                }
                Err(cause) => Some(format!("{cause}, so saves and reloads keep its earlier contents")),
            };
            if let Some(cause) = problem {
                self.host.report(source.origin("", 0).fault(cause));
            }
        }
    }

    fn store_state(&self, owner: usize, state: Value) {
        let name = self.host.mods[owner].name();
        let mut memory = self.host.run.memory.borrow_mut();
        let is_empty = |value: &Value| value.as_array().is_some_and(Vec::is_empty);
        if let Some(schema) = &self.environments[owner].schema
            && (!is_empty(&state) || !is_empty(&schema.starting_state) || memory.schemas.contains_key(name))
        {
            memory.schemas.insert(name.into(), schema.clone());
        }
        memory.mods.insert(name.into(), state);
    }
}

/// The checks that need every definition.
fn finish(
    lua: &Lua,
    host: &ScriptContext,
    theme_table: &Table,
    choice: &Choice,
) -> Result<(Theme, TerrainRegistry), Vec<Fault>> {
    let mut faults = host.definitions.borrow_mut().link();
    let (definitions, pictures) = (host.definitions.borrow(), &host.pictures);
    let dressed = Theme::apply(lua, theme_table, &definitions, pictures, choice.theme.as_deref())
        .and_then(|theme| TerrainRegistry::new(&definitions, pictures, &theme).map(|terrains| (theme, terrains)));
    let dressed = dressed.map_err(|fault| faults.push(fault)).ok();
    faults.extend(dressed.iter().flat_map(|(_, terrains)| terrains.check_maps(&definitions)));
    faults.extend(check_modes(&definitions));
    faults.extend(state::check_migrations(&definitions, &host.mods));
    dressed.filter(|_| faults.is_empty()).ok_or(faults)
}

fn options_of(run: &Run, maps: &[String]) -> Value {
    json!({
        "difficulty": run.difficulty,
        "sandbox": run.sandbox,
        "map": run.map.is_some() || !maps.is_empty(),
        "maps": Some(maps).filter(|ids| !ids.is_empty()),
        "level": run.level.map(|code| json!({ "number": code.number, "version": code.version })),
        "daily": run.daily,
    })
}

/// The ids of all the maps of the mod `name`, with `2` before `10`, or else of the map `name`.
fn maps_named(host: &ScriptContext, name: &str) -> Result<Vec<String>, String> {
    let definitions = host.definitions.borrow();
    let of_mod = definitions.all("map").iter().filter(|map| map.origin.mod_name == name);
    let mut ids: Vec<String> = of_mod.map(|map| map.id.clone()).collect();
    let number_in = |id: &str| {
        id.rsplit(':').next()?.split(|letter: char| !letter.is_ascii_digit()).find_map(|part| part.parse::<u64>().ok())
    };
    ids.sort_by_key(|id| number_in(id));
    if ids.is_empty() { Ok(vec![definitions.find("map", name)?.id.clone()]) } else { Ok(ids) }
}

/// Sets the VM's limits, and returns the metatable that gives a mod's globals the shared library.
fn prepare(lua: &Lua, host: &Rc<ScriptContext>, theme: &Table) -> mlua::Result<Table> {
    // The VM never collects in an emergency, so its own limit leaves room for everyone's garbage.
    lua.set_memory_limit(MEMORY_LIMIT_BYTES.saturating_mul(3 * host.mods.len().max(1)))?;
    let shared = stdlib::standard(lua, host)?;
    api::install_define(lua, host, &shared)?;
    shared.raw_set("theme", theme)?;
    // A mod that loads may not write to it, and the engine fills it afterwards.
    theme.set_readonly(true);
    shared.set_readonly(true);
    // A file binds the globals that it names as it loads, and to the VM's own table rather than to its environment.
    // That table must therefore be the allow-list too.
    shared.set_safeenv(true);
    lua.set_globals(shared.clone())?;
    let metered = host.clone();
    lua.set_interrupt(move |lua| {
        metered.meter.step(lua).map(|()| VmState::Continue).map_err(|error| with_place(lua, &error))
    });
    super::interrupt::install_countdown(lua);

    let fallback = lua.create_table_from([("__index", &shared)])?;
    // A mod that overrides part of the library gives up that binding, which is fast but would ignore the override.
    let assign = move |_: &Lua, (globals, name, value): (Table, LuaValue, LuaValue)| {
        if shared.contains_key(&name)? {
            globals.set_safeenv(false);
        }
        globals.raw_set(name, value)
    };
    fallback.raw_set("__newindex", lua.create_function(assign)?)?;
    fallback.set_readonly(true);
    Ok(fallback)
}
