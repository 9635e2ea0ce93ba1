//! The keys under `chance` and `hidden`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ChanceSettings {
    pub(crate) picks: Option<Picks>,
    pub(crate) miss_percent: Option<u32>,
    pub(crate) blocked: Option<usize>,
    pub(crate) marks: Option<usize>,
}

/// What a die picks before each placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Picks {
    Square,
    Row,
    Column,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HiddenSettings {
    pub(crate) marks: bool,
    pub(crate) bump: Bump,
}

/// What follows a try at a cell that holds a hidden mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Bump {
    #[default]
    Again,
    LosesTurn,
}
