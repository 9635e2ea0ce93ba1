//! Making events, following them and ruling on them.

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Response;
use noughts_club::{
    Caller, Error, ListedTournament, ProgressReport, Rounds, StoredTournament, TournamentAction,
    TournamentId, TournamentPlan, TournamentReport,
};
use serde::{Deserialize, Serialize};

use super::replies::{CsvQuery, Done, JsonText, csv, done};
use crate::app::App;
use crate::refusal::{Refusal, Reply};
use crate::request::Body;
use crate::visitor::Visitor;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TournamentList {
    tournaments: Vec<ListedTournament>,
}

pub(super) async fn list(visitor: Visitor) -> Reply<Json<TournamentList>> {
    let list = |visitor: &Visitor| Ok(visitor.group.tournaments(visitor.caller.person(), u32::MAX)?);
    Ok(Json(TournamentList { tournaments: visitor.run_heavy(list).await? }))
}

pub(super) async fn plan(visitor: Visitor, Body(plan): Body<TournamentPlan>) -> Reply<JsonText> {
    visitor.require_host()?;
    let plan = move |visitor: &Visitor| {
        let Visitor { app, group, .. } = visitor;
        let tournament = group.plan_tournament(plan, |name| app.variants.named(group, name))?;
        visitor.announce();
        shown(visitor, &tournament, Rounds::Current)
    };
    visitor.run_heavy(plan).await
}

#[derive(Deserialize)]
pub(super) struct ShowQuery {
    #[serde(default)]
    all: bool,
}

pub(super) async fn show(
    visitor: Visitor,
    Path(id): Path<TournamentId>,
    Query(query): Query<ShowQuery>,
) -> Reply<JsonText> {
    let rounds = if query.all { Rounds::All } else { Rounds::Current };
    visitor.run_heavy(move |visitor| shown(visitor, &visitor.group.tournament(id), rounds)).await
}

/// A report whose tables can all be reached, even those that a command has only just opened.
pub(super) fn report(app: &App, tournament: &StoredTournament, rounds: Rounds) -> Reply<TournamentReport> {
    let report = tournament.report(rounds)?;
    app.hall.admit_due(tournament)?;
    Ok(report)
}

fn shown(visitor: &Visitor, tournament: &StoredTournament, rounds: Rounds) -> Reply<JsonText> {
    let mut report = report(&visitor.app, tournament, rounds)?;
    if visitor.caller == Caller::Host {
        report.projector = Some(visitor.app.url.projector_link(&tournament.projector_key()?));
    }
    JsonText::of(&report)
}

pub(super) async fn act(
    visitor: Visitor,
    Path(id): Path<TournamentId>,
    Body(action): Body<TournamentAction>,
) -> Reply<JsonText> {
    let act = move |visitor: &Visitor| {
        let Visitor { app, group, caller, .. } = visitor;
        let tournament = group.tournament(id);
        tournament.act(*caller, action, &app.variants.games()).map_err(about_tournaments)?;
        app.hall.follow(&tournament)?;
        // The host may have made new members, or ended the event, which every page lists.
        if *caller == Caller::Host {
            visitor.announce();
        }
        shown(visitor, &tournament, Rounds::Current)
    };
    visitor.run_heavy(act).await
}

/// The club's own words for this error speak of a table.
fn about_tournaments(error: Error) -> Refusal {
    match error {
        Error::Stale => Refusal::stale("The event has moved on since you last saw it. Look again."),
        other => other.into(),
    }
}

pub(super) async fn remove(visitor: Visitor, Path(id): Path<TournamentId>) -> Reply<Json<Done>> {
    visitor.require_host()?;
    let remove = move |Visitor { app, group, .. }: &Visitor| {
        let tournament = group.tournament(id);
        tournament.remove()?;
        done(app.hall.follow(&tournament))
    };
    visitor.change(remove).await
}

pub(super) async fn progress(visitor: Visitor, Path(id): Path<TournamentId>) -> Reply<Json<ProgressReport>> {
    let person =
        visitor.caller.person().ok_or_else(|| Refusal::forbidden("The host's link is not a player."))?;
    let progress = move |Visitor { app, group, .. }: &Visitor| {
        let tournament = group.tournament(id);
        let progress = tournament.progress(person)?;
        app.hall.admit_due(&tournament)?;
        Ok(Json(progress))
    };
    visitor.run_heavy(progress).await
}

pub(super) async fn standings_csv(
    visitor: Visitor,
    Path(id): Path<TournamentId>,
    Query(query): Query<CsvQuery>,
) -> Reply<Response> {
    let write = move |visitor: &Visitor| {
        Ok(visitor.group.tournament(id).report(Rounds::Current)?.standings_csv(query.style())?)
    };
    visitor.run_heavy(write).await.map(csv)
}

pub(super) async fn pairings_csv(
    visitor: Visitor,
    Path(id): Path<TournamentId>,
    Query(query): Query<CsvQuery>,
) -> Reply<Response> {
    let write = move |visitor: &Visitor| {
        Ok(visitor.group.tournament(id).report(Rounds::All)?.pairings_csv(query.style())?)
    };
    visitor.run_heavy(write).await.map(csv)
}
