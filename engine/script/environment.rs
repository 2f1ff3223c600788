//! One mod's own corner of the VM: its globals, its `state` and its `require`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Error, Lua, Table, Value as LuaValue};
use serde_json::Value;

use super::budget::BudgetKind;
use super::compiler::compile;
use super::context::ScriptContext;
use super::errors::{syntax_hint, to_fault};
use super::state::{CarriedState, Snapshot};
use super::{StateSchema, codec, exports};
use crate::mods::{Fault, Mod, unknown_name};

const MAX_SCRIPT_BYTES: usize = 4 << 20;

pub struct Environment {
    source: Arc<Mod>,
    pub globals: Table,
    /// It is set once the mod has loaded.
    pub schema: Option<StateSchema>,
}

impl Environment {
    /// `fallback` is the metatable that leads to the shared library.
    pub fn new(
        lua: &Lua,
        host: &Rc<ScriptContext>,
        source: Arc<Mod>,
        settings: &Value,
        fallback: &Table,
    ) -> mlua::Result<Self> {
        let globals = lua.create_table()?;
        globals.set_metatable(Some(fallback.clone()))?;
        globals.raw_set("_G", &globals)?;
        globals.raw_set("require", require(lua, host.clone(), source.clone(), globals.clone())?)?;
        globals.raw_set("import", exports::importer(lua, host.clone(), source.clone())?)?;
        globals.raw_set("settings", codec::decode_frozen(lua, settings)?)?;
        globals.set_safeenv(true);
        Ok(Self { source, globals, schema: None })
    }

    /// Runs `init.lua` with `carried` as its state. Returns the fields that it has added to that.
    ///
    /// What was carried wins over what the script assigns as it loads, so `state.count = 0` is a starting value.
    pub fn load(&self, lua: &Lua, host: &ScriptContext, owner: usize, carried: &CarriedState) -> Result<Value, Fault> {
        let locate = |error| to_fault(&error, &self.source.origin("init.lua", 0));
        let decode_state = || match carried.saved_state.as_ref().map(|saved| codec::decode(lua, saved)).transpose()? {
            Some(LuaValue::Table(state)) => Ok(state),
            _ => lua.create_table(),
        };
        let state = host.meter.run(lua, owner, BudgetKind::Large, decode_state).map_err(locate)?;
        // The snapshot is the engine's, so it is taken outside the mod's memory quota.
        let snapshot = Snapshot::take(lua, &state, !host.run.replays_format_1).map_err(locate)?;
        let work = || {
            self.set_state(LuaValue::Table(state))?;
            let has_script = self.source.files.0.contains_key("init.lua");
            let exports =
                if has_script { run_file(lua, &self.source, &self.globals, "init.lua")? } else { LuaValue::Nil };
            exports::export(lua, host, self.source.name(), exports)?;
            let starting_state =
                if carried.has_known_starting_state { &carried.schema.starting_state } else { &Value::Null };
            match self.state() {
                LuaValue::Table(state) => snapshot.restore(&state, starting_state),
                _ => Err(Error::runtime("state must stay a table")),
            }
        };
        host.meter.run(lua, owner, BudgetKind::Large, work).map_err(locate)
    }

    /// Compiles a line typed at the console, an expression or else statements, into a function of `world`.
    pub fn compile_line(&self, lua: &Lua, line: &str) -> mlua::Result<mlua::Function> {
        let compile_as = |text: String| compile(lua, "=console", &text, &self.globals);
        compile_as(format!("local world = ... return {line}"))
            .or_else(|_| compile_as(format!("local world = ... {line}")))
    }

    pub fn set_state(&self, state: LuaValue) -> mlua::Result<()> {
        self.globals.raw_set("state", state)
    }

    pub fn state(&self) -> LuaValue {
        self.globals.raw_get("state").unwrap_or_default()
    }
}

fn require(lua: &Lua, host: Rc<ScriptContext>, source: Arc<Mod>, globals: Table) -> mlua::Result<mlua::Function> {
    // `None` marks a file that is still running.
    let loaded: RefCell<BTreeMap<String, Option<LuaValue>>> = RefCell::default();
    lua.create_function(move |lua, name: String| {
        let stem = name.strip_prefix("./").unwrap_or(&name).trim_end_matches(".lua").replace('.', "/");
        let candidates = [format!("{stem}.lua"), format!("{stem}/init.lua")];
        let Some(file) = candidates.into_iter().find(|file| source.files.0.contains_key(file)) else {
            let modules =
                source.files.0.keys().filter_map(|file| file.strip_suffix(".lua")).map(|stem| stem.replace('/', "."));
            return Err(Error::runtime(format!(
                "require looks only inside the mod: {}",
                unknown_name("file", &name, modules)
            )));
        };
        match loaded.borrow().get(&file) {
            Some(Some(value)) => return Ok(value.clone()),
            Some(None) => return Err(Error::runtime(format!("{file} is required again while it is still loading"))),
            None => host.meter.charge(source.files.0[&file].len())?,
        }
        loaded.borrow_mut().insert(file.clone(), None);
        let result = run_file(lua, &source, &globals, &file)
            .map(|value| if value.is_nil() { LuaValue::Boolean(true) } else { value });
        match &result {
            Ok(value) => loaded.borrow_mut().insert(file, Some(value.clone())),
            Err(_) => loaded.borrow_mut().remove(&file),
        };
        result
    })
}

pub fn run_file(lua: &Lua, source: &Mod, globals: &Table, file: &str) -> mlua::Result<LuaValue> {
    compile_file(lua, source, globals, file)?.call(())
}

pub fn compile_file(lua: &Lua, source: &Mod, globals: &Table, file: &str) -> mlua::Result<mlua::Function> {
    let origin = source.origin(file, 1);
    let refuse = |fault: Fault| Error::runtime(format!("{}: {}", origin.at_line(fault.line), fault.cause));
    let text = source.files.text(&origin).map_err(refuse)?;
    if text.len() > MAX_SCRIPT_BYTES {
        return Err(refuse(origin.fault(format!("a script may be {} MB at most", MAX_SCRIPT_BYTES >> 20))));
    }
    let compiled = compile(lua, &format!("@{}/{file}", source.name()), &text, globals);
    compiled.map_err(|error| {
        let mut fault = to_fault(&error, &origin);
        if let Some(hint) = text.lines().nth(fault.line.saturating_sub(1)).and_then(syntax_hint) {
            fault.cause = format!("{} (scripts are Lua 5.1: {hint})", fault.cause);
        }
        refuse(fault)
    })
}
