//! Chance: what is left to a coin or a die. Each roll is an [`Interlude`](super::Interlude).

pub(crate) mod deal;
pub(crate) mod die;
pub(crate) mod miss;
pub(crate) mod mover;
