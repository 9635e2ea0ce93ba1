//! The cells, their names, and the steps between them.

pub(crate) mod blocked;
mod cell;
mod lattice;
pub(crate) mod lattice_names;
mod lattice_symmetries;
mod layout;
pub(crate) mod plane;
pub(crate) mod size;
pub(crate) mod wrap;

use std::sync::Arc;

pub(crate) use self::cell::is_diagonal;
pub use self::cell::{Cell, Direction};
pub(crate) use self::lattice::{Axis, Lattice, MAX_AXES};
pub(crate) use self::layout::{BadCell, Layout, OFF_BOARD};
use crate::engine::CellSet;
use crate::picture::Place;

/// A [`Layout`], with its steps worked out once.
#[derive(Clone, Debug)]
pub struct Topology {
    layout: Arc<dyn Layout>,
    cells_per_board: usize,
    boards: usize,
    is_small: bool,
    /// Those in which lines run.
    directions: Vec<Direction>,
    all_directions: Vec<Direction>,
    /// For each cell and each direction of lines, the next cell forwards and backwards.
    steps: Arc<[[u16; 2]]>,
}

impl Topology {
    pub(crate) fn new(layout: Arc<dyn Layout>, has_diagonals: bool) -> Topology {
        let all_directions = layout.directions();
        let mut directions = all_directions.clone();
        directions.retain(|&direction| has_diagonals || !is_diagonal(direction));
        Topology {
            cells_per_board: layout.cells_per_board(),
            boards: layout.boards(),
            is_small: (1..=CellSet::CAPACITY).contains(&(layout.cells_per_board() * layout.boards())),
            steps: layout.step_table(&directions).into(),
            directions,
            all_directions,
            layout,
        }
    }

    /// Whether the board is a plane with no edges.
    #[inline]
    pub fn is_unbounded(&self) -> bool {
        self.cells_per_board == 0
    }

    /// The number of cells on all boards. 0 if unbounded.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.cells_per_board * self.boards
    }

    /// Whether a [`CellSet`] can hold any of its cells.
    #[inline]
    pub(crate) fn is_small(&self) -> bool {
        self.is_small
    }

    /// Every cell of a bounded board.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.cell_count()).map(Cell::from_index)
    }

    /// How many equal boards stand side by side.
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// The directions in which lines run, one of each opposite pair.
    #[inline]
    pub fn directions(&self) -> &[Direction] {
        &self.directions
    }

    /// The next cell along the direction with this index.
    #[inline]
    pub fn step(&self, cell: Cell, direction: usize, backwards: bool) -> Option<Cell> {
        if self.is_unbounded() {
            return self.offset(cell, self.directions[direction], if backwards { -1 } else { 1 });
        }
        let next = self.step_index(cell.index(), direction, backwards);
        (next != usize::from(OFF_BOARD)).then_some(Cell::from_index(next))
    }

    /// As [`step`](Self::step) on a bounded board. Past the edge, the index is that of no cell.
    #[inline]
    pub(crate) fn step_index(&self, index: usize, direction: usize, backwards: bool) -> usize {
        self.steps[index * self.directions.len() + direction][usize::from(backwards)].into()
    }

    /// The cells after `from` along a direction. Round a ring they never end.
    #[inline]
    pub fn ray(&self, from: Cell, direction: usize, backwards: bool) -> impl Iterator<Item = Cell> {
        let mut at = from;
        std::iter::from_fn(move || {
            at = self.step(at, direction, backwards)?;
            Some(at)
        })
    }

    /// The name of a cell, such as `b2`, `2:b2` or `-3,2`.
    pub fn name(&self, cell: Cell) -> String {
        self.layout.name(cell)
    }

    /// Where a cell is in the game's picture.
    pub fn place(&self, cell: Cell) -> Place {
        self.layout.place(cell)
    }

    /// The width and height, if this is one flat board of rows and columns.
    pub fn flat_size(&self) -> Option<[usize; 2]> {
        let lattice = self.lattice().filter(|lattice| lattice.boards == 1)?;
        lattice.lengths().try_into().ok()
    }

    /// The length of the shortest axis whose ends are joined.
    pub fn shortest_ring(&self) -> Option<usize> {
        let rings = self.lattice()?.axes.iter().filter(|axis| axis.is_ring);
        rings.map(|axis| axis.length).min()
    }

    /// A flat board of this size on which lines run as they do here, to stand for a piece of this one.
    pub fn patch(&self, size: [usize; 2]) -> Topology {
        let axes = size.map(|length| Axis { length, is_ring: false });
        Topology::new(Arc::new(Lattice { axes: axes.into(), boards: 1 }), self.has_diagonals())
    }

    pub(crate) fn layout(&self) -> &dyn Layout {
        &*self.layout
    }

    pub(crate) fn lattice(&self) -> Option<&Lattice> {
        self.layout.as_lattice()
    }

    pub(crate) fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.name(cell)).collect()
    }

    pub(crate) fn cells_per_board(&self) -> usize {
        self.cells_per_board
    }

    #[inline]
    pub(crate) fn board_of(&self, cell: Cell) -> usize {
        if self.boards == 1 { 0 } else { cell.index() / self.cells_per_board }
    }

    /// One of each opposite pair of directions, whether or not lines run that way.
    pub(crate) fn all_directions(&self) -> &[Direction] {
        &self.all_directions
    }

    /// Whether any line runs along a diagonal.
    pub(crate) fn has_diagonals(&self) -> bool {
        self.directions.iter().any(|&direction| is_diagonal(direction))
    }

    /// The cell that lies `steps` away in any direction.
    pub(crate) fn offset(&self, cell: Cell, direction: Direction, steps: i64) -> Option<Cell> {
        self.layout.offset(cell, direction, steps)
    }

    /// The cells one step from `cell` in any direction, in order.
    pub(crate) fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &direction in &self.all_directions {
            cells.extend(self.offset(cell, direction, 1));
            cells.extend(self.offset(cell, direction, -1));
        }
        cells.sort_unstable();
        cells
    }

    /// The most cells that a straight run can have.
    pub(crate) fn longest_run(&self) -> usize {
        self.directions.iter().map(|&direction| self.layout.longest_run(direction)).max().unwrap_or(1)
    }
}
