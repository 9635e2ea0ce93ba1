//! A group's presets, as part of the library.

use std::sync::{Arc, OnceLock};

use noughts_club::{Club, DEFAULT_GROUP, Error, Group};
use noughts_host::{Frozen, Home, Library, Presets};

/// The library with the group's presets in it. The database is not touched until a name is looked up.
pub(crate) fn with_presets(library: Library, group: Option<&str>) -> Library {
    let home = library.home().clone();
    let name = group.unwrap_or(DEFAULT_GROUP).into();
    library.with_presets(Arc::new(LazyPresets { home, name, found: OnceLock::new() }))
}

/// The group of this name, if it is there.
pub(crate) fn find_group(home: &Home, name: &str) -> Result<Option<Group>, Error> {
    match Club::open(home)?.map(|club| club.group(name)) {
        Some(Err(Error::NotFound(_))) => Ok(None),
        found => found.transpose(),
    }
}

/// Presets that cannot be read get one warning, and leave every other variant playable.
struct LazyPresets {
    home: Home,
    name: String,
    found: OnceLock<Option<Group>>,
}

impl LazyPresets {
    fn group(&self) -> Option<&Group> {
        let readable = || -> Result<Option<Group>, Error> {
            find_group(&self.home, &self.name)?.map(|group| group.presets().map(|_| group)).transpose()
        };
        let warn = |error: &Error| warn!("warning: presets are left out: {error}");
        self.found.get_or_init(|| readable().inspect_err(warn).ok().flatten()).as_ref()
    }
}

impl Presets for LazyPresets {
    fn all(&self) -> Result<Vec<Frozen>, noughts_host::Error> {
        self.group().map_or(Ok(Vec::new()), Presets::all)
    }

    fn plugin(&self, sha256: &str) -> Result<Option<Vec<u8>>, noughts_host::Error> {
        self.group().map_or(Ok(None), |group| group.plugin(sha256))
    }
}
