use crate::{Answer, Context};

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args, _context: &Context) -> anyhow::Result<Answer> {
    anyhow::bail!("not written yet")
}
