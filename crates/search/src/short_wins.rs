//! Wins and losses a few moves away, in games for two. They are found by playing the moves, so they
//! are true under any rules, whatever a quicker search has overlooked.

use noughts_core::{Move, Rules};

use crate::budget::{Halt, Meter};
use crate::scene::Scene;
use crate::solver::Solver;

/// A move, a reply, and the move that wins.
const WIN_IN_TWO: u8 = 3;
/// Where there are few moves, a loss is looked for this far ahead, as time allows.
const FURTHEST_LOSS: u8 = 7;

/// Whether looking is of any use. With many moves and several to a turn, it would not reach a second turn.
pub(crate) fn are_in_reach<R: Rules>(scene: &Scene<'_, R>) -> bool {
    let has_long_turns = scene.engine().is_some_and(|(engine, _)| engine.moves_in_a_turn() > 1);
    scene.rules.seats() == 2 && (Solver::can_exhaust(scene) || !has_long_turns)
}

/// A move that wins on the mover's second turn, and the most moves that this takes.
pub(crate) fn win<R: Rules>(scene: &Scene<'_, R>, meter: &mut Meter) -> Result<Option<(Move, u32)>, Halt> {
    let mut solver = Solver::new(scene, meter.memory);
    for chosen in crate::tactics::by_promise(scene) {
        if let Some(moves) = solver.wins_after(chosen, scene.seat, WIN_IN_TWO - 1, meter)? {
            return Ok(Some((chosen, moves + 1)));
        }
    }
    Ok(None)
}

/// Takes off the front of `moves` those that lose soon, for as long as a later one holds out longer.
/// If this is cut short, what it has taken off still loses.
pub(crate) fn skip_losing<R: Rules>(
    scene: &Scene<'_, R>,
    moves: &mut &[Move],
    meter: &mut Meter,
) -> Result<(), Halt> {
    let mut solver = Solver::new(scene, meter.memory);
    let furthest = if Solver::can_exhaust(scene) { FURTHEST_LOSS } else { WIN_IN_TWO };
    for plies in 1..=furthest {
        let so_far = *moves;
        while let [first, rest @ ..] = *moves {
            if solver.wins_after(*first, scene.seat.other(), plies, meter)?.is_none() {
                break;
            }
            *moves = rest;
        }
        if moves.is_empty() {
            *moves = so_far;
            break;
        }
    }
    Ok(())
}
