//! The extra sets of cells that count as a line.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::cell_lists::Boards;
use crate::engine::{Cell, Content, Position, Symmetry, Topology};

/// Every shape. One that is on many boards is kept once, and copies of the list share it.
#[derive(Clone)]
pub(crate) struct Shapes {
    patterns: Arc<Patterns>,
    /// For a cell of the first board, the indices of the patterns through it.
    through: Arc<FxHashMap<Cell, Vec<u32>>>,
    total_cells: usize,
    boards: usize,
    per_board: u64,
}

/// The cells of each shape as they are on the first board. A wide board has hundreds of thousands, so
/// they are all in one list.
#[derive(Default)]
struct Patterns {
    cells: Vec<Cell>,
    /// Where each is in that list, and the boards that have it. They are in the order of their cells.
    entries: Vec<(Range<u32>, Boards)>,
}

impl Patterns {
    fn new(patterns: impl IntoIterator<Item = (Vec<Cell>, Boards)>) -> Patterns {
        let Patterns { mut cells, mut entries } = Patterns::default();
        for (pattern, boards) in patterns.into_iter().filter(|(_, boards)| *boards != 0) {
            let start = cells.len() as u32;
            cells.extend(pattern);
            entries.push((start..cells.len() as u32, boards));
        }
        let cells_of = |place: &Range<u32>| &cells[place.start as usize..place.end as usize];
        entries.sort_by_key(|(place, _)| cells_of(place));
        entries.dedup_by_key(|(place, _)| cells_of(place));
        Patterns { cells, entries }
    }

    #[inline]
    fn get(&self, index: usize) -> (&[Cell], Boards) {
        let (place, boards) = &self.entries[index];
        (&self.cells[place.start as usize..place.end as usize], *boards)
    }

    fn all(&self) -> impl Iterator<Item = (&[Cell], Boards)> {
        (0..self.entries.len()).map(|index| self.get(index))
    }
}

/// One shape on one board.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    pattern: &'a [Cell],
    /// From a cell of the first board to the same cell of this one.
    offset: u64,
}

impl Shapes {
    pub(crate) fn new(
        patterns: impl IntoIterator<Item = (Vec<Cell>, Boards)>,
        topology: &Topology,
    ) -> Shapes {
        let patterns = Patterns::new(patterns);
        let mut through: FxHashMap<Cell, Vec<u32>> = FxHashMap::default();
        for (index, (cells, _)) in patterns.all().enumerate() {
            for &cell in cells {
                through.entry(cell).or_default().push(index as u32);
            }
        }
        let total_cells =
            patterns.all().map(|(cells, boards)| cells.len() * boards.count_ones() as usize).sum();
        Shapes {
            patterns: patterns.into(),
            through: through.into(),
            total_cells,
            boards: topology.boards(),
            per_board: topology.cells_per_board() as u64,
        }
    }

    /// These, and `more` on a lone board, each with its cells in order.
    pub(super) fn and(&self, more: impl Iterator<Item = Vec<Cell>>, topology: &Topology) -> Shapes {
        let own = self.patterns.all().map(|(cells, boards)| (cells.to_vec(), boards));
        Shapes::new(own.chain(more.map(|cells| (cells, 1))), topology)
    }

    pub(super) fn are_kept_by(&self, symmetry: &Symmetry) -> bool {
        let all: BTreeSet<Vec<Cell>> = self.all().map(Shape::to_vec).collect();
        self.all().all(|shape| {
            all.contains(&super::sorted(shape.cells().map(|cell| symmetry.image(cell)).collect()))
        })
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.patterns.entries.is_empty()
    }

    /// The cells of all the shapes together, counting a cell once for each shape that it is in.
    pub(crate) fn total_cells(&self) -> usize {
        self.total_cells
    }

    /// Every shape, in the order of their cells.
    pub(crate) fn all(&self) -> impl Iterator<Item = Shape<'_>> {
        (0..self.boards).flat_map(|board| self.on_board(board))
    }

    fn on_board(&self, board: usize) -> impl Iterator<Item = Shape<'_>> {
        (0..self.patterns.entries.len()).filter_map(move |index| self.placed(index, board))
    }

    #[inline]
    pub(crate) fn through(&self, cell: Cell) -> impl Iterator<Item = Shape<'_>> {
        let board = if self.boards == 1 { 0 } else { cell.0 / self.per_board };
        let indices = self.through.get(&Cell(cell.0 - board * self.per_board)).into_iter().flatten();
        indices.filter_map(move |&index| self.placed(index as usize, board as usize))
    }

    /// How many cells those have in all.
    pub(crate) fn cells_through(&self, cell: Cell) -> usize {
        self.through(cell).map(|shape| shape.cells().count()).sum()
    }

    fn placed(&self, index: usize, board: usize) -> Option<Shape<'_>> {
        let (pattern, boards) = self.patterns.get(index);
        (boards >> board & 1 == 1).then_some(Shape { pattern, offset: board as u64 * self.per_board })
    }
}

impl Shape<'_> {
    /// Its cells, in order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.pattern.iter().map(move |cell| Cell(cell.0 + self.offset))
    }

    /// Whether all its cells hold `content`.
    #[inline]
    pub(crate) fn is_full_of(self, position: &Position, content: Content) -> bool {
        self.cells().all(|cell| position.get(cell) == content)
    }

    pub(crate) fn to_vec(self) -> Vec<Cell> {
        self.cells().collect()
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.0.checked_sub(self.offset).is_some_and(|index| self.pattern.binary_search(&Cell(index)).is_ok())
    }
}
