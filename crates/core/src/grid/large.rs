//! Positions with a great many moves: how many there can be, and picking one without a list.

use fastrand::Rng;

use super::Grid;
use super::geometry::Cell;
use super::position::{Action, Position, Swap};
use super::spec::{AtLimit, Marks};
use crate::Move;

/// On a board with no more cells than this, listing the moves is quick.
const SMALL_BOARD: usize = 1000;
/// If so many random cells are all taken, few moves are left, and they are listed after all.
const TRIES: usize = 64;

impl Grid {
    /// No position of these rules has more moves than this. On an unbounded board, where the
    /// moves grow with the marks, it is the number in `position`.
    pub(crate) fn most_moves(&self, position: &Position) -> u64 {
        let marks_to_choose = if self.spec.players.marks == Marks::Choice { 2 } else { 1 };
        let cells = match self.geometry().is_unbounded() {
            true => self.cells_near_marks(position).len(),
            false => self.geometry().cell_count(),
        };
        let placements = cells as u64 * marks_to_choose;
        placements.max(self.most_shifts()) + u64::from(self.spec.opening.swap)
    }

    fn most_shifts(&self) -> u64 {
        let Some(limit) = self.spec.pieces.limit else { return 0 };
        let mut cells = self.geometry().cell_count();
        let mut marks = limit;
        if self.house_rules.iter().any(|rule| rule.powers().set_up || rule.powers().edit) {
            // Edits can give a player any number of marks, and half the board has the most moves.
            marks = marks.max(cells / 2);
        } else {
            cells = cells.saturating_sub(self.layout.blocked.len());
        }
        let empty = cells.saturating_sub(marks) as u64;
        let marks = marks as u64;
        match self.spec.pieces.then {
            AtLimit::Vanish => 0,
            AtLimit::Slide => marks.min(empty) * 2 * self.geometry().all_directions().len() as u64,
            AtLimit::Fly => marks * empty,
        }
    }

    /// On a large board, a legal move drawn at random, each as likely as any other. `None` where
    /// the moves must be listed.
    #[inline]
    pub(crate) fn draw_move(&self, position: &Position, random: &mut Rng) -> Option<Move> {
        if self.geometry().cell_count() <= SMALL_BOARD || position.end.is_some() {
            return None;
        }
        let has_bans = position.house.as_ref().is_some_and(|house| !house.bans.is_empty());
        if has_bans || self.spec.board.gravity {
            return None;
        }
        let action = match (self.must_shift(position), self.spec.pieces.then) {
            (true, AtLimit::Fly) => self.draw_flight(position, random),
            (false, _) if position.swap != Swap::Offered => self.draw_placement(position, random),
            _ => None,
        };
        action.map(Move::from)
    }

    fn draw_placement(&self, position: &Position, random: &mut Rng) -> Option<Action> {
        let mut tries = (0..TRIES).map(|_| Cell::from_index(random.usize(..self.geometry().cell_count())));
        let cell = tries.find(|&cell| self.is_open(position, cell) && !self.is_closed(position, cell))?;
        let plays_o = self.spec.players.marks == Marks::Choice && random.bool();
        Some(if plays_o { Action::PlaceO(cell) } else { Action::Place(cell) })
    }

    fn draw_flight(&self, position: &Position, random: &mut Rng) -> Option<Action> {
        let marks: Vec<Cell> = position.cells_with(self.mark_of_side(position.turn.side)).collect();
        let cells = self.flights(position);
        if position.swap == Swap::Offered && random.usize(..=marks.len() * cells.len()) == 0 {
            return Some(Action::Swap);
        }
        Some(Action::Shift(*random.choice(&marks)?, *random.choice(&cells)?))
    }
}
