//! The fields of the form, from the table of keys and from plugins' options.

use noughts_core::Mark;
use noughts_core::text::capital;
use serde::Serialize;
use serde_json::Value;

use super::wording::{in_words, label_of};
use crate::error::Error;
use crate::library::{Library, Reach};
use crate::plugin::{Plugin, PluginKind};
use crate::ruleset::draft::PluginSource;
use crate::ruleset::keys::{KEYS, Key, Scope};
use crate::ruleset::kind::{Kind, LONGEST_TEXT};
use crate::variant::Variant;

/// The fields of one section of a ruleset.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FieldGroup {
    /// Empty for the keys that are in no section.
    pub title: String,
    /// In the order of the manual.
    pub fields: Vec<Field>,
}

/// One key, or one option of a plugin.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Field {
    /// Such as `line.length` or `options.pairs`.
    pub key: String,
    /// What to call it.
    pub label: String,
    /// What it does.
    pub help: String,
    /// How it is filled in.
    pub input: Input,
    /// Its value where a ruleset gives none.
    pub default: Value,
    /// What leaving it empty means, in words.
    pub if_empty: String,
    /// It describes the rules, so it changes no game and is not inherited.
    pub describes: bool,
    /// It does not apply when a plugin supplies the whole game.
    pub needs_grid: bool,
}

/// How a field is filled in.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/routes.md describes each")]
pub enum Input {
    Switch,
    Number,
    Numbers,
    Choice { choices: Vec<Choice> },
    Text { longest: usize },
    Lines,
    Size,
    Squares,
    Shapes,
    Marks { marks: Vec<String> },
}

/// One of the values of a choice.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// As a ruleset has it.
    pub value: String,
    /// What to call it.
    pub label: String,
}

/// What a plugin says of itself, and its options.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PluginForm {
    /// One sentence. It may be empty.
    pub summary: String,
    /// One for each option.
    pub fields: Vec<Field>,
}

/// Every key that a form offers, by section. The name and the plugins are asked for separately.
pub fn field_groups() -> Vec<FieldGroup> {
    let mut groups: Vec<FieldGroup> = Vec::new();
    for key in KEYS.iter().filter(|key| is_offered(key)) {
        let title = key.name.split_once('.').map_or_else(String::new, |(section, _)| capital(section));
        let field = field_of(key);
        match groups.last_mut() {
            Some(group) if group.title == title => group.fields.push(field),
            _ => groups.push(FieldGroup { title, fields: vec![field] }),
        }
    }
    groups
}

pub(super) fn is_offered(key: &Key) -> bool {
    key.name == "summary" || key.name.contains('.')
}

fn field_of(key: &Key) -> Field {
    Field {
        key: key.name.into(),
        label: key.label.into(),
        help: key.help.into(),
        input: input_for(&key.kind),
        default: key.default.clone(),
        if_empty: in_words(Some(&key.kind), &key.unset()),
        describes: key.scope == Scope::File,
        needs_grid: key.scope == Scope::Grid,
    }
}

fn input_for(kind: &Kind) -> Input {
    let choice = |value: &String| Choice { value: value.clone(), label: label_of(value) };
    match kind {
        Kind::Boolean => Input::Switch,
        Kind::Integer { .. } => Input::Number,
        Kind::Placements => Input::Numbers,
        Kind::Choice { choices } => Input::Choice { choices: choices.iter().map(choice).collect() },
        Kind::Text | Kind::NumberOrText => Input::Text { longest: LONGEST_TEXT },
        Kind::Texts | Kind::HouseRules => Input::Lines,
        Kind::Size => Input::Size,
        Kind::Cells => Input::Squares,
        Kind::Shapes => Input::Shapes,
        Kind::CellsByMark => Input::Marks { marks: Mark::ALL.map(|mark| mark.to_string()).into() },
    }
}

impl PluginForm {
    fn of(plugin: &Plugin) -> PluginForm {
        let fields = plugin.about.options.iter().map(|option| Field {
            key: format!("options.{}", option.name),
            label: label_of(&option.name),
            help: option.help.clone(),
            input: input_for(&option.kind),
            default: option.default.clone(),
            if_empty: in_words(Some(&option.kind), &option.default),
            describes: false,
            needs_grid: false,
        });
        PluginForm { summary: plugin.about.summary.clone(), fields: fields.collect() }
    }
}

impl Variant {
    /// The form of the plugin that supplies the game, or else of each house rule, in order.
    #[doc(hidden)]
    pub fn plugin_forms(&self) -> Vec<PluginForm> {
        self.plugins().iter().map(|chosen| PluginForm::of(&chosen.plugin)).collect()
    }
}

impl Library {
    /// The form of a bundled or installed house rule.
    #[doc(hidden)]
    pub fn house_rule_form(&self, name: &str) -> Result<PluginForm, Error> {
        let source = PluginSource::File(self.find_plugin(name, &Reach::Names)?);
        let plugin = self.load_plugin(&source, PluginKind::HouseRule)?;
        Ok(PluginForm::of(&plugin))
    }
}
