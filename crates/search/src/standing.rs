//! How a position stands: proved, or else estimated.

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Move, Rules, Seat, Status};

use crate::budget::{Meter, unless_spent};
use crate::memory::Memory;
use crate::solver::Solver;
use crate::strongest::estimate;
use crate::{Value, uncertain};

/// Positions to spend on finding the quickest of the better moves.
const POLISH: u64 = 10_000;
/// An estimate stays this far from a sure win or loss, so that it is never taken for one.
const LEAST_DOUBT: f64 = 0.01;

#[derive(Clone, Copy)]
pub(crate) struct Standing {
    /// The seat whose share is given.
    pub(crate) seat: Seat,
    pub(crate) share: f64,
    pub(crate) proved: bool,
    pub(crate) best: Option<Move>,
}

impl Standing {
    /// `None` unless the game is over, or the solver finishes.
    pub(crate) fn proved<R: Rules>(
        game: &Game<R>,
        memory: &Memory,
        meter: &mut Meter,
    ) -> Result<Option<Standing>, Fault> {
        let seats = game.rules().seats();
        match game.status() {
            Status::Over(winners) => {
                let seat = winners.iter().next().unwrap_or(Seat::FIRST);
                let sharers = if winners.is_empty() { seats } else { winners.iter().count() };
                Ok(Some(Standing { seat, share: 1.0 / sharers as f64, proved: true, best: None }))
            }
            Status::Turn(seat) if seats == 2 && !game.is_uncertain() => {
                let solved = with_scene!(game, memory, |scene| {
                    unless_spent(Solver::new(scene, meter.memory).best(POLISH, meter))
                })?;
                Ok(solved.flatten().and_then(|(outcome, best)| {
                    let share = Value::of(Some(outcome), seat).share()?;
                    Some(Standing { seat, share, proved: true, best: Some(best) })
                }))
            }
            Status::Turn(_) => Ok(None),
        }
    }

    /// By the best search short of the solver, which may yet prove a win by threats. `None` if the
    /// game is over, or there was no time.
    pub(crate) fn estimated<R: Rules>(
        game: &Game<R>,
        memory: &Memory,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Standing>, Fault> {
        let Some(seat) = game.status().turn() else { return Ok(None) };
        if game.is_uncertain() {
            return Standing::before_rolls(game, seat, random, meter);
        }
        let estimates = with_scene!(game, memory, |scene| estimate(scene, 1, random, meter))?;
        Ok(estimates.first().map(|best| {
            let proved = best.wins_in.is_some();
            let share = if proved { 1.0 } else { doubted(best.share) };
            Standing { seat, share, proved, best: Some(best.chosen) }
        }))
    }

    /// It counts as an estimate even where it is exact, since the game may go otherwise.
    fn before_rolls<R: Rules>(
        game: &Game<R>,
        seat: Seat,
        random: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Standing>, Fault> {
        if game.is_roll_next() {
            let share = uncertain::share_before_roll(game, random, meter)?;
            return Ok(share.map(|share| Standing {
                seat,
                share: doubted(share),
                proved: false,
                best: None,
            }));
        }
        let best = uncertain::appraise(game, Level::Hard, random, meter)?[0];
        Ok(Some(Standing { seat, share: doubted(best.share), proved: false, best: Some(best.chosen) }))
    }

    /// The other seats are taken to share the rest equally.
    pub(crate) fn share_of(self, seat: Seat, seats: usize) -> f64 {
        if seat == self.seat { self.share } else { (1.0 - self.share) / (seats - 1) as f64 }
    }
}

pub(crate) fn doubted(share: f64) -> f64 {
    share.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT)
}
