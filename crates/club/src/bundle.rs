//! A preset as one file that needs nothing else: TOML, with its plugins in base 64.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use noughts_core::text::{clean, excerpt};
use noughts_host::{Frozen, LARGEST_PLUGIN, Library, PluginStamp, Presets, Variant, decode, sha256};
use serde::{Deserialize, Serialize};

use crate::Error;

const FORMAT: i64 = 1;
/// The largest exported preset, in bytes.
pub const LARGEST_BUNDLE: usize = 128 << 20;

/// Rules, with the bytes of every plugin that they name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    /// The resolved rules.
    pub rules: Frozen,
    /// By SHA-256.
    pub(crate) plugins: BTreeMap<String, Vec<u8>>,
}

#[derive(Deserialize)]
struct Heading {
    preset_format: Option<i64>,
}

#[derive(Serialize, Deserialize)]
struct BundleFile {
    preset_format: i64,
    rules: Frozen,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    plugins: BTreeMap<String, String>,
    /// Written last, since TOML that is cut off between lines is still TOML.
    end: Option<End>,
}

#[derive(Serialize, Deserialize)]
struct End {
    complete: bool,
}

/// The plugins of these rules and of those that they extend.
pub(crate) fn stamps(rules: &Frozen) -> impl Iterator<Item = &PluginStamp> {
    [rules]
        .into_iter()
        .chain(rules.base.as_deref())
        .flat_map(|rules| rules.plugin.iter().chain(&rules.house_rules))
}

impl Bundle {
    /// The text of the file.
    pub fn to_text(&self) -> String {
        let plugins =
            self.plugins.iter().map(|(digest, bytes)| (digest.clone(), BASE64_STANDARD.encode(bytes)));
        let file = BundleFile {
            preset_format: FORMAT,
            rules: self.rules.clone(),
            plugins: plugins.collect(),
            end: Some(End { complete: true }),
        };
        let text = toml::to_string(&file).unwrap_or_default();
        format!("# A preset for noughts. Add it to a group with `noughts preset import`.\n{text}")
    }

    /// Reads the file called `name`. This does no I/O and runs no plugin.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Bundle, Error> {
        let refused = |problem: String| Error::Refused(clean(&format!("{name} {problem}")));
        let damaged = |cause: String| refused(format!("is damaged: {cause}; export the preset again"));
        if bytes.len() > LARGEST_BUNDLE {
            return Err(refused(format!("is larger than the limit of {} MiB", LARGEST_BUNDLE >> 20)));
        }
        let text = decode(bytes);
        let unreadable = |error: toml::de::Error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            damaged(format!("at line {}, {}", before.matches('\n').count() + 1, error.message()))
        };
        match toml::from_str::<Heading>(&text).map_err(unreadable)?.preset_format {
            Some(FORMAT) => {}
            Some(format) => {
                return Err(refused(format!(
                    "is in format {format}, and this noughts reads format {FORMAT}; upgrade noughts"
                )));
            }
            None => {
                let remedy = "if it is a ruleset, use `noughts preset save NAME --from FILE`";
                return Err(refused(format!("is not an exported preset; {remedy}")));
            }
        }
        let file: BundleFile = toml::from_str(&text).map_err(unreadable)?;
        if !file.end.is_some_and(|end| end.complete) {
            return Err(damaged("it is cut off".into()));
        }
        let mut plugins = BTreeMap::new();
        for stamp in stamps(&file.rules) {
            if plugins.contains_key(&stamp.sha256) {
                continue;
            }
            let bytes = file.plugins.get(&stamp.sha256).and_then(|text| BASE64_STANDARD.decode(text).ok());
            let exact = bytes.filter(|bytes| bytes.len() <= LARGEST_PLUGIN && sha256(bytes) == stamp.sha256);
            let altered = || damaged(format!("the plugin {} is missing or altered", excerpt(&stamp.name)));
            plugins.insert(stamp.sha256.clone(), exact.ok_or_else(altered)?);
        }
        Ok(Bundle { rules: file.rules, plugins })
    }

    /// Checks the rules as any ruleset is checked, on the bundle's own plugins.
    pub fn load(self, library: &Library) -> Result<Variant, Error> {
        let bundle = Arc::new(self);
        Ok(library.with_presets(bundle.clone()).thaw(&bundle.rules)?)
    }
}

impl Presets for Bundle {
    fn all(&self) -> Result<Vec<Frozen>, noughts_host::Error> {
        Ok(vec![self.rules.clone()])
    }

    fn plugin(&self, sha256: &str) -> Result<Option<Vec<u8>>, noughts_host::Error> {
        Ok(self.plugins.get(sha256).cloned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> Bundle {
        let digest = sha256(b"plugin");
        let rules = serde_json::json!({
            "name": "friday",
            "keys": { "opening.marks": { "O": ["b2"] }, "line.diagonals": false },
            "house_rules": [{ "name": "elbow-room", "version": "1", "sha256": digest }],
        });
        Bundle { rules: serde_json::from_value(rules).unwrap(), plugins: [(digest, b"plugin".into())].into() }
    }

    #[test]
    fn a_bundle_reads_the_same_after_windows_has_saved_it() {
        let saved = format!("\u{feff}{}", example().to_text().replace('\n', "\r\n"));
        assert_eq!(Bundle::parse("friday", saved.as_bytes()).unwrap(), example());
    }

    #[test]
    fn a_bundle_that_is_cut_off_anywhere_is_refused() {
        let text = example().to_text();
        for length in 0..text.trim_end().len() {
            assert!(Bundle::parse("friday", &text.as_bytes()[..length]).is_err(), "cut at {length}");
        }
    }

    #[test]
    fn an_altered_plugin_is_refused() {
        let text = example().to_text().replace(&BASE64_STANDARD.encode("plugin"), "AAAA");
        assert_eq!(
            Bundle::parse("friday.preset", text.as_bytes()).unwrap_err().to_string(),
            "friday.preset is damaged: the plugin elbow-room is missing or altered; export the preset again"
        );
    }
}
