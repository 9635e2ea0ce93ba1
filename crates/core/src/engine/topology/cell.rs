//! One place on the board.

/// The furthest that a coordinate of an unbounded board goes, so that a move fits in 64 bits.
pub(crate) const FURTHEST: i64 = 1_000_000_000;
const COORDINATE_BITS: u32 = 31;
const BIAS: i64 = 1 << (COORDINATE_BITS - 1);

/// A cell: an index on a bounded board, and two packed coordinates on an unbounded one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u64);

impl Cell {
    /// The cell of a bounded board with this index. The first axis varies fastest.
    pub const fn from_index(index: usize) -> Cell {
        Cell(index as u64)
    }

    /// The index of a cell of a bounded board.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell of an unbounded board at these coordinates, if they are within reach.
    pub fn at(x: i64, y: i64) -> Option<Cell> {
        let reach = -FURTHEST..=FURTHEST;
        if !reach.contains(&x) || !reach.contains(&y) {
            return None;
        }
        let packed = ((y + BIAS) << COORDINATE_BITS) | (x + BIAS);
        Some(Cell(packed as u64))
    }

    /// The coordinates of a cell of an unbounded board.
    pub fn point(self) -> (i64, i64) {
        let packed = self.0 as i64;
        let x = (packed & ((1 << COORDINATE_BITS) - 1)) - BIAS;
        let y = (packed >> COORDINATE_BITS) - BIAS;
        (x, y)
    }
}

/// A step along each of four axes.
pub type Direction = [i8; 4];

pub(crate) fn is_diagonal(direction: Direction) -> bool {
    direction.iter().filter(|&&step| step != 0).count() > 1
}
