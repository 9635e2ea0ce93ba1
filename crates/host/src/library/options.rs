//! Checking a ruleset's options against those that its plugins declare.

use std::sync::Arc;

use noughts_core::text::{excerpt, list};
use serde_json::{Map, Value};

use crate::error::{Diagnostic, nearest};
use crate::plugin::{Chosen, Plugin};
use crate::ruleset::draft::{Draft, PluginUse};
use crate::ruleset::entry::Entry;
use crate::ruleset::kind::is_none;

/// The defaults, then the options given with the plugin, then those of `[options]`.
pub(super) fn choose_options(
    plugin: Arc<Plugin>,
    used: &PluginUse,
    draft: &Draft,
    mistakes: &mut Vec<Diagnostic>,
) -> Chosen {
    let mut options = Map::new();
    for declared in &plugin.about.options {
        let path = format!("options.{}", declared.name);
        let given = draft.get(&path).or_else(|| used.options.iter().find(|entry| entry.key == path));
        let value = match given {
            None => declared.default.clone(),
            Some(entry) => match entry.read_as(&declared.kind, &declared.default) {
                Ok(value) => value,
                // It is read first, since a plugin may have a choice called "none".
                Err(_) if is_none(&entry.value) => declared.default.clone(),
                Err(found) => {
                    mistakes.extend(found);
                    Value::Null
                }
            },
        };
        options.insert(declared.name.clone(), value);
    }
    let chosen = Chosen { plugin, options, place: used.place.clone() };
    mistakes.extend(used.options.iter().filter_map(|option| unknown_option(option, &[&chosen])));
    chosen
}

/// The mistake, if none of these plugins has the option.
pub(super) fn unknown_option(option: &Entry, plugins: &[&Chosen]) -> Option<Diagnostic> {
    let name = option.key.strip_prefix("options.")?;
    let known: Vec<&str> =
        plugins.iter().flat_map(|chosen| chosen.options.keys()).map(String::as_str).collect();
    if known.contains(&name) {
        return None;
    }
    let help = match nearest(name, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "no plugin here takes options; remove it".into(),
        None => format!("the options are {}", list(known, "and")),
    };
    let message = format!("there is no option `{}`", excerpt(name));
    Some(Diagnostic::new(message, help).at(option.place.clone()).about(&option.key))
}
