//! Designs side by side: a table for people, and one for spreadsheets.

use noughts_club::{Csv, CsvStyle};
use noughts_core::Level;
use noughts_core::text::clean;
use noughts_search::Interval;
use noughts_search::analysis::{ENOUGH_GAMES, Ranking, Report};

use super::Assessed;

pub(super) const KEY: &str = "Shares are in per cent, with 95 % margins. The best design is the one whose weakest seat wins most \
    often, so both an advantage and draws count against it. A rank with ? could be chance. Skill is the share of the points \
    against the next level down. A dash stands where there were too few games.";
const NOTHING: &str = "-";

/// What to do about a ranking in which no design stands out, since none gives each seat a chance.
pub(super) fn advice(all: &[Assessed]) -> Option<&'static str> {
    all.iter().all(|each| Ranking::is_hopeless(&each.report.results)).then_some(
        "In each of these designs some seat hardly ever wins, so their ranks say little. \
         People make more mistakes: a weaker --level, such as easy, may tell the designs apart.",
    )
}

/// The best first.
pub(super) fn by_rank(all: &[Assessed]) -> Vec<&Assessed> {
    let mut ranked = Vec::from_iter(all);
    ranked.sort_by_key(|each| each.rank);
    ranked
}

pub(super) fn most_seats(all: &[Assessed]) -> usize {
    all.iter().map(|each| each.report.results.wins().len()).max().unwrap_or(0)
}

fn keys(all: &[Assessed]) -> impl Iterator<Item = String> {
    all[0].design.settings.iter().map(|(key, _)| clean(key))
}

fn values(each: &Assessed) -> impl Iterator<Item = String> {
    each.design.settings.iter().map(|(_, value)| clean(value))
}

/// The headings, and then a row for each design, the best first.
pub(super) fn rows(all: &[Assessed]) -> Vec<Vec<String>> {
    let seats = most_seats(all);
    let mut headings = vec!["rank".to_owned()];
    headings.extend(keys(all));
    headings.push("games".into());
    headings.extend((1..=seats).map(|seat| format!("seat {seat}")));
    headings.extend(["draws", "moves", "choices", "skill"].map(String::from));

    let mut rows = vec![headings];
    for each in by_rank(all) {
        let results = &each.report.results;
        let mut row = vec![format!("{}{}", each.rank, if each.is_rank_sure { "" } else { "?" })];
        row.extend(values(each));
        row.push(results.games().to_string());
        if !results.are_too_few() {
            let wins = results.wins();
            row.extend((0..seats).map(|seat| with_margin(wins.get(seat).copied())));
            row.push(with_margin(Some(results.draws())));
            row.push(format!("{:.1}", results.self_play.mean_length));
            row.push(format!("{:.1}", results.mean_choices().unwrap_or(0.0)));
            row.push(with_margin(closest_skill(&each.report)));
        }
        row.resize(rows[0].len(), NOTHING.into());
        rows.push(row);
    }
    rows
}

fn closest_skill(report: &Report) -> Option<Interval> {
    let points = report.skill.last()?.points;
    (points.games >= ENOUGH_GAMES).then(|| points.share())
}

fn with_margin(share: Option<Interval>) -> String {
    share.map_or(NOTHING.into(), |share| {
        format!("{:.0} ±{:.0}", 100.0 * share.middle, (100.0 * share.margin()).ceil())
    })
}

/// A row for each design, in the order in which they were given.
pub(super) fn csv(all: &[Assessed]) -> anyhow::Result<String> {
    let seats = most_seats(all);
    let weaker_levels = Vec::from_iter(all[0].report.skill.iter().map(|skill| skill.against));
    let mut measures = Vec::from_iter((1..=seats).map(|seat| format!("seat_{seat}_wins")));
    measures.extend(["draws", "unfinished", "length"].map(String::from));
    measures.extend(weaker_levels.iter().map(|level: &Level| format!("against_{level}")));

    let mut headings = Vec::from_iter(keys(all));
    headings.extend(
        ["rank", "rank_is_sure", "value", "games", "verdict", "favours", "swap", "choices"].map(String::from),
    );
    headings.extend(
        measures.iter().flat_map(|name| [name.clone(), format!("{name}_low"), format!("{name}_high")]),
    );
    let mut csv = Csv::new(CsvStyle::Plain);
    csv.row(headings)?;
    for each in all {
        csv.row(values(each).chain(csv_figures(each, seats)))?;
    }
    Ok(csv.finish()?)
}

fn csv_figures(Assessed { report, rank, is_rank_sure, .. }: &Assessed, seats: usize) -> Vec<String> {
    let results = &report.results;
    let verdict = results.verdict();
    let mut row = vec![
        rank.to_string(),
        is_rank_sure.to_string(),
        report.value.to_string(),
        results.games().to_string(),
        verdict.word().into(),
        verdict.favoured().map(|seat| seat.to_string()).unwrap_or_default(),
        report.swap.word().into(),
        results.mean_choices().map(|choices| format!("{choices:.2}")).unwrap_or_default(),
    ];
    let wins = results.wins();
    let mut measures = Vec::from_iter((0..seats).map(|seat| wins.get(seat).copied()));
    measures.extend([results.draws(), results.unfinished(), results.self_play.length()].map(Some));
    if results.games() == 0 {
        measures.fill(None);
    }
    measures.extend(report.skill.iter().map(|skill| (skill.points.games > 0).then(|| skill.points.share())));
    for measure in measures {
        let figures = measure.map(|Interval { middle, low, high }| [middle, low.max(0.0), high]);
        row.extend(figures.map(|figures| figures.map(|figure| format!("{figure:.4}"))).unwrap_or_default());
    }
    row
}
