//! Openings in which the players pick sides, or offer each other moves. There the strongest mark
//! is not always the best move, since the other player may be the one to profit by it.

use fastrand::Rng;
use noughts_core::engine::{Action, Engine, SWAP};
use noughts_core::{Mark, Move, Pick, Rules, Seat};
use rustc_hash::FxHashMap;

use super::field::Field;
use super::model::share_of_score;
use crate::budget::{Halt, Meter, unless_spent};
use crate::estimate::Estimate;
use crate::heat;
use crate::scene::Scene;

/// The most moves that each get a search of their own.
const MOST_COMPARED: usize = 12;
const LEVEL: f64 = 0.5;

/// The move to make, or `None` if the usual search suits this position.
pub(crate) fn choose<R: Rules>(
    scene: &Scene<'_, R>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Estimate>, Halt> {
    let Some((engine, marks)) = scene.engine().filter(|(_, marks)| !marks.is_past_opening()) else {
        return Ok(None);
    };
    if !engine.ruleset_properties().is_normal_play() {
        return Ok(None);
    }
    if let Some([keep, exchange]) = side_picks(scene, scene.position, meter)? {
        let share = share_of_mover(scene, scene.position, meter)?;
        return Ok(share.map(|share| match share >= LEVEL {
            true => Estimate::new(keep, share),
            false => Estimate::new(exchange, 1.0 - share),
        }));
    }
    if scene.moves.iter().all(|&legal| is_decision(legal)) {
        return hottest_offer(scene, engine);
    }
    let child = scene.after(scene.position, scene.moves[0], meter)?;
    let changes_side = mark(scene, &child, scene.seat) != Some(engine.mark(marks, scene.seat));
    let is_picked_next = side_picks(scene, &child, meter)?.is_some();
    if is_picked_next || (changes_side && scene.moves.len() <= MOST_COMPARED) {
        return best_of_a_few(scene, is_picked_next, random, meter);
    }
    Ok(None)
}

/// Whether a move puts down no mark. The usual search weighs a swap itself.
fn is_decision(legal: Move) -> bool {
    Action::from(legal).target().is_none() && legal != SWAP.into()
}

fn mark<R: Rules>(scene: &Scene<'_, R>, position: &R::Position, seat: Seat) -> Option<Mark> {
    let (engine, marks) = scene.rules.as_engine(position)?;
    Some(engine.mark(marks, seat))
}

/// If the mover may pick a side, the move that keeps theirs and the move that takes the other.
fn side_picks<R: Rules>(
    scene: &Scene<'_, R>,
    position: &R::Position,
    meter: &mut Meter,
) -> Result<Option<[Move; 2]>, Halt> {
    let Some(seat) = scene.rules.status(position).turn() else { return Ok(None) };
    let mut keep = None;
    let mut exchange = None;
    let decisions = scene.legal(position, meter)?.into_iter().filter(|&legal| is_decision(legal));
    for decision in decisions.take(MOST_COMPARED) {
        let child = scene.after(position, decision, meter)?;
        if mark(scene, &child, seat) == mark(scene, position, seat) {
            keep.get_or_insert(decision);
        } else {
            exchange.get_or_insert(decision);
        }
    }
    Ok(keep.zip(exchange).map(<[Move; 2]>::from))
}

/// The share of the game that the side to move could expect, if play went on freely from here.
fn share_of_mover<R: Rules>(
    scene: &Scene<'_, R>,
    position: &R::Position,
    meter: &mut Meter,
) -> Result<Option<f64>, Halt> {
    let Some(mut referee) = Field::new(scene, position).and_then(|field| field.referee()) else {
        return Ok(None);
    };
    let cells = Vec::from_iter(referee.board.empty_cells());
    let scored = super::alpha_beta(scene, &mut referee, &cells, 1, meter)?;
    Ok(scored.first().map(|best| share_of_score(best.score)))
}

/// Searches a sample of the moves. If the other player then picks a side, the most even is best.
fn best_of_a_few<R: Rules>(
    scene: &Scene<'_, R>,
    is_picked_next: bool,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Estimate>, Halt> {
    let mut moves = scene.moves.clone();
    random.shuffle(&mut moves);
    moves.truncate(MOST_COMPARED);
    let mut estimates = Vec::new();
    for (index, &chosen) in moves.iter().enumerate() {
        let Some(child) = unless_spent(scene.after(scene.position, chosen, meter))? else { break };
        let part = if meter.is_timed() { moves.len() - index } else { moves.len() };
        let Some(share) = share_of_mover(scene, &child, &mut meter.share(1.0 / part as f64))? else {
            continue;
        };
        let own_share = match scene.rules.status(&child).turn() {
            _ if is_picked_next => share.min(1.0 - share),
            Some(next) if next == scene.seat => share,
            _ => 1.0 - share,
        };
        estimates.push(Estimate::new(chosen, own_share));
    }
    Ok(estimates.into_iter().max_by(|one, other| one.share.total_cmp(&other.share)))
}

/// Of the moves that point at a cell and leave it empty, the one where a mark would do most good.
fn hottest_offer<R: Rules>(scene: &Scene<'_, R>, engine: &Engine) -> Result<Option<Estimate>, Halt> {
    let topology = engine.topology();
    let cells: FxHashMap<String, _> = topology.cells().map(|cell| (topology.name(cell), cell)).collect();
    let mut offers = Vec::new();
    let mut placements = Vec::new();
    for &legal in &scene.moves {
        let gestures = scene.rules.offer(scene.position, legal)?.gestures;
        if let Some([Pick::Cell(name)]) = gestures.first().map(Vec::as_slice)
            && let Some(&cell) = cells.get(name)
        {
            offers.push(legal);
            placements.push(Action::put(cell).into());
        }
    }
    let heats = heat::of_moves(scene.rules, scene.position, &placements).unwrap_or_default();
    let hottest =
        offers.into_iter().zip(heats).max_by(|one, other| one.1.total().total_cmp(&other.1.total()));
    Ok(hottest.map(|(offer, _)| Estimate::new(offer, LEVEL)))
}
