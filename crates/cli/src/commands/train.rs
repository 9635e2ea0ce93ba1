//! `train`: the computer learns a game by playing itself.

use std::num::NonZeroUsize;
use std::time::Duration;

use indicatif::HumanCount;
use noughts_core::text::counted;
use noughts_search::Score;
use serde_json::json;

use crate::Context;
use crate::flags::{VariantArgs, parse_time, threads_within_cores};
use crate::output::wrapped;
use crate::training::{Plan, Point, Report, train};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts train quixo --time 10m")]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How long to take in all, with the match at the end
    #[arg(long, value_parser = parse_time, default_value = "10m")]
    time: Duration,
    /// Start from nothing, and not from what has been learned before
    #[arg(long)]
    fresh: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// The most memory to use for the positions that it studies
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=65_536))]
    memory: u32,
    /// Play the same games, as far as the time allows
    #[arg(long)]
    seed: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

const BAR_WIDTH: f64 = 25.0;

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let variant = args.variant.load(context)?;
    let plan = Plan {
        time: args.time,
        is_fresh: args.fresh,
        threads: threads_within_cores(args.threads.map_or(usize::MAX, usize::from)),
        memory: (args.memory as usize).saturating_mul(1_000_000),
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..)),
    };
    let mut is_first = true;
    let show = |point: &Point| {
        if !args.json && std::mem::take(&mut is_first) {
            say!("{}\n\n    Time      Games   Error   Against the untrained player", variant.name());
        }
        if !args.json {
            say!("{}", row(point));
        }
    };
    let report = train(&variant, &plan, context, show)?;
    if args.json {
        say!("{}", as_json(&report));
    } else {
        say!("\n{}", in_words(&report));
    }
    Ok(())
}

/// One line of the learning curve.
fn row(Point { time, games, error, score }: &Point) -> String {
    let seconds = time.as_secs();
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    let error = error.map(|error| format!("{error:.3}")).unwrap_or_default();
    let row = format!("{time:>8} {:>10} {error:>7}", HumanCount(*games).to_string());
    if score.games() == 0 {
        return row.trim_end().into();
    }
    let bar = "#".repeat((score.share() * BAR_WIDTH).round() as usize);
    format!("{row}   {:3.0} % of {:<4} {bar}", 100.0 * score.share(), score.games()).trim_end().into()
}

fn in_words(report: &Report) -> String {
    let result = |rival: &str, score: &Score| match score.games() {
        0 => format!("There was no time to finish a game against {rival}."),
        games => format!(
            "Against {rival} it scored {:.0} % in {}: {} won, {} drawn and {} lost.",
            100.0 * score.share(),
            counted(games as usize, "game"),
            score.won,
            score.drawn,
            score.lost
        ),
    };
    let mut sentences = vec![result("the untrained player", &report.against_untrained)];
    sentences
        .extend(report.against_previous.iter().map(|score| result("the weights that were in use", score)));
    let (verdict, label) = match report.is_kept {
        true => {
            ("From now on, the computer's hardest level and its hints use what it has learned.", "Weights")
        }
        false
            if report.against_untrained.games() > 0
                && report.against_untrained.drawn == report.against_untrained.games() =>
        {
            ("The computer may already play this game perfectly, so it plays as before.", "Checkpoint")
        }
        false => (
            "That does not show it to be better, so the computer plays as before. Train again to go on from here.",
            "Checkpoint",
        ),
    };
    sentences.push(verdict.into());
    format!("{}\n{label}: {}", wrapped("", &sentences.join(" ")), report.file.display())
}

fn as_json(report: &Report) -> serde_json::Value {
    let score = |score: &Score| {
        let share = (score.games() > 0).then(|| score.share());
        json!({ "won": score.won, "drawn": score.drawn, "lost": score.lost, "share": share })
    };
    let point = |point: &Point| json!({ "seconds": point.time.as_secs_f64(), "games": point.games, "error": point.error, "untrained": score(&point.score) });
    json!({
        "curve": Vec::from_iter(report.curve.iter().map(point)),
        "untrained": score(&report.against_untrained),
        "previous": report.against_previous.as_ref().map(score),
        "kept": report.is_kept,
        "file": report.file.to_string_lossy(),
    })
}
