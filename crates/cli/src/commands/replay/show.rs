//! A game with the coach's review, for a person to read.

use noughts_core::text::capital;
use noughts_core::{Fault, Game};
use noughts_host::{AnyRules, Sitting};
use noughts_search::Review;

use crate::drawing::draw_game;
use crate::output::{self, wrapped};

const KEYS: &str = "Enter: next move, b: back, a number: that move, e: the end, q: quit";

/// The game after `moves` moves. At its end, that includes any resignation.
pub(super) fn game_at(sitting: &Sitting, moves: usize) -> Result<Game<AnyRules>, Fault> {
    let game = sitting.game();
    if moves == game.history().len() { Ok(game.clone()) } else { game.rewound(moves) }
}

pub(super) struct Show<'a> {
    pub(super) sitting: &'a Sitting,
    pub(super) movers: Vec<String>,
    pub(super) review: Review,
    pub(super) result: Option<String>,
}

impl Show<'_> {
    fn length(&self) -> usize {
        self.sitting.game().history().len()
    }

    /// A move, counted from 1, and what the coach says about it.
    pub(super) fn one_move(&self, number: usize) {
        let played = &self.sitting.game().history()[number - 1];
        let game = self.sitting.game();
        let announced = game.announcement(number - 1).map(|announcement| announcement.text.as_str());
        match (game.was_roll(number - 1), announced) {
            (true, Some(text)) => say!("{number:>3}. {text}"),
            (true, None) => say!("{number:>3}. Chance gives {}.", played.name),
            (false, Some(text)) => {
                say!("{number:>3}. {} plays {}. {text}", self.movers[number - 1], played.name)
            }
            (false, None) => say!("{number:>3}. {} plays {}.", self.movers[number - 1], played.name),
        }
        for note in self.review.notes.iter().filter(|note| note.index + 1 == number) {
            say!("{}", wrapped("     ", &note.text));
        }
    }

    pub(super) fn position(&self, moves: usize) -> Result<(), Fault> {
        let game = game_at(self.sitting, moves)?;
        say!("\n{}", draw_game(&game)?);
        say!("{}", wrapped("", &game.verdict_by_name(|seat| self.sitting.name(seat))?));
        if moves == self.length() {
            self.result
                .iter()
                .for_each(|result| say!("{}", wrapped("By the record: ", &format!("{}.", capital(result)))));
            say!("{}", wrapped("Coach: ", &self.review.summary));
        }
        Ok(())
    }

    pub(super) fn step_through(&self) -> Result<(), Fault> {
        let input = crate::plain::read_lines();
        let mut at = 0;
        say!("{KEYS}.");
        self.position(at)?;
        loop {
            let is_last = at == self.length();
            output::write(format_args!(
                "[{at}/{}]{} ",
                self.length(),
                if is_last { " Enter to leave:" } else { "" }
            ));
            let Ok(line) = input.recv() else {
                say!();
                return Ok(());
            };
            at = match (line.to_lowercase().as_str(), line.parse::<usize>()) {
                ("q" | "quit", _) => return Ok(()),
                ("", _) if is_last => return Ok(()),
                ("" | "n", _) => at + 1,
                ("b" | "back", _) => at.saturating_sub(1),
                ("e" | "end", _) => self.length(),
                (_, Ok(number)) => number,
                _ => {
                    say!("{KEYS}.");
                    continue;
                }
            }
            .min(self.length());
            if at > 0 {
                say!();
                self.one_move(at);
            }
            self.position(at)?;
        }
    }
}
