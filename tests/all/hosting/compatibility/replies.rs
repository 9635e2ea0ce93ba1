//! Whether a reply keeps what the first release's promised.
//!
//! Fields are named by the end of their path, such as `view/status`. An item of a list is `*`.

use noughts_core::View;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::corpus::digest::view_text;

/// Wording, which may change.
const PROSE: [&str; 13] = [
    "error",
    "diagnostics/*/message",
    "diagnostics/*/help",
    "headline",
    "reason",
    "view/status",
    "forbidden",
    "series/score",
    "series/result",
    "sections",
    "variants/*/summary",
    "description",
    "examples",
];

/// What no two runs share. A link holds the port.
const RANDOM_OR_TIMED: [&str; 3] = ["secret", "link", "elapsed_ms"];

/// The lists of a view, whose contents are compared as the corpus of games compares them.
const DRAWN: [&str; 4] = ["view/lines", "view/claims", "view/reserves", "view/scores"];

/// Lists with no promised order.
const UNORDERED: [&str; 9] =
    ["offers", "winners", "agreed", "diagnostics", "people", "presets", "proposals", "rules", "head_to_head"];

/// Lists that may gain items, in any order.
const GROWING: [&str; 1] = ["gestures"];

/// How one reply may differ, besides the ways in which all may.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Leeway {
    /// Fields that keep only their shape.
    varies: Vec<String>,
    /// Lists that may gain items, in any order.
    grows: Vec<String>,
}

impl Leeway {
    /// Every field of `then` must be in `now`, with the same value.
    pub(super) fn compare(&self, path: &str, then: &Value, now: &Value) -> Result<(), String> {
        let is_masked = is_among(path, &PROSE) || is_among(path, &RANDOM_OR_TIMED);
        if is_masked || is_among(path, &DRAWN) || is_among(path, &self.varies) {
            return compare_shapes(path, then, now);
        }
        if is_among(path, &["view"]) {
            compare_drawings(path, then, now)?;
        }
        match (then, now) {
            (Value::Object(_), Value::Object(_)) => {
                compare_fields(path, then, now, |path, then, now| self.compare(path, then, now))
            }
            (Value::Array(then), Value::Array(now)) => self.compare_lists(path, then, now),
            _ if then == now => Ok(()),
            _ => Err(format!("{path} was {then}, and is {now}")),
        }
    }

    fn compare_lists(&self, path: &str, then: &[Value], now: &[Value]) -> Result<(), String> {
        let may_grow = is_among(path, &GROWING) || is_among(path, &self.grows);
        if !may_grow && then.len() != now.len() {
            return Err(format!("{path} had {} items, and has {}: {}", then.len(), now.len(), json!(now)));
        }
        let item_path = format!("{path}/*");
        if !may_grow && !is_among(path, &UNORDERED) {
            return then.iter().zip(now).try_for_each(|(then, now)| self.compare(&item_path, then, now));
        }
        let mut unmatched: Vec<&Value> = now.iter().collect();
        for then in then {
            let index = unmatched.iter().position(|now| self.compare(&item_path, then, now).is_ok());
            unmatched.remove(index.ok_or_else(|| format!("{path} has lost {then}: {}", json!(unmatched)))?);
        }
        Ok(())
    }
}

fn is_among(path: &str, endings: &[impl AsRef<str>]) -> bool {
    endings.iter().filter_map(|ending| path.strip_suffix(ending.as_ref())).any(|start| start.ends_with('/'))
}

fn compare_fields(
    path: &str,
    then: &Value,
    now: &Value,
    compare: impl Fn(&str, &Value, &Value) -> Result<(), String>,
) -> Result<(), String> {
    for (name, then) in then.as_object().unwrap() {
        let path = format!("{path}/{name}");
        compare(&path, then, now.get(name).ok_or_else(|| format!("{path} is gone"))?)?;
    }
    Ok(())
}

/// The same fields and JSON types, whatever the values. One item of a list stands for them all.
fn compare_shapes(path: &str, then: &Value, now: &Value) -> Result<(), String> {
    match (then, now) {
        (Value::Object(_), Value::Object(_)) => compare_fields(path, then, now, compare_shapes),
        (Value::Array(then), Value::Array(items)) => {
            let Some(example) = then.first() else { return Ok(()) };
            let is_kept = items.iter().any(|item| compare_shapes(path, example, item).is_ok());
            if is_kept { Ok(()) } else { Err(format!("{path} has nothing like {example}: {now}")) }
        }
        _ if std::mem::discriminant(then) == std::mem::discriminant(now) => Ok(()),
        _ => Err(format!("{path} was like {then}, and is {now}")),
    }
}

/// A view leaves out what is false or empty, so a cell or a flag that it gains is no mere addition.
fn compare_drawings(path: &str, then: &Value, now: &Value) -> Result<(), String> {
    let text = |view| match View::deserialize(view) {
        Ok(view) => Ok(view_text(&view)),
        Err(error) => Err(format!("{path} is no view: {error}")),
    };
    let then = text(then)?;
    let now = text(now)?;
    if then == now { Ok(()) } else { Err(format!("{path} was `{then}`, and is `{now}`")) }
}

#[test]
fn a_reply_may_gain_fields_and_change_its_wording_but_nothing_else() {
    let then = json!({
        "step": 2,
        "headline": "Ada to move.",
        "moves": ["a1", "b2"],
        "offers": [{ "name": "c1" }, { "name": "c2" }],
        "variants": ["classic"],
        "view": { "cells": { "a1": { "blocked": true } } },
    });
    let leeway = Leeway { grows: vec!["variants".into()], ..Leeway::default() };
    let allows = |field: &str, value: Value| {
        let mut now = then.clone();
        now[field] = value;
        leeway.compare("", &then, &now).is_ok()
    };
    assert!(allows("added", json!(1)));
    assert!(allows("headline", json!("Your move, Ada.")));
    assert!(allows("offers", json!([{ "name": "c2" }, { "name": "c1", "added": 1 }])));
    assert!(allows("variants", json!(["achi", "classic"])));

    assert!(!allows("step", json!(3)));
    assert!(!allows("headline", Value::Null));
    assert!(!allows("moves", json!(["b2", "a1"])));
    assert!(!allows("moves", json!(["a1", "b2", "c3"])));
    assert!(!allows("offers", json!([{ "name": "c1" }, { "name": "c1" }])));
    assert!(!allows("offers", json!([{ "name": "c1" }, { "move": "c2" }])));
    assert!(!allows("variants", json!(["achi"])));
    assert!(!allows("view", json!({ "cells": { "a1": { "blocked": true, "last": true } } })));
}
