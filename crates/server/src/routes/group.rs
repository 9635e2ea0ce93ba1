//! The group as its pages show it, and the host's settings.

use axum::Json;
use axum::response::Response;
use noughts_club::{
    Caller, ListedTournament, Person, PersonId, ProposalStatus, ProposedPreset, RevisionSummary,
    TableSummary, TableTournament,
};
use serde::{Deserialize, Serialize};

use super::people::{Erased, NewSecret, erased, everywhere};
use super::replies::{Code, Done, done, qr_code_of};
use crate::refusal::Reply;
use crate::request::Body;
use crate::visitor::Visitor;

/// The rest have a route of their own.
const FINISHED_TOURNAMENTS: u32 = 5;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Group {
    name: String,
    me: Option<Person>,
    host: bool,
    joining: bool,
    join: Code,
    tonight: Option<String>,
    people: Vec<Person>,
    presets: Vec<RevisionSummary>,
    proposals: Vec<ListedProposal>,
    decisions: Vec<Decision>,
    tables: Vec<ListedTable>,
    tournaments: Vec<ListedTournament>,
    /// Whether members may see ratings.
    ratings: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedProposal {
    id: i64,
    name: String,
    summary: String,
    by: Option<String>,
    author: PersonId,
}

/// What became of a proposal of the caller's, until they have read it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Decision {
    id: i64,
    name: String,
    status: ProposalStatus,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedTable {
    #[serde(flatten)]
    summary: TableSummary,
    idle_seconds: u32,
    tournament: Option<TableTournament>,
}

pub(super) async fn show(visitor: Visitor) -> Reply<Json<Group>> {
    visitor.run(describe).await.map(Json)
}

fn describe(Visitor { app, group, caller, .. }: &Visitor) -> Reply<Group> {
    let info = group.info()?;
    let people = group.people()?;
    let idle = group.idle_seconds()?;
    let links = group.tournament_tables()?;
    let decisions = caller.person().map(|me| group.unread_decisions(me)).transpose()?.unwrap_or_default();
    let decisions = decisions.into_iter().map(|record| Decision {
        id: record.proposed.id,
        name: record.proposed.rules.name,
        status: record.status,
    });
    let proposal = |ProposedPreset { id, author, rules }| ListedProposal {
        id,
        summary: rules.summary().into(),
        name: rules.name,
        by: people.get(author).ok().map(|author| author.label.clone()),
        author,
    };
    let table = |summary: TableSummary| {
        let idle_seconds = idle.get(&summary.id).copied().unwrap_or(0);
        let tournament = links.get(&summary.id).cloned();
        ListedTable { summary, idle_seconds, tournament }
    };
    Ok(Group {
        name: info.name,
        me: caller.person().map(|person| people.get(person).cloned()).transpose()?,
        host: *caller == Caller::Host,
        joining: info.joining,
        join: Code { code: info.join_code, link: app.url.join_link(&info.join_key) },
        tonight: group.tonight()?.map(|revision| revision.rules.name),
        people: people.iter().cloned().collect(),
        presets: group.presets()?.iter().map(RevisionSummary::from).collect(),
        proposals: group.proposals()?.into_iter().map(proposal).collect(),
        decisions: decisions.collect(),
        tables: group.tables(&people)?.into_iter().map(table).collect(),
        tournaments: group.tournaments(caller.person(), FINISHED_TOURNAMENTS)?,
        ratings: group.shows_ratings()?,
    })
}

pub(super) async fn qr_code(visitor: Visitor) -> Reply<Response> {
    let link = visitor.run(|visitor| Ok(visitor.app.url.join_link(&visitor.group.info()?.join_key))).await?;
    qr_code_of(&link)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Settings {
    joining: Option<bool>,
    tonight: Option<String>,
    ratings: Option<bool>,
}

pub(super) async fn change(visitor: Visitor, Body(settings): Body<Settings>) -> Reply<Json<Done>> {
    visitor.require_host()?;
    let apply = move |Visitor { group, .. }: &Visitor| {
        if let Some(name) = settings.tonight.as_deref() {
            group.pick_tonight(Some(name).filter(|name| !name.is_empty()))?;
        }
        if let Some(shows) = settings.ratings {
            group.show_ratings(shows)?;
        }
        done(settings.joining.map_or(Ok(()), |open| group.set_joining(open)))
    };
    visitor.change(apply).await
}

pub(super) async fn replace_join_code(visitor: Visitor) -> Reply<Json<Done>> {
    visitor.require_host()?;
    visitor.change(|visitor| done(visitor.group.replace_join_code())).await
}

pub(super) async fn replace_host_secret(visitor: Visitor) -> Reply<Json<NewSecret>> {
    visitor.require_host()?;
    everywhere(&visitor, |visitor| Ok(Json(NewSecret { secret: visitor.group.replace_host_secret()? }))).await
}

pub(super) async fn erase(visitor: Visitor) -> Reply<Json<Erased>> {
    visitor.require_host()?;
    everywhere(&visitor, |visitor| erased(visitor, visitor.group.erase())).await
}
