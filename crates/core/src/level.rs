use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Loses to a small child much of the time.
    Beginner,
    /// Takes wins, and sometimes misses blocks.
    Easy,
    /// Always takes a win and blocks a loss, but can be forked.
    Medium,
    /// Full strength.
    Hard,
}

impl Level {
    /// The levels, weakest first.
    pub const ALL: [Level; 4] = [Level::Beginner, Level::Easy, Level::Medium, Level::Hard];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["beginner", "easy", "medium", "hard"][*self as usize])
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        let level = Level::ALL.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(text.trim()));
        level.ok_or_else(|| "the levels are beginner, easy, medium and hard".into())
    }
}
