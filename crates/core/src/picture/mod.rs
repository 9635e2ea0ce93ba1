//! A position as something to draw. Every renderer works from this alone.
//!
//! A board is a plane of columns and rows, and its [`Layout`] says where on that plane the cells
//! are, what they are called and what joins them. Everything else refers to a cell by its
//! [`Place`]. A renderer asks for the name at a place, and never reads anything out of a name.
//!
//! ```
//! use noughts_core::picture::{Layout, Picture, Piece, Place};
//! use noughts_core::Mark;
//!
//! let mut picture = Picture::of_one_board(Layout::rectangle(3, 3));
//! let centre = Place { board: 0, x: 1, y: 1 };
//! picture.contents_mut(centre).pieces.push(Piece::of_mark(Mark::X, None));
//! assert_eq!(picture.name(centre).as_deref(), Some("b2"));
//! ```

mod announcement;
mod contents;
mod json;
mod layout;
mod motion;
mod navigation;
mod released;
pub mod samples;
mod trace;
mod window;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use self::announcement::Announcement;
pub use self::contents::{Claim, Contents, Figure, Marker, Piece, Reserve};
pub use self::layout::{Axis, CELL, Cell, Cells, Label, Layout, Outline, Step};
pub use self::motion::Motion;
pub use self::trace::Trace;
pub use self::window::Window;
pub(crate) use self::window::around_marks;
pub use crate::view::Score;

/// Everything that a front end draws.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Picture {
    /// The boards and layers, to stand side by side.
    pub boards: Vec<Board>,
    /// How many boards belong in one row, as the layers of one block do.
    pub boards_in_a_row: usize,
    /// Boards that are alike share one of these, since there can be thousands.
    pub layouts: Vec<Layout>,
    /// The distance between columns and between rows, on every board.
    pub step: Step,
    /// The cells that show anything.
    #[serde(serialize_with = "json::group_alike")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<json::AlikeCells<'static>>"))]
    pub contents: BTreeMap<Place, Contents>,
    /// The lines that won, lost, scored or closed a board, each from one end to the other.
    pub lines: Vec<Vec<Place>>,
    /// Large pieces drawn over sub-boards.
    pub claims: Vec<Claim>,
    /// Pieces yet to be played.
    pub reserves: Vec<Reserve>,
    /// Pieces yet to be played that are nobody's.
    pub pool: Vec<Piece>,
    /// What the last move did to the pieces, in order. Empty if that is not known.
    pub motions: Vec<Motion>,
    /// The style in which to draw the board and plain marks.
    pub look: Look,
    /// Points and counters.
    pub scores: Vec<Score>,
    /// What must be done now, or why the game ended. It does not say whose turn it is or who won.
    pub status: String,
    /// The latest rolls, bids and bumps, the oldest first.
    pub announcements: Vec<Announcement>,
}

/// How a game looks on a table. It changes no cell, name or move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// Letters written in cells.
    #[default]
    Marks,
    /// Stones on the crossings of a grid.
    Stones,
    /// Discs in the holes of a frame.
    Discs,
}

/// One flat board, or one layer of a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PictureBoard"))]
pub struct Board {
    /// Such as "Layer 2". Empty for a lone board.
    pub title: String,
    /// What the names of its cells begin with, such as `2:`.
    pub prefix: String,
    /// An index into the picture's layouts.
    pub layout: usize,
}

/// Where the centre of a cell is. In JSON it is `[board, x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "(usize, i64, i64)")]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "PackedPlace", type = "[number, number, number]")
)]
pub struct Place {
    /// An index into the picture's boards.
    pub board: usize,
    /// The column, from the left.
    pub x: i64,
    /// The row, from the bottom.
    pub y: i64,
}

impl Picture {
    /// An empty board with no title.
    pub fn of_one_board(layout: Layout) -> Picture {
        Picture::of_boards(layout, [(String::new(), String::new())])
    }

    /// Empty boards that are all alike and stand in one row, from the title and prefix of each.
    pub fn of_boards(layout: Layout, headings: impl IntoIterator<Item = (String, String)>) -> Picture {
        let board = |(title, prefix)| Board { title, prefix, layout: 0 };
        let boards: Vec<Board> = headings.into_iter().map(board).collect();
        Picture { boards_in_a_row: boards.len(), boards, layouts: vec![layout], ..Picture::default() }
    }

    /// The announcements and then the status, for a front end that shows only words.
    pub fn all_in_words(&self) -> String {
        let announced = self.announcements.iter().map(|announcement| announcement.text.as_str());
        Vec::from_iter(announced.chain([self.status.as_str()])).join(" ").trim_end().into()
    }

    /// The layout of one of the boards.
    pub fn layout(&self, board: usize) -> &Layout {
        &self.layouts[self.boards[board].layout]
    }

    /// Whether any board has no edges.
    pub fn is_unbounded(&self) -> bool {
        self.layouts.iter().any(Layout::is_unbounded)
    }

    /// Whether there is a cell at `place`.
    pub fn has_cell(&self, place: Place) -> bool {
        place.board < self.boards.len() && self.layout(place.board).has_cell(place.x, place.y)
    }

    /// The name of the cell at `place`, if there is one.
    pub fn name(&self, place: Place) -> Option<String> {
        let board = self.boards.get(place.board)?;
        self.layouts[board.layout].name(&board.prefix, place.x, place.y)
    }

    /// The edge of the cell at `place`.
    pub fn outline(&self, place: Place) -> &Outline {
        self.layout(place.board).outline(place.x, place.y)
    }

    /// What the cell at `place` shows, which may be nothing.
    pub fn contents(&self, place: Place) -> &Contents {
        static NOTHING: Contents = Contents::NOTHING;
        self.contents.get(&place).unwrap_or(&NOTHING)
    }

    /// What the cell at `place` shows, to be changed.
    pub fn contents_mut(&mut self, place: Place) -> &mut Contents {
        self.contents.entry(place).or_default()
    }

    /// Every piece, whether on a board, in a reserve or in the pool.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        let on_boards = self.contents.values().flat_map(|contents| &contents.pieces);
        let in_reserve = self.reserves.iter().flat_map(|reserve| &reserve.pieces);
        on_boards.chain(in_reserve).chain(&self.pool)
    }

    /// The names of the cells whose contents pass `test`, in alphabetical order.
    pub fn names_where(&self, test: impl Fn(&Contents) -> bool) -> Vec<String> {
        let passing = self.contents.iter().filter(|(_, contents)| test(contents));
        let mut names: Vec<String> = passing.filter_map(|(&place, _)| self.name(place)).collect();
        names.sort();
        names
    }

    /// Each different marker that any cell has.
    pub fn markers(&self) -> BTreeSet<&Marker> {
        self.contents.values().filter_map(|contents| contents.marker.as_ref()).collect()
    }

    /// Where the last move ended: a cell that it touched, and did not leave empty if there is one.
    pub fn last_move(&self) -> Option<Place> {
        let touched = self.contents.iter().filter(|(_, contents)| contents.last);
        let (&place, _) = touched.max_by_key(|(_, contents)| !contents.pieces.is_empty())?;
        Some(place)
    }
}
