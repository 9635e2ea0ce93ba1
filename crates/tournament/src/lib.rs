//! Pairing and ranking for the events of noughts. It is for the project's own crates, and may change.
//!
//! A [`Tournament`] is a pure state machine: it reads no clock, stores nothing and knows no game.
//! Each change is told the time, and makes at once whatever pairings follow from it.

mod entries;
mod explain;
mod formats;
mod history;
mod latecomers;
mod matching;
mod pairing;
mod rulings;
mod settings;
mod standings;
#[cfg(test)]
mod tests;
mod tie_breaks;
mod tournament;

#[doc(hidden)]
pub use self::{
    entries::{Entrant, EntrantId, Presence},
    explain::Progress,
    pairing::{DueGame, Ending, GameResult, Pairing, PairingId, PairingOutcome, PlayedGame},
    settings::{Decider, Format, MOST_ENTRANTS, SILENCE_IN_GRACES, Settings},
    standings::{Activity, Standing},
    tie_breaks::TieBreak,
    tournament::{Refusal, Seconds, Status, Tournament},
};
