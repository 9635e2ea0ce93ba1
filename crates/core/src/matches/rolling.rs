//! The moves that chance makes. Where the randomness comes from is left to the front end.

use std::time::Duration;

use fastrand::Rng;

use super::Match;
use crate::{Fault, Rules};

/// Rules that roll more often than this, with no choice between, would never let anyone play.
const MOST_ROLLS_RUNNING: usize = 1000;

impl<R: Rules> Match<R> {
    /// Makes every roll that is due, and says whether there was any. After a fault nothing has changed.
    /// `dice` gives the randomness for the move with each index.
    pub fn roll(&mut self, mut dice: impl FnMut(usize) -> Rng) -> Result<bool, Fault> {
        if !self.game.is_roll_next() {
            return Ok(false);
        }
        let mut game = self.game.clone();
        while game.is_roll_next() {
            let index = game.history().len();
            if index - self.game.history().len() == MOST_ROLLS_RUNNING {
                let cause =
                    format!("these rules roll more than {MOST_ROLLS_RUNNING} times with no move between");
                return Err(Fault::new(cause));
            }
            let outcome = game.random_move(&mut dice(index));
            game.play(outcome.ok_or_else(|| Fault::new("these rules have a roll with no outcome"))?)?;
        }
        self.spent.resize(game.history().len(), Duration::ZERO);
        self.game = game;
        if self.is_over() {
            self.proposal = None;
            self.await_players();
        }
        Ok(true)
    }
}
