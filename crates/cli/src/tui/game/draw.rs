//! How the game's screen is divided, and the keys along its foot.

use noughts_core::Pick;
use noughts_core::matches::{ActionKind, Question, Refusal};
use noughts_core::picture::Picture;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use super::advice::Badges;
use super::input::COMMANDS;
use super::tray::Tray;
use super::{Command, Screen};
use crate::tui::board::{self, Overlay, Plan};
use crate::tui::picker::cells;
use crate::tui::theme::FAINT;
use crate::tui::widgets::Targets;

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

struct Areas {
    board: Rect,
    /// What the tray leaves of it.
    panel: Rect,
    prompt: Rect,
    keys: Rect,
}

impl Screen {
    pub(in crate::tui) fn draw(&mut self, buffer: &mut Buffer) {
        self.targets = Targets::default();
        let badges = self.advice.badges(&self.picker);
        let mut areas = self.lay_out(buffer.area, 1);
        let prompt = self.prompt(buffer.area.width, &badges);
        if prompt.height() > 1 {
            let most = usize::from(buffer.area.height / 3);
            areas = self.lay_out(buffer.area, prompt.height().min(most) as u16);
        }
        let Areas { board, panel, .. } = areas;
        let plan = Plan::new(&self.picture, board, &mut self.camera);
        // Enter must never play a cell that cannot be seen.
        if !plan.shows(self.cursor) {
            self.cursor = self.camera.focus;
        }
        // Even an empty board would show the cursor, and how far it was scrolled.
        if !self.session.is_covered() {
            board::draw(buffer, &self.picture, &plan, &self.overlay(&badges), self.session.options.ascii);
        }
        self.plan = Some(plan);
        self.draw_panel(buffer, panel, panel.y >= board.bottom());
        self.draw_tray(buffer, &badges);
        if !self.session.is_covered() {
            self.draw_prompt(buffer, areas.prompt, prompt);
        }
        self.draw_keys(buffer, areas.keys);
        if let Some(dialog) = &mut self.dialog {
            self.targets = Targets::default();
            buffer.set_style(buffer.area, FAINT.not_bold());
            dialog.draw(buffer, &mut self.targets);
        }
    }

    /// Divides the screen, and finds a place for the tray.
    fn lay_out(&mut self, screen: Rect, prompt_height: u16) -> Areas {
        let [main, prompt, keys] =
            Layout::vertical([Fill(1), Length(prompt_height), Length(1)]).areas(screen);
        let (board, mut panel) = divide(&self.picture, main);
        self.tray = Tray::within(panel, &self.slots).filter(|_| !self.picture.pool.is_empty());
        panel.height -= self.tray.map_or(0, |tray| tray.area.height);
        Areas { board, panel, prompt, keys }
    }

    fn overlay(&self, badges: &Badges) -> Overlay {
        let on_cell = |(pick, badge): (&Pick, &(String, Style))| Some((cells([pick]).pop()?, badge.clone()));
        let has_cursor = self.button.is_none() && !self.session.people().is_empty();
        Overlay {
            cursor: Some(self.cursor).filter(|_| has_cursor),
            picked: self.picker.picked_cells(),
            targets: if self.picker.picks().is_empty() {
                self.pieces_to_take.clone()
            } else {
                self.picker.cells()
            },
            hinted: self.advice.hinted.clone(),
            badges: badges.iter().filter_map(on_cell).collect(),
            finished: self.is_over(),
        }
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
            Command::Values if self.session.keeps_secrets() => return false,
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
