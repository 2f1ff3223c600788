//! Turns a Lua error into a [`Fault`] that names the mod, file and line.

use mlua::{Error, Lua};

use crate::mods::{Fault, SourceLocation};

const MAX_TRACEBACK_LENGTH: usize = 12;
const MAX_ERROR_LENGTH: usize = 1000;

/// `fallback` names the mod to blame, and the place if the error has none.
pub fn to_fault(error: &Error, fallback: &SourceLocation) -> Fault {
    let (text, outer_trace) = unwrap(error);
    let (message, trace) = text.split_once("stack traceback:").unwrap_or((&text, outer_trace));
    let frames: Vec<&str> =
        trace.lines().map(str::trim).filter(|frame| split_place(frame).is_some()).take(MAX_TRACEBACK_LENGTH).collect();
    let cause = split_place(message).map_or(message, |(_, _, cause)| cause).trim();
    // A library function that the engine guards fails inside the guard, which is no place that a modder knows.
    let cause = cause.strip_prefix("engine:").and_then(|rest| rest.split_once(": ")).map_or(cause, |(_, cause)| cause);

    let cause =
        if cause.starts_with("table: 0x") { "the script called error with a table, not a message" } else { cause };
    let mut fault = fallback.fault(cause.chars().take(MAX_ERROR_LENGTH).collect::<String>());
    if let Some((chunk, line, _)) = split_place(message).or_else(|| split_place(frames.first()?)) {
        fault.file = chunk.strip_prefix(&format!("{}/", fallback.mod_name)).unwrap_or(chunk).into();
        fault.line = line;
    }
    fault.traceback = frames.into_iter().map(String::from).collect();
    fault
}

/// Adds the running script's stack to an error from the VM's interrupt, which comes without one.
pub fn with_place(lua: &Lua, error: &Error) -> Error {
    let frames: Vec<String> = script_stack(lua).take(MAX_TRACEBACK_LENGTH).map(|origin| origin.to_string()).collect();
    Error::runtime(format!("{}\nstack traceback:\n{}", unwrap(error).0, frames.join("\n")))
}

/// The lines of mods that are running, innermost first.
pub fn script_stack(lua: &Lua) -> impl Iterator<Item = SourceLocation> {
    let place = |frame: &mlua::debug::Debug<'_>| {
        let source = frame.source().source?;
        let (mod_name, file) = source.strip_prefix('@')?.split_once('/')?;
        Some(SourceLocation::new(mod_name, file, frame.current_line()?))
    };
    (0..).map_while(move |level| lua.inspect_stack(level, place)).flatten()
}

/// What to write instead, if a line that does not parse uses something from a later Lua.
pub fn syntax_hint(line: &str) -> Option<&'static str> {
    let code = line.split("--").next().unwrap_or(line).replace("~=", "");
    let has = |parts: &[&str]| parts.iter().any(|part| code.contains(part));
    if has(&["goto ", "::"]) {
        Some("there is no goto; use if, break or a function that returns early")
    } else if has(&["<const>", "<close>"]) {
        Some("there is no <const> or <close>; write a plain local")
    } else if has(&["&&", "||"]) {
        Some("write and, or")
    } else if has(&["&", "|", "<<", ">>", "~"]) {
        Some("there are no bitwise operators; use bit32.band, bor, bxor, lshift and rshift")
    } else {
        None
    }
}

/// The innermost message, and the traceback that was taken nearest to it.
fn unwrap(error: &Error) -> (String, &str) {
    match error {
        Error::CallbackError { traceback, cause } => {
            let (message, inner) = unwrap(cause);
            (message, if inner.is_empty() { traceback } else { inner })
        }
        Error::BadArgument { to, pos, name, cause } => {
            let function =
                to.as_deref().map_or(String::new(), |to| format!(" to {}", to.rsplit('.').next().unwrap_or(to)));
            match name.as_deref() {
                Some("self") => (format!("bad call{function}: write a colon before a method's name, not a dot"), ""),
                // Methods are the only named functions, and their first argument is the one before the colon.
                _ => (
                    format!(
                        "bad argument #{}{function}: {}",
                        pos - usize::from(to.is_some() && *pos > 1),
                        unwrap(cause).0
                    ),
                    "",
                ),
            }
        }
        Error::FromLuaConversionError { from, to, .. } => (format!("expected {}, not {from}", to.to_lowercase()), ""),
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => (message.clone(), ""),
        Error::MemoryError(_) => ("the script ran out of memory".into(), ""),
        other => (other.to_string(), ""),
    }
}

/// Splits `mod/file.lua:12: rest`.
fn split_place(text: &str) -> Option<(&str, usize, &str)> {
    let (chunk, rest) = text.split_at(text.lines().next()?.find(".lua:")? + ".lua".len());
    let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
    let line = rest[1..=digits].parse().ok()?;
    // A message may mention a place further on. A file's name can have spaces, but a mod's cannot.
    let is_first = !chunk.contains(": ") && !chunk.split('/').next()?.contains(' ');
    is_first.then(|| (chunk, line, rest[1 + digits..].trim_start_matches(':')))
}
