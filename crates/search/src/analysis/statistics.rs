//! Intervals and tests.

use statrs::distribution::{Binomial, DiscreteCDF};

/// The normal quantile for 95 % intervals.
pub(super) const Z: f64 = 1.96;

/// A measurement, with its 95 % confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// What was measured.
    pub middle: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl Interval {
    pub(super) fn exactly(value: f64) -> Interval {
        Interval { middle: value, low: value, high: value }
    }

    /// Wilson's interval (1927) for `points` out of so many games. With none, it is everything.
    pub(super) fn of_share(points: f64, games: u64) -> Interval {
        if games == 0 {
            return Interval { middle: 0.0, low: 0.0, high: 1.0 };
        }
        let middle = points / games as f64;
        let pad = Z * Z / games as f64;
        let centre = middle + pad / 2.0;
        let half = (pad * (middle * (1.0 - middle) + pad / 4.0)).sqrt();
        Interval {
            middle,
            low: ((centre - half) / (1.0 + pad)).clamp(0.0, middle),
            high: ((centre + half) / (1.0 + pad)).clamp(middle, 1.0),
        }
    }

    /// The furthest that the truth may be from what was measured.
    #[doc(hidden)]
    pub fn margin(self) -> f64 {
        (self.high - self.middle).max(self.middle - self.low)
    }
}

/// One player's score over some games. A game that nobody wins is shared by all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Points {
    /// How many games.
    pub games: u64,
    pub(super) points: f64,
}

impl Points {
    /// Their share of the points. Draws vary less than wins and losses, so the interval errs on the wide side.
    pub fn share(self) -> Interval {
        Interval::of_share(self.points, self.games)
    }

    pub(super) fn add(&mut self, points: f64) {
        self.games += 1;
        self.points += points;
    }
}

/// The exact two-sided sign test: the chance of wins at least this uneven between two equal seats.
pub(super) fn sign_test(wins: u64, other_wins: u64) -> f64 {
    let tail = Binomial::new(0.5, wins + other_wins).map_or(1.0, |coin| coin.cdf(wins.min(other_wins)));
    (2.0 * tail).min(1.0)
}
