//! Counting each mark's cells in each line. A line that another mark has spoilt never fills, so a
//! move touches only its own mark's counts.

use crate::MAX_SEATS;
use crate::engine::{Cell, LineTable};

/// The words that hold four bits for each line of a small board.
pub(super) const PACKED_WORDS: usize = 6;
const LINES_A_WORD: usize = 16;
/// A count of four bits has its top bit on at this value.
const FULL: usize = 8;

pub(super) trait Counts: Clone {
    /// Adds a mark, and says whether that fills a line.
    fn add(&mut self, mark: usize, cell: Cell) -> bool;

    fn reset_to(&mut self, start: &Self) {
        self.clone_from(start);
    }
}

/// Four bits for each line, so that on a small board a move is a few additions and no branches.
#[derive(Debug)]
pub(crate) struct Packing {
    /// A count starts so that its top bit comes on with the line's last cell.
    start: [u64; PACKED_WORDS],
    /// For each cell, a 1 in each of its lines.
    steps: Vec<[u64; PACKED_WORDS]>,
}

impl Packing {
    /// `None` unless the lines are few and short.
    pub(crate) fn new(lines: &[Vec<Cell>], cell_count: usize) -> Option<Packing> {
        if lines.len() > LINES_A_WORD * PACKED_WORDS || lines.iter().any(|line| line.len() > FULL) {
            return None;
        }
        let mut packing = Packing { start: [0; PACKED_WORDS], steps: vec![[0; PACKED_WORDS]; cell_count] };
        for (index, line) in lines.iter().enumerate() {
            let word = index / LINES_A_WORD;
            let unit = 1 << (index % LINES_A_WORD * 4);
            packing.start[word] += unit * (FULL - line.len()) as u64;
            for cell in line {
                packing.steps[cell.index()][word] += unit;
            }
        }
        Some(packing)
    }
}

/// Counts in the first `WORDS` of a [`Packing`].
#[derive(Clone)]
pub(super) struct Packed<'a, const WORDS: usize> {
    steps: &'a [[u64; PACKED_WORDS]],
    counts: [[u64; WORDS]; MAX_SEATS],
}

impl<'a, const WORDS: usize> Packed<'a, WORDS> {
    pub(super) fn new(table: &'a LineTable) -> Option<Self> {
        let packing = table.packing.as_ref().filter(|_| table.lines().len() <= LINES_A_WORD * WORDS)?;
        let start = std::array::from_fn(|word| packing.start[word]);
        Some(Packed { steps: &packing.steps, counts: [start; MAX_SEATS] })
    }
}

impl<const WORDS: usize> Counts for Packed<'_, WORDS> {
    #[inline]
    fn add(&mut self, mark: usize, cell: Cell) -> bool {
        let mut filled = 0;
        for (count, step) in self.counts[mark].iter_mut().zip(&self.steps[cell.index()]) {
            *count += step;
            let top_bits = step << FULL.ilog2();
            filled |= *count & top_bits;
        }
        filled != 0
    }
}

/// A byte for each mark and line: the cells that it still needs.
#[derive(Clone)]
pub(super) struct Listed<'a> {
    table: &'a LineTable,
    needed: Vec<u8>,
}

impl<'a> Listed<'a> {
    pub(super) fn new(table: &'a LineTable, marks: usize) -> Option<Self> {
        let lengths: Option<Vec<u8>> = table.lines().iter().map(|line| line.len().try_into().ok()).collect();
        Some(Listed { table, needed: lengths?.repeat(marks) })
    }
}

impl Counts for Listed<'_> {
    #[inline]
    fn add(&mut self, mark: usize, cell: Cell) -> bool {
        let needed = &mut self.needed[mark * self.table.lines().len()..];
        let mut filled = false;
        for &line in self.table.through(cell) {
            needed[line as usize] -= 1;
            filled |= needed[line as usize] == 0;
        }
        filled
    }

    fn reset_to(&mut self, start: &Self) {
        self.needed.copy_from_slice(&start.needed);
    }
}
