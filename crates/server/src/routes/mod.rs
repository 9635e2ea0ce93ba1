//! The routes, in the order of `docs/routes.md`.

mod events;
mod people;
mod results;
mod rules;
mod tables;

use std::sync::Arc;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router, middleware};
use serde::Serialize;
use serde_json::json;

use crate::app::App;
use crate::refusal::{Refusal, Reply};
use crate::{guard, page};

pub(crate) fn router(app: &Arc<App>) -> Router {
    Router::new()
        .route("/api/join", post(people::join))
        .route("/api/group", get(people::group).post(people::change_group).delete(people::erase_group))
        .route("/api/group/qr.svg", get(people::qr_code))
        .route("/api/group/join-code", post(people::replace_join_code))
        .route("/api/group/host-secret", post(people::replace_host_secret))
        .route("/api/people/{id}", post(people::rename).delete(people::erase))
        .route("/api/people/{id}/pass", post(people::issue_pass))
        .route("/api/people/{id}/secret", post(people::replace_secret))
        .route("/api/variants", get(rules::variants))
        .route("/api/schema", get(rules::schema))
        .route("/api/rules/{name}", get(rules::named))
        .route("/api/rules/{name}/sheet", get(rules::sheet))
        .route("/api/preview", post(rules::preview))
        .route("/api/fairness", post(rules::fairness))
        .route("/api/presets", post(rules::save_or_propose))
        .route("/api/presets/{name}", delete(rules::remove))
        .route("/api/proposals/{id}", get(rules::proposal).delete(rules::drop_proposal))
        .route("/api/proposals/{id}/approve", post(rules::approve))
        .route("/api/tables", post(tables::open))
        .route("/api/tables/{id}", get(tables::show).post(tables::act).delete(tables::close))
        .route("/api/tables/{id}/rules", get(tables::rules))
        .route("/api/tables/{id}/hint", post(tables::hint))
        .route("/api/tables/{id}/events", get(events::of_table))
        .route("/api/events", get(events::of_group))
        .route("/api/standings", get(results::standings))
        .route("/api/standings.csv", get(results::standings_csv))
        .route("/api/games", get(results::games))
        .route("/api/games.csv", get(results::games_csv))
        .route("/api/games/{id}", get(results::replay).post(results::set_void))
        .route("/api/games/{id}/record", get(results::record))
        .fallback(get(page::file))
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}

/// JSON that is written already. A large reply is far smaller as text than as a tree of values.
struct JsonText(String);

impl JsonText {
    fn of(reply: &impl Serialize) -> Reply<JsonText> {
        serde_json::to_string(reply).map(JsonText).map_err(|cause| Refusal::fault(cause.to_string()))
    }
}

impl IntoResponse for JsonText {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

/// The answer of a route that has nothing to say but yes.
fn done(outcome: Result<(), noughts_club::Error>) -> Reply {
    outcome?;
    Ok(Json(json!({})))
}
