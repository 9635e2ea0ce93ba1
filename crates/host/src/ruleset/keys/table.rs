//! The keys that apply to any game, a plugin's included.

use crate::ruleset::key::{Key, NoneMeans};
use crate::ruleset::kind::Kind;

/// The most moves, wins or seconds that a key can ask for.
const LARGEST_COUNT: usize = 1_000_000;

pub(super) fn end() -> Vec<Key> {
    vec![
        Key::new("end.repetitions", Kind::number(2..=1000))
            .label("Repetitions")
            .help("The same position this often is a draw.")
            .example(2)
            .none_means(NoneMeans::Off),
        Key::new("end.move_limit", Kind::number(1..=LARGEST_COUNT))
            .label("Move limit")
            .help("A draw after this many moves.")
            .example(50),
    ]
}

pub(super) fn series() -> Vec<Key> {
    vec![
        Key::new("series.first", Kind::choice(&["alternate", "loser", "winner", "fixed"]))
            .label("Who starts next")
            .help("Who starts the next game.")
            .example("loser"),
        Key::new("series.keep_marks", Kind::Boolean)
            .label("Keep your mark")
            .help("People keep their mark. If not, whoever starts is X.")
            .example(false),
        Key::new("series.first_to", Kind::number(1..=LARGEST_COUNT))
            .label("Wins for the series")
            .help("The series ends when someone has this many wins.")
            .example(3),
    ]
}

pub(super) fn table() -> Vec<Key> {
    vec![
        Key::new("table.takebacks", Kind::Boolean)
            .label("Takebacks")
            .help("Moves may be taken back.")
            .example(false),
        Key::new("table.hints", Kind::Boolean)
            .label("Hints")
            .help("Players may ask for hints.")
            .example(false),
        Key::new("table.move_seconds", Kind::number(1..=LARGEST_COUNT))
            .label("Seconds for a move")
            .help("Seconds for each move. Whoever runs out loses.")
            .example(30),
        Key::new("table.game_seconds", Kind::number(1..=LARGEST_COUNT))
            .label("Seconds for a game")
            .help("Seconds for all of a player's moves. Whoever runs out loses.")
            .example(300),
        Key::new("table.increment_seconds", Kind::number(1..=LARGEST_COUNT))
            .label("Seconds added each turn")
            .help("Seconds that are added to a player's time for the game after each of their turns.")
            .example(2),
    ]
}

pub(super) fn look() -> Vec<Key> {
    vec![
        Key::new("table.look", Kind::choice(&["marks", "stones", "discs"]))
            .label("Look")
            .help("Marks in squares, stones on crossings, or discs in a frame. Play is the same.")
            .example("stones"),
    ]
}
