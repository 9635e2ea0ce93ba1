//! What a kind of board must say about itself.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use super::{Cell, Direction, Lattice};
use crate::picture::{Picture, Place};

/// The most cells of a bounded board are below this, so it can stand for "past the edge".
pub(crate) const OFF_BOARD: u16 = u16::MAX;

/// Why some text names no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadCell {
    Unreadable,
    OffBoard,
}

/// How the cells of a board lie, and what they are called.
pub(crate) trait Layout: Debug + Send + Sync + RefUnwindSafe {
    /// The cells of one board. 0 if there is no end to them.
    fn cells_per_board(&self) -> usize;

    /// How many equal boards stand side by side. Their cells are numbered one board after another.
    fn boards(&self) -> usize {
        1
    }

    /// One of each opposite pair of directions.
    fn directions(&self) -> Vec<Direction>;

    /// The cell that lies `steps` away.
    fn offset(&self, cell: Cell, direction: Direction, steps: i64) -> Option<Cell>;

    /// For each cell and then each of `directions`, the index of the next cell forwards and
    /// backwards, or [`OFF_BOARD`].
    fn step_table(&self, directions: &[Direction]) -> Vec<[u16; 2]>;

    /// The most cells that a straight run can have.
    fn longest_run(&self, direction: Direction) -> usize;

    fn name(&self, cell: Cell) -> String;

    fn parse(&self, name: &str) -> Result<Cell, BadCell>;

    /// A name that shows how cells are written.
    fn example(&self) -> String;

    /// Which names are on the board, such as "a1 to c3".
    fn extent(&self) -> String;

    /// One board in words, such as "a grid of 3×3 squares".
    fn shape_in_words(&self) -> String;

    /// How to read the names of cells, as a sentence.
    fn naming_in_words(&self) -> String;

    /// The empty boards.
    fn blank_picture(&self) -> Picture;

    /// Where a cell is in that picture.
    fn place(&self, cell: Cell) -> Place;

    /// Ways to lay one board onto itself that keep runs straight: where each cell goes. The same
    /// one may come twice.
    fn symmetries(&self) -> Box<dyn Iterator<Item = Vec<usize>> + '_> {
        Box::new(std::iter::empty())
    }

    /// The rows and columns, for mechanisms that need them.
    fn as_lattice(&self) -> Option<&Lattice> {
        None
    }
}
