//! A group's named rulesets, each a list of revisions that never change.

use std::collections::BTreeMap;

use noughts_core::text::excerpt;
use noughts_host::{Frozen, Presets, Variant, plain_name};
use rusqlite::{Connection, Row, params};
use serde::{Serialize, Serializer};

use crate::groups::key_of;
use crate::store::{all, count, first, json, run, timestamp};
use crate::{Bundle, Error, Group};

/// A preset as it was saved at one time.
#[derive(Clone, Debug)]
pub struct Revision {
    /// Counts from 1 within the preset.
    pub number: u32,
    /// When it was saved.
    pub saved: String,
    /// The resolved rules, under the preset's name.
    pub rules: Frozen,
}

/// A revision as an entry in a list, without the rules themselves.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Preset"))]
pub struct RevisionSummary {
    name: String,
    summary: String,
    number: u32,
    revision: String,
    saved: String,
}

impl From<&Revision> for RevisionSummary {
    fn from(Revision { number, saved, rules }: &Revision) -> RevisionSummary {
        RevisionSummary {
            name: rules.name.clone(),
            summary: rules.summary().into(),
            number: *number,
            revision: revision_of(rules),
            saved: saved.clone(),
        }
    }
}

/// As an entry in a list, without the rules themselves.
impl Serialize for Revision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RevisionSummary::from(self).serialize(serializer)
    }
}

/// A digest of exactly these rules and plugins: what a person agrees to.
pub fn revision_of(rules: &Frozen) -> String {
    let mut value = serde_json::json!(rules);
    value.sort_all_objects();
    noughts_host::sha256(value.to_string().as_bytes())
}

fn read_revision(row: &Row<'_>) -> rusqlite::Result<Revision> {
    Ok(Revision { number: row.get(0)?, saved: row.get(1)?, rules: json(row, 2)? })
}

fn history(db: &Connection, group: i64, name: &str) -> Result<Vec<Revision>, Error> {
    let sql = "SELECT number, saved, rules FROM revisions WHERE group_id = ? AND key = ? ORDER BY number";
    all(db, sql, params![group, plain_name(name)], read_revision)
}

pub(crate) fn newest(db: &Connection, group: i64, name: &str) -> Result<Option<Revision>, Error> {
    let sql =
        "SELECT number, saved, rules FROM revisions WHERE group_id = ? AND key = ? ORDER BY number DESC";
    first(db, sql, params![group, plain_name(name)], read_revision)
}

impl Group {
    /// The newest revision of each preset, by name.
    pub fn presets(&self) -> Result<Vec<Revision>, Error> {
        let sql =
            "SELECT max(number), saved, rules FROM revisions WHERE group_id = ? GROUP BY key ORDER BY key";
        self.club.read(|db| all(db, sql, [self.id], read_revision))
    }

    /// Every revision of a preset, oldest first.
    pub fn revisions(&self, name: &str) -> Result<Vec<Revision>, Error> {
        Some(self.club.read(|db| history(db, self.id, name))?)
            .filter(|revisions| !revisions.is_empty())
            .ok_or_else(|| no_preset(name))
    }

    /// One revision of a preset: that with this number, or else the newest.
    pub fn revision(&self, name: &str, number: Option<u32>) -> Result<Revision, Error> {
        let revisions = self.revisions(name)?;
        let name = excerpt(name);
        let newest = revisions.len();
        revisions
            .into_iter()
            .rfind(|revision| number.is_none_or(|number| number == revision.number))
            .ok_or_else(|| {
                Error::NotFound(format!("`{name}` has no such revision; they run from 1 to {newest}"))
            })
    }

    /// The revision that `NAME` or `NAME@NUMBER` means. A preset that is itself called that comes first.
    #[doc(hidden)]
    pub fn find_revision(&self, wanted: &str) -> Result<Revision, Error> {
        match split_number(wanted) {
            Some((name, number)) if !self.has_preset_called(wanted)? => self.revision(name, Some(number)),
            _ => self.revision(wanted, None),
        }
    }

