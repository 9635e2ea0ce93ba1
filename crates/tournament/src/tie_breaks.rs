//! Telling apart players who have the same points.

use crate::standings::WIN;
use crate::{EntrantId, Format};

/// A measure by which the higher is ranked first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`explanation` describes each")]
pub enum TieBreak {
    HeadToHead,
    Buchholz,
    SonnebornBerger,
    Wins,
}

/// One finished pairing, from one player's side.
#[derive(Clone, Copy)]
pub(crate) struct Encounter {
    /// `None` for a bye.
    pub(crate) opponent: Option<EntrantId>,
    pub(crate) is_with_computer: bool,
    pub(crate) half_points: u32,
}

impl TieBreak {
    /// Those of a format, in the order in which they are tried.
    pub fn of(format: Format) -> &'static [TieBreak] {
        match format {
            // Everyone has had the same opponents, so Buchholz would say nothing.
            Format::RoundRobin => &[TieBreak::HeadToHead, TieBreak::SonnebornBerger, TieBreak::Wins],
            Format::Swiss => &[TieBreak::Buchholz, TieBreak::SonnebornBerger, TieBreak::Wins],
            Format::Arena => &[TieBreak::SonnebornBerger, TieBreak::Wins],
            Format::Knockout => &[],
        }
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            TieBreak::HeadToHead => "Head to head",
            TieBreak::Buchholz => "Buchholz",
            TieBreak::SonnebornBerger => "Sonneborn-Berger",
            TieBreak::Wins => "Wins",
        }
    }

    /// What it measures, for a player.
    pub fn explanation(self) -> &'static str {
        match self {
            TieBreak::HeadToHead => "The points that you took from those who are level with you.",
            TieBreak::Buchholz => {
                "The points of all your opponents, added up: it is higher if you met stronger players. \
                 A bye adds nothing."
            }
            TieBreak::SonnebornBerger => {
                "The points of the opponents whom you beat, and half the points of those whom you drew with."
            }
            TieBreak::Wins => "How many opponents you beat.",
        }
    }

    /// In quarters of a point, so that ties are exact. `scores` has each entrant's half points.
    pub(crate) fn quarters(self, player: EntrantId, encounters: &[Encounter], scores: &[u32]) -> u64 {
        let quarters_of = |encounter: &Encounter| {
            let earned = u64::from(encounter.half_points);
            let opponents_score = encounter.opponent.map(|opponent| u64::from(scores[opponent]));
            let own_score = u64::from(scores[player]);
            let is_level = opponents_score == Some(own_score) && !encounter.is_with_computer;
            match self {
                TieBreak::HeadToHead if is_level => 2 * earned,
                TieBreak::Buchholz => 2 * opponents_score.unwrap_or(0),
                TieBreak::SonnebornBerger => earned * opponents_score.unwrap_or(0),
                TieBreak::Wins if opponents_score.is_some() && encounter.half_points == WIN => 4,
                TieBreak::HeadToHead | TieBreak::Wins => 0,
            }
        };
        encounters.iter().map(quarters_of).sum()
    }
}
