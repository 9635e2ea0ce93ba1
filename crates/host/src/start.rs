//! A game that starts from a position which was set up, and not from the rules' own.

use std::collections::BTreeMap;

use noughts_core::engine::{Engine, Position, SetupError};
use noughts_core::{Game, Mark, Rules, Seat};
use serde::{Deserialize, Serialize};

use crate::error::{Diagnostic, Error};
use crate::variant::{AnyRules, Variant};

/// Where a game starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Start {
    /// A position that play can lead to.
    Rows {
        /// Such as `XO./.X./..O`.
        board: String,
        /// The seat to move, which the marks do not always show.
        turn: Seat,
    },
    /// Marks that are set out freely.
    Marks {
        /// The cells of each mark.
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, string[]>"))]
        marks: BTreeMap<Mark, Vec<String>>,
        /// The side to move, as the seat that has it in a usual game.
        side: Seat,
    },
}

impl Start {
    fn position(&self, engine: &Engine) -> Result<Position, SetupError> {
        match self {
            Start::Marks { marks, side } => engine.set_up(marks, *side),
            Start::Rows { board, turn } => {
                let mut readings = engine.positions_from_rows(board)?.into_iter();
                let reading = readings.find(|position| engine.status(position).turn() == Some(*turn));
                reading.ok_or_else(|| SetupError::Impossible(format!("It cannot be seat {turn}'s turn.")))
            }
        }
    }
}

impl Variant {
    /// As [`game`](Self::game), from `start` if there is one.
    #[doc(hidden)]
    pub fn game_from(&self, first: Mark, start: Option<&Start>) -> Result<Game<AnyRules>, Error> {
        let Some(start) = start else { return self.game(first) };
        let refusal =
            |why: &str| Diagnostic::new(format!("this position cannot be set up. {why}"), "").into();
        let rules = self.rules_opened_by(first)?;
        let Some(engine) = rules.engine() else {
            return Err(refusal("A plugin's game can start only from its moves."));
        };
        let position = start.position(engine).map_err(|error| match error {
            SetupError::Fault(fault) => Error::from(fault),
            other => refusal(&other.to_string()),
        })?;
        Ok(Game::from_position(rules.clone(), self.draw_rules(), position.into()))
    }
}
