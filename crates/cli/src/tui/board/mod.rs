//! The board, drawn from a [`Picture`] alone. Whatever colour says, a symbol says too.

mod camera;
mod canvas;
mod fit;
mod frame;
mod glyph;
mod painter;
mod plan;
mod scale;
mod shapes;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use noughts_core::picture::{Picture, Piece, Place};
use ratatui::buffer::Buffer;
use ratatui::style::Style;

pub(super) use self::camera::Camera;
use self::canvas::Canvas;
use self::painter::Painter;
pub(super) use self::plan::Plan;

/// The letters for a piece's size, small to large.
const SIZES: [&str; 3] = ["s", "m", "L"];

/// What the player is doing, shown on top of the position. Cells go by name.
#[derive(Default)]
pub(super) struct Overlay {
    pub(super) cursor: Option<Place>,
    /// The cells picked so far for a move of several steps.
    pub(super) picked: Vec<String>,
    /// The cells that could be picked next.
    pub(super) targets: Vec<String>,
    pub(super) hinted: Vec<String>,
    /// A few characters for a cell: the value of playing there.
    pub(super) badges: HashMap<String, (String, Style)>,
    /// The game is over, so marks outside its lines may step back.
    pub(super) finished: bool,
}

/// A piece in a line of text.
pub(super) fn label(piece: &Piece) -> String {
    format!("{}{}", piece.text, size_letter(piece))
}

fn size_letter(piece: &Piece) -> &'static str {
    usize::from(piece.size).checked_sub(1).and_then(|index| SIZES.get(index)).unwrap_or(&"")
}

pub(super) fn draw(buffer: &mut Buffer, picture: &Picture, plan: &Plan, overlay: &Overlay, ascii: bool) {
    let mut canvas = Canvas::new(buffer, plan.area);
    for pane in &plan.panes {
        if picture.layout(pane.board).is_ruled() {
            frame::draw_rules(&mut canvas, pane, plan.scale);
        }
        shapes::draw(&mut canvas, picture, pane, plan.scale);
        frame::draw_title(&mut canvas, picture, pane, overlay.cursor);
        frame::draw_labels(&mut canvas, picture, pane, plan.scale, overlay.cursor);
        frame::draw_pointers(&mut canvas, picture, pane);
    }
    frame::draw_footnote(&mut canvas, picture, plan);
    Painter { canvas, picture, plan, overlay, ascii }.paint();
}
