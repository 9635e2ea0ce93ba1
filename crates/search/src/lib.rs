//! The solver, the computer opponent and the coach. All work from [`Rules`](noughts_core::Rules)
//! alone, so a variant written five minutes ago gets them too.

#[macro_use]
mod scene;

mod analysis;
mod bitboard;
mod budget;
mod coach;
mod estimate;
mod heat;
mod mcts;
mod opponent;
mod review;
mod solver;
mod tactics;
mod threats;

pub use analysis::{Analysis, Interval, Opening, SelfPlay, analyze, self_play};
pub use budget::{Budget, Control};
pub use coach::{Hint, hint};
pub use opponent::choose;
pub use review::{Note, Review, review};
pub use solver::{MoveValue, Solution, Value, solve, solve_all};
