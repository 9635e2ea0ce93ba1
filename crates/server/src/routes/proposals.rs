//! Members' proposals, and the host's answer to them.

use axum::Json;
use axum::extract::Path;
use noughts_club::{Error, PersonId, ProposalRecord, ProposalStatus};
use serde::{Deserialize, Serialize};

use super::presets::{Comparison, Saved};
use super::replies::{Done, JsonText, done};
use super::rules::{Rules, describe};
use crate::drafts::{Candidate, Merging, SavePlan, about_presets};
use crate::refusal::{Refusal, Reply};
use crate::request::{Body, OptionalBody};
use crate::visitor::Visitor;

pub(super) async fn rules(visitor: Visitor, Path(id): Path<i64>) -> Reply<JsonText> {
    let show = move |Visitor { app, group, .. }: &Visitor| {
        describe(&*app.variants.thawed(group, &group.proposal(id)?.rules)?)
    };
    visitor.run_heavy(show).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Review {
    status: ProposalStatus,
    author: PersonId,
    note: String,
    /// What approving would save, or else what was proposed.
    rules: Rules,
    /// Null once it is decided.
    comparison: Option<Comparison>,
    can_be_approved: bool,
}

fn candidate(record: &ProposalRecord, visitor: &Visitor) -> Reply<Candidate> {
    let variant = visitor.app.variants.thawed(&visitor.group, &record.proposed.rules)?;
    Ok(Candidate { variant, ancestor: record.ancestor.clone() })
}

/// Whether approving would undo none of what was saved after the proposal was made.
fn loses_nothing(plan: &SavePlan) -> bool {
    matches!(plan.merging, Merging::Unneeded | Merging::Merged)
}

pub(super) async fn review(visitor: Visitor, Path(id): Path<i64>) -> Reply<JsonText> {
    let review = move |visitor: &Visitor| {
        let record = visitor.group.proposal_record(id)?;
        let candidate = candidate(&record, visitor)?;
        let proposed = candidate.variant.clone();
        let is_waiting = record.status == ProposalStatus::Waiting;
        let plan = is_waiting.then(|| SavePlan::of(candidate, visitor)).transpose()?;
        JsonText::of(&Review {
            status: record.status,
            author: record.proposed.author,
            note: record.note,
            rules: Rules::of(plan.as_ref().map_or(&proposed, |plan| &plan.variant))?,
            comparison: plan.as_ref().map(Comparison::of),
            can_be_approved: plan.as_ref().is_some_and(loses_nothing),
        })
    };
    visitor.run_heavy(review).await
}

#[derive(Deserialize)]
pub(super) struct Approval {
    base: Option<String>,
}

pub(super) async fn approve(
    visitor: Visitor,
    Path(id): Path<i64>,
    OptionalBody(approval): OptionalBody<Approval>,
) -> Reply<Json<Saved>> {
    visitor.require_host()?;
    let Some(base) = approval.and_then(|approval| approval.base) else {
        let approve = move |visitor: &Visitor| Ok(Saved::as_revision(&visitor.group.approve_proposal(id)?));
        return visitor.change(approve).await.map(Json);
    };
    let merge_and_approve = move |visitor: &Visitor| {
        let plan = SavePlan::of(candidate(&visitor.group.proposal_record(id)?, visitor)?, visitor)?;
        if base != plan.base() {
            return Err(about_presets(Error::Stale));
        }
        if !loses_nothing(&plan) {
            return Err(Refusal::stale("This would undo a change that was saved after it. Send it back."));
        }
        let revision = visitor.group.approve_merged(id, &plan.variant, &base).map_err(about_presets)?;
        visitor.announce();
        Ok(Saved::as_revision(&revision))
    };
    visitor.run_heavy(merge_and_approve).await.map(Json)
}

#[derive(Deserialize)]
pub(super) struct Note {
    #[serde(default)]
    note: String,
}

pub(super) async fn send_back(
    visitor: Visitor,
    Path(id): Path<i64>,
    Body(body): Body<Note>,
) -> Reply<Json<Done>> {
    visitor.require_host()?;
    visitor.change(move |visitor| done(visitor.group.send_back(id, &body.note))).await
}

pub(super) async fn mark_read(visitor: Visitor, Path(id): Path<i64>) -> Reply<Json<Done>> {
    let author = visitor.caller.person().ok_or_else(|| Refusal::forbidden("The host makes no proposals."))?;
    visitor.change(move |visitor| done(visitor.group.mark_decision_read(id, author))).await
}

pub(super) async fn remove(visitor: Visitor, Path(id): Path<i64>) -> Reply<Json<Done>> {
    visitor.change(move |visitor| done(visitor.group.drop_proposal(id, visitor.caller))).await
}
