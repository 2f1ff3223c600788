//! The error of parsing an enum from its name.

/// A name that is not one of an enum's.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} '{name}'; the choices are {}", .choices.join(", "))]
#[non_exhaustive]
pub struct UnknownName {
    /// What was being named, such as `algorithm`.
    pub kind: &'static str,
    /// The text that was given.
    pub name: String,
    /// The names that would have been accepted.
    pub choices: Vec<&'static str>,
}

impl UnknownName {
    pub(crate) fn new(kind: &'static str, name: &str, choices: impl Into<Vec<&'static str>>) -> Self {
        Self { kind, name: name.into(), choices: choices.into() }
    }
}
