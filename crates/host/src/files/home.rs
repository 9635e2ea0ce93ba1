//! Where a user's data is kept.

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::error::Error;

/// The folders in which noughts keeps a user's data.
#[derive(Clone, Debug)]
pub struct Home {
    data: PathBuf,
    cache: PathBuf,
}

impl Home {
    /// Everything under one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Home {
        let data = folder.into();
        Home { cache: data.join("cache"), data }
    }

    /// `NOUGHTS_HOME` if it is set, and otherwise the platform's usual folders.
    pub fn locate() -> Result<Home, Error> {
        if let Some(folder) = std::env::var_os("NOUGHTS_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Home::at(folder));
        }
        let platform = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
            Error::Unavailable("cannot find your home folder; set NOUGHTS_HOME to a folder".into())
        })?;
        Ok(Home { data: platform.data_dir().join("noughts"), cache: platform.cache_dir().join("noughts") })
    }

    /// The folder that holds all lasting data.
    pub fn data(&self) -> &Path {
        &self.data
    }

    /// The user's rulesets and installed plugins.
    pub fn rulesets(&self) -> PathBuf {
        self.data.join("rulesets")
    }

    /// What the computer has learned.
    pub(crate) fn weights(&self) -> PathBuf {
        self.data.join("weights")
    }

    /// Where an installed ruleset is kept as it came, to tell the user's edits by.
    pub(crate) fn original(&self, file_name: impl AsRef<Path>) -> PathBuf {
        self.data.join("as-installed").join(file_name)
    }

    /// Where the bytes of a plugin that a saved game needs are kept.
    pub(crate) fn kept_plugin(&self, digest: &str) -> PathBuf {
        let name: String = digest.chars().filter(char::is_ascii_hexdigit).collect();
        self.data.join("kept-plugins").join(name + ".wasm")
    }

    /// Compiled plugins. This is trusted native code, so the folder is private to the user.
    pub(crate) fn private_cache(&self) -> std::io::Result<PathBuf> {
        let folder = std::path::absolute(self.cache.join("compiled"))?;
        fs::create_dir_all(&folder)?;
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        Ok(folder)
    }
}
