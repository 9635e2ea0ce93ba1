//! Running WebAssembly plugins, and trusting nothing that they say.

mod address_space;
mod cache;
mod game;
mod house_rule;
mod instance;
mod reply;
mod sandbox;
mod shortage;

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

pub(crate) use self::game::{PluginGame, PluginPosition};
pub(crate) use self::house_rule::PluginRule;
pub(crate) use self::reply::Words;
pub(crate) use self::sandbox::{Plugin, PluginKind, Sandbox};
pub use self::sandbox::{PluginEvent, SandboxOptions};
use crate::PluginStamp;
use crate::error::Place;

/// The largest plugin file, in bytes. Compiling has no limit of its own.
pub const LARGEST_PLUGIN: usize = 32 << 20;

/// The SHA-256 of some bytes, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Reads `json` as each of the replies that a plugin can send. For the fuzzer alone.
#[cfg(feature = "fuzzing")]
pub fn read_plugin_replies(json: &str) -> Option<noughts_core::View> {
    drop((reply::About::read(json), Words::read(json)));
    reply::read_view(json, 2, noughts_core::Mark::O).ok()
}

pub(crate) struct PluginFile {
    /// What to call the file in messages.
    pub(crate) label: String,
    pub(crate) bytes: Cow<'static, [u8]>,
    pub(crate) digest: String,
}

impl PluginFile {
    pub(crate) fn new(label: String, bytes: Cow<'static, [u8]>) -> PluginFile {
        PluginFile { label, digest: sha256(&bytes), bytes }
    }
}

/// A plugin with a checked value for each of its options.
pub(crate) struct Chosen {
    pub(crate) plugin: Arc<Plugin>,
    pub(crate) options: Map<String, Value>,
    /// Where the ruleset names it.
    pub(crate) place: Option<Place>,
}

impl Chosen {
    pub(crate) fn stamp(&self) -> PluginStamp {
        PluginStamp {
            name: self.plugin.about.name.clone(),
            version: self.plugin.about.version.clone(),
            sha256: self.plugin.code.file.digest.clone(),
            options: self.options.clone(),
        }
    }
}
