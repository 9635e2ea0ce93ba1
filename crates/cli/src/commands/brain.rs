//! `brain`: the Gomocup protocol on standard input and output.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};

use crate::Context;
use crate::gomocup::{Brain, Reply, is_stop};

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
    for line in read_ahead(brain.stops_waiting.clone()) {
        match brain.hear(&line) {
            Reply::Lines(replies) => replies.iter().for_each(|reply| say!("{reply}")),
            Reply::End => return,
        }
        crate::output::warn_of(&std::mem::take(&mut brain.notices));
    }
}

/// Standard input, with each order to stop counted as soon as it arrives, even during a search.
fn read_ahead(stops_waiting: Arc<AtomicUsize>) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(LINES_AHEAD);
    std::thread::spawn(move || {
        for line in crate::plain::read_lines() {
            stops_waiting.fetch_add(is_stop(&line).into(), Ordering::Relaxed);
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    lines
}
