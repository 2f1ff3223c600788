//! `world`'s members for running a game: time, input, messages, timers, definitions, the director and reports.

use std::collections::BTreeSet;

use mlua::{Error, Lua, MultiValue, Result, Value as LuaValue};
use serde_json::{Map, Value, json};

use super::arguments::{Finite, MAX_LABEL_BYTES};
use super::{UserDataBuilder, WorldHandle};
use crate::maze::Fingerprint;
use crate::mods::{Fault, unknown_name};
use crate::script::context::ScriptContext;
use crate::script::{BudgetKind, Event, Phase, codec, keys, schema};
use crate::world::Timer;

const MAX_MESSAGE_LENGTH: usize = 300;
const MAX_COUNTER_COUNT: usize = 1000;
const MAX_TIMER_COUNT: usize = 20_000;

pub fn bind(class: &mut UserDataBuilder<'_, WorldHandle>) {
    class.field("time", |host, _, _| Ok(host.world().time()));
    class.field("tick", |host, _, _| Ok(host.world().tick));
    class.field("tick_rate", |host, _, _| Ok(host.world().tick_rate));
    class.field("paused", |host, _, _| Ok(host.world().paused));
    class.setter("paused", |host, _, paused| host.world_mut().map(|mut world| world.paused = paused));
    class.field("settings", |host, _, _| Ok(host.ready().mode.settings.clone()));
    class.field("preferences", |host, _, _| Ok(host.ready().preferences.clone()));
    class.field("options", |host, _, _| Ok(host.ready().options.clone()));
    class.method("is_down", |host, _, _, (action, seat): (String, Option<usize>)| {
        host.ready().mode.action(&action).map_err(Error::runtime)?;
        Ok(host.world().seats.get(seat.unwrap_or(1).wrapping_sub(1)).is_some_and(|seat| seat.is_down(&action)))
    });
    class.method("aim", |host, _, _, seat: Option<usize>| {
        Ok(host.world().seats.get(seat.unwrap_or(1).wrapping_sub(1)).and_then(|seat| seat.aim))
    });
    class.method("key_name", |host, _, _, action: String| {
        // The rules get the mode's own keys, since a replay knows nothing of the player's.
        let (mode, is_drawing, usual) =
            (&host.ready().mode, host.run.phase.get() == Phase::Drawing, keys::Bindings::new());
        let (own, on_pad) =
            (host.run.bindings.borrow(), is_drawing && host.run.scene_builder.borrow().viewer.prefers_pad);
        let Some(action) = mode.action_or_menu(&action).map_err(Error::runtime)? else {
            return Ok(if on_pad { "Start" } else { "Esc" }.into());
        };
        let mut bound = keys::keys_of(action, if is_drawing { &own } else { &usual }, &mode.rules.actions).iter();
        Ok(bound.find(|key| keys::is_on_pad(key) == on_pad).map_or("Menu".into(), |key| keys::label(key)))
    });

    class.field("messages", |host, lua, _| {
        lua.create_sequence_from(host.world().messages.iter().map(|(text, _)| &**text))
    });
    class.method("message", |host, _, _, (text, seconds): (mlua::LuaString, Option<Finite>)| {
        host.meter.charge(100)?;
        let text: String = text.to_string_lossy().chars().take(MAX_MESSAGE_LENGTH).collect();
        host.world_mut()?.show_message(&text, seconds.map_or(Ok(3.0), |seconds| seconds.amount("the time"))?);
        host.run.emit(Event::Message(text));
        Ok(())
    });

    class.method("count", |host, _, _, (name, amount): (String, Option<Finite>)| {
        let counters = &mut host.world_mut()?.counters;
        if name.len() > MAX_LABEL_BYTES {
            return Err(Error::runtime(format!("a counter's name is at most {MAX_LABEL_BYTES} bytes long")));
        } else if !counters.contains_key(&name) {
            host.require_room("counters", MAX_COUNTER_COUNT, counters.values().map(|&(_, account)| account))?;
        }
        counters.entry(name).or_insert((0.0, host.account())).0 += amount.map_or(1.0, |amount| amount.0);
        Ok(())
    });
    class.method("take_counters", |host, lua, _, ()| {
        host.require_mode("take the counters")?;
        lua.create_table_from(
            std::mem::take(&mut host.world_mut()?.counters).into_iter().map(|(name, (sum, _))| (name, sum)),
        )
    });

    class.method("after", |host, lua, _, arguments| start_timer(host, lua, arguments, false));
    class.method("every", |host, lua, _, arguments| start_timer(host, lua, arguments, true));
    class.method("cancel", |host, _, _, id: Finite| {
        host.meter.charge(host.world().timers.len() / 4)?;
        host.world_mut().map(|mut world| world.timers.cancel(id.0 as u64, host.account()))
    });

    class.method("definition", |host, lua, _, (kind, name): (String, String)| host.find(&kind, &name)?.table(lua));
    class.method("definitions", |host, lua, _, kind: String| {
        let definitions = host.definitions.borrow();
        definitions.fields(&kind).map_err(Error::runtime)?;
        definitions.all(&kind).iter().map(|definition| definition.table(lua)).collect::<Result<Vec<LuaValue>>>()
    });

    class.method("call", |host, lua, _, (kind, name, field, arguments): (String, String, String, MultiValue)| {
        require_field(host, &kind, &field)?;
        host.meter.charge(20)?;
        let definition = host.find(&kind, &name)?;
        host.check_call_permission(lua, &definition)?;
        let called = definition
            .callback(&field)
            .map(|callback| host.call(lua, &callback, BudgetKind::Tick, (&host.ready().world, arguments)));
        Ok::<MultiValue, _>(called.and_then(std::result::Result::ok).unwrap_or_default())
    });
    class.method("get_error", |host, _, _, (kind, name, field): (String, String, String)| {
        require_field(host, &kind, &field)?;
        let callback = host.find(&kind, &name)?.callback(&field);
        let fault = callback.and_then(|callback| callback.failure.get().cloned());
        Ok(fault.map(|fault| Fault { traceback: Vec::new(), ..fault }.to_string()))
    });
    class.method("revision_of", |host, _, _, (kind, name): (String, String)| {
        let definition = host.find(&kind, &name)?;
        let files: BTreeSet<_> = definition.origins().map(|origin| (&origin.mod_name, &origin.file)).collect();
        let mut hash = Fingerprint::default();
        for (mod_name, file) in files {
            let source = host.mods.iter().find(|source| source.name() == mod_name);
            let bytes = source.and_then(|source| source.files.0.get(file)).map_or(&[][..], |bytes| bytes);
            host.meter.charge(bytes.len() / 16)?;
            hash = hash.bytes(bytes);
        }
        Ok(format!("{:016x}", hash.finish()))
    });
    class.method("is_defined", |host, _, _, (kind, name): (String, String)| {
        Ok(host.definitions.borrow().has(&kind, &name) || host.find(&kind, &name).is_ok())
    });

    class.method("ask_director", |host, lua, _, result: LuaValue| ask_director(host, lua, &result));
    class.method("report", |host, _, _, figures: LuaValue| {
        host.require_mode("report a level")?;
        host.meter.charge(10_000)?;
        let figures = schema::entries(&codec::encode(&figures, "the report").map_err(Error::runtime)?);
        host.run
            .reports
            .borrow_mut()
            .push(figures.ok_or_else(|| Error::runtime("a report is a table with named fields"))?);
        Ok(())
    });
    class.method("save", |host, _, _, ()| host.require_play().map(|()| host.run.wants_save.set(true)));
}

