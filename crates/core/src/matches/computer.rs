//! How the computer behaves as a player. Searching is left to the front end.

use std::time::Duration;

use super::{Action, Match, Question};
use crate::{Level, Rules, Seats, Secrecy};

/// On a clock, a search takes one part in this many of the time that is left.
const TIME_SHARES: u32 = 10;
/// The longest that a level below `hard` takes over a turn, when it keeps a steady pace.
const QUICK_STEADY_TURN: Duration = Duration::from_millis(400);
/// However late in a steady turn, a search has one part in this many of it. With none it would play at random.
const LEAST_SHARES_OF_TURN: u32 = 32;

/// When the computer agrees to a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ComputerDraws {
    /// A draw cannot even be proposed to it.
    #[default]
    Never,
    /// When it is proved that it would not win. See [`Match::computer_answer`].
    WhenProved,
}

impl<R: Rules> Match<R> {
    /// The players who are people.
    pub fn people(&self) -> Vec<usize> {
        (0..self.levels.len()).filter(|&player| !self.is_computer(player)).collect()
    }

    /// The players who are the computer.
    pub fn computers(&self) -> Vec<usize> {
        (0..self.levels.len()).filter(|&player| self.is_computer(player)).collect()
    }

    /// The level of the computer, if it is to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.levels[self.turn()?].filter(|_| !self.game.is_roll_next())
    }

    /// The longest that a search may take now, if there is a clock. Most of the time is kept in hand.
    pub fn thinking_time(&self, elapsed: Duration) -> Option<Duration> {
        Some(self.time_left(elapsed)? / TIME_SHARES)
    }

    /// Whether the computer must take as long over every turn, so that nobody can count its unnoticed
    /// moves by the time that they took.
    fn keeps_steady_pace(&self) -> bool {
        self.game.has_secrets() && self.computer_to_move().is_some() && !self.people().is_empty()
    }

    /// How long the computer is to search now, `elapsed` into a turn for which it usually has `usual`.
    pub fn time_to_search(&self, usual: Duration, elapsed: Duration) -> Duration {
        if !self.keeps_steady_pace() {
            return self.within_clock(usual, elapsed);
        }
        let turn = self.steady_turn(usual);
        let half_of_the_rest = turn.saturating_sub(elapsed) / 2;
        half_of_the_rest.max(turn / LEAST_SHARES_OF_TURN)
    }

    /// How long it is then to wait before it plays the move with this name.
    pub fn time_to_wait(&self, name: &str, usual: Duration, elapsed: Duration) -> Duration {
        if !self.keeps_steady_pace() || self.would_go_unnoticed(name) {
            return Duration::ZERO;
        }
        self.steady_turn(usual).saturating_sub(elapsed)
    }

    /// Whether nobody but its mover would know of the move with this name.
    #[doc(hidden)]
    pub fn would_go_unnoticed(&self, name: &str) -> bool {
        let Ok(chosen) = self.game.parse(name) else { return false };
        self.game.rules().secrecy(self.game.position(), chosen) == Ok(Secrecy::Unnoticed)
    }

    fn steady_turn(&self, usual: Duration) -> Duration {
        let is_hard = self.computer_to_move() == Some(Level::Hard);
        let turn = if is_hard { usual } else { usual.min(QUICK_STEADY_TURN) };
        self.within_clock(turn, Duration::ZERO)
    }

    /// `usual`, or less if the clock cannot spare it.
    fn within_clock(&self, usual: Duration, elapsed: Duration) -> Duration {
        self.thinking_time(elapsed).map_or(usual, |share_of_clock| share_of_clock.min(usual))
    }

    /// Whether computers have played each other for so long that the game counts as unfinished.
    pub fn is_capped(&self) -> bool {
        self.levels.iter().all(Option::is_some)
            && self.game.status().turn().is_some()
            && self.game.history().len() >= self.game.rules().move_cap() as usize
    }

    /// Whether a proposal waits for the computer's answer, as only a draw can.
    pub fn awaits_computer(&self) -> bool {
        self.yet_to_agree().into_iter().any(|player| self.is_computer(player))
    }

    /// What the [`computers`](Self::computers) say to a draw. `proved_winners` are the seats that
    /// win with best play, if a search could prove it.
    pub fn computer_answer(&self, proved_winners: Option<Seats>) -> Action {
        let has_computer = |seats: Seats| seats.iter().any(|seat| self.is_computer(self.series.player(seat)));
        match proved_winners {
            Some(winners) if !has_computer(winners) => Action::Agree(Question::Draw),
            _ => Action::Decline,
        }
    }

    pub(super) fn is_computer(&self, player: usize) -> bool {
        self.levels[player].is_some()
    }
}
