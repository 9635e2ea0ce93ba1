//! The analysis board: showing any position, and judging its moves and the game so far.

use std::collections::BTreeMap;

use axum::Json;
use noughts_core::picture::Picture;
use noughts_core::{Mark, Offer, Rules as _, Seat};
use noughts_search::lines::Wanted;
use serde::Serialize;

use super::paste::names_of_moves;
use super::replies::JsonText;
use super::tables::Hint;
use crate::hall::Side;
use crate::refusal::Reply;
use crate::request::Body;
use crate::study::{Studied, StudiedPosition};
use crate::visitor::Visitor;

/// More estimates than this would each be too hasty to compare.
const WANTED: Wanted = Wanted { values: 8, lines: 3 };
/// A review has a whole game to get through.
const TIMES_USUAL_FOR_REVIEW: u32 = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownPosition {
    /// Of the rules.
    name: String,
    moves: Vec<String>,
    picture: Picture,
    headline: String,
    turn: Option<Seat>,
    /// A roll is next, and the offers are its outcomes.
    chance: bool,
    /// Their weights.
    odds: Vec<u32>,
    sides: Vec<Side>,
    offers: Vec<Offer>,
    more_offers: bool,
    /// Each mark that a `start` can set out, and its cells here. With none, a position can be reached only by its moves.
    #[cfg_attr(test, ts(type = "Record<string, string[]>"))]
    marks: BTreeMap<Mark, Vec<String>>,
}

pub(super) async fn position(visitor: Visitor, Body(position): Body<StudiedPosition>) -> Reply<JsonText> {
    let show = move |visitor: &Visitor| {
        let Studied { variant, game } = position.open(visitor)?;
        let listing = game.listing()?;
        let engine = game.rules().as_engine(game.position());
        let marks = engine.map(|(engine, position)| engine.marks_as_set_up(position)).unwrap_or_default();
        JsonText::of(&ShownPosition {
            name: variant.name().into(),
            moves: names_of_moves(&game),
            picture: game.picture()?,
            headline: game.headline(|seat| game.side(seat)),
            turn: game.chooser(),
            chance: game.is_roll_next(),
            odds: game.odds_of(&listing),
            sides: Side::of_seats(&game, Seat::all(game.rules().seats())),
            offers: listing.offers,
            more_offers: listing.is_cut_short,
            marks,
        })
    };
    visitor.run_heavy(show).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Values {
    /// `None` once the game is over, or when a roll is next.
    hint: Option<Hint>,
    moves: Vec<MoveValue>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MoveValue {
    r#move: String,
    #[cfg_attr(test, ts(type = r#""win" | "loss" | "draw" | "unknown""#))]
    value: String,
    plies: Option<u32>,
    share: f64,
    is_exact: bool,
    line: Vec<String>,
}

pub(super) async fn values(visitor: Visitor, Body(position): Body<StudiedPosition>) -> Reply<Json<Values>> {
    let compare = |visitor: &Visitor, Studied { variant, game }, budget: &_, seed| {
        visitor.app.searches.computers.fresh(&variant).compare_moves(&game, WANTED, budget, seed)
    };
    let Some(comparison) = visitor.think_about(position, 1, compare).await? else {
        return Ok(Json(Values { hint: None, moves: Vec::new() }));
    };
    let moves = comparison.moves.into_iter().map(|judged| MoveValue {
        r#move: judged.name,
        value: judged.value.to_string(),
        plies: judged.plies,
        share: judged.share,
        is_exact: judged.is_exact,
        line: judged.line,
    });
    Ok(Json(Values { hint: Some(comparison.hint.into()), moves: moves.collect() }))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameReview {
    summary: String,
    notes: Vec<CoachNote>,
    /// Seat 1's, before the first move and after each.
    chances: Vec<Option<Chance>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CoachNote {
    /// From 0.
    index: usize,
    better: String,
    proved: bool,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Chance {
    share: f64,
    proved: bool,
}

pub(super) async fn review(
    visitor: Visitor,
    Body(position): Body<StudiedPosition>,
) -> Reply<Json<GameReview>> {
    let survey = |visitor: &Visitor, Studied { variant, game }, budget: &_, _| {
        visitor.app.searches.computers.fresh(&variant).survey(&game, budget)
    };
    let survey = visitor.think_about(position, TIMES_USUAL_FOR_REVIEW, survey).await?;
    let note =
        |noughts_search::Note { index, better, proved, text }| CoachNote { index, better, proved, text };
    let chance = |noughts_search::Chance { share, proved, .. }| Chance { share, proved };
    Ok(Json(GameReview {
        summary: survey.review.summary,
        notes: survey.review.notes.into_iter().map(note).collect(),
        chances: survey.chances.into_iter().map(|judged| judged.map(chance)).collect(),
    }))
}
