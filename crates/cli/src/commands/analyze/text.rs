//! An analysis, for reading in a terminal.

use noughts_core::{Rules, Seat};
use noughts_search::Interval;
use noughts_search::analysis::{ENOUGH_GAMES, Report, Results, Verdict};
use unicode_width::UnicodeWidthStr;

use super::openings::Map;
use super::{Assessed, table};
use crate::output::wrapped;

pub(super) const NOT_SOLVED: &str = "Not solved, so what follows is measured in games.";

pub(super) fn print_one(Assessed { design, report, .. }: &Assessed, map: &Map) {
    say!("{}\n", design.variant.name());
    say!("{}", report.value_in_words().as_deref().unwrap_or(NOT_SOLVED));
    let results = &report.results;
    if !results.are_too_few() {
        say!("\n{} (with 95 % intervals):", games_in_words(results));
        for (seat, wins) in Seat::all(design.game.rules().seats()).zip(results.wins()) {
            print_share(&format!("seat {seat} ({}) wins", design.game.side(seat)), wins);
        }
        print_share("draws", results.draws());
        print_share("unfinished", results.unfinished());
    }
    say!("\n{}", wrapped("", &verdict_and_advice(results)));
    if !results.are_too_few() {
        print_details(report);
    }
    say!("\n{}", wrapped("", &map.key()));
    if !map.is_empty() {
        say!("\n{}", map.text());
    }
}

fn print_details(report: &Report) {
    let results = &report.results;
    say!("{}", wrapped("", &report.swap.in_words()));
    say!("\nHow games end:");
    for (ending, share) in results.endings() {
        print_share(&ending.in_words(), share);
    }
    say!("\n{}", wrapped("", &length_and_choices(results)));
    if !report.skill.is_empty() {
        say!("\nSkill. The same player's share of the points against weaker ones:");
    }
    for skill in &report.skill {
        let label = format!("{}, in {} games", skill.against, skill.points.games);
        match skill.points.games >= ENOUGH_GAMES {
            true => print_share(&label, skill.points.share()),
            false => say!("  {label}: too few to say"),
        }
    }
}

fn print_share(label: &str, Interval { middle, low, high }: Interval) {
    say!("  {label:40}{:5.1} %   ({:.0} to {:.0})", 100.0 * middle, 100.0 * low, 100.0 * high);
}

pub(super) fn games_in_words(results: &Results) -> String {
    let games = format!("In {} quick games of the computer against itself", results.games());
    // Players who keep repeating a few games say little about the rest.
    match results.different_games() as u64 {
        different if 2 * different < results.games() => format!("{games}, {different} of them different"),
        _ => games,
    }
}

pub(super) fn verdict_and_advice(results: &Results) -> String {
    let advice = match results.verdict() {
        Verdict::TooFew | Verdict::Unclear => " Give it a longer --time.",
        Verdict::Drawn => " A shorter line or a bigger board gives more wins.",
        Verdict::Endless => " A limit on the moves would end them.",
        Verdict::Favours(_) => " Taking turns to start evens that out over a series.",
        Verdict::Even => "",
    };
    results.verdict_in_words() + advice
}

pub(super) fn length_and_choices(results: &Results) -> String {
    let Interval { middle, low, high } = results.self_play.length();
    let [shorter, longer] = [0.1, 0.9].map(|share| results.length_quantile(share).unwrap_or(0));
    let choices = results.choices_by_move();
    let length = if shorter == longer {
        format!("At least four games in five have exactly {shorter} moves.")
    } else {
        format!(
            "A game has {middle:.1} moves on average ({low:.1} to {high:.1}), and four in five have {shorter} to {longer}."
        )
    };
    format!(
        "{length} There are {:.0} moves to choose from at the start, and {:.1} on average.",
        choices.first().unwrap_or(&0.0),
        results.mean_choices().unwrap_or(0.0),
    )
}

pub(super) fn print_comparison(all: &[Assessed]) {
    say!("{}\n", all[0].design.variant.name());
    let rows = table::rows(all);
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    for row in &rows {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width())));
        say!("{}", Vec::from_iter(cells).join("  ").trim_end());
    }
    say!("\n{}\n", wrapped("", table::KEY));
    if let Some(advice) = table::advice(all) {
        say!("{}\n", wrapped("", advice));
    }
    for Assessed { design, report, .. } in table::by_rank(all) {
        let mut sentences = Vec::from_iter(report.value_in_words());
        sentences.push(report.results.verdict_in_words());
        sentences.extend(report.results.verdict().favoured().map(|_| report.swap.in_words()));
        say!("{}", wrapped("- ", &format!("{}: {}", design.label(), sentences.join(" "))));
    }
}