    /// Refuses to give a new preset a name that reads as a revision of another.
    #[doc(hidden)]
    pub fn check_preset_name(&self, name: &str) -> Result<(), Error> {
        preset_key(name)?;
        match split_number(name) {
            Some((preset, number)) if !self.has_preset_called(name)? => Err(Error::Refused(format!(
                "`{}` means revision {number} of `{}`. Give the preset a name that does not end in @ and a number.",
                excerpt(name),
                excerpt(preset)
            ))),
            _ => Ok(()),
        }
    }

    /// The newest revision of the preset that rules with this name would be saved over.
    #[doc(hidden)]
    pub fn newest_revision(&self, name: &str) -> Result<Option<Revision>, Error> {
        self.club.read(|db| newest(db, self.id, name))
    }

    fn has_preset_called(&self, name: &str) -> Result<bool, Error> {
        let newest = self.newest_revision(name)?;
        Ok(newest.is_some_and(|newest| newest.rules.name.trim().to_lowercase() == name.trim().to_lowercase()))
    }

    /// The rules as the next revision of the preset with their name. If they extend that preset,
    /// they keep its description, and are still explained against the game that it changes.
    pub fn as_revision(&self, rules: &Frozen) -> Result<Frozen, Error> {
        let mut rules = rules.clone();
        let is_edit =
            rules.base.as_ref().is_some_and(|base| plain_name(&base.name) == plain_name(&rules.name));
        if is_edit && let Some(last) = self.newest_revision(&rules.name)? {
            let describes = |key: &str| key == "summary" || key.starts_with("about.");
            for (key, value) in last.rules.keys.into_iter().filter(|(key, _)| describes(key)) {
                rules.keys.entry(key).or_insert(value);
            }
            rules.base = last.rules.base;
        }
        Ok(rules)
    }

    /// Saves a variant as the preset with its name. Rules that are as they were make no new revision.
    pub fn save_preset(&self, variant: &Variant) -> Result<Revision, Error> {
        self.save_over(variant, None)
    }

    /// As [`save_preset`](Self::save_preset). With a `base`, it is [`Error::Stale`] unless that is
    /// the digest of the preset's newest revision, or is empty and there is no such preset.
    #[doc(hidden)]
    pub fn save_over(&self, variant: &Variant, base: Option<&str>) -> Result<Revision, Error> {
        let rules = self.as_revision(variant.frozen())?;
        self.club.write(|db| {
            self.require_base(db, &rules.name, base)?;
            self.keep_plugins(db, variant)?;
            self.add_revision(db, rules)
        })
    }

    /// Saves an earlier revision again as the newest, with a `base` as for [`save_over`](Self::save_over).
    #[doc(hidden)]
    pub fn restore_revision(&self, name: &str, number: u32, base: Option<&str>) -> Result<Revision, Error> {
        let rules = self.revision(name, Some(number))?.rules;
        self.club.write(|db| {
            self.require_base(db, name, base)?;
            self.add_revision(db, rules)
        })
    }

    pub(crate) fn require_base(&self, db: &Connection, name: &str, base: Option<&str>) -> Result<(), Error> {
        let Some(base) = base else { return Ok(()) };
        let current = newest(db, self.id, name)?.map(|revision| revision_of(&revision.rules));
        if current.unwrap_or_default() == base { Ok(()) } else { Err(Error::Stale) }
    }

    pub(crate) fn add_revision(&self, db: &Connection, rules: Frozen) -> Result<Revision, Error> {
        let key = preset_key(&rules.name)?;
        let number = match newest(db, self.id, &rules.name)? {
            Some(last) if last.rules == rules => return Ok(last),
            last => last.map_or(1, |last| last.number + 1),
        };
        let saved = timestamp();
        let values = params![self.id, key, number, serde_json::to_string(&rules)?, saved];
        run(db, "INSERT INTO revisions VALUES (?, ?, ?, ?, ?)", values)?;
        Ok(Revision { number, saved, rules })
    }

