//! The model of the lines: which sets of cells count, and finding them on a board.

mod describe;
pub(crate) mod drawn_shapes;
mod examples;
pub(crate) mod extra;
pub(crate) mod found;
pub(crate) mod illustrations;
pub(crate) mod leaving;
pub(crate) mod matcher;
pub(crate) mod recipes;
mod runs;
mod shapes;
pub(crate) mod straight;
mod table;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use self::drawn_shapes::DrawnShape;
use self::shapes::{Shape, Shapes};
pub use self::table::LineTable;
use super::settings::Overline;
use super::{Cell, CellSet, Position, Settings, Topology};
use crate::Mark;
use crate::text::long_list;

/// What counts as a line. It says nothing of what a line does.
pub struct Lines {
    topology: Topology,
    length: usize,
    counts_overlines: bool,
    /// The cells that the ruleset blocks.
    pub(crate) walls: BTreeSet<Cell>,
    /// Those of `line.extra` and of `line.shapes` together.
    pub(crate) shapes: Shapes,
    /// Those of `line.extra` alone.
    extra: Shapes,
    /// Those of `line.shapes`, as they were drawn.
    drawn: Vec<DrawnShape>,
    /// Every line is of equal marks, and the same for every side. If not, a matcher finds them.
    are_plain: bool,
    /// What each kind of line is called, such as "three in a row".
    pub(crate) names: Vec<String>,
    table: OnceLock<Option<LineTable>>,
    /// For each cell, the lines through it, where looking at those is enough and the board is small.
    sets: OnceLock<Option<Vec<Vec<CellSet>>>>,
}

impl Lines {
    /// Straight lines on an open board. Mechanisms add the walls and shapes.
    pub(crate) fn new(settings: &Settings, topology: Topology) -> Lines {
        // With no straight lines there are no directions, and a mark by itself must not be one either.
        let length = if settings.line.straight { settings.line.length } else { settings.line.length.max(2) };
        let counts_overlines = settings.line.overline == Overline::Counts;
        Lines {
            length,
            counts_overlines,
            walls: BTreeSet::new(),
            shapes: Shapes::new([], &topology),
            extra: Shapes::new([], &topology),
            drawn: Vec::new(),
            are_plain: true,
            names: Vec::new(),
            table: OnceLock::new(),
            sets: OnceLock::new(),
            topology,
        }
    }

    #[inline]
    pub(crate) fn topology(&self) -> &Topology {
        &self.topology
    }

    /// How many equal marks in a row make a line.
    #[inline]
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether a longer run is a line too.
    pub fn counts_overlines(&self) -> bool {
        self.counts_overlines
    }

    /// Whether any set of cells counts besides the straight runs.
    #[inline]
    pub fn has_shapes(&self) -> bool {
        !self.shapes.is_empty()
    }

    /// Whether every line is of equal marks, and the same for every side.
    pub fn are_plain(&self) -> bool {
        self.are_plain
    }

    /// Whether each set in the [`table`](Self::table) is a line once it is full, whatever is beside it.
    pub fn are_all_in_table(&self) -> bool {
        self.are_plain && (self.counts_overlines || self.topology.longest_run() <= self.length)
    }

    /// Whether a straight run can be long enough.
    pub(crate) fn has_straight_lines(&self) -> bool {
        self.length <= self.topology.longest_run()
    }

    /// Such as "four in a row", or "four in a row, or a 2×2 block," with a comma at its end.
    pub(crate) fn in_brief(&self) -> String {
        if self.names.is_empty() {
            "a line".into()
        } else {
            long_list(&self.names, "or") + if self.names.len() > 1 { "," } else { "" }
        }
    }

    /// Whether there is a mark on `cell`, and it is in a line of equal marks.
    pub(crate) fn is_in_line(&self, position: &Position, cell: Cell) -> bool {
        position.get(cell).mark().is_some() && self.has_line_at(position, cell)
    }

    /// Whether `mark` on the empty `cell` would make a line, whoever's turn it is.
    pub fn would_make_line(&self, position: &Position, cell: Cell, mark: Mark) -> bool {
        let mut marked = position.clone();
        marked.board.replace(&self.topology, cell, mark.into());
        self.is_in_line(&marked, cell)
    }

    /// Whether a run of this length is a line.
    #[inline]
    pub(crate) fn is_line(&self, run_length: usize) -> bool {
        run_length == self.length || (run_length > self.length && self.counts_overlines)
    }

    /// Whether the mark on `cell` is in a line of equal marks. This is the hot path, so it allocates nothing.
    #[inline]
    pub(crate) fn has_line_at(&self, position: &Position, cell: Cell) -> bool {
        match self.sets() {
            Some(sets) => {
                let equal = position.board.set_with(position.get(cell));
                sets[cell.index()].iter().any(|&line| equal.contains_all(line))
            }
            None => self.walks_into_line(position, cell),
        }
    }

    #[inline]
    pub(crate) fn sets(&self) -> Option<&[Vec<CellSet>]> {
        self.sets.get_or_init(|| self.sets_through_each_cell()).as_deref()
    }

    fn walks_into_line(&self, position: &Position, cell: Cell) -> bool {
        self.has_run(position, cell, |length| self.is_line(length))
            || (self.has_shapes() && self.full_shapes(position, cell).next().is_some())
    }

    /// The whole runs and the shapes through a marked cell that count as lines.
    pub(crate) fn through(&self, position: &Position, cell: Cell) -> Vec<Vec<Cell>> {
        let runs = self.runs(position, cell).filter(|run| self.is_line(run.length));
        let mut lines: Vec<Vec<Cell>> = runs.map(|run| self.cells_of(run)).collect();
        lines.extend(self.lone_line(cell));
        lines.extend(self.full_shapes(position, cell).map(Shape::to_vec));
        lines
    }

    /// Every line on the board, once each.
    pub(crate) fn all_on_board(&self, position: &Position) -> Vec<Vec<Cell>> {
        let mut lines = Vec::new();
        // For each cell, a bit for each direction in which its run has been walked already.
        let mut walked: FxHashMap<Cell, u64> = FxHashMap::default();
        for (cell, mark) in position.board.marks() {
            let known = walked.get(&cell).copied().unwrap_or(0);
            for direction in (0..self.topology.directions().len()).filter(|index| known >> index & 1 == 0) {
                let run = self.run(position, cell, direction);
                for member in self.walk(run).filter(|&member| member != cell) {
                    *walked.entry(member).or_default() |= 1 << direction;
                }
                if self.is_line(run.length) {
                    lines.push(self.cells_of(run));
                }
            }
            lines.extend(self.lone_line(cell));
            let starting_here = self.shapes.through(cell).filter(|shape| shape.cells().next() == Some(cell));
            lines.extend(
                starting_here.filter(|shape| shape.is_full_of(position, mark.into())).map(Shape::to_vec),
            );
        }
        let mut seen = BTreeSet::new();
        lines.retain(|line| seen.insert(sorted(line.clone())));
        lines
    }

    #[inline]
    fn full_shapes(&self, position: &Position, cell: Cell) -> impl Iterator<Item = Shape<'_>> {
        let content = position.get(cell);
        self.shapes.through(cell).filter(move |shape| shape.is_full_of(position, content))
    }

    /// A board of one cell has no directions, but can have a line of one.
    fn lone_line(&self, cell: Cell) -> Option<Vec<Cell>> {
        (self.topology.directions().is_empty() && self.is_line(1)).then(|| vec![cell])
    }
}

/// The set of these cells, in order.
pub(crate) fn sorted(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells.dedup();
    cells
}
