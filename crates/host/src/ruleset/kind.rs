//! The types that a ruleset's values can have. Checking and the JSON Schema both come from here.

use noughts_core::Mark;
use noughts_core::grid::MAX_CELLS;
use noughts_core::notation::split_moves;
use noughts_core::text::{clean, list, number};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::nearest;

pub(crate) const LONGEST_TEXT: usize = 2000;

/// The type of a key, or of a plugin's option.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Kind {
    Boolean,
    Integer {
        min: i64,
        max: i64,
    },
    Choice {
        choices: Vec<String>,
    },
    Text,
    #[serde(skip)]
    NumberOrText,
    #[serde(skip)]
    Texts,
    #[serde(skip)]
    Size,
    #[serde(skip)]
    Placements,
    #[serde(skip)]
    Cells,
    #[serde(skip)]
    Shapes,
    #[serde(skip)]
    CellsByMark,
    #[serde(skip)]
    HouseRules,
}

impl Kind {
    /// The value in its one canonical spelling, if it is of this kind.
    pub(crate) fn read(&self, value: &Value) -> Option<Value> {
        let text = value.as_str().map(str::trim);
        let each = |read: &dyn Fn(&Value) -> Option<Value>| match value {
            Value::Array(items) => items.iter().map(read).collect(),
            lone => Some(json!([read(lone)?])),
        };
        match self {
            Kind::Boolean => value.as_bool().or_else(|| text?.to_lowercase().parse().ok()).map(Value::from),
            Kind::Integer { min, max } => {
                let number = value.as_i64().or_else(|| text?.parse().ok());
                number.filter(|number| (*min..=*max).contains(number)).map(Value::from)
            }
            Kind::Choice { choices } => {
                let plain = |choice: &str| choice.to_lowercase().replace([' ', '_'], "-");
                let wanted = plain(text?);
                choices.iter().find(|choice| plain(choice) == wanted).map(|choice| json!(choice))
            }
            Kind::Text => {
                text.filter(|text| text.chars().count() <= LONGEST_TEXT).map(|text| json!(clean(text)))
            }
            Kind::NumberOrText => value
                .as_u64()
                .or_else(|| text?.parse().ok())
                .map(Value::from)
                .or_else(|| Kind::Text.read(value)),
            Kind::Texts => each(&|item| Kind::Text.read(item)),
            Kind::Size => read_size(value),
            Kind::Placements => {
                let numbers = text.and_then(|text| numbers_in(text, &[','])).unwrap_or_else(|| value.clone());
                let counts = numbers.as_array().cloned().unwrap_or_else(|| vec![numbers]);
                let count = Kind::Integer { min: 1, max: 1000 };
                counts
                    .iter()
                    .map(|item| count.read(item))
                    .collect::<Option<Value>>()
                    .filter(|_| !counts.is_empty())
            }
            Kind::Cells => match text {
                Some(text) => {
                    Some(json!(split_moves(&text.to_lowercase(), !text.contains(char::is_alphabetic))))
                }
                None => each(&|item| Some(json!(item.as_str()?.trim().to_lowercase()))),
            },
            Kind::Shapes => value
                .as_array()?
                .iter()
                .map(|shape| shape.as_array().and_then(|_| Kind::Cells.read(shape)))
                .collect(),
            Kind::CellsByMark => {
                let entry = |(mark, cells): (&String, &Value)| {
                    let cells = if is_none(cells) { json!([]) } else { Kind::Cells.read(cells)? };
                    Some((mark.parse::<Mark>().ok()?.to_string(), cells))
                };
                value.as_object()?.iter().map(entry).collect::<Option<Map<_, _>>>().map(Value::Object)
            }
            Kind::HouseRules => each(&|item| match item {
                Value::String(plugin) => Some(json!({ "plugin": plugin })),
                Value::Object(entry) => {
                    let is_known = |(key, value): (&String, &Value)| {
                        (key == "plugin" && value.is_string()) || (key == "options" && value.is_object())
                    };
                    (entry.contains_key("plugin") && entry.iter().all(is_known)).then(|| item.clone())
                }
                _ => None,
            }),
        }
    }

