//! How good a move seems, short of a proof.

use std::cmp::{Ordering, Reverse};

use noughts_core::Move;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) chosen: Move,
    /// The mover's expected share of the game, from 0 to 1.
    pub(crate) share: f64,
    pub(crate) support: Support,
    /// The most moves in which it wins, this one included, if that is proved.
    pub(crate) wins_in: Option<u32>,
}

/// How strongly a tree search favours a move, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Support {
    /// A loss that took more visits to prove is harder for the opponent to find too.
    ProvedLoss { visits: u32 },
    /// The fraction breaks ties.
    Visits(f64),
    /// A win that took fewer visits to prove is likely to be quicker.
    ProvedWin { visits: Reverse<u32> },
}

impl Estimate {
    /// An estimate from a search that ranks its moves itself.
    pub(crate) fn new(chosen: Move, share: f64) -> Estimate {
        Estimate { chosen, share, support: Support::Visits(0.0), wins_in: None }
    }

    pub(crate) fn win(chosen: Move, moves: u32) -> Estimate {
        Estimate { wins_in: Some(moves), ..Estimate::new(chosen, 1.0) }
    }
}

/// Puts the best supported first.
pub(crate) fn sort_by_support(estimates: &mut [Estimate]) {
    estimates.sort_by(|one, other| other.support.partial_cmp(&one.support).unwrap_or(Ordering::Equal));
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOSS: Support = Support::ProvedLoss { visits: 900 };
    const WIN: Support = Support::ProvedWin { visits: Reverse(2) };

    #[test]
    fn a_proof_outweighs_any_visits() {
        let many = Support::Visits(1e15);
        assert!(LOSS < Support::Visits(0.0) && many < WIN);
    }
}
