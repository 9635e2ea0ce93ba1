//! The clocks: the time for a move, the time for a game, and waiting for a player to arrive.

use std::time::Duration;

use super::Match;
use crate::{Rules, Seat, Stop};

/// Whether a player is there to see the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attendance {
    /// In each new game, their clock waits until they have seen the board.
    pub holds_clock: bool,
    /// They have not seen it since this game began, or ended.
    pub is_absent: bool,
}

impl<R: Rules> Match<R> {
    /// The time that each move of this game took.
    pub fn spent(&self) -> &[Duration] {
        &self.spent
    }

    /// What `seat` has left of the time for the whole game, not counting the move in progress.
    pub fn game_clock(&self, seat: Seat) -> Option<Duration> {
        let mut left = self.terms.game_time?;
        for (index, (played, &spent)) in self.game.history().iter().zip(&self.spent).enumerate() {
            if played.seat == seat && !self.game.was_roll(index) {
                left = left.saturating_sub(spent);
                if self.ended_turn(index) {
                    left = left.saturating_add(self.terms.increment);
                }
            }
        }
        Some(left)
    }

    /// A turn of several steps ends when it passes to another seat, or there is a roll for the next.
    fn ended_turn(&self, index: usize) -> bool {
        let history = self.game.history();
        let mover = history[index].seat;
        for (later, played) in history.iter().enumerate().skip(index + 1) {
            if self.game.was_roll_for_turn(later) {
                return true;
            }
            if !self.game.was_roll(later) {
                return played.seat != mover;
            }
        }
        match self.game.stopped() {
            Some(Stop::OutOfTime(late)) => late != mover,
            _ => self.game.status().turn() != Some(mover),
        }
    }

    /// As [`game_clock`](Self::game_clock), less the time that went on a move which came too late.
    pub fn game_clock_shown(&self, seat: Seat) -> Option<Duration> {
        let left = self.game_clock(seat)?;
        if self.game.stopped() != Some(Stop::OutOfTime(seat)) {
            return Some(left);
        }
        Some(left.saturating_sub(self.terms.move_time.unwrap_or(left)))
    }

    /// The player who lost this game on time.
    pub fn out_of_time(&self) -> Option<usize> {
        match self.game.stopped()? {
            Stop::OutOfTime(seat) => Some(self.series.player(seat)),
            Stop::Resigned(_) | Stop::Agreed => None,
        }
    }

    /// How long the move in progress may take in all, if there is a clock and the game is on.
    pub fn time_allowed(&self) -> Option<Duration> {
        let seat = self.series.seat(self.turn()?);
        [self.game_clock(seat), self.terms.move_time].into_iter().flatten().min()
    }

    /// What is left of [`time_allowed`](Self::time_allowed).
    pub fn time_left(&self, elapsed: Duration) -> Option<Duration> {
        Some(self.time_allowed()?.saturating_sub(self.time_charged(elapsed)))
    }

    /// Ends the game if the player to move is out of time, and says whether it did.
    pub fn check_clock(&mut self, elapsed: Duration) -> bool {
        let Some(player) = self.turn() else { return false };
        if self.time_left(elapsed) != Some(Duration::ZERO) {
            return false;
        }
        self.stop(Stop::OutOfTime(self.series.seat(player)));
        self.await_players();
        true
    }

    /// Whether no time passes, because the player to move has not seen the board.
    pub fn is_clock_held(&self) -> bool {
        self.turn().is_some_and(|player| self.attendance[player].is_absent)
    }

    /// Each player's attendance.
    pub fn attendance(&self) -> &[Attendance] {
        &self.attendance
    }

    /// Sets a player's attendance, as it was stored or as they ask for it to be.
    pub fn set_attendance(&mut self, player: usize, attendance: Attendance) {
        if let Some(own) = self.attendance.get_mut(player) {
            *own = attendance;
        }
    }

    /// Notes that `who` have seen the game as it stands. Any action of theirs shows that too.
    pub fn mark_present(&mut self, who: &[usize]) {
        for (player, attendance) in self.attendance.iter_mut().enumerate() {
            if who.contains(&player) {
                attendance.is_absent = false;
            }
        }
    }

    /// Waits for each player who has asked for it, because a game has begun or ended.
    pub fn await_players(&mut self) {
        for attendance in &mut self.attendance {
            attendance.is_absent = attendance.holds_clock;
        }
    }

    /// How much of `elapsed` counts against the player to move.
    pub(super) fn time_charged(&self, elapsed: Duration) -> Duration {
        if self.is_clock_held() { Duration::ZERO } else { elapsed }
    }
}
