//! What is counted in the computer's games against itself.

use std::collections::BTreeMap;

use noughts_core::{Seat, Status, Tally};
use rustc_hash::FxHashSet;

use super::players::PlayedGame;
use super::statistics::{Interval, Points, Z};

/// The results of the computer's games against itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SelfPlay {
    /// How many were played.
    pub games: u64,
    /// How they ended.
    pub tally: Tally,
    /// Their mean number of moves.
    pub mean_length: f64,
    /// The sum of the squared differences from that mean.
    spread: f64,
}

impl SelfPlay {
    /// `count` as a share of the games, with Wilson's interval.
    pub fn share(&self, count: u64) -> Interval {
        Interval::of_share(count as f64, self.games)
    }

    /// The mean number of moves.
    pub fn length(&self) -> Interval {
        let games = self.games.max(2) as f64;
        let half = Z * (self.spread / (games - 1.0) / games).sqrt();
        Interval { middle: self.mean_length, low: self.mean_length - half, high: self.mean_length + half }
    }

    pub(super) fn count(&mut self, status: Status, length: usize) {
        self.games += 1;
        self.tally.count(status, 1);
        let difference = length as f64 - self.mean_length;
        self.mean_length += difference / self.games as f64;
        self.spread += difference * (length as f64 - self.mean_length);
    }
}

/// One way in which games have ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Ending {
    /// `won`, `drawn` or `unfinished`.
    pub result: &'static str,
    /// Such as "a line" or "repetition".
    pub by: &'static str,
}

impl Ending {
    /// Such as "won by a line".
    pub fn in_words(self) -> String {
        format!("{} by {}", self.result, self.by)
    }
}

/// Everything about the games between equal players.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// Who won them.
    pub self_play: SelfPlay,
    pub(super) seats: usize,
    /// Whether it is proved that with best play the rolls favour neither seat.
    pub(super) has_equal_chances: bool,
    pub(super) first_seats_points: Points,
    lengths: BTreeMap<usize, u64>,
    endings: BTreeMap<Ending, u64>,
    /// For each move's number, the legal moves there summed over the games, and how many got so far.
    choices: Vec<(u64, u64)>,
    fingerprints: FxHashSet<u128>,
}

impl Results {
    pub(super) fn new(seats: usize) -> Results {
        Results { seats, ..Results::default() }
    }

    pub(super) fn add(&mut self, game: &PlayedGame) {
        self.self_play.count(game.status, game.length);
        self.first_seats_points.add(game.points_of(Seat::FIRST, self.seats));
        *self.lengths.entry(game.length).or_default() += 1;
        *self.endings.entry(game.ending).or_default() += 1;
        self.fingerprints.insert(game.fingerprint);
        self.choices.resize(self.choices.len().max(game.choices.len()), (0, 0));
        for ((sum, games), &choices) in self.choices.iter_mut().zip(&game.choices) {
            *sum += choices as u64;
            *games += 1;
        }
    }

    /// How many were played.
    pub fn games(&self) -> u64 {
        self.self_play.games
    }

    /// How many of them differ within their first half.
    pub fn different_games(&self) -> usize {
        self.fingerprints.len()
    }

    /// Each seat's share of wins.
    pub fn wins(&self) -> Vec<Interval> {
        self.self_play.tally.wins[..self.seats].iter().map(|&wins| self.self_play.share(wins)).collect()
    }

    /// The share that were drawn.
    pub fn draws(&self) -> Interval {
        self.self_play.share(self.self_play.tally.draws)
    }

    /// The share that were given up as too long.
    pub fn unfinished(&self) -> Interval {
        self.self_play.share(self.self_play.tally.unfinished)
    }

    /// The share that the least successful seat wins. It is highest for a game that is even, and seldom drawn.
    pub fn underdog_wins(&self) -> Interval {
        let fewest = self.self_play.tally.wins[..self.seats].iter().min();
        self.self_play.share(fewest.copied().unwrap_or(0))
    }

    /// The widest margin of any share of wins or draws.
    pub fn margin(&self) -> f64 {
        self.wins().into_iter().chain([self.draws()]).map(Interval::margin).fold(0.0, f64::max)
    }

    /// How many games had each number of moves.
    pub fn lengths(&self) -> &BTreeMap<usize, u64> {
        &self.lengths
    }

    /// The number of moves that this share of the games did not exceed.
    pub fn length_quantile(&self, share: f64) -> Option<usize> {
        let mut so_far = 0;
        self.lengths.iter().find_map(|(&length, &games)| {
            so_far += games;
            (so_far as f64 >= share * self.games() as f64).then_some(length)
        })
    }

    /// Each way in which games ended, and its share of them. The commonest comes first.
    pub fn endings(&self) -> Vec<(Ending, Interval)> {
        let shares = self.endings.iter().map(|(&ending, &games)| (ending, self.self_play.share(games)));
        let mut endings = Vec::from_iter(shares);
        endings.sort_by(|one, other| other.1.middle.total_cmp(&one.1.middle));
        endings
    }

    /// The mean number of legal moves, over every move of every game.
    pub fn mean_choices(&self) -> Option<f64> {
        let choices: u64 = self.choices.iter().map(|(sum, _)| sum).sum();
        let moves: u64 = self.choices.iter().map(|(_, games)| games).sum();
        (moves > 0).then(|| choices as f64 / moves as f64)
    }

    /// The mean number of legal moves at each move's number.
    pub fn choices_by_move(&self) -> Vec<f64> {
        self.choices.iter().map(|&(sum, games)| sum as f64 / games as f64).collect()
    }
}
