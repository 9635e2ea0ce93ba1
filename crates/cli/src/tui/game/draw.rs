//! How the game's screen is divided, and its two bottom lines.

use std::collections::HashMap;

use noughts_core::Pick;
use noughts_core::matches::{ActionKind, Question, Refusal};
use noughts_core::picture::Picture;
use noughts_core::text::clean;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::input::COMMANDS;
use super::{Command, Screen};
use crate::tui::board::{self, Overlay, Plan};
use crate::tui::picker::cells;
use crate::tui::theme::{self, FAINT, FOCUS, STRONG};
use crate::tui::widgets::{Targets, button};

/// The least room for the panel: beside the board, and below it.
const PANEL_WIDTH: u16 = 27;
const PANEL_HEIGHT: u16 = 7;
/// The room that the panel is given on a screen with plenty.
const ROOMY_PANEL: (u16, u16) = (40, 22);

/// The areas of the board and the panel, with the panel wherever it lets the board be drawn best.
fn divide(picture: &Picture, area: Rect) -> (Rect, Rect) {
    let beside = Rect { width: area.width.saturating_sub(PANEL_WIDTH + 2), ..area };
    let below = Rect { height: area.height.saturating_sub(PANEL_HEIGHT.min(area.height / 3)), ..area };
    let is_beside = area.width >= 2 * PANEL_WIDTH && Plan::fit(picture, beside) >= Plan::fit(picture, below);
    let mut board = if is_beside { beside } else { below };
    // Trim what the board does not use, so that the panel stays next to it on a large screen.
    let fit = Plan::fit(picture, board);
    let is_enough = |smaller: Rect| fit.is_whole() && Plan::fit(picture, smaller) == fit;
    while board.height > 1 && is_enough(Rect { height: board.height - 1, ..board }) {
        board.height -= 1;
    }
    while board.width > 1 && is_enough(Rect { width: board.width - 1, ..board }) {
        board.width -= 1;
    }
    if is_beside {
        let both =
            area.centered(Length(board.width + 4 + ROOMY_PANEL.0), Length(board.height.max(ROOMY_PANEL.1)));
        let gap = (both.width - board.width).saturating_sub(PANEL_WIDTH).clamp(2, 4);
        Layout::horizontal([Length(board.width), Fill(1)]).spacing(gap).areas::<2>(both).into()
    } else {
        let both = area
            .centered(Length(board.width.max(2 * ROOMY_PANEL.0)), Length(board.height + 2 * PANEL_HEIGHT));
        let gap = (both.height - board.height > PANEL_HEIGHT).into();
        Layout::vertical([Length(board.height), Fill(1)]).spacing::<u16>(gap).areas::<2>(both).into()
    }
}

impl Screen {
    pub(in crate::tui) fn draw(&mut self, buffer: &mut Buffer) {
        self.targets = Targets::default();
        let [main, prompt, keys] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(buffer.area);
        let (board, panel) = divide(&self.picture, main);
        let badges = self.advice.badges(&self.picker);
        let plan = Plan::new(&self.picture, board, &mut self.camera);
        // Enter must never play a cell that cannot be seen.
        if !plan.shows(self.cursor) {
            self.cursor = self.camera.focus;
        }
        board::draw(buffer, &self.picture, &plan, &self.overlay(&badges), self.session.options.ascii);
        self.plan = Some(plan);
        self.draw_panel(buffer, panel, panel.y >= board.bottom());
        self.draw_prompt(buffer, prompt, &badges);
        self.draw_keys(buffer, keys);
        if let Some(dialog) = &mut self.dialog {
            self.targets = Targets::default();
            buffer.set_style(buffer.area, FAINT.not_bold());
            dialog.draw(buffer, &mut self.targets);
        }
    }

    fn overlay(&self, badges: &HashMap<Pick, (String, Style)>) -> Overlay {
        let on_cell = |(pick, badge): (&Pick, &(String, Style))| Some((cells([pick]).pop()?, badge.clone()));
        let has_cursor = self.button.is_none() && !self.session.people().is_empty();
        Overlay {
            cursor: Some(self.cursor).filter(|_| has_cursor),
            picked: cells(self.picker.picks()),
            targets: if self.picker.picks().is_empty() { Vec::new() } else { self.picker.cells() },
            hinted: self.advice.hinted.clone(),
            badges: badges.iter().filter_map(on_cell).collect(),
            finished: self.is_over(),
        }
    }

