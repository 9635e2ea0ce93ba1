//! A ruleset or plugin file, bundled or on disk. Both kinds load by the same path.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use noughts_core::text::clean;

use crate::error::Error;
use crate::files::{decode_strictly, read_limited};
use crate::plugin::{LARGEST_PLUGIN, PluginFile};
use crate::ruleset::file::RulesetFile;

/// The largest ruleset file, in bytes.
pub(crate) const LARGEST_RULESET: usize = 256 << 10;

/// A file that is built into the program: its path within the bundle, and its contents.
pub type BundledFile = (&'static Path, &'static [u8]);

#[derive(Clone, Debug)]
pub(crate) enum Location {
    Bundled(BundledFile),
    Disk(PathBuf),
}

/// What a ruleset may name.
#[derive(Clone, Debug)]
pub(crate) enum Reach {
    /// Bundled files alone.
    Bundled,
    /// Any name, but no path.
    Names,
    /// Any name, and paths that start from this folder.
    Paths(PathBuf),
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
                path.canonicalize().is_ok_and(|path| other.canonicalize().is_ok_and(|other| path == other))
            }
            _ => false,
        }
    }

    pub(crate) fn reach(&self) -> Reach {
        match self {
            Location::Bundled(_) => Reach::Bundled,
            Location::Disk(path) => Reach::Paths(path.parent().unwrap_or(Path::new("")).into()),
        }
    }

    fn read(&self, limit: usize) -> Result<Cow<'static, [u8]>, Error> {
        match self {
            Location::Bundled((_, bytes)) => Ok(Cow::Borrowed(bytes)),
            Location::Disk(path) => read_limited(path, limit).map(Cow::Owned),
        }
    }

    pub(crate) fn parse(&self) -> Result<RulesetFile, Error> {
        Ok(RulesetFile::parse(decode_strictly(&self.label(), &self.read(LARGEST_RULESET)?)?))
    }

    pub(crate) fn read_plugin(&self) -> Result<Arc<PluginFile>, Error> {
        Ok(Arc::new(PluginFile::new(self.label(), self.read(LARGEST_PLUGIN)?)))
    }
}
