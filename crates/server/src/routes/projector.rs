//! What the room is shown of one event. Its key is no caller's secret, so it can change nothing.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use noughts_club::{Caller, Rounds, StoredTournament, TableId, TournamentReport};
use serde::Serialize;

use super::replies::{Code, JsonText, qr_code_of};
use super::{tables, tournaments};
use crate::app::App;
use crate::hall::Reader;
use crate::refusal::{Refusal, Reply};
use crate::request::bearer_secret;
use crate::threads::blocking;

/// A screen that has shown the key of an event's projector link.
pub(super) struct Projector {
    app: Arc<App>,
    tournament: StoredTournament,
}

impl FromRequestParts<Arc<App>> for Projector {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Projector> {
        let tournament = app.club.projected_tournament(bearer_secret(&parts.headers))?.ok_or_else(|| {
            let message = "This projector link no longer works. Open the one on the event's page.";
            Refusal::new(StatusCode::UNAUTHORIZED, "unknown-secret", message)
        })?;
        app.rate_limits.by_projector.take(tournament.id())?;
        Ok(Projector { app: app.clone(), tournament })
    }
}

impl Projector {
    /// The way in, while joining is open.
    fn join(&self) -> Reply<Option<Code>> {
        let info = self.tournament.group().info()?;
        Ok(info.joining.then(|| Code { code: info.join_code, link: self.app.url.join_link(&info.join_key) }))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Projection {
    group: String,
    join: Option<Code>,
    tournament: TournamentReport,
}

pub(super) async fn show(projector: Projector) -> Reply<JsonText> {
    let app = projector.app.clone();
    // It is the host's screen, so its work takes its turn as theirs.
    let queue = (projector.tournament.group().id(), Caller::Host);
    let describe = move || {
        JsonText::of(&Projection {
            group: projector.tournament.group().info()?.name,
            join: projector.join()?,
            tournament: tournaments::report(&projector.app, &projector.tournament, Rounds::Current)?,
        })
    };
    app.pool.run(queue, describe).await
}

pub(super) async fn qr_code(projector: Projector) -> Reply<Response> {
    let join = blocking(move || projector.join()).await?;
    qr_code_of(&join.ok_or_else(|| Refusal::forbidden("Joining is closed."))?.link)
}

pub(super) async fn table(
    Projector { app, tournament }: Projector,
    Path(id): Path<TableId>,
) -> Reply<Response> {
    let now = app.hall.table(tournament.group(), id)?.now();
    if now.table.tournament().is_none_or(|link| link.id != tournament.id()) {
        return Err(Refusal::not_found("This event has no such table."));
    }
    // The host has no seat, so the room sees only what is public.
    Ok(tables::shown_to(Reader::Page, Caller::Host, &now))
}
