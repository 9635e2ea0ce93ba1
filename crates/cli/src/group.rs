use noughts_host::{Library, Sitting};

use crate::Context;

pub(crate) fn with_presets(library: Library, _group: Option<&str>) -> anyhow::Result<Library> {
    Ok(library)
}

pub(crate) fn count_game(_context: &Context, _sitting: &Sitting) -> anyhow::Result<()> {
    anyhow::bail!("not written yet")
}
