//! `brain`: the Gomocup protocol on standard input and output.

use crate::Context;
use crate::gomocup::{Brain, Reply};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'START 15\\nBEGIN\\nEND\\n' | noughts brain")]
pub(crate) struct Args {
    /// Repeat the same choices, as far as the time allows
    #[arg(long)]
    seed: Option<u64>,
}

pub(crate) fn run(args: &Args, context: &Context) {
    let mut brain = Brain::new(context.library.clone(), args.seed.unwrap_or_else(|| fastrand::u64(..)));
    for line in crate::plain::read_lines() {
        match brain.hear(&line) {
            Reply::Nothing => {}
            Reply::Line(reply) => say!("{reply}"),
            Reply::End => return,
        }
        crate::output::warn_of(&std::mem::take(&mut brain.notices));
    }
}
