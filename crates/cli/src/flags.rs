//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use noughts_core::Mark;
use noughts_host::{Columns, Followed, Variant, follow_moves};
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
    #[command(flatten)]
    pub(crate) start: StartArgs,
    /// The mark that moved first
    #[arg(long, value_name = "X|O")]
    pub(crate) first: Option<Mark>,
    #[command(flatten)]
    pub(crate) columns: ColumnArgs,
}

/// The two ways to give a position.
#[derive(clap::Args)]
pub(crate) struct StartArgs {
    /// The moves so far, as in "a1 b2", "1. h8 h9 2. i8", h8i9j10 or 4453
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) moves: Option<String>,
    /// The position as rows, top row first, as in "XO./.X./..O"
    #[arg(long, conflicts_with = "moves", allow_hyphen_values = true)]
    pub(crate) board: Option<String>,
}

impl StartArgs {
    /// The game as far as the moves are legal, and the one that is not. Any notices are printed.
    pub(crate) fn follow_moves(
        &self,
        variant: &Variant,
        first: Mark,
        columns: Columns,
    ) -> anyhow::Result<Followed> {
        let text = self.moves.as_deref().unwrap_or_default();
        let followed = follow_moves(&variant.game(first)?, variant, text, columns)?;
        crate::output::note_reading(followed.doubt_about_columns.as_deref(), &followed.notices);
        if followed.refusal.is_some() && Path::new(text).is_file() {
            warn!("note: --moves takes the moves themselves; `noughts replay` reads a file");
        }
        Ok(followed)
    }
}

#[derive(Clone, Copy, Default, PartialEq, clap::Args)]
pub(crate) struct ColumnArgs {
    /// With no-i, the column letters of the moves that you give skip i, as in Go and on pente.org
    #[arg(long, value_name = "no-i", default_value = "all", hide_default_value = true)]
    pub(crate) columns: Columns,
}

impl PositionArgs {
    pub(crate) fn follow_moves(&self, variant: &Variant) -> anyhow::Result<Followed> {
        self.start.follow_moves(variant, self.first.unwrap_or_default(), self.columns.columns)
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
