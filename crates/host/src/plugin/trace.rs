//! Which calls to a plugin are reported, and how.

use std::collections::BTreeSet;
use std::str::FromStr;

use noughts_core::text::{excerpt, list};
use serde::Serialize;
use serde_json::Value;

/// Every call that a plugin can be made or can make.
const CALLS: [&str; 27] = [
    "about",
    "configure",
    "start",
    "play",
    "describe",
    "parse",
    "view",
    "picture",
    "play-out",
    "odds",
    "tell",
    "known",
    "secrecy",
    "set-up",
    "moves",
    "refusal",
    "forbid",
    "after-move",
    "judge",
    "counters",
    "notes",
    "name",
    "find",
    "neighbours",
    "rays",
    "lines",
    "lines-through",
];
/// Those that change nothing in a game, or that come by the hundred.
const NOISE: [&str; 10] =
    ["about", "configure", "describe", "play-out", "counters", "name", "find", "neighbours", "rays", "start"];
const LONGEST_VALUE: usize = 600;

/// What `--trace` shows. The default is every call, without its arguments, and the log.
#[derive(Clone, Debug, Default)]
pub struct TraceFilter {
    /// With none named, all are shown.
    calls: Option<BTreeSet<&'static str>>,
    pub(super) shows_values: bool,
    is_quiet: bool,
}

impl FromStr for TraceFilter {
    type Err = String;

    /// Words with commas between them.
    fn from_str(text: &str) -> Result<TraceFilter, String> {
        let mut filter = TraceFilter::default();
        for word in text.split(',').map(|word| word.trim().replace('_', "-")) {
            match (word.as_str(), CALLS.iter().find(|call| **call == word)) {
                ("calls", _) => {}
                ("values", _) => filter.shows_values = true,
                ("quiet", _) => filter.is_quiet = true,
                ("log", _) => _ = filter.calls.get_or_insert_default(),
                (_, Some(call)) => _ = filter.calls.get_or_insert_default().insert(call),
                (_, None) => {
                    let calls = list(CALLS, "and");
                    return Err(format!(
                        "`{}` is not values, quiet, log or a call; the calls are {calls}",
                        excerpt(&word)
                    ));
                }
            }
        }
        Ok(filter)
    }
}

impl TraceFilter {
    pub(super) fn shows(&self, call: &str) -> bool {
        match &self.calls {
            Some(calls) => calls.contains(call),
            None => !(self.is_quiet && NOISE.contains(&call)),
        }
    }

    /// The arguments of a call, as they follow its name. They must be written before the call uses them up.
    pub(super) fn arguments(&self, arguments: &impl Serialize) -> String {
        if !self.shows_values {
            return String::new();
        }
        let Ok(Value::Array(arguments)) = serde_json::to_value(arguments) else { return "()".into() };
        let written = arguments.into_iter().map(|argument| shortened(&readable(as_state(argument))));
        format!("({})", Vec::from_iter(written).join(", "))
    }

    /// What follows "returned". `None` if the call is not worth a line.
    pub(super) fn reply(&self, reply: &impl Serialize) -> Option<String> {
        let reply = serde_json::to_value(reply).unwrap_or_default();
        if self.is_quiet && says_nothing(&reply) {
            return None;
        }
        Some(if self.shows_values { format!(" {}", shortened(&readable(reply))) } else { String::new() })
    }
}

fn says_nothing(reply: &Value) -> bool {
    match reply {
        Value::Null => true,
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(says_nothing),
        _ => false,
    }
}

/// JSON that crossed as text or as a state's bytes is shown as it was written.
fn readable(value: Value) -> Value {
    match value {
        Value::String(text) if text.starts_with('{') => {
            serde_json::from_str(&text).unwrap_or(Value::String(text))
        }
        Value::Object(fields) => {
            let field = |(name, value): (String, Value)| {
                let is_state = name == "state" || name == "memory";
                (name, readable(if is_state { as_state(value) } else { value }))
            };
            fields.into_iter().map(field).collect()
        }
        other => other,
    }
}

/// The JSON that a list of bytes spells, if it spells any.
fn as_state(value: Value) -> Value {
    let bytes: Vec<u8> = serde_json::from_value(value.clone()).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or(value)
}

fn shortened(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
