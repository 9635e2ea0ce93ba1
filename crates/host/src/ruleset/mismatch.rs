//! How a value fails to be of its kind, and that in words.

use noughts_core::text::excerpt;
use serde_json::Value;

use super::kind::{Field, Kind, field_names, toml_text};
use super::spans::Step;
use crate::error::{Diagnostic, nearest};

/// One thing that is wrong with a value, or with something inside it.
#[derive(Debug)]
pub(crate) struct Mismatch<'kind> {
    /// From the whole value down to the part that is wrong.
    pub(super) path: Vec<Step>,
    pub(super) cause: Cause<'kind>,
}

#[derive(Debug)]
pub(super) enum Cause<'kind> {
    WrongValue {
        /// The kind of the innermost field on the path. With no field there, the key's own applies.
        field_kind: Option<&'kind Kind>,
        /// What was probably meant.
        guess: Option<Value>,
    },
    /// The path ends in a name that is not among a keyed table's choices.
    WrongName { table: &'kind Kind, guess: Option<Value> },
    /// The path ends in a name that is none of these.
    UnknownField(&'kind [Field]),
    /// The path ends at a table that lacks this.
    MissingField(&'kind Field),
}

impl<'kind> Mismatch<'kind> {
    pub(super) fn wrong_value(guess: Option<Value>) -> Mismatch<'kind> {
        Mismatch { path: Vec::new(), cause: Cause::WrongValue { field_kind: None, guess } }
    }

    /// The same, as seen from the list that holds the value.
    pub(super) fn in_item(mut self, index: usize) -> Mismatch<'kind> {
        self.path.insert(0, Step::Item(index));
        self
    }

    /// The same, as seen from the table that holds the value.
    pub(super) fn in_field(mut self, name: &str, kind: &'kind Kind) -> Mismatch<'kind> {
        self.path.insert(0, Step::Name(name.into()));
        if let Cause::WrongValue { field_kind, .. } = &mut self.cause {
            field_kind.get_or_insert(kind);
        }
        self
    }

    pub(super) fn has_guess(&self) -> bool {
        matches!(self.cause, Cause::WrongValue { guess: Some(_), .. })
    }

    /// Whether the name at the end of the path is at fault, and not its value.
    pub(super) fn is_in_name(&self) -> bool {
        matches!(self.cause, Cause::WrongName { .. } | Cause::UnknownField(_))
    }

    /// The cause and the remedy. The value is that of `key`, which is of this `kind`, and `advice`
    /// is the remedy where there is no better one.
    pub(super) fn describe(&self, key: &str, kind: &Kind, advice: &str) -> Diagnostic {
        // A wrong item is told in terms of its list, which has a name.
        let last_name = self.path.iter().enumerate().rev().find_map(|(index, step)| match step {
            Step::Name(name) => Some((index, name.as_str())),
            Step::Item(_) => None,
        });
        let (to_table, to_field, name) = match last_name {
            Some((index, name)) => (&self.path[..index], &self.path[..=index], name),
            None => (&[][..], &[][..], key.rsplit('.').next().unwrap_or(key)),
        };
        match &self.cause {
            Cause::WrongValue { field_kind, guess } => {
                let expected = field_kind.unwrap_or(kind).expectation();
                let is_item = to_field.len() < self.path.len();
                let help = match guess {
                    Some(guess) if is_item => format!("did you mean {}?", toml_text(guess)),
                    Some(guess) => format!("did you mean {name} = {}?", toml_text(guess)),
                    None => advice.into(),
                };
                Diagnostic::new(format!("{} must be {expected}", whereabouts(key, to_field)), help)
            }
            Cause::WrongName { table, guess } => {
                let help = match guess.as_ref().and_then(Value::as_str) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => advice.into(),
                };
                Diagnostic::new(
                    format!("{} must be {}", whereabouts(key, to_table), table.expectation()),
                    help,
                )
            }
            Cause::UnknownField(fields) => {
                let help = match nearest(name, fields.iter().map(|field| field.name)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("it can have {}", field_names(fields)),
                };
                Diagnostic::new(
                    format!("{} cannot have `{}`", whereabouts(key, to_table), excerpt(name)),
                    help,
                )
            }
            Cause::MissingField(field) => {
                let message = format!("{} needs `{}`", whereabouts(key, &self.path), field.name);
                Diagnostic::new(message, format!("give it {}; {advice}", field.kind.expectation()))
            }
        }
    }
}

/// Such as "`options` in entry 2 of `house_rules`".
fn whereabouts(key: &str, path: &[Step]) -> String {
    let mut words = format!("`{key}`");
    for step in path {
        words = match step {
            Step::Item(index) => format!("entry {} of {words}", index + 1),
            Step::Name(name) => format!("`{}` in {words}", excerpt(name)),
        };
    }
    words
}
