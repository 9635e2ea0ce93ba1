//! Adding to and removing from the user's folder.

use std::path::{Path, PathBuf};

use noughts_core::text::excerpt;

use super::{Found, Library, Location, Reach, plain_name};
use crate::error::Error;
use crate::files::{decode, read_limited, write_atomically};
use crate::ruleset::keys::toml_text;
use crate::ruleset::resolve::is_path;
use crate::{Frozen, Variant, check};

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
            with_aliases(frozen.to_toml(), &location)
        } else {
            decode(&read_limited(path, super::location::LARGEST_RULESET)?)
        };
        files.push((folder.join(format!("{stem}.toml")), text.as_bytes()));

        let would_change =
            |(path, bytes): &&(PathBuf, &[u8])| std::fs::read(path).is_ok_and(|present| present != **bytes);
        if let Some((taken, _)) = files.iter().find(would_change).filter(|_| !replace) {
            return Err(Error::io("install over", taken, "it is already there; add --force to replace it"));
        }
        files.iter().try_for_each(|(path, bytes)| write_atomically(path, bytes))?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// The rules with each plugin that is not bundled named by a file beside them, and those files.
    fn standing_alone<'a>(&self, variant: &'a Variant) -> (Frozen, Vec<(String, &'a [u8])>) {
        let mut frozen = variant.frozen().clone();
        let mut files = Vec::new();
        for stamp in frozen.plugin.iter_mut().chain(&mut frozen.house_rules) {
            let bytes = variant
                .plugin_files()
                .into_iter()
                .find(|(digest, _)| *digest == stamp.sha256)
                .map(|(_, bytes)| bytes);
            if let Some(bytes) = bytes.filter(|bytes| {
                self.bundled.iter().all(|(_, bundled)| bundled != bytes) || frozen.name == stamp.name
            }) {
                stamp.name += ".wasm";
                files.push((stamp.name.clone(), bytes));
            }
        }
        (frozen, files)
    }

    /// Removes an installed ruleset, and the plugin of the same name. Returns the files removed.
    pub fn remove(&self, name: &str) -> Result<Vec<PathBuf>, Error> {
        let installed = Library { presets: None, ..self.clone() };
        let ruleset = match installed.find(name, &Reach::Names, None, &mut Vec::new()) {
            Ok(Found::File(location @ Location::Disk(_))) => Some(location),
            _ => None,
        };
        let stem = plain_name(&ruleset.as_ref().map_or_else(|| name.into(), Location::stem));
        let is_namesake =
            |plugin: &Location| matches!(plugin, Location::Disk(_)) && plain_name(&plugin.stem()) == stem;
        let plugins = self.files("wasm", &Reach::Names).into_iter().filter(is_namesake);
        let paths: Vec<PathBuf> =
            ruleset.into_iter().chain(plugins).map(|location| location.path().into()).collect();
        if paths.is_empty() {
            return Err(Error::Unavailable(format!(
                "nothing called `{}` is installed; `noughts list` shows what is",
                excerpt(name)
            )));
        }
        paths.iter().try_for_each(|path| {
            std::fs::remove_file(path).map_err(|cause| Error::io("remove", path, cause))
        })?;
        Ok(paths)
    }
}

fn names_paths(location: &Location) -> Result<bool, Error> {
    if location.is_plugin() {
        return Ok(true);
    }
    let file = location.parse()?;
    let house_rules = file.get("house_rules").and_then(|entry| entry.value.as_array()).into_iter().flatten();
    let mut named = house_rules
        .map(|rule| rule["plugin"].as_str())
        .chain([file.text("extends"), file.text("plugin")])
        .flatten();
    Ok(named.any(is_path))
}

fn with_aliases(text: String, location: &Location) -> String {
    let file = location.parse().unwrap_or_default();
    file.get("aliases")
        .map_or_else(String::new, |aliases| format!("aliases = {}\n", toml_text(&aliases.value)))
        + &text
}
