//! Rules as they were resolved at one moment, for saved games and presets.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::keys::{KEYS, Scope, toml_text};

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
        match (self.keys.get(name), super::keys::key(name)) {
            (Some(value), _) if value == "none" && name != "summary" => &Value::Null,
            (Some(value), _) => value,
            (None, Some(key)) => &key.default,
            (None, None) => &Value::Null,
        }
    }

    /// The rules in the ruleset language, with plugins by name.
    pub fn to_toml(&self) -> String {
        let mut text = format!("name = {}\n", toml_text(&self.name.as_str().into()));
        if let Some(plugin) = &self.plugin {
            text += &format!("plugin = {}\n", toml_text(&plugin.name.as_str().into()));
        }
        if !self.house_rules.is_empty() {
            let entry =
                |rule: &PluginStamp| serde_json::json!({ "plugin": rule.name, "options": rule.options });
            text += &format!("house_rules = {}\n", toml_text(&self.house_rules.iter().map(entry).collect()));
        }
        let keys = KEYS.iter().filter_map(|key| Some((key.name.to_owned(), self.keys.get(key.name)?)));
        let options = self
            .plugin
            .iter()
            .flat_map(|plugin| &plugin.options)
            .map(|(name, value)| (format!("options.{name}"), value));
        let mut current = String::new();
        for (path, value) in keys.chain(options) {
            let (section, name) = path.split_once('.').unwrap_or(("", &path));
            if section != current {
                text += &format!("\n[{section}]\n");
                current = section.into();
            }
            text += &format!("{name} = {}\n", toml_text(value));
        }
        text
    }

    /// A ruleset called `name` that extends `parent`, these rules, with every key there to switch on.
    pub fn starting_file(&self, name: &str, parent: &str) -> String {
        let mut text = format!(
            "# Remove the # before a key to change it. Each shows its present value, or an example\n\
             # where it has none. Then try `noughts check`, `rules`, `play` and `analyze` on this file.\n\n\
             name = {}\nsummary = \"\"\nextends = {}\n",
            toml_text(&name.into()),
            toml_text(&parent.into()),
        );
        let applies = |scope| scope == Scope::Table || (scope == Scope::Grid && self.plugin.is_none());
        let mut current = "";
        for key in KEYS.iter().filter(|key| applies(key.scope) || key.name.starts_with("about.")) {
            let Some((section, name)) = key.name.split_once('.') else { continue };
            if section != current {
                text += &format!("\n[{section}]\n");
                current = section;
            }
            let present = Some(self.value(key.name)).filter(|value| {
                key.scope != Scope::File && !value.is_null() && *value != &Value::Array(Vec::new())
            });
            let choices = match key.kind {
                super::kind::Kind::Choice { .. } => format!(" One of {}.", key.kind.expectation()),
                _ => String::new(),
            };
            text += &format!(
                "## {}{choices}\n# {name} = {}\n",
                key.help,
                toml_text(present.unwrap_or(&key.example))
            );
        }
        for (index, (name, value)) in
            self.plugin.iter().chain(&self.house_rules).flat_map(|plugin| &plugin.options).enumerate()
        {
            text += &format!(
                "{}# {name} = {}\n",
                if index == 0 { "\n[options]\n" } else { "" },
                toml_text(value)
            );
        }
        text
    }
}
