//! A set of cells in one word, which makes small boards fast.

use std::ops::{BitAnd, BitOr, BitXorAssign};

use fastrand::Rng;

use super::Cell;

/// For each byte, where its bits are, from the lowest.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let byte = entry / 8;
        let bit = entry % 8;
        if byte >> bit & 1 == 1 {
            let lower_bits = (byte & ((1 << bit) - 1)) as u8;
            table[byte][lower_bits.count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

/// Some of the first 64 cells of a bounded board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellSet(pub(super) u64);

impl CellSet {
    /// A board of up to this many cells is small: a set can hold any of them.
    pub(crate) const CAPACITY: usize = u64::BITS as usize;

    /// Adds `cell` or takes it out. A later cell is ignored.
    #[inline]
    pub(crate) fn toggle(&mut self, cell: Cell) {
        if cell.0 < CellSet::CAPACITY as u64 {
            self.0 ^= 1 << cell.0;
        }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn contains_all(self, other: CellSet) -> bool {
        self.0 & other.0 == other.0
    }

    #[inline]
    pub(crate) fn without(self, other: CellSet) -> CellSet {
        CellSet(self.0 & !other.0)
    }

    /// Just its first cell, if it has any.
    #[inline]
    pub(crate) fn lowest(self) -> CellSet {
        CellSet(self.0 & self.0.wrapping_neg())
    }

    /// Just its last cell, if it has any.
    #[inline]
    pub(crate) fn highest(self) -> CellSet {
        CellSet(self.0.checked_ilog2().map_or(0, |index| 1 << index))
    }

    /// Its cells that come before all of `others`.
    #[inline]
    pub(crate) fn below_all(self, others: CellSet) -> CellSet {
        CellSet(self.0 & others.lowest().0.wrapping_sub(1))
    }

    /// Its cells that come after all of `others`.
    #[inline]
    pub(crate) fn above_all(self, others: CellSet) -> CellSet {
        CellSet(self.0 & !u64::MAX.checked_shr(others.0.leading_zeros()).unwrap_or(0))
    }

    /// Just `to` if the set has `from`, and otherwise nothing.
    #[inline]
    pub(crate) fn carried(self, from: Cell, to: Cell) -> CellSet {
        CellSet((self.0 >> from.0 & 1) << to.0)
    }

    /// The cell that has `number` others before it. There must be one.
    ///
    /// It finds the byte by counting all eight at once, with no branch to mispredict. See Vigna,
    /// "Broadword Implementation of Rank/Select Queries" (2008).
    #[inline]
    pub(crate) fn nth(self, number: usize) -> Cell {
        const ONES: u64 = u64::MAX / 0xff;
        const TOPS: u64 = ONES << 7;
        let in_pairs = self.0 - (self.0 >> 1 & (ONES * 0x55));
        let in_fours = (in_pairs & (ONES * 0x33)) + (in_pairs >> 2 & (ONES * 0x33));
        let in_bytes = (in_fours + (in_fours >> 4)) & (ONES * 0x0f);
        let up_to_each_byte = in_bytes.wrapping_mul(ONES);
        let is_past = ((up_to_each_byte | TOPS) - ONES * (number as u64 + 1)) & TOPS;
        let first_bit = is_past.trailing_zeros() & 0b11_1000;
        let before = (up_to_each_byte << 8 >> first_bit) as u8;
        let byte = (self.0 >> first_bit) as u8;
        let within = NTH_BIT[usize::from(byte)][(number - usize::from(before)) % 8];
        Cell((first_bit + u32::from(within)).into())
    }

    /// Any of its cells, each as likely.
    #[inline]
    pub(crate) fn pick(self, random: &mut Rng) -> Option<Cell> {
        Some(self.nth(random.choice(0..self.len())?))
    }

    /// The set less `count` cells from the index `first` on. `count` is at least 1.
    #[inline]
    pub(crate) fn without_run(self, first: usize, count: usize) -> CellSet {
        let run = u64::MAX >> (CellSet::CAPACITY - count) << first;
        CellSet(self.0 & !run)
    }

    /// The set of these cells. A later cell is ignored.
    pub(crate) fn of(cells: impl IntoIterator<Item = Cell>) -> CellSet {
        let small = cells.into_iter().filter(|cell| cell.index() < CellSet::CAPACITY);
        CellSet(small.fold(0, |bits, cell| bits | 1 << cell.0))
    }

    /// The cells, in order.
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(Cell(lowest.into()))
        })
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    #[inline]
    fn bitand(self, other: CellSet) -> CellSet {
        CellSet(self.0 & other.0)
    }
}

impl BitOr for CellSet {
    type Output = CellSet;

    #[inline]
    fn bitor(self, other: CellSet) -> CellSet {
        CellSet(self.0 | other.0)
    }
}

impl BitXorAssign for CellSet {
    #[inline]
    fn bitxor_assign(&mut self, other: CellSet) {
        self.0 ^= other.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nth_finds_the_cells_in_order() {
        let random = &mut Rng::with_seed(1);
        let sparse = std::iter::repeat_with(|| random.u64(..) & random.u64(..)).take(200);
        for set in sparse.chain([1, 1 << 63, u64::MAX]).map(CellSet) {
            assert!((0..set.len()).map(|number| set.nth(number)).eq(set.cells()), "{set:?}");
        }
    }
}
