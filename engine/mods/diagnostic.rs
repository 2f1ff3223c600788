//! How a mistake in a mod is told: which mod, file and line, and what would have worked.

use std::fmt;

/// A place in a mod.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceLocation {
    pub mod_name: String,
    pub file: String,
    /// Counted from 1; 0 stands for the file as a whole.
    pub line: usize,
}

impl SourceLocation {
    pub fn new(mod_name: &str, file: &str, line: usize) -> Self {
        Self { mod_name: mod_name.into(), file: file.into(), line }
    }

    pub fn at_line(&self, line: usize) -> Self {
        Self { line, ..self.clone() }
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        let SourceLocation { mod_name, file, line } = self.clone();
        Fault { mod_name, file, line, cause: cause.into(), traceback: Vec::new() }
    }
}

impl fmt::Display for SourceLocation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}:{}", self.mod_name, self.file, self.line)
    }
}

/// A mistake in a mod, found while it loaded or while it ran.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// The mod's name, or its folder if the name could not be read.
    pub mod_name: String,
    /// The file within the mod. It is empty if the fault is in no one file.
    pub file: String,
    /// The line, counted from 1, or 0 if the fault is in no one line.
    pub line: usize,
    /// What went wrong.
    pub cause: String,
    /// The Lua calls that led there, innermost first.
    pub traceback: Vec<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "mod {}: ", self.mod_name)?;
        match (self.file.as_str(), self.line) {
            ("", _) => {}
            (file, 0) => write!(out, "{file}: ")?,
            (file, line) => write!(out, "{file}:{line}: ")?,
        }
        out.write_str(&self.cause)?;
        if !self.traceback.is_empty() {
            out.write_str("\n  traceback:")?;
        }
        self.traceback.iter().try_for_each(|frame| write!(out, "\n    {frame}"))
    }
}

impl std::error::Error for Fault {}

/// Says that there is no `what` called `name`, and offers the nearest of `known`, or else lists them.
pub fn unknown_name<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let name: String = name.chars().take(80).collect();
    let known: Vec<String> = known.into_iter().map(|known| known.as_ref().to_owned()).collect();
    let bare = |id: &str| id.rsplit(':').next().unwrap_or(id).to_lowercase();
    let likeness = |candidate: &&String| strsim::jaro_winkler(&bare(&name), &bare(candidate));
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(&nearest) > 0.78 => format!("unknown {what} '{name}'; did you mean '{nearest}'?"),
        Some(_) => format!("unknown {what} '{name}'; the choices are {}", known.join(", ")),
        None => format!("unknown {what} '{name}'; there are none"),
    }
}

/// Text from a mod or a file, with nothing left in it that a terminal would obey.
pub fn plain_text(text: &str) -> String {
    let is_order = |character: char| character.is_control() && character != '\n' && character != '\t';
    text.chars().map(|character| if is_order(character) { char::REPLACEMENT_CHARACTER } else { character }).collect()
}
