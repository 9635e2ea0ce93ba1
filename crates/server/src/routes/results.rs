//! Standings and past games.

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use noughts_club::{Error, GameFilter};
use noughts_host::Sitting;
use serde::Deserialize;
use serde_json::json;

use super::done;
use crate::refusal::Reply;
use crate::visitor::{Body, Visitor};

const GAMES_ON_A_PAGE: u32 = 50;

fn csv(text: String) -> Response {
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], text).into_response()
}

pub(super) async fn standings(visitor: Visitor, Query(filter): Query<GameFilter>) -> Reply {
    visitor.run(move |visitor| Ok(Json(json!(visitor.group.standings(filter.rules.as_deref())?)))).await
}

pub(super) async fn standings_csv(visitor: Visitor, Query(filter): Query<GameFilter>) -> Reply<Response> {
    visitor.run(move |visitor| Ok(visitor.group.standings_csv(filter.rules.as_deref())?)).await.map(csv)
}

pub(super) async fn games(visitor: Visitor, Query(filter): Query<GameFilter>) -> Reply {
    visitor
        .run(move |visitor| Ok(Json(json!({ "games": visitor.group.games(&filter, GAMES_ON_A_PAGE)? }))))
        .await
}

pub(super) async fn games_csv(visitor: Visitor, Query(filter): Query<GameFilter>) -> Reply<Response> {
    visitor.run(move |visitor| Ok(visitor.group.games_csv(&filter)?)).await.map(csv)
}

#[derive(Deserialize)]
pub(super) struct Moment {
    at: Option<usize>,
}

pub(super) async fn replay(visitor: Visitor, Path(id): Path<i64>, Query(moment): Query<Moment>) -> Reply {
    let replay = move |Visitor { app, group, .. }: &Visitor| {
        let (game, mut record) = group.game(id)?;
        let moves: Vec<String> = record.moves.iter().map(|(name, _)| name.clone()).collect();
        if let Some(at) = moment.at.filter(|&at| at < moves.len()) {
            record.moves.truncate(at);
            record.end = None;
        }
        let (sitting, refusal) = Sitting::from_record(app.shelf.thawed(group, &record.rules)?, &record)?;
        refusal.map_or(Ok(()), |refusal| Err(Error::from(refusal)))?;
        let (at, view, headline) = (record.moves.len(), sitting.game().view()?, sitting.headline());
        Ok(Json(json!({ "game": game, "moves": moves, "at": at, "view": view, "headline": headline })))
    };
    visitor.run(replay).await
}

pub(super) async fn record(visitor: Visitor, Path(id): Path<i64>) -> Reply<String> {
    visitor.run(move |visitor| Ok(visitor.group.game(id)?.1.to_text())).await
}

#[derive(Deserialize)]
pub(super) struct Ruling {
    void: bool,
}

pub(super) async fn set_void(visitor: Visitor, Path(id): Path<i64>, Body(ruling): Body<Ruling>) -> Reply {
    visitor.require_host()?;
    visitor.change(move |visitor| done(visitor.group.set_void(id, ruling.void))).await
}
