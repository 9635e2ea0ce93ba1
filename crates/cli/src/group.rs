//! The group that a command works with: the one named with `--group`, or the default one.

use anyhow::Context as _;
use noughts_club::{Club, DEFAULT_GROUP, Group, Person};
use noughts_core::text::excerpt;
use noughts_host::Sitting;
use noughts_server::PublicUrl;

use crate::context::Context;
use crate::presets::find_group;

/// Adds a finished game to the group's results.
pub(crate) fn count_game(context: &Context, sitting: &Sitting) -> anyhow::Result<()> {
    Ok(existing_or_default(context)?.count_game(sitting)?)
}

/// Only the default group starts by itself, so that a slip of the finger hides no results.
pub(crate) fn existing_or_default(context: &Context) -> anyhow::Result<Group> {
    if context.group.is_some() { existing(context) } else { founded(context) }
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

/// Where the server is, or was when it last ran.
pub(crate) fn url(context: &Context) -> anyhow::Result<PublicUrl> {
    Ok(club(context)?.address()?.and_then(|url| url.parse().ok()).unwrap_or_default())
}

pub(crate) fn member(group: &Group, label: &str) -> anyhow::Result<Person> {
    let missing =
        || format!("nobody here is called `{}`; `noughts group people` lists everyone", excerpt(label));
    group.people()?.called(label).cloned().with_context(missing)
}
