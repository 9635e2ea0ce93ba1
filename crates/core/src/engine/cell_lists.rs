//! Reading a ruleset's lists of cells, and noting each mistake.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::Builder;
use super::topology::BadCell;
use super::{Cell, Problem};
use crate::text::excerpt;

/// A bit for each board.
pub(crate) type Boards = u64;

/// What a name in a ruleset stands for: a cell of the first board, and the boards that are meant.
#[derive(Clone, Copy)]
pub(crate) struct NamedCell {
    pub(crate) cell: Cell,
    pub(crate) boards: Boards,
}

impl Builder<'_> {
    /// The cells that a list names.
    pub(crate) fn read_cells(&mut self, key: &'static str, names: &[String]) -> BTreeSet<Cell> {
        let named = merged(names.iter().filter_map(|name| self.read_cell(key, name)));
        named.into_iter().flat_map(|(cell, boards)| self.copies(NamedCell { cell, boards })).collect()
    }

    /// A name with no board's number means every board.
    pub(crate) fn read_cell(&mut self, key: &'static str, name: &str) -> Option<NamedCell> {
        let layout = self.topology.layout();
        let read = match layout.parse(name.trim()) {
            Err(BadCell::Unreadable) if layout.boards() > 1 => {
                layout.parse(&format!("1:{name}")).map(|cell| NamedCell { cell, boards: self.every_board() })
            }
            read => read.map(|cell| self.on_first_board(cell)),
        };
        let (fault, help) = match read {
            Ok(named) => return Some(named),
            Err(BadCell::Unreadable) => {
                ("not the name of a square", format!("write squares like \"{}\"", layout.example()))
            }
            Err(BadCell::OffBoard) => ("off the board", format!("the squares run from {}", layout.extent())),
        };
        let message = format!("`{}` is {fault}", excerpt(name));
        self.report(Problem::new(&[key, "board.size"], message, help).at(name));
        None
    }

    pub(crate) fn every_board(&self) -> Boards {
        Boards::MAX >> (Boards::BITS as usize - self.topology.boards())
    }

    pub(crate) fn on_first_board(&self, cell: Cell) -> NamedCell {
        let board = self.topology.board_of(cell);
        let offset = (board * self.topology.cells_per_board()) as u64;
        NamedCell { cell: Cell(cell.0 - offset), boards: 1 << board }
    }

    /// The cell on each of the boards that are meant.
    pub(crate) fn copies(&self, named: NamedCell) -> impl Iterator<Item = Cell> + use<> {
        let per_board = self.topology.cells_per_board() as u64;
        let meant = (0..self.topology.boards() as u64).filter(move |board| named.boards >> board & 1 == 1);
        meant.map(move |board| Cell(named.cell.0 + board * per_board))
    }
}

/// For each cell, all the boards that it comes with.
pub(crate) fn merged(cells: impl Iterator<Item = NamedCell>) -> BTreeMap<Cell, Boards> {
    let mut merged = BTreeMap::new();
    for named in cells {
        *merged.entry(named.cell).or_default() |= named.boards;
    }
    merged
}
