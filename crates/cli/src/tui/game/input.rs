//! What keys and clicks do. Commands take Ctrl, so any letter can begin a typed move.

use std::time::Instant;

use noughts_core::Pick;
use noughts_core::matches::{Action, ActionKind, Question};
use noughts_core::picture::Place;
use ratatui::crossterm::event::KeyCode;

use super::dialog::Dialog;
use super::{Command, Screen};
use crate::session::{Applied, Session};
use crate::tui::Exit;
use crate::tui::terminal::Input;
use crate::tui::theme::{BAD, PLAIN};
use crate::tui::widgets::rotate;

const LONGEST_TYPED: usize = 60;
/// Cells moved by one notch of the wheel.
const WHEEL_STEP: usize = 2;

/// Each command's letter, which goes with Ctrl, and its name, which can be typed instead.
pub(super) const COMMANDS: [(char, &str, Command); 8] = [
    ('r', "Rules", Command::Rules),
    ('t', "Hint", Command::Hint),
    ('u', "Undo", Command::Undo),
    ('y', "Redo", Command::Redo),
    ('o', "Values", Command::Values),
    ('g', "Resign", Command::AskToResign),
    ('d', "Draw", Command::OfferDraw),
    ('n', "Rematch", Command::NextGame),
];

impl Screen {
    pub(in crate::tui) fn handle(&mut self, input: Input) -> anyhow::Result<Option<Exit>> {
        let command = match (input, &mut self.dialog) {
            (Input::Quit, _) => return Ok(Some(Exit::Quit)),
            (Input::Click(at), _) if self.targets.at(at).is_some() => self.targets.at(at),
            (Input::Key(key) | Input::Wheel(key), Some(dialog)) => dialog.key(key),
            (_, Some(_)) => None,
            (Input::Key(KeyCode::Esc), None) if self.session.is_covered() => Some(Command::AskToLeave),
            (_, None) if self.session.is_covered() => None,
            (Input::Control('z'), None) => Some(Command::Undo),
            (Input::Control(letter), None) => {
                COMMANDS.into_iter().find(|command| command.0 == letter).map(|command| command.2)
            }
            (Input::Key(key), None) => self.key(key)?,
            (Input::Wheel(key), None) => {
                (0..WHEEL_STEP).for_each(|_| self.move_cursor(key));
                None
            }
            (Input::Click(at) | Input::Hover(at), None) => {
                if let Some(place) = self.plan.as_ref().and_then(|plan| plan.place_at(at)) {
                    // The camera stays put, or the board would slide from under the pointer.
                    self.cursor = place;
                    if matches!(input, Input::Click(_)) {
                        self.pick_cursor()?;
                    }
                }
                None
            }
        };
        command.map_or(Ok(None), |command| self.run(command))
    }

    fn key(&mut self, key: KeyCode) -> anyhow::Result<Option<Command>> {
        let buttons = self.buttons();
        match (key, self.button) {
            (KeyCode::F(1), _) => return Ok(Some(Command::Help)),
            (KeyCode::Char('?'), _) if self.typed.is_empty() => return Ok(Some(Command::Help)),
            (KeyCode::Enter, _) if !self.typed.is_empty() => return self.submit(),
            (KeyCode::Enter | KeyCode::Char(' '), Some(index)) if self.typed.is_empty() => {
                return Ok(buttons.into_iter().nth(index).map(|(_, command)| command));
            }
            (KeyCode::Enter | KeyCode::Char(' '), None) if self.typed.is_empty() => self.pick_cursor()?,
            (KeyCode::Char(letter), _) => return Ok(self.type_letter(letter)),
            (KeyCode::Backspace | KeyCode::Esc, _) => return Ok(self.back_out(key)),
            (KeyCode::Left, Some(index)) => self.button = Some(rotate(index, -1, buttons.len())),
            (KeyCode::Right, Some(index)) => self.button = Some(rotate(index, 1, buttons.len())),
            (KeyCode::Tab | KeyCode::BackTab, _) if !buttons.is_empty() => {
                // The board is one more stop on the way round, if a cell can be picked.
                let stops = buttons.len() + usize::from(!self.picker.cells().is_empty());
                let next = rotate(
                    self.button.unwrap_or(buttons.len()),
                    if key == KeyCode::Tab { 1 } else { -1 },
                    stops,
                );
                self.button = Some(next).filter(|&next| next < buttons.len());
            }
            (KeyCode::Up | KeyCode::Down, Some(index))
                if let Some(next) = self.button_in_another_row(index, key == KeyCode::Down) =>
            {
                self.button = Some(next);
            }
            (KeyCode::Up, Some(_)) if !self.picker.cells().is_empty() => self.button = None,
            (KeyCode::Up | KeyCode::Down, Some(_)) if !self.is_over() => {}
            _ => {
                let before = self.cursor;
                self.move_cursor(key);
                if key == KeyCode::Down && self.cursor == before && !buttons.is_empty() {
                    self.button = Some(0);
                }
            }
        }
        Ok(None)
    }

    fn move_cursor(&mut self, key: KeyCode) {
        let step = |right, up| self.plan.as_ref()?.step(&self.picture, self.cursor, right, up);
        let leap = |by| {
            let board = rotate(self.cursor.board, by, self.picture.boards.len());
            self.picture.nearest(Place { board, ..self.cursor })
        };
        let to = match key {
            KeyCode::Left => step(-1, 0),
            KeyCode::Right => step(1, 0),
            KeyCode::Up => step(0, 1),
            KeyCode::Down => step(0, -1),
            KeyCode::PageUp | KeyCode::BackTab => leap(-1),
            KeyCode::PageDown | KeyCode::Tab => leap(1),
            KeyCode::Home => self.picture.last_move(),
            _ => return,
        };
        self.cursor = to.unwrap_or(self.cursor);
        self.camera.focus = self.cursor;
        self.typed.clear();
    }

