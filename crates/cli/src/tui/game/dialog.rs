//! Boxes over the game: help, the rules, and questions.

use noughts_host::Variant;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Style;

use super::Command;
use crate::tui::theme::{PLAIN, STRONG};
use crate::tui::widgets::{self, BULLET, Targets, button, rotate, wrapped};

const HELP: &str = "\
Click a square, or move with the arrow keys and press Enter.
You can also type a move, such as b2, and press Enter.
Some moves take two picks. Tab reaches the buttons, and Esc starts again.

Ctrl-R  the rules               Ctrl-T  a hint
Ctrl-U  undo                    Ctrl-Y  redo
Ctrl-O  the value of each move  Ctrl-G  give up (resign)
Ctrl-D  offer a draw            Ctrl-N  the next game
PgUp and PgDn go to another layer or board. Esc leaves.

(X) or •  the last move         *X*  part of a line
~X~       vanishes next         <X>  picked; + is where it can go
!         forbidden             » «  the hint
░         closed for now        ▒    blocked
→  *      moved, removed        ↻ ↔  a box turned, a mark changed sides
▲ ▼ ◄ ►   on the frame: there is a mark that way";

pub(super) struct Dialog {
    title: String,
    text: Vec<(String, Style)>,
    width: u16,
    /// The last is what Esc does.
    buttons: Vec<(&'static str, Command)>,
    focus: usize,
    scroll: u16,
}

impl Dialog {
    fn page(title: &str, text: Vec<(String, Style)>) -> Dialog {
        let buttons = vec![("Close", Command::CloseDialog)];
        Dialog { title: title.into(), text, width: 76, buttons, focus: 0, scroll: 0 }
    }

    /// Enter says no, so that a stray key does no harm.
    fn question(title: &str, text: String, yes: (&'static str, Command)) -> Dialog {
        let buttons = vec![yes, ("No, play on", Command::CloseDialog)];
        Dialog { buttons, focus: 1, width: 42, ..Dialog::page(title, vec![(text, PLAIN)]) }
    }

    pub(super) fn help() -> Dialog {
        Dialog::page("Help", vec![(HELP.into(), PLAIN)])
    }

    pub(super) fn rules(variant: &Variant) -> Dialog {
        let rules = variant.explain();
        let mut text = vec![(rules.summary, PLAIN)];
        for section in rules.sections {
            let gap = if text.iter().all(|(text, _)| text.is_empty()) { "" } else { "\n" };
            text.push((format!("{gap}{}", section.heading), STRONG));
            text.extend(section.sentences.into_iter().map(|sentence| (format!("{BULLET}{sentence}"), PLAIN)));
        }
        Dialog::page(&rules.name, text)
    }

    pub(super) fn agreement(variant: &Variant) -> Dialog {
        let rules = Dialog::rules(variant);
        Dialog {
            title: format!("Does everyone agree to {}?", rules.title),
            buttons: vec![("Yes, we all agree", Command::AgreeToRules), ("No", Command::Leave)],
            ..rules
        }
    }

    pub(super) fn resign(player: usize, name: &str) -> Dialog {
        let text = format!("Does {name} give up this game?");
        Dialog::question("Resign?", text, ("Yes, resign", Command::Resign(player)))
    }

    pub(super) fn draw_offer(offering: &str, asked: usize, asked_name: &str) -> Dialog {
        let text = format!("{offering} offers a draw. Does {asked_name} agree?");
        let mut dialog = Dialog::question("Draw?", text, ("Yes, a draw", Command::AcceptDraw(asked)));
        dialog.buttons[1].1 = Command::DeclineDraw(asked);
        dialog
    }

    pub(super) fn discovery(text: &str) -> Dialog {
        let buttons = vec![("Done", Command::PassOn)];
        Dialog { buttons, width: 42, ..Dialog::page("For your eyes only", vec![(text.into(), PLAIN)]) }
    }

    pub(super) fn pass_to(name: &str) -> Dialog {
        let text = format!("It is the turn of {name}. Everyone else, look away.");
        let buttons = vec![("Show my board", Command::Uncover), ("Leave", Command::AskToLeave)];
        Dialog { buttons, width: 42, ..Dialog::page("Pass the keyboard", vec![(text, PLAIN)]) }
    }

    pub(super) fn leave(how_to_resume: Option<String>) -> Dialog {
        let text = how_to_resume.unwrap_or_else(|| "This game is not finished.".into());
        Dialog::question("Leave?", text, ("Yes, leave", Command::Leave))
    }

    /// Nothing may start, not even a clock, until everyone has agreed.
    pub(super) fn holds_up_the_game(&self) -> bool {
        self.buttons[0].1 == Command::AgreeToRules
    }

    /// Whether the question no longer stands once the game has moved on.
    pub(super) fn is_about_the_position(&self) -> bool {
        matches!(self.buttons[0].1, Command::Resign(_) | Command::AcceptDraw(_) | Command::Uncover)
    }

    pub(super) fn key(&mut self, key: KeyCode) -> Option<Command> {
        let count = self.buttons.len();
        match key {
            KeyCode::Enter | KeyCode::Char(' ') => return Some(self.buttons[self.focus].1.clone()),
            KeyCode::Char('y' | 'Y') => return Some(self.buttons[0].1.clone()),
            KeyCode::Esc | KeyCode::Char('n' | 'N') => return Some(self.buttons[count - 1].1.clone()),
            KeyCode::Left | KeyCode::BackTab => self.focus = rotate(self.focus, -1, count),
            KeyCode::Right | KeyCode::Tab => self.focus = rotate(self.focus, 1, count),
            KeyCode::Up => self.scroll = self.scroll.saturating_sub(1),
            KeyCode::Down => self.scroll = self.scroll.saturating_add(1),
            KeyCode::PageUp => self.scroll = self.scroll.saturating_sub(10),
            KeyCode::PageDown => self.scroll = self.scroll.saturating_add(10),
            _ => {}
        }
        None
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer, targets: &mut Targets<Command>) {
        let width = self.width.min(buffer.area.width.saturating_sub(4));
        let text = self.text.iter().flat_map(|(text, style)| wrapped(text, width, *style)).collect();
        let foot = widgets::dialog(buffer, &self.title, text, width, &mut self.scroll);
        let buttons = self.buttons.iter().enumerate();
        targets.row(
            buffer,
            foot,
            2,
            buttons.map(|(index, (label, command))| (button(label, index == self.focus), command.clone())),
        );
    }
}
