//! A list of every set of cells that can become a line.

use super::shapes::Shape;
use super::{Lines, sorted};
use crate::engine::fast::counts::Packing;
use crate::engine::{Cell, CellSet, Content, Position};

/// Past this many cells in all lines together, the table would cost more than it saves.
const LARGEST_TABLE: usize = 4_000_000;
/// A table of up to this many is made in a few milliseconds.
const LARGEST_QUICK_TABLE: usize = 100_000;

/// Every set of cells that makes a line when it holds equal marks, overlines aside.
#[derive(Debug)]
pub struct LineTable {
    lines: Vec<Vec<Cell>>,
    through: Vec<Vec<u32>>,
    pub(crate) packing: Option<Packing>,
}

impl LineTable {
    /// The lines, each with its cells in order.
    pub fn lines(&self) -> &[Vec<Cell>] {
        &self.lines
    }

    /// Those that no blocked cell of `position` breaks. Cells may be blocked that the ruleset does not name.
    pub fn unblocked_lines<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = &'a Vec<Cell>> {
        self.lines.iter().filter(|line| is_unblocked(line, position))
    }

    /// How many of the [`unblocked_lines`](Self::unblocked_lines) go through `cell`.
    #[doc(hidden)]
    pub fn count_unblocked_through(&self, cell: Cell, position: &Position) -> usize {
        self.through(cell).iter().filter(|&&line| is_unblocked(&self.lines[line as usize], position)).count()
    }

    /// The indices of the lines through `cell`.
    #[inline]
    pub fn through(&self, cell: Cell) -> &[u32] {
        &self.through[cell.index()]
    }
}

fn is_unblocked(line: &[Cell], position: &Position) -> bool {
    line.iter().all(|&cell| position.get(cell) != Content::BLOCKED)
}

impl Lines {
    /// Every set of cells that can become a line. `None` on an unbounded or enormous board, or
    /// where a line is more than equal marks.
    pub fn table(&self) -> Option<&LineTable> {
        self.table.get_or_init(|| self.tabulate()).as_ref()
    }

    /// The [`table`](Self::table), unless making it could take much of a short search's time.
    pub fn quick_table(&self) -> Option<&LineTable> {
        let cells = self.cells_in_straight_lines() + self.shapes.total_cells();
        if cells <= LARGEST_QUICK_TABLE { self.table() } else { None }
    }

    fn cells_in_straight_lines(&self) -> usize {
        self.topology.cell_count() * self.topology.directions().len() * self.length
    }

    fn tabulate(&self) -> Option<LineTable> {
        if !self.are_plain || self.topology.is_unbounded() || self.cells_in_straight_lines() > LARGEST_TABLE {
            return None;
        }
        let mut lines = self.through_walls_too();
        lines.retain(|line| line.iter().all(|cell| !self.walls.contains(cell)));

        let mut through = vec![Vec::new(); self.topology.cell_count()];
        for (line, index) in lines.iter().zip(0..) {
            for cell in line {
                through[cell.index()].push(index);
            }
        }
        let packing = Packing::new(&lines, through.len());
        Some(LineTable { lines, through, packing })
    }

    /// Lines through walls are kept, since a house rule can take a wall away.
    pub(super) fn sets_through_each_cell(&self) -> Option<Vec<Vec<CellSet>>> {
        if !self.topology.is_small() || !self.are_all_in_table() {
            return None;
        }
        let mut through = vec![Vec::new(); self.topology.cell_count()];
        for line in self.through_walls_too() {
            let set = CellSet::of(line.iter().copied());
            for cell in line {
                through[cell.index()].push(set);
            }
        }
        Some(through)
    }

    fn through_walls_too(&self) -> Vec<Vec<Cell>> {
        let mut lines: Vec<Vec<Cell>> = self.shapes.all().map(Shape::to_vec).collect();
        for start in self.topology.cells() {
            lines.extend(self.straight_lines_from(start));
        }
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    /// Those that begin at `start`, and neither run off the board nor come round to a cell again.
    fn straight_lines_from(&self, start: Cell) -> impl Iterator<Item = Vec<Cell>> {
        let window = move |direction| {
            let rest = self.topology.ray(start, direction, false).take(self.length - 1);
            sorted(rest.chain([start]).collect())
        };
        let windows = (0..self.topology.directions().len()).map(window);
        windows.filter(|window| window.len() == self.length).chain(self.lone_line(start))
    }
}
