//! The keys that the engine plays by, before they are checked. `docs/rulesets.md` describes each.
//!
//! The defaults of these keys are stated here and nowhere else. They may never change, since stored
//! rules list only the keys that differ from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::topology::wrap::Wrap;
use crate::Mark;

/// A ruleset's keys, as tables that serde can read. The default is the classic game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub(crate) board: BoardSettings,
    pub(crate) line: LineSettings,
    pub(crate) players: PlayersSettings,
    pub(crate) turn: TurnSettings,
    pub(crate) pieces: PiecesSettings,
    pub(crate) opening: OpeningSettings,
    pub(crate) end: EndSettings,
}

impl Settings {
    /// The marks that can appear on the board.
    pub fn marks_in_play(&self) -> &'static [Mark] {
        self.players.marks.in_play(self.players.count)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BoardSettings {
    /// The length of each axis. Empty for an unbounded plane.
    pub(crate) size: Vec<usize>,
    pub(crate) count: usize,
    pub(crate) wrap: Wrap,
    pub(crate) gravity: bool,
    pub(crate) blocked: Vec<String>,
}

impl Default for BoardSettings {
    fn default() -> Self {
        BoardSettings { size: vec![3, 3], count: 1, wrap: false.into(), gravity: false, blocked: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LineSettings {
    pub(crate) length: usize,
    pub(crate) diagonals: bool,
    pub(crate) overline: Overline,
    pub(crate) result: LineResult,
    pub(crate) extra: Vec<Vec<String>>,
    pub(crate) losing_length: Option<usize>,
}

impl Default for LineSettings {
    fn default() -> Self {
        LineSettings {
            length: 3,
            diagonals: true,
            overline: Overline::Counts,
            result: LineResult::Win,
            extra: Vec::new(),
            losing_length: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PlayersSettings {
    pub(crate) count: usize,
    pub(crate) marks: Marks,
}

impl Default for PlayersSettings {
    fn default() -> Self {
        PlayersSettings { count: 2, marks: Marks::Own }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TurnSettings {
    pub(crate) placements: Vec<u16>,
}

impl Default for TurnSettings {
    fn default() -> Self {
        TurnSettings { placements: vec![1] }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PiecesSettings {
    pub(crate) limit: Option<usize>,
    pub(crate) then: AtLimit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OpeningSettings {
    pub(crate) marks: BTreeMap<Mark, Vec<String>>,
    pub(crate) banned: Vec<String>,
    pub(crate) swap: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct EndSettings {
    pub(crate) full_board: FullBoard,
}

/// What a run longer than a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Overline {
    Counts,
    Ignored,
}

/// What a line does for whoever completes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LineResult {
    Win,
    Lose,
    FirstWins,
    Score,
}

/// Which mark a player puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Marks {
    Own,
    Shared,
    Choice,
}

/// What a player does with all their marks on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AtLimit {
    #[default]
    Vanish,
    Slide,
    Fly,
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
