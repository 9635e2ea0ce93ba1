//! The `examples` of a ruleset: lists of moves, and what should come of each.

use std::time::Instant;

use noughts_core::notation::split_moves;
use noughts_core::text::{excerpt, list};
use noughts_core::{Mark, MoveError, Rules, Seat};
use serde::Deserialize;

use super::{Checked, is_before};
use crate::error::{Diagnostic, Error};
use crate::ruleset::entry::Step;
use crate::variant::Variant;

#[derive(Deserialize)]
struct Example {
    moves: String,
    status: String,
    winners: Option<Vec<Seat>>,
    turn: Option<Seat>,
    reason: Option<String>,
}

/// What the referee makes of some moves.
struct Outcome {
    status: &'static str,
    winners: Vec<Seat>,
    turn: Option<Seat>,
    reason: String,
    /// How many moves come after one that is refused.
    unplayed: usize,
}

/// Fails with every example that does not hold.
pub(super) fn play(variant: &Variant, deadline: Option<Instant>, checked: &mut Checked) -> Result<(), Error> {
    let Some(entry) = &variant.examples else { return Ok(()) };
    let examples: Vec<Example> = serde_json::from_value(entry.value.clone()).unwrap_or_default();
    let mut mistakes = Vec::new();
    for (index, example) in examples.iter().enumerate() {
        let Some(outcome) = referee(variant, &example.moves, deadline)? else {
            let count = examples.len();
            checked.warnings.push(format!(
                "there was time for only {index} of {count} examples; give it more with --time"
            ));
            break;
        };
        checked.examples += 1;
        if outcome.unplayed > 0 && example.status == outcome.status {
            let number = index + 1;
            checked
                .warnings
                .push(format!("example {number} is refused before its last move. {}", outcome.reason));
        }
        if let Some((field, difference)) = example.difference(&outcome) {
            let message = format!("example {} does not hold: {difference}", index + 1);
            let help = format!("the referee says: {}", outcome.reason);
            let place = entry.place_at(&[Step::Item(index), Step::Name(field.into())]);
            mistakes.push(Diagnostic::new(message, help).at(place).about(&entry.key));
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(Error::Invalid(mistakes)) }
}

/// `None` if the time runs out.
fn referee(variant: &Variant, moves: &str, deadline: Option<Instant>) -> Result<Option<Outcome>, Error> {
    let mut game = variant.game(Mark::X)?;
    let moves = split_moves(moves, !game.rules().lists_every_move());
    for (text, number) in moves.iter().zip(1..) {
        if !is_before(deadline) {
            return Ok(None);
        }
        match game.play_named(text) {
            Ok(()) => {}
            Err(MoveError::Fault(fault)) => return Err(fault.into()),
            Err(MoveError::Illegal(reason)) => {
                let reason = format!("Move {number}, {}, is not allowed. {reason}", excerpt(text));
                let unplayed = moves.len() - number;
                return Ok(Some(Outcome {
                    status: "illegal",
                    winners: Vec::new(),
                    turn: None,
                    reason,
                    unplayed,
                }));
            }
        }
    }
    let status = game.status();
    let winners = status.winners().unwrap_or_default().iter().collect();
    let engine = game.rules().as_engine(game.position());
    let near_miss = engine.and_then(|(engine, position)| engine.lines().near_miss(position, None));
    let reason = Vec::from_iter([game.verdict()?].into_iter().chain(near_miss)).join(" ");
    let outcome = Outcome { status: status.word(), winners, turn: game.chooser(), reason, unplayed: 0 };
    Ok(is_before(deadline).then_some(outcome))
}

impl Example {
    /// The first field that is not so, and how.
    fn difference(&self, outcome: &Outcome) -> Option<(&'static str, String)> {
        if self.status != outcome.status {
            return Some((
                "status",
                format!("the status is \"{}\", not \"{}\"", outcome.status, self.status),
            ));
        }
        let are_the_winners = |winners: &Vec<Seat>| {
            winners.iter().all(|seat| outcome.winners.contains(seat))
                && outcome.winners.iter().all(|seat| winners.contains(seat))
        };
        if self.winners.as_ref().is_some_and(|winners| !are_the_winners(winners)) {
            let seats = list(outcome.winners.iter().map(|seat| format!("seat {seat}")), "and");
            return Some(("winners", format!("{} won", if seats.is_empty() { "nobody" } else { &seats })));
        }
        if self.turn.is_some_and(|turn| outcome.turn != Some(turn)) {
            let mover = outcome.turn.map_or("nobody".into(), |seat| format!("seat {seat}"));
            return Some(("turn", format!("{mover} is to move")));
        }
        let unsaid = self
            .reason
            .as_ref()
            .filter(|words| !outcome.reason.to_lowercase().contains(&words.to_lowercase()))?;
        Some(("reason", format!("the referee does not say \"{}\"", excerpt(unsaid))))
    }
}
