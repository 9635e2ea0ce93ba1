//! The part of a board that no move changes: its cells, paths and labels.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

use crate::notation::column_name;

/// The width of a cell. Steps and outlines are measured in the same units.
pub const CELL: i64 = 100;

/// The distance from one column to the next, and from one row to the next. A cell is 100 wide.
///
/// A step of less than a cell lets rows be staggered, or points lie on a circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    /// Between columns.
    pub x: i64,
    /// Between rows.
    pub y: i64,
}

impl Default for Step {
    fn default() -> Step {
        Step { x: CELL, y: CELL }
    }
}

impl Step {
    /// How many whole columns, and how many whole rows, one cell takes up.
    ///
    /// Any two cells must be this far apart one way or the other, so that a terminal can give each
    /// a box of its own.
    pub fn per_cell(self) -> [i64; 2] {
        [self.x, self.y].map(|step| (CELL / step.max(1)).max(1))
    }
}

/// The cells, paths and labels of a board, on a plane of columns and rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BoardLayout"))]
pub struct Layout {
    /// From left to right. Their labels stand under the board.
    pub columns: Axis,
    /// From bottom to top. Their labels stand to its left.
    pub rows: Axis,
    /// Where the cells are, and their names.
    pub cells: Cells,
    /// The edges that cells have. Those of a lattice all have the first.
    pub outlines: Vec<Outline>,
    /// Lines drawn under the cells, each as the columns and rows at which it starts, bends and ends.
    pub paths: Vec<Vec<[i64; 2]>>,
    /// Labels that stand on the plane itself, as along a slanting edge.
    pub labels: Vec<Label>,
    /// The columns and rows in each sub-board of a board of squares. They get heavier borders.
    pub boxes: Option<[u32; 2]>,
}

/// The columns or the rows of a board, which are counted from 0 whatever their labels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    /// There are so many, labelled `a` to `z` and then `aa`.
    Lettered(usize),
    /// There are so many, labelled from `1`.
    Numbered(usize),
    /// There is one for each of these labels, which may be empty.
    Labelled(Vec<String>),
    /// There is one for every whole number, which is its label.
    Endless,
}

/// The cells of a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Cells {
    /// There is one wherever a column meets a row, and it is named by their two labels.
    Lattice {
        /// What a name has between the labels.
        separator: String,
    },
    /// There are only these, in order of column and then of row.
    Listed(Vec<Cell>),
}

/// One cell of a board that is no lattice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cell {
    /// What follows the board's prefix in its name.
    pub name: String,
    /// The column of its centre.
    pub x: i64,
    /// The row of its centre.
    pub y: i64,
    /// An index into the layout's outlines.
    pub outline: usize,
}

/// The edge of a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Outline {
    /// A square, one cell wide.
    Square,
    /// It has none: the cell is a dot, on which a piece can stand.
    Point,
    /// These corners, each so far right of the centre and so far above it.
    Polygon(Vec<[i64; 2]>),
}

/// A few characters that help to name the cells near them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Label {
    /// What it says.
    pub text: String,
    /// The column of its centre.
    pub x: i64,
    /// The row of its centre.
    pub y: i64,
}

impl Axis {
    /// An axis of this length with no labels.
    pub fn unlabelled(length: usize) -> Axis {
        Axis::Labelled(vec![String::new(); length])
    }

    /// Every column or row, unless they have no end.
    pub fn range(&self) -> Option<Range<i64>> {
        match self {
            Axis::Lettered(length) | Axis::Numbered(length) => Some(0..*length as i64),
            Axis::Labelled(labels) => Some(0..labels.len() as i64),
            Axis::Endless => None,
        }
    }

    /// Whether there is such a column or row.
    pub fn contains(&self, index: i64) -> bool {
        self.range().is_none_or(|range| range.contains(&index))
    }

    /// The label of a column or row. It is empty if there is none.
    pub fn label(&self, index: i64) -> Cow<'_, str> {
        match self {
            _ if !self.contains(index) => "".into(),
            Axis::Lettered(_) => column_name(index as usize).into(),
            Axis::Numbered(_) => (index + 1).to_string().into(),
            Axis::Labelled(labels) => labels[index as usize].as_str().into(),
            Axis::Endless => index.to_string().into(),
        }
    }
}

impl Layout {
    /// Squares named `a1`, `b1` and so on, from the bottom left.
    pub fn rectangle(width: usize, height: usize) -> Layout {
        let columns = Axis::Lettered(width);
        let rows = Axis::Numbered(height);
        Layout::new(columns, rows, Cells::Lattice { separator: String::new() }, Outline::Square)
    }

    /// Squares without end, named as in `-3,2`.
    pub fn unbounded() -> Layout {
        Layout::new(Axis::Endless, Axis::Endless, Cells::Lattice { separator: ",".into() }, Outline::Square)
    }

    /// Just these cells, in any order, whose first outline is `outline`.
    pub fn listed(columns: Axis, rows: Axis, mut cells: Vec<Cell>, outline: Outline) -> Layout {
        cells.sort_by_key(|cell| (cell.x, cell.y));
        Layout::new(columns, rows, Cells::Listed(cells), outline)
    }

    fn new(columns: Axis, rows: Axis, cells: Cells, outline: Outline) -> Layout {
        let outlines = vec![outline];
        Layout { columns, rows, cells, outlines, paths: Vec::new(), labels: Vec::new(), boxes: None }
    }

    /// Whether the board has no edges.
    pub fn is_unbounded(&self) -> bool {
        self.columns == Axis::Endless || self.rows == Axis::Endless
    }

    /// Whether the cells are squares that fill the plane, so that long rules can draw all their edges.
    pub fn is_ruled(&self) -> bool {
        matches!(self.cells, Cells::Lattice { .. }) && self.outlines == [Outline::Square]
    }

    pub(super) fn has_cell(&self, x: i64, y: i64) -> bool {
        match &self.cells {
            Cells::Lattice { .. } => self.columns.contains(x) && self.rows.contains(y),
            Cells::Listed(cells) => listed_at(cells, x, y).is_some(),
        }
    }

    pub(super) fn name(&self, prefix: &str, x: i64, y: i64) -> Option<String> {
        match &self.cells {
            Cells::Lattice { .. } if !self.has_cell(x, y) => None,
            Cells::Lattice { separator } => {
                Some([prefix, &self.columns.label(x), separator, &self.rows.label(y)].concat())
            }
            Cells::Listed(cells) => Some([prefix, &listed_at(cells, x, y)?.name].concat()),
        }
    }

    pub(super) fn outline(&self, x: i64, y: i64) -> &Outline {
        let index = match &self.cells {
            Cells::Lattice { .. } => 0,
            Cells::Listed(cells) => listed_at(cells, x, y).map_or(0, |cell| cell.outline),
        };
        self.outlines.get(index).unwrap_or(&Outline::Point)
    }
}

fn listed_at(cells: &[Cell], x: i64, y: i64) -> Option<&Cell> {
    let index = cells.binary_search_by_key(&(x, y), |cell| (cell.x, cell.y)).ok()?;
    Some(&cells[index])
}
