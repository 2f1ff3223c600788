//! Loading a mod's test files, and stepping their tests.

use mlua::{Function, Table, Thread, Value as LuaValue};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::compiler::compile;
use super::environment::run_file;
use super::errors::to_fault;
use super::{BudgetKind, Vm, codec, schema};
use crate::mods::{Fault, SourceLocation};

/// The game that a test asks for.
#[derive(Deserialize)]
pub struct TestSetup {
    pub mode: Option<String>,
    pub director: Option<String>,
    pub player: Option<String>,
    pub map: Option<String>,
    pub map_named: Option<String>,
    pub script: Option<String>,
    pub difficulty: Option<f64>,
    pub seed: u64,
    pub settings: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Keys(String),
    Wait(f64),
    Aim(f64),
    PlayLevel([(); 0]),
    Reports([(); 0]),
    AskDirector(Value),
}

pub struct TestCase {
    pub name: String,
    pub origin: SourceLocation,
    pub setup: Result<TestSetup, Fault>,
    owner: usize,
    thread: Thread,
}

fn read_setup(given: &LuaValue) -> Result<TestSetup, String> {
    let text = json!({ "type": "text" });
    let fields = json!({
        "mode": text, "director": text, "player": text, "map": text, "map_named": text, "script": text,
        "difficulty": { "type": "number", "min": 0, "max": 1 },
        "seed": { "type": "integer", "default": 0, "min": 0, "max": 1e15 },
        "settings": { "type": "map", "default": {} },
    });
    let given = schema::entries(&codec::encode(given, "the set-up")?).ok_or("a test's set-up has named fields")?;
    let checked = schema::check_record(&schema::fields("the set-up", &fields)?, "the set-up", &given)?;
    TestSetup::deserialize(checked).map_err(|error| error.to_string())
}

impl Vm {
    /// Runs one of a mod's test files, which sees that mod's globals, and returns the tests that it declares.
    pub fn load_tests(&self, owner: usize, file: &str) -> Result<Vec<TestCase>, Fault> {
        let (lua, source) = (&self.lua, &self.host.mods[owner]);
        let read = |case: mlua::Result<Table>| {
            let case = case?;
            let origin = source.origin(file, case.get::<Function>("body")?.info().line_defined.unwrap_or(0));
            let setup = read_setup(&case.get("setup")?).map_err(|cause| origin.fault(cause));
            Ok(TestCase { name: case.get("name")?, origin, setup, owner, thread: lua.create_thread(case.get("run")?)? })
        };
        let work = || {
            let globals = lua.create_table()?;
            globals.set_metatable(Some(lua.create_table_from([("__index", &self.environments[owner].globals)])?))?;
            let cases: Table = compile(lua, "=engine", include_str!("testing.lua"), &lua.globals())?.call(&globals)?;
            run_file(lua, source, &globals, file)?;
            cases.sequence_values().map(read).collect()
        };
        self.host
            .meter
            .run(lua, owner, BudgetKind::Large, work)
            .map_err(|error| to_fault(&error, &source.origin(file, 0)))
    }

    /// Gives a test the answer to its last request, and runs it until its next one or its end.
    pub fn resume_test(&self, case: &TestCase, answer: Result<Value, String>) -> Result<Option<Request>, Fault> {
        let arguments = (&self.host.ready().world, answer.as_ref().ok().map(|value| self.to_lua(value)), answer.err());
        let asked =
            self.host.meter.run(&self.lua, case.owner, BudgetKind::Large, || case.thread.resume::<LuaValue>(arguments));
        let asked = asked.map_err(|error| to_fault(&error, &case.origin))?;
        let request = codec::encode(&asked, "the request")
            .and_then(|it| Deserialize::deserialize(it).map_err(|error| error.to_string()));
        request.map_err(|cause| case.origin.fault(format!("a function of game was given the wrong thing: {cause}")))
    }
}
