//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use noughts_core::notation::split_moves;
use noughts_core::{Game, Mark, MoveError, Rules};
use noughts_host::{AnyRules, Variant};
use noughts_search::Budget;

use crate::Context;

const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(clap::Args)]
pub(crate) struct VariantArgs {
    /// A name, an alias, or the path of a .toml or .wasm file
    pub(crate) variant: String,
    #[command(flatten)]
    pub(crate) set: SetArgs,
}

#[derive(clap::Args)]
pub(crate) struct SetArgs {
    /// Change any ruleset key, as in --set board.size=4x4
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub(crate) assignments: Vec<String>,
}

impl SetArgs {
    pub(crate) fn load(&self, variant: &str, context: &Context) -> anyhow::Result<Variant> {
        let variant = context.library.load(variant, &self.assignments)?;
        crate::output::warn_of(variant.notices());
        Ok(variant)
    }
}

impl VariantArgs {
    pub(crate) fn load(&self, context: &Context) -> anyhow::Result<Variant> {
        self.set.load(&self.variant, context)
    }
}

/// A variant, and a position in it.
#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    #[command(flatten)]
    pub(crate) variant: VariantArgs,
    /// The moves so far, as in "a1 b2"
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) moves: Option<String>,
    /// The mark that moved first
    #[arg(long, value_name = "X|O")]
    pub(crate) first: Option<Mark>,
}

/// A move of a list that the rules refused.
pub(crate) struct Refusal {
    /// Its place in the list, from 1.
    pub(crate) index: usize,
    pub(crate) text: String,
    pub(crate) reason: String,
}

impl PositionArgs {
    /// The game as far as the moves are legal, and the one that is not.
    pub(crate) fn play(&self, variant: &Variant) -> anyhow::Result<(Game<AnyRules>, Option<Refusal>)> {
        let mut game = variant.game(self.first.unwrap_or_default())?;
        let moves = split_moves(self.moves.as_deref().unwrap_or_default(), !game.rules().lists_every_move());
        for (text, index) in moves.into_iter().zip(1..) {
            match game.play_named(text) {
                Ok(()) => {}
                Err(MoveError::Illegal(reason)) => {
                    return Ok((game, Some(Refusal { index, text: text.into(), reason })));
                }
                Err(MoveError::Fault(fault)) => return Err(fault.into()),
            }
        }
        Ok((game, None))
    }
}

#[derive(Clone, Default, PartialEq, clap::Args)]
pub(crate) struct ThinkingArgs {
    /// How long the computer may think, as in 100ms or 2s [default: 1s]
    #[arg(long, value_parser = parse_time)]
    pub(crate) time: Option<Duration>,
    /// Repeat the same choices. Without --time, the search is a fixed size, so they repeat exactly
    #[arg(long)]
    pub(crate) seed: Option<u64>,
    /// How many threads the computer may use [default: 1]
    #[arg(long)]
    pub(crate) threads: Option<NonZeroUsize>,
}

impl ThinkingArgs {
    pub(crate) fn budget(&self) -> Budget {
        let timed = Budget::timed(self.time.unwrap_or(Duration::from_secs(1)));
        let threads = threads_within_cores(self.threads.map_or(1, usize::from));
        if self.time.is_none() && self.seed.is_some() {
            Budget { time: None, ..timed }
        } else {
            Budget { threads, ..timed }
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }
}

pub(crate) fn threads_within_cores(wanted: usize) -> usize {
    if wanted == 1 { 1 } else { wanted.min(std::thread::available_parallelism().map_or(1, usize::from)) }
}

/// A time with its unit, or a number of seconds.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok()).filter(|time| *time <= LONGEST_TIME);
    time.ok_or_else(|| "write a time such as 100ms, 2s or 10m".into())
}
