//! Keys that exist only in this crate's tests, with a kind of each shape that the table allows.

use serde_json::{Value, json};

use super::key::Key;
use super::kind::{Field, Keyed, Kind};

pub(super) fn keys() -> Vec<Key> {
    vec![
        Key::new("trial.axes", Kind::Either(vec![Kind::Boolean, Kind::list(axis())]))
            .label("Axes")
            .help("A choice by shape.")
            .example(["rows"]),
        Key::new("trials", Kind::list(rewrite()))
            .label("Rewrites")
            .help("A list of tables, in no section.")
            .example(json!([{ "is": "Meem", "then": "M..m" }])),
        Key::new("trial.step", Kind::Either(vec![step("slide", "reach"), step("rotate", "side")]))
            .label("Step")
            .help("A choice by tag.")
            .example(json!({ "do": "slide", "reach": 2 })),
        Key::new("trial.goal.captured", Kind::number(1..=99))
            .label("Captures to win")
            .help("A key two sections deep.")
            .example(15),
        Key::new("trial.margins", margins())
            .label("Margins")
            .help("A table keyed by a choice.")
            .example(json!({ "rows": 1 })),
    ]
}

fn axis() -> Kind {
    Kind::choice(&["columns", "rows", "layers"])
}

fn margins() -> Kind {
    Kind::Keyed(Box::new(Keyed { name: axis(), value: Kind::number(0..=9), noun: "margin" }))
}

fn field(name: &'static str, label: &'static str, kind: Kind, default: Option<Value>) -> Field {
    Field { name, kind, label, help: "Its help.", default }
}

fn rewrite() -> Kind {
    Kind::Table(vec![
        field("is", "Before", Kind::Text, None),
        field("then", "After", Kind::Text, Some(Value::Null)),
        field("moves", "On moves", Kind::list(Kind::number(1..=99)), Some(json!([]))),
        field("mirrored", "Either way round", Kind::Boolean, Some(json!(true))),
    ])
}

fn step(tag: &str, measure: &'static str) -> Kind {
    Kind::Table(vec![
        field("do", "Do", Kind::choice(&[tag]), None),
        field(measure, "How far", Kind::number(1..=9), Some(json!(1))),
    ])
}
