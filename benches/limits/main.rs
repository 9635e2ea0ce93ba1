//! Does every command and route keep to its time and memory, on rules at the limits?
//!
//! It runs the real program, with data of its own, in the same way as the tests.

#[path = "../../tests/all/hosting/harness.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod harness;
#[path = "../../tests/all/large.rs"]
mod large;
#[path = "../../tests/all/support.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

mod commands;
mod crowds;
mod meter;
mod report;
mod routes;
mod rulesets;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use crate::report::Report;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Every command, on each ruleset
    Commands,
    /// Every route that takes a ruleset, on each
    Routes,
    /// Many requests at once, and a group with many games
    Crowds,
}

#[derive(Parser)]
struct Args {
    /// What to measure [default: everything]
    sections: Vec<Section>,
    /// Only the rulesets with this in their names
    #[arg(long, default_value = "")]
    rules: String,
    /// Print every run, and not only the worst of each job
    #[arg(long)]
    all: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    if meter::is_the_copy() {
        meter::run_as_the_copy();
        return ExitCode::SUCCESS;
    }
    let args = Args::parse();
    let is_wanted = |section| args.sections.is_empty() || args.sections.contains(&section);
    let mut rulesets = rulesets::all();
    rulesets.retain(|ruleset| ruleset.name.contains(&args.rules));
    let mut report = Report::default();
    if is_wanted(Section::Commands) {
        commands::measure(&rulesets, &mut report);
    }
    if is_wanted(Section::Routes) {
        routes::measure(&rulesets, &mut report);
    }
    if is_wanted(Section::Crowds) {
        crowds::measure(&mut report);
    }
    report.print(args.all);
    if report.is_within_bounds() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
