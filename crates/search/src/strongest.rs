//! The level `hard`: which searches to run, and how to share the budget among them.

use fastrand::Rng;
use noughts_core::{Fault, Move, Rules};

use crate::budget::{Halt, Meter, unless_spent};
use crate::estimate::Estimate;
use crate::opponent::{Choice, GLANCE, shuffled};
use crate::scene::Scene;
use crate::solver::{Outcome, Solver};
use crate::tactics::{Tactics, by_promise};
use crate::{mcts, short_wins, threats};

/// The solver's share of the budget. A search with weights has more use for the rest.
const SOLVING_SHARE: f64 = 0.5;
const SOLVING_SHARE_IF_LEARNED: f64 = 0.3;
/// Without shortcuts, the solver proves little that the tree does not.
const SOLVING_SHARE_IF_LEARNED_PLUGIN: f64 = 0.1;
/// Its share where a proof seems to need this many times the budget, which leaves room for transpositions.
const SOLVING_SHARE_IF_HOPELESS: f64 = 0.04;
const HOPELESS: f64 = 10_000.0;
/// The shares that may go into looking for short wins, and again for short losses.
const LEAST_CHECKING: f64 = 0.01;
const MOST_CHECKING: f64 = 0.3;
/// Only this many of a search's best moves are ranked by it.
const MOST_RANKED: usize = 64;

/// Perfect play if the solver finishes, and the best estimate that does not soon lose if not.
pub(crate) fn strongest<R: Rules>(
    scene: &Scene<'_, R>,
    threads: usize,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Choice, Fault> {
    meter.memory /= 2;
    let is_solvable = scene.rules.seats() == 2 && Solver::can_exhaust(scene);
    let needs_checking = short_wins::are_in_reach(scene) && (is_solvable || !threats::is_exact(scene));
    if needs_checking
        && !is_solvable
        && let Some((chosen, moves)) =
            unless_spent(short_wins::win(scene, &mut meter.share(MOST_CHECKING)))?.flatten()
    {
        return Ok(winning(scene, chosen, moves));
    }

    let searching = &mut meter.share(1.0 - checking_share(scene, needs_checking, meter));
    if is_solvable {
        let solving = &mut searching.share(solving_share(scene, random, meter)?);
        if let Some(perfect) = perfect_move(scene, threads, random, solving)? {
            return Ok(perfect);
        }
    }
    let estimates = estimate(scene, threads, random, searching)?;
    if let Some(&Estimate { chosen, wins_in: Some(moves), .. }) = estimates.first() {
        return Ok(winning(scene, chosen, moves));
    }

    let ranked = ranked(scene, &estimates);
    let mut moves = &ranked[..];
    if needs_checking {
        unless_spent(short_wins::skip_losing(scene, &mut moves, &mut meter.share(0.9)))?;
    }
    let safe = unless_spent(Tactics::new(scene).first_safe(moves, &mut meter.at_least(GLANCE)))?;
    Ok(Choice { chosen: safe.flatten().unwrap_or(moves[0]), outcome: None })
}

fn winning<R: Rules>(scene: &Scene<'_, R>, chosen: Move, plies: u32) -> Choice {
    Choice { chosen, outcome: Some(Outcome { winner: Some(scene.seat), plies, is_shortest: false }) }
}

fn solving_share<R: Rules>(scene: &Scene<'_, R>, random: &mut Rng, meter: &Meter) -> Result<f64, Fault> {
    let has_no_shortcut = scene.is_finite_plugin_game();
    if has_no_shortcut
        && let Some(size) = unless_spent(log_size(scene, random, &mut meter.share(SOLVING_SHARE_IF_HOPELESS)))?
        // At best, a proof takes the root of the number of games.
        && size / 2.0 > (HOPELESS * meter.positions_left() as f64).ln()
    {
        return Ok(SOLVING_SHARE_IF_HOPELESS);
    }
    Ok(match scene.memory.weights {
        None => SOLVING_SHARE,
        Some(_) if has_no_shortcut => SOLVING_SHARE_IF_LEARNED_PLUGIN,
        Some(_) => SOLVING_SHARE_IF_LEARNED,
    })
}

/// The logarithm of the number of ways to finish the game, going by one of them (Knuth, 1975).
fn log_size<R: Rules>(scene: &Scene<'_, R>, random: &mut Rng, meter: &mut Meter) -> Result<f64, Halt> {
    let mut position = scene.position.clone();
    let mut size = 0.0;
    loop {
        let moves = scene.legal(&position, meter)?;
        let Some(&chosen) = random.choice(&moves) else { return Ok(size) };
        size += (moves.len() as f64).ln();
        scene.play(&mut position, chosen, meter)?;
    }
}

/// The share of the budget to keep back, for making sure that the move does not soon lose.
fn checking_share<R: Rules>(scene: &Scene<'_, R>, looks_ahead: bool, meter: &Meter) -> f64 {
    let moves = scene.moves.len() as u64;
    let positions = scene.cost_of_move() * if looks_ahead { moves * moves } else { moves };
    (positions as f64 / (meter.positions_left() + 1) as f64).clamp(LEAST_CHECKING, MOST_CHECKING)
}

/// The estimated moves in order, then all the others.
pub(crate) fn ranked<R: Rules>(scene: &Scene<'_, R>, estimates: &[Estimate]) -> Vec<Move> {
    let best: Vec<Move> = estimates.iter().take(MOST_RANKED).map(|estimate| estimate.chosen).collect();
    let rest = by_promise(scene).into_iter().filter(|chosen| !best.contains(chosen));
    best.iter().copied().chain(rest).collect()
}

/// The best search short of a proof that these rules allow. The best move comes first.
pub(crate) fn estimate<R: Rules>(
    scene: &Scene<'_, R>,
    threads: usize,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Vec<Estimate>, Fault> {
    match threats::search(scene, threads, random, meter)? {
        Some(estimates) => Ok(estimates),
        None => mcts::search(scene, threads, random, meter),
    }
}

/// The quickest win or the slowest loss; and of equal moves, the one that invites most mistakes.
fn perfect_move<R: Rules>(
    scene: &Scene<'_, R>,
    threads: usize,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Choice>, Fault> {
    let mut solver = Solver::new(scene, meter.memory).with_threads(threads);
    let Some((outcome, mut chosen)) = unless_spent(solver.best(u64::MAX, meter))?.flatten() else {
        return Ok(None);
    };
    let is_winning = outcome.winner == Some(scene.seat);
    if outcome.winner.is_some() && !outcome.is_shortest {
        // With the slowest loss unknown, a search for practical chances does better.
        return Ok(is_winning.then_some(Choice { chosen, outcome: Some(outcome) }));
    }
    let mut most_chances = -1.0;
    let mut compare = || {
        for other in shuffled(scene, random) {
            if solver.keeps(outcome, other, meter)? {
                let chances = if is_winning { 0.0 } else { solver.chances_to_err(outcome, other, meter)? };
                if chances > most_chances {
                    chosen = other;
                    most_chances = chances;
                }
                if is_winning {
                    break;
                }
            }
        }
        Ok(())
    };
    unless_spent(compare())?;
    Ok(Some(Choice { chosen, outcome: Some(outcome) }))
}