fn require_field(host: &ScriptContext, kind: &str, field: &str) -> Result<()> {
    let fields = host.definitions.borrow().fields(kind).map_err(Error::runtime)?;
    if fields.contains_key(field) { Ok(()) } else { Err(Error::runtime(unknown_name("field", field, fields.keys()))) }
}

fn start_timer(
    host: &ScriptContext,
    lua: &Lua,
    (seconds, hook, data): (Finite, String, LuaValue),
    repeats: bool,
) -> Result<u64> {
    let hook = host.find("hook", &hook)?;
    host.check_call_permission(lua, &hook)?;
    let data = codec::encode(&data, "the timer's data").map_err(Error::runtime)?;
    // Timers live outside the VM, where the memory quota does not see them.
    if data.to_string().len() > 1024 {
        return Err(Error::runtime("a timer carries 1 kB of data at most; keep the rest in state"));
    }
    host.meter.charge(50)?;
    let mut world = host.world_mut()?;
    let (now, ticks) = (world.tick, world.ticks_in(seconds.amount("the time")?));
    host.require_room("timers", MAX_TIMER_COUNT, world.timers.accounts())?;
    let timer = Timer { hook: hook.id.as_str().into(), data, every: repeats.then_some(ticks), account: host.account() };
    Ok(world.timers.start(now + ticks, timer))
}

