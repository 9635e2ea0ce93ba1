//! Secrets: what some players may not see. Each mechanism is a [`Secret`](super::Secret).

pub(crate) mod bids;
pub(crate) mod marks;
pub(crate) mod together;

use super::features::{
    AGAIN, COMMON_MARKS, Feature, ILLEGAL_RUNS, LETTERS, LIMIT, NEUTRAL, REPLY, SCORING, SENDS,
    SEVERAL_BOARDS, SEVERAL_LINES, SIZES, SLIDE_IN, STEPS, SUPPLY, TRAITS, UNBOUNDED, WHERE,
};

/// These need to see each mark as it is played, or would show it.
const NEED_AN_OPEN_BOARD: &[Feature] = &[
    UNBOUNDED,
    SEVERAL_BOARDS,
    SLIDE_IN,
    COMMON_MARKS,
    LETTERS,
    TRAITS,
    SIZES,
    NEUTRAL,
    LIMIT,
    SUPPLY,
    STEPS,
    WHERE,
    SENDS,
    SCORING,
    AGAIN,
    REPLY,
    SEVERAL_LINES,
    ILLEGAL_RUNS,
];
