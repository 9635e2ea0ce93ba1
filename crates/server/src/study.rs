//! A position that a browser wants to study, and who may have the computer's help with it.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use noughts_club::Caller;
use noughts_core::engine::SetupError;
use noughts_core::text::excerpt;
use noughts_core::{Fault, Game, Mark, MoveError, Rules};
use noughts_host::{AnyRules, Start, Variant};
use noughts_search::Budget;
use serde::{Deserialize, Serialize};

use crate::drafts::referenced;
use crate::refusal::{Refusal, Reply};
use crate::visitor::Visitor;

/// The most moves that a position may be given by.
pub(crate) const MOST_MOVES: usize = 2000;

/// The rules of a study, and the position that its moves start from.
#[derive(Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Subject {
    /// A name or a reference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rules: Option<String>,
    /// Changes to those rules, as `KEY=VALUE`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) set: Option<Vec<String>>,
    /// A finished game of the group's, whose rules and start these are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) game: Option<i64>,
    /// The mark that opens, with `rules`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub(crate) first: Option<Mark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) start: Option<Start>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StudiedPosition {
    #[serde(flatten)]
    pub(crate) subject: Subject,
    #[serde(default)]
    pub(crate) moves: Vec<String>,
}

/// A game and its rules.
pub(crate) struct Studied {
    pub(crate) variant: Arc<Variant>,
    pub(crate) game: Game<AnyRules>,
}

impl Subject {
    /// The game before its first move. It blocks.
    pub(crate) fn open(&self, visitor: &Visitor) -> Reply<Studied> {
        let Visitor { app, group, .. } = visitor;
        let assignments = self.set.as_deref().unwrap_or_default();
        let first = self.first.unwrap_or_default();
        let (variant, first, start) = match (&self.rules, self.game, assignments) {
            (Some(rules), None, []) => (referenced(rules, visitor)?.variant, first, None),
            (Some(rules), None, _) => (app.variants.changed(group, rules, assignments)?, first, None),
            (None, Some(id), []) => {
                let (_, record) = group.game(id)?;
                let variant = app.variants.thawed(group, &record.rules)?;
                let first = record.series.first_mark(variant.series_rules());
                (variant, first, record.start)
            }
            _ => return Err(Refusal::malformed("give either `rules`, with any `set`, or `game`.")),
        };
        let Some(set_up @ Start::Marks { .. }) = &self.start else {
            let game = variant.game_from(first, self.start.as_ref().or(start.as_ref()))?;
            return Ok(Studied { variant, game });
        };
        // Marks that are set out afresh go by their usual order.
        let game = variant.game_from(Mark::X, Some(set_up))?;
        if let Some((engine, position)) = game.rules().as_engine(game.position()) {
            let invalid = |cause: SetupError| {
                Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", cause.to_string())
            };
            engine.require_undecided(position).map_err(invalid)?;
        }
        Ok(Studied { variant, game })
    }
}

impl StudiedPosition {
    /// The game after its moves. It blocks.
    pub(crate) fn open(&self, visitor: &Visitor) -> Reply<Studied> {
        let Studied { variant, game } = self.subject.open(visitor)?;
        Ok(Studied { variant, game: after_moves(game, &self.moves)? })
    }
}

pub(crate) fn after_moves(mut game: Game<AnyRules>, moves: &[String]) -> Reply<Game<AnyRules>> {
    if moves.len() > MOST_MOVES {
        return Err(Refusal::limit(format!("A game to study can have at most {MOST_MOVES} moves.")));
    }
    for (name, number) in moves.iter().zip(1..) {
        game.play_named(name).map_err(|error| match error {
            MoveError::Fault(fault) => fault.into(),
            // The last move is the one that is being tried.
            MoveError::Illegal(reason) if number == moves.len() => Refusal::illegal(&reason),
            MoveError::Illegal(reason) => {
                Refusal::illegal(&format!("Move {number}, {}, is not allowed. {reason}", excerpt(name)))
            }
        })?;
    }
    Ok(game)
}

impl Visitor {
    /// Has the computer think about a position in the search pool, for so many times its usual time.
    ///
    /// Other rules can be made to play just like those of a table. So whoever is in a game with no
    /// hints gets no help with any position until it ends.
    pub(crate) async fn think_about<T: Send + 'static>(
        &self,
        position: StudiedPosition,
        times_usual: u32,
        search: impl FnOnce(&Visitor, Studied, &Budget, u64) -> Result<T, Fault> + Send + 'static,
    ) -> Reply<T> {
        self.require_free_to_study()?;
        self.app.rate_limits.studies.take(self.who())?;
        let studied = self.run_heavy(move |visitor| position.open(visitor)).await?;
        studied.game.require_listable()?;
        let visitor = self.clone();
        let search = move |budget: &Budget, seed| search(&visitor, studied, budget, seed);
        let found = self.app.searches.run_for(self.who(), self.time_to_think(times_usual), search).await?;
        // A game may have begun while this waited.
        self.require_free_to_study()?;
        Ok(found)
    }

    pub(crate) fn time_to_think(&self, times_usual: u32) -> Duration {
        self.app.limits.think_time.saturating_mul(times_usual)
    }

    pub(crate) fn require_free_to_study(&self) -> Reply<()> {
        let Caller::Member(person) = self.caller else { return Ok(()) };
        match self.app.hall.game_without_hints(&self.group, person) {
            None => Ok(()),
            Some(rules) => Err(Refusal::forbidden(&format!(
                "You are in a game of {rules} with hints off. The computer will help again when it is over."
            ))),
        }
    }
}
