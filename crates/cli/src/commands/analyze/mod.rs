//! `analyze`: whether a ruleset makes a good game, and which of several makes the best.

mod designs;
mod html;
mod json;
mod openings;
mod plots;
mod table;
mod text;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use noughts_core::Level;
use noughts_search::Budget;
use noughts_search::analysis::{Method, Ranking, Report, assess};

use self::designs::{Choices, Design};
use crate::Context;
use crate::files::{export, parse_report_path};
use crate::flags::{VariantArgs, parse_time, threads_within_cores};
use crate::progress::with_progress;

const USUAL_TIME: Duration = Duration::from_secs(10);
const USUAL_TIME_A_DESIGN: Duration = Duration::from_secs(15);
const LONGEST_USUAL_TIME: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  noughts analyze classic --set board.size=4x4 --svg openings.svg\n  noughts analyze squava --vary board.size=4x4,5x5,6x6 --html report.html"
)]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// Compare designs that differ in a key. If it is repeated, every combination is tried
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<Choices>,
    /// The longest to take in all [default: 10s, or 15s for each design of --vary, up to 2m]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// How well the computer plays itself: beginner, easy, medium or hard
    #[arg(long, default_value = "hard")]
    level: Level,
    /// Without --time, repeat an analysis of a fixed size exactly, on one thread. With it, the clock
    /// decides what is proved and how many games are played
    #[arg(long)]
    seed: Option<u64>,
    /// How many threads to play on [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Also write the map of the opening moves to this file
    #[arg(long, value_name = "FILE", conflicts_with = "vary")]
    svg: Option<PathBuf>,
    /// Write a row for each design; - or no path is standard output
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = "-", value_parser = parse_report_path)]
    csv: Option<PathBuf>,
    /// Write a report with plots, as one page; - or no path is standard output
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = "-", value_parser = parse_report_path)]
    html: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn budget(&self, designs: usize) -> Budget {
        let for_designs = (USUAL_TIME_A_DESIGN * designs as u32).min(LONGEST_USUAL_TIME);
        let usual = if self.vary.is_empty() { USUAL_TIME } else { for_designs };
        Budget {
            time: self.time.or(self.seed.is_none().then_some(usual)),
            threads: threads_within_cores(self.threads.map_or(usize::MAX, usize::from)),
            ..Budget::timed(usual)
        }
    }
}

/// A design, and what was found about it.
struct Assessed {
    design: Design,
    report: Report,
    /// Its place among the designs, from 1.
    rank: usize,
    /// No other design's interval overlaps its own.
    is_rank_sure: bool,
}

pub(crate) fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let is_printed = |path: &&PathBuf| *path == Path::new("-");
    let printed = [&args.csv, &args.html].into_iter().flatten().filter(is_printed).count();
    ensure!(
        printed + usize::from(args.json) <= 1,
        "only one of --json, --csv and --html can go to standard output; give the others a path"
    );
    let designs = designs::load(&args.variant, &args.vary, context)?;
    let budget = args.budget(designs.len());
    let all = assess_all(designs, args, &budget, context)?;

    let is_text = printed == 0 && !args.json;
    let has_maps = args.svg.is_some() || args.html.is_some() || (is_text && args.vary.is_empty());
    let time_for_map = budget.time.unwrap_or(USUAL_TIME) / 4 / all.len() as u32;
    let maps = all.iter().filter(|_| has_maps).map(|each| openings::Map::of(each, time_for_map));
    let maps = maps.collect::<anyhow::Result<Vec<_>>>()?;

    // The results are printed first, so that a file which cannot be written loses nothing.
    match (args.json, args.vary.is_empty()) {
        (true, true) => say!("{}", serde_json::to_string(&json::One::of(&all[0].report))?),
        (true, false) => say!("{}", serde_json::to_string(&json::Several::of(&all))?),
        (false, true) if is_text => text::print_one(&all[0], &maps[0]),
        (false, false) if is_text => text::print_comparison(&all),
        (false, _) => {}
    }
    if let Some(path) = &args.svg {
        export(&maps[0].svg(), path)?;
    }
    if let Some(path) = &args.csv {
        export(&table::csv(&all)?, path)?;
    }
    if let Some(path) = &args.html {
        export(&html::page(&all, &maps, args.level), path)?;
    }
    Ok(())
}

fn assess_all(
    designs: Vec<Design>,
    args: &Args,
    budget: &Budget,
    context: &Context,
) -> anyhow::Result<Vec<Assessed>> {
    let entry = |design: &Design| context.computer(&design.variant).design(design.game.clone());
    let entries = Vec::from_iter(designs.iter().map(entry));
    let method =
        Method { level: args.level, is_thorough: true, seed: args.seed.unwrap_or_else(|| fastrand::u64(..)) };
    let reports = with_progress(budget, || assess(&entries, method, budget))?;
    let ranking = Ranking::of(reports.iter().map(|report| &report.results));
    let assessed = |(index, (design, report))| Assessed {
        design,
        report,
        rank: ranking.place(index),
        is_rank_sure: ranking.is_sure(index),
    };
    Ok(designs.into_iter().zip(reports).enumerate().map(assessed).collect())
}
