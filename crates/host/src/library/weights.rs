//! The files in which the computer keeps what it has learned. What they hold is the search's business.
//!
//! A file is the line `noughts weights 1`, its contents, and the CRC-32 of both with the low byte first.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::sources::Library;
use crate::error::Error;
use crate::files::{BundledFile, read_limited, sha256, write_atomically};
use crate::ruleset::frozen::{Frozen, PluginStamp};
use crate::ruleset::keys::{Scope, key};
use crate::variant::Variant;

const HEADING: &[u8] = b"noughts weights ";
const VERSION: &[u8] = b"1\n";
const EXTENSION: &str = "weights";
const LARGEST_FILE: usize = 16 << 20;
/// The letters of a digest that go into a name.
const DIGEST_LETTERS: usize = 12;

/// Where the weights of one variant are kept.
pub struct WeightsFiles {
    /// The digests of the rules, and of the size of the board.
    rules: String,
    size: String,
    folder: PathBuf,
    bundled: Vec<BundledFile>,
    /// What the user should be told of the files that could not be used.
    pub notices: Vec<String>,
}

enum Flaw {
    Damaged,
    TooNew,
}

impl Library {
    /// Variants that play alike share their weights, whatever they are called.
    #[doc(hidden)]
    pub fn weights_files(&self, variant: &Variant) -> WeightsFiles {
        let [rules, size] = digests(variant.frozen());
        let is_for_rules = |(path, _): &BundledFile| {
            path.extension().is_some_and(|extension| extension == EXTENSION)
                && path.to_string_lossy().contains(&rules)
        };
        let bundled = self.bundled.iter().copied().filter(is_for_rules).collect();
        WeightsFiles { rules, size, folder: self.home.weights(), bundled, notices: Vec::new() }
    }
}

impl WeightsFiles {
    /// The weights that the computer plays with, once training has found them better.
    pub fn trained(&self) -> PathBuf {
        self.folder.join(format!("{}-{}.{EXTENSION}", self.rules, self.size))
    }

    /// Where training has got to.
    pub fn checkpoint(&self) -> PathBuf {
        self.trained().with_extension("checkpoint")
    }

    /// The user's own weights, or else bundled ones: for this board, or for another if they `fit_any_size`.
    pub fn best<T>(
        &mut self,
        parse: impl Fn(&[u8]) -> Option<T>,
        fit_any_size: impl Fn(&T) -> bool,
    ) -> Option<T> {
        self.read(&self.trained(), &parse).or_else(|| self.bundled(parse, fit_any_size))
    }

    /// The same, leaving out the user's own.
    pub fn bundled<T>(
        &self,
        parse: impl Fn(&[u8]) -> Option<T>,
        fit_any_size: impl Fn(&T) -> bool,
    ) -> Option<T> {
        let is_this_size = |(path, _): &&BundledFile| path.to_string_lossy().contains(&self.size);
        let read = |(_, bytes): &BundledFile| parse(contents(bytes).ok()?);
        let exact = self.bundled.iter().filter(is_this_size).find_map(read);
        exact.or_else(|| self.bundled.iter().filter_map(read).find(fit_any_size))
    }

    /// `None` if there is no such file, or it cannot be used. A damaged one is set aside.
    pub fn read<T>(&mut self, path: &Path, parse: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        let name = path.display();
        let found = path.metadata().ok()?;
        // Reading a pipe would wait for ever.
        if !found.is_file() {
            self.notices
                .push(format!("{name} is not a file, so it holds no weights; move it out of the way"));
            return None;
        }
        let parsed = match read_limited(path, LARGEST_FILE) {
            Ok(bytes) => contents(&bytes).and_then(|contents| parse(contents).ok_or(Flaw::Damaged)),
            Err(_) if found.len() > LARGEST_FILE as u64 => Err(Flaw::Damaged),
            Err(unreadable) => {
                self.notices.push(format!("{unreadable}; the computer plays without these weights"));
                return None;
            }
        };
        match parsed {
            Ok(weights) => return Some(weights),
            Err(Flaw::TooNew) => self.notices.push(format!(
                "{name} is from a later version of noughts, and is not used; upgrade to use it"
            )),
            Err(Flaw::Damaged) => {
                let aside = path.with_added_extension("damaged");
                let outcome = match std::fs::rename(path, &aside) {
                    Ok(()) => "has been set aside, with `.damaged` after its name",
                    Err(_) => "is not used",
                };
                self.notices
                    .push(format!("{name} is damaged, and {outcome}; `noughts train` can make it again"));
            }
        }
        None
    }

    /// Replaces one of the files. One from a later version is kept beside it.
    pub fn write(&self, path: &Path, weights: &[u8]) -> Result<(), Error> {
        let old = path.is_file().then(|| read_limited(path, LARGEST_FILE).ok()).flatten();
        if let Some(newer) = old.filter(|old| matches!(contents(old), Err(Flaw::TooNew))) {
            write_atomically(&path.with_added_extension("newer"), &newer)?;
        }
        let mut bytes = [HEADING, VERSION, weights].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_atomically(path, &bytes)
    }
}

fn contents(file: &[u8]) -> Result<&[u8], Flaw> {
    let (checked, check) = file.split_last_chunk().ok_or(Flaw::Damaged)?;
    let is_whole = crc32fast::hash(checked) == u32::from_le_bytes(*check);
    let versioned = checked.strip_prefix(HEADING).filter(|_| is_whole).ok_or(Flaw::Damaged)?;
    versioned.strip_prefix(VERSION).ok_or(Flaw::TooNew)
}

/// Of what the rules are once the opening is over, and of the size of the board. Files are found by
/// these, so they must never change for the same rules. A plugin counts by its name and version, since
/// its bytes differ from one build to the next.
fn digests(frozen: &Frozen) -> [String; 2] {
    let bears_on_play =
        |name: &str| key(name).is_some_and(|key| key.scope == Scope::Grid) && !name.starts_with("opening.");
    let mut keys: Map<String, Value> =
        frozen.keys.clone().into_iter().filter(|(name, _)| bears_on_play(name)).collect();
    let size = keys.remove("board.size").unwrap_or_default();
    let plugin = |stamp: &PluginStamp| json!([stamp.name, stamp.version, stamp.options]);
    let plugins = Vec::from_iter(frozen.plugin.iter().chain(&frozen.house_rules).map(plugin));
    [json!([keys, plugins]), size].map(|mut value| {
        value.sort_all_objects();
        sha256(value.to_string().as_bytes())[..DIGEST_LETTERS].into()
    })
}
