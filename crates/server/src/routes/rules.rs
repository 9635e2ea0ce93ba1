//! Reading, trying, proposing and saving rules.

use std::time::Duration;

use axum::Json;
use axum::extract::Path;
use axum::response::Html;
use noughts_club::{Caller, revision_of};
use noughts_core::{Mark, Rules};
use noughts_host::{Listing, Origin, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::done;
use crate::refusal::Reply;
use crate::visitor::{Body, Visitor};

const FAIRNESS_TIME: Duration = Duration::from_secs(1);

/// A ruleset from a browser.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Draft {
    Ruleset(toml::Table),
    Toml(String),
}

impl Draft {
    /// `name` is for a draft that gives none. An edit of a preset comes out as it would be saved.
    fn load(self, name: &str, Visitor { app, group, .. }: &Visitor) -> Reply<Variant> {
        let text = match self {
            Draft::Ruleset(table) => table.to_string(),
            Draft::Toml(text) => text,
        };
        let library = app.shelf.library(group);
        let variant = library.load_text(name, text.as_bytes())?;
        let rules = group.as_revision(variant.frozen())?;
        Ok(if rules == *variant.frozen() { variant } else { library.thaw(&rules)? })
    }
}

pub(super) fn describe(variant: &Variant) -> Reply {
    let rules = variant.frozen();
    let plugin = |stamp: &noughts_host::PluginStamp| json!({ "name": stamp.name, "version": stamp.version, "options": stamp.options });
    Ok(Json(json!({
        "name": rules.name,
        "revision": revision_of(rules),
        "seats": variant.rules().seats(),
        "text": variant.explain(),
        "easy": variant.explain_simply(),
        "view": variant.game(Mark::X)?.view()?,
        "keys": rules.keys,
        "plugin": rules.plugin.as_ref().map(plugin),
        "house_rules": rules.house_rules.iter().map(plugin).collect::<Value>(),
        "toml": rules.to_toml(),
    })))
}

pub(super) async fn variants(visitor: Visitor) -> Reply {
    let entry = |listing: Listing| {
        let origin = match listing.origin {
            Origin::Preset => "preset",
            Origin::User(_) => "user",
            Origin::Bundled => "bundled",
        };
        json!({ "name": listing.name, "title": listing.title, "summary": listing.summary, "origin": origin })
    };
    let list = move |Visitor { app, group, .. }: &Visitor| {
        let library = app.shelf.library(group);
        let variants: Value = library.list().0.into_iter().map(entry).collect();
        Ok(Json(json!({ "variants": variants, "house_rules": library.house_rule_names() })))
    };
    visitor.run(list).await
}

pub(super) async fn schema(_: Visitor) -> Json<Value> {
    Json(noughts_host::schema())
}

pub(super) async fn named(visitor: Visitor, Path(name): Path<String>) -> Reply {
    visitor.run(move |Visitor { app, group, .. }| describe(&*app.shelf.named(group, &name)?)).await
}

pub(super) async fn sheet(visitor: Visitor, Path(name): Path<String>) -> Reply<Html<String>> {
    let draw = move |Visitor { app, group, .. }: &Visitor| {
        Ok(noughts_host::sheet(&*app.shelf.named(group, &name)?)?)
    };
    visitor.run(draw).await.map(Html)
}

pub(super) async fn preview(visitor: Visitor, Body(draft): Body<Draft>) -> Reply {
    visitor.run(|visitor| describe(&draft.load("New rules", visitor)?)).await
}

pub(super) async fn fairness(visitor: Visitor, Body(draft): Body<Draft>) -> Reply {
    visitor.app.rations.searches.take(visitor.who())?;
    let game = visitor.run(|visitor| Ok(draft.load("New rules", visitor)?.game(Mark::X)?)).await?;
    let seats = game.rules().seats();
    let search = move |budget: &_, seed| noughts_search::self_play(&game, budget, seed);
    let played = visitor.app.thinkers.think(FAIRNESS_TIME.min(visitor.app.limits.think_time), search).await?;
    Ok(Json(json!({
        "games": played.games,
        "wins": played.tally.wins[..seats],
        "draws": played.tally.draws,
        "mean_length": played.mean_length,
    })))
}

pub(super) async fn save_or_propose(visitor: Visitor, Body(draft): Body<Draft>) -> Reply {
    let save = |visitor: &Visitor| {
        let variant = draft.load("", visitor)?;
        Ok(Json(match visitor.caller {
            Caller::Host => json!({ "saved": visitor.group.save_preset(&variant)? }),
            Caller::Member(author) => json!({ "proposed": visitor.group.propose_preset(author, &variant)? }),
        }))
    };
    visitor.change(save).await
}

pub(super) async fn remove(visitor: Visitor, Path(name): Path<String>) -> Reply {
    visitor.require_host()?;
    visitor.change(move |visitor| done(visitor.group.remove_preset(&name))).await
}

pub(super) async fn proposal(visitor: Visitor, Path(id): Path<i64>) -> Reply {
    let show = move |Visitor { app, group, .. }: &Visitor| {
        describe(&*app.shelf.thawed(group, &group.proposal(id)?.rules)?)
    };
    visitor.run(show).await
}

pub(super) async fn approve(visitor: Visitor, Path(id): Path<i64>) -> Reply {
    visitor.require_host()?;
    visitor.change(move |visitor| Ok(Json(json!({ "saved": visitor.group.approve_proposal(id)? })))).await
}

pub(super) async fn drop_proposal(visitor: Visitor, Path(id): Path<i64>) -> Reply {
    visitor.change(move |visitor| done(visitor.group.drop_proposal(id, visitor.caller))).await
}
