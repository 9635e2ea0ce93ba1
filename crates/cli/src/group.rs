//! The group that a command works with: the one named with `--group`, or the default one.

use std::sync::{Arc, OnceLock};

use anyhow::Context as _;
use noughts_club::{Club, DEFAULT_GROUP, Error, Group};
use noughts_host::{Frozen, Home, Library, Presets, Sitting};

use crate::Context;

/// The library with the group's presets in it. The database is not touched until a name is looked up.
pub(crate) fn with_presets(library: Library, group: Option<&str>) -> Library {
    let (home, name) = (library.home().clone(), group.unwrap_or(DEFAULT_GROUP).into());
    library.with_presets(Arc::new(LazyPresets { home, name, found: OnceLock::new() }))
}

/// Adds a finished game to the group's results.
pub(crate) fn count_game(context: &Context, sitting: &Sitting) -> anyhow::Result<()> {
    // Only the default group starts by itself, so that a slip of the finger hides no results.
    let group = if context.group.is_some() { existing(context)? } else { founded(context)? };
    Ok(group.count_game(sitting)?)
}

pub(crate) fn name(context: &Context) -> &str {
    context.group.as_deref().unwrap_or(DEFAULT_GROUP)
}

/// The database, which must be there already.
pub(crate) fn club(context: &Context) -> anyhow::Result<Club> {
    Club::open(context.library.home())?
        .context("there are no groups yet; `noughts serve` or `noughts preset save` starts one")
}

/// The group, which must be there already.
pub(crate) fn existing(context: &Context) -> anyhow::Result<Group> {
    Ok(club(context)?.group(name(context))?)
}

/// The group, if it is there.
pub(crate) fn if_any(context: &Context) -> anyhow::Result<Option<Group>> {
    Ok(find(context.library.home(), name(context))?)
}

/// The group, which is started if need be.
pub(crate) fn founded(context: &Context) -> anyhow::Result<Group> {
    Ok(Club::create(context.library.home())?.found_group(name(context))?)
}

fn find(home: &Home, name: &str) -> Result<Option<Group>, Error> {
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
            find(&self.home, &self.name)?.map(|group| group.presets().map(|_| group)).transpose()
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
