//! Renju's forbidden moves, with a free opening.

#[cfg(test)]
mod by_the_book;
mod line;
mod referee;
#[cfg(test)]
mod tests;

use noughts_sdk::rule::{Board, Depends, Move, Rule, When};
use noughts_sdk::{About, Power, Seat, Settings};

use crate::referee::{Foul, Referee};

struct Renju {
    /// The letter of the side that the bans apply to.
    first: String,
}

impl Rule for Renju {
    type Memory = ();
    const POWERS: &[Power] = &[Power::Forbid];

    fn about() -> About {
        About::new("renju", "1.1.0", "The first player may not make two threes, two fours or an overline.")
    }

    fn new(settings: &Settings, board: &Board) -> Result<Self, String> {
        let key = |name| settings.key(name);
        let needs = [
            (board.size().is_some_and(|axes| axes.len() == 2), "a flat board of squares (board.size)"),
            (key("board.count") == 1, "one board (board.count = 1)"),
            (key("board.wrap") == false, "a board with edges (board.wrap = false)"),
            (key("board.gravity") == false, "marks that stay where they are put (board.gravity = false)"),
            (key("line.length") == 5, "five in a row (line.length = 5)"),
            (key("line.diagonals") == true, "diagonal lines (line.diagonals = true)"),
            (
                key("line.directions").as_array().is_none_or(Vec::is_empty),
                "lines in every direction (line.directions)",
            ),
            (
                key("line.straight") != false && key("line.in_boxes") != true,
                "straight lines right across the board",
            ),
            (
                key("pieces.moves").as_array().is_none_or(Vec::is_empty),
                "marks that do not move (pieces.moves)",
            ),
            (key("line.result") == "win", "lines that win (line.result = \"win\")"),
            (key("players.count") == 2, "two players (players.count = 2)"),
            (key("players.marks") == "own", "a mark for each player (players.marks = \"own\")"),
            (!key("pieces.limit").is_number(), "marks that stay on the board (pieces.limit = \"none\")"),
        ];
        match needs.iter().find(|(met, _)| !met) {
            Some((_, need)) => Err(format!("Renju needs {need}.")),
            None => Ok(Renju { first: settings.mark(Seat::FIRST).into() }),
        }
    }

    fn rules(&self) -> Vec<String> {
        let first = &self.first;
        vec![
            format!(
                "{first} goes first, and may not make six or more in a row, two fours or two threes with one \
                 move. A move that makes exactly five is always allowed."
            ),
            "A four is one move from exactly five. Two fours can lie on one line.".into(),
            "A three is one move from four in a row that can become five at either end. It does not count if \
             that move would be forbidden, or would make five."
                .into(),
            "The second player may play anywhere.".into(),
        ]
    }

    fn easy_rules(&self) -> Vec<String> {
        vec![format!("{} goes first, so some strong moves are not allowed for them.", self.first)]
    }

    /// Every foul needs two more marks on each of two lines, or four on one. A five is never a foul.
    fn depends(&self) -> Depends {
        Depends::default().forbid(When::default().seat(Seat::FIRST).own_marks(4, 4).no_exact_line())
    }

    fn forbid(&self, board: &Board, _: &(), candidate: Move) -> Option<String> {
        let cell = candidate.filled().filter(|_| candidate.seat == Seat::FIRST)?;
        let shape = match Referee::judge(board.contents(), board.size()?, cell, candidate.mark)? {
            Foul::Overline => "more than five in a row",
            Foul::DoubleFour => "two fours at once",
            Foul::DoubleThree => "two threes at once",
        };
        Some(format!(
            "{} makes {shape}, which {} may not do. Pick another square.",
            board.name(cell),
            self.first
        ))
    }
}

noughts_sdk::export_rule!(Renju);
