//! Opening tables, and playing at them.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use noughts_club::{Action, Caller, Place, TableId};
use noughts_core::{Level, Mark};
use serde::{Deserialize, Serialize};

use super::replies::{Done, JsonText, done};
use super::rules::describe;
use crate::hall::{Reader, Snapshot};
use crate::refusal::{Refusal, Reply};
use crate::request::Body;
use crate::visitor::Visitor;

fn shown(visitor: &Visitor, snapshot: &Snapshot) -> Response {
    shown_to(Reader::AnyProgram, visitor.caller, snapshot)
}

pub(super) fn shown_to(reader: Reader, caller: Caller, snapshot: &Snapshot) -> Response {
    let pieces = snapshot.json_between("", "", reader, caller);
    if let [whole] = &pieces[..] {
        return ([(CONTENT_TYPE, "application/json")], whole.clone()).into_response();
    }
    let length: usize = pieces.iter().map(Bytes::len).sum();
    let headers = [(CONTENT_TYPE, "application/json".into()), (CONTENT_LENGTH, length.to_string())];
    let body = axum::body::Body::from_stream(stream::iter(pieces).map(Ok::<_, Infallible>));
    (headers, body).into_response()
}

#[derive(Deserialize)]
pub(super) struct Plan {
    rules: String,
    #[serde(default)]
    players: Vec<Place>,
}

pub(super) async fn open(visitor: Visitor, Body(plan): Body<Plan>) -> Reply<Response> {
    let open = move |Visitor { app, group, caller, .. }: &Visitor| {
        let variant = app.variants.named(group, &plan.rules)?;
        // Rules that cannot draw their first position get no table.
        variant.game(Mark::X)?.picture()?;
        let table = group.open_table(*caller, variant, plan.players, app.limits.tables)?;
        let snapshot = Arc::new(Snapshot::of(table)?);
        app.hall.admit(snapshot.clone());
        // Finished tables may have made way for this one. It is open even if they cannot be let go.
        let _ = app.hall.drop_closed();
        app.news.tables_changed(group);
        Ok(snapshot)
    };
    let opened = visitor.run_heavy(open).await?;
    Ok(shown(&visitor, &opened))
}

pub(super) async fn show(visitor: Visitor, Path(id): Path<TableId>) -> Reply<Response> {
    Ok(shown(&visitor, &visitor.app.hall.table(&visitor.group, id)?.now()))
}

pub(super) async fn rules(visitor: Visitor, Path(id): Path<TableId>) -> Reply<JsonText> {
    let now = visitor.app.hall.table(&visitor.group, id)?.now();
    visitor.run_heavy(move |_| describe(now.table.sitting().variant())).await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TableRequest {
    /// In each new game, the caller's clock is to wait until they say that they have seen it.
    #[serde(default)]
    hold_clock: bool,
    #[serde(flatten)]
    action: Action,
}

#[derive(Deserialize)]
pub(super) struct SeenStep {
    step: u64,
}

pub(super) async fn act(
    visitor: Visitor,
    Path(id): Path<TableId>,
    Body(request): Body<TableRequest>,
) -> Reply<Response> {
    let table = visitor.app.hall.table(&visitor.group, id)?;
    let now = table.act(visitor.caller, request.action, request.hold_clock).await?;
    Ok(shown(&visitor, &now))
}

pub(super) async fn mark_seen(
    visitor: Visitor,
    Path(id): Path<TableId>,
    Body(SeenStep { step }): Body<SeenStep>,
) -> Reply<Response> {
    let now = visitor.app.hall.table(&visitor.group, id)?.mark_seen(visitor.caller, step).await?;
    Ok(shown(&visitor, &now))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Hint {
    r#move: String,
    reason: String,
}

impl From<noughts_search::Hint> for Hint {
    fn from(hint: noughts_search::Hint) -> Hint {
        Hint { r#move: hint.name, reason: hint.reason }
    }
}

pub(super) async fn hint(visitor: Visitor, Path(id): Path<TableId>) -> Reply<Json<Hint>> {
    let Visitor { app, group, caller, .. } = &visitor;
    let table = app.hall.table(group, id)?;
    let now = table.now();
    now.table.require_hint(*caller)?;
    now.table.sitting().game().require_listable()?;
    app.rate_limits.searches.take(visitor.who())?;
    if now.table.is_clock_held() {
        table.mark_seen(*caller, now.table.step_for(*caller)).await?;
    }
    let computers = app.searches.computers.clone();
    let search = move |budget: &_, seed| {
        let sitting = now.table.sitting();
        computers.fresh(sitting.variant()).hint(sitting.game(), Level::Hard, budget, seed)
    };
    let hint = app.searches.run_for(visitor.who(), app.limits.think_time, search).await?;
    let hint = hint.ok_or_else(|| Refusal::illegal("The game is over."))?;
    Ok(Json(hint.into()))
}

pub(super) async fn close(visitor: Visitor, Path(id): Path<TableId>) -> Reply<Json<Done>> {
    match visitor.caller {
        Caller::Member(person) => {
            visitor.app.hall.table(&visitor.group, id)?.close(person).await?;
            done(Ok(()))
        }
        // The host does not ask the table's task, since a table that could not be resumed has none.
        Caller::Host => {
            let close = move |Visitor { app, group, .. }: &Visitor| {
                group.close_table(id)?;
                app.hall.remove(id);
                done(Ok(()))
            };
            visitor.change(close).await
        }
    }
}
