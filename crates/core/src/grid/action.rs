//! The moves of a grid, taken apart.

use crate::Move;
use crate::engine::{self, Cell};

/// A move of the grid engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Put one's usual mark on a cell. Where marks are chosen, that is X.
    Place(Cell),
    /// Put an O on a cell, where marks are chosen.
    PlaceO(Cell),
    /// Slide or fly a mark from the first cell to the second.
    Shift(Cell, Cell),
    /// Take over the other side.
    Swap,
}

impl Action {
    /// The cell that the move fills.
    pub fn target(self) -> Option<Cell> {
        engine::Action::from(Move::from(self)).target()
    }
}

impl From<Action> for Move {
    #[inline]
    fn from(action: Action) -> Move {
        Move::from(match action {
            Action::Place(cell) => engine::Action::Put { cell, piece: 0 },
            Action::PlaceO(cell) => engine::Action::Put { cell, piece: 1 },
            Action::Shift(from, to) => engine::Action::Shift { from, to },
            Action::Swap => engine::SWAP,
        })
    }
}

impl From<Move> for Action {
    #[inline]
    fn from(number: Move) -> Action {
        match engine::Action::from(number) {
            engine::Action::Put { cell, piece: 0 } => Action::Place(cell),
            engine::Action::Put { cell, .. } => Action::PlaceO(cell),
            engine::Action::Shift { from, to } => Action::Shift(from, to),
            engine::Action::Other { .. } => Action::Swap,
        }
    }
}
