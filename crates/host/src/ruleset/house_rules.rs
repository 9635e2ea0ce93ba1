//! What a house rule is told of a ruleset, and so which keys it can be combined with.

use noughts_core::engine::{Engine, Settings};
use noughts_core::grid::Spec;
use noughts_core::text::list;
use serde_json::{Map, Value, json};

use super::draft::Draft;
use super::frozen::Frozen;
use super::keys::{KEYS, Scope};
use super::ranges::ranges_in;
use crate::error::Diagnostic;

/// The keys of plugin interface 1.0.0. A plugin may refuse any other, so the list never grows.
const TOLD: [&str; 29] = [
    "board.size",
    "board.count",
    "board.wrap",
    "board.gravity",
    "board.blocked",
    "line.length",
    "line.diagonals",
    "line.overline",
    "line.result",
    "line.extra",
    "line.losing_length",
    "players.count",
    "players.marks",
    "turn.placements",
    "pieces.limit",
    "pieces.then",
    "opening.marks",
    "opening.banned",
    "opening.swap",
    "end.full_board",
    "end.repetitions",
    "end.move_limit",
    "series.first",
    "series.keep_marks",
    "series.first_to",
    "table.takebacks",
    "table.hints",
    "table.move_seconds",
    "table.game_seconds",
];

/// Those of them that hold lists of squares.
const WITH_SQUARES: [&str; 4] = ["board.blocked", "line.extra", "opening.marks", "opening.banned"];

/// Each house rule gets its own copy of every square that a range stands for.
const MOST_SPELT_OUT: usize = 50_000;

/// The keys that give a game other pieces than marks.
const PIECE_SETS: [&str; 4] = ["pieces.letters", "pieces.traits", "pieces.sizes", "pieces.neutral"];

/// The keys that come between a player and the board.
const UNFORESEEN: [&str; 3] = ["chance.picks", "chance.miss_percent", "hidden.marks"];

/// These only say where marks go and who puts them there, which a house rule need not know.
const HARMLESS: [&str; 2] = ["turn.where", "opening.protocol"];

/// Every key that the engine plays by, set or not, for a rule that is not of the first interface.
pub(crate) fn all_keys_for_house_rules(frozen: &Frozen, engine: &Engine) -> Map<String, Value> {
    let mut keys = keys_for_house_rules(frozen, engine);
    for key in KEYS.iter().filter(|key| key.scope == Scope::Grid) {
        keys.entry(key.name).or_insert_with(|| frozen.value(key.name).clone());
    }
    keys
}

/// The keys that any house rule is told, set or not. It knows no ranges or regions, so it gets their squares.
pub(crate) fn keys_for_house_rules(frozen: &Frozen, engine: &Engine) -> Map<String, Value> {
    let mut keys: Map<String, Value> =
        TOLD.iter().map(|&name| (name.into(), frozen.value(name).clone())).collect();
    for name in WITH_SQUARES {
        spell_out(&mut keys[name], engine);
    }
    keys
}

fn spell_out(value: &mut Value, engine: &Engine) {
    if let Ok(squares) = serde_json::from_value::<Vec<String>>(value.clone()) {
        *value = engine.spelt_out(&squares).into();
        return;
    }
    match value {
        Value::Array(lists) => lists.iter_mut().for_each(|list| spell_out(list, engine)),
        Value::Object(lists) => lists.values_mut().for_each(|list| spell_out(list, engine)),
        _ => {}
    }
}

/// A mistake for each key that no house rule could play under.
pub(super) fn clashes_with_house_rules(draft: &Draft) -> Vec<Diagnostic> {
    let Some(rule) = draft.house_rules.first() else { return Vec::new() };
    let mut clashes = Vec::new();
    if draft.value("board.size") == "unbounded" {
        let message = "`house_rules` cannot be combined with an unbounded `board.size`";
        let help = "house rules see the whole board, so give it a size";
        clashes.push(Diagnostic::new(message, help).at(rule.place.clone()).about("house_rules"));
    }
    for name in PIECE_SETS.into_iter().filter(|name| !draft.has_default(name)) {
        let message = format!("`house_rules` cannot be combined with `{name}`");
        let help = "a house rule knows no pieces but marks; take out this key, or set house_rules = []";
        let place = draft.get(name).and_then(|entry| entry.place.clone());
        clashes.push(Diagnostic::new(message, help).at(place).about(name));
    }
    let is_together = (draft.value("turn.order") == "together").then_some("turn.order");
    let is_on = |name: &&str| !draft.has_default(name) && draft.value(name) != 0;
    for name in UNFORESEEN.into_iter().filter(is_on).chain(is_together) {
        let message = format!("`house_rules` cannot be combined with this `{name}`");
        let help = "a house rule takes each mark to land where its player likes, for all to see; take out this key, or set house_rules = []";
        let place = draft.get(name).and_then(|entry| entry.place.clone());
        clashes.push(Diagnostic::new(message, help).at(place).about(name));
    }
    clashes
}

