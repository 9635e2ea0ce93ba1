//! Playing a variant, to find what reading it cannot. For a plugin this is the conformance suite.

mod examples;
mod failure;
mod games;
mod inspection;
mod mirrors;
mod option_edges;
mod secrets;

use std::time::{Duration, Instant};

use noughts_core::Tally;

use self::games::{Quota, play_games};
use super::loaded::Variant;
use crate::error::{Diagnostic, Error};

const USUAL_GAMES: u64 = 200;
/// Unless more is asked for, no new game starts once this many moves have been listed or described.
const USUAL_EFFORT: usize = 150_000;
/// The time for everything. Slow rules get fewer games, or none.
const USUAL_TIME: Duration = Duration::from_millis(2600);
/// The share of the time by which the examples must be done.
const EXAMPLES_SHARE: f64 = 0.5;
/// The same for the random games, if the options' edge values come after them.
const GAMES_SHARE: f64 = 0.7;
/// Each edge value gets one game for this many of the rules as they stand.
const GAMES_AN_EDGE_GAME: u64 = 20;

/// What a variant's random games showed.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckReport {
    /// How many were played. One that the clock cut short is not counted, so it can be 0.
    pub games: u64,
    /// How they ended.
    pub tally: Tally,
    /// With plugins: the most fuel that one call used, and the limit.
    pub fuel: Option<(u64, u64)>,
}

/// How deeply to check. With neither games nor time, it takes up to three seconds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Stop after this many random games.
    pub games: Option<u64>,
    /// Stop after this long.
    pub time: Option<Duration>,
    /// The same seed gives the same games.
    pub seed: u64,
    /// Also play with each option of each plugin at the ends of its range.
    pub tries_edges: bool,
}

/// All that a check showed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// Of the rules as they stand.
    pub report: CheckReport,
    /// How many of its examples were played, and held.
    pub examples: usize,
    /// The other values of options that were played, each such as `options.pairs=1`.
    pub edges: Vec<String>,
    /// What was left undone, and what its author can hardly have meant.
    pub warnings: Vec<String>,
}

/// Plays its examples and seeded random games. A failure comes with a short list of moves that shows it.
pub fn check(variant: &Variant) -> Result<CheckReport, Error> {
    Ok(check_with(variant, &CheckOptions::default())?.report)
}

/// As [`check`], as deeply as is asked.
pub fn check_with(variant: &Variant, options: &CheckOptions) -> Result<Checked, Error> {
    let is_usual = options.games.is_none() && options.time.is_none();
    let started = Instant::now();
    let time = if is_usual { Some(USUAL_TIME) } else { options.time };
    let deadline = |share: f64| time.map(|time| started + time.mul_f64(share));
    let quota = Quota {
        games: options.games.unwrap_or(if is_usual { USUAL_GAMES } else { u64::MAX }),
        effort: if is_usual { USUAL_EFFORT } else { usize::MAX },
        deadline: deadline(1.0),
        seed: options.seed,
    };

    let mut checked = Checked::default();
    examples::play(variant, deadline(EXAMPLES_SHARE), &mut checked)?;
    let edges = if options.tries_edges { option_edges::of(variant) } else { Vec::new() };
    let share = if edges.is_empty() { 1.0 } else { GAMES_SHARE };
    checked.report = play_games(variant, Quota { deadline: deadline(share), ..quota })?;
    let edge_quota = Quota {
        games: quota.games.div_ceil(GAMES_AN_EDGE_GAME),
        effort: quota.effort / GAMES_AN_EDGE_GAME as usize,
        ..quota
    };
    option_edges::play(variant, &edges, edge_quota, &mut checked)?;
    note_oversights(variant, &mut checked)?;
    checked.report.fuel = variant.fuel();
    Ok(checked)
}

/// What plugins have sent that nothing reads. The first interface allowed it, so there it is only a warning.
fn note_oversights(variant: &Variant, checked: &mut Checked) -> Result<(), Error> {
    let mut mistakes = Vec::new();
    for code in variant.plugins().iter().map(|chosen| &chosen.plugin.code) {
        let label = &code.file.label;
        if code.file.prints_to_nowhere() {
            checked.warnings.push(format!(
                "the plugin {label} prints with Rust's own macros, which show nothing in a plugin; to have \
                 them write to the log, add `use noughts_sdk::logging::{{dbg, eprintln, println}};`"
            ));
        }
        for (call, field) in code.unknown_fields() {
            let message =
                format!("the plugin {label} sends `{field}` from `{call}`, and there is no such field");
            if code.has_first_interface() {
                checked.warnings.push(message);
            } else {
                mistakes.push(Diagnostic::new(
                    message,
                    "check its spelling against the manual's page on the plugin interface",
                ));
            }
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(Error::Invalid(mistakes)) }
}

fn is_before(deadline: Option<Instant>) -> bool {
    deadline.is_none_or(|deadline| Instant::now() < deadline)
}
