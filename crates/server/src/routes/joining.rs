//! Letting a device in: as someone new, or as a member who has a pass.

use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};
use noughts_club::{Admission, CodeKind, Error, Person, is_guessable};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::guard::Client;
use crate::refusal::{Refusal, Reply};
use crate::request::Body;
use crate::threads::blocking;
use crate::visitor::Visitor;

#[derive(Deserialize)]
pub(super) struct JoinRequest {
    code: String,
    #[serde(default)]
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Joined {
    secret: String,
    person: Person,
    group: String,
}

fn welcome(app: &App, Admission { group, person, secret }: Admission) -> Reply<Json<Joined>> {
    app.announce(&group);
    let person = group.people()?.get(person)?.clone();
    Ok(Json(Joined { secret, person, group: group.info()?.name }))
}

/// Does `work` with a code that may be a guess, and refuses if `work` answers that it is wrong.
fn try_code<T>(
    app: &App,
    Client(client): Client,
    code: &str,
    work: impl FnOnce() -> Result<Option<T>, Error>,
) -> Reply<Result<T, Error>> {
    // A guess is paid for first and repaid if it was right, so that many at once gain nothing.
    // The link cannot be guessed, so someone else's guessing never locks its holder out.
    let is_guess = is_guessable(code);
    if is_guess {
        app.rate_limits.guesses.take(client)?;
    }
    let Some(outcome) = work().transpose() else {
        return Err(Refusal::forbidden("That code is wrong, or has been replaced. Check it with the host."));
    };
    if is_guess {
        app.rate_limits.guesses.give_back(client);
    }
    Ok(outcome)
}

pub(super) async fn join(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Body(JoinRequest { code, name }): Body<JoinRequest>,
) -> Reply<Json<Joined>> {
    app.rate_limits.joins.take(client.0)?;
    blocking(move || {
        let admission = try_code(&app, client, &code, || app.club.join(&code, &name));
        let admission = admission.inspect_err(|_| app.rate_limits.joins.give_back(client.0))?;
        welcome(&app, admission?)
    })
    .await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CodeCheck {
    kind: CodeKind,
    group: String,
    /// Whether joining would give a second member this name.
    name_is_taken: bool,
}

pub(super) async fn check(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Body(JoinRequest { code, name }): Body<JoinRequest>,
) -> Reply<Json<CodeCheck>> {
    let _permit = app.lookups.acquire().await;
    let app = app.clone();
    blocking(move || {
        let (group, kind) = try_code(&app, client, &code, || app.club.look_up_code(&code))??;
        let name_is_taken = kind == CodeKind::Join && group.people()?.called(&name).is_some();
        Ok(Json(CodeCheck { kind, group: group.info()?.name, name_is_taken }))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct NewMember {
    name: String,
}

pub(super) async fn add(visitor: Visitor, Body(new): Body<NewMember>) -> Reply<Json<Joined>> {
    visitor.require_host()?;
    visitor.run(move |Visitor { app, group, .. }| welcome(app, group.add_member(&new.name)?)).await
}
