//! Joining, and looking after the group and its members.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use noughts_club::{Caller, Error, PersonId, ProposedPreset, is_guessable};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::{Value, json};

use super::done;
use crate::app::{App, blocking};
use crate::guard::Client;
use crate::housekeeping::catch_up;
use crate::refusal::{Refusal, Reply};
use crate::visitor::{Body, Visitor};

#[derive(Deserialize)]
pub(super) struct Knock {
    code: String,
    #[serde(default)]
    name: String,
}

pub(super) async fn join(
    State(app): State<Arc<App>>,
    Extension(Client(client)): Extension<Client>,
    Body(Knock { code, name }): Body<Knock>,
) -> Reply {
    // A guess is paid for first and repaid if it was right, so that many at once gain nothing.
    // The link cannot be guessed, so someone else's guessing never locks its holder out.
    let is_guess = is_guessable(&code);
    if is_guess {
        app.rations.guesses.take(client)?;
    }
    app.rations.joins.take(client)?;
    blocking(move || {
        let Some(joined) = app.club.join(&code, &name).transpose() else {
            app.rations.joins.give_back(client);
            return Err(Refusal::forbidden(
                "That code is wrong, or has been replaced. Check it with the host.",
            ));
        };
        if is_guess {
            app.rations.guesses.give_back(client);
        }
        let joined = joined?;
        app.announce(&joined.group);
        let (people, group) = (joined.group.people()?, joined.group.info()?.name);
        Ok(Json(json!({ "secret": joined.secret, "person": people.get(joined.person)?, "group": group })))
    })
    .await
}

pub(super) async fn group(visitor: Visitor) -> Reply {
    let describe = |Visitor { app, group, caller, .. }: &Visitor| {
        let (info, proposals, people) = (group.info()?, group.proposals()?, group.people()?);
        let proposal = |ProposedPreset { id, author, rules }: &ProposedPreset| {
            let by = people.get(*author).ok().map(|author| &author.label);
            json!({ "id": id, "name": rules.name, "summary": rules.summary(), "by": by, "author": author })
        };
        Ok(Json(json!({
            "name": info.name,
            "me": caller.person().map(|person| people.get(person)).transpose()?,
            "host": *caller == Caller::Host,
            "joining": info.joining,
            "join": { "code": info.join_code, "link": app.url.join_link(&info.join_key) },
            "tonight": group.tonight()?.map(|revision| revision.rules.name),
            "people": people.iter().collect::<Vec<_>>(),
            "presets": group.presets()?,
            "proposals": proposals.iter().map(proposal).collect::<Value>(),
            "tables": group.tables(&people)?,
        })))
    };
    visitor.run(describe).await
}

pub(super) async fn qr_code(visitor: Visitor) -> Reply<impl IntoResponse> {
    let link = visitor.run(|visitor| Ok(visitor.app.url.join_link(&visitor.group.info()?.join_key))).await?;
    let code = QrCode::new(link).map_err(|cause| Refusal::fault(cause.to_string()))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color<'_>>().build()))
}

#[derive(Deserialize)]
pub(super) struct Settings {
    joining: Option<bool>,
    tonight: Option<String>,
}

pub(super) async fn change_group(visitor: Visitor, Body(settings): Body<Settings>) -> Reply {
    visitor.require_host()?;
    let apply = move |Visitor { group, .. }: &Visitor| {
        if let Some(name) = settings.tonight.as_deref() {
            group.pick_tonight(Some(name).filter(|name| !name.is_empty()))?;
        }
        done(settings.joining.map_or(Ok(()), |open| group.set_joining(open)))
    };
    visitor.change(apply).await
}

pub(super) async fn replace_join_code(visitor: Visitor) -> Reply {
    visitor.require_host()?;
    visitor.change(|visitor| done(visitor.group.replace_join_code())).await
}

pub(super) async fn replace_host_secret(visitor: Visitor) -> Reply {
    visitor.require_host()?;
    everywhere(&visitor, |visitor| Ok(Json(json!({ "secret": visitor.group.replace_host_secret()? })))).await
}

pub(super) async fn erase_group(visitor: Visitor) -> Reply {
    visitor.require_host()?;
    everywhere(&visitor, |visitor| erased(visitor, visitor.group.erase())).await
}

#[derive(Deserialize)]
pub(super) struct NewName {
    name: String,
}

pub(super) async fn rename(visitor: Visitor, Path(id): Path<PersonId>, Body(new): Body<NewName>) -> Reply {
    visitor.require_host_or(id)?;
    everywhere(&visitor, move |visitor| done(visitor.group.rename(id, &new.name))).await
}

pub(super) async fn issue_pass(visitor: Visitor, Path(id): Path<PersonId>) -> Reply {
    visitor.require_host_or(id)?;
    let code = visitor.run(move |visitor| Ok(visitor.group.issue_pass(id)?)).await?;
    Ok(Json(json!({ "code": code, "link": visitor.app.url.pass_link(&code) })))
}

pub(super) async fn replace_secret(visitor: Visitor, Path(id): Path<PersonId>) -> Reply {
    visitor.require_host_or(id)?;
    everywhere(&visitor, move |visitor| Ok(Json(json!({ "secret": visitor.group.replace_secret(id)? }))))
        .await
}

pub(super) async fn erase(visitor: Visitor, Path(id): Path<PersonId>) -> Reply {
    visitor.require_host()?;
    everywhere(&visitor, move |visitor| erased(visitor, visitor.group.erase_person(id))).await
}

/// The answer to erasing, which says so if the files have yet to be wiped.
fn erased(visitor: &Visitor, outcome: Result<(), Error>) -> Reply {
    outcome?;
    let warning = match visitor.app.club.wipe_erased() {
        Ok(true) => return done(Ok(())),
        Ok(false) => "an export or another program is reading them. They are wiped once that stops".into(),
        Err(error) => error.to_string(),
    };
    Ok(Json(
        json!({ "warning": format!("That is gone from the pages, but not yet from the server's files: {warning}.") }),
    ))
}

/// Makes a change that open tables and streams must follow.
async fn everywhere(visitor: &Visitor, change: impl FnOnce(&Visitor) -> Reply + Send + 'static) -> Reply {
    // The change is made even if catching up fails, and its answer may be the only copy of a secret.
    visitor.run(|visitor| change(visitor).inspect(|_| drop(catch_up(&visitor.app)))).await
}
