//! A position typed as rows, for any command that takes `--board`.

use anyhow::{Context as _, bail};
use noughts_core::engine::SetupError;
use noughts_core::{Game, Mark, Rules};
use noughts_host::{AnyRules, Variant};

/// A game that some rows can stand for.
pub(super) struct Reading {
    pub(super) opener: Mark,
    pub(super) game: Game<AnyRules>,
}

/// What some rows come to.
pub(super) enum Board {
    /// Without knowing who started, there may be several readings. There is at least one.
    Possible(Vec<Reading>),
    /// Why no game leads there.
    Impossible(String),
}

/// `first` is the mark that opened the game, if that is known.
pub(super) fn read_board(variant: &Variant, rows: &str, first: Option<Mark>) -> anyhow::Result<Board> {
    variant.rules_opened_by(first.unwrap_or_default())?;
    let mut readings = Vec::new();
    let mut objections = Vec::new();
    let mut other_opener = None;
    for &opener in &Mark::ALL[..variant.rules().seats()] {
        let is_wanted = first.is_none_or(|first| first == opener);
        let rules = variant.rules_opened_by(opener)?;
        let engine =
            rules.engine().context("a plugin's positions cannot be typed as rows; give --moves instead")?;
        match engine.positions_from_rows(rows) {
            Ok(positions) if is_wanted => readings.extend(positions.into_iter().map(|position| Reading {
                opener,
                game: Game::from_position(rules.clone(), variant.draw_rules(), position.into()),
            })),
            Ok(_) => other_opener = other_opener.or(Some(opener)),
            Err(error @ (SetupError::Miscounted(_) | SetupError::Impossible(_))) => {
                objections.extend(is_wanted.then_some(error));
            }
            Err(error) => bail!(error),
        }
    }
    if !readings.is_empty() {
        return Ok(Board::Possible(readings));
    }
    // If the counts fit some opener, they are not what is wrong.
    let objection = objections.iter().min_by_key(|error| matches!(error, SetupError::Miscounted(_)));
    let mut reason = objection.map(ToString::to_string).unwrap_or_default();
    reason.extend(other_opener.map(|other| format!(" It would be possible if {other} had started.")));
    Ok(Board::Impossible(reason))
}

/// What to add to the headline of the first reading, if it is not the only way to see the rows.
pub(super) fn doubt(readings: &[Reading], first: Option<Mark>) -> Option<String> {
    let Reading { opener, game } = readings.first()?;
    let matter = if game.status().turn().is_some() { "turn" } else { "result" };
    match readings.iter().find(|other| headline(&other.game) != headline(game)) {
        Some(other) if other.opener != *opener => Some(format!(
            "But the {matter} is ambiguous: that is only if {opener} started. If {} started, {} Say who started with --first.",
            other.opener,
            headline(&other.game)
        )),
        Some(other) => Some(format!(
            "But the {matter} is ambiguous: the same marks also fit \"{}\" Give --moves to settle it.",
            headline(&other.game)
        )),
        None => (first.is_none() && *opener != Mark::X).then(|| format!("{opener} must have started.")),
    }
}

/// The first reading. Any doubt about it is printed.
pub(super) fn likeliest(mut readings: Vec<Reading>, first: Option<Mark>) -> Reading {
    if let Some(note) = note_on_likeliest(&readings, first) {
        warn!("{note}");
    }
    readings.swap_remove(0)
}

pub(super) fn note_on_likeliest(readings: &[Reading], first: Option<Mark>) -> Option<String> {
    doubt(readings, first).map(|doubt| format!("note: {} {doubt}", headline(&readings[0].game)))
}

fn headline(game: &Game<AnyRules>) -> String {
    game.headline(|seat| game.side(seat))
}
