//! The value of each key where a ruleset gives none. A released default never changes.

use std::sync::LazyLock;

use noughts_core::grid::Spec;
use noughts_core::{DrawRules, Starter};
use serde_json::{Value, json};

use super::kind::Kind;

/// The defaults of the grid's keys, with a table for each section.
static GRID: LazyLock<Value> = LazyLock::new(grid_defaults);

/// The defaults of the keys that apply to any game.
static TABLE: LazyLock<Value> = LazyLock::new(|| {
    let draws = DrawRules::default();
    json!({
        "end": { "repetitions": draws.repetitions, "move_limit": draws.move_limit },
        "series": { "first": Starter::default(), "keep_marks": true },
        "table": { "takebacks": true, "hints": true },
    })
});

/// The engine states these, and this only spells them as a ruleset does.
fn grid_defaults() -> Value {
    let Spec { board, line, players, turn, pieces, opening, end } = Spec::default();
    let word = |choice: &dyn std::fmt::Debug| format!("{choice:?}").to_lowercase();
    json!({
        "board": { "size": board.size, "count": board.count, "wrap": board.wrap, "gravity": board.gravity },
        "line": {
            "length": line.length,
            "diagonals": line.diagonals,
            "overline": word(&line.overline),
            "result": word(&line.result),
        },
        "players": { "count": players.count, "marks": word(&players.marks) },
        "turn": { "placements": turn.placements },
        "pieces": { "then": word(&pieces.then) },
        "opening": { "swap": opening.swap },
        "end": { "full_board": word(&end.full_board) },
    })
}

/// Where no default is stated, a list is empty and anything else has no value, which is null.
pub(super) fn default_of(name: &str, kind: &Kind) -> Value {
    let stated = stated_in(&GRID, name).or_else(|| stated_in(&TABLE, name));
    match (stated, kind) {
        (Some(value), _) => value.clone(),
        (None, Kind::List(_)) => json!([]),
        (None, _) => Value::Null,
    }
}

/// An empty table states nothing.
fn stated_in<'a>(sections: &'a Value, name: &str) -> Option<&'a Value> {
    let value = name.split('.').try_fold(sections, |table, part| table.get(part))?;
    let is_empty = value.is_null() || *value == json!({});
    (!is_empty).then_some(value)
}
