use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::{About, Seat};

/// What a plugin is asked to play: its options, and for a house rule the ruleset beneath it.
#[derive(Clone, Debug, Deserialize)]
pub struct Settings {
    options: BTreeMap<String, Value>,
    marks: Vec<String>,
    #[serde(default)]
    keys: BTreeMap<String, Value>,
}

impl Settings {
    /// The default options, with X moving first. For tests.
    pub fn defaults(about: &About) -> Settings {
        Settings {
            options: about.defaults().map(|(name, value)| (name.into(), value.clone())).collect(),
            marks: ["X", "O", "Y", "Z"].map(String::from).into(),
            keys: BTreeMap::new(),
        }
    }

    /// Sets an option. For tests.
    pub fn with_option(mut self, name: &str, value: impl Into<Value>) -> Settings {
        self.options.insert(name.into(), value.into());
        self
    }

    /// Sets a ruleset key. For tests.
    pub fn with_key(mut self, key: &str, value: impl Into<Value>) -> Settings {
        self.keys.insert(key.into(), value.into());
        self
    }

    /// An option declared with [`About::integer`].
    pub fn integer(&self, name: &str) -> i64 {
        self.option(name, Value::as_i64)
    }

    /// An option declared with [`About::boolean`].
    pub fn boolean(&self, name: &str) -> bool {
        self.option(name, Value::as_bool)
    }

    /// An option declared with [`About::choice`].
    pub fn choice(&self, name: &str) -> &str {
        self.option(name, Value::as_str)
    }

    /// The letter that `seat` plays with. People keep their letter from game to game, so the
    /// first seat is not always X.
    pub fn mark(&self, seat: Seat) -> &str {
        &self.marks[seat.index()]
    }

    /// A resolved key of the ruleset beneath a house rule, such as `line.length`; null if unset.
    /// `board.size` is always a list of numbers.
    pub fn key(&self, key: &str) -> &Value {
        self.keys.get(key).unwrap_or(&Value::Null)
    }

    fn option<'a, T>(&'a self, name: &str, read: impl Fn(&'a Value) -> Option<T>) -> T {
        let value = self.options.get(name).and_then(read);
        value.unwrap_or_else(|| panic!("`about` declares no option `{name}` of this type"))
    }
}
