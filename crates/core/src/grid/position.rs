//! What the grid engine knows about a game at one moment, and how its moves are numbered.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::geometry::Cell;
use super::house::HouseState;
use crate::{MAX_SEATS, Mark, Move, Seat, Seats};

/// What a cell holds, as the byte that house rules see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Content(pub(super) u8);

impl Content {
    /// Nothing yet.
    pub const EMPTY: Content = Content(0);
    /// Nobody may play here.
    pub const BLOCKED: Content = Content(255);

    /// The content that this byte stands for.
    pub fn from_byte(byte: u8) -> Option<Content> {
        (usize::from(byte) <= MAX_SEATS || byte == Content::BLOCKED.0).then_some(Content(byte))
    }

    /// The mark here, if there is one.
    pub fn mark(self) -> Option<Mark> {
        Mark::ALL.get(usize::from(self.0).wrapping_sub(1)).copied()
    }
}

impl From<Mark> for Content {
    fn from(mark: Mark) -> Content {
        Content(mark as u8 + 1)
    }
}

/// The contents of every cell. On an unbounded board, cost follows the marks and not their distance.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Cells {
    Bounded(SmallVec<[u8; 64]>),
    Unbounded(BTreeMap<Cell, Content>),
}

impl Clone for Cells {
    fn clone(&self) -> Cells {
        match self {
            // `SmallVec::clone` copies byte by byte.
            Cells::Bounded(bytes) => Cells::Bounded(SmallVec::from_slice(bytes)),
            Cells::Unbounded(marks) => Cells::Unbounded(marks.clone()),
        }
    }
}

impl Cells {
    pub(super) fn set(&mut self, cell: Cell, content: Content) {
        match self {
            Cells::Bounded(bytes) => bytes[cell.index()] = content.0,
            Cells::Unbounded(marks) if content == Content::EMPTY => _ = marks.remove(&cell),
            Cells::Unbounded(marks) => _ = marks.insert(cell, content),
        }
    }

    /// Every cell of a bounded board; nothing for an unbounded one.
    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Cells::Bounded(bytes) => bytes,
            Cells::Unbounded(_) => &[],
        }
    }
}

/// Where the game is in its sequence of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    /// The side to move. Sides are seats until a swap, after which each has the other's.
    pub(super) side: Seat,
    /// An index into `turn.placements`.
    pub(super) stage: u16,
    /// Placements left in this turn.
    pub(super) left: u16,
}

/// Where the swap rule stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Swap {
    Coming,
    Offered,
    Taken,
    Gone,
}

/// What ended the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    Line,
    LosingRun,
    FullBoard,
    NoMove,
    HouseRule,
}

/// A position of the grid engine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) cells: Cells,
    /// Empty cells on open boards. It never reaches 0 on an unbounded board.
    pub(super) free: u32,
    /// A bit for each board that a line has closed.
    pub(super) closed: u64,
    pub(super) turn: Turn,
    /// The opening ban still applies.
    pub(super) ban: bool,
    pub(super) swap: Swap,
    /// Where marks vanish: all of them, grouped by letter, each group oldest first.
    pub(super) ages: SmallVec<[Cell; 8]>,
    pub(super) points: [u32; MAX_SEATS],
    /// The winning sides, and why. `turn` stays with the side that caused it.
    pub(super) end: Option<(Seats, Cause)>,
    pub(super) house: Option<Box<HouseState>>,
}

impl Position {
    /// What `cell` holds.
    #[inline]
    pub fn get(&self, cell: Cell) -> Content {
        match &self.cells {
            Cells::Bounded(bytes) => Content(bytes[cell.index()]),
            Cells::Unbounded(marks) => marks.get(&cell).copied().unwrap_or(Content::EMPTY),
        }
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Content)> {
        let bounded = self.cells.bytes().iter().enumerate().filter(|(_, byte)| **byte != Content::EMPTY.0);
        let unbounded = match &self.cells {
            Cells::Bounded(_) => None,
            Cells::Unbounded(marks) => Some(marks.iter().map(|(&cell, &content)| (cell, content))),
        };
        bounded
            .map(|(index, &byte)| (Cell::from_index(index), Content(byte)))
            .chain(unbounded.into_iter().flatten())
    }

    /// The placements left in this turn.
    pub fn placements_left(&self) -> usize {
        self.turn.left.into()
    }

    /// Whether the opening ban and the swap rule are behind us.
    pub fn is_past_opening(&self) -> bool {
        !self.ban && matches!(self.swap, Swap::Taken | Swap::Gone)
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.filled().filter_map(|(cell, content)| Some((cell, content.mark()?)))
    }

    pub(super) fn count(&self, mark: Mark) -> usize {
        let Content(wanted) = mark.into();
        match &self.cells {
            Cells::Bounded(bytes) => bytes.iter().filter(|&&byte| byte == wanted).count(),
            Cells::Unbounded(marks) => marks.values().filter(|content| content.0 == wanted).count(),
        }
    }

    pub(super) fn cells_with(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.marks().filter(move |&(_, other)| other == mark).map(|(cell, _)| cell)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        /// An entry of the map, with its share of the tree's spare room.
        const BYTES_A_MARK: usize = 24;
        let cells = match &self.cells {
            Cells::Bounded(bytes) => bytes.len(),
            Cells::Unbounded(marks) => marks.len() * BYTES_A_MARK,
        };
        cells + size_of_val(&self.ages[..]) + self.house.as_ref().map_or(0, |house| house.heap_bytes())
    }

    /// The seat that plays a side, and equally the side that a seat plays.
    pub(super) fn exchange(&self, seat_or_side: Seat) -> Seat {
        if self.swap == Swap::Taken { seat_or_side.other() } else { seat_or_side }
    }
}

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

const KIND_SHIFT: u32 = 62;

impl Action {
    /// The cell that the move fills.
    pub fn target(self) -> Option<Cell> {
        match self {
            Action::Place(cell) | Action::PlaceO(cell) | Action::Shift(_, cell) => Some(cell),
            Action::Swap => None,
        }
    }

    pub(super) fn origin(self) -> Option<Cell> {
        if let Action::Shift(from, _) = self { Some(from) } else { None }
    }
}

impl From<Action> for Move {
    #[inline]
    fn from(action: Action) -> Move {
        Move(match action {
            Action::Place(cell) => cell.0,
            Action::PlaceO(cell) => 1 << KIND_SHIFT | cell.0,
            Action::Shift(from, to) => 2 << KIND_SHIFT | from.0 << 32 | to.0,
            Action::Swap => 3 << KIND_SHIFT,
        })
    }
}

impl From<Move> for Action {
    #[inline]
    fn from(Move(number): Move) -> Action {
        let cells = number & ((1 << KIND_SHIFT) - 1);
        match number >> KIND_SHIFT {
            0 => Action::Place(Cell(cells)),
            1 => Action::PlaceO(Cell(cells)),
            2 => Action::Shift(Cell(cells >> 32), Cell(cells & u64::from(u32::MAX))),
            _ => Action::Swap,
        }
    }
}
