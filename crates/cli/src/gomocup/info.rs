//! What `INFO` says of the rules, the time and the memory.

use std::collections::HashMap;
use std::time::Duration;

use noughts_core::text::excerpt;
use noughts_search::Budget;

/// What the program needs before it has searched anything, with a plugin loaded.
const BASE_MEMORY: usize = 40 << 20;
const USUAL_TURN: &str = "1000";
/// A longer time for a move is cut to this many milliseconds.
const LONGEST_TURN: i64 = 1 << 30;
/// The time that is left is shared out as if this many moves were to come.
const MOVES_TO_COME: i64 = 16;
/// The keys that matter. Any other is ignored.
const KEYS: [&str; 6] = ["timeout_turn", "timeout_match", "time_left", "max_memory", "max_node", "rule"];
const RENJU: i64 = 4;
/// To Gomocup, this number means a continuous game.
const YIXINS_RENJU: i64 = 2;

/// One of the protocol's numbers for rules, as a variant and what to set on it.
pub(super) struct Rule {
    pub(super) number: i64,
    pub(super) variant: &'static str,
    pub(super) assignment: Option<&'static str>,
}

pub(super) const RULES: [Rule; 5] = [
    Rule { number: 0, variant: "gomoku", assignment: None },
    Rule { number: 1, variant: "gomoku-standard", assignment: None },
    Rule { number: RENJU, variant: "renju", assignment: None },
    Rule { number: 8, variant: "caro", assignment: None },
    Rule { number: 9, variant: "caro", assignment: Some("line.overline=ignored") },
];

/// The latest value of each key. They are judged when a move is asked for.
pub(super) struct Info {
    values: HashMap<String, String>,
    /// The manager has sent one of Yixin-Board's own commands.
    pub(super) is_yixin: bool,
}

impl Default for Info {
    fn default() -> Info {
        Info { values: HashMap::from([("timeout_turn".into(), USUAL_TURN.into())]), is_yixin: false }
    }
}

impl Info {
    pub(super) fn set(&mut self, key: &str, value: &str) {
        if KEYS.contains(&key) {
            self.values.insert(key.into(), value.into());
        }
    }

    /// The value of a key, if it has one. Only the time left can be negative.
    fn number(&self, key: &str) -> Result<Option<i64>, String> {
        let Some(text) = self.values.get(key).filter(|text| !text.is_empty()) else { return Ok(None) };
        match text.parse::<i64>() {
            Ok(number) if number >= 0 || key == "time_left" => Ok(Some(number)),
            _ => Err(format!("{key} cannot be {}", excerpt(text))),
        }
    }

    pub(super) fn rule(&self) -> Result<&'static Rule, String> {
        let number = match self.number("rule")?.unwrap_or(0) {
            YIXINS_RENJU if self.is_yixin => RENJU,
            number => number,
        };
        RULES
            .iter()
            .find(|rule| rule.number == number)
            .ok_or_else(|| format!("rule {number} is not supported"))
    }

    /// Yixin-Board's weaker levels limit the positions, and leave the time long. It sends -1 for no limit.
    pub(super) fn most_positions(&self) -> Option<u64> {
        self.values.get("max_node")?.parse().ok().filter(|&most| most > 0)
    }

    pub(super) fn budget(&self) -> Result<Budget, String> {
        let mut millis = self.number("timeout_turn")?.unwrap_or(0).min(LONGEST_TURN);
        if let Some(left) = self.time_left()? {
            millis = millis.min(left.max(0) / MOVES_TO_COME);
        }
        // The manager's clock includes the pipe, so leave it a little.
        let margin = (millis / 20).min(100);
        let mut budget = Budget::timed(Duration::from_millis((millis - margin) as u64));
        if let Some(limit @ 1..) = self.number("max_memory")? {
            let spare = (limit as usize).saturating_sub(BASE_MEMORY);
            budget.memory = budget.memory.min(spare / 2);
        }
        Ok(budget)
    }

    /// The milliseconds left for the whole game, if it has a limit. A manager that does not say is
    /// taken to have left a quarter.
    fn time_left(&self) -> Result<Option<i64>, String> {
        let whole_match = self.number("timeout_match")?;
        let left = self.number("time_left")?;
        Ok(match whole_match {
            Some(0) => None,
            Some(total) => Some(left.unwrap_or(total / 4)),
            None => left,
        })
    }
}
