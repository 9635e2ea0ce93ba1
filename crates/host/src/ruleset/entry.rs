//! A key with its value, and where that was written.

use serde_json::{Map, Value};

use super::keys::{FORMAT, Key, toml_text};
use super::kind::{Kind, is_none};
use crate::error::{Diagnostic, Place};

/// A key and its value.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: String,
    pub(crate) value: Value,
    /// Where the value was written. Frozen rules have no file.
    pub(crate) place: Option<Place>,
}

impl Entry {
    /// An entry that is in no file.
    pub(crate) fn new(key: &str, value: Value) -> Entry {
        Entry { key: key.into(), value, place: None }
    }

    /// An entry for each of a plugin's options.
    pub(crate) fn options(options: &Map<String, Value>, place: Option<&Place>) -> Vec<Entry> {
        let entry = |(name, value): (&String, &Value)| Entry {
            key: format!("options.{name}"),
            value: value.clone(),
            place: place.cloned(),
        };
        options.iter().map(entry).collect()
    }

    /// The place of one string in a list, or else of the whole value.
    pub(crate) fn place_of(&self, item: &str) -> Option<Place> {
        let place = self.place.clone()?;
        let written = place.source.text.get(place.span.clone())?.to_ascii_lowercase();
        let found = ['"', '\'']
            .iter()
            .find_map(|quote| written.find(&format!("{quote}{}{quote}", item.to_ascii_lowercase())));
        let span = found.map(|at| place.span.start + at..place.span.start + at + item.len() + 2);
        Some(Place { span: span.unwrap_or(place.span), source: place.source })
    }

    /// The value in its canonical spelling, or what is wrong with it.
    pub(crate) fn read_as(&self, kind: &Kind, example: &Value) -> Result<Value, Box<Diagnostic>> {
        kind.read(&self.value).ok_or_else(|| {
            let name = self.key.rsplit('.').next().unwrap_or_default();
            let help = match kind.guess(&self.value) {
                Some(guess) => format!("did you mean {name} = {}?", toml_text(&guess)),
                None if matches!(kind, Kind::Size) && self.value.is_i64() => {
                    format!(
                        "write size = [{0}, {0}] for a square board, or size = [{0}] for one row",
                        self.value
                    )
                }
                None => format!("for example, {name} = {}", toml_text(example)),
            };
            let message = format!("`{}` must be {}", self.key, kind.expectation());
            Box::new(Diagnostic::new(message, help).at(self.place.clone()).about(&self.key))
        })
    }

    /// Checks the value against its key. Options are checked later, by their plugin.
    pub(crate) fn checked(self, key: &Key) -> Result<Entry, Box<Diagnostic>> {
        let is_free_text = matches!(key.name, "name" | "summary");
        let value = match self.value.as_i64() {
            Some(format) if key.name == "format" && format > FORMAT => {
                let message = format!(
                    "this ruleset is in format {format}, and this noughts reads up to format {FORMAT}"
                );
                return Err(Box::new(
                    Diagnostic::new(message, "upgrade noughts").at(self.place).about(key.name),
                ));
            }
            _ if is_none(&self.value) && !is_free_text => key.unset(),
            _ => self.read_as(&key.kind, &key.example)?,
        };
        Ok(Entry { value, ..self })
    }
}
