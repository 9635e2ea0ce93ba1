//! Saving presets, seeing first what that would change, and going back.

use axum::Json;
use axum::extract::Path;
use noughts_club::{Caller, Error, Revision, RevisionSummary};
use noughts_host::form::{Change, changes};
use serde::{Deserialize, Serialize};

use super::replies::{Done, done};
use crate::drafts::{Draft, Merging, SavePlan, about_presets};
use crate::refusal::Reply;
use crate::request::Body;
use crate::visitor::Visitor;

/// What saving some rules would do.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Comparison {
    replaces: Option<RevisionSummary>,
    /// To send back, so that nothing else is replaced.
    base: String,
    /// From `replaces` to what would be saved.
    changes: Vec<Change>,
    merging: Merging,
}

impl Comparison {
    pub(super) fn of(plan: &SavePlan) -> Comparison {
        let differences = plan.replaces.as_ref().map(|old| changes(&old.rules, plan.variant.frozen()));
        Comparison {
            replaces: plan.replaces.as_ref().map(RevisionSummary::from),
            base: plan.base(),
            changes: differences.unwrap_or_default(),
            merging: plan.merging.clone(),
        }
    }
}

pub(super) async fn compare(visitor: Visitor, Body(draft): Body<Draft>) -> Reply<Json<Comparison>> {
    let compare =
        |visitor: &Visitor| Ok(Comparison::of(&SavePlan::of(draft.load_to_save(visitor)?, visitor)?));
    visitor.run_heavy(compare).await.map(Json)
}

#[derive(Deserialize)]
pub(super) struct SaveRequest {
    base: Option<String>,
    #[serde(flatten)]
    draft: Draft,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Saved {
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<RevisionSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proposed: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

impl Saved {
    pub(super) fn as_revision(revision: &Revision) -> Saved {
        Saved { saved: Some(RevisionSummary::from(revision)), proposed: None, warning: None }
    }
}

pub(super) async fn save_or_propose(
    visitor: Visitor,
    Body(request): Body<SaveRequest>,
) -> Reply<Json<Saved>> {
    let save = move |visitor: &Visitor| {
        let plan = SavePlan::of(request.draft.load_to_save(visitor)?, visitor)?;
        let base = request.base.as_deref();
        if base.is_some_and(|base| base != plan.base()) {
            return Err(about_presets(Error::Stale));
        }
        let warning = plan.variant.ends_at_once()?;
        let reply = match visitor.caller {
            Caller::Host => {
                let revision = visitor.group.save_over(&plan.variant, base).map_err(about_presets)?;
                Saved { warning, ..Saved::as_revision(&revision) }
            }
            Caller::Member(author) => {
                let id = visitor.group.propose_over(author, &plan.variant, base).map_err(about_presets)?;
                Saved { saved: None, proposed: Some(id), warning }
            }
        };
        visitor.announce();
        Ok(Json(reply))
    };
    visitor.run_heavy(save).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct History {
    /// Newest first.
    revisions: Vec<PastRevision>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PastRevision {
    #[serde(flatten)]
    preset: RevisionSummary,
    /// From the revision before.
    changes: Vec<Change>,
    /// From the newest revision to this one.
    if_restored: Vec<Change>,
}

pub(super) async fn history(visitor: Visitor, Path(name): Path<String>) -> Reply<Json<History>> {
    let list = move |visitor: &Visitor| {
        let mut newest_first = visitor.group.revisions(&name).map_err(about_presets)?;
        newest_first.reverse();
        let entry = |(index, revision): (usize, &Revision)| PastRevision {
            preset: RevisionSummary::from(revision),
            changes: changes(&newest_first.get(index + 1).unwrap_or(revision).rules, &revision.rules),
            if_restored: changes(&newest_first[0].rules, &revision.rules),
        };
        Ok(Json(History { revisions: newest_first.iter().enumerate().map(entry).collect() }))
    };
    visitor.run_heavy(list).await
}

#[derive(Deserialize)]
pub(super) struct RestoreRequest {
    number: u32,
    base: Option<String>,
}

pub(super) async fn restore(
    visitor: Visitor,
    Path(name): Path<String>,
    Body(RestoreRequest { number, base }): Body<RestoreRequest>,
) -> Reply<Json<Saved>> {
    visitor.require_host()?;
    let restore = move |visitor: &Visitor| {
        let revision =
            visitor.group.restore_revision(&name, number, base.as_deref()).map_err(about_presets)?;
        Ok(Json(Saved::as_revision(&revision)))
    };
    visitor.change(restore).await
}

pub(super) async fn remove(visitor: Visitor, Path(name): Path<String>) -> Reply<Json<Done>> {
    visitor.require_host()?;
    visitor.change(move |visitor| done(visitor.group.remove_preset(&name))).await
}
