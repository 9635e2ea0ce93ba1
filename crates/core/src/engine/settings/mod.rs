//! The keys that the engine plays by, before they are checked. `docs/rulesets.md` describes each.
//!
//! The defaults of these keys are stated here and nowhere else. They may never change, since stored
//! rules list only the keys that differ from them.

mod board;
mod line;
mod pieces;
mod play;
mod uncertainty;

use serde::{Deserialize, Serialize};

pub(crate) use self::board::*;
pub(crate) use self::line::*;
pub(crate) use self::pieces::*;
pub(crate) use self::play::*;
pub(crate) use self::uncertainty::*;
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
    pub(crate) effects: EffectsSettings,
    pub(crate) chance: ChanceSettings,
    pub(crate) hidden: HiddenSettings,
    pub(crate) opening: OpeningSettings,
    pub(crate) end: EndSettings,
}

impl Settings {
    /// The marks that can appear on the board.
    pub fn marks_in_play(&self) -> &'static [Mark] {
        self.players.marks.in_play(self.players.count)
    }
}
