//! Which rows of the network a position switches on.
//!
//! There is a row for what each cell holds, for each way that one player can hold part of a line
//! (the n-tuples of Lucas, 2008), and for each four bits of the position's other numbers. Marks are
//! counted from the mover's, so that both players learn from each position.

use noughts_core::engine::{Cell, Content, Engine, Position, Topology};
use noughts_core::{MAX_SEATS, Rules, Seat};

use super::pieces::Pieces;

/// Beyond this, a position takes too long to read.
pub(crate) const MOST_CELLS: usize = 2500;
const MOST_LINES: usize = 20_000;
/// A line's cells must fit in a byte.
const LONGEST_LINE: usize = 8;
/// Where each line's own rows would come to more than this, all the lines share theirs.
const MOST_LINE_ROWS: usize = 8192;
/// On a larger board, cells have no rows.
const MOST_CELLS_WITH_ROWS: usize = 150;
/// An unbounded board is read as a square of this size, round its marks.
const PATCH: usize = 17;
/// Numbers take turns at so many places, which are primes so that they are evenly used.
const FEW_PLACES: usize = 37;
const MANY_PLACES: usize = 269;
/// How far apart the places are for the parts of one number.
const PART_STRIDE: usize = 67;
/// The last layer has weights of its own for so many combinations of side and step.
pub(super) const HEADS: usize = 8;
/// It is all zeros, and stands for no row.
pub(super) const NO_ROW: usize = 0;

/// A position as the network sees it.
#[derive(Clone, Default)]
pub(crate) struct Reading {
    /// 0 for an empty cell, then the marks, then one symbol for anything else.
    pub(super) cells: Vec<u8>,
    pub(super) numbers: Vec<u64>,
    /// The side to move, if marks are counted from its own; otherwise 0.
    pub(super) view: usize,
    pub(super) head: usize,
    /// Some of the numbers are cells, which a symmetry would leave behind.
    pub(super) remembers_cells: bool,
}

pub(crate) struct Inputs {
    pub(super) cell_count: usize,
    /// The kinds of mark, or of run.
    kinds: usize,
    /// For each cell, the lines through it, with its bit in each.
    through: Vec<Box<[(u32, u8)]>>,
    pub(super) line_count: usize,
    /// The cells in the longest line.
    length: usize,
    /// The rows from one line's to the next's. It is 0 if they share them.
    line_stride: usize,
    /// Likewise for cells, which may have none.
    cell_stride: usize,
    places: usize,
    /// If the pieces are more than marks, each cell is also read as a number.
    pieces: Option<Pieces>,
    /// Whether there is nothing to read but numbers, which are then read in pairs too.
    pub(super) has_only_numbers: bool,
    first_line_row: usize,
    first_number_row: usize,
    pub(super) symmetries: Vec<Vec<usize>>,
}

const FIRST_VIEW_ROW: usize = 1;
const FIRST_CELL_ROW: usize = FIRST_VIEW_ROW + MAX_SEATS;

impl Inputs {
    /// `None` if the board has more than [`MOST_CELLS`].
    pub(crate) fn new(engine: Option<&Engine>) -> Option<Inputs> {
        let cell_count = engine.map_or(0, |engine| engine.topology().cell_count());
        if cell_count > MOST_CELLS {
            return None;
        }
        let is_unbounded = engine.is_some_and(|engine| engine.topology().is_unbounded());
        let cell_count = if is_unbounded { PATCH * PATCH } else { cell_count };
        let lines = engine.map(lines_of).unwrap_or_default();
        let mut through = vec![Vec::new(); cell_count];
        for (line, number) in lines.iter().zip(0..) {
            for (place, cell) in line.iter().enumerate() {
                through[cell.index()].push((number, 1 << place));
            }
        }
        let pieces = engine.and_then(Pieces::new);
        let has_pieces = pieces.is_some();
        let marks = engine.map_or(0, |engine| engine.marks_in_play().len());
        let kinds = marks.max(pieces.as_ref().map_or(0, |pieces| pieces.kinds));
        let length = lines.iter().map(Vec::len).max().unwrap_or(0);
        let rows_a_line = kinds << length;
        let line_stride = if lines.len() * rows_a_line <= MOST_LINE_ROWS { rows_a_line } else { 0 };
        let cell_stride = if cell_count <= MOST_CELLS_WITH_ROWS { kinds + 1 } else { 0 };
        let first_line_row = FIRST_CELL_ROW + cell_count * cell_stride;
        // Pieces are read as numbers too, which a symmetry would leave behind.
        let is_symmetric = |engine: &&Engine| !has_pieces && engine.topology().boards() == 1;
        Some(Inputs {
            cell_count,
            kinds,
            through: through.into_iter().map(Vec::into_boxed_slice).collect(),
            line_count: lines.len(),
            length,
            line_stride,
            cell_stride,
            places: if engine.is_none() || has_pieces { MANY_PLACES } else { FEW_PLACES },
            pieces,
            has_only_numbers: engine.is_none(),
            first_line_row,
            first_number_row: first_line_row + rows_a_line.max(lines.len() * line_stride),
            symmetries: engine
                .filter(is_symmetric)
                .map(|engine| engine.symmetries().into())
                .unwrap_or_default(),
        })
    }

