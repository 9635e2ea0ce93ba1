//! The lines of a position, and whose they are, whether they are plain or take a [`Matcher`](super::matcher::Matcher).

use std::collections::BTreeSet;

use super::sorted;
use crate::engine::{Cell, Engine, Finding, Position};
use crate::{Mark, Seat, Seats};

/// A line that is on the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// Whose it is.
    pub side: Seat,
    /// From one end to the other, if it has ends.
    pub cells: Vec<Cell>,
    /// Such as "three in a row: a1, b2 and c3".
    pub(crate) description: String,
}

impl Engine {
    /// What the piece on `cell` is part of, after a move that was or was not a placement.
    #[inline]
    pub(crate) fn finding(&self, position: &Position, cell: Cell, by_placing: bool) -> Finding {
        let is_idle = by_placing && self.shared.stakes.only_when_moving;
        let makers = if is_idle { Seats::NONE } else { self.line_owners(position, cell) };
        Finding { cell, makers, by_placing }
    }

    /// The sides that have a line through `cell`, which holds a piece. This allocates nothing.
    #[inline]
    pub(crate) fn line_owners(&self, position: &Position, cell: Cell) -> Seats {
        match &self.parts.matcher {
            Some(matcher) => matcher.owners(self, position, cell),
            None if self.lines().has_line_at(position, cell) => Seats::only(self.side_behind(position, cell)),
            None => Seats::NONE,
        }
    }

    /// Whether there is a piece on `cell`, and it is in a line.
    pub fn is_in_line(&self, position: &Position, cell: Cell) -> bool {
        position.get(cell).is_piece() && !self.line_owners(position, cell).is_empty()
    }

    /// Whether `mark` on the empty `cell` would be in a line of any kind.
    pub(crate) fn would_be_in_line(&self, position: &Position, cell: Cell, mark: Mark) -> bool {
        let mut marked = position.clone();
        marked.board.replace(self.topology(), cell, mark.into());
        self.is_in_line(&marked, cell)
    }

    /// The lines that count of those that the last move made, which filled the cell `last`.
    pub(crate) fn lines_of_move(&self, position: &Position, last: Option<Cell>) -> Vec<Line> {
        match (&position.house, last.filter(|&cell| position.get(cell).is_piece())) {
            (Some(house), _) => house.lines.clone(),
            (None, Some(cell)) => self.lines_through(position, cell),
            (None, None) => Vec::new(),
        }
    }

    /// The lines through `cell`, which holds a piece.
    pub(crate) fn lines_through(&self, position: &Position, cell: Cell) -> Vec<Line> {
        match &self.parts.matcher {
            Some(matcher) => without_repeats(matcher.lines_through(self, position, cell)),
            None => self.with_owners(position, self.lines().through(position, cell)),
        }
    }

    /// Every line on the board, once each.
    pub(crate) fn lines_on_board(&self, position: &Position) -> Vec<Line> {
        let Some(matcher) = &self.parts.matcher else {
            return self.with_owners(position, self.lines().all_on_board(position));
        };
        /// A board can have very many that overlap, and this is more than anyone looks at.
        const ENOUGH: usize = 1000;
        let lines = position.board.pieces().flat_map(|(cell, _)| matcher.lines_through(self, position, cell));
        without_repeats(lines.take(ENOUGH).collect())
    }

    fn with_owners(&self, position: &Position, lines: Vec<Vec<Cell>>) -> Vec<Line> {
        let owned = |cells: Vec<Cell>| Line {
            side: self.side_behind(position, cells[0]),
            description: self.lines().describe(&cells),
            cells,
        };
        lines.into_iter().map(owned).collect()
    }
}

fn without_repeats(mut lines: Vec<Line>) -> Vec<Line> {
    let mut seen = BTreeSet::new();
    lines.retain(|line| seen.insert((line.side, sorted(line.cells.clone()))));
    lines
}
