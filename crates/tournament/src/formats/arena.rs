//! Arena: whoever is free is paired with someone near their score, until the time is up.

use std::cmp::Reverse;

use super::Matchup;
use crate::history::History;
use crate::matching::{Cost, cheapest};
use crate::{EntrantId, Seconds, Tournament};

/// How long someone waits for a new opponent before they are given one whom they have met.
pub(crate) const PATIENCE: Seconds = 20;
/// And before they are given the one whom they have just played.
pub(crate) const PATIENCE_FOR_A_REMATCH: Seconds = 60;
/// An arena ends after this many pairings, since each result is worked out from all of them.
pub(crate) const MOST_PAIRINGS: usize = 50_000;
/// The free are paired in blocks of this many neighbours, so that a crowd holds up no game.
const BLOCK: usize = 64;
/// Scores that are further apart than this are all alike, which keeps costs within their range.
const WIDEST_SCORE_GAP: u32 = 10_000;

pub(crate) fn advance(tournament: &mut Tournament, now: Seconds) {
    let is_quiet = tournament.open_pairings().next().is_none();
    if tournament.seconds_left(now) == Some(0) {
        if is_quiet {
            tournament.close();
        }
        return;
    }
    if tournament.is_paused() {
        return;
    }
    tournament.round = 1;
    let pool = Pool { history: History::of(tournament), people: tournament.people_in(), is_quiet, now };
    for players in pool.matches(tournament.computer()) {
        tournament.add_pairing(tournament.pairings.len() as u32 + 1, players, now);
    }
}

/// The people who are in the arena, at one moment.
struct Pool {
    history: History,
    people: Vec<EntrantId>,
    /// No game is on, so waiting would bring no other opponent.
    is_quiet: bool,
    now: Seconds,
}

impl Pool {
    fn matches(&self, computer: Option<EntrantId>) -> Vec<Matchup> {
        let history = &self.history;
        let is_free = |player: &EntrantId| !history.past(*player).is_busy;
        let mut free: Vec<EntrantId> = self.people.iter().copied().filter(is_free).collect();
        free.sort_by_key(|&player| Reverse(history.past(player).half_points));

        let mut matches = Vec::new();
        for block in free.chunks(BLOCK) {
            let matching =
                cheapest(block, |one, other| self.cost(one, other), |odd| self.cost_of_waiting(odd));
            let pairs = matching.pairs.into_iter().filter(|&(one, other)| self.may_meet(one, other));
            // If neither is owed the start, the one who is behind has it.
            matches.extend(pairs.map(|(upper, lower)| history.in_starting_order(lower, upper)));
        }

        let is_paired =
            |player| matches.iter().any(|&(first, second)| first == player || second == Some(player));
        let longest_waiting =
            free.into_iter().filter(|&player| !is_paired(player)).max_by_key(|&odd| self.wait(odd));
        if let Some((odd, computer)) = longest_waiting.zip(computer.filter(is_free))
            && (self.is_quiet || self.wait(odd) >= PATIENCE)
        {
            matches.push(history.in_starting_order(odd, computer));
        }
        matches
    }

    /// How long someone has been free. Before their first game it counts as long enough.
    fn wait(&self, player: EntrantId) -> Seconds {
        self.history.past(player).free_since.map_or(PATIENCE, |since| self.now.saturating_sub(since))
    }

    fn may_meet(&self, one: EntrantId, other: EntrantId) -> bool {
        let meetings = self.history.meetings(one, other);
        if meetings == 0 || self.is_quiet {
            return true;
        }
        // Two who went straight on with each other would never be free when anyone else was.
        let is_rematch = [(one, other), (other, one)]
            .into_iter()
            .all(|(player, opponent)| self.history.past(player).last_opponent == Some(opponent));
        let has_newer_opponent = |player| {
            self.people
                .iter()
                .any(|&third| third != player && self.history.meetings(player, third) < meetings)
        };
        let is_worth_waiting = has_newer_opponent(one) || has_newer_opponent(other);
        let wait = self.wait(one).max(self.wait(other));
        if is_rematch { wait >= PATIENCE_FOR_A_REMATCH } else { wait >= PATIENCE || !is_worth_waiting }
    }

    fn cost(&self, one: EntrantId, other: EntrantId) -> Cost {
        let history = &self.history;
        let clash = u32::from(history.starts_clash(one, other));
        let unfair_starts = u32::from(history.starts_would_be_unfair(one, other));
        Cost {
            repeats: u32::from(!self.may_meet(one, other)),
            unfairness: history.meetings(one, other),
            mismatch: history.score_gap(one, other).min(WIDEST_SCORE_GAP)
                + clash
                + unfair_starts * WIDEST_SCORE_GAP,
        }
    }

    /// Whoever has waited longest should not be the one left over.
    fn cost_of_waiting(&self, player: EntrantId) -> Cost {
        Cost { mismatch: self.wait(player).min(PATIENCE) as u32 * WIDEST_SCORE_GAP, ..Cost::default() }
    }
}
