//! Reading and trying rules.

use std::collections::BTreeMap;
use std::time::Duration;

use axum::Json;
use axum::extract::Path;
use axum::response::Html;
use noughts_club::{LONGEST_NAME, revision_of};
use noughts_core::picture::Picture;
use noughts_core::{Level, Mark, Rules as _, Seat, View};
use noughts_host::form::{Form, PluginForm};
use noughts_host::{PluginStamp, RulesText, Variant};
use noughts_search::analysis::{Method, assess};
use serde::Serialize;
use serde_json::{Map, Value};

use super::replies::JsonText;
use crate::drafts::{Draft, referenced};
use crate::refusal::Reply;
use crate::request::Body;
use crate::visitor::Visitor;

const FAIRNESS_TIME: Duration = Duration::from_secs(1);
/// What a draft is called until it has a name.
const UNNAMED: &str = "New rules";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Rules {
    name: String,
    revision: String,
    seats: usize,
    has_chance: bool,
    has_secrets: bool,
    text: RulesText,
    easy: RulesText,
    picture: Picture,
    /// For other programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    view: Option<View>,
    keys: Map<String, Value>,
    /// The squares of each range and region among the keys.
    ranges: BTreeMap<String, Vec<String>>,
    plugin: Option<Plugin>,
    house_rules: Vec<Plugin>,
    toml: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Plugin {
    name: String,
    version: String,
    options: Map<String, Value>,
    form: PluginForm,
}

impl Rules {
    pub(super) fn of(variant: &Variant) -> Reply<Rules> {
        let rules = variant.frozen();
        let stamps = rules.plugin.iter().chain(&rules.house_rules).cloned();
        let mut plugins =
            stamps.zip(variant.plugin_forms()).map(|(PluginStamp { name, version, options, .. }, form)| {
                Plugin { name, version, options, form }
            });
        let picture = variant.game(Mark::X)?.picture()?;
        Ok(Rules {
            name: rules.name.clone(),
            revision: revision_of(rules),
            seats: variant.rules().seats(),
            has_chance: variant.has_chance(),
            has_secrets: variant.rules().has_secrets(),
            text: variant.explain(),
            easy: variant.explain_simply(),
            view: picture.to_view(),
            picture,
            keys: rules.keys.clone(),
            ranges: variant.ranges(),
            plugin: rules.plugin.as_ref().and_then(|_| plugins.next()),
            house_rules: plugins.collect(),
            toml: rules.to_toml(),
        })
    }
}

pub(super) fn describe(variant: &Variant) -> Reply<JsonText> {
    JsonText::of(&Rules::of(variant)?)
}

pub(super) async fn schema(_: Visitor) -> Json<Value> {
    Json(noughts_host::schema())
}

pub(super) async fn form(_: Visitor) -> Json<Form> {
    Json(Form::new(LONGEST_NAME))
}

pub(super) async fn house_rule(visitor: Visitor, Path(name): Path<String>) -> Reply<Json<PluginForm>> {
    visitor.run_heavy(move |visitor| Ok(Json(visitor.app.variants.games().house_rule_form(&name)?))).await
}

pub(super) async fn named(visitor: Visitor, Path(name): Path<String>) -> Reply<JsonText> {
    visitor.run_heavy(move |visitor| describe(&referenced(&name, visitor)?.variant)).await
}

pub(super) async fn sheet(visitor: Visitor, Path(name): Path<String>) -> Reply<Html<String>> {
    let draw = move |visitor: &Visitor| Ok(noughts_host::sheet(&referenced(&name, visitor)?.variant)?);
    visitor.run_heavy(draw).await.map(Html)
}

pub(super) async fn preview(visitor: Visitor, Body(draft): Body<Draft>) -> Reply<JsonText> {
    visitor.run_heavy(|visitor| describe(&draft.load(UNNAMED, visitor)?.variant)).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Fairness {
    games: u64,
    /// By seat.
    wins: Vec<u64>,
    draws: u64,
    mean_length: f64,
    /// The shares mean nothing.
    too_few: bool,
    #[cfg_attr(test, ts(type = r#""too-few" | "drawn" | "endless" | "favours" | "even" | "unclear""#))]
    verdict: &'static str,
    favours: Option<Seat>,
    /// The verdict, as a sentence.
    text: String,
    /// What the solver has proved, as a sentence.
    solved: Option<String>,
}

pub(super) async fn fairness(visitor: Visitor, Body(draft): Body<Draft>) -> Reply<Json<Fairness>> {
    visitor.app.rate_limits.searches.take(visitor.who())?;
    let load = |visitor: &Visitor| {
        let variant = draft.load(UNNAMED, visitor)?.variant;
        Ok((variant.game(Mark::X)?, visitor.app.searches.computers.fresh(&variant)))
    };
    let (game, computer) = visitor.run_heavy(load).await?;
    game.require_listable()?;
    let seats = game.rules().seats();
    let search = move |budget: &_, seed| {
        assess(&[computer.design(game)], Method { level: Level::Hard, is_thorough: false, seed }, budget)
    };
    let time = FAIRNESS_TIME.min(visitor.app.limits.think_time);
    let report = visitor.app.searches.run_for(visitor.who(), time, search).await?.remove(0);
    let played = report.results.self_play;
    let verdict = report.results.verdict();
    Ok(Json(Fairness {
        games: played.games,
        wins: played.tally.wins[..seats].into(),
        draws: played.tally.draws,
        mean_length: played.mean_length,
        too_few: report.results.are_too_few(),
        verdict: verdict.word(),
        favours: verdict.favoured(),
        text: report.results.verdict_in_words(),
        solved: report.value_in_words(),
    }))
}