/// The mistake of stacking a rule of the first interface on keys that came after it.
pub(crate) fn too_old_for(rule: &str, draft: &Draft, engine: &Engine) -> Option<Diagnostic> {
    let names = too_new(engine.settings());
    let first = *names.first()?;
    let in_words =
        |name: &&str| format!("{}`{name}`", if TOLD.contains(name) { "this value of " } else { "" });
    let keys = list(names.iter().map(in_words), "or");
    let message =
        format!("the house rule {rule} was built for plugin interface 1.0.0, which does not know {keys}");
    let help = "stack it on a plain grid, or have its author move it to interface 1.1";
    let place = draft.get(first).and_then(|entry| entry.place.clone());
    Some(Diagnostic::new(message, help).at(place).about(first))
}

/// The mistake of ranges that stand for more squares than the house rules can be told.
pub(super) fn too_much_to_spell_out(draft: &Draft, engine: &Engine) -> Option<Diagnostic> {
    let most = MOST_SPELT_OUT.checked_div(draft.house_rules.len())?;
    let mut squares = 0;
    for name in WITH_SQUARES {
        for (_, cells) in ranges_in(name, draft.value(name), engine) {
            squares += cells.len();
            if squares > most {
                let message = format!(
                    "with these house rules, ranges and regions can stand for at most {most} squares"
                );
                let help = "use fewer or smaller ones, or fewer house rules";
                let place = draft.get(name).and_then(|entry| entry.place.clone());
                return Some(Diagnostic::new(message, help).at(place).about(name));
            }
        }
    }
    None
}

/// A rule of the first interface is promised keys with only the values that a [`Spec`] has. These have others.
fn too_new(settings: &Settings) -> Vec<&'static str> {
    let understood = Spec::round_trip(settings);
    if understood == *settings {
        return Vec::new();
    }
    let stated = json!(settings);
    let understood = json!(understood);
    let is_lost = |name: &&str| {
        let pointer = format!("/{}", name.replace('.', "/"));
        stated.pointer(&pointer) != understood.pointer(&pointer)
    };
    let names = KEYS.iter().filter(|key| key.scope == Scope::Grid).map(|key| key.name);
    names.filter(|name| !HARMLESS.contains(name)).filter(is_lost).collect()
}

#[cfg(test)]
mod tests {
    use noughts_core::engine::Engine;
    use serde_json::{Value, json};

    use super::keys_for_house_rules;
    use crate::ruleset::frozen::Frozen;

    /// `sections` are the keys as the engine takes them.
    fn told(sections: Value) -> Value {
        let mut frozen: Frozen = serde_json::from_value(json!({ "name": "Ours" })).unwrap();
        for (section, keys) in sections.as_object().unwrap() {
            for (name, value) in keys.as_object().unwrap() {
                frozen.keys.insert(format!("{section}.{name}"), value.clone());
            }
        }
        let engine = Engine::new(serde_json::from_value(sections).unwrap()).unwrap();
        keys_for_house_rules(&frozen, &engine).into()
    }

    #[test]
    fn a_house_rule_is_told_what_the_first_release_told_it() {
        let released = r#"{
            "board.size": [3, 3], "board.count": 1, "board.wrap": false, "board.gravity": false,
            "board.blocked": [], "line.length": 3, "line.diagonals": true, "line.overline": "counts",
            "line.result": "win", "line.extra": [], "line.losing_length": null, "players.count": 2,
            "players.marks": "own", "turn.placements": [1], "pieces.limit": null, "pieces.then": "vanish",
            "opening.marks": null, "opening.banned": [], "opening.swap": false, "end.full_board": "draw",
            "end.repetitions": 3, "end.move_limit": null, "series.first": "alternate",
            "series.keep_marks": true, "series.first_to": null, "table.takebacks": true, "table.hints": true,
            "table.move_seconds": null, "table.game_seconds": null
        }"#;
        let newer = json!({ "turn": { "where": [{ "in": ["edge"] }] }, "table": { "look": "stones" } });
        assert_eq!(told(newer), released.parse::<Value>().unwrap());
    }

    #[test]
    fn a_house_rule_is_told_the_squares_of_ranges_and_regions() {
        let keys = told(json!({
            "board": { "size": [3, 3], "count": 2, "blocked": ["centre"] },
            "line": { "extra": [["corners"], ["a1", "b1"]] },
            "opening": { "marks": { "O": ["2:a2..2:a3"] }, "banned": ["c1..c2", "c1"] },
        }));
        assert_eq!(keys["board.blocked"], json!(["b2"]));
        assert_eq!(keys["line.extra"], json!([["a1", "c1", "a3", "c3"], ["a1", "b1"]]));
        assert_eq!(keys["opening.marks"], json!({ "O": ["2:a2", "2:a3"] }));
        assert_eq!(keys["opening.banned"], json!(["c1", "c2"]));
    }
}
