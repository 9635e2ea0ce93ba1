//! The keys under `turn`, `opening` and `end`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Mark;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TurnSettings {
    pub(crate) placements: Vec<u16>,
    pub(crate) steps: Vec<String>,
    pub(crate) r#where: Vec<WhereSettings>,
    pub(crate) sends_to_box: bool,
    pub(crate) order: Order,
    pub(crate) chips: u32,
}

impl Default for TurnSettings {
    fn default() -> Self {
        TurnSettings {
            placements: vec![1],
            steps: vec!["play".into()],
            r#where: Vec::new(),
            sends_to_box: false,
            order: Order::Alternate,
            chips: USUAL_CHIPS,
        }
    }
}

pub(crate) const USUAL_CHIPS: u32 = 8;

/// What decides whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    Alternate,
    Random,
    Bids,
    Together,
}

/// Where some placements may go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WhereSettings {
    /// Which placements of the game, from 1. Empty for all.
    pub(crate) placements: Vec<u16>,
    pub(crate) r#in: Vec<String>,
    pub(crate) outside: Vec<String>,
    pub(crate) next_to: Option<Neighbour>,
    /// One, if it is left out.
    pub(crate) neighbours: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OpeningSettings {
    pub(crate) marks: BTreeMap<Mark, Vec<String>>,
    pub(crate) banned: Vec<String>,
    pub(crate) swap: bool,
    pub(crate) protocol: Option<Protocol>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct EndSettings {
    pub(crate) full_board: FullBoard,
    pub(crate) no_move: NoMove,
    pub(crate) wins_at: WinsAtSettings,
    pub(crate) loses_at: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WinsAtSettings {
    pub(crate) captured: Option<usize>,
    pub(crate) on_board: Option<usize>,
}

/// Whose mark a new one must touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Neighbour {
    Own,
    Opponent,
    Any,
    Neutral,
}

impl Neighbour {
    pub(crate) const KINDS: usize = 4;
}

/// A way to begin that evens out the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Protocol {
    Pro,
    LongPro,
    Swap2,
    #[serde(rename = "soosyrv-8")]
    Soosyrv8,
    #[serde(rename = "taraguchi-10")]
    Taraguchi10,
}

/// The result when no empty cell is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FullBoard {
    #[default]
    Draw,
    FirstWins,
    SecondWins,
}

/// What happens to a player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum NoMove {
    #[default]
    Loses,
    Wins,
    Draw,
    Pass,
}
