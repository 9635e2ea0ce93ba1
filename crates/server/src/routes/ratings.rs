//! Ratings, for those who may see them.

use axum::Json;
use axum::extract::Query;
use noughts_club::{Caller, PersonId, RatingsReport};
use serde::Deserialize;

use crate::refusal::{Refusal, Reply};
use crate::visitor::Visitor;

#[derive(Deserialize)]
pub(super) struct RatingsQuery {
    family: Option<String>,
    /// Whose history is wanted.
    person: Option<PersonId>,
}

pub(super) async fn show(visitor: Visitor, Query(query): Query<RatingsQuery>) -> Reply<Json<RatingsReport>> {
    let Visitor { app, group, .. } = visitor.clone();
    // Other pages wait for whoever computes, so that one must be past their own queue by then.
    let reservation = app.pool.reserve(visitor.who()).await?;
    let version = visitor.run(version_if_visible).await?;
    let id = group.id();
    let library = app.variants.games();
    let compute = reservation.run(move || Ok(group.ratings(&library)?));
    let ratings = app.ratings.get(id, version, None, compute).await?;
    reservation.run(move || Ok(Json(ratings.report(query.family.as_deref(), query.person)?))).await
}

fn version_if_visible(Visitor { group, caller, .. }: &Visitor) -> Reply<i64> {
    if *caller != Caller::Host && !group.shows_ratings()? {
        return Err(Refusal::forbidden("The host has hidden the ratings."));
    }
    Ok(group.standings_version()?)
}
