//! Pictures of positions, as SVG, and the printable sheet of a variant's rules.

mod board;
mod drawing;
mod footer;
mod motions;
mod numbers;
mod piece;
mod sheet;
mod solid;
mod surface;
mod worksheet;

use std::collections::BTreeMap;

use noughts_core::View;
use noughts_core::picture::{Picture, Place, Window};

use self::drawing::Drawing;
pub use self::numbers::move_numbers;
pub use self::sheet::{SHEET_STYLE, html_page, sheet};
pub use self::worksheet::{Exercise, worksheet};

/// The most cells each way that a picture of an unbounded board shows.
const SPAN: i64 = 61;

/// A position as an SVG picture, with no styles or scripts. `labels` puts a short text, such as a
/// move's number, on cells by name.
pub fn svg(view: &View, labels: &BTreeMap<String, String>) -> String {
    let placed = |(name, label): (&String, &String)| Some((view.locate(name)?.into(), label.clone()));
    svg_of_picture(&Picture::from_view(view), &labels.iter().filter_map(placed).collect())
}

/// As [`svg`], for a board of any shape.
pub fn svg_of_picture(picture: &Picture, labels: &BTreeMap<Place, String>) -> String {
    Drawing::new(picture, windows(picture)).draw(labels).into_string()
}

fn windows(picture: &Picture) -> Vec<Window> {
    (0..picture.boards.len()).map(|board| picture.window(board, SPAN)).collect()
}
