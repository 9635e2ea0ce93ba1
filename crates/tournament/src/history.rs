//! What pairing needs to know of the past: who has met, sat out, started and scored.

use std::cmp::Ordering;

use crate::formats::Matchup;
use crate::standings::{WIN, half_points};
use crate::{EntrantId, PairingOutcome, Seconds, Tournament};

/// Nobody should start, or not start, more than this many times more often than the other.
const MOST_SURPLUS: i32 = 2;

/// One entrant's past.
#[derive(Clone, Default)]
pub(crate) struct Past {
    pub(crate) half_points: u32,
    pub(crate) byes: u32,
    /// How many more pairings they have started than their opponents have.
    pub(crate) surplus_of_starts: i32,
    started_last: Option<bool>,
    pub(crate) last_opponent: Option<EntrantId>,
    /// When their last pairing ended.
    pub(crate) free_since: Option<Seconds>,
    pub(crate) is_busy: bool,
}

impl Past {
    /// The lower it is, the more they are owed a start.
    fn claim_to_start(&self) -> (i32, i32) {
        (self.surplus_of_starts, self.started_last.map_or(0, |started| if started { 1 } else { -1 }))
    }

    fn note_start(&mut self, has_started: bool) {
        self.surplus_of_starts += if has_started { 1 } else { -1 };
        self.started_last = Some(has_started);
    }
}

#[derive(Clone)]
pub(crate) struct History {
    pasts: Vec<Past>,
    /// A row for each entrant, and a column for each.
    meetings: Vec<u16>,
}

impl History {
    pub(crate) fn of(tournament: &Tournament) -> History {
        let count = tournament.entrants.len();
        let mut history = History { pasts: vec![Past::default(); count], meetings: vec![0; count * count] };
        for pairing in &tournament.pairings {
            history.note_match((pairing.first, pairing.second));
            let scores = pairing.outcome().map(|outcome| half_points(outcome, WIN)).unwrap_or_default();
            let was_played = !pairing.is_forfeit() && pairing.outcome() != Some(PairingOutcome::Bye);
            for (player, score) in pairing.players().zip(scores) {
                let past = &mut history.pasts[player];
                past.half_points += score;
                past.free_since = pairing.ending.map(|ending| ending.time);
                past.is_busy |= pairing.is_open();
                if was_played {
                    past.note_start(player == pairing.first);
                }
            }
        }
        history
    }

    /// Notes that two players meet, or that one has a bye.
    pub(crate) fn note_match(&mut self, (first, second): Matchup) {
        let Some(second) = second else { return self.pasts[first].byes += 1 };
        for (player, opponent) in [(first, second), (second, first)] {
            self.meetings[player * self.pasts.len() + opponent] += 1;
            self.pasts[player].last_opponent = Some(opponent);
        }
    }

    pub(crate) fn past(&self, player: EntrantId) -> &Past {
        &self.pasts[player]
    }

    pub(crate) fn meetings(&self, player: EntrantId, opponent: EntrantId) -> u32 {
        self.meetings[player * self.pasts.len() + opponent].into()
    }

    /// The square of the difference between two scores, so that two small gaps beat one large one.
    pub(crate) fn score_gap(&self, one: EntrantId, other: EntrantId) -> u32 {
        self.pasts[one].half_points.abs_diff(self.pasts[other].half_points).pow(2)
    }

    /// The two players, with the one who is owed a start first. If neither is, `one` starts.
    pub(crate) fn in_starting_order(&self, one: EntrantId, other: EntrantId) -> Matchup {
        match self.pasts[one].claim_to_start().cmp(&self.pasts[other].claim_to_start()) {
            Ordering::Greater => (other, Some(one)),
            Ordering::Less | Ordering::Equal => (one, Some(other)),
        }
    }

    /// Whether both are owed a start, or both have had more than their share, so that one loses out.
    pub(crate) fn starts_clash(&self, one: EntrantId, other: EntrantId) -> bool {
        let [one, other] = [one, other].map(|player| self.pasts[player].claim_to_start().cmp(&(0, 0)));
        one == other && one != Ordering::Equal
    }

    /// Whether one of the two would pass [`MOST_SURPLUS`], whoever started.
    pub(crate) fn starts_would_be_unfair(&self, one: EntrantId, other: EntrantId) -> bool {
        let [one, other] = [one, other].map(|player| self.pasts[player].surplus_of_starts);
        one.min(other) >= MOST_SURPLUS || one.max(other) <= -MOST_SURPLUS
    }
}
