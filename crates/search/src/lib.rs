//! The solver, the computer opponent and the coach. All work from [`Rules`](noughts_core::Rules)
//! alone, so a variant written five minutes ago gets them too.

#[macro_use]
mod scene;

mod analysis;
mod bitboard;
mod budget;
mod coach;
mod computer;
mod estimate;
mod heat;
mod learning;
mod mcts;
mod memory;
mod network;
mod opponent;
mod parameters;
mod proof_numbers;
mod review;
mod short_wins;
mod solver;
mod strongest;
mod tactics;
#[cfg(test)]
mod testing;
mod threats;
mod vectors;

pub use analysis::{Analysis, Interval, Opening, SelfPlay, analyze, self_play};
pub use budget::{Budget, Control};
pub use coach::{Hint, hint};
#[doc(hidden)]
pub use computer::Computer;
#[doc(hidden)]
pub use learning::{Score, Trainer, Weights, duel};
pub use opponent::choose;
pub use review::{Note, Review, review};
pub use solver::{MoveValue, Solution, Value, solve, solve_all};
