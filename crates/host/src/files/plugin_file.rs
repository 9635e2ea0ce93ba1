//! The bytes of a plugin, known by their digest.

use std::borrow::Cow;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::location::Location;
use crate::error::Error;

/// The largest plugin file, in bytes. Compiling has no limit of its own.
pub const LARGEST_PLUGIN: usize = 32 << 20;

/// The SHA-256 of some bytes, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

pub(crate) struct PluginFile {
    /// What to call the file in messages.
    pub(crate) label: String,
    pub(crate) bytes: Cow<'static, [u8]>,
    pub(crate) digest: String,
}

impl PluginFile {
    pub(crate) fn new(label: String, bytes: Cow<'static, [u8]>) -> Arc<PluginFile> {
        let digest = sha256(&bytes);
        Arc::new(PluginFile { label, bytes, digest })
    }

    pub(crate) fn read(location: &Location) -> Result<Arc<PluginFile>, Error> {
        let bytes = location.read(LARGEST_PLUGIN)?;
        Ok(PluginFile::new(location.label(), bytes))
    }
}