    pub(super) fn rows(&self) -> usize {
        self.first_number_row + 16 * self.places
    }

    /// Replaces `reading` with that of a position in which `mover` is to move.
    #[inline]
    pub(crate) fn read<R: Rules>(
        &self,
        rules: &R,
        position: &R::Position,
        mover: Seat,
        reading: &mut Reading,
    ) {
        reading.cells.clear();
        reading.numbers.clear();
        reading.view = 0;
        reading.head = mover.index();
        if let Some((engine, position)) = rules.as_engine(position) {
            self.read_board(engine, position, mover, reading);
        }
        rules.numbers(position, &mut reading.numbers);
    }

    #[inline]
    fn read_board(&self, engine: &Engine, position: &Position, mover: Seat, reading: &mut Reading) {
        let kinds = self.kinds as u8;
        let mut own = 0;
        let has_own_marks = engine.ruleset_properties().has_own_marks;
        if has_own_marks {
            own = engine.mark(position, mover).index() as u8;
            reading.view = position.side().index();
        }
        // Plain arithmetic, so that a whole board is done at once.
        let symbol = move |byte: u8| {
            let turned = byte.wrapping_sub(own).wrapping_add(if byte <= own { kinds } else { 0 });
            let piece = if byte > kinds { kinds + 1 } else { turned };
            if byte == 0 { 0 } else { piece }
        };
        if engine.topology().is_unbounded() {
            reading.cells.extend(patch_of_plane(position).map(|content| symbol(content.byte())));
        } else if let Some(pieces) = self.pieces.as_ref().filter(|_| !has_own_marks) {
            reading.cells.extend(position.bytes().iter().map(|&byte| pieces.symbol(byte, kinds + 1)));
        } else {
            reading.cells.extend(position.bytes().iter().map(|&byte| symbol(byte)));
        }
        if let Some(pieces) = &self.pieces {
            reading.numbers.extend(position.bytes().iter().map(|&byte| pieces.features(byte)));
            // The byte itself also says what is covered.
            reading.numbers.extend(position.bytes().iter().map(|&byte| u64::from(byte)));
        }
        // Where marks cannot be counted from the mover's, nothing else says whose turn it is.
        let step = if has_own_marks {
            position.stage()
        } else {
            position.stage() * MAX_SEATS + position.side().index()
        };
        reading.head = step % HEADS;
        reading.remembers_cells = position.remembers_cells();
    }

    /// The row that is on in every position of a view.
    pub(super) fn view_row(&self, view: usize) -> usize {
        FIRST_VIEW_ROW + view
    }

    #[inline(always)]
    pub(super) fn cell_row(&self, cell: usize, symbol: u8) -> usize {
        match symbol == 0 || self.cell_stride == 0 {
            true => NO_ROW,
            false => FIRST_CELL_ROW + cell * self.cell_stride + usize::from(symbol) - 1,
        }
    }

    #[inline(always)]
    pub(super) fn lines_through(&self, cell: usize) -> &[(u32, u8)] {
        &self.through[cell]
    }

    /// A line's code has a byte for each symbol but 0, with a bit for each cell that holds it.
    #[inline(always)]
    pub(super) fn line_code(symbol: u8, bit: u8) -> u64 {
        u64::from(bit) << (8 * symbol) >> 8
    }

    /// A line that is empty, or that nobody can complete, has no row.
    #[inline(always)]
    pub(super) fn line_row(&self, line: usize, code: u64) -> usize {
        let kind = code.trailing_zeros() as usize / 8;
        let held = code.wrapping_shr(8 * kind as u32) as usize;
        let row = self.first_line_row + line * self.line_stride + (kind << self.length) + held;
        if kind < self.kinds && held <= 0xff { row } else { NO_ROW }
    }

