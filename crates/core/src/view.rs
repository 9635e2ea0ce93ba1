//! A position as rectangular grids of named cells: what a plugin sends, and what the routes give
//! to other programs.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Seat;
use crate::notation::{column_name, parse_point, parse_square, square_name};
use crate::picture::around_marks;

/// Everything that a front end draws.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The boards and layers, to stand side by side.
    pub grids: Vec<GridView>,
    /// The cells that show anything, by name.
    pub cells: BTreeMap<String, CellView>,
    /// The lines that won, lost, scored or closed a board, each from one end to the other.
    pub lines: Vec<Vec<String>>,
    /// Large pieces drawn over sub-boards.
    pub claims: Vec<Claim>,
    /// Pieces yet to be played.
    pub reserves: Vec<Reserve>,
    /// Points and counters.
    pub scores: Vec<Score>,
    /// What must be done now, or why the game ended. It does not say whose turn it is or who won.
    pub status: String,
}

/// One flat grid of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GridView {
    /// Such as "Layer 2". Empty for a lone grid.
    pub title: String,
    /// What the names of its cells begin with, such as `2:`.
    pub prefix: String,
    /// The number of columns, unless unbounded.
    pub width: u32,
    /// The number of rows, unless unbounded.
    pub height: u32,
    /// The grid has no edges, and its cells are named `x,y`.
    pub unbounded: bool,
    /// The width and height of sub-boards, which get heavier borders.
    pub boxes: Option<[u32; 2]>,
}

/// What one cell shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CellView {
    /// The pieces here, the topmost last.
    pub pieces: Vec<Piece>,
    /// The last move touched this cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last: bool,
    /// The cell is out of play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
    /// The cell is a hole or a wall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocked: bool,
    /// Why the player to move may not play here, though the cell is empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forbidden: Option<String>,
}

/// A mark, a number or a counter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Piece {
    /// One to four characters.
    pub text: String,
    /// The owner, if it has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat: Option<Seat>,
    /// 0 to 3: the colour of X, O, Y or Z. It follows the mark, so it survives a change of starter.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour: Option<u8>,
    /// 1 to 3, small to large, in games where size matters; otherwise 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: u8,
    /// The piece may not end up here. Tentative pieces stand side by side; others stack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tentative: bool,
    /// The piece is the next to leave the board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fading: bool,
}

/// One large piece over a rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    /// One corner.
    pub from: String,
    /// The opposite corner.
    pub to: String,
    /// What to draw.
    pub piece: Piece,
}

/// The pieces that a seat has yet to play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reserve {
    /// Whose they are.
    pub seat: Seat,
    /// The pieces.
    pub pieces: Vec<Piece>,
}

/// A score or a counter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Score {
    /// What is counted.
    pub label: String,
    /// How it stands.
    pub value: String,
}

/// Where a cell is drawn. `y` grows upward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    /// An index into [`View::grids`].
    pub grid: usize,
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

/// A rectangle of a grid's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// From left to right.
    pub columns: Range<i64>,
    /// From bottom to top.
    pub rows: Range<i64>,
}

impl Window {
    /// Whether the cell in this column and row is inside.
    pub fn contains(&self, x: i64, y: i64) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }
}

impl GridView {
    /// The name of the cell in this column and row.
    pub fn cell_name(&self, x: i64, y: i64) -> String {
        if self.unbounded {
            format!("{x},{y}")
        } else {
            [self.prefix.as_str(), &square_name(x as usize, y as usize)].concat()
        }
    }

    /// The label above or below a column.
    pub fn column_label(&self, x: i64) -> String {
        if self.unbounded { x.to_string() } else { column_name(x as usize) }
    }

    /// The label beside a row.
    pub fn row_label(&self, y: i64) -> String {
        if self.unbounded { y } else { y + 1 }.to_string()
    }

    fn locate(&self, name: &str) -> Option<(i64, i64)> {
        if self.unbounded {
            return parse_point(name);
        }
        let (x, y) = parse_square(name.strip_prefix(&self.prefix)?)?;
        (x < self.width.into() && (0..self.height.into()).contains(&y)).then_some((x, y))
    }
}

impl CellView {
    /// The pieces that can be seen: every tentative one, or else the top of the stack.
    pub fn visible(&self) -> &[Piece] {
        match self.pieces.split_last() {
            Some((top, _)) if !top.tentative => std::slice::from_ref(top),
            _ => &self.pieces,
        }
    }
}

impl View {
    /// Where the cell with this name is drawn.
    pub fn locate(&self, name: &str) -> Option<Spot> {
        let on = |grid: usize| self.grids[grid].locate(name).map(|(x, y)| Spot { grid, x, y });
        self.likely_grid(name).and_then(on).or_else(|| (0..self.grids.len()).find_map(on))
    }

    /// A board of four axes can have thousands of grids, which come in the order of their numbers.
    fn likely_grid(&self, name: &str) -> Option<usize> {
        const FEW_GRIDS: usize = 16;
        fn numbers(prefix: &str) -> impl Iterator<Item = (usize, &str)> {
            prefix.split(':').map(|digits| (digits.len(), digits))
        }
        if self.grids.len() <= FEW_GRIDS {
            return None;
        }
        let prefix = &name[..=name.rfind(':')?];
        self.grids.binary_search_by(|grid| numbers(&grid.prefix).cmp(numbers(prefix))).ok()
    }

    /// The name of the cell drawn at `spot`.
    pub fn name(&self, spot: Spot) -> String {
        self.grids[spot.grid].cell_name(spot.x, spot.y)
    }

    /// The part of a grid to draw: all of it, or on an unbounded one at most `span` cells each
    /// way, around the last move and the marks near it.
    pub fn window(&self, grid: usize, span: i64) -> Window {
        let shape = &self.grids[grid];
        if !shape.unbounded {
            return Window { columns: 0..shape.width.into(), rows: 0..shape.height.into() };
        }
        let mark = |(name, cell): (&String, &CellView)| Some((shape.locate(name)?.into(), cell.last));
        let near = around_marks(self.cells.iter().filter_map(mark).collect(), span);
        Window { columns: near.columns, rows: near.rows }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
