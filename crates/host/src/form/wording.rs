//! Values and mistakes as a form words them: with its labels, and none of TOML's spelling.

use noughts_core::text::capital;
use serde_json::{Map, Value};

use crate::error::Diagnostic;
use crate::ruleset::keys::{Key, key};
use crate::ruleset::kind::Kind;

/// What stands for no value, or an empty list.
pub(super) const NOTHING: &str = "None";

/// A name or a choice such as `first-wins`, as a label.
pub(super) fn label_of(name: &str) -> String {
    capital(&name.replace(['-', '_'], " "))
}

/// A value as someone would say it. `kind` is its key's, if that is known.
pub(super) fn in_words(kind: Option<&Kind>, value: &Value) -> String {
    let kind = kind.map(|kind| kind.alternative_for(value));
    let words = match value {
        Value::Null => String::new(),
        Value::Bool(true) => "On".into(),
        Value::Bool(false) => "Off".into(),
        Value::Number(number) => number.to_string(),
        Value::String(choice) if matches!(kind, Some(Kind::Choice { .. })) => label_of(choice),
        Value::String(text) => text.clone(),
        Value::Array(items) => list_in_words(kind, items),
        Value::Object(table) => table_in_words(kind, table),
    };
    if words.is_empty() { NOTHING.into() } else { words }
}

fn list_in_words(kind: Option<&Kind>, items: &[Value]) -> String {
    let item_kind = kind.and_then(Kind::item);
    let may_hold_commas =
        matches!(item_kind, Some(Kind::Text)) || items.iter().any(|item| item.is_array() || item.is_object());
    let separator = if kind.is_some_and(Kind::is_size) {
        " × "
    } else if may_hold_commas {
        "; "
    } else {
        ", "
    };
    items.iter().map(|item| in_words(item_kind, item)).collect::<Vec<_>>().join(separator)
}

fn table_in_words(kind: Option<&Kind>, table: &Map<String, Value>) -> String {
    let mut parts = Vec::new();
    for (name, value) in table {
        let field = kind.and_then(|kind| kind.find_field(name));
        parts.push(match (kind, field) {
            (Some(Kind::Keyed(keyed)), _) => {
                format!("{}: {}", label_of(name), in_words(Some(&keyed.value), value))
            }
            (_, Some(field)) => format!("{}: {}", field.label, in_words(Some(&field.kind), value)),
            _ => format!("{name}: {}", in_words(None, value)),
        });
    }
    parts.join(if matches!(kind, Some(Kind::Table(_))) { ", " } else { "; " })
}

/// A mistake, with each key and field in it called by its label and each value in words.
pub(super) fn reworded(mistake: Diagnostic) -> Diagnostic {
    let own = mistake.key.as_deref().and_then(key);
    let reword = |text: &str| {
        let text = without_assignments(text, own.map(|key| &key.kind));
        with_labels(&with_own_labels(&text, own))
    };
    Diagnostic { message: reword(&mistake.message), help: reword(&mistake.help), ..mistake }
}

/// Labels the key at fault and its fields. They may be ordinary words, so only in backticks.
fn with_own_labels(text: &str, own: Option<&Key>) -> String {
    let Some(own) = own else { return text.into() };
    let label = |name: &str| {
        if name == own.name { Some(own.label) } else { own.kind.find_field(name).map(|field| field.label) }
    };
    let mut reworded = String::new();
    for (index, piece) in text.split('`').enumerate() {
        let is_in_backticks = index % 2 == 1;
        match label(piece).filter(|_| is_in_backticks) {
            Some(label) => reworded += &format!("“{label}”"),
            None => reworded += piece,
        }
    }
    reworded
}

/// Rewrites each `KEY = VALUE`. A name without a section is the key at fault, of kind `own`, or a field of it.
fn without_assignments(text: &str, own: Option<&Kind>) -> String {
    let Some((before, after)) = text.split_once(" = ") else { return text.into() };
    let Some((value, rest)) = leading_value(after) else { return text.into() };
    let lead = before.trim_end_matches(is_in_key);
    let name = &before[lead.len()..];
    let assignment = match key(name).filter(|_| name.contains('.')) {
        Some(key) if lead.ends_with("set ") => format!("{name} to {}", in_words(Some(&key.kind), &value)),
        Some(key) => format!("{name} set to {}", in_words(Some(&key.kind), &value)),
        None => {
            let field = own.and_then(|kind| kind.find_field(name));
            in_words(field.map(|field| &field.kind).or(own), &value)
        }
    };
    [lead, &assignment, &without_assignments(rest, own)].concat()
}

/// The longest start of `text` that is a TOML value, and what follows it.
fn leading_value(text: &str) -> Option<(Value, &str)> {
    let ends = text.char_indices().map(|(start, letter)| start + letter.len_utf8());
    ends.rev().find_map(|end| {
        let value: toml::Value = text[..end].parse().ok()?;
        Some((serde_json::to_value(value).ok()?, &text[text[..end].trim_end().len()..]))
    })
}

fn is_in_key(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '.' | '_' | '-')
}

/// Puts each key's label in place of its name, and drops the backticks round everything else.
fn with_labels(text: &str) -> String {
    let label = |name: &str| match name.strip_prefix("options.") {
        Some(option) => Some(label_of(option)),
        // A key such as `name` is also an ordinary word.
        None => key(name).filter(|_| name.contains(['.', '_'])).map(|key| key.label.into()),
    };
    let mut reworded = String::new();
    for piece in text.split_inclusive(|letter| !is_in_key(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_key(letter) || letter == '.');
        match label(word) {
            Some(label) => reworded += &format!("“{label}”{}", &piece[word.len()..]),
            None => reworded += piece,
        }
    }
    reworded.replace('`', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_become_labels_and_values_become_words() {
        for (written, wanted) in [
            ("use 3 or less, or set board.size = [5, 5]", "use 3 or less, or set “Board size” to 5 × 5"),
            ("or set line.result = \"first-wins\"", "or set “Making a line” to First wins"),
            ("(set board.gravity = false).", "(set “Marks fall” to Off)."),
            (
                "It needs line.length = 5 and board.wrap = false.",
                "It needs “Line length” set to 5 and “Edges join up” set to Off.",
            ),
            ("for example, size = [4, 4]", "for example, 4 × 4"),
            ("`pieces.limit` cannot go with `house_rules`", "“Most marks each” cannot go with “Extra rules”"),
            ("`options.pairs_to_win` must be 1", "“Pairs to win” must be 1"),
            ("`z9` has no name, as 1 = one", "z9 has no name, as 1 = one"),
        ] {
            assert_eq!(reworded(Diagnostic::new(written, "").about("board.size")).message, wanted);
        }
    }
}
