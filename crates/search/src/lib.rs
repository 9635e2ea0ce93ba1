//! The solver, the computer opponent and the coach. All work from [`Rules`](noughts_core::Rules)
//! alone, so a variant written five minutes ago gets them too.

#[macro_use]
mod scene;

#[doc(hidden)]
pub mod analysis;
mod bitboard;
mod budget;
mod coach;
mod computer;
mod estimate;
mod heat;
mod learning;
#[doc(hidden)]
pub mod lines;
mod mcts;
mod memory;
mod network;
mod opponent;
mod parameters;
mod proof_numbers;
#[doc(hidden)]
pub mod puzzles;
mod review;
mod short_wins;
mod solver;
mod standing;
mod strongest;
mod tactics;
#[cfg(test)]
mod testing;
mod threats;
mod uncertain;
mod vectors;

pub use analysis::released::{Analysis, Opening, analyze, self_play};
pub use analysis::{Interval, SelfPlay};
pub use budget::{Budget, Control};
pub use coach::{Hint, hint};
#[doc(hidden)]
pub use computer::Computer;
#[doc(hidden)]
pub use learning::{Score, Trainer, Weights, duel};
pub use opponent::choose;
#[doc(hidden)]
pub use review::{Chance, Survey};
pub use review::{Note, Review, review};
pub use solver::{MoveValue, Solution, Value, solve, solve_all};
#[doc(hidden)]
pub use uncertain::{Chances, Unsolved, advice::ChanceSolution};
