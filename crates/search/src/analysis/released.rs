//! The first release's analysis, as a part of a [`Report`].

use noughts_core::{Fault, Game, Level, Rules};

use super::{Design, Method, Report, SelfPlay, assess};
use crate::{Budget, Value};

/// How one first move does.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// The move.
    pub name: String,
    /// What is proved about it.
    pub value: Value,
    /// The mover's expected share of the game, from 0 to 1.
    pub share: f64,
}

/// What [`analyze`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// For the player to move.
    pub value: Value,
    /// The length of a decisive game with best play, if proved.
    pub plies: Option<u32>,
    /// How games go between players who are good but not perfect, though they hold a proved draw.
    pub self_play: SelfPlay,
    /// The first moves that there was time to judge.
    pub openings: Vec<Opening>,
}

/// Plays the computer against itself from `game`, with quick searches, until the budget is spent.
pub fn self_play<R: Rules>(game: &Game<R>, budget: &Budget, seed: u64) -> Result<SelfPlay, Fault> {
    Ok(report(game, false, budget, seed)?.results.self_play)
}

/// Solves the game if it can, plays it against itself, and maps the first moves.
pub fn analyze<R: Rules>(game: &Game<R>, budget: &Budget, seed: u64) -> Result<Analysis, Fault> {
    let report = report(game, true, budget, seed)?;
    let openings = report.openings.into_iter();
    Ok(Analysis {
        value: report.value,
        plies: report.plies,
        self_play: report.results.self_play,
        openings: openings
            .map(|each| Opening { name: each.name, value: each.value, share: each.share.middle })
            .collect(),
    })
}

fn report<R: Rules>(game: &Game<R>, is_thorough: bool, budget: &Budget, seed: u64) -> Result<Report, Fault> {
    let design = Design { game: game.clone(), weights: None };
    Ok(assess(&[design], Method { level: Level::Hard, is_thorough, seed }, budget)?.remove(0))
}
