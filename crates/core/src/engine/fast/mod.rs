//! Shortcuts for random play. Each is chosen by the game's properties, and calls no part while it runs.

mod batch;
pub(crate) mod counts;
mod random_move;
