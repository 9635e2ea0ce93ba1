//! Rolls at a table.
//!
//! Each is drawn from the system's randomness within the change that leads to it, and is on the disk
//! before it is shown. No seed is kept, so there is nothing to foresee it from.

use fastrand::Rng;

use super::{Phase, Table};
use crate::{Error, secret};

impl Table {
    /// Whether a roll is due. Any change makes it, so only an event's table is ever shown so, as it opens.
    #[doc(hidden)]
    pub fn awaits_roll(&self) -> bool {
        self.phase() == Phase::Playing && self.sitting.game().is_roll_next()
    }

    pub(super) fn roll_if_due(&mut self) -> Result<(), Error> {
        if !self.awaits_roll() {
            return Ok(());
        }
        let mut random = Rng::with_seed(secret::random_number()?);
        self.sitting.as_match_mut().roll(|_| random.fork())?;
        if self.sitting.as_match().is_over() {
            self.advance();
        }
        Ok(())
    }

    /// Whether a roll has been made since the table was like `before`.
    pub(super) fn has_rolled_since(&self, before: &Table) -> bool {
        let game = self.sitting.game();
        let has_changed = self.step() != before.step() || before.awaits_roll();
        has_changed && game.history().len().checked_sub(1).is_some_and(|last| game.was_roll(last))
    }
}
