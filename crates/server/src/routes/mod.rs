//! The routes, in the order of `docs/routes.md` and `docs/event-routes.md`. Each reply is a struct,
//! from which `page_types` generates the page's types.

mod device;
mod group;
mod joining;
mod library;
#[cfg(test)]
mod page_types;
mod paste;
mod people;
mod presets;
mod projector;
mod proposals;
mod puzzles;
mod ratings;
mod replies;
mod results;
mod rules;
mod streams;
mod study;
mod tables;
mod tournaments;

use std::sync::Arc;

use axum::routing::{delete, get, post};
use axum::{Router, middleware};

use crate::app::App;
use crate::{guard, page};

pub(crate) fn router(app: &Arc<App>) -> Router {
    Router::new()
        .route("/api/join", post(joining::join))
        .route("/api/join/check", post(joining::check))
        .route("/api/device", get(device::recall).post(device::remember))
        .route("/api/group", get(group::show).post(group::change).delete(group::erase))
        .route("/api/group/qr.svg", get(group::qr_code))
        .route("/api/group/join-code", post(group::replace_join_code))
        .route("/api/group/host-secret", post(group::replace_host_secret))
        .route("/api/people", post(joining::add))
        .route("/api/people/{id}", post(people::rename).delete(people::erase))
        .route("/api/people/{id}/pass", post(people::issue_pass))
        .route("/api/people/{id}/secret", post(people::replace_secret))
        .route("/api/people/{id}/other-secrets", delete(people::drop_other_secrets))
        .route("/api/variants", get(library::variants))
        .route("/api/schema", get(rules::schema))
        .route("/api/form", get(rules::form))
        .route("/api/house-rules/{name}", get(rules::house_rule))
        .route("/api/rules/{name}", get(rules::named))
        .route("/api/rules/{name}/sheet", get(rules::sheet))
        .route("/api/preview", post(rules::preview))
        .route("/api/fairness", post(rules::fairness))
        .route("/api/compare", post(presets::compare))
        .route("/api/presets", post(presets::save_or_propose))
        .route("/api/presets/{name}", get(presets::history).delete(presets::remove))
        .route("/api/presets/{name}/restore", post(presets::restore))
        .route("/api/proposals/{id}", get(proposals::rules).delete(proposals::remove))
        .route("/api/proposals/{id}/review", get(proposals::review))
        .route("/api/proposals/{id}/approve", post(proposals::approve))
        .route("/api/proposals/{id}/send-back", post(proposals::send_back))
        .route("/api/proposals/{id}/read", post(proposals::mark_read))
        .route("/api/tables", post(tables::open))
        .route("/api/tables/{id}", get(tables::show).post(tables::act).delete(tables::close))
        .route("/api/tables/{id}/rules", get(tables::rules))
        .route("/api/tables/{id}/seen", post(tables::mark_seen))
        .route("/api/tables/{id}/hint", post(tables::hint))
        .route("/api/tables/{id}/events", get(streams::of_table))
        .route("/api/events", get(streams::of_group))
        .route("/api/live", get(streams::of_page))
        .route("/api/standings", get(results::standings))
        .route("/api/standings.csv", get(results::standings_csv))
        .route("/api/games", get(results::games))
        .route("/api/games.csv", get(results::games_csv))
        .route("/api/games/{id}", get(results::replay).post(results::set_void))
        .route("/api/games/{id}/record", get(results::record))
        .route("/api/study/position", post(study::position))
        .route("/api/study/paste", post(paste::read))
        .route("/api/study/values", post(study::values))
        .route("/api/study/review", post(study::review))
        .route("/api/puzzles", post(puzzles::make))
        .route("/api/puzzles/attempt", post(puzzles::attempt))
        .route("/api/puzzles/sheet", post(puzzles::sheet))
        .route("/api/puzzles/today", get(puzzles::today))
        .route("/api/tournaments", get(tournaments::list).post(tournaments::plan))
        .route(
            "/api/tournaments/{id}",
            get(tournaments::show).post(tournaments::act).delete(tournaments::remove),
        )
        .route("/api/tournaments/{id}/progress", get(tournaments::progress))
        .route("/api/tournaments/{id}/standings.csv", get(tournaments::standings_csv))
        .route("/api/tournaments/{id}/pairings.csv", get(tournaments::pairings_csv))
        .route("/api/projector", get(projector::show))
        .route("/api/projector/qr.svg", get(projector::qr_code))
        .route("/api/projector/tables/{id}", get(projector::table))
        .route("/api/ratings", get(ratings::show))
        .fallback(get(page::file))
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}
