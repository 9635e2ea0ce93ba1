//! Looking after one member: their name, their devices, and erasing them.

use axum::Json;
use axum::extract::Path;
use noughts_club::{Caller, Error, PersonId};
use serde::{Deserialize, Serialize};

use super::replies::{Code, Done, done};
use crate::housekeeping::catch_up;
use crate::refusal::{Refusal, Reply};
use crate::request::Body;
use crate::visitor::Visitor;

#[derive(Deserialize)]
pub(super) struct NewName {
    name: String,
}

pub(super) async fn rename(
    visitor: Visitor,
    Path(id): Path<PersonId>,
    Body(new): Body<NewName>,
) -> Reply<Json<Done>> {
    visitor.require_host_or(id)?;
    everywhere(&visitor, move |visitor| done(visitor.group.rename(id, &new.name))).await
}

/// With a member's pass or secret, the host could see what only that member may.
fn require_may_sign_in_as(visitor: &Visitor, id: PersonId) -> Reply<()> {
    visitor.require_host_or(id)?;
    match visitor.app.hall.game_with_secrets(&visitor.group, id).filter(|_| visitor.caller == Caller::Host) {
        None => Ok(()),
        Some(rules) => Err(Refusal::forbidden(&format!(
            "They are in a game of {rules}, which has secrets even from the host. Wait until it is over, or end it."
        ))),
    }
}

pub(super) async fn issue_pass(visitor: Visitor, Path(id): Path<PersonId>) -> Reply<Json<Code>> {
    require_may_sign_in_as(&visitor, id)?;
    let code = visitor.run(move |visitor| Ok(visitor.group.issue_pass(id)?)).await?;
    let link = visitor.app.url.pass_link(&code);
    Ok(Json(Code { code, link }))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct NewSecret {
    pub(super) secret: String,
}

pub(super) async fn replace_secret(visitor: Visitor, Path(id): Path<PersonId>) -> Reply<Json<NewSecret>> {
    require_may_sign_in_as(&visitor, id)?;
    everywhere(&visitor, move |visitor| Ok(Json(NewSecret { secret: visitor.group.replace_secret(id)? })))
        .await
}

/// The caller's own secret goes on working, so a reply that is lost locks nobody out.
pub(super) async fn drop_other_secrets(visitor: Visitor, Path(id): Path<PersonId>) -> Reply<Json<Done>> {
    if visitor.caller != Caller::Member(id) {
        return Err(Refusal::forbidden("Only that member can do that."));
    }
    everywhere(&visitor, move |visitor| done(visitor.group.drop_other_secrets(id, &visitor.secret))).await
}

pub(super) async fn erase(visitor: Visitor, Path(id): Path<PersonId>) -> Reply<Json<Erased>> {
    visitor.require_host()?;
    everywhere(&visitor, move |visitor| erased(visitor, visitor.group.erase_person(id))).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Erased {
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

/// The answer to erasing, which says so if the files have yet to be wiped.
pub(super) fn erased(visitor: &Visitor, outcome: Result<(), Error>) -> Reply<Json<Erased>> {
    outcome?;
    let cause = match visitor.app.club.wipe_erased() {
        Ok(true) => return Ok(Json(Erased { warning: None })),
        Ok(false) => "an export or another program is reading them. They are wiped once that stops".into(),
        Err(error) => error.to_string(),
    };
    let warning = format!("That is gone from the pages, but not yet from the server's files: {cause}.");
    Ok(Json(Erased { warning: Some(warning) }))
}

/// Makes a change that open tables and streams must follow.
pub(super) async fn everywhere<T: Send + 'static>(
    visitor: &Visitor,
    change: impl FnOnce(&Visitor) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    let change_and_catch_up = |visitor: &Visitor| {
        let reply = change(visitor)?;
        // The change is made even if catching up fails, and its answer may be the only copy of a secret.
        let _ = catch_up(&visitor.app);
        Ok(reply)
    };
    visitor.run(change_and_catch_up).await
}
