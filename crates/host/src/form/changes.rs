//! How two sets of rules differ, and merging two edits of the same rules.

use serde::Serialize;
use serde_json::Map;

use super::wording::{NOTHING, in_words, label_of};
use crate::ruleset::frozen::{Frozen, PluginStamp};
use crate::ruleset::keys::{KEYS, Key};

/// One field that differs, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Change {
    /// What the form calls the field.
    pub label: &'static str,
    /// Its old value.
    pub before: String,
    /// Its new value.
    pub after: String,
}

/// Two edits of the same rules, as one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// They may not load, since changes to different keys can clash.
    pub rules: Frozen,
    /// The label of each field that both changed, differently. `rules` has the later edit's value.
    pub conflicts: Vec<&'static str>,
}

/// Each field that differs, in the order of the form.
pub fn changes(old: &Frozen, new: &Frozen) -> Vec<Change> {
    let differing = KEYS.iter().filter(|key| old.differs_in(key, new));
    differing
        .map(|key| Change { label: key.label, before: words(key, old), after: words(key, new) })
        .collect()
}

/// `current` and `edit` both came from `ancestor`. This makes the changes of both.
pub fn merge(ancestor: &Frozen, current: &Frozen, edit: &Frozen) -> Merged {
    let mut rules = Frozen { keys: Map::new(), ..edit.clone() };
    if edit.base == ancestor.base {
        rules.base.clone_from(&current.base);
    }
    let mut conflicts = Vec::new();
    for key in KEYS.iter() {
        let is_edited = ancestor.differs_in(key, edit);
        if is_edited && ancestor.differs_in(key, current) && current.differs_in(key, edit) {
            conflicts.push(key.label);
        }
        copy(key, if is_edited { edit } else { current }, &mut rules);
    }
    Merged { rules, conflicts }
}

fn copy(key: &Key, from: &Frozen, to: &mut Frozen) {
    match key.name {
        "name" => to.name.clone_from(&from.name),
        "plugin" => to.plugin.clone_from(&from.plugin),
        "house_rules" => to.house_rules.clone_from(&from.house_rules),
        name => to.keys.extend(from.keys.get(name).map(|value| (name.to_owned(), value.clone()))),
    }
}

fn words(key: &Key, rules: &Frozen) -> String {
    match key.name {
        "name" => rules.name.clone(),
        "plugin" => plugins_in_words(rules.plugin.as_slice()),
        "house_rules" => plugins_in_words(&rules.house_rules),
        name => in_words(Some(&key.kind), rules.value(name)),
    }
}

fn plugins_in_words(stamps: &[PluginStamp]) -> String {
    let describe = |stamp: &PluginStamp| {
        let mut parts = vec![format!("{} {}", label_of(&stamp.name), stamp.version)];
        for (name, value) in &stamp.options {
            parts.push(format!("{}: {}", label_of(name), in_words(None, value)));
        }
        parts.join(", ")
    };
    if stamps.is_empty() {
        NOTHING.into()
    } else {
        stamps.iter().map(describe).collect::<Vec<_>>().join("; ")
    }
}
