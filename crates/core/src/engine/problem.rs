//! A mistake in a ruleset's keys.

/// A mistake in some rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The keys involved, the likeliest culprit first.
    pub keys: Vec<&'static str>,
    /// The entry of a list that is at fault.
    pub item: Option<String>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
}

impl Problem {
    pub(crate) fn new(keys: &[&'static str], message: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem { keys: keys.into(), item: None, message: message.into(), help: help.into() }
    }

    pub(crate) fn at(self, item: &str) -> Problem {
        Problem { item: Some(item.into()), ..self }
    }
}