    /// The move in hand: what has been typed, or what has been picked and the buttons that follow.
    fn draw_prompt(&mut self, buffer: &mut Buffer, area: Rect, badges: &HashMap<Pick, (String, Style)>) {
        if !self.typed.is_empty() {
            let typed = Span::styled(format!("Move: {}_", clean(&self.typed)), FOCUS);
            return Line::from_iter([typed, Span::styled("  Enter plays it. Esc clears it.", FAINT)])
                .render(area, buffer);
        }
        let label = |(index, (label, command)): (usize, (String, Command))| {
            let badge = badges.get(&Pick::Choice(label.clone())).map(|(badge, _)| format!(" {badge}"));
            (button(&(label + &badge.unwrap_or_default()), self.button == Some(index)), command)
        };
        let mut buttons: Vec<_> = self.buttons().into_iter().enumerate().map(label).collect();
        let lead = self.lead(!buttons.is_empty());
        let [lead_area, rest] = Layout::horizontal([Length(lead.width() as u16), Fill(1)]).areas(area);
        lead.render(lead_area, buffer);
        // A long row of buttons scrolls to the one in focus.
        let widths =
            buttons.iter().take(self.button.unwrap_or(0) + 1).rev().map(|(line, _)| line.width() + 1);
        let in_sight = widths.scan(0, |used, width| Some(*used + width).inspect(|&sum| *used = sum));
        let hidden = in_sight.skip(1).filter(|&used| used > rest.width.into()).count();
        self.targets.row(buffer, rest, 1, buttons.drain(hidden..));
    }

    /// The words before the buttons.
    fn lead(&self, has_buttons: bool) -> Line<'static> {
        if !self.is_persons_turn() {
            return Line::default();
        }
        let picked: Vec<&str> =
            self.picker.picks().iter().map(|(Pick::Cell(text) | Pick::Choice(text))| text.as_str()).collect();
        let mut line = Line::default();
        if !picked.is_empty() {
            line.push_span(Span::styled(picked.join(", "), FOCUS));
            line.push_span(if self.only_buttons_remain() {
                ", and now choose: "
            } else {
                ", and now pick a square marked +. Esc starts again. "
            });
            return line;
        }
        if has_buttons {
            return Line::styled("Pick a square, or Tab to: ", FAINT);
        }
        let name = self.cursor_name().unwrap_or_default();
        line.push_span(Span::styled(format!("{name} "), STRONG));
        // A small cell cannot show every piece in it.
        let pieces = self.picture.contents(self.cursor).visible();
        for piece in pieces.iter().filter(|piece| piece.tentative) {
            line.push_span(Span::styled(format!("{} ", board::label(piece)), theme::piece(piece)));
        }
        line.push_span(Span::styled(" Click a square, or use the arrows and Enter, or type a move.", FAINT));
        line
    }

    fn draw_keys(&mut self, buffer: &mut Buffer, area: Rect) {
        let mut keys = vec![("?".into(), "Help", Command::Help)];
        for (letter, name, command) in COMMANDS {
            if self.is_offered(&command) {
                keys.push((format!("^{}", letter.to_ascii_uppercase()), name, command));
            }
        }
        keys.push(("Esc".into(), "Leave", Command::AskToLeave));
        self.targets.keys(buffer, area, keys);
    }

    fn is_offered(&self, command: &Command) -> bool {
        let kind = match command {
            Command::Hint | Command::Values => ActionKind::Hint,
            Command::Undo => ActionKind::Propose(Question::Takeback),
            Command::Redo => ActionKind::Redo,
            Command::AskToResign => ActionKind::Resign,
            Command::OfferDraw => ActionKind::Propose(Question::Draw),
            Command::NextGame => return self.is_over(),
            _ => return true,
        };
        // A key stays through the computer's turn, or the row would jump at every move.
        matches!(self.session.check(kind), Ok(_) | Err(Refusal::NotYourTurn))
    }
}
