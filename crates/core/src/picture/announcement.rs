//! What happened that the board does not show, such as a roll.

use serde::Serialize;

use super::json::is_default;

/// Something that the players are told of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Announcement {
    /// A sentence.
    pub text: String,
    /// What the die or the coin shows, if it was a roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub face: Option<String>,
    /// It was a coin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_coin: bool,
}

impl Announcement {
    /// Of something that was no roll.
    pub fn in_words(text: String) -> Announcement {
        Announcement { text, face: None, is_coin: false }
    }

    /// Of a die that shows `face`.
    pub fn of_die(text: String, face: String) -> Announcement {
        Announcement { text, face: Some(face), is_coin: false }
    }
}
