//! `train`: the computer learns a game by playing itself.

use std::num::NonZeroUsize;
use std::time::Duration;

use indicatif::HumanCount;
use noughts_core::text::counted;
use noughts_search::Score;
use serde_json::json;

use crate::Context;
use crate::flags::{VariantArgs, parse_time, threads_within_cores};
use crate::learned::{Found, Learned};
use crate::output::wrapped;
use crate::training::{Plan, Point, Report, train};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts train quixo --time 10m")]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How long to take in all, with the match at the end
    #[arg(long, value_parser = parse_training_time, default_value = "10m")]
    time: Duration,
    /// Start from nothing, and not from what has been learned before
    #[arg(long)]
    fresh: bool,
    /// Only say what has been learned so far, and where it is kept
    #[arg(long, conflicts_with = "fresh")]
    status: bool,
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
const SHORTEST_TIME: Duration = Duration::from_secs(1);

fn parse_training_time(text: &str) -> Result<Duration, String> {
    let time = parse_time(text)?;
    if time < SHORTEST_TIME {
        return Err("nothing can be learned in less than 1s; most games need a few minutes, as in 10m".into());
    }
    Ok(time)
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let variant = args.variant.load(context)?;
    let mut files = context.library.weights_files(&variant);
    let learned = Learned::read(&mut files);
    if args.status {
        show_status(&learned, args.json);
        return Ok(());
    }
    let plan = Plan {
        time: args.time,
        is_fresh: args.fresh,
        threads: threads_within_cores(args.threads.map_or(usize::MAX, usize::from)),
        memory: (args.memory as usize).saturating_mul(1_000_000),
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..)),
    };
    let from = learned.starting_point(plan.is_fresh);
    let mut heading = Some(heading(variant.name(), from));
    let show = |point: &Point| {
        if !args.json {
            heading.take().into_iter().for_each(|heading| say!("{heading}"));
            say!("{}", row(point));
        }
    };
    let report = train(&variant, &plan, files, &learned, show)?;
    if args.json {
        say!("{}", as_json(&report, from));
    } else {
        say!("\n{}", in_words(&report));
    }
    Ok(())
}

fn show_status(learned: &Learned, as_json: bool) {
    let [in_use, checkpoint] = [&learned.in_use, &learned.checkpoint].map(Option::as_ref);
    if as_json {
        say!(
            "{}",
            json!({ "weights": in_use.map(found_as_json), "checkpoint": checkpoint.map(found_as_json) })
        );
    } else {
        let in_words = |found: Option<&Found>| found.map_or("none".into(), found_in_words);
        say!("Weights in use: {}\nCheckpoint: {}", in_words(in_use), in_words(checkpoint));
    }
}

fn found_in_words(Found { weights, file }: &Found) -> String {
    let place = file.as_ref().map_or("bundled with noughts".into(), |file| format!("in {}", file.display()));
    format!("{} games, {place}", HumanCount(weights.games()))
}

fn found_as_json(Found { weights, file }: &Found) -> serde_json::Value {
    json!({ "games": weights.games(), "file": file.as_ref().map(|file| file.to_string_lossy()) })
}

fn heading(name: &str, from: Option<&Found>) -> String {
    let start = from
        .map_or("Starting from nothing".into(), |found| format!("Going on from {}", found_in_words(found)));
    format!("{name}\n{start}\n\n    Time      Games   Error   Against the untrained player")
}

/// One line of the learning curve.
fn row(Point { time, games, error, score }: &Point) -> String {
    let seconds = time.as_secs();
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    let error = error.map(|error| format!("{error:.3}")).unwrap_or("-".into());
    let row = format!("{time:>8} {:>10} {error:>7}", HumanCount(*games).to_string());
    if score.games() == 0 {
        return format!("{row}   no time for a test game");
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
    sentences.push(verdict(report).into());
    let label = if report.is_kept { "Weights" } else { "Checkpoint" };
    format!("{}\n{label}: {}", wrapped("", &sentences.join(" ")), report.file.display())
}

fn verdict(report: &Report) -> &'static str {
    /// So many draws, and nothing else, suggest that there is nothing to learn.
    const MANY_DRAWS: u32 = 20;
    let untrained = report.against_untrained;
    let last_match = report.against_previous.unwrap_or(untrained);
    if report.is_kept {
        "From now on, the computer's hardest level and its hints use what it has learned."
    } else if untrained.drawn >= MANY_DRAWS && untrained.drawn == untrained.games() {
        "The computer may already play this game perfectly, so it plays as before."
    } else if !last_match.is_telling() {
        "Too few games were won or lost to tell, so the computer plays as before. Train again with a longer \
         --time to go on from here."
    } else {
        "That does not show it to be better, so the computer plays as before. Train again to go on from here."
    }
}

fn as_json(report: &Report, from: Option<&Found>) -> serde_json::Value {
    let score = |score: &Score| {
        let share = (score.games() > 0).then(|| score.share());
        json!({ "won": score.won, "drawn": score.drawn, "lost": score.lost, "share": share })
    };
    let point = |point: &Point| json!({ "seconds": point.time.as_secs_f64(), "games": point.games, "error": point.error, "untrained": score(&point.score) });
    json!({
        "from": from.map(found_as_json),
        "curve": Vec::from_iter(report.curve.iter().map(point)),
        "untrained": score(&report.against_untrained),
        "previous": report.against_previous.as_ref().map(score),
        "kept": report.is_kept,
        "file": report.file.to_string_lossy(),
    })
}
