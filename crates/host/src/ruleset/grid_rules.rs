//! From a draft's keys to checked grid rules, with each problem placed in its file.

use std::sync::Arc;

use noughts_core::engine::{Engine, Problem, Settings};
use noughts_core::grid::Spec;
use serde_json::json;

use super::draft::Draft;
use super::entry::Entry;
use super::keys::{KEYS, Scope};
use crate::error::{Diagnostic, MOST_SHOWN};

/// The rules, if the keys agree with each other. Their problems are added to `mistakes`.
pub(crate) fn check_grid(draft: &Draft, mistakes: &mut Vec<Diagnostic>) -> Option<Engine> {
    let settings = match read_settings(draft) {
        Ok(settings) => settings,
        Err(cause) => {
            mistakes.push(Diagnostic::new(cause.to_string(), ""));
            return None;
        }
    };
    if let Some(rule) = draft.house_rules.first() {
        if draft.value("board.size") == "unbounded" {
            let message = "`house_rules` cannot be combined with an unbounded `board.size`";
            let help = "house rules see the whole board, so give it a size";
            mistakes.push(Diagnostic::new(message, help).at(rule.place.clone()).about("house_rules"));
        }
        mistakes.extend(too_new_for_house_rules(draft, &settings));
    }
    match Engine::new(settings) {
        Ok(engine) => Some(engine),
        Err(problems) => {
            report(&problems, draft, mistakes);
            None
        }
    }
}

/// A house rule is promised keys with only the values that a [`Spec`] has.
fn too_new_for_house_rules(draft: &Draft, settings: &Settings) -> Vec<Diagnostic> {
    let understood = Spec::round_trip(settings);
    if understood == *settings {
        return Vec::new();
    }
    let stated = json!(settings);
    let understood = json!(understood);
    let mut clashes = Vec::new();
    for key in KEYS.iter().filter(|key| key.scope == Scope::Grid) {
        let pointer = format!("/{}", key.name.replace('.', "/"));
        if stated.pointer(&pointer) != understood.pointer(&pointer) {
            let message = format!("`house_rules` cannot be combined with this value of `{}`", key.name);
            let help = "a house rule would not understand it; change the value, or set house_rules = []";
            let place = draft.get(key.name).and_then(|entry| entry.place.clone());
            clashes.push(Diagnostic::new(message, help).at(place).about(key.name));
        }
    }
    clashes
}

/// A warning about a key that is set and has no effect.
pub(crate) fn idle_key_notice(draft: &Draft) -> Option<String> {
    let is_idle = !draft.has_default("pieces.then") && draft.get("pieces.limit").is_none();
    is_idle.then(|| "`pieces.then` does nothing until `pieces.limit` is set".into())
}

fn read_settings(draft: &Draft) -> serde_json::Result<Settings> {
    let mut sections = draft.sections(Scope::Grid);
    if draft.value("board.size") == "unbounded" {
        sections["board"]["size"] = json!([]);
    }
    serde_json::from_value(sections)
}

fn report(problems: &[Problem], draft: &Draft, mistakes: &mut Vec<Diagnostic>) {
    // A key that could not be read fell back to another value; what follows from that is noise.
    let unread: Vec<String> = mistakes.iter().filter_map(|mistake| mistake.key.clone()).collect();
    let is_noise = |problem: &Problem| unread.iter().any(|key| problem.keys.contains(&key.as_str()));
    for (index, problem) in problems.iter().filter(|problem| !is_noise(problem)).enumerate() {
        let culprit = culprit(problem, draft);
        let key = culprit.map_or(problem.keys[0], |entry| &entry.key);
        // Finding an item means searching its list, so those of thousands that are only counted get no place.
        let place = culprit.filter(|_| index < MOST_SHOWN).and_then(|entry| match &problem.item {
            Some(item) => entry.place_of(item),
            None => entry.place.clone(),
        });
        mistakes.push(Diagnostic::new(&problem.message, &problem.help).at(place).about(key));
    }
}

/// The entry to point at: the likeliest one in the file that brought the keys together.
fn culprit<'a>(problem: &Problem, draft: &'a Draft) -> Option<&'a Entry> {
    let mut involved = problem.keys.iter().filter_map(|key| draft.get(key));
    if problem.item.is_some() {
        return involved.next();
    }
    let file_of = |entry: &Entry| entry.place.as_ref().map(|place| Arc::as_ptr(&place.source));
    let newest = draft.entries.iter().rfind(|entry| problem.keys.contains(&entry.key.as_str()))?;
    involved.find(|entry| file_of(entry) == file_of(newest))
}
