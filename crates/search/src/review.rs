//! Looking back over a game for the move that decided it.

use fastrand::Rng;
use noughts_core::{Fault, Game, Rules, Seat};

use crate::Value;
use crate::budget::{Budget, Meter, on_large_stack};
use crate::memory::Memory;
use crate::opponent::GLANCE;
use crate::standing::Standing;

/// An estimated share must fall by this much for a move to be blamed.
const NOTABLE_FALL: f64 = 0.2;
/// Less will do for a move that is proved to lose, since it gives up the last chance.
const NOTABLE_LAST_CHANCE: f64 = 0.08;
/// Only this many of a game's last moves are looked at.
const LONGEST_REVIEW: usize = 400;
/// What each move adds to a copy of a game: its entry in the history, and its position's count.
const BYTES_A_MOVE: usize = 160;

/// What the coach makes of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// Where the result changed for the last time, or that it never did.
    pub summary: String,
    /// Each move that changed the result, in order.
    pub notes: Vec<Note>,
}

/// A move that changed the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// Its place in the game, from 0.
    pub index: usize,
    /// What was better.
    pub better: String,
    /// Whether that is proved, or only estimated.
    pub proved: bool,
    /// All this in a sentence or two.
    pub text: String,
}

/// A review, and how the first seat stood before the first move and after each one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The coach's notes.
    pub review: Review,
    /// `None` where there was no time to judge.
    pub chances: Vec<Option<Chance>>,
}

/// The first seat's share of the game in one position.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Chance {
    /// From 0 to 1.
    pub share: f64,
    /// Whether that is proved, or only estimated.
    pub proved: bool,
}

/// Reviews the moves of a game, whether or not it has ended.
pub fn review<R: Rules>(game: &Game<R>, budget: &Budget) -> Result<Review, Fault> {
    Ok(survey_with(game, &Memory::default(), budget)?.review)
}

pub(crate) fn survey_with<R: Rules>(
    game: &Game<R>,
    memory: &Memory,
    budget: &Budget,
) -> Result<Survey, Fault> {
    on_large_stack(|| survey_within(game, memory, &mut Meter::new(budget)))
}

/// The game before each of its last moves, and after them all. It has as many as half the memory
/// holds, and none if playing the game through takes all the time.
fn last_positions<R: Rules>(game: &Game<R>, meter: &Meter) -> Result<Vec<Game<R>>, Fault> {
    let history = game.history();
    let bytes_each = 2 * game.rules().heap_bytes(game.position()) + (history.len() + 1) * BYTES_A_MOVE;
    let first = history.len().saturating_sub(LONGEST_REVIEW.min(meter.memory / 2 / bytes_each));
    let replaying = meter.share(0.5).at_least(GLANCE);
    let mut games = Vec::new();
    let mut earlier = game.rewound(0)?;
    for (index, played) in history.iter().enumerate() {
        if replaying.is_over() {
            return Ok(Vec::new());
        }
        if index >= first {
            games.push(earlier.clone());
        }
        earlier.play(played.made)?;
    }
    games.push(earlier);
    Ok(games)
}

fn survey_within<R: Rules>(game: &Game<R>, memory: &Memory, meter: &mut Meter) -> Result<Survey, Fault> {
    let (history, seats) = (game.history(), game.rules().seats());
    let unreviewed = |why: &str| {
        let review = Review { summary: format!("There is no review: {why}."), notes: Vec::new() };
        Ok(Survey { review, chances: vec![None; history.len() + 1] })
    };
    if let Err(refusal) = game.require_listable() {
        return unreviewed(&refusal.to_string());
    }
    if game.rules().has_secrets() {
        return unreviewed("a move cannot be judged by what its player could not see");
    }
    let games = last_positions(game, meter)?;
    if games.is_empty() {
        return unreviewed("the time was too short to play the game through");
    }
    let first = history.len() + 1 - games.len();
    // The games, the solver's table and the other search's are all held at once.
    meter.memory /= 4;
    // From the end backwards, since proofs only get harder.
    let solving = meter.share(0.5);
    let mut standings: Vec<Option<Standing>> = vec![None; games.len()];
    for (game, standing) in games.iter().zip(&mut standings).rev() {
        *standing = Standing::proved(game, memory, &mut solving.share(0.5))?;
        if standing.is_none() {
            break;
        }
    }
    let unproved = standings.iter().filter(|standing| standing.is_none()).count();
    for (index, game) in games.iter().enumerate().take(unproved).rev().take_while(|_| !meter.is_over()) {
        let mut share = meter.share(1.0 / (index + 1) as f64);
        standings[index] = Standing::estimated(game, memory, &mut Rng::with_seed(0), &mut share)?;
    }

    let mut notes = Vec::new();
    let naming = meter.at_least(GLANCE);
    for (offset, played) in history[first..].iter().enumerate().rev() {
        let (Some(before), Some(after)) = (standings[offset], standings[offset + 1]) else { continue };
        let (from, to) = (before.share, after.share_of(played.seat, seats));
        let proved = before.proved && after.proved;
        let notable = if after.proved && to == 0.0 { NOTABLE_LAST_CHANCE } else { NOTABLE_FALL };
        let Some(best) = before.best.filter(|&best| best != played.made && from - to >= notable) else {
            continue;
        };
        // A plugin can be slow to name a move, and the last notes matter most.
        if !notes.is_empty() && naming.is_past_deadline() {
            break;
        }
        let (index, better, side) =
            (first + offset, games[offset].name(best)?, games[offset].side(played.seat));
        let word = |share: f64| [Value::Loss, Value::Draw, Value::Win][(share * 2.0).round() as usize];
        let change = match proved {
            true => format!(
                "turned a {} into a {} for {side}. {better} was better. This is proved.",
                word(from),
                word(to)
            ),
            false => format!(
                "cut the chances of {side} from about {:.0} % to {:.0} %. {better} looked better. This is estimated.",
                100.0 * from,
                100.0 * to
            ),
        };
        notes.push(Note {
            index,
            better,
            proved,
            text: format!("Move {}, {}, {change}", index + 1, played.name),
        });
    }
    notes.reverse();
    let summary = match notes.last() {
        Some(note) => note.text.clone(),
        None if unproved == 0 && first == 0 => {
            "No move changed the result: both sides played perfectly. This is proved.".into()
        }
        None => "No one move seems to have changed the result. This is estimated.".into(),
    };
    let chance =
        |standing: Standing| Chance { share: standing.share_of(Seat::FIRST, seats), proved: standing.proved };
    let mut chances = vec![None; first];
    chances.extend(standings.into_iter().map(|standing| standing.map(chance)));
    Ok(Survey { review: Review { summary, notes }, chances })
}
