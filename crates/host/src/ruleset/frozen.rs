//! Rules as they were resolved at one moment, for saved games and presets.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::keys::{KEYS, Key, NoneMeans, key};

/// Rules with nothing left to look up but plugins' bytes, so that no later edit changes them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frozen {
    /// What the game is called.
    pub name: String,
    /// Every key whose value is not the default of format 1, by its dotted name.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub keys: Map<String, Value>,
    /// The plugin that supplies the whole game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plugin: Option<PluginStamp>,
    /// The house rules, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<PluginStamp>,
    /// The rules that these extend, to say what differs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<Box<Frozen>>,
}

/// Exactly which plugin, with which options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PluginStamp {
    /// What the plugin calls itself.
    pub name: String,
    /// Its version.
    pub version: String,
    /// The SHA-256 of its file, in hexadecimal.
    pub sha256: String,
    /// The value of every option.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub options: Map<String, Value>,
}

impl Frozen {
    /// The one-sentence summary. It may be empty.
    pub fn summary(&self) -> &str {
        self.keys.get("summary").and_then(Value::as_str).unwrap_or_default()
    }

    /// The value of a key, set or default; null for none.
    pub fn value(&self, name: &str) -> &Value {
        let key = key(name);
        let is_free_text = key.is_some_and(|key| key.none_means == NoneMeans::Itself);
        match (self.keys.get(name), key) {
            (Some(value), _) if value == "none" && !is_free_text => &Value::Null,
            (Some(value), _) => value,
            (None, Some(key)) => &key.default,
            (None, None) => &Value::Null,
        }
    }

    /// Whether other rules have another value for this key.
    pub(crate) fn differs_in(&self, key: &Key, other: &Frozen) -> bool {
        match key.name {
            "name" => self.name != other.name,
            "plugin" => self.plugin != other.plugin,
            "house_rules" => self.house_rules != other.house_rules,
            name => self.value(name) != other.value(name),
        }
    }

    /// The keys that make other rules play differently, in alphabetical order.
    #[doc(hidden)]
    pub fn differences_in_play(&self, other: &Frozen) -> Vec<&'static str> {
        let differing = KEYS.iter().filter(|key| key.scope.bears_on_play() && self.differs_in(key, other));
        let mut names: Vec<&str> = differing.map(|key| key.name).collect();
        names.sort_unstable();
        names
    }
}
