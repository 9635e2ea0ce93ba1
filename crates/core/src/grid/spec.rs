//! Grid rules as an author states them, before they are checked. The fields are the keys of
//! ruleset format 1, which `docs/rulesets.md` describes.
#![expect(missing_docs, reason = "each field is the ruleset key of the same name")]

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Mark;

/// Unchecked grid rules. The default is the classic game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Spec {
    pub board: BoardSpec,
    pub line: LineSpec,
    pub players: PlayersSpec,
    pub turn: TurnSpec,
    pub pieces: PiecesSpec,
    pub opening: OpeningSpec,
    pub end: EndSpec,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct BoardSpec {
    /// The length of each axis. Empty for an unbounded plane.
    pub size: Vec<usize>,
    pub count: usize,
    pub wrap: bool,
    pub gravity: bool,
    pub blocked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct LineSpec {
    pub length: usize,
    pub diagonals: bool,
    pub overline: Overline,
    pub result: LineResult,
    pub extra: Vec<Vec<String>>,
    pub losing_length: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct PlayersSpec {
    pub count: usize,
    pub marks: Marks,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct TurnSpec {
    pub placements: Vec<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct PiecesSpec {
    pub limit: Option<usize>,
    pub then: AtLimit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct OpeningSpec {
    pub marks: BTreeMap<Mark, Vec<String>>,
    pub banned: Vec<String>,
    pub swap: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct EndSpec {
    pub full_board: FullBoard,
}

/// What a run longer than a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Overline {
    Counts,
    Ignored,
}

/// What a line does for whoever completes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineResult {
    Win,
    Lose,
    FirstWins,
    Score,
}

/// Which mark a player puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Marks {
    Own,
    Shared,
    Choice,
}

/// What a player does with all their marks on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AtLimit {
    Vanish,
    Slide,
    Fly,
}

/// The result when no empty cell is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FullBoard {
    Draw,
    FirstWins,
    SecondWins,
}

impl Spec {
    /// The marks that can appear on the board.
    pub fn marks_in_play(&self) -> &'static [Mark] {
        self.clone().into_settings().marks_in_play()
    }
}