/// Returns nil if there is no director or it has failed, and the mode then carries on as it was.
fn ask_director(host: &ScriptContext, lua: &Lua, result: &LuaValue) -> Result<LuaValue> {
    host.require_mode("ask the director")?;
    host.meter.charge(1000)?;
    let Some(director) = &host.ready().mode.director else { return Ok(LuaValue::Nil) };
    let Some(judge) = director.definition.callback("judge") else { return Ok(LuaValue::Nil) };
    let id = &director.definition.id;
    // The director gets copies, so that it cannot reach into the mode's own tables.
    let result = codec::decode(lua, &codec::encode(result, "the result").map_err(Error::runtime)?)?;
    let memory = codec::decode(lua, host.run.memory.borrow().directors.get(id).unwrap_or(&json!([])))?;

    let arguments = (result, &memory, &director.settings, &host.ready().world);
    let Ok(decision) =
        host.run.during(Phase::Judging, || host.call::<LuaValue>(lua, &judge, BudgetKind::Large, arguments))
    else {
        return Ok(LuaValue::Nil);
    };
    match check_decision(&decision).and_then(|decision| Ok((decision, codec::encode(&memory, "memory")?))) {
        Ok((decision, memory)) => {
            host.run.memory.borrow_mut().directors.insert(id.clone(), memory);
            codec::decode(lua, &decision.into())
        }
        Err(cause) => {
            host.stop(&judge, &Error::runtime(cause));
            Ok(LuaValue::Nil)
        }
    }
}

/// Checks the fields that every mode and the `director` command rely on. A director may add others.
fn check_decision(decision: &LuaValue) -> std::result::Result<Map<String, Value>, String> {
    let fields = json!({
        "difficulty": { "type": "number", "min": 0, "max": 1 },
        "countermeasures": { "type": "list", "of": { "type": "text" }, "default": [] },
        "reason": { "default": "" },
    });
    let fields: schema::Fields = serde_json::from_value(fields).map_err(|error| error.to_string())?;
    let mut decision = schema::entries(&codec::encode(decision, "the decision")?)
        .ok_or("judge must return a table such as { difficulty = 0.4, reason = \"...\" }")?;
    let misspelt = |known: &String| {
        let slip = decision.keys().find(|key| (1..=2).contains(&strsim::damerau_levenshtein(key, known)))?;
        (!decision.contains_key(known)).then(|| format!("the decision has '{slip}'; did you mean '{known}'?"))
    };
    fields.keys().find_map(misspelt).map_or(Ok(()), Err)?;
    let known = decision.clone().into_iter().filter(|(key, _)| fields.contains_key(key)).collect();
    decision.extend(schema::check_record(&fields, "the decision", &known)?);
    Ok(decision)
}
