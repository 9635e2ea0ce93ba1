//! The shape of a grid.

use crate::engine::{Cell, Direction, Topology};

/// The cells of one or more equal boards.
#[derive(Clone, Debug)]
pub struct Geometry {
    pub(super) topology: Topology,
    pub(super) axes: Vec<usize>,
}

impl Geometry {
    /// Whether the board is a plane with no edges.
    pub fn is_unbounded(&self) -> bool {
        self.topology.is_unbounded()
    }

    /// The length of each axis of one board. Empty if unbounded.
    pub fn axes(&self) -> &[usize] {
        &self.axes
    }

    /// The number of cells on all boards. 0 if unbounded.
    pub fn cell_count(&self) -> usize {
        self.topology.cell_count()
    }

    /// The directions in which lines run, one of each opposite pair.
    pub fn directions(&self) -> &[Direction] {
        self.topology.directions()
    }

    /// Every cell of a bounded board.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.topology.cells()
    }

    /// The next cell along the direction with this index.
    #[inline]
    pub fn step(&self, cell: Cell, direction: usize, backwards: bool) -> Option<Cell> {
        self.topology.step(cell, direction, backwards)
    }

    /// The name of a cell, such as `b2`, `2:b2` or `-3,2`.
    pub fn name(&self, cell: Cell) -> String {
        self.topology.name(cell)
    }
}
