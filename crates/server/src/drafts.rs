//! Rules that a browser sends or points to, and what saving them would do. Everything here blocks.

use std::sync::Arc;

use noughts_club::{Error, Revision, revision_of};
use noughts_core::text::excerpt;
use noughts_host::form::{Edit, merge};
use noughts_host::{Frozen, Variant, plain_name};
use serde::Deserialize;

use crate::refusal::{Refusal, Reply};
use crate::visitor::Visitor;

/// A ruleset from a browser.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Draft {
    Ruleset(toml::Table),
    Toml(String),
    Form(FilledForm),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FilledForm {
    /// A reference to the rules that the form started from.
    start: String,
    #[serde(flatten)]
    edit: Edit,
}

/// What a reference to rules stands for.
pub(crate) struct Referenced {
    pub(crate) variant: Arc<Variant>,
    /// The preset that an edit of these rules would be changing, as it was then.
    ancestor: Option<Frozen>,
    is_proposal: bool,
}

fn no_such_rules() -> Refusal {
    Refusal::not_found("There are no such rules here. They may have been removed.")
}

/// The club's own words for these errors speak of tables and of commands.
pub(crate) fn about_presets(error: Error) -> Refusal {
    match error {
        Error::Stale => Refusal::stale("Someone has just changed the rules with this name. Look again."),
        Error::NotFound(_) => no_such_rules(),
        other => other.into(),
    }
}

/// Finds `presets/NAME/NUMBER`, `proposals/ID`, `tournaments/ID/NUMBER`, `games/NAME` or a plain name.
pub(crate) fn referenced(reference: &str, Visitor { app, group, .. }: &Visitor) -> Reply<Referenced> {
    let parts: Vec<&str> = reference.split('/').collect();
    let malformed = |_| no_such_rules();
    match parts[..] {
        ["presets", name, number] => {
            let rules =
                group.revision(name, Some(number.parse().map_err(malformed)?)).map_err(about_presets)?.rules;
            Ok(Referenced {
                variant: app.variants.thawed(group, &rules)?,
                ancestor: Some(rules),
                is_proposal: false,
            })
        }
        ["proposals", id] => {
            let record = group.proposal_record(id.parse().map_err(malformed)?)?;
            let variant = app.variants.thawed(group, &record.proposed.rules)?;
            Ok(Referenced { variant, ancestor: record.ancestor, is_proposal: true })
        }
        ["tournaments", id, number] => {
            let rules =
                group.tournament(id.parse().map_err(malformed)?).rules(number.parse().map_err(malformed)?)?;
            Ok(Referenced {
                variant: app.variants.thawed(group, &rules)?,
                ancestor: None,
                is_proposal: false,
            })
        }
        ["games", name] if !app.variants.games().has(name) => Err(no_such_rules()),
        _ => Ok(Referenced {
            variant: app.variants.named(group, reference)?,
            ancestor: None,
            is_proposal: false,
        }),
    }
}

/// Rules that load, and the preset that they are an edit of, as it was when the edit began.
pub(crate) struct Candidate {
    pub(crate) variant: Arc<Variant>,
    pub(crate) ancestor: Option<Frozen>,
}

fn is_same_name(one: &str, other: &str) -> bool {
    plain_name(one) == plain_name(other)
}

impl Draft {
    /// `name` is for a draft that gives none. An edit of a preset comes out as it would be saved.
    pub(crate) fn load(self, name: &str, visitor: &Visitor) -> Reply<Candidate> {
        let text = match self {
            Draft::Form(form) => return form.load(name, visitor),
            Draft::Ruleset(table) => table.to_string(),
            Draft::Toml(text) => text,
        };
        let library = visitor.app.variants.library(&visitor.group);
        let variant = library.load_text(name, text.as_bytes())?;
        let rules = visitor.group.as_revision(variant.frozen())?;
        let variant = if rules == *variant.frozen() { variant } else { library.thaw(&rules)? };
        Ok(Candidate { variant: Arc::new(variant), ancestor: None })
    }

