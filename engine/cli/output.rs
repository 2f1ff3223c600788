//! What commands print. Text from mods passes through here, and is never an order to the terminal.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::Event;
use crate::mods::plain_text;
use crate::solve::Figures;

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn warn(text: &str) {
    writeln!(io::stderr(), "{}", plain_text(text)).ok();
}

static IS_STDOUT_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has gone, as `head` does.
pub fn is_stdout_closed() -> bool {
    IS_STDOUT_CLOSED.load(Ordering::Relaxed)
}

/// Writes and flushes `bytes`. A closed pipe is not an error, so the command still writes its files and its status.
pub fn write_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_STDOUT_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result,
    }
}

/// Writes a line to standard output, at once.
pub fn say(text: &str) -> io::Result<()> {
    write_stdout((plain_text(text) + "\n").as_bytes())
}

/// A line of JSON.
pub fn json_bytes(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).unwrap_or_default();
    line.push(b'\n');
    line
}

pub fn json(value: &impl Serialize) -> io::Result<()> {
    write_stdout(&json_bytes(value))
}

/// The end of a line that sums a maze up.
pub fn figures(Figures { dead_ends, junctions, random_walk, .. }: &Figures) -> String {
    let walk = random_walk.map(|steps| format!(", {steps:.1} steps for a random walker")).unwrap_or_default();
    format!("; {dead_ends} dead ends, {junctions} junctions{walk}")
}

/// Passes on what a script printed, or how it failed. Returns whether the event was a failure.
pub fn log(event: &Event) -> bool {
    match event {
        Event::Printed { place, text } => warn(&format!("{place}: {text}")),
        Event::RecordingEnded(why) => warn(&format!("The replay of this run ends here: {why}.")),
        Event::Fault(fault) => warn(&format!("error: {fault}")),
        _ => {}
    }
    matches!(event, Event::Fault(_))
}

/// A report as `--json` prints it and the telemetry log keeps it.
pub fn json_line(figures: &Map<String, Value>, seed: u64) -> Value {
    figures.clone().into_iter().chain([("seed".into(), seed.into())]).collect()
}

/// Prints a mode's report, as JSON or for people.
pub fn report(figures: &Map<String, Value>, seed: u64, json: bool) -> io::Result<()> {
    if json {
        return say(&json_line(figures, seed).to_string());
    }
    let figure = |key: &str| figures.get(key).map_or_else(|| "?".into(), for_people);
    let is_detail = |key: &str| !["level", "outcome", "hash", "reason"].contains(&key);
    let details = figures.iter().filter(|(key, value)| is_detail(key) && !value.is_object());
    let details: Vec<String> = details.map(|(key, value)| format!("{key} {}", for_people(value))).collect();
    say(&format!("level {} {}: {}", figure("level"), figure("outcome"), details.join(", ")))?;
    figures
        .get("reason")
        .and_then(Value::as_str)
        .filter(|reason| !reason.is_empty())
        .map_or(Ok(()), |reason| say(&format!("  {reason}")))
}

fn for_people(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => format!("{:.2}", number.as_f64().unwrap_or_default()),
        Value::Array(items) => format!("[{}]", items.iter().map(for_people).collect::<Vec<_>>().join(" ")),
        other => other.to_string(),
    }
}

/// A word as it can be pasted into a shell.
pub fn for_shell(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "/._-:=,".contains(letter));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
