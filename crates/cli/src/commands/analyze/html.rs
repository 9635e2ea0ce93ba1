//! An analysis as one page, which needs no other file and no script.

use maud::{Markup, PreEscaped, html};
use noughts_core::{Level, MAX_SEATS, Rules, Seat};
use noughts_host::html_page;
use noughts_search::analysis::{ENOUGH_GAMES, Report, Results};

use super::openings::Map;
use super::plots::{self, Bar};
use super::{Assessed, table, text};

const STYLE: &str = include_str!("report.css");
/// The colour of whatever belongs to no seat.
const NEUTRAL: usize = MAX_SEATS;

/// `maps` has one for each design.
pub(super) fn page(all: &[Assessed], maps: &[Map], level: Level) -> String {
    let title = format!("An analysis of {}", all[0].design.variant.name());
    let body = html! {
        h1 { (title) }
        p { "The computer played itself with quick searches, at the level " (level) ". Whiskers are 95 % intervals." }
        @if all.len() > 1 { (comparison(all)) }
        @for (each, map) in all.iter().zip(maps) { (design(each, map)) }
    };
    html_page(&title, STYLE, &body) + "\n"
}

fn comparison(all: &[Assessed]) -> Markup {
    let rows = table::rows(all);
    let ranked = table::by_rank(all).into_iter().filter(|each| !each.report.results.are_too_few());
    let bar = |each: &Assessed| Bar {
        label: each.design.label(),
        share: each.report.results.underdog_wins(),
        colour: 0,
    };
    html! {
        div.wide {
            table {
                thead { tr { @for heading in &rows[0] { th { (heading) } } } }
                tbody { @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } } }
            }
        }
        p { (table::KEY) }
        @if let Some(advice) = table::advice(all) { p { strong { (advice) } } }
        div.plots { (plots::shares("Wins of the weakest seat", &Vec::from_iter(ranked.map(bar)))) }
    }
}

fn design(assessed: &Assessed, map: &Map) -> Markup {
    let Assessed { design, report, .. } = assessed;
    let results = &report.results;
    html! {
        section {
            h2 { (design.label()) }
            p {
                (report.value_in_words().as_deref().unwrap_or(text::NOT_SOLVED)) " "
                strong { (results.verdict_in_words()) }
            }
            @if !results.are_too_few() {
                p { (report.swap.in_words()) " " (text::length_and_choices(results)) }
                div.plots {
                    (plots::shares(&text::games_in_words(results), &outcomes(assessed)))
                    (plots::shares("How games end", &endings(results)))
                    (lengths(results))
                    (plots::columns("Moves to choose from, at each move of the game", 1, &results.choices_by_move()))
                    (skill(report))
                }
            }
            p { (map.key()) }
            // The picture escapes its own text.
            @if !map.is_empty() { div.map { (PreEscaped(map.svg())) } }
        }
    }
}

fn outcomes(Assessed { design, report, .. }: &Assessed) -> Vec<Bar> {
    let seats = Seat::all(design.game.rules().seats()).zip(report.results.wins());
    let wins = |(seat, share): (Seat, _)| Bar {
        label: format!("Seat {seat} ({}) wins", design.game.side(seat)),
        share,
        colour: seat.index(),
    };
    let draws = Bar { label: "Draws".into(), share: report.results.draws(), colour: NEUTRAL };
    seats.map(wins).chain([draws]).collect()
}

fn endings(results: &Results) -> Vec<Bar> {
    let endings = results.endings().into_iter();
    endings.map(|(ending, share)| Bar { label: ending.in_words(), share, colour: NEUTRAL }).collect()
}

fn lengths(results: &Results) -> Markup {
    let games = results.lengths();
    let shortest = games.keys().next().copied().unwrap_or(0);
    let longest = games.keys().next_back().copied().unwrap_or(0);
    let counts = (shortest..=longest).map(|length| games.get(&length).map_or(0.0, |&count| count as f64));
    plots::columns("Games of each length, in moves", shortest, &Vec::from_iter(counts))
}

fn skill(report: &Report) -> Markup {
    let measured = report.skill.iter().filter(|skill| skill.points.games >= ENOUGH_GAMES);
    let bars = Vec::from_iter(measured.map(|skill| Bar {
        label: format!("Against {}, in {} games", skill.against, skill.points.games),
        share: skill.points.share(),
        colour: NEUTRAL,
    }));
    html! { @if !bars.is_empty() { (plots::shares("Skill: the share of the points against weaker players", &bars)) } }
}
