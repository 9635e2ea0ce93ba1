//! Walking the straight runs of equal marks through a cell.

use super::Lines;
use crate::engine::{Cell, Position};

/// An unbroken, straight run of equal marks.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    start: Cell,
    direction: usize,
    pub(crate) length: usize,
    /// It closes on itself, round a board that wraps.
    pub(crate) is_ring: bool,
}

impl Lines {
    /// The runs through a marked cell, one for each direction.
    pub(crate) fn runs(&self, position: &Position, cell: Cell) -> impl Iterator<Item = Run> {
        (0..self.topology.directions().len()).map(move |direction| self.run(position, cell, direction))
    }

    pub(super) fn run(&self, position: &Position, cell: Cell, direction: usize) -> Run {
        let content = position.get(cell);
        let is_equal = |other: &Cell| position.get(*other) == content;
        let mut run = Run { start: cell, direction, length: 1, is_ring: false };
        for earlier in self.topology.ray(cell, direction, true).take_while(is_equal) {
            if earlier == cell {
                return Run { is_ring: true, ..run };
            }
            run.start = earlier;
            run.length += 1;
        }
        run.length += self.topology.ray(cell, direction, false).take_while(is_equal).count();
        run
    }

    /// The cells of a run, from one end to the other.
    pub(super) fn walk(&self, run: Run) -> impl Iterator<Item = Cell> {
        let rest = self.topology.ray(run.start, run.direction, false);
        std::iter::once(run.start).chain(rest).take(run.length)
    }

    pub(crate) fn cells_of(&self, run: Run) -> Vec<Cell> {
        self.walk(run).collect()
    }

    /// Whether any of the [`runs`](Self::runs) has a length that is `wanted`. Where there is no
    /// direction, a mark is a run of one.
    #[inline]
    pub(crate) fn has_run(&self, position: &Position, cell: Cell, wanted: impl Fn(usize) -> bool) -> bool {
        let bytes = position.board.bytes();
        match self.topology.directions().len() {
            0 => wanted(1),
            _ if self.topology.is_unbounded() => self.runs(position, cell).any(|run| wanted(run.length)),
            count => {
                (0..count).any(|direction| wanted(self.bounded_run_length(bytes, cell.index(), direction)))
            }
        }
    }

    /// One look-up says both whether a step stays on the board and whether it finds an equal mark.
    #[inline]
    fn bounded_run_length(&self, bytes: &[u8], start: usize, direction: usize) -> usize {
        let wanted = bytes.get(start);
        let mut length = 1;
        for backwards in [true, false] {
            let mut at = self.topology.step_index(start, direction, backwards);
            while bytes.get(at) == wanted {
                if at == start {
                    return length;
                }
                length += 1;
                at = self.topology.step_index(at, direction, backwards);
            }
        }
        length
    }
}
