//! The group that a command works with: the one named with `--group`, or the default one.

use anyhow::Context as _;
use noughts_club::{Club, DEFAULT_GROUP, Group};
use noughts_host::Sitting;

use crate::context::Context;
use crate::presets::find_group;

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
    Ok(find_group(context.library.home(), name(context))?)
}

/// The group, which is started if need be.
pub(crate) fn founded(context: &Context) -> anyhow::Result<Group> {
    Ok(Club::create(context.library.home())?.found_group(name(context))?)
}
