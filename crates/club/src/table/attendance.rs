//! Holding the clock for a player who has not yet seen that the game has begun.
//!
//! Only a player who asks for this gets it, because a program that was written without it would
//! never say that it has looked.

use std::time::Duration;

use noughts_core::matches::{Attendance, Match};

use super::{Phase, Table};
use crate::{Caller, Error, PersonId};

impl Table {
    /// The table with `caller` asking for their clock to be held in each new game, unless they have
    /// asked already or are not playing.
    #[doc(hidden)]
    pub fn holding_clock_for(&self, caller: Caller) -> Option<Table> {
        let players = self.players_of(caller).ok()?;
        if players.iter().all(|&player| self.attendance(player).holds_clock) {
            return None;
        }
        let mut next = self.clone();
        for player in players {
            let attendance = Attendance { holds_clock: true, ..self.attendance(player) };
            next.sitting.as_match_mut().set_attendance(player, attendance);
        }
        next.state.copy_from_match(&next.sitting);
        Some(next)
    }

    /// The table once `caller` has seen the game that was on at `step`.
    #[doc(hidden)]
    pub fn seen_by(&self, caller: Caller, step: u64, elapsed: Duration) -> Result<Table, Error> {
        self.players_of(caller)?;
        self.changed(elapsed, |next| {
            next.as_seen_at(caller, step)?.note_presence(caller);
            Ok(())
        })
    }

    /// Whether a game has begun, or ended, without this player seeing it.
    #[doc(hidden)]
    pub fn has_yet_to_see(&self, player: usize) -> bool {
        self.phase() != Phase::Agreeing && self.attendance(player).is_absent
    }

    /// Whether no time passes, because the player to move has not seen the board.
    #[doc(hidden)]
    pub fn is_clock_held(&self) -> bool {
        self.started_match().is_some_and(Match::is_clock_held)
    }

    pub(super) fn note_presence(&mut self, caller: Caller) {
        let players = self.players_of(caller).unwrap_or_default();
        self.sitting.as_match_mut().mark_present(&players);
    }

    fn attendance(&self, player: usize) -> Attendance {
        self.sitting.as_match().attendance()[player]
    }

    /// A member cannot close their way out of a game against another, unless the other never came.
    /// Once there has been a roll not even then, since a new table would roll again.
    pub(super) fn may_close(&self, person: PersonId) -> bool {
        let chairs = &self.state.chairs;
        let has_others = chairs.iter().any(|chair| chair.by.is_some_and(|by| by != person));
        let is_own_turn = self.turn().is_some_and(|player| chairs[player].by == Some(person));
        let is_kept_waiting = self.is_clock_held() && !is_own_turn;
        let may_give_up = is_kept_waiting && !self.sitting.game().has_rolled();
        self.phase() != Phase::Playing || !has_others || may_give_up
    }
}
