//! A move, taken apart.

use super::topology::Cell;
use crate::Move;

/// A move of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Put a piece on a cell.
    Put {
        /// Where it goes.
        cell: Cell,
        /// 0, or 1 for the second of two that the player may choose from.
        piece: u8,
    },
    /// Move a piece.
    Shift {
        /// Where it is.
        from: Cell,
        /// Where it goes.
        to: Cell,
    },
    /// Any other move.
    Other {
        /// Which step makes it. Each such step has a number of its own.
        verb: u8,
        /// Whatever else that step needs to know.
        detail: u32,
    },
}

/// The top two bits of a move say what kind it is. A cell of an unbounded board takes all the rest.
const KIND_SHIFT: u32 = 62;
const SHIFT_KIND: u64 = 2;
const OTHER_KIND: u64 = 3;

impl Action {
    /// Put one's usual piece on `cell`.
    #[inline]
    pub fn put(cell: Cell) -> Action {
        Action::Put { cell, piece: 0 }
    }

    /// The cell that the move fills.
    #[inline]
    pub fn target(self) -> Option<Cell> {
        match self {
            Action::Put { cell, .. } | Action::Shift { to: cell, .. } => Some(cell),
            Action::Other { .. } => None,
        }
    }

    /// The cell that the move empties.
    pub(crate) fn origin(self) -> Option<Cell> {
        if let Action::Shift { from, .. } = self { Some(from) } else { None }
    }

    #[inline]
    pub(crate) fn verb(self) -> Verb {
        match self {
            Action::Put { .. } => Verb::PUT,
            Action::Shift { .. } => Verb::SHIFT,
            Action::Other { verb, .. } => Verb::other(verb),
        }
    }
}

/// A kind of move. In any one game, one step makes all the moves of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verb(pub(crate) usize);

impl Verb {
    pub(crate) const PUT: Verb = Verb(0);
    pub(crate) const SHIFT: Verb = Verb(1);

    pub(crate) const fn other(number: u8) -> Verb {
        Verb(2 + number as usize)
    }
}

impl From<Action> for Move {
    #[inline]
    fn from(action: Action) -> Move {
        Move(match action {
            Action::Put { cell, piece } => u64::from(piece) << KIND_SHIFT | cell.0,
            Action::Shift { from, to } => SHIFT_KIND << KIND_SHIFT | from.0 << 32 | to.0,
            Action::Other { verb, detail } => {
                OTHER_KIND << KIND_SHIFT | u64::from(verb) << 32 | u64::from(detail)
            }
        })
    }
}

impl From<Move> for Action {
    #[inline]
    fn from(Move(number): Move) -> Action {
        let rest = number & ((1 << KIND_SHIFT) - 1);
        let high = rest >> 32;
        let low = rest as u32;
        match number >> KIND_SHIFT {
            SHIFT_KIND => Action::Shift { from: Cell(high), to: Cell(low.into()) },
            OTHER_KIND => Action::Other { verb: high as u8, detail: low },
            piece => Action::Put { cell: Cell(rest), piece: piece as u8 },
        }
    }
}
