//! What each caller may know of a table whose game has secrets.
//!
//! The game says what each seat sees. What is left to the table is whose seat that is, and its own
//! counts, which would otherwise tell of moves that nobody else is meant to notice.

use super::{Phase, Table};
use crate::Caller;

impl Table {
    /// Whether different people are shown different things now.
    #[doc(hidden)]
    pub fn has_secrets(&self) -> bool {
        self.phase() == Phase::Playing && self.sitting.game().has_secrets()
    }

    /// The player through whose eyes `caller` sees the game. With none, they see what a spectator does.
    /// Several players on one device are shown it each on their own turn.
    #[doc(hidden)]
    pub fn viewer(&self, caller: Caller) -> Option<usize> {
        if !self.has_secrets() {
            return None;
        }
        match &self.players_of(caller).ok()?[..] {
            &[only] => Some(only),
            several => self.turn().filter(|mover| several.contains(mover)),
        }
    }

    /// The last mover and their [discovery](noughts_core::Game::discovery), if the same member acts for `viewer`.
    #[doc(hidden)]
    pub fn discovery_for(&self, viewer: usize) -> Option<(usize, &str)> {
        let (seat, text) = self.sitting.game().discovery()?;
        let player = self.sitting.series().player(seat);
        (self.state.chairs[player].by == self.state.chairs[viewer].by).then_some((player, text))
    }

    /// The [`step`](Self::step), less the moves that `caller` has not noticed. The host notices none.
    #[doc(hidden)]
    pub fn step_for(&self, caller: Caller) -> u64 {
        self.step() - self.unnoticed_by(caller)
    }

    /// The same for the [`version`](Self::version).
    #[doc(hidden)]
    pub fn version_for(&self, caller: Caller) -> u64 {
        self.version() - self.unnoticed_by(caller)
    }

    /// The step as a spectator counts it.
    #[doc(hidden)]
    pub fn public_step(&self) -> u64 {
        self.step_for(Caller::Host)
    }

    pub(super) fn public_version(&self) -> u64 {
        self.version_for(Caller::Host)
    }

    fn unnoticed_by(&self, caller: Caller) -> u64 {
        let counts = self.state.chairs.iter().zip(&self.state.unnoticed);
        counts.filter(|(chair, _)| chair.by.map(Caller::Member) != Some(caller)).map(|(_, count)| count).sum()
    }

    /// Follows a move that only this player knows of. Their time runs on.
    pub(super) fn advance_unnoticed(&mut self, player: usize) {
        self.state.step += 1;
        self.state.unnoticed.resize(self.state.chairs.len(), 0);
        self.state.unnoticed[player] += 1;
    }

    /// If the change since `before` was an unnoticed move, leaves all that others see as it was.
    pub(super) fn cover_tracks_since(&mut self, before: &Table) {
        if self.public_version() != before.public_version() {
            return;
        }
        self.state.declined = before.state.declined;
        // Its player's clock may have been waiting for them. That looks the same as their just arriving.
        if self.state.chairs != before.state.chairs {
            self.state.version += 1;
        }
    }
}