    pub(crate) fn keep_plugins(&self, db: &Connection, variant: &Variant) -> Result<(), Error> {
        for (digest, bytes) in variant.plugin_files() {
            let sql = "SELECT count(*) FROM plugins WHERE group_id = ? AND sha256 = ?";
            if count(db, sql, params![self.id, digest])? == 0 {
                run(db, "INSERT INTO plugins VALUES (?, ?, ?)", params![self.id, digest, bytes])?;
            }
        }
        Ok(())
    }

    /// Removes a preset. Tables and past games have their own copy of its rules.
    pub fn remove_preset(&self, name: &str) -> Result<(), Error> {
        let values = params![self.id, plain_name(name)];
        self.club.write(|db| {
            run(db, "UPDATE groups SET tonight = NULL WHERE id = ? AND tonight = ?", values)?;
            let removed = run(db, "DELETE FROM revisions WHERE group_id = ? AND key = ?", values)?;
            if removed == 0 { Err(no_preset(name)) } else { Ok(()) }
        })
    }

    /// The preset that is picked for tonight.
    pub fn tonight(&self) -> Result<Option<Revision>, Error> {
        let sql = "SELECT number, saved, rules FROM groups JOIN revisions ON group_id = id AND revisions.key = tonight
                   WHERE id = ? ORDER BY number DESC";
        self.club.read(|db| first(db, sql, [self.id], read_revision))
    }

    /// Picks a preset for tonight, or none.
    pub fn pick_tonight(&self, name: Option<&str>) -> Result<(), Error> {
        name.map(|name| self.revisions(name)).transpose()?;
        self.change("UPDATE groups SET tonight = ? WHERE id = ?", params![name.map(plain_name), self.id])
            .map(drop)
    }

    /// A revision with its plugins, for another group.
    pub fn bundle(&self, revision: &Revision) -> Result<Bundle, Error> {
        let mut plugins = BTreeMap::new();
        for stamp in crate::bundle::stamps(&revision.rules) {
            let missing = || Error::storage(format_args!("the plugin {} is missing", excerpt(&stamp.name)));
            plugins.insert(stamp.sha256.clone(), self.plugin(&stamp.sha256)?.ok_or_else(missing)?);
        }
        Ok(Bundle { rules: revision.rules.clone(), plugins })
    }
}

/// The two parts of `NAME@NUMBER`.
fn split_number(wanted: &str) -> Option<(&str, u32)> {
    let (name, number) = wanted.trim().rsplit_once('@')?;
    Some((name, number.parse().ok()?))
}

/// A preset is asked for wherever a file can be, so its name must not look like a path.
pub(crate) fn preset_key(name: &str) -> Result<String, Error> {
    if name.contains(['/', '\\']) || [".toml", ".wasm"].iter().any(|end| name.to_lowercase().ends_with(end)) {
        return Err(Error::Refused("A preset needs a name with no slash, .toml or .wasm in it.".into()));
    }
    key_of(name, "A preset")
}

fn no_preset(name: &str) -> Error {
    Error::NotFound(format!(
        "there is no preset called `{}`; `noughts preset list` shows them all",
        excerpt(name)
    ))
}

impl Presets for Group {
    fn all(&self) -> Result<Vec<Frozen>, noughts_host::Error> {
        Ok(self.presets().map_err(unavailable)?.into_iter().map(|revision| revision.rules).collect())
    }

    fn plugin(&self, sha256: &str) -> Result<Option<Vec<u8>>, noughts_host::Error> {
        let sql = "SELECT bytes FROM plugins WHERE group_id = ? AND sha256 = ?";
        self.club.read(|db| first(db, sql, params![self.id, sha256], |row| row.get(0))).map_err(unavailable)
    }
}

fn unavailable(error: Error) -> noughts_host::Error {
    noughts_host::Error::Unavailable(error.to_string())
}
