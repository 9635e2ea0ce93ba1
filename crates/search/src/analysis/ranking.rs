//! Which of several designs is best: the one whose least successful seat wins most often. That
//! counts both an advantage and draws against a game.

use super::results::Results;
use super::statistics::Interval;

/// Two designs that are both surely within this of no wins at all need not be told apart.
const HOPELESS: f64 = 0.05;

/// Designs in order of merit.
#[derive(Clone, Debug)]
pub struct Ranking(Vec<Interval>);

impl Ranking {
    /// Designs are known by their index among `results`.
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Results>) -> Ranking {
        Ranking(results.into_iter().map(Results::underdog_wins).collect())
    }

    /// A design's place, from 1. Equal ones share a place.
    pub fn place(&self, design: usize) -> usize {
        1 + self.0.iter().filter(|other| other.middle > self.0[design].middle).count()
    }

    /// Whether its interval is clear of every other design's.
    pub fn is_sure(&self, design: usize) -> bool {
        self.rivals(design).next().is_none()
    }

    /// Whether more games could move it past a design in a way that matters.
    pub(super) fn could_change(&self, design: usize) -> bool {
        self.rivals(design).any(|rival| rival.high.max(self.0[design].high) > HOPELESS)
    }

    fn rivals(&self, design: usize) -> impl Iterator<Item = Interval> {
        let others = self.0.iter().enumerate().filter(move |&(index, _)| index != design);
        others.map(|(_, &other)| other).filter(move |other| other.overlaps(self.0[design]))
    }
}
