//! Which of several designs is best: the one whose least successful seat wins most often. That
//! counts both an advantage and draws against a game.

use super::results::Results;
use super::statistics::Interval;

/// Two designs that are both surely within this of no wins at all need not be told apart.
const HOPELESS: f64 = 0.05;
/// The ranking is looked at after every game, so sooner or later chance would just part two intervals.
/// Games go on until they are apart by this much of a margin.
const CLEARANCE: f64 = 0.5;

/// Designs in order of merit.
#[derive(Clone, Debug)]
pub struct Ranking(Vec<Interval>);

impl Ranking {
    /// Designs are known by their index among `results`.
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Results>) -> Ranking {
        Ranking(results.into_iter().map(Results::underdog_wins).collect())
    }

    /// Whether enough games have been played to see that some seat hardly ever wins.
    pub fn is_hopeless(results: &Results) -> bool {
        !results.are_too_few() && results.underdog_wins().middle < HOPELESS
    }

    /// A design's place, from 1. Equal ones share a place.
    pub fn place(&self, design: usize) -> usize {
        1 + self.0.iter().filter(|other| other.middle > self.0[design].middle).count()
    }

    /// Whether its interval is clear of every other design's.
    pub fn is_sure(&self, design: usize) -> bool {
        self.others(design).all(|other| gap(other, self.0[design]) > 0.0)
    }

    /// Whether more games could move it past a design in a way that matters.
    pub(super) fn could_change(&self, design: usize) -> bool {
        let own = self.0[design];
        let is_close = |other: &Interval| gap(*other, own) <= CLEARANCE * other.margin().max(own.margin());
        self.others(design).filter(is_close).any(|other| other.high.max(own.high) > HOPELESS)
    }

    fn others(&self, design: usize) -> impl Iterator<Item = Interval> {
        let others = self.0.iter().enumerate().filter(move |&(index, _)| index != design);
        others.map(|(_, &other)| other)
    }
}

/// It is negative if they overlap.
fn gap(one: Interval, other: Interval) -> f64 {
    (one.low - other.high).max(other.low - one.high)
}
