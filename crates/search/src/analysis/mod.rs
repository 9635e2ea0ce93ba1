//! Whether a ruleset makes a good game, and which of several makes the best.
//!
//! The solver has the first word. Everything else is counted in games that the computer plays
//! against itself, so every figure has an interval, and the verdict rests on a test.

mod players;
mod policy;
mod ranking;
pub(crate) mod released;
mod report;
mod results;
mod schedule;
mod statistics;
mod swap;
mod tallies;
#[cfg(test)]
mod tests;
mod trial;
mod verdict;

use noughts_core::{Fault, Game, Level, Rules};

pub use self::ranking::Ranking;
pub use self::report::{OpeningResult, Report, Skill};
pub use self::results::{Ending, Results, SelfPlay};
use self::schedule::Schedule;
pub use self::statistics::{Interval, Points};
pub use self::swap::Swap;
use self::trial::Trial;
pub use self::verdict::{ENOUGH_GAMES, Verdict};
use crate::Weights;
use crate::budget::{Budget, Meter, on_large_stack};

/// The size of an analysis that has no time limit.
const FIXED_POSITIONS: u64 = 20_000_000;
/// Each stage's share of the budget that is left when it begins.
const SOLVING_SHARE: f64 = 0.2;
const BALANCE_SHARE: f64 = 0.6;
const OPENINGS_AND_SKILL_SHARE: f64 = 0.6;
const SWAP_SHARE: f64 = 0.4;

/// A game to be assessed, and what the computer has learned about it.
pub struct Design<R: Rules> {
    pub(crate) game: Game<R>,
    pub(crate) weights: Option<Weights>,
}

/// How to assess designs.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// How well the computer plays itself.
    pub level: Level,
    /// Whether to go beyond the balance: to the openings, skill, and the swap rule.
    /// With dice or secrets, the players then also search further.
    pub is_thorough: bool,
    /// The same seed plays the same games, if the budget has no time.
    pub seed: u64,
}

/// A report on each design, in the same order. Of several, those whose ranking is unsure get the spare time.
pub fn assess<R: Rules>(
    designs: &[Design<R>],
    method: Method,
    budget: &Budget,
) -> Result<Vec<Report>, Fault> {
    let threads = if budget.time.is_some() { budget.threads.max(1) } else { 1 };
    assess_within(designs, method, threads, &Meter::for_long_work(budget, FIXED_POSITIONS))
}

fn assess_within<R: Rules>(
    designs: &[Design<R>],
    method: Method,
    threads: usize,
    meter: &Meter,
) -> Result<Vec<Report>, Fault> {
    let solving = meter.share(SOLVING_SHARE);
    let mut trials = Vec::new();
    for (index, design) in designs.iter().enumerate() {
        let mut part = solving.share(solving.part_for(index, designs.len()));
        // Every design's proofs are kept to the end, beside the players' own tables.
        part.memory = meter.memory / 2 / designs.len();
        trials.push(on_large_stack(|| Trial::begin(design, method, threads, &mut part))?);
    }

    let mut schedule = Schedule::new(&trials, method, threads, meter);
    schedule.run(BALANCE_SHARE, policy::until_precise)?;
    if method.is_thorough {
        schedule.run(OPENINGS_AND_SKILL_SHARE, policy::openings_and_skill)?;
        schedule.choose_swap_openings()?;
        schedule.run(SWAP_SHARE, policy::swap_games)?;
    }
    schedule.run(1.0, if designs.len() > 1 { policy::until_ranked } else { policy::until_enough })?;
    let tallies = schedule.into_tallies();
    trials.iter().zip(tallies).map(|(trial, tallies)| Report::new(trial, tallies)).collect()
}
