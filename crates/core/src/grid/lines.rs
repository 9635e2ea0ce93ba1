//! Finding lines.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Grid;
use super::geometry::Cell;
use super::position::Position;
use super::shapes::Shape;
use super::spec::Overline;

/// Past this many cells in all lines together, the table would cost more than it saves.
const LARGEST_TABLE: usize = 4_000_000;
/// A table of up to this many is made in a few milliseconds.
const LARGEST_QUICK_TABLE: usize = 100_000;

/// The words that hold four bits for each line of a small board.
pub(super) const PACKED_WORDS: usize = 6;
type Nibbles = [u64; PACKED_WORDS];

/// An unbroken, straight run of cells.
#[derive(Clone, Copy)]
pub(super) struct Run {
    start: Cell,
    direction: usize,
    pub(super) length: usize,
    /// It closes on itself, round a board that wraps.
    ring: bool,
}

/// What a mark completes.
#[derive(Clone, Copy, Default)]
pub(super) struct Completed {
    pub(super) line: bool,
    pub(super) losing_run: bool,
}

impl Grid {
    /// The run through `cell` of cells that `belong`.
    #[inline]
    pub(super) fn run(&self, cell: Cell, direction: usize, belongs: impl Fn(Cell) -> bool) -> Run {
        let next =
            |from, backwards| self.geometry().step(from, direction, backwards).filter(|&to| belongs(to));
        let mut run = Run { start: cell, direction, length: 1, ring: false };
        while let Some(earlier) = next(run.start, true) {
            if earlier == cell {
                return Run { ring: true, ..run };
            }
            run.start = earlier;
            run.length += 1;
        }
        let mut end = cell;
        while let Some(later) = next(end, false) {
            end = later;
            run.length += 1;
        }
        run
    }

    /// The runs of equal marks through a marked cell, one for each direction.
    #[inline]
    pub(super) fn runs(&self, position: &Position, cell: Cell) -> impl Iterator<Item = Run> {
        let content = position.get(cell);
        let directions = 0..self.geometry().directions().len();
        directions.map(move |direction| self.run(cell, direction, |other| position.get(other) == content))
    }

    pub(super) fn run_cells(&self, run: Run) -> Vec<Cell> {
        self.ray(run.start, run.direction).take(run.length).collect()
    }