    /// Where only a button can finish the move, typing its label presses it.
    fn type_letter(&mut self, letter: char) -> Option<Command> {
        if self.typed.len() < LONGEST_TYPED {
            self.typed.push(letter);
        }
        let typed = self.typed.to_lowercase();
        let mut labels = self.picker.choices();
        labels.retain(|label| label.to_lowercase().starts_with(&typed));
        match &labels[..] {
            [label]
                if label.to_lowercase() == typed
                    && !self.picker.picks().is_empty()
                    && self.only_buttons_remain() =>
            {
                Some(Command::Choose(label.clone()))
            }
            _ => None,
        }
    }

    /// Undoes the nearest thing: typing, then picks. With neither, Esc leaves.
    fn back_out(&mut self, key: KeyCode) -> Option<Command> {
        self.message = None;
        if self.typed.pop().is_some() {
            if key == KeyCode::Esc {
                self.typed.clear();
            }
        } else if self.picker.clear() {
            self.focus_buttons_if_needed();
        } else if key == KeyCode::Esc {
            return Some(Command::AskToLeave);
        }
        None
    }

    /// A typed move, or else the name of a command or a button.
    fn submit(&mut self) -> anyhow::Result<Option<Command>> {
        let typed = std::mem::take(&mut self.typed);
        let commands = COMMANDS.into_iter().map(|(_, name, command)| (name.to_owned(), command));
        let others = [("help".to_owned(), Command::Help), ("quit".to_owned(), Command::Leave)];
        let named = self
            .buttons()
            .into_iter()
            .chain(commands)
            .chain(others)
            .find(|(name, _)| name.eq_ignore_ascii_case(typed.trim()));
        if let Some((_, command)) = named.filter(|_| self.session.game().parse(&typed).is_err()) {
            return Ok(Some(command));
        }
        if self.may_move() {
            let applied = self.session.play_typed(&typed);
            let was_played = applied.is_ok();
            self.settle(applied)?;
            if was_played {
                self.cursor = self.camera.focus;
                self.leave_closed_cell();
            }
        }
        Ok(None)
    }

    /// Whether a person is to move. If it is the computer, says so.
    fn may_move(&mut self) -> bool {
        if self.is_computers_turn() {
            self.message = Some(("Wait for the computer to move.".into(), PLAIN));
        }
        self.is_persons_turn()
    }

    fn pick_cursor(&mut self) -> anyhow::Result<()> {
        self.cursor_name().map_or(Ok(()), |name| self.pick(Pick::Cell(name)))
    }

    fn pick(&mut self, pick: Pick) -> anyhow::Result<()> {
        self.typed.clear();
        if !self.may_move() {
            return Ok(());
        }
        self.message = None;
        let text = self.picker.pick(pick);
        self.focus_buttons_if_needed();
        if let Some(text) = text {
            // The cell was in sight when it was picked, so the board need not scroll.
            let camera = self.camera;
            let applied = self.session.play(&text);
            self.settle(applied)?;
            self.camera = camera;
        }
        Ok(())
    }

    fn show_refusal(&mut self, outcome: Result<(), String>) {
        self.message = outcome.err().map(|reason| (reason, BAD));
    }

    fn run(&mut self, command: Command) -> anyhow::Result<Option<Exit>> {
        self.dialog = None;
        match command {
            Command::Help => self.dialog = Some(Dialog::help()),
            Command::Rules => self.dialog = Some(Dialog::rules(self.session.sitting().variant())),
            Command::CloseDialog => {}
            Command::AgreeToRules => self.session.start_clock(),
            Command::PassOn => self.changed_at = Instant::now(),
            Command::Uncover => self.uncover()?,
            Command::Choose(label) => self.pick(Pick::Choice(label))?,
            Command::Hint | Command::Values | Command::OfferDraw if !self.is_over() && !self.may_move() => {}
            Command::Hint => {
                let outcome = self.advice.ask_for_hint(&self.session);
                self.show_refusal(outcome);
            }
            Command::Values => {
                let outcome = self.advice.toggle_values(&self.session);
                self.show_refusal(outcome);
            }
            Command::Undo => self.act(Session::undo)?,
            Command::Redo => self.act(Session::redo)?,
            Command::NextGame => self.act(Session::next_game)?,
            Command::OfferDraw => self.act(Session::offer_draw)?,
            Command::AcceptDraw(player) => {
                self.act(|session| session.apply(&[player], Action::Agree(Question::Draw)))?;
            }
            Command::DeclineDraw(player) => self.act(|session| session.apply(&[player], Action::Decline))?,
            Command::AskToResign => self.ask_to_resign(),
            Command::Resign(player) => self.act(|session| session.apply(&[player], Action::Resign))?,
            Command::AskToLeave if !self.is_over() && self.session.has_moves() => {
                self.dialog = Some(Dialog::leave(self.how_to_resume()));
            }
            Command::AskToLeave | Command::Leave => return Ok(Some(Exit::Back)),
        }
        Ok(None)
    }

    fn act(&mut self, action: impl FnOnce(&mut Session) -> Applied) -> anyhow::Result<()> {
        let applied = action(&mut self.session);
        self.settle(applied)
    }

    fn ask_to_resign(&mut self) {
        // On the computer's turn, there is no telling which of several people pressed the key.
        if self.session.people().len() > 1 && !self.is_over() && !self.may_move() {
            return;
        }
        match self.session.check(ActionKind::Resign) {
            Ok(player) => self.dialog = Some(Dialog::resign(player, &self.session.name(player))),
            Err(refusal) => self.show_refusal(Err(refusal.to_string())),
        }
    }
}
