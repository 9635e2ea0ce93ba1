//! Reading, trying, proposing and saving rules.

use std::time::Duration;

use axum::Json;
use axum::extract::Path;
use axum::response::Html;
use noughts_club::{Caller, revision_of};
use noughts_core::{Mark, Rules, View};
use noughts_host::{Listing, Origin, PluginStamp, RulesText, Variant};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{JsonText, done};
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

/// `Rules` in `docs/routes.md`.
#[derive(Serialize)]
struct Description<'a> {
    name: &'a str,
    revision: String,
    seats: usize,
    text: RulesText,
    easy: RulesText,
    view: View,
    keys: Value,
    plugin: Option<Value>,
    house_rules: Vec<Value>,
    toml: String,
}

pub(super) fn describe(variant: &Variant) -> Reply<JsonText> {
    let rules = variant.frozen();
    let plugin = |stamp: &PluginStamp| json!({ "name": stamp.name, "version": stamp.version, "options": stamp.options });
    JsonText::of(&Description {
        name: &rules.name,
        revision: revision_of(rules),
        seats: variant.rules().seats(),
        text: variant.explain(),
        easy: variant.explain_simply(),
        view: variant.game(Mark::X)?.view()?,
        keys: json!(rules.keys),
        plugin: rules.plugin.as_ref().map(plugin),
        house_rules: rules.house_rules.iter().map(plugin).collect(),
        toml: rules.to_toml(),
    })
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

pub(super) async fn named(visitor: Visitor, Path(name): Path<String>) -> Reply<JsonText> {
    visitor.run_heavy(move |Visitor { app, group, .. }| describe(&*app.shelf.named(group, &name)?)).await
}

pub(super) async fn sheet(visitor: Visitor, Path(name): Path<String>) -> Reply<Html<String>> {
    let draw = move |Visitor { app, group, .. }: &Visitor| {
        Ok(noughts_host::sheet(&*app.shelf.named(group, &name)?)?)
    };
    visitor.run_heavy(draw).await.map(Html)
}

pub(super) async fn preview(visitor: Visitor, Body(draft): Body<Draft>) -> Reply<JsonText> {
    visitor.run_heavy(|visitor| describe(&draft.load("New rules", visitor)?)).await
}

pub(super) async fn fairness(visitor: Visitor, Body(draft): Body<Draft>) -> Reply {
    visitor.app.rations.searches.take(visitor.who())?;
    let game = visitor.run_heavy(|visitor| Ok(draft.load("New rules", visitor)?.game(Mark::X)?)).await?;
    game.require_listable()?;
    let seats = game.rules().seats();
    let search = move |budget: &_, seed| noughts_search::self_play(&game, budget, seed);
    let time = FAIRNESS_TIME.min(visitor.app.limits.think_time);
    let played = visitor.app.thinkers.think_for(visitor.who(), time, search).await?;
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
        visitor.group.check_preset_name(variant.name())?;
        let reply = match visitor.caller {
            Caller::Host => json!({ "saved": visitor.group.save_preset(&variant)? }),
            Caller::Member(author) => json!({ "proposed": visitor.group.propose_preset(author, &variant)? }),
        };
        visitor.announce();
        Ok(Json(reply))
    };
    visitor.run_heavy(save).await
}

pub(super) async fn remove(visitor: Visitor, Path(name): Path<String>) -> Reply {
    visitor.require_host()?;
    visitor.change(move |visitor| done(visitor.group.remove_preset(&name))).await
}

pub(super) async fn proposal(visitor: Visitor, Path(id): Path<i64>) -> Reply<JsonText> {
    let show = move |Visitor { app, group, .. }: &Visitor| {
        describe(&*app.shelf.thawed(group, &group.proposal(id)?.rules)?)
    };
    visitor.run_heavy(show).await
}

pub(super) async fn approve(visitor: Visitor, Path(id): Path<i64>) -> Reply {
    visitor.require_host()?;
    visitor.change(move |visitor| Ok(Json(json!({ "saved": visitor.group.approve_proposal(id)? })))).await
}

pub(super) async fn drop_proposal(visitor: Visitor, Path(id): Path<i64>) -> Reply {
    visitor.change(move |visitor| done(visitor.group.drop_proposal(id, visitor.caller))).await
}
