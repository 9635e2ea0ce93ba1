//! Round robin: everyone meets everyone.
//!
//! Someone who has withdrawn stays in the schedule and forfeits, so that those who had yet to meet
//! them have the same chance of a point as those who did.

use super::Matchup;
use crate::history::History;
use crate::matching::{Cost, cheapest};
use crate::{EntrantId, Status, Tournament};

pub(super) fn rounds(tournament: &Tournament) -> u32 {
    if !has_latecomers(tournament) {
        return Circle::new(tournament).rounds() as u32;
    }
    let history = History::of(tournament);
    let players = all_players(tournament);
    let most_left = players.iter().map(|&player| opponents_left(&history, &players, player, 0)).max();
    tournament.round + most_left.unwrap_or(0)
}

pub(super) fn next_round(tournament: &Tournament) -> Vec<Matchup> {
    let circle = Circle::new(tournament);
    if has_latecomers(tournament) { catching_up(tournament, &circle) } else { circle.matches() }
}

fn has_latecomers(tournament: &Tournament) -> bool {
    tournament.status != Status::Planned && tournament.entrants.len() > tournament.starters
}

fn all_players(tournament: &Tournament) -> Vec<EntrantId> {
    (0..tournament.entrants.len()).collect()
}

/// How many of `players` this one has met no more than `laps` times.
fn opponents_left(history: &History, players: &[EntrantId], player: EntrantId, laps: u32) -> u32 {
    let is_left = |&&other: &&EntrantId| other != player && history.meetings(player, other) <= laps;
    players.iter().filter(is_left).count() as u32
}

/// The circle method, as in Berger's tables. All but the last place stand in a ring, and in round
/// `r` two meet if their numbers add up to `r` round the ring. The one who would meet themselves
/// meets the last place, which in an odd field is empty.
struct Circle {
    players: usize,
    /// The round to pair, counted from 0.
    round: usize,
}

impl Circle {
    fn new(tournament: &Tournament) -> Circle {
        Circle { players: tournament.entrants.len(), round: tournament.round as usize }
    }

    /// For everyone to meet once. It is also the size of the ring, and the number of the last place.
    fn rounds(&self) -> usize {
        self.players.next_multiple_of(2).max(2) - 1
    }

    fn opponent(&self, player: EntrantId) -> EntrantId {
        let ring = self.rounds();
        let opposite = (self.round + ring - player) % ring;
        if opposite == player { ring } else { opposite }
    }

    /// Starts alternate from round to round, and are reversed each time that the schedule comes round.
    fn starts(&self, player: EntrantId, opponent: EntrantId) -> bool {
        let ring = self.rounds();
        let steps = if opponent == ring { self.round % ring } else { (opponent + ring - player) % ring };
        let laps = self.round / ring;
        (steps + laps).is_multiple_of(2)
    }

    fn matches(&self) -> Vec<Matchup> {
        let mut matches = Vec::new();
        for player in (0..self.rounds()).filter(|&player| self.opponent(player) > player) {
            matches.push(match self.opponent(player) {
                opponent if opponent >= self.players => (player, None),
                opponent if self.starts(player, opponent) => (player, Some(opponent)),
                opponent => (opponent, Some(player)),
            });
        }
        matches
    }
}

/// A latecomer spoils the schedule, so each round then holds as many of the missing games as it can.
fn catching_up(tournament: &Tournament, circle: &Circle) -> Vec<Matchup> {
    let history = History::of(tournament);
    let players = all_players(tournament);
    let pairs = players.iter().flat_map(|&player| (0..player).map(move |other| (player, other)));
    let laps = pairs.map(|(player, other)| history.meetings(player, other)).min().unwrap_or(0);
    let left: Vec<u32> =
        players.iter().map(|&player| opponents_left(&history, &players, player, laps)).collect();
    let is_due = |one, other| history.meetings(one, other) == laps;

    // Whoever has most games left is most needed, and someone with none loses nothing by resting.
    let cost_of_sitting_out = |player: EntrantId| Cost {
        repeats: 0,
        unfairness: if left[player] > 0 { history.past(player).byes } else { 0 },
        mismatch: 4 * left[player],
    };
    let cost_of_pair = |one, other| {
        if is_due(one, other) {
            let is_unscheduled = u32::from(circle.opponent(one) != other);
            let unfair_starts = u32::from(history.starts_would_be_unfair(one, other));
            return Cost { mismatch: is_unscheduled + 2 * unfair_starts, ..Cost::default() };
        }
        // Two who have met do not play again, so both sit out.
        let [one, other] = [one, other].map(cost_of_sitting_out);
        Cost {
            repeats: 1,
            unfairness: one.unfairness + other.unfairness,
            mismatch: one.mismatch + other.mismatch,
        }
    };
    let matching = cheapest(&players, cost_of_pair, cost_of_sitting_out);

    let mut matches = Vec::new();
    let mut resting = Vec::from_iter(matching.left_over);
    for (one, other) in matching.pairs {
        if is_due(one, other) {
            matches.push(history.in_starting_order(one, other));
        } else {
            resting.extend([one, other]);
        }
    }
    matches.extend(resting.into_iter().filter(|&player| left[player] > 0).map(|player| (player, None)));
    matches
}
