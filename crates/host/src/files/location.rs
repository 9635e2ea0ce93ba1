//! A ruleset or plugin file, bundled or on disk. Both kinds load by the same path.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use noughts_core::text::clean;

use super::io::read_limited;
use crate::error::Error;

/// A file that is built into the program: its path within the bundle, and its contents.
pub type BundledFile = (&'static Path, &'static [u8]);

#[derive(Clone, Debug)]
pub(crate) enum Location {
    Bundled(BundledFile),
    Disk(PathBuf),
}

impl Location {
    pub(crate) fn path(&self) -> &Path {
        match self {
            Location::Bundled((path, _)) => path,
            Location::Disk(path) => path,
        }
    }

    pub(crate) fn label(&self) -> String {
        let origin = if let Location::Bundled(_) = self { "bundled " } else { "" };
        clean(&format!("{origin}{}", self.path().display()))
    }

    pub(crate) fn stem(&self) -> String {
        clean(&self.path().file_stem().unwrap_or_default().to_string_lossy())
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.path().extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
    }

    pub(crate) fn is_plugin(&self) -> bool {
        self.has_extension("wasm")
    }

    pub(crate) fn is_same_file(&self, other: &Location) -> bool {
        match (self, other) {
            (Location::Bundled((path, _)), Location::Bundled((other, _))) => path == other,
            (Location::Disk(path), Location::Disk(other)) => {
                match (path.canonicalize(), other.canonicalize()) {
                    (Ok(path), Ok(other)) => path == other,
                    _ => false,
                }
            }
            _ => false,
        }
    }

    pub(crate) fn read(&self, limit: usize) -> Result<Cow<'static, [u8]>, Error> {
        match self {
            Location::Bundled((_, bytes)) => Ok(Cow::Borrowed(bytes)),
            Location::Disk(path) => read_limited(path, limit).map(Cow::Owned),
        }
    }
}
