//! An analysis, in the shape of its JSON.

use noughts_core::{Level, Seat};
use noughts_search::Interval;
use noughts_search::analysis::{Report, Swap};
use serde::Serialize;
use serde_json::{Map, Value};

use super::Assessed;
use crate::commands::chances::JsonChances;

#[derive(Serialize)]
pub(super) struct Several<'a> {
    designs: Vec<Ranked<'a>>,
}

#[derive(Serialize)]
struct Ranked<'a> {
    set: Map<String, Value>,
    rank: usize,
    rank_is_sure: bool,
    #[serde(flatten)]
    analysis: One<'a>,
}

#[derive(Serialize)]
pub(super) struct One<'a> {
    value: String,
    plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<JsonChances>,
    games: u64,
    different_games: usize,
    too_few: bool,
    verdict: &'static str,
    favours: Option<Seat>,
    p_value: f64,
    text: String,
    wins: Vec<Measured>,
    draws: Measured,
    unfinished: Measured,
    underdog_wins: Measured,
    length: Measured,
    /// Each number of moves, and how many games had it.
    lengths: Vec<(usize, u64)>,
    choices: Choices,
    endings: Vec<Ending>,
    skill: Vec<Skill>,
    swap: SwapRule<'a>,
    openings: Vec<Opening<'a>>,
}

#[derive(Serialize)]
struct Measured {
    mean: f64,
    low: f64,
    high: f64,
}

impl From<Interval> for Measured {
    fn from(Interval { middle, low, high }: Interval) -> Measured {
        Measured { mean: middle, low, high }
    }
}

#[derive(Serialize)]
struct Choices {
    mean: Option<f64>,
    by_move: Vec<f64>,
}

#[derive(Serialize)]
struct Ending {
    result: &'static str,
    by: &'static str,
    share: Measured,
}

#[derive(Serialize)]
struct Skill {
    against: Level,
    games: u64,
    share: Measured,
}

#[derive(Serialize)]
struct SwapRule<'a> {
    verdict: &'static str,
    opening: Option<&'a [String]>,
    share: Option<Measured>,
}

#[derive(Serialize)]
struct Opening<'a> {
    r#move: &'a str,
    value: String,
    share: f64,
    low: f64,
    high: f64,
    games: u64,
}

impl Several<'_> {
    pub(super) fn of(all: &[Assessed]) -> Several<'_> {
        // A value is a number, a list or the like if it reads as one, and otherwise text.
        let typed = |(key, value): &(String, String)| {
            let parsed =
                value.parse::<toml::Value>().ok().and_then(|parsed| serde_json::to_value(parsed).ok());
            (key.clone(), parsed.unwrap_or_else(|| value.clone().into()))
        };
        let designs = all.iter().map(|each| Ranked {
            set: each.design.settings.iter().map(typed).collect(),
            rank: each.rank,
            rank_is_sure: each.is_rank_sure,
            analysis: One::of(&each.report),
        });
        Several { designs: designs.collect() }
    }
}

impl One<'_> {
    pub(super) fn of(report: &Report) -> One<'_> {
        let results = &report.results;
        let verdict = results.verdict();
        let endings = results.endings().into_iter();
        let skill = report.skill.iter().map(|skill| Skill {
            against: skill.against,
            games: skill.points.games,
            share: skill.points.share().into(),
        });
        let even_opening =
            if let Swap::Helps { opening, share } = &report.swap { Some((opening, *share)) } else { None };
        let openings = report.openings.iter().map(|opening| Opening {
            r#move: &opening.name,
            value: opening.value.to_string(),
            share: opening.share.middle,
            low: opening.share.low,
            high: opening.share.high,
            games: opening.games,
        });
        One {
            value: report.value.to_string(),
            plies: report.plies,
            chances: report.chances.map(JsonChances::from),
            games: results.games(),
            different_games: results.different_games(),
            too_few: results.are_too_few(),
            verdict: verdict.word(),
            favours: verdict.favoured(),
            p_value: results.p_value(),
            text: results.verdict_in_words(),
            wins: results.wins().into_iter().map(Measured::from).collect(),
            draws: results.draws().into(),
            unfinished: results.unfinished().into(),
            underdog_wins: results.underdog_wins().into(),
            length: results.self_play.length().into(),
            lengths: results.lengths().iter().map(|(&length, &games)| (length, games)).collect(),
            choices: Choices { mean: results.mean_choices(), by_move: results.choices_by_move() },
            endings: endings
                .map(|(ending, share)| Ending { result: ending.result, by: ending.by, share: share.into() })
                .collect(),
            skill: skill.collect(),
            swap: SwapRule {
                verdict: report.swap.word(),
                opening: even_opening.map(|(opening, _)| &opening[..]),
                share: even_opening.map(|(_, share)| share.into()),
            },
            openings: openings.collect(),
        }
    }
}
