use serde::{Deserialize, Serialize};

/// A place at the table, numbered from 1 in the order of first moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub(crate) u8);

impl Seat {
    /// The seat that moves first.
    pub const FIRST: Seat = Seat(1);
    /// The seat that moves second.
    pub const SECOND: Seat = Seat(2);
    /// The seats of a game for two.
    pub const BOTH: [Seat; 2] = [Seat::FIRST, Seat::SECOND];

    /// The seat with this index, counting from 0.
    #[inline]
    pub const fn from_index(index: usize) -> Seat {
        Seat(index as u8 + 1)
    }

    /// Counts from 0, for indexing.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The opponent in a game for two.
    #[inline]
    pub const fn other(self) -> Seat {
        Seat(3 - self.0)
    }
}
