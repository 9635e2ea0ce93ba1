//! A game as another program wrote it down.

use super::columns::Columns;
use super::size::Size;
use crate::error::Error;

/// The variant of a game whose file names none.
pub(super) const USUAL_VARIANT: &str = "gomoku";

/// The most moves in one game of another program's. Each takes far more memory than its text.
pub(super) const MOST_MOVES: usize = 100_000;

pub(super) fn too_many_moves() -> String {
    format!("this game has more than the limit of {MOST_MOVES} moves")
}

/// A side, as other programs call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Usually the first to move.
    Black,
    /// Usually the second.
    White,
}

impl Colour {
    pub(super) fn named(word: &str) -> Option<Colour> {
        let names = [("black", Colour::Black), ("white", Colour::White)];
        names.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|(_, colour)| colour)
    }

    pub(super) fn other(self) -> Colour {
        if self == Colour::Black { Colour::White } else { Colour::Black }
    }
}

/// A game as another program wrote it down. No rules have judged it yet.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub(super) size: Option<Size>,
    /// What the file calls its rules, as a variant's name if we know one.
    pub rules: Option<String>,
    /// Black's name and White's. They may be empty.
    pub names: [String; 2],
    /// The cells that are filled before the first move.
    pub setup: Vec<(String, Colour)>,
    /// The moves in our notation, each with its side if the file gives one. Those of a typed or
    /// tagged list are as they were written.
    pub moves: Vec<(String, Option<Colour>)>,
    /// How the file says that the game ended. The position may not show it.
    pub result: Option<String>,
    /// What a reader should know about how the file was understood.
    pub notices: Vec<String>,
    /// Why the moves stop before the file does.
    pub damage: Option<Error>,
    /// Who the file says is to move after the set-up.
    pub(super) to_move: Option<Colour>,
    /// The moves are someone's words, and not points that a format defines.
    pub(super) is_typed: bool,
    /// How such words letter their columns, if the file shows that.
    pub(super) columns: Option<Columns>,
    /// After so many marks, a player picked this colour.
    pub(super) picked_colour: Option<(usize, Colour)>,
    /// This number of a numbered list has more or fewer moves than the others.
    pub(super) uneven_number: Option<usize>,
    /// The file says that someone won, and `result` has had to guess who.
    pub(super) is_winner_guessed: bool,
    /// The name of its rules has stood both for five or more, and for exactly five.
    pub(super) may_need_exact_line: bool,
}

impl Transcript {
    /// Whether whoever sat down as Black ended as White. The second seat picks after three marks, and the first after five.
    pub(super) fn has_swapped(&self) -> bool {
        matches!(self.picked_colour, Some((3, Colour::Black) | (5, Colour::White)))
    }
}

/// A result, as Black's score and White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Score {
    Won(Colour),
    Drawn,
}

impl Score {
    /// From `1-0`, `0-1` or `1/2-1/2`.
    pub(super) fn parse(text: &str) -> Option<Score> {
        match text {
            "1-0" => Some(Score::Won(Colour::Black)),
            "0-1" => Some(Score::Won(Colour::White)),
            "1/2-1/2" | "½-½" => Some(Score::Drawn),
            _ => None,
        }
    }

    pub(super) fn winner(self) -> Option<Colour> {
        if let Score::Won(winner) = self { Some(winner) } else { None }
    }

    pub(super) fn reversed(self) -> Score {
        self.winner().map_or(Score::Drawn, |winner| Score::Won(winner.other()))
    }

    pub(super) fn in_words(self) -> String {
        self.winner().map_or("it was a draw".into(), |winner| format!("{winner:?} won"))
    }
}
