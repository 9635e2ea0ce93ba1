//! The keys that apply to any game, as typed values.

use std::time::Duration;

use noughts_core::picture::Look;
use noughts_core::{DrawRules, SeriesRules};

use crate::ruleset::frozen::Frozen;

/// What is allowed at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRules {
    /// Moves may be taken back.
    pub takebacks: bool,
    /// Players may ask for hints.
    pub hints: bool,
    /// The time for each move.
    pub move_time: Option<Duration>,
    /// The time for all of a player's moves.
    pub game_time: Option<Duration>,
}

pub(super) fn draw_rules(rules: &Frozen) -> DrawRules {
    DrawRules { repetitions: number(rules, "end.repetitions"), move_limit: number(rules, "end.move_limit") }
}

pub(super) fn series_rules(rules: &Frozen) -> SeriesRules {
    SeriesRules {
        first: serde_json::from_value(rules.value("series.first").clone()).unwrap_or_default(),
        keep_marks: rules.value("series.keep_marks") == true,
        first_to: number(rules, "series.first_to"),
    }
}

pub(super) fn has_starter(rules: &Frozen) -> bool {
    let order = rules.value("turn.order");
    order != "random" && order != "together"
}

pub(super) fn table_rules(rules: &Frozen) -> TableRules {
    TableRules {
        takebacks: rules.value("table.takebacks") == true,
        hints: rules.value("table.hints") == true,
        move_time: seconds(rules, "table.move_seconds"),
        game_time: seconds(rules, "table.game_seconds"),
    }
}

/// It is not in [`TableRules`], to which no field can be added.
pub(super) fn increment(rules: &Frozen) -> Option<Duration> {
    seconds(rules, "table.game_seconds").and(seconds(rules, "table.increment_seconds"))
}

pub(super) fn look(rules: &Frozen) -> Look {
    serde_json::from_value(rules.value("table.look").clone()).unwrap_or_default()
}

fn number(rules: &Frozen, key: &str) -> Option<u32> {
    rules.value(key).as_u64()?.try_into().ok()
}

fn seconds(rules: &Frozen, key: &str) -> Option<Duration> {
    rules.value(key).as_u64().map(Duration::from_secs)
}
