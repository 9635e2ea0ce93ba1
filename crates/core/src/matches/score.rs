//! From one game to the next: the score, and the end of the series.

use super::{Event, Match, Refusal};
use crate::{Rules, Series};

/// Computers that only ever draw would never finish a series that is played to a number of wins.
const MOST_AUTOMATIC_GAMES: u32 = 100;

impl<R: Rules> Match<R> {
    /// The score before this game, and who has which seat in it.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// The series with this game counted, if it has ended.
    pub fn standing(&self) -> Series {
        match self.game.status().winners() {
            Some(winners) => self.series.after(winners, self.terms.series),
            None => self.series.clone(),
        }
    }

    /// Whether the series ends at some number of games or of wins.
    pub fn has_set_length(&self) -> bool {
        self.terms.games.is_some() || self.terms.series.first_to.is_some()
    }

    /// How many games of this series have been [given up as unfinished](Self::is_capped).
    pub fn unfinished_games(&self) -> u32 {
        self.unfinished_before + u32::from(self.is_capped())
    }

    /// How many games of this series are over, with or without a result.
    pub fn games_played(&self) -> u32 {
        self.standing().finished + self.unfinished_games()
    }

    /// Whether the series has a set length, and has not reached it.
    pub fn has_games_left(&self) -> bool {
        if !self.has_set_length() || self.series_winners().is_some() {
            return false;
        }
        // People can stop when they like. Computers alone need a limit.
        !self.people().is_empty() || self.games_played() < self.terms.games.unwrap_or(MOST_AUTOMATIC_GAMES)
    }

    /// Who has won the series, once it has reached its set length. Several are a tie.
    pub fn series_winners(&self) -> Option<Vec<usize>> {
        let standing = self.standing();
        let champions = standing.champions(self.terms.series);
        if !champions.is_empty() {
            return Some(champions);
        }
        if standing.finished < self.terms.games? {
            return None;
        }
        let most_wins = *standing.wins.iter().max()?;
        Some(self.players().into_iter().filter(|&player| standing.wins[player] == most_wins).collect())
    }

    /// The score with which the next game begins. An unfinished game counts for nobody, and after a
    /// finished series a new one begins.
    pub fn next_series(&self) -> Series {
        let standing = self.standing();
        match self.series_winners() {
            Some(_) => Series::new(self.levels.len(), standing.starter),
            None => standing,
        }
    }

    pub(super) fn begin_next_game(&mut self) -> Result<Event, Refusal> {
        let series = self.next_series();
        let unfinished = if self.series_winners().is_some() { 0 } else { self.unfinished_games() };
        self.game = (self.new_game)(series.first_mark(self.terms.series))?;
        self.series = series;
        self.unfinished_before = unfinished;
        self.spent.clear();
        self.undone.clear();
        self.proposal = None;
        Ok(Event::GameBegan)
    }
}
