//! A chain of ruleset files merged into one, not yet checked as a whole.

use std::sync::Arc;

use serde_json::Value;

use super::entry::Entry;
use super::keys::{Scope, key};
use crate::error::Place;
use crate::files::{Location, PluginFile};

/// Where a plugin's bytes are. They are read only when the variant is played.
#[derive(Clone)]
pub(crate) enum PluginSource {
    File(Location),
    Loaded(Arc<PluginFile>),
}

/// A plugin that a ruleset names.
#[derive(Clone)]
pub(crate) struct PluginUse {
    pub(crate) source: PluginSource,
    pub(crate) options: Vec<Entry>,
    pub(crate) place: Option<Place>,
}

#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub(crate) name: String,
    pub(crate) is_preset: bool,
    /// Every key that was set, options included, in the order in which each was last set.
    pub(crate) entries: Vec<Entry>,
    pub(crate) plugin: Option<PluginUse>,
    pub(crate) house_rules: Vec<PluginUse>,
    /// The rules that these extend, to say what differs.
    pub(crate) base: Option<Box<Draft>>,
}

impl Draft {
    /// The start of a ruleset that extends this one.
    pub(crate) fn inherited(self) -> Draft {
        let base = Draft { base: None, is_preset: false, ..self };
        let mut draft = base.clone();
        draft.entries.retain(|entry| key(&entry.key).is_none_or(|key| key.scope != Scope::File));
        Draft { base: Some(Box::new(base)), ..draft }
    }

    /// Tables merge, and everything else replaces.
    pub(crate) fn set(&mut self, mut entry: Entry) {
        if let Some(index) = self.entries.iter().position(|earlier| earlier.key == entry.key)
            && let (Value::Object(mut merged), Value::Object(table)) =
                (self.entries.remove(index).value, &mut entry.value)
        {
            merged.append(table);
            *table = merged;
        }
        self.entries.push(entry);
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == name)
    }

    /// The value of a key, set or default.
    pub(crate) fn value(&self, name: &str) -> &Value {
        self.get(name)
            .map(|entry| &entry.value)
            .or_else(|| key(name).map(|key| &key.default))
            .unwrap_or(&Value::Null)
    }

    /// Whether a key has its default value, set or not.
    pub(crate) fn has_default(&self, name: &str) -> bool {
        key(name).is_some_and(|key| *self.value(name) == key.default)
    }

    /// The keys of one scope that have a value, as a table for each section.
    pub(crate) fn sections(&self, scope: Scope) -> Value {
        let mut sections = serde_json::json!({});
        for entry in &self.entries {
            if !entry.value.is_null() && key(&entry.key).is_some_and(|key| key.scope == scope) {
                let slot = entry.key.split('.').fold(&mut sections, |table, name| &mut table[name]);
                *slot = entry.value.clone();
            }
        }
        sections
    }

    pub(crate) fn options(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.key.starts_with("options."))
    }

    /// Options belong to their plugins, so they go when those are replaced.
    pub(crate) fn clear_options(&mut self) {
        self.entries.retain(|entry| !entry.key.starts_with("options."));
    }

    pub(crate) fn involves_plugins(&self) -> bool {
        self.plugin.is_some() || !self.house_rules.is_empty()
    }
}
