//! The board, drawn from a [`View`] alone. Whatever colour says, a symbol says too.

mod canvas;
mod frame;
mod glyph;
mod plan;

use std::collections::HashMap;

use noughts_core::View;
use noughts_core::view::{CellView, Claim, Piece, Spot};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use unicode_width::UnicodeWidthStr;

use self::canvas::Canvas;
use self::glyph::Glyph;
pub(super) use self::plan::{Camera, Plan};
use super::theme::{self, BAD, FAINT, FOCUS, GOOD, STRONG};

/// The letters for a piece's size, small to large.
const SIZES: [&str; 3] = ["s", "m", "L"];

/// What the player is doing, shown on top of the position. Cells go by name.
#[derive(Default)]
pub(super) struct Overlay {
    pub(super) cursor: Option<Spot>,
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

/// Where the last move ended: a cell that it touched, and did not leave empty if there is one.
pub(super) fn last_move(view: &View) -> Option<Spot> {
    let touched = view.cells.iter().filter(|(_, cell)| cell.last);
    view.locate(touched.max_by_key(|(_, cell)| !cell.pieces.is_empty())?.0)
}

/// A piece in a line of text.
pub(super) fn label(piece: &Piece) -> String {
    format!("{}{}", piece.text, size_letter(piece))
}

fn size_letter(piece: &Piece) -> &'static str {
    usize::from(piece.size).checked_sub(1).and_then(|index| SIZES.get(index)).unwrap_or(&"")
}

pub(super) fn draw(buffer: &mut Buffer, view: &View, plan: &Plan, overlay: &Overlay, ascii: bool) {
    let mut painter = Painter { canvas: Canvas::new(buffer, plan.area), view, plan, overlay, ascii };
    for pane in &plan.panes {
        frame::draw_rules(&mut painter.canvas, pane, plan.scale);
        frame::draw_labels(&mut painter.canvas, pane, &view.grids[pane.grid], plan.scale, overlay.cursor);
    }
    frame::draw_pointers(&mut painter.canvas, plan, view);
    // Each pass covers the one before: on a tight board, neighbours share the place for a sign.
    painter.each_cell(Painter::contents);
    painter.claims();
    painter.each_cell(Painter::signs);
    painter.cursor();
}

fn is_under(view: &View, claim: &Claim, spot: Spot) -> bool {
    let between = |at: i64, a: i64, b: i64| (a.min(b)..=a.max(b)).contains(&at);
    view.locate(&claim.from).zip(view.locate(&claim.to)).is_some_and(|(from, to)| {
        spot.grid == from.grid && between(spot.x, from.x, to.x) && between(spot.y, from.y, to.y)
    })
}

struct Painter<'a> {
    canvas: Canvas<'a>,
    view: &'a View,
    plan: &'a Plan,
    overlay: &'a Overlay,
    ascii: bool,
}

