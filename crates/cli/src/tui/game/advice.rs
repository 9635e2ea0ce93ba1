//! Hints, and the overlay of each move's value.

use std::collections::HashMap;
use std::time::Duration;

use noughts_core::{Fault, Pick};
use noughts_search::{Hint, Value};
use ratatui::style::Style;

use crate::job::Job;
use crate::session::{Session, ValuedMove};
use crate::tui::picker::Picker;
use crate::tui::theme::{BAD, FAINT, GOOD, STRONG};

/// A few characters for each pick: the value of making it.
pub(super) type Badges = HashMap<Pick, (String, Style)>;

#[derive(Default)]
enum Values {
    #[default]
    Off,
    Wanted,
    Solving(Job<Vec<ValuedMove>>),
    Known(HashMap<String, ValuedMove>),
}

#[derive(Default)]
pub(super) struct Advice {
    hint: Option<Job<Option<Hint>>>,
    /// The cells of the hinted move.
    pub(super) hinted: Vec<String>,
    values: Values,
}

impl Advice {
    pub(super) fn ask_for_hint(&mut self, session: &Session) -> Result<(), String> {
        session.hint().map(|job| self.hint = Some(job))
    }

    pub(super) fn toggle_values(&mut self, session: &Session) -> Result<(), String> {
        self.values =
            if matches!(self.values, Values::Off) { Values::Solving(session.values()?) } else { Values::Off };
        Ok(())
    }

    /// Drops what was about the last position. The overlay stays on.
    pub(super) fn forget(&mut self) {
        let values = if matches!(self.values, Values::Off) { Values::Off } else { Values::Wanted };
        *self = Advice { values, ..Advice::default() };
    }

    /// Collects finished work, and returns a hint that has just come.
    pub(super) fn poll(&mut self, session: &Session) -> Result<Option<Hint>, Fault> {
        match &self.values {
            Values::Wanted => self.values = session.values().map_or(Values::Off, Values::Solving),
            Values::Solving(job) => {
                if let Some(values) = job.poll(Duration::ZERO) {
                    self.values = Values::Known(
                        values?.into_iter().map(|value| (value.solved.name.clone(), value)).collect(),
                    );
                }
            }
            Values::Off | Values::Known(_) => {}
        }
        let Some(hint) = self.hint.as_ref().and_then(|job| job.poll(Duration::ZERO)) else { return Ok(None) };
        self.hint = None;
        hint
    }

    /// What is being worked out, or how to read the overlay.
    pub(super) fn note(&self) -> Option<&'static str> {
        match &self.values {
            _ if self.hint.is_some() => Some("Looking for a hint…"),
            Values::Solving(_) => Some("Working out each move…"),
            Values::Known(values) if values.values().any(|value| value.share.is_some()) => Some(
                "A number is your share of the points, in per cent. W, D and L are sure, whatever is rolled.",
            ),
            Values::Known(_) => Some("W wins, D draws, L loses, ? is unknown. W3 wins in 3 moves."),
            Values::Off | Values::Wanted => None,
        }
    }

    /// For each pick that could come next, the value of the best move that it leads to.
    pub(super) fn badges(&self, picker: &Picker) -> Badges {
        let Values::Known(values) = &self.values else { return HashMap::new() };
        let mut best: HashMap<&Pick, &ValuedMove> = HashMap::new();
        for (offer, gesture, next) in picker.continuations() {
            // A roundabout gesture, such as pointing above where a mark will fall, gets no badge.
            let is_direct =
                !picker.picks().is_empty() || gesture.iter().all(|pick| offer.gestures[0].contains(pick));
            if let Some(value) = values.get(&offer.name).filter(|_| is_direct) {
                let kept = best.entry(next).or_insert(value);
                *kept = std::cmp::max_by_key(*kept, value, |value| merit(value));
            }
        }
        best.into_iter().map(|(pick, value)| (pick.clone(), badge(value))).collect()
    }
}

/// Quick wins come first and quick losses last. An unknown move may yet be a win.
fn merit(value: &ValuedMove) -> (u32, u8, i64) {
    let plies = value.solved.plies.map_or(i64::MAX, i64::from);
    let share = value.share.map_or(0, percent);
    match value.solved.value {
        Value::Win => (share, 3, -plies),
        Value::Unknown => (share, 2, 0),
        Value::Draw => (share, 1, 0),
        Value::Loss => (share, 0, plies),
    }
}

fn percent(share: f64) -> u32 {
    (100.0 * share).round() as u32
}

fn badge(value: &ValuedMove) -> (String, Style) {
    let plies = value.solved.plies.map(|plies| plies.to_string()).unwrap_or_default();
    match (value.solved.value, value.share) {
        (Value::Win, _) => (format!("W{plies}"), GOOD),
        (Value::Loss, _) => (format!("L{plies}"), BAD),
        (Value::Draw, _) => ("D".into(), STRONG),
        // What is not sure is never shown as all or nothing.
        (Value::Unknown, Some(share)) => (percent(share).clamp(1, 99).to_string(), STRONG),
        (Value::Unknown, None) => ("?".into(), FAINT),
    }
}