    fn ray(&self, from: Cell, direction: usize) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), move |&cell| self.geometry().step(cell, direction, false))
    }

    #[inline]
    fn is_line(&self, length: usize) -> bool {
        match self.spec.line.overline {
            Overline::Counts => length >= self.spec.line.length,
            Overline::Ignored => length == self.spec.line.length,
        }
    }

    #[inline]
    pub(super) fn is_losing(&self, length: usize) -> bool {
        self.spec.line.losing_length.is_some_and(|losing| (losing..self.spec.line.length).contains(&length))
    }

    fn full_shapes(&self, position: &Position, cell: Cell) -> impl Iterator<Item = Shape<'_>> {
        let content = position.get(cell);
        let shapes = self.layout.shapes.through(cell);
        shapes.filter(move |shape| shape.cells().all(|other| position.get(other) == content))
    }

    /// What the mark on `cell` completes. This is the hot path, so it allocates nothing.
    #[inline]
    pub(super) fn completed(&self, position: &Position, cell: Cell) -> Completed {
        let mut completed =
            Completed { line: self.geometry().directions().is_empty() && self.is_line(1), losing_run: false };
        for run in self.runs(position, cell) {
            completed.line |= self.is_line(run.length);
            completed.losing_run |= self.is_losing(run.length);
        }
        completed.line |= !self.layout.shapes.is_empty() && self.full_shapes(position, cell).next().is_some();
        completed
    }

    /// Whether `mark` on the empty `cell` would make a line, whoever's turn it is.
    pub fn would_make_line(&self, position: &Position, cell: Cell, mark: crate::Mark) -> bool {
        let mut marked = position.clone();
        marked.cells.set(cell, mark.into());
        self.completed(&marked, cell).line
    }

    /// The whole runs and the shapes through a marked cell that count as lines.
    pub(super) fn lines_through(&self, position: &Position, cell: Cell) -> Vec<Vec<Cell>> {
        let runs =
            self.runs(position, cell).filter(|run| self.is_line(run.length)).map(|run| self.run_cells(run));
        runs.chain(self.lone_line(cell)).chain(self.full_shapes(position, cell).map(Shape::to_vec)).collect()
    }

    /// A board of one cell has no directions, but can have a line of one.
    fn lone_line(&self, cell: Cell) -> Option<Vec<Cell>> {
        (self.geometry().directions().is_empty() && self.is_line(1)).then(|| vec![cell])
    }

    /// Every line on the board, once each.
    pub(super) fn all_lines(&self, position: &Position) -> Vec<Vec<Cell>> {
        let mut lines = Vec::new();
        let mut seen = BTreeSet::new();
        // For each cell, a bit for each direction in which its run has been walked already.
        let mut walked: FxHashMap<Cell, u64> = FxHashMap::default();
        for (cell, mark) in position.marks() {
            let mut found = Vec::new();
            let known = walked.get(&cell).copied().unwrap_or(0);
            for direction in (0..self.geometry().directions().len()).filter(|index| known >> index & 1 == 0) {
                let run = self.run(cell, direction, |other| position.get(other) == mark.into());
                for member in self.ray(run.start, direction).take(run.length).filter(|&member| member != cell)
                {
                    *walked.entry(member).or_default() |= 1 << direction;
                }
                if self.is_line(run.length) {
                    found.push(self.run_cells(run));
                }
            }
            found.extend(self.lone_line(cell));
            for shape in self.layout.shapes.through(cell).filter(|shape| shape.cells().next() == Some(cell)) {
                if shape.cells().all(|other| position.get(other) == mark.into()) {
                    found.push(shape.to_vec());
                }
            }
            lines.extend(found.into_iter().filter(|line| seen.insert(sorted(line.clone()))));
        }
        lines
    }

    /// The sets of cells through `cell` that score a point, given the lines that count.
    pub(super) fn scoring_sets(
        &self,
        position: &Position,
        cell: Cell,
        lines: &[Vec<Cell>],
    ) -> BTreeSet<Vec<Cell>> {
        let length = self.spec.line.length;
        let mut sets = BTreeSet::new();
        let mut shapes: Vec<&Vec<Cell>> = lines.iter().collect();
        for run in self.runs(position, cell).filter(|run| self.is_line(run.length)) {
            let cells = self.run_cells(run);
            let Some(found) = shapes.iter().position(|line| **line == cells) else { continue };
            shapes.swap_remove(found);
            let overlap = if run.ring { length - 1 } else { 0 };
            let unrolled: Vec<Cell> = cells.iter().chain(&cells[..overlap]).copied().collect();
            sets.extend(
                unrolled.windows(length).filter(|set| set.contains(&cell)).map(|set| sorted(set.into())),
            );
        }
        sets.extend(shapes.into_iter().map(|shape| sorted(shape.clone())));
        sets
    }

    /// Every set of cells that can become a line. `None` on an unbounded or enormous board.
    pub fn line_table(&self) -> Option<&LineTable> {
        self.layout.lines.get_or_init(|| self.tabulate_lines()).as_ref()
    }

    /// The [`line_table`](Self::line_table), unless making it could take much of a short search's time.
    #[doc(hidden)]
    pub fn quick_line_table(&self) -> Option<&LineTable> {
        let cells = self.cells_in_straight_lines() + self.layout.shapes.total_cells();
        if cells <= LARGEST_QUICK_TABLE { self.line_table() } else { None }
    }

    fn cells_in_straight_lines(&self) -> usize {
        self.geometry().cell_count() * self.geometry().directions().len() * self.spec.line.length
    }

    fn tabulate_lines(&self) -> Option<LineTable> {
        let (geometry, length) = (self.geometry(), self.spec.line.length);
        if geometry.is_unbounded() || self.cells_in_straight_lines() > LARGEST_TABLE {
            return None;
        }
        let mut lines: Vec<Vec<Cell>> = self.layout.shapes.all().map(Shape::to_vec).collect();
        for start in geometry.cells() {
            let windows = (0..geometry.directions().len())
                .map(|direction| self.ray(start, direction).take(length).collect());
            lines.extend(windows.chain([vec![start]]).map(sorted).filter(|window| window.len() == length));
        }
        lines.retain(|line| line.iter().all(|cell| !self.layout.blocked.contains(cell)));
        lines.sort_unstable();
        lines.dedup();
        let mut through = vec![Vec::new(); geometry.cell_count()];
        for (line, index) in lines.iter().zip(0..) {
            line.iter().for_each(|cell| through[cell.index()].push(index));
        }
        let fits = lines.len() <= 16 * PACKED_WORDS && lines.iter().all(|line| line.len() <= 8);
        let packed = fits.then(|| {
            let (mut start, mut steps) = ([0; PACKED_WORDS], vec![[0; PACKED_WORDS]; through.len()]);
            for (index, line) in lines.iter().enumerate() {
                let (word, unit) = (index / 16, 1 << (index % 16 * 4));
                start[word] += unit * (8 - line.len() as u64);
                line.iter().for_each(|cell| steps[cell.index()][word] += unit);
            }
            (start, steps)
        });
        Some(LineTable { lines, through, packed })
    }
}

/// The set of these cells, in order.
fn sorted(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Every set of cells that makes a line when it holds equal marks, overlines aside.
#[derive(Debug)]
pub struct LineTable {
    lines: Vec<Vec<Cell>>,
    through: Vec<Vec<u32>>,
    packed: Option<(Nibbles, Vec<Nibbles>)>,
}

impl LineTable {
    /// The lines, each with its cells in order.
    pub fn lines(&self) -> &[Vec<Cell>] {
        &self.lines
    }

    /// The indices of the lines through `cell`.
    #[inline]
    pub fn through(&self, cell: Cell) -> &[u32] {
        &self.through[cell.index()]
    }

    /// For few and short lines: 8 less each line's length, and for each cell a 1 in each of its lines.
    pub(super) fn packed(&self) -> Option<&(Nibbles, Vec<Nibbles>)> {
        self.packed.as_ref()
    }
}
