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
        /// Which of those that the player may choose from, counting from 0.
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
/// Putting down a third or later piece is packed like another verb. The board is then bounded.
const LATER_PIECE: u64 = 255;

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

    /// What [`Verb::with`] was given.
    #[inline]
    pub(crate) fn detail(self) -> usize {
        if let Action::Other { detail, .. } = self { detail as usize } else { 0 }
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
    pub(crate) const SWAP: Verb = Verb::other(0);
    pub(crate) const ROTATE: Verb = Verb::other(1);
    pub(crate) const POP: Verb = Verb::other(2);
    pub(crate) const INSERT: Verb = Verb::other(3);
    pub(crate) const GIVE: Verb = Verb::other(4);
    pub(crate) const TAKE: Verb = Verb::other(5);
    pub(crate) const PASS: Verb = Verb::other(6);
    /// Picking a side, and the other choices of an opening protocol.
    pub(crate) const OPENING: Verb = Verb::other(7);
    /// A roll or a bid.
    pub(crate) const INTERLUDE: Verb = Verb::other(8);

    const fn other(number: u8) -> Verb {
        Verb(2 + number as usize)
    }

    /// A move of this kind, which is neither putting nor shifting.
    #[inline]
    pub(crate) const fn with(self, detail: usize) -> Action {
        Action::Other { verb: (self.0 - 2) as u8, detail: detail as u32 }
    }
}

/// A set of kinds of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verbs(u16);

impl Verbs {
    pub(crate) const fn only(verb: Verb) -> Verbs {
        Verbs(1 << verb.0)
    }

    pub(crate) const fn and(self, verb: Verb) -> Verbs {
        Verbs(self.0 | 1 << verb.0)
    }

    #[inline]
    pub(crate) fn contains(self, verb: Verb) -> bool {
        self.0.checked_shr(verb.0 as u32).is_some_and(|rest| rest & 1 == 1)
    }
}

impl From<Action> for Move {
    #[inline]
    fn from(action: Action) -> Move {
        Move(match action {
            Action::Put { cell, piece: piece @ 0..2 } => u64::from(piece) << KIND_SHIFT | cell.0,
            Action::Put { cell, piece } => {
                OTHER_KIND << KIND_SHIFT | LATER_PIECE << 32 | u64::from(piece) << 16 | cell.0
            }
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
            OTHER_KIND if high == LATER_PIECE => {
                Action::Put { cell: Cell((low as u16).into()), piece: (low >> 16) as u8 }
            }
            OTHER_KIND => Action::Other { verb: high as u8, detail: low },
            piece => Action::Put { cell: Cell(rest), piece: piece as u8 },
        }
    }
}