    /// What a value of this kind looks like, to finish "`key` must be …".
    pub(crate) fn expectation(&self) -> String {
        match self {
            Kind::Boolean => "true or false".into(),
            Kind::Integer { min, max } if min == max => min.to_string(),
            Kind::Integer { min, max } => format!("a whole number from {min} to {max}"),
            Kind::Choice { choices } => list(choices.iter().map(|choice| format!("\"{choice}\"")), "or"),
            Kind::Text => format!("text in quotes, of up to {LONGEST_TEXT} characters"),
            Kind::NumberOrText => "a whole number, or text in quotes".into(),
            Kind::Texts => "a list of texts in quotes".into(),
            Kind::Size => format!("one to four lengths from 1 to {MAX_CELLS}, or \"unbounded\""),
            Kind::Placements => "a list of whole numbers from 1 to 1000".into(),
            Kind::Cells => "a list of squares in quotes".into(),
            Kind::Shapes => "a list of shapes, each a list of squares".into(),
            Kind::CellsByMark => "a table that gives the squares of X, O, Y or Z".into(),
            Kind::HouseRules => "a list of names, paths, or tables with `plugin` and `options`".into(),
        }
    }

    /// The value that `wrong` was probably meant to be.
    pub(crate) fn guess(&self, wrong: &Value) -> Option<Value> {
        match self {
            Kind::Choice { choices } => {
                nearest(wrong.as_str()?, choices.iter().map(String::as_str)).map(Value::from)
            }
            Kind::Integer { .. } => {
                let word = wrong.as_str()?.trim().to_lowercase();
                self.read(&(1..=10).find(|&count| number(count) == word)?.into())
            }
            Kind::Boolean => match wrong.as_str()?.to_lowercase().as_str() {
                "yes" | "on" => Some(true.into()),
                "no" | "off" => Some(false.into()),
                _ => None,
            },
            _ => None,
        }
    }

    pub(crate) fn schema(&self) -> Value {
        let strings = json!({ "type": "array", "items": { "type": "string" } });
        match self {
            Kind::Boolean => json!({ "type": "boolean" }),
            Kind::Integer { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
            Kind::Choice { choices } => json!({ "type": "string", "enum": choices }),
            Kind::Text => json!({ "type": "string", "maxLength": LONGEST_TEXT }),
            Kind::NumberOrText => json!({ "type": ["integer", "string"] }),
            Kind::Texts | Kind::Cells => strings,
            Kind::Size => json!({
                "type": ["array", "string"],
                "items": { "type": "integer", "minimum": 1, "maximum": MAX_CELLS },
                "minItems": 1,
                "maxItems": 4,
            }),
            Kind::Placements => {
                json!({ "type": "array", "items": { "type": "integer", "minimum": 1, "maximum": 1000 }, "minItems": 1 })
            }
            Kind::Shapes => json!({ "type": "array", "items": strings }),
            Kind::CellsByMark => {
                json!({ "type": "object", "propertyNames": { "enum": Mark::ALL }, "additionalProperties": strings })
            }
            Kind::HouseRules => json!({ "type": "array", "items": {
                "type": ["string", "object"],
                "properties": { "plugin": { "type": "string" }, "options": { "type": "object" } },
                "required": ["plugin"],
                "additionalProperties": false,
            } }),
        }
    }
}

/// Whether a value is the word that unsets a key.
pub(crate) fn is_none(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case("none"))
}

fn read_size(value: &Value) -> Option<Value> {
    let axes = match value {
        Value::String(text) if text.trim().eq_ignore_ascii_case("unbounded") => {
            return Some(json!("unbounded"));
        }
        Value::String(text) => numbers_in(&text.to_lowercase().replace("by", "x"), &['x', '×', '*', ','])?,
        other => other.clone(),
    };
    let length = Kind::Integer { min: 1, max: MAX_CELLS as i64 };
    axes.as_array()
        .filter(|axes| (1..=4).contains(&axes.len()))?
        .iter()
        .map(|axis| length.read(axis))
        .collect()
}

fn numbers_in(text: &str, separators: &[char]) -> Option<Value> {
    text.split(separators).map(|number| number.trim().parse::<i64>().ok().map(Value::from)).collect()
}
