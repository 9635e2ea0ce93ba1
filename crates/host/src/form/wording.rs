//! Values and mistakes as a form words them: with its labels, and none of TOML's spelling.

use noughts_core::text::capital;
use serde_json::Value;

use crate::error::Diagnostic;
use crate::ruleset::keys::key;
use crate::ruleset::kind::Kind;

/// What stands for no value, or an empty list.
pub(super) const NOTHING: &str = "None";

/// A name or a choice such as `first-wins`, as a label.
pub(super) fn label_of(name: &str) -> String {
    capital(&name.replace(['-', '_'], " "))
}

/// A value as someone would say it. `kind` is its key's, if that is known.
pub(super) fn in_words(kind: Option<&Kind>, value: &Value) -> String {
    let joined = |items: &[Value], separator| {
        items.iter().map(|item| in_words(None, item)).collect::<Vec<_>>().join(separator)
    };
    let words = match (kind, value) {
        (_, Value::Null) => String::new(),
        (_, Value::Bool(true)) => "On".into(),
        (_, Value::Bool(false)) => "Off".into(),
        (_, Value::Number(number)) => number.to_string(),
        (Some(Kind::Choice { .. } | Kind::Size), Value::String(choice)) => label_of(choice),
        (_, Value::String(text)) => text.clone(),
        (Some(Kind::Size), Value::Array(axes)) => joined(axes, " × "),
        (Some(Kind::Shapes | Kind::Texts), Value::Array(items)) => joined(items, "; "),
        (_, Value::Array(items)) => joined(items, ", "),
        (_, Value::Object(entries)) => {
            let entries = entries.iter().map(|(name, value)| format!("{name}: {}", in_words(None, value)));
            entries.collect::<Vec<_>>().join("; ")
        }
    };
    if words.is_empty() { NOTHING.into() } else { words }
}

/// A mistake, with each key in it called by its label and each value in words.
pub(super) fn reworded(mistake: Diagnostic) -> Diagnostic {
    let kind = mistake.key.as_deref().and_then(key).map(|key| &key.kind);
    let reword = |text: &str| with_labels(&without_assignments(text, kind));
    Diagnostic { message: reword(&mistake.message), help: reword(&mistake.help), ..mistake }
}

/// Rewrites each `KEY = VALUE`. A key without its section is the field's own, of kind `own`.
fn without_assignments(text: &str, own: Option<&Kind>) -> String {
    let Some((before, after)) = text.split_once(" = ") else { return text.into() };
    let Some((value, rest)) = leading_value(after) else { return text.into() };
    let lead = before.trim_end_matches(is_in_key);
    let name = &before[lead.len()..];
    let assignment = match key(name).filter(|_| name.contains('.')) {
        Some(key) if lead.ends_with("set ") => format!("{name} to {}", in_words(Some(&key.kind), &value)),
        Some(key) => format!("{name} set to {}", in_words(Some(&key.kind), &value)),
        None => in_words(own, &value),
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
