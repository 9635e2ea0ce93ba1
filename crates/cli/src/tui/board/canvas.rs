//! Writing characters at given places, cut off at the edges of an area.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, area: Rect) -> Canvas<'a> {
        let area = area.intersection(buffer.area);
        Canvas { buffer, area }
    }

    /// The same canvas, cut off at the edges of `area` too.
    pub(super) fn within(&mut self, area: Rect) -> Canvas<'_> {
        Canvas::new(self.buffer, area.intersection(self.area))
    }

    /// Replaces what was there, style and all.
    pub(super) fn write(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if self.area.contains(Position::new(x, y)) {
            let room = usize::from(self.area.right() - x);
            self.buffer.set_stringn(x, y, text, room, Style::reset().patch(style));
        }
    }

    pub(super) fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        self.write(x, y, symbol.encode_utf8(&mut [0; 4]), style);
    }

    /// Writes in the middle of `within` as much of `text` as fits there.
    pub(super) fn centre(&mut self, within: Rect, text: &str, style: Style) {
        let x = within.x + within.width.saturating_sub(text.width() as u16) / 2;
        let y = within.y + within.height.saturating_sub(1) / 2;
        self.within(within).write(x, y, text, style);
    }

    pub(super) fn fill(&mut self, within: Rect, symbol: char, style: Style) {
        within.positions().for_each(|at| self.put(at.x, at.y, symbol, style));
    }

    /// Adds to the style of what is there.
    pub(super) fn tint(&mut self, within: Rect, style: Style) {
        self.buffer.set_style(within.intersection(self.area), style);
    }
}
