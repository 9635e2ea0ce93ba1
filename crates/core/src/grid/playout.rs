//! Random games, fast.

use fastrand::Rng;

use super::Grid;
use super::geometry::Cell;
use super::lines::{LineTable, PACKED_WORDS};
use super::position::{Content, Position};
use super::spec::{LineResult, Marks, Overline};
use crate::{Fault, MAX_SEATS, Rules, Seat, Status, Tally, playouts_move_by_move_in_time};

const NO_CELL: u16 = u16::MAX;

/// Counts each mark's cells in each line. A line that another mark has spoilt never fills, so a
/// move touches only its own mark's counts.
trait Counts: Clone {
    /// Adds a mark, and says whether that fills a line.
    fn add(&mut self, mark: usize, cell: Cell) -> bool;

    fn reset_to(&mut self, start: &Self) {
        self.clone_from(start);
    }
}

/// Four bits for each line, so that on a small board a move is a few additions and no branches.
/// A count starts so that its top bit comes on with the line's last cell.
#[derive(Clone)]
struct Packed<'a, const WORDS: usize> {
    steps: &'a [[u64; PACKED_WORDS]],
    counts: [[u64; WORDS]; MAX_SEATS],
}

impl<'a, const WORDS: usize> Packed<'a, WORDS> {
    fn new(table: &'a LineTable) -> Option<Self> {
        let (start, steps) = table.packed().filter(|_| table.lines().len() <= 16 * WORDS)?;
        Some(Packed { steps, counts: [std::array::from_fn(|word| start[word]); MAX_SEATS] })
    }
}

impl<const WORDS: usize> Counts for Packed<'_, WORDS> {
    #[inline]
    fn add(&mut self, mark: usize, cell: Cell) -> bool {
        let mut filled = 0;
        for (count, step) in self.counts[mark].iter_mut().zip(&self.steps[cell.index()]) {
            *count += step;
            filled |= *count & step << 3;
        }
        filled != 0
    }
}

/// A byte for each mark and line: the cells that it still needs.
#[derive(Clone)]
struct Listed<'a> {
    table: &'a LineTable,
    needed: Vec<u8>,
}

impl<'a> Listed<'a> {
    fn new(table: &'a LineTable, marks: usize) -> Option<Self> {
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

impl Grid {
    /// Whether marks are only ever added, and the first set of cells in the
    /// [`line_table`](Self::line_table) to fill with equal marks ends the game.
    pub fn ends_at_first_full_line(&self) -> bool {
        let (spec, line) = (&self.spec, &self.spec.line);
        let overlines_count =
            line.overline == Overline::Counts || self.geometry().longest_run() <= line.length;
        overlines_count
            && line.losing_length.is_none()
            && line.result != LineResult::Score
            && spec.board.count == 1
            && spec.pieces.limit.is_none()
            && !self.has_house_rules()
    }

    pub(super) fn random_games(
        &self,
        position: &Position,
        games: u32,
        random: &mut Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        let is_plain = position.end.is_none() && position.is_past_opening() && self.ends_at_first_full_line();
        // With a table this small, a whole game is too quick to need the clock.
        if let Some(table) = is_plain.then(|| self.quick_line_table()).flatten() {
            if let Some(counts) = Packed::<1>::new(table) {
                return Ok(Some(self.fill_lines(counts, position, games, random)));
            } else if let Some(counts) = Packed::<PACKED_WORDS>::new(table) {
                return Ok(Some(self.fill_lines(counts, position, games, random)));
            } else if let Some(counts) = Listed::new(table, self.spec.marks_in_play().len()) {
                return Ok(Some(self.fill_lines(counts, position, games, random)));
            }
        }
        playouts_move_by_move_in_time(self, position, games, self.move_cap(), random, has_time)
    }

    /// The cells that can be played now, and for each cell the one that filling it uncovers.
    fn open_cells(&self, position: &Position) -> (Vec<u16>, Vec<u16>) {
        let geometry = self.geometry();
        let is_empty = |&cell: &Cell| position.get(cell) == Content::EMPTY;
        let (mut open, mut above) =
            (Vec::with_capacity(geometry.cell_count()), vec![NO_CELL; geometry.cell_count()]);
        if self.spec.board.gravity {
            for foot in geometry.feet() {
                let mut column = geometry.column(foot).filter(is_empty).map(|cell| cell.0 as u16);
                let Some(mut below) = column.next() else { continue };
                open.push(below);
                column.for_each(|cell| above[usize::from(std::mem::replace(&mut below, cell))] = cell);
            }
        } else {
            open.extend(geometry.cells().filter(is_empty).map(|cell| cell.0 as u16));
        }
        (open, above)
    }

    fn fill_lines(&self, mut start: impl Counts, position: &Position, games: u32, random: &mut Rng) -> Tally {
        position.marks().for_each(|(cell, mark)| _ = start.add(mark.index(), cell));
        let (open_at_start, above) = self.open_cells(position);
        // Who places each of the remaining marks, and which mark, is the same in every game.
        let turns = std::iter::successors(Some(position.turn), |&turn| Some(self.next_turn(turn)));
        let movers = turns.take(position.free as usize).map(|turn| (turn.side, self.mark_of_side(turn.side)));
        let movers: Vec<_> = movers.collect();
        let choice_bit = u64::from(self.spec.players.marks == Marks::Choice);

        let (mut counts, mut open) = (start.clone(), open_at_start.clone());
        let (mut lines_by, mut full_boards) = ([0; MAX_SEATS], 0);
        'games: for _ in 0..games {
            counts.reset_to(&start);
            open.copy_from_slice(&open_at_start);
            let mut open_count = open.len();
            for &(side, mark) in &movers {
                let bits = random.u64(..);
                let slot = (((bits >> 32) * open_count as u64) >> 32) as usize;
                let cell = Cell(open[slot].into());
                if counts.add(mark.index() | (bits & choice_bit) as usize, cell) {
                    lines_by[side.index()] += 1;
                    continue 'games;
                }
                let uncovered = above[cell.index()];
                open[slot] =
                    std::hint::select_unpredictable(uncovered == NO_CELL, open[open_count - 1], uncovered);
                open_count -= usize::from(uncovered == NO_CELL);
            }
            full_boards += 1;
        }

        let mut tally = Tally::default();
        let by_line = Seat::all(self.seats()).map(|side| (self.line_winners(side), lines_by[side.index()]));
        for (sides, games) in by_line.chain([(self.full_board_winners(position), full_boards)]) {
            tally.count(Status::Over(sides.iter().map(|side| position.exchange(side)).collect()), games);
        }
        tally
    }
}