    /// As [`load`](Self::load), for rules that are to be saved, and so need a name that will do.
    pub(crate) fn load_to_save(self, visitor: &Visitor) -> Reply<Candidate> {
        let Draft::Form(form) = &self else {
            let candidate = self.load("", visitor)?;
            visitor.group.check_preset_name(candidate.variant.name())?;
            return Ok(candidate);
        };
        check_new_name(&form.edit.name, visitor).map_err(|refusal| refusal.about("name"))?;
        self.load("", visitor)
    }
}

/// A preset hides any game of the same name, which someone filling in a form does not mean to do.
fn check_new_name(name: &str, Visitor { app, group, .. }: &Visitor) -> Reply<()> {
    group.check_preset_name(name).map_err(|error| match error {
        Error::Refused(_) if plain_name(name).is_empty() => Refusal::illegal("Give your rules a name."),
        Error::Refused(_) => {
            Refusal::illegal("Use a short name with no slash, that does not end like “@2” or “.toml”.")
        }
        other => other.into(),
    })?;
    if group.newest_revision(name)?.is_none() && app.variants.games().has(name) {
        let message =
            format!("“{}” is the name of a game here. Give your rules a name of their own.", excerpt(name));
        return Err(Refusal::illegal(&message));
    }
    Ok(())
}

impl FilledForm {
    fn load(mut self, name: &str, visitor: &Visitor) -> Reply<Candidate> {
        if self.edit.name.trim().is_empty() {
            self.edit.name = name.into();
        }
        let Referenced { variant, ancestor, is_proposal } = referenced(&self.start, visitor)?;
        let start = variant.frozen();
        let ancestor = ancestor.filter(|ancestor| is_same_name(&ancestor.name, &self.edit.name));
        // New rules are explained against where they started. A revision keeps its preset's base.
        let base = if is_proposal || is_same_name(&start.name, &self.edit.name) {
            start.base.as_deref()
        } else {
            Some(start)
        };
        let variant = visitor.app.variants.library(&visitor.group).load_edit(&self.edit, start, base)?;
        Ok(Candidate { variant: Arc::new(variant), ancestor })
    }
}

/// What saving a candidate would do now.
pub(crate) struct SavePlan {
    /// What would be saved.
    pub(crate) variant: Arc<Variant>,
    /// The revision that it would follow.
    pub(crate) replaces: Option<Revision>,
    pub(crate) merging: Merging,
}

/// How an edit goes with what has been saved since it began.
#[derive(Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Merging {
    /// Nothing has been.
    Unneeded,
    /// The changes of both are kept.
    Merged,
    /// Both changed these fields. The edit has its way there, and the other changes are kept.
    Conflict { fields: Vec<&'static str> },
    /// Together they would be no game, so the edit stands alone.
    Clash,
}

impl SavePlan {
    pub(crate) fn of(Candidate { variant, ancestor }: Candidate, visitor: &Visitor) -> Reply<SavePlan> {
        let replaces = visitor.group.newest_revision(variant.name())?;
        let (ancestor, current) = match (ancestor, &replaces) {
            (Some(ancestor), Some(current)) if ancestor != current.rules => (ancestor, &current.rules),
            _ => return Ok(SavePlan { variant, replaces, merging: Merging::Unneeded }),
        };
        let merged = merge(&ancestor, current, variant.frozen());
        let both = match visitor.app.variants.library(&visitor.group).thaw(&merged.rules) {
            Ok(both) if both.ends_at_once()?.is_none() => both,
            Ok(_) | Err(noughts_host::Error::Invalid(_)) => {
                return Ok(SavePlan { variant, replaces, merging: Merging::Clash });
            }
            Err(other) => return Err(other.into()),
        };
        let merging = match merged.conflicts {
            fields if fields.is_empty() => Merging::Merged,
            fields => Merging::Conflict { fields },
        };
        Ok(SavePlan { variant: Arc::new(both), replaces, merging })
    }

    /// The `base` that says that this plan has been seen.
    pub(crate) fn base(&self) -> String {
        self.replaces.as_ref().map(|revision| revision_of(&revision.rules)).unwrap_or_default()
    }
}
