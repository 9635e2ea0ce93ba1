//! Pictures of positions, as SVG, and the printable sheet of a variant's rules.

mod board;
mod numbers;
mod piece;
mod sheet;

use std::collections::BTreeMap;

use noughts_core::View;
use noughts_core::view::Window;

use self::board::Picture;
pub use self::numbers::move_numbers;
pub use self::sheet::{SHEET_STYLE, sheet};

/// The most cells each way that a picture of an unbounded board shows.
const SPAN: i64 = 61;

/// A position as an SVG picture, with no styles or scripts. `labels` puts a short text, such as a
/// move's number, on cells by name.
pub fn svg(view: &View, labels: &BTreeMap<String, String>) -> String {
    Picture::new(view, windows(view)).draw(labels).into_string()
}

fn windows(view: &View) -> Vec<Window> {
    (0..view.grids.len()).map(|grid| view.window(grid, SPAN)).collect()
}
