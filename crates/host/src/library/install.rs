//! Adding to and removing from the user's folder.

use std::path::{Path, PathBuf};

use noughts_core::text::excerpt;

use super::lookup::{Found, Reach, is_path, plain_name};
use super::sources::Library;
use crate::error::Error;
use crate::files::{Location, decode, read_limited, write_atomically};
use crate::ruleset::file::{LARGEST_RULESET, RulesetFile, house_rule_name};
use crate::ruleset::frozen::Frozen;
use crate::ruleset::kind::toml_text;
use crate::variant::{Variant, check};

impl Library {
    /// Checks a ruleset or plugin, then copies it to the user's folder with whatever it needs.
    /// Returns the files written. Files already there are replaced only with `replace`.
    pub fn install(&self, path: &Path, replace: bool) -> Result<Vec<PathBuf>, Error> {
        let location = Location::Disk(path.into());
        let variant = self.load(&Path::new(".").join(path).to_string_lossy(), &[])?;
        check(&variant)?;

        let stem = if location.is_plugin() { variant.name().into() } else { location.stem() };
        let folder = self.home.rulesets();
        let mut files = Vec::new();
        let text = if names_paths(&location)? {
            // The copy cannot reach the files that the original names, so it stands alone.
            let (frozen, plugins) = self.standing_alone(&variant);
            files.extend(plugins.into_iter().map(|(name, bytes)| (folder.join(name), bytes)));
            aliases_line(&location) + &frozen.to_toml()
        } else {
            decode(&read_limited(path, LARGEST_RULESET)?)
        };
        files.push((folder.join(format!("{stem}.toml")), text.as_bytes()));

        for (path, bytes) in &files {
            if !replace && std::fs::read(path).is_ok_and(|present| present != *bytes) {
                return Err(Error::io(
                    "install over",
                    path,
                    "it is already there; add --force to replace it",
                ));
            }
        }
        for (path, bytes) in &files {
            write_atomically(path, bytes)?;
        }
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// The rules with each plugin that is not bundled named by a file beside them, and those files.
    fn standing_alone<'a>(&self, variant: &'a Variant) -> (Frozen, Vec<(String, &'a [u8])>) {
        let plugins = variant.plugin_files();
        let mut frozen = variant.frozen().clone();
        let mut files = Vec::new();
        for stamp in frozen.plugin.iter_mut().chain(&mut frozen.house_rules) {
            let Some(&(_, bytes)) = plugins.iter().find(|(digest, _)| *digest == stamp.sha256) else {
                continue;
            };
            let is_bundled = self.bundled.iter().any(|(_, bundled)| *bundled == bytes);
            if !is_bundled || frozen.name == stamp.name {
                stamp.name += ".wasm";
                files.push((stamp.name.clone(), bytes));
            }
        }
        (frozen, files)
    }

    /// Removes an installed ruleset, and the plugin of the same name. Returns the files removed.
    pub fn remove(&self, name: &str) -> Result<Vec<PathBuf>, Error> {
        let mut paths = Vec::new();
        let mut stem = plain_name(name);
        let found = self.without_presets().find(name, &Reach::Names, None, &mut Vec::new());
        if let Ok(Found::File(ruleset @ Location::Disk(_))) = found {
            stem = plain_name(&ruleset.stem());
            paths.push(ruleset.path().to_owned());
        }
        for plugin in self.files("wasm", &Reach::Names) {
            if matches!(plugin, Location::Disk(_)) && plain_name(&plugin.stem()) == stem {
                paths.push(plugin.path().to_owned());
            }
        }
        if paths.is_empty() {
            return Err(Error::Unavailable(format!(
                "nothing called `{}` is installed; `noughts list` shows what is",
                excerpt(name)
            )));
        }
        for path in &paths {
            std::fs::remove_file(path).map_err(|cause| Error::io("remove", path, cause))?;
        }
        Ok(paths)
    }
}

/// Whether a file needs others that it finds by their paths. A plugin needs itself.
fn names_paths(location: &Location) -> Result<bool, Error> {
    if location.is_plugin() {
        return Ok(true);
    }
    let file = RulesetFile::read(location)?;
    let house_rules = file.list("house_rules").iter().map(house_rule_name);
    let mut named = house_rules.chain(file.text("extends")).chain(file.text("plugin"));
    Ok(named.any(is_path))
}

/// Frozen rules have no aliases, so the copy takes them from the original.
fn aliases_line(location: &Location) -> String {
    let file = RulesetFile::read(location).unwrap_or_default();
    match file.get("aliases") {
        Some(aliases) => format!("aliases = {}\n", toml_text(&aliases.value)),
        None => String::new(),
    }
}
