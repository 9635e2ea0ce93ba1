//! Keys that are set, and have no effect without another.

use serde_json::Value;

use super::draft::Draft;

/// A key that works only in some games.
struct Dependent {
    key: &'static str,
    is_used: fn(&Draft) -> bool,
    /// To finish "it does nothing until …".
    until: &'static str,
}

const DEPENDENTS: [Dependent; 6] = [
    Dependent {
        key: "table.increment_seconds",
        is_used: has_game_clock,
        until: "`table.game_seconds` is set",
    },
    Dependent {
        key: "board.size",
        is_used: has_a_size,
        until: "`board.paths` and the rows of `board.shape` are unset",
    },
    Dependent { key: "pieces.then", is_used: has_limit, until: "`pieces.limit` is set" },
    Dependent {
        key: "line.protects",
        is_used: takes_marks,
        until: "`line.result` or `turn.steps` has \"take\"",
    },
    Dependent { key: "pieces.stack", is_used: has_sizes, until: "`pieces.sizes` is set" },
    Dependent {
        key: "pieces.directions",
        is_used: follows_directions,
        until: "`pieces.moves` has a move other than \"fly\", or there are `effects`",
    },
];

/// A warning about each key that is set and has no effect.
pub(crate) fn idle_key_notices(draft: &Draft) -> Vec<String> {
    let idle = DEPENDENTS.iter().filter(|one| !draft.has_default(one.key) && !(one.is_used)(draft));
    idle.map(|one| format!("`{}` does nothing until {}", one.key, one.until)).collect()
}

/// A board that is drawn is as large as its drawing.
fn has_a_size(draft: &Draft) -> bool {
    draft.has_default("board.paths") && !draft.value("board.shape").is_array()
}

fn has_game_clock(draft: &Draft) -> bool {
    !draft.has_default("table.game_seconds")
}

fn has_limit(draft: &Draft) -> bool {
    !draft.has_default("pieces.limit")
}

fn has_sizes(draft: &Draft) -> bool {
    !draft.has_default("pieces.sizes")
}

fn takes_marks(draft: &Draft) -> bool {
    draft.value("line.result") == "take" || texts(draft, "turn.steps").any(|step| step.contains("take"))
}

fn follows_directions(draft: &Draft) -> bool {
    let effects = ["effects.captures", "effects.flips", "effects.pushes"];
    texts(draft, "pieces.moves").any(|way| way != "fly") || effects.iter().any(|key| !draft.has_default(key))
}

fn texts<'a>(draft: &'a Draft, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    draft.value(key).as_array().into_iter().flatten().filter_map(Value::as_str)
}
