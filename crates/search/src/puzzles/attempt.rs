//! The defender: judging a move in a puzzle, and answering it.

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Move, Rules, Seat};

use super::longest_turn;
use crate::budget::{Budget, Halt, Meter, on_large_stack, unless_spent};
use crate::memory::Memory;
use crate::opponent::choose_in;
use crate::scene::{Scene, is_sole_winner};
use crate::solver::Solver;
use crate::tactics::by_promise;

/// The size of a judgement that has no time limit.
const FIXED_POSITIONS: u64 = 20_000_000;
/// Positions for choosing a natural reply to a wrong move.
const REPLYING_EFFORT: u64 = 20_000;

/// How far a move has taken a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The game is won.
    Solved,
    /// It still wins in time.
    Right,
    /// It does not.
    Wrong,
    /// There was no time to tell.
    Unsure,
}

/// What comes of a move in a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether it was right.
    pub progress: Progress,
    /// The defence, up to the solver's next turn. After a wrong move, it is a reply that holds.
    pub replies: Vec<String>,
    /// All this in a sentence or two.
    pub text: String,
}

/// Judges the last move of `game`, whose player must now win within `plies` more moves, or later in the same turn.
pub fn judge_attempt<R: Rules>(game: &Game<R>, plies: u32, budget: &Budget) -> Result<Attempt, Fault> {
    let attacker = game.history().last().map_or(Seat::FIRST, |played| played.seat);
    let plies = plies.saturating_add(longest_turn(game.history()) - 1);
    let mut meter = Meter::for_long_work(budget, FIXED_POSITIONS);
    meter.memory /= 2;
    let memory = Memory::default();
    let judged = on_large_stack(|| {
        with_scene!(game, &memory, |scene| match game.status().turn() {
            Some(_) => unless_spent(defend(scene, attacker, plies, &mut meter)),
            None => Ok(Some((is_sole_winner(game.status(), attacker), Vec::new()))),
        })
    })?;
    let Some((wins, replies)) = judged else {
        let text = "There was no time to check that move. Try it again.".into();
        return Ok(Attempt { progress: Progress::Unsure, replies: Vec::new(), text });
    };

    let mut after = game.clone();
    replies.into_iter().try_for_each(|reply| after.play(reply))?;
    let replies = &after.history()[game.history().len()..];
    let turns = replies.chunk_by(|one, next| one.seat == next.seat).map(|turn| {
        let names = Vec::from_iter(turn.iter().map(|played| played.name.as_str()));
        format!(" {} plays {}.", game.side(turn[0].seat), names.join(", then "))
    });
    let defence: String = turns.collect();
    let is_over = after.status().turn().is_none();
    let (progress, text) = match (wins, is_over) {
        (true, true) => (Progress::Solved, format!("Solved!{defence}")),
        (true, false) => (Progress::Right, format!("Right.{defence}")),
        (false, true) => {
            let result = after.headline(|seat| after.side(seat));
            (Progress::Wrong, format!("That does not win.{defence} {result}"))
        }
        (false, false) => (Progress::Wrong, format!("That does not win in time.{defence}")),
    };
    Ok(Attempt { progress, replies: replies.iter().map(|played| played.name.clone()).collect(), text })
}

/// Whether `attacker` still wins in time, and what the others play.
fn defend<R: Rules>(
    scene: &Scene<'_, R>,
    attacker: Seat,
    plies: u32,
    meter: &mut Meter,
) -> Result<(bool, Vec<Move>), Halt> {
    let mut solver = Solver::new(scene, meter.memory);
    let Some(needed) = solver.soonest_win(scene.position, 0, attacker, plies, meter)? else {
        let reply = unless_spent(refutation(scene, &mut solver, attacker, plies, meter))?;
        return Ok((false, Vec::from_iter(reply.flatten())));
    };
    let mut position = scene.position.clone();
    let mut replies = Vec::new();
    for depth in 0..needed {
        if scene.rules.status(&position).turn() == Some(attacker) {
            break;
        }
        let reply = solver.next_move_of_win(&position, depth, attacker, needed - depth, meter)?;
        let reply = reply.ok_or(Halt::Spent)?;
        scene.play(&mut position, reply, meter)?;
        replies.push(reply);
    }
    Ok((true, replies))
}

/// A reply after which `attacker` cannot win in time: the one that a good player would make, if it will do.
fn refutation<R: Rules>(
    scene: &Scene<'_, R>,
    solver: &mut Solver<'_, R>,
    attacker: Seat,
    plies: u32,
    meter: &mut Meter,
) -> Result<Option<Move>, Halt> {
    if scene.seat == attacker {
        return Ok(None);
    }
    let thinking = &mut meter.share(0.5).capped(REPLYING_EFFORT);
    let natural = choose_in(scene, Level::Hard, 1, &mut Rng::with_seed(0), thinking)?.chosen;
    for reply in [natural].into_iter().chain(by_promise(scene)) {
        let child = scene.after(scene.position, reply, meter)?;
        if solver.soonest_win(&child, 1, attacker, plies.saturating_sub(1), meter)?.is_none() {
            return Ok(Some(reply));
        }
    }
    Ok(None)
}
