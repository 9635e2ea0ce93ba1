//! Standings and past games.

use std::collections::HashSet;

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Response;
use noughts_club::{Error, GameFilter, HeadToHead, PastGame, PersonId, Standing, Standings};
use noughts_core::View;
use noughts_core::picture::Picture;
use noughts_host::Sitting;
use serde::{Deserialize, Serialize};

use super::replies::{CsvQuery, Done, JsonText, csv, done};
use crate::hall::Side;
use crate::refusal::Reply;
use crate::request::Body;
use crate::visitor::Visitor;

const GAMES_ON_A_PAGE: u32 = 50;

#[derive(Deserialize)]
pub(super) struct StandingsQuery {
    rules: Option<String>,
    /// The one member whose records against the others are wanted.
    head_to_head: Option<PersonId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Standings"))]
pub(super) struct ShownStandings<'a> {
    rules: &'a [String],
    rows: &'a [Standing],
    head_to_head: Vec<&'a HeadToHead>,
}

/// The group's standings as they are now, put into words by `write`.
async fn write_standings<T: Send + 'static>(
    visitor: &Visitor,
    rules: Option<String>,
    write: impl FnOnce(&Standings) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    // Other pages wait for whoever computes, so that one must be past their own queue by then.
    let reservation = visitor.app.pool.reserve(visitor.who()).await?;
    let version = visitor.run(|visitor| Ok(visitor.group.standings_version()?)).await?;
    let group = visitor.group.clone();
    let wanted = rules.clone();
    let compute = reservation.run(move || Ok(group.standings(wanted.as_deref())?));
    let standings = visitor.app.standings.get(visitor.group.id(), version, rules.as_deref(), compute).await?;
    reservation.run(move || write(&standings)).await
}

pub(super) async fn standings(visitor: Visitor, Query(query): Query<StandingsQuery>) -> Reply<JsonText> {
    let write = move |standings: &Standings| {
        let is_wanted =
            |record: &&HeadToHead| query.head_to_head.is_none_or(|person| record.person == person);
        let head_to_head = standings.head_to_head.iter().filter(is_wanted).collect();
        JsonText::of(&ShownStandings { rules: &standings.rules, rows: &standings.rows, head_to_head })
    };
    write_standings(&visitor, query.rules, write).await
}

pub(super) async fn standings_csv(
    visitor: Visitor,
    Query(filter): Query<GameFilter>,
    Query(query): Query<CsvQuery>,
) -> Reply<Response> {
    let write = move |standings: &Standings| Ok(standings.to_csv(query.style())?);
    write_standings(&visitor, filter.rules, write).await.map(csv)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Game {
    #[serde(flatten)]
    past: PastGame,
    /// Whether it is in the standings.
    counted: bool,
}

impl Game {
    /// `between_members` holds the game's id if every player was a member.
    fn of(past: PastGame, between_members: &HashSet<i64>) -> Game {
        let counted = !past.void && between_members.contains(&past.id);
        Game { past, counted }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Games {
    games: Vec<Game>,
    /// Whether older ones match too.
    more: bool,
}

pub(super) async fn games(visitor: Visitor, Query(filter): Query<GameFilter>) -> Reply<Json<Games>> {
    let list = move |Visitor { group, .. }: &Visitor| {
        let mut found = group.games(&filter, GAMES_ON_A_PAGE + 1)?;
        let more = found.len() > GAMES_ON_A_PAGE as usize;
        found.truncate(GAMES_ON_A_PAGE as usize);
        let ids: Vec<i64> = found.iter().map(|past| past.id).collect();
        let between_members = group.those_between_members(&ids)?;
        let games = found.into_iter().map(|past| Game::of(past, &between_members)).collect();
        Ok(Json(Games { games, more }))
    };
    visitor.run_heavy(list).await
}

pub(super) async fn games_csv(
    visitor: Visitor,
    Query(filter): Query<GameFilter>,
    Query(query): Query<CsvQuery>,
) -> Reply<Response> {
    visitor.run_heavy(move |visitor| Ok(visitor.group.games_csv_in(query.style(), &filter)?)).await.map(csv)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Replay {
    game: Game,
    moves: Vec<String>,
    at: usize,
    picture: Picture,
    /// For other programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    view: Option<View>,
    headline: String,
    sides: Vec<Side>,
}

#[derive(Deserialize)]
pub(super) struct ReplayQuery {
    at: Option<usize>,
}

pub(super) async fn replay(
    visitor: Visitor,
    Path(id): Path<i64>,
    Query(query): Query<ReplayQuery>,
) -> Reply<JsonText> {
    let replay = move |Visitor { app, group, .. }: &Visitor| {
        let (game, mut record) = group.game(id)?;
        let moves: Vec<String> = record.moves.iter().map(|(name, _)| name.clone()).collect();
        if let Some(at) = query.at.filter(|&at| at < moves.len()) {
            record.moves.truncate(at);
            record.end = None;
        }
        let (sitting, refusal) = Sitting::from_record(app.variants.thawed(group, &record.rules)?, &record)?;
        if let Some(refusal) = refusal {
            return Err(Error::from(refusal).into());
        }
        let picture = sitting.game().picture()?;
        JsonText::of(&Replay {
            game: Game::of(game, &group.those_between_members(&[id])?),
            moves,
            at: record.moves.len(),
            view: picture.to_view(),
            picture,
            headline: sitting.headline(),
            sides: Side::all(&sitting),
        })
    };
    visitor.run_heavy(replay).await
}

pub(super) async fn record(visitor: Visitor, Path(id): Path<i64>) -> Reply<String> {
    visitor.run_heavy(move |visitor| Ok(visitor.group.game(id)?.1.to_text())).await
}

#[derive(Deserialize)]
pub(super) struct Ruling {
    void: bool,
}

pub(super) async fn set_void(
    visitor: Visitor,
    Path(id): Path<i64>,
    Body(ruling): Body<Ruling>,
) -> Reply<Json<Done>> {
    visitor.require_host()?;
    visitor.change(move |visitor| done(visitor.group.set_void(id, ruling.void))).await
}
