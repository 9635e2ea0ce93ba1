//! Swiss: players with like scores meet, the upper half of each score against the lower.

use std::cmp::Reverse;

use super::Matchup;
use crate::history::History;
use crate::matching::{Cost, Matching, cheapest};
use crate::{EntrantId, MOST_ENTRANTS, Tournament};

const FEWEST_ROUNDS: u32 = 3;
/// Both wanting the start is worse than any slip in the order of the seeds.
const CLASH_OF_STARTS: u32 = MOST_ENTRANTS as u32;
/// Half a point between two players is worse than both of those.
const SCORE_GAP: u32 = 4 * CLASH_OF_STARTS;

/// Enough rounds to leave one player unbeaten, and not so many that two must meet again.
pub(super) fn rounds(players: usize) -> u32 {
    let to_meet_everyone = players.next_multiple_of(2).max(2) as u32 - 1;
    players.next_power_of_two().ilog2().max(FEWEST_ROUNDS).min(to_meet_everyone)
}

/// `None` if too few are left to play.
pub(super) fn next_round(tournament: &Tournament) -> Option<Vec<Matchup>> {
    let history = History::of(tournament);
    let mut players = tournament.people_in();
    if players.len() < 2 {
        return None;
    }
    players.sort_by_key(|&player| Reverse(history.past(player).half_points));
    let field = Field::new(tournament, &history, players);
    let is_last_round = super::rounds(tournament) == Some(tournament.round + 1);
    let matching = if is_last_round { field.best(None) } else { field.best_with_a_future() };

    let mut matches = Vec::new();
    for (board, &(upper, lower)) in matching.pairs.iter().enumerate() {
        // Where neither is owed the start, it alternates down the boards.
        let (one, other) = if board.is_multiple_of(2) { (upper, lower) } else { (lower, upper) };
        matches.push(history.in_starting_order(one, other));
    }
    matches.extend(matching.left_over.map(|odd| match field.computer {
        Some(computer) => history.in_starting_order(odd, computer),
        None => (odd, None),
    }));
    Some(matches)
}

/// The people to pair.
struct Field<'a> {
    history: &'a History,
    /// By score, and then by seed.
    players: Vec<EntrantId>,
    /// For each entrant.
    ranks: Vec<Rank>,
    computer: Option<EntrantId>,
}

/// Where someone is among the people to pair.
#[derive(Clone, Copy, Default)]
struct Rank {
    index: usize,
    /// Half of the number who have their score.
    half: usize,
    is_in_upper_half: bool,
}

impl<'a> Field<'a> {
    fn new(tournament: &Tournament, history: &'a History, players: Vec<EntrantId>) -> Field<'a> {
        let mut ranks = vec![Rank::default(); tournament.entrants.len()];
        let mut above = 0;
        for level in players.chunk_by(|&one, &other| history.score_gap(one, other) == 0) {
            let half = level.len() / 2;
            for (index, &player) in level.iter().enumerate() {
                ranks[player] = Rank { index: above + index, half, is_in_upper_half: index < half };
            }
            above += level.len();
        }
        Field { history, players, ranks, computer: tournament.computer() }
    }

    /// The best pairing, which leaves out the pair `avoided` if that takes no repeat.
    fn best(&self, avoided: Option<(EntrantId, EntrantId)>) -> Matching {
        let cost_of_pair = |upper, lower| {
            let mut cost = self.cost_of_pair(upper, lower);
            cost.unfairness += u32::from(avoided == Some((upper, lower)));
            cost
        };
        cheapest(&self.players, cost_of_pair, |player| self.cost_of_sitting_out(player))
    }

    /// A small field can be paired into a corner: after three rounds, six players may be left as two
    /// sets of three. So this prefers a pairing after which the next round needs no repeat.
    fn best_with_a_future(&self) -> Matching {
        let best = self.best(None);
        if !self.could_be_cornered() || self.repeats_in(&best) > 0 || self.has_a_future(&best) {
            return best;
        }
        // The lowest boards matter least, so they are changed first.
        let mut others = best.pairs.iter().rev().map(|&pair| self.best(Some(pair)));
        others.find(|other| self.repeats_in(other) == 0 && self.has_a_future(other)).unwrap_or(best)
    }

    /// While everyone has half the field still to meet, a pairing exists (Dirac's theorem).
    fn could_be_cornered(&self) -> bool {
        let places = self.players.len().next_multiple_of(2);
        self.players.iter().any(|&player| {
            let met = self.players.iter().filter(|&&other| self.history.meetings(player, other) > 0).count();
            let used_after_this_round = met + self.times_sat_out(player) as usize + 1;
            used_after_this_round >= places / 2
        })
    }

    fn has_a_future(&self, matching: &Matching) -> bool {
        let mut history = self.history.clone();
        for &(upper, lower) in &matching.pairs {
            history.note_match((upper, Some(lower)));
        }
        if let Some(odd) = matching.left_over {
            history.note_match((odd, self.computer));
        }
        let next =
            Field { history: &history, players: self.players.clone(), ranks: self.ranks.clone(), ..*self };
        next.repeats_in(&next.best(None)) == 0
    }

    fn repeats_in(&self, matching: &Matching) -> u32 {
        let meetings: u32 =
            matching.pairs.iter().map(|&(one, other)| self.history.meetings(one, other)).sum();
        meetings + matching.left_over.map_or(0, |odd| self.times_sat_out(odd))
    }

    fn cost_of_pair(&self, upper: EntrantId, lower: EntrantId) -> Cost {
        let history = self.history;
        let score_gap = history.score_gap(upper, lower);
        let slip = self.slip(upper, lower);
        let clash = u32::from(history.starts_clash(upper, lower));
        Cost {
            repeats: history.meetings(upper, lower),
            unfairness: history.starts_would_be_unfair(upper, lower).into(),
            mismatch: score_gap * SCORE_GAP + clash * CLASH_OF_STARTS + slip,
        }
    }

    /// How far a pair is from the order of the seeds.
    fn slip(&self, upper: EntrantId, lower: EntrantId) -> u32 {
        let has_one_score = self.history.score_gap(upper, lower) == 0;
        let [upper, lower] = [upper, lower].map(|player| self.ranks[player]);
        // Between two scores, the last of the upper meets the first of the lower.
        let ideal_distance = if has_one_score { upper.half } else { 1 };
        let is_within_a_half = has_one_score && upper.is_in_upper_half == lower.is_in_upper_half;
        (lower.index - upper.index).abs_diff(ideal_distance) as u32 + u32::from(is_within_a_half)
    }

    /// The odd seat goes to whoever is last, as if they met someone with half a point less than that.
    fn cost_of_sitting_out(&self, player: EntrantId) -> Cost {
        let last = self.players[self.players.len() - 1];
        let lead = self.history.past(player).half_points - self.history.past(last).half_points;
        let places_above = (self.ranks[last].index - self.ranks[player].index) as u32;
        let mismatch = (lead + 1).pow(2) * SCORE_GAP + places_above;
        Cost { repeats: self.times_sat_out(player), unfairness: 0, mismatch }
    }

    /// A game with the computer takes the place of a bye.
    fn times_sat_out(&self, player: EntrantId) -> u32 {
        let with_computer = self.computer.map_or(0, |computer| self.history.meetings(player, computer));
        self.history.past(player).byes + with_computer
    }
}
