//! The house rules that the menu offers. Each is a ruleset key, so the library judges what fits.

use noughts_core::Rules;
use noughts_host::Variant;
use serde_json::Value;

/// The values of a key that is ticked or not: first without the tick.
const TICK: &[&str] = &["false", "true"];

/// Each rule's label, key and values.
const RULES: [(&str, &str, &[&str]); 9] = [
    (
        "Board size",
        "board.size",
        &["3x3", "4x4", "5x5", "6x6", "7x6", "9x9", "15x15", "19x19", "3x3x3", "4x4x4", "unbounded"],
    ),
    ("Marks in a line", "line.length", &["3", "4", "5", "6"]),
    ("Diagonals count", "line.diagonals", TICK),
    ("Lines wrap round the edges", "board.wrap", TICK),
    ("Marks fall down", "board.gravity", TICK),
    ("A line makes you", "line.result", &["win", "lose", "score"]),
    ("Who starts the next game", "series.first", &["alternate", "loser", "winner", "fixed"]),
    ("Takebacks allowed", "table.takebacks", TICK),
    ("Hints allowed", "table.hints", TICK),
];

/// A house rule, and the values that it could take while the others stay as they are.
#[derive(Clone)]
pub(super) struct HouseRule {
    pub(super) label: &'static str,
    pub(super) key: &'static str,
    pub(super) values: Vec<String>,
    pub(super) current: usize,
}

impl HouseRule {
    /// The rules of `variant` that could be changed. `unchanged` is the same variant before any
    /// change, and `loads` tries one assignment.
    pub(super) fn offered(
        variant: &Variant,
        unchanged: &Variant,
        loads: impl Fn(String) -> bool,
    ) -> Vec<HouseRule> {
        let rule = |(label, key, usual): (&'static str, &'static str, &[&str])| {
            let now = spell(variant.frozen().value(key));
            let mut values: Vec<String> = usual.iter().map(|&value| value.into()).collect();
            // An unusual value of the game's own stays on offer, so that a change can be undone.
            for own in [spell(unchanged.frozen().value(key)), now.clone()] {
                if !values.contains(&own) {
                    values.insert(0, own);
                }
            }
            values.retain(|value| *value == now || loads(format!("{key}={value}")));
            let current = values.iter().position(|value| *value == now)?;
            (values.len() > 1).then_some(HouseRule { label, key, values, current })
        };
        RULES.into_iter().filter(|(_, key, _)| makes_a_difference(key, variant)).filter_map(rule).collect()
    }

    /// The current value, for a rule that takes no tick.
    pub(super) fn value_in_words(&self) -> &str {
        match self.values[self.current].as_str() {
            "true" => "on",
            "false" => "off",
            other => other,
        }
    }

    /// Whether the rule is ticked, if it is the kind that takes a tick.
    pub(super) fn tick(&self) -> Option<bool> {
        let takes_a_tick = self.values.iter().all(|value| TICK.contains(&value.as_str()));
        self.values[self.current].parse().ok().filter(|_| takes_a_tick)
    }
}

/// Some keys load with every game, though a game may take no notice of them.
fn makes_a_difference(key: &str, variant: &Variant) -> bool {
    match key {
        "series.first" => variant.has_starter(),
        "table.takebacks" => !variant.rules().has_secrets(),
        _ => true,
    }
}

/// A value as an assignment spells it.
fn spell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "[]".into(),
        Value::Array(items) => {
            let separator = if items.iter().all(Value::is_number) { "x" } else { ", " };
            items.iter().map(spell).collect::<Vec<_>>().join(separator)
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_size_is_spelt_with_x_and_a_list_of_choices_with_commas() {
        assert_eq!(spell(&json!([7, 6])), "7x6");
        assert_eq!(spell(&json!(["columns", "rows"])), "columns, rows");
        assert_eq!(spell(&json!([])), "[]");
    }
}
