//! `brain`: the Gomocup protocol on standard input and output.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use crate::Context;
use crate::gomocup::{Brain, Interruptions, Reply};

const LINES_AHEAD: usize = 1024;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'START 15\\nBEGIN\\nEND\\n' | noughts brain")]
pub(crate) struct Args {
    /// Repeat the same choices, as far as the time allows
    #[arg(long)]
    seed: Option<u64>,
}

pub(crate) fn run(args: &Args, context: &Context) {
    let mut brain = Brain::new(context.library.clone(), args.seed.unwrap_or_else(|| fastrand::u64(..)));
    for line in read_ahead(brain.interruptions.clone()) {
        match brain.hear(&line) {
            Reply::Lines(replies) => replies.iter().for_each(|reply| say!("{reply}")),
            Reply::End => return,
        }
        crate::output::warn_of(&std::mem::take(&mut brain.notices));
    }
}

/// Standard input, with each interruption counted as soon as it arrives, even during a search.
fn read_ahead(interruptions: Arc<Interruptions>) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(LINES_AHEAD);
    std::thread::spawn(move || {
        // A manager that dies has ended the game too.
        for line in crate::plain::read_lines().into_iter().chain(["END".into()]) {
            interruptions.note_arrival(&line);
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    lines
}
