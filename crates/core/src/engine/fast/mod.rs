//! Shortcuts for random play: whole games with no call to a part, and one move with no list.

mod batch;
pub(crate) mod counts;
mod random_move;
mod slides;
