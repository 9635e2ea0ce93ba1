//! What the engine knows about a game at one moment.

use smallvec::SmallVec;

use super::board::{Board, Content};
use super::house::HouseState;
use super::topology::Cell;
use crate::{Seat, Seats};

/// Where the game is in its sequence of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    /// The side to move. Sides are seats until they are exchanged.
    pub(crate) side: Seat,
    /// An index into the stages of the turns.
    pub(crate) stage: u16,
    /// The moves left in this stage.
    pub(crate) moves_left: u16,
    /// A line has just been made, and a mark must be taken for it before the turn goes on.
    pub(crate) owes_take: bool,
    /// The move that is being worked out, or was last made before a take, is not used up.
    pub(crate) goes_again: bool,
    /// The index of the interlude that must be over before the turn goes on.
    pub(crate) interlude: Option<u8>,
}

/// How the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct End {
    /// The winning sides.
    pub(crate) winners: Seats,
    /// The index of the goal that decided it. `None` for a house rule.
    pub(crate) goal: Option<u8>,
}

/// Names one of the numbers that a position keeps for a part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counter(pub(crate) usize);

/// Names one such number for each side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PerSide(pub(crate) usize);

impl PerSide {
    #[inline]
    pub(crate) fn of(self, side: Seat) -> Counter {
        Counter(self.0 + side.index())
    }
}

/// Names a run of those numbers, whose bits are flags.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flags(pub(crate) usize);

impl Flags {
    pub(crate) const IN_A_COUNTER: usize = u32::BITS as usize;

    /// The number that holds the flag with this index, and the flag's bit.
    #[inline]
    fn locate(self, index: usize) -> (Counter, u32) {
        (Counter(self.0 + index / Flags::IN_A_COUNTER), 1 << (index % Flags::IN_A_COUNTER))
    }
}

/// Flags that belong to the marks on one board, so that symmetries must carry them along.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MarkFlags {
    /// Those of each cell in turn.
    pub(crate) flags: Flags,
    pub(crate) for_each_cell: usize,
    pub(crate) cells: usize,
}

impl MarkFlags {
    /// One cell's, as the bits of a number.
    pub(crate) fn of_cell(self, position: &Position, cell: usize) -> u32 {
        let is_set = |index| position.flag(self.flags, cell * self.for_each_cell + index);
        (0..self.for_each_cell).map(|index| u32::from(is_set(index)) << index).sum()
    }

    /// The indices of the numbers that hold them all.
    pub(crate) fn counters(self) -> std::ops::Range<usize> {
        self.flags.0..self.flags.0 + (self.cells * self.for_each_cell).div_ceil(Flags::IN_A_COUNTER)
    }
}

/// What parts remember besides the board.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    pub(crate) counters: SmallVec<[u32; 4]>,
    /// Where marks vanish: all of them, grouped by letter, and each group oldest first. They are no
    /// counters because symmetries must carry them along. An opening protocol keeps its offers here.
    pub(crate) cells: SmallVec<[Cell; 8]>,
}

impl Clone for Memory {
    #[inline]
    fn clone(&self) -> Memory {
        // Search copies a position for every move, and most games remember nothing.
        if self.counters.is_empty() && self.cells.is_empty() {
            return Memory::default();
        }
        Memory { counters: SmallVec::from_slice(&self.counters), cells: SmallVec::from_slice(&self.cells) }
    }
}

/// A position of a game whose rules are a TOML ruleset's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    /// Once the game is over, it stays with the side that ended it or could not move.
    pub(crate) turn: Turn,
    /// The sides whose first move has a rule of its own, until they have made it.
    pub(crate) yet_to_open: Seats,
    /// How far the game is into an opening that has rules of its own, from 1. It is 0 once that is over.
    pub(crate) opening_step: u16,
    /// Each of the first two seats plays the other's side.
    pub(crate) is_exchanged: bool,
    pub(crate) memory: Memory,
    pub(crate) end: Option<End>,
    pub(crate) house: Option<Box<HouseState>>,
}

impl Position {
    /// What `cell` holds.
    #[inline]
    pub fn get(&self, cell: Cell) -> Content {
        self.board.get(cell)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Content)> {
        self.board.filled()
    }

    /// The placements left in this turn.
    pub fn placements_left(&self) -> usize {
        self.turn.moves_left.into()
    }

    /// Whether every rule for the opening is behind us, and so is any deal.
    pub fn is_past_opening(&self) -> bool {
        self.yet_to_open.is_empty() && self.opening_step == 0 && !self.is_in_interlude()
    }

    /// Whether a roll or a bid is next.
    #[inline]
    pub(crate) fn is_in_interlude(&self) -> bool {
        self.turn.interlude.is_some()
    }

    /// The cell `last` if it has a mark, or every marked cell if the last move is not known.
    pub(crate) fn marks_at_or_anywhere(&self, last: Option<Cell>) -> impl Iterator<Item = Cell> + use<'_> {
        let anywhere = last.is_none().then(|| self.board.marks().map(|(cell, _)| cell));
        let at_last = last.filter(|&cell| self.get(cell).mark().is_some());
        at_last.into_iter().chain(anywhere.into_iter().flatten())
    }

    pub(crate) fn counter(&self, counter: Counter) -> u32 {
        self.memory.counters[counter.0]
    }

    pub(crate) fn counter_mut(&mut self, counter: Counter) -> &mut u32 {
        &mut self.memory.counters[counter.0]
    }

    #[inline]
    pub(crate) fn flag(&self, flags: Flags, index: usize) -> bool {
        let (counter, bit) = flags.locate(index);
        self.counter(counter) & bit != 0
    }

    #[inline]
    pub(crate) fn set_flag(&mut self, flags: Flags, index: usize, is_set: bool) {
        let (counter, bit) = flags.locate(index);
        let bits = self.counter_mut(counter);
        *bits = if is_set { *bits | bit } else { *bits & !bit };
    }

    /// The seat that plays a side, and equally the side that a seat plays.
    #[inline]
    pub(crate) fn exchange(&self, seat_or_side: Seat) -> Seat {
        if self.is_exchanged { seat_or_side.other() } else { seat_or_side }
    }

    /// The seats that play these sides.
    #[inline]
    pub(crate) fn seats_of(&self, sides: Seats) -> Seats {
        if self.is_exchanged { sides.iter().map(Seat::other).collect() } else { sides }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let house = self.house.as_ref().map_or(0, |house| house.heap_bytes());
        let counters =
            if self.memory.counters.spilled() { size_of_val(&self.memory.counters[..]) } else { 0 };
        self.board.heap_bytes() + size_of_val(&self.memory.cells[..]) + counters + house
    }
}
