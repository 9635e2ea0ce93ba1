//! Changes that bring in chance or secrets.

use super::Change;

pub(super) const CHANGES: &[Change] = &[
    |draft| draft.set("turn.order", "random"),
    |draft| draft.set("turn.order", "together"),
    |draft| {
        draft.set("turn.order", "bids");
        draft.set_number("turn.chips", 1..=8);
    },
    |draft| draft.set_word("chance.picks", &["square", "row", "column"]),
    |draft| draft.set_number("chance.miss_percent", 1..=60),
    |draft| draft.set_number("chance.blocked", 1..=3),
    |draft| draft.set_number("chance.marks", 1..=3),
    |draft| draft.set("hidden.marks", true),
    |draft| {
        draft.set("hidden.marks", true);
        draft.set("hidden.bump", "loses-turn");
    },
];