    /// The row for the four bits of `number` that are `part` places up.
    #[inline(always)]
    pub(super) fn number_row(&self, view: usize, index: usize, number: u64, part: usize) -> usize {
        let views = if self.places == FEW_PLACES { self.kinds } else { 1 };
        let place = (index * views + view + part * PART_STRIDE) % self.places;
        match (number >> (4 * part) & 0xf) as usize {
            0 => NO_ROW,
            bits => self.first_number_row + 16 * place + bits,
        }
    }

    /// For each row, the rows of changes that it learns through: its own, and some that it shares
    /// with its like. Lines share by which cells are held and by how many, and numbers by their bits.
    pub(super) fn shared_rows(&self) -> Vec<Vec<usize>> {
        let rows = self.rows();
        let rows_a_line = self.kinds << self.length;
        let by_count = rows + rows_a_line;
        let by_bit = by_count + self.kinds * (self.length + 1);
        let shared = |row: usize| {
            let mut shared = Vec::from_iter(Some(row).filter(|&row| row != NO_ROW));
            if let Some(offset) = row.checked_sub(self.first_number_row) {
                shared.extend(
                    (0..4).filter(|bit| offset >> bit & 1 == 1).map(|bit| by_bit + offset / 16 * 4 + bit),
                );
            } else if let Some(offset) = row.checked_sub(self.first_line_row) {
                let pattern = offset % rows_a_line;
                let held = (pattern % (1 << self.length)).count_ones() as usize;
                shared
                    .extend([rows + pattern, by_count + (pattern >> self.length) * (self.length + 1) + held]);
            }
            shared
        };
        (0..rows).map(shared).collect()
    }
}

/// The sets of cells that are read together.
fn lines_of(engine: &Engine) -> Vec<Vec<Cell>> {
    let length = engine.lines().length();
    let mut lines = match engine.lines().quick_table() {
        Some(table) => table.lines().into(),
        None if length > LONGEST_LINE => Vec::new(),
        None if engine.topology().is_unbounded() => windows(&engine.topology().patch([PATCH; 2]), length),
        None => windows(engine.topology(), length),
    };
    lines.retain(|line| line.len() <= LONGEST_LINE);
    lines.truncate(MOST_LINES);
    lines
}

fn windows(topology: &Topology, length: usize) -> Vec<Vec<Cell>> {
    let starts =
        topology.cells().flat_map(|cell| (0..topology.directions().len()).map(move |way| (cell, way)));
    let window =
        |(cell, way)| Vec::from_iter([cell].into_iter().chain(topology.ray(cell, way, false)).take(length));
    starts.map(window).filter(|window| window.len() == length).collect()
}

/// What the square round the middle of the marks holds, row by row.
fn patch_of_plane(position: &Position) -> impl Iterator<Item = Content> {
    let (mut across, mut up): (Vec<i64>, Vec<i64>) = position.filled().map(|(cell, _)| cell.point()).unzip();
    let [left, bottom] = [&mut across, &mut up].map(|places| {
        places.sort_unstable();
        places.get(places.len() / 2).unwrap_or(&0) - PATCH as i64 / 2
    });
    let cells = (0..PATCH * PATCH)
        .map(move |index| Cell::at(left + (index % PATCH) as i64, bottom + (index / PATCH) as i64));
    cells.map(|cell| cell.map_or(Content::BLOCKED, |cell| position.get(cell)))
}

impl Reading {
    pub(crate) fn bytes(&self) -> usize {
        self.cells.len() + size_of_val(&self.numbers[..])
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use serde_json::json;

    use super::*;
    use crate::testing::{engine, random_game};

    #[test]
    fn a_reading_of_sized_pieces_says_whose_they_are_and_whose_turn_it_is() {
        let engine = engine(json!({ "pieces": { "sizes": 3 } }));
        let inputs = Inputs::new(Some(&engine)).unwrap();
        let [first, second] = [1, 2].map(|moves| {
            let game = random_game(engine.clone(), moves, &mut Rng::with_seed(1));
            let mut reading = Reading::default();
            inputs.read(game.rules(), game.position(), game.status().turn().unwrap(), &mut reading);
            reading
        });
        assert_eq!(first.cells.iter().max(), Some(&1));
        assert_eq!(second.cells.iter().max(), Some(&2));
        assert_ne!(first.head, second.head);
    }
}
