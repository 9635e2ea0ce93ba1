//! The keys under `turn` and `opening`, and those under `end` that the engine judges.

use noughts_core::engine::{MAX_CELLS, MOST_CHIPS};
use serde_json::json;

use super::squares;
use crate::ruleset::key::Key;
use crate::ruleset::kind::{Field, Keyed, Kind, List, Spelling};

const PROTOCOLS: [&str; 5] = ["pro", "long-pro", "swap2", "soosyrv-8", "taraguchi-10"];

pub(super) fn turn() -> Vec<Key> {
    vec![
        Key::new("turn.placements", placements())
            .label("Marks in a turn")
            .help("Marks placed in each turn. The last number repeats.")
            .example([1, 2]),
        Key::new("turn.order", Kind::choice(&["alternate", "random", "bids", "together"]))
            .label("Whose turn")
            .help("Players alternate, a coin picks, sealed bids decide, or everyone moves together.")
            .example("random"),
        Key::new("turn.chips", Kind::number(1..=MOST_CHIPS as usize))
            .label("Chips to bid with")
            .help("What each player starts with, where bids decide.")
            .example(4)
            .advanced(),
        Key::new("turn.steps", steps())
.label("Steps of a turn")
.help("In order: play, place, move, pop, insert, insert-any, rotate, give, take or pass. Join choices with \"or\".")
.example(["place or pass"]).advanced(),
        Key::new("turn.where", placings())
.label("Where marks may go")
.help("Limits on where a piece may be placed.")
.example(json!([{ "placements": [1], "in": ["centre"] }])).advanced(),
        Key::new("turn.sends_to_box", Kind::Boolean)
.label("A move picks the next box")
.help("A mark's place in its box names the box of the next one.")
.example(true).advanced(),
    ]
}

pub(super) fn opening() -> Vec<Key> {
    vec![
        Key::new("opening.marks", squares_by_mark())
            .label("Starting marks")
            .help("Marks on the board at the start.")
            .example(json!({ "O": ["b2"] })),
        Key::new("opening.banned", squares())
            .label("Banned first moves")
            .help("Squares barred to the first move.")
            .example(["b2"]),
        Key::new("opening.swap", Kind::Boolean)
            .label("Swap rule")
            .help("The second player may take over the first side.")
            .example(true),
        Key::new("opening.protocol", Kind::choice(&PROTOCOLS))
            .label("Tournament opening")
            .help("A way to begin that evens out the two sides.")
            .example("swap2")
            .advanced(),
    ]
}

pub(super) fn end() -> Vec<Key> {
    vec![
        Key::new("end.full_board", Kind::choice(&["draw", "first-wins", "second-wins"]))
            .label("A full board")
            .help("The result when the board is full.")
            .example("second-wins"),
        Key::new("end.no_move", Kind::choice(&["loses", "wins", "draw", "pass"]))
            .label("With no move")
            .help("What happens to a player who cannot move.")
            .example("draw")
            .advanced(),
        Key::new("end.wins_at.captured", Kind::number(1..=MAX_CELLS))
            .label("Captures to win")
            .help("Whoever has captured or taken this many marks wins.")
            .example(10)
            .advanced(),
        Key::new("end.wins_at.on_board", Kind::number(1..=MAX_CELLS))
            .label("Marks on the board to win")
            .help("Whoever has this many marks on the board wins.")
            .example(4)
            .advanced(),
        Key::new("end.loses_at", Kind::number(0..=MAX_CELLS))
            .label("Lose when down to")
            .help("Whoever has only this many pieces left loses.")
            .example(2)
            .advanced(),
    ]
}

fn placements() -> Kind {
    List { length: 1..=usize::MAX, ..List::of(Kind::number(1..=1000)) }.into()
}

fn steps() -> Kind {
    List { length: 1..=usize::MAX, ..List::of(Kind::Notation(Spelling::Lower)) }
        .called("a list of steps, each in quotes")
}

fn placings() -> Kind {
    let numbers = Kind::list(Kind::number(1..=1000));
    let owners = Kind::choice(&["own", "opponent", "any", "neutral"]);
    Kind::list(Kind::Table(vec![
        Field::optional(
            "placements",
            numbers,
            "On placements",
            "Which placements of the game, from 1. With none, all.",
        )
        .or(json!([])),
        Field::optional("in", squares(), "Only on", "The piece must go on one of these.").or(json!([])),
        Field::optional("outside", squares(), "Not on", "The piece may not go on these.").or(json!([])),
        Field::optional("next_to", owners, "Next to", "Whose mark the piece must touch."),
        Field::optional(
            "neighbours",
            Kind::number(1..=80),
            "How many",
            "How many such marks it must touch, if more than one.",
        ),
    ]))
}

fn squares_by_mark() -> Kind {
    Kind::Keyed(Box::new(Keyed { name: Kind::Mark, value: squares(), noun: "squares" }))
}
