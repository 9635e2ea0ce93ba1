//! Following `extends` from file to file.

use std::path::Path;

use noughts_core::text::excerpt;
use serde_json::Value;

use super::draft::{Draft, PluginSource, PluginUse};
use super::file::{Entry, RulesetFile};
use crate::error::{Diagnostic, Error};
use crate::library::{Found, Library, Location, Reach};

/// The longest chain of `extends`.
pub(crate) const DEEPEST_CHAIN: usize = 32;
/// The most house rules on one game.
pub(crate) const MOST_HOUSE_RULES: usize = 16;

/// Merges files into a [`Draft`], noting every mistake on the way.
pub(crate) struct Resolver<'a> {
    library: &'a Library,
    chain: Vec<Location>,
    pub(crate) mistakes: Vec<Diagnostic>,
    pub(crate) notices: Vec<String>,
    /// Part of the chain is missing, so the whole cannot be judged.
    pub(crate) incomplete: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(library: &'a Library) -> Self {
        Resolver { library, chain: Vec::new(), mistakes: Vec::new(), notices: Vec::new(), incomplete: false }
    }

    /// The variant that a name or a path stands for.
    pub(crate) fn variant(&mut self, wanted: &str, reach: &Reach) -> Result<Draft, Error> {
        match self.library.find(wanted, reach, self.chain.last(), &mut self.notices)? {
            Found::Preset(frozen) => {
                Ok(Draft { is_preset: true, ..self.library.thaw_draft(&frozen, &mut self.notices)? })
            }
            Found::File(location) if location.is_plugin() => self.library.draft_around_plugin(&location),
            Found::File(location) => self.located(location),
        }
    }

    pub(crate) fn located(&mut self, location: Location) -> Result<Draft, Error> {
        if let Some(start) = self.chain.iter().position(|earlier| earlier.is_same_file(&location)) {
            let circle: Vec<String> =
                self.chain[start..].iter().chain([&location]).map(Location::label).collect();
            let message = format!("`extends` goes round in a cycle: {}", circle.join(" extends "));
            return Err(Error::Unavailable(message + "; make one of them extend something else"));
        }
        if self.chain.len() >= DEEPEST_CHAIN {
            let message = format!("`extends` may go at most {DEEPEST_CHAIN} files deep; merge some of them");
            return Err(Error::Unavailable(message));
        }
        let file = location.parse()?;
        self.chain.push(location.clone());
        let draft = self.file(file, &location.stem(), &location.reach());
        self.chain.pop();
        Ok(draft)
    }

    pub(crate) fn file(&mut self, file: RulesetFile, default_name: &str, reach: &Reach) -> Draft {
        let mut draft = Draft::default();
        self.incomplete |=
            file.is_partial || file.mistakes.iter().any(|mistake| mistake.key.as_deref() == Some("extends"));
        if let (Some(parent), Some(entry)) = (file.text("extends"), file.get("extends")) {
            match self.variant(parent, reach) {
                Ok(parent) => draft = parent.inherited(),
                Err(error) => self.report(error, entry),
            }
        }
        draft.name = default_name.into();
        self.apply(&mut draft, file, reach);
        draft
    }

    /// Applies `--set KEY=VALUE` flags.
    pub(crate) fn assign(&mut self, draft: &mut Draft, assignments: &[String], reach: &Reach) {
        if draft.base.is_none() && !assignments.is_empty() {
            draft.base = Some(Box::new(draft.clone()));
        }
        for assignment in assignments {
            let file = RulesetFile::from_assignment(assignment);
            if let Some(entry) = file.get("extends") {
                let mistake =
                    Diagnostic::new("`extends` cannot be set here", "name that variant in place of this one");
                self.mistakes.push(mistake.at(entry.place.clone()).about("extends"));
            }
            self.apply(draft, file, reach);
        }
    }

    fn apply(&mut self, draft: &mut Draft, file: RulesetFile, reach: &Reach) {
        if let Some(name) = file.text("name") {
            draft.name = name.into();
        }
        self.mistakes.extend(file.mistakes);
        let (plugins, plain): (Vec<Entry>, Vec<Entry>) = file
            .entries
            .into_iter()
            .partition(|entry| matches!(entry.key.as_str(), "plugin" | "house_rules"));
        for entry in plugins {
            let named = entry.value.as_array().map_or(&[][..], Vec::as_slice);
            if entry.key == "plugin" || named.is_empty() {
                // Inherited options belong to the plugins that are being replaced.
                draft.entries.retain(|entry| !entry.key.starts_with("options."));
            }
            if entry.key == "plugin" {
                draft.plugin =
                    entry.value.as_str().and_then(|name| self.plugin(name, &Value::Null, &entry, reach));
            } else if named.is_empty() {
                draft.house_rules.clear();
            } else if draft.house_rules.len() + named.len() > MOST_HOUSE_RULES {
                self.report(
                    Error::Unavailable(format!(
                        "a game can have at most {MOST_HOUSE_RULES} house rules; drop some"
                    )),
                    &entry,
                );
            } else {
                for rule in named {
                    let name = rule["plugin"].as_str().unwrap_or_default();
                    draft.house_rules.extend(self.plugin(name, &rule["options"], &entry, reach));
                }
            }
        }
        let is_kept =
            |entry: &Entry| !matches!(entry.key.as_str(), "format" | "name" | "extends" | "aliases");
        plain.into_iter().filter(is_kept).for_each(|entry| draft.set(entry));
    }

    fn plugin(&mut self, name: &str, options: &Value, entry: &Entry, reach: &Reach) -> Option<PluginUse> {
        let place = entry.place_of(name);
        let location = self.library.find_plugin(name, reach);
        let location = location
            .map_err(|error| self.report(error, &Entry { place: place.clone(), ..entry.clone() }))
            .ok()?;
        let option = |(name, value): (&String, &Value)| Entry {
            key: format!("options.{name}"),
            value: value.clone(),
            place: entry.place.clone(),
        };
        let options = options.as_object().into_iter().flatten().map(option).collect();
        Some(PluginUse { source: PluginSource::File(location), options, place })
    }

    /// Notes that what `entry` names could not be loaded.
    fn report(&mut self, error: Error, entry: &Entry) {
        self.incomplete = true;
        match error {
            Error::Unavailable(sentence) => {
                let fallback = "check the spelling; a path starts from the folder of this file";
                let (message, help) = sentence.split_once("; ").unwrap_or((&sentence, fallback));
                self.mistakes.push(Diagnostic::new(message, help).at(entry.place.clone()).about(&entry.key));
            }
            other => self.mistakes.extend(other.into_diagnostics()),
        }
    }
}

/// Whether this is meant as a path and not as a name.
pub(crate) fn is_path(wanted: &str) -> bool {
    let extension = Path::new(wanted).extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("toml")
        || extension.eq_ignore_ascii_case("wasm")
        || wanted.contains(['/', '\\'])
}

pub(crate) fn path_refused(wanted: &str) -> Error {
    Error::Unavailable(format!(
        "`{}` is a path, and only names can be used here; name a bundled or installed one",
        excerpt(wanted)
    ))
}
