//! Reading a move from text.

use super::topology::{BadCell, lattice_names};
use super::{Action, Cell, Content, Engine, Position, Refusal};
use crate::notation::parse_square;

/// The forms in which moves are written. Each step claims those that are its own.
#[derive(Clone, Copy)]
pub(crate) enum Written<'a> {
    /// Such as `b2`, `b2=O` or `swap`.
    Word { word: &'a str, choice: Option<&'a str> },
    /// Such as `a1-b2`.
    Path { from: &'a str, to: &'a str },
}

impl<'a> Written<'a> {
    /// Where coordinates can be negative, a dash is a minus sign.
    fn of(text: &'a str, has_minus_signs: bool) -> Written<'a> {
        if let Some((from, to)) = text.split_once('-')
            && !from.is_empty()
            && !has_minus_signs
        {
            return Written::Path { from, to };
        }
        match text.split_once('=') {
            Some((word, choice)) => Written::Word { word, choice: Some(choice) },
            None => Written::Word { word: text, choice: None },
        }
    }

    /// Whether this is just `wanted`, in any case.
    pub(crate) fn is(self, wanted: &str) -> bool {
        matches!(self, Written::Word { word, choice: None } if word.eq_ignore_ascii_case(wanted))
    }
}

impl Engine {
    /// The legal move that `text` names, or why there is none.
    pub fn read_move(&self, position: &Position, text: &str) -> Result<Action, Refusal> {
        let position = &*self.as_mover_sees(position);
        let words = Vec::from_iter(text.split_whitespace());
        let joined = words.concat();
        let mut read = self.read_by_steps(position, Written::of(&joined, self.topology().is_unbounded()));
        if let (Err(_), &[first, second]) = (&read, &words[..]) {
            read = self.read_two_words(position, first, second).unwrap_or(read);
        }
        let action = read?;
        self.require_allowed(position, action)?;
        Ok(action)
    }

    /// Reads a space as the dash or the equals sign of a move, as in `a1 b2` or `a1 cw`. `None` if
    /// nothing suggests that it was meant so.
    fn read_two_words(
        &self,
        position: &Position,
        first: &str,
        second: &str,
    ) -> Option<Result<Action, Refusal>> {
        let is_cell = |word| self.read_cell(word).is_ok();
        let written = match is_cell(first) && is_cell(second) {
            true => Written::Path { from: first, to: second },
            false => Written::Word { word: first, choice: Some(second) },
        };
        let read = self.read_by_steps(position, written);
        let has_its_own_sign = second.starts_with(['-', '=']);
        (read.is_ok() || (is_cell(first) && !has_its_own_sign)).then_some(read)
    }

    fn read_by_steps(&self, position: &Position, written: Written) -> Result<Action, Refusal> {
        if let Some((_, refusal)) = self.parts.missing_moves.iter().find(|(name, _)| written.is(name)) {
            return Err(refusal.clone());
        }
        // The first step takes any word for a square, so the others are asked before it.
        let mut steps = self.parts.steps.iter().rev();
        let verbs = self.turns().verbs(position.turn);
        let not_now = || Err(Refusal::NotNow { example: self.example_move(position) });
        let read = steps.find_map(|(verb, step)| {
            let read = step.read(self, position, written)?;
            Some(if verbs.contains(*verb) { read } else { not_now() })
        });
        match (read, written) {
            (Some(read), _) => read,
            (None, Written::Word { word, .. }) => Err(Refusal::NotACell { text: word.into() }),
            (None, Written::Path { from, to }) => {
                self.read_cell(from)?;
                self.read_cell(to)?;
                Err(Refusal::MarksDoNotMove)
            }
        }
    }

    pub(crate) fn read_cell(&self, text: &str) -> Result<Cell, Refusal> {
        self.topology().layout().parse(text).map_err(|bad| match bad {
            BadCell::OffBoard => Refusal::OffBoard { text: text.into() },
            BadCell::Unreadable if self.lacks_only_its_layer(text) => {
                Refusal::WhichLayer { text: text.into() }
            }
            BadCell::Unreadable => Refusal::NotACell { text: text.into() },
        })
    }

    fn lacks_only_its_layer(&self, text: &str) -> bool {
        let (Some(lattice), Some((column, row))) = (self.topology().lattice(), parse_square(text)) else {
            return false;
        };
        let is_on_a_layer = column < lattice.length(0) as i64 && (0..lattice.length(1) as i64).contains(&row);
        is_on_a_layer && !lattice_names::prefix_words(lattice).is_empty()
    }

    /// Refuses a cell that is out of play or has something on it.
    pub(crate) fn require_empty(&self, position: &Position, cell: Cell) -> Result<(), Refusal> {
        if position.board.is_closed(self.topology(), cell) {
            return Err(Refusal::BoardClosed { cell });
        }
        let content = position.get(cell);
        match content.mark() {
            Some(mark) => Err(Refusal::Taken { cell, mark }),
            None if content == Content::BLOCKED => Err(Refusal::Blocked { cell }),
            None if content.is_piece() => Err(Refusal::Occupied { cell }),
            None => Ok(()),
        }
    }
}
