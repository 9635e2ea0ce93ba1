//! The keys under `chance` and `hidden`.

use noughts_core::engine::{MOST_DEALT_BLOCKS, MOST_DEALT_MARKS, MOST_MISS_PERCENT};

use crate::ruleset::key::Key;
use crate::ruleset::kind::Kind;

pub(super) fn chance() -> Vec<Key> {
    vec![
        Key::new("chance.blocked", Kind::number(0..=MOST_DEALT_BLOCKS))
            .label("Squares blocked at random")
            .help("So many squares are blocked at random before each game.")
            .example(1)
            .advanced(),
        Key::new("chance.marks", Kind::number(0..=MOST_DEALT_MARKS))
            .label("Marks dealt at random")
            .help("Each player starts with so many marks, on squares picked at random.")
            .example(1)
            .advanced(),
        Key::new("chance.picks", Kind::choice(&["square", "row", "column"]))
            .label("What a die picks")
            .help("Before each mark, a die picks its square, its row or its column.")
            .example("row")
            .advanced(),
        Key::new("chance.miss_percent", Kind::number(0..=MOST_MISS_PERCENT as usize))
            .label("Misses in a hundred")
            .help("So many marks in a hundred miss, and the move is lost.")
            .example(25)
            .advanced(),
    ]
}

pub(super) fn hidden() -> Vec<Key> {
    vec![
        Key::new("hidden.marks", Kind::Boolean)
            .label("Hidden marks")
            .help("Players see only their own marks, and those that they bump into.")
            .example(true)
            .advanced(),
        Key::new("hidden.bump", Kind::choice(&["again", "loses-turn"]))
            .label("After a bump")
            .help("Whoever bumps into a hidden mark moves again, or loses the turn.")
            .example("loses-turn")
            .advanced(),
    ]
}