impl Painter<'_> {
    fn each_cell(&mut self, paint: fn(&mut Self, &String, &CellView, Rect)) {
        let (view, plan, empty) = (self.view, self.plan, CellView::default());
        for (spot, area) in plan.cells() {
            let name = view.name(spot);
            paint(self, &name, view.cells.get(&name).unwrap_or(&empty), area);
        }
    }

    fn is_in_line(&self, name: &String) -> bool {
        self.view.lines.iter().any(|line| line.contains(name))
    }

    fn is_claimed(&self, name: &str) -> bool {
        self.view
            .claims
            .iter()
            .any(|claim| self.view.locate(name).is_some_and(|spot| is_under(self.view, claim, spot)))
    }

    fn contents(&mut self, name: &String, cell: &CellView, area: Rect) {
        let ruled = self.plan.scale.is_ruled();
        let middle = if ruled { area } else { Rect { x: area.x + 1, width: 1, ..area } };
        let steps_back = self.overlay.finished && !self.view.lines.is_empty();
        match cell.visible() {
            [] if cell.blocked => self.canvas.fill(middle, '▒', FAINT),
            [] if cell.forbidden.is_some() => self.canvas.centre(area, "!", BAD),
            [] if self.overlay.targets.contains(name) => self.canvas.centre(area, "+", GOOD),
            [] if cell.closed && !self.overlay.finished => self.canvas.fill(middle, '░', FAINT),
            [] if !ruled => self.canvas.centre(area, "·", FAINT),
            [] => {}
            [piece] if !piece.tentative => self.piece(piece, area, self.plan.scale.mark),
            pieces => self.side_by_side(pieces, area),
        }
        if self.is_in_line(name) {
            self.highlight(area, cell.pieces.last());
        } else if steps_back || cell.pieces.last().is_some_and(|piece| piece.fading) {
            self.canvas.tint(area, FAINT.remove_modifier(Modifier::BOLD));
        }
    }

    fn highlight(&mut self, area: Rect, piece: Option<&Piece>) {
        let style = theme::mark(piece.and_then(|piece| piece.colour));
        self.canvas.tint(area, style.add_modifier(Modifier::REVERSED).remove_modifier(Modifier::DIM));
    }

    /// One piece, as a large mark of at most `side` dots where that can be read.
    fn piece(&mut self, piece: &Piece, area: Rect, side: u16) {
        let style = theme::piece(piece);
        let side =
            if piece.size == 0 { side } else { side - side / 4 * 3u16.saturating_sub(piece.size.into()) };
        let mut letters = piece.text.chars();
        let glyph = letters.next().and_then(|letter| Glyph::new(letter, side, self.ascii));
        // What follows a letter, as in X1, is a subscript; a number such as 12 must stay whole.
        let is_number = piece.text.len() > 1 && piece.text.starts_with(|first: char| first.is_ascii_digit());
        let Some(glyph) = glyph.filter(|_| !is_number) else {
            return self.canvas.centre(area, &label(piece), style);
        };
        let rows = match self.ascii {
            true => glyph.in_letters(side),
            false => glyph.in_blocks(side, (2 * area.height + 1).saturating_sub(side) / 2, area.height),
        };
        let top = area.y + area.height.saturating_sub(rows.len() as u16) / 2;
        for (y, row) in (top..area.bottom()).zip(rows) {
            self.canvas.centre(Rect { y, height: 1, ..area }, &row, style);
        }
        let subscript = format!("{}{}", letters.as_str(), size_letter(piece));
        let x = area.right().saturating_sub(subscript.width() as u16).max(area.x);
        self.canvas.write(x, area.bottom() - 1, &subscript, style);
    }

    /// Tentative pieces in rows. A `+` stands for those that do not fit.
    fn side_by_side(&mut self, pieces: &[Piece], area: Rect) {
        let pitch = pieces.iter().map(|piece| piece.text.width() as u16).max().unwrap_or(1) + 1;
        let across = ((area.width + 1) / pitch).clamp(1, 3).min(pieces.len() as u16);
        let down = (pieces.len() as u16).div_ceil(across).min(area.height);
        let left = area.x + (area.width + 1).saturating_sub(across * pitch) / 2;
        let top = area.y + (area.height - down) / 2;
        for (place, piece) in (0..across * down).zip(pieces) {
            let slot = Rect::new(left + place % across * pitch, top + place / across, pitch - 1, 1);
            self.canvas.centre(slot.intersection(area), &piece.text, theme::piece(piece));
        }
        if pieces.len() > usize::from(across * down) {
            self.canvas.put(area.right() - 1, area.bottom() - 1, '+', STRONG);
        }
    }

    fn claims(&mut self) {
        for claim in &self.view.claims {
            let covers = |spot: Spot| is_under(self.view, claim, spot);
            let covered = self.plan.cells().filter(|(spot, _)| covers(*spot));
            let Some(area) = covered.map(|(_, area)| area).reduce(Rect::union) else { continue };
            let room = area.width.min(2 * area.height);
            self.canvas.fill(area, ' ', Style::new());
            self.piece(&claim.piece, area, if room < 10 { room.min(5) } else { room - 2 });
            if self.view.lines.iter().flatten().filter_map(|name| self.view.locate(name)).any(covers) {
                self.canvas.put(area.x, area.y, '*', STRONG);
                self.canvas.put(area.right() - 1, area.y, '*', STRONG);
                self.highlight(area, Some(&claim.piece));
            }
        }
    }

    /// The signs on either side of a cell's contents, and its badge.
    fn signs(&mut self, name: &String, cell: &CellView, area: Rect) {
        let top = cell.pieces.last();
        let (own, large) = (top.map_or(STRONG, theme::piece), area.height > 1);
        let sign = if self.overlay.picked.contains(name) {
            Some(('<', '>', FOCUS))
        } else if self.overlay.hinted.contains(name) {
            Some(('»', '«', GOOD))
        } else if self.is_claimed(name) {
            (cell.last && !self.overlay.finished).then_some(('•', ' ', STRONG))
        } else if self.is_in_line(name) {
            Some((self.place_in_line(name).unwrap_or('*'), '*', own.add_modifier(Modifier::REVERSED)))
        } else if top.is_some() && self.overlay.targets.contains(name) {
            Some(('+', '+', GOOD))
        } else if top.is_some_and(|piece| piece.fading) {
            Some(('~', '~', own))
        } else {
            cell.last.then_some(if large { ('•', ' ', STRONG) } else { ('(', ')', STRONG) })
        };
        if let Some((left, right, style)) = sign {
            self.flank(area, cell, left, right, style);
        }
        if let Some((badge, style)) = self.overlay.badges.get(name) {
            let shown = if self.plan.scale.across.pitch < 4 || badge.len() > area.width.into() {
                &badge[..1]
            } else {
                badge
            };
            match (top, large) {
                (None, _) => self.canvas.centre(area, shown, *style),
                (Some(_), true) => self.canvas.write(area.x, area.bottom() - 1, shown, *style),
                (Some(_), false) => self.canvas.write(area.right() - 1, area.y, &badge[..1], *style),
            }
        }
    }

    /// Where a line passes through several grids, its cells are numbered so that it can be followed.
    fn place_in_line(&self, name: &String) -> Option<char> {
        let line = self.view.lines.iter().find(|line| line.contains(name))?;
        let grid = |name: Option<&String>| Some(self.view.locate(name?)?.grid);
        let place = line
            .iter()
            .position(|other| other == name)
            .filter(|_| grid(line.first()) != grid(line.last()))?;
        char::from_digit(place as u32 + 1, 10)
    }

    /// Puts signs in the top corners of a cell, except over the text of a piece that fills it.
    fn flank(&mut self, area: Rect, cell: &CellView, left: char, right: char, style: Style) {
        let width = cell.visible().first().map_or(0, |piece| label(piece).width());
        let is_crowded = area.height == 1 && width > 1;
        if !is_crowded {
            self.canvas.put(area.x, area.y, left, style);
        }
        if right != ' ' && (!is_crowded || width == 2) {
            self.canvas.put(area.right() - 1, area.y, right, style);
        }
    }

    fn cursor(&mut self) {
        let Some((_, area)) = self.plan.cells().find(|(spot, _)| Some(*spot) == self.overlay.cursor) else {
            return;
        };
        if self.plan.scale.is_ruled() {
            frame::draw_outline(&mut self.canvas, area);
        } else {
            self.canvas.put(area.x, area.y, '[', FOCUS);
            self.canvas.put(area.right() - 1, area.y, ']', FOCUS);
        }
    }
}
