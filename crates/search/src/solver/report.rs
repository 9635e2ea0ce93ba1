//! The solver's answers, for people and programs.

use std::fmt;
use std::time::Duration;

use noughts_core::{Fault, Game, Move, Rules, Seat};

use super::{Outcome, Solver};
use crate::Budget;
use crate::budget::{Halt, Meter, on_large_stack, unless_spent};
use crate::memory::Memory;
use crate::scene::Scene;
use crate::uncertain::advice;

/// Positions that `solve` spends on a shorter win once it has one.
const POLISH: u64 = 2000;
/// A solve is first tried with so little, if it has at most so many moves. No search that short goes deep.
const GLANCE_POSITIONS: u64 = 200;
const GLANCE_MEMORY: usize = 4096;
const GLANCE_MOVES: usize = 16;
/// Even with no time at all, this long may go into naming the moves.
const NAMING: Duration = Duration::from_millis(60);

/// What best play brings the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// Proved lost.
    Loss,
    /// Proved drawn.
    Draw,
    /// Not proved. The solver never guesses.
    Unknown,
    /// Proved won.
    Win,
}

impl Value {
    pub(crate) fn of(outcome: Option<Outcome>, seat: Seat) -> Value {
        match outcome.map(|outcome| outcome.winner) {
            None => Value::Unknown,
            Some(None) => Value::Draw,
            Some(Some(winner)) if winner == seat => Value::Win,
            Some(Some(_)) => Value::Loss,
        }
    }

    /// The share of the game that goes with it, if it is proved.
    pub(crate) fn share(self) -> Option<f64> {
        match self {
            Value::Loss => Some(0.0),
            Value::Draw => Some(0.5),
            Value::Win => Some(1.0),
            Value::Unknown => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "unknown", "win"][*self as usize])
    }
}

/// What one move leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveValue {
    /// The move.
    pub name: String,
    /// For the player who makes it.
    pub value: Value,
    /// For a win or a loss, the moves to the end with best play, this one included, if proved.
    pub plies: Option<u32>,
}

/// The solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// For the player to move.
    pub value: Value,
    /// A move that holds the value, if that is known.
    pub best: Option<String>,
    /// Every legal move, from [`solve_all`], unless the time was too short even to name them all.
    pub moves: Vec<MoveValue>,
}

/// Proves the value of a game for two. It is unknown if the game is over, has more seats or has secrets,
/// and wherever the result depends on a roll.
pub fn solve<R: Rules>(game: &Game<R>, budget: &Budget) -> Result<Solution, Fault> {
    solve_with(game, &Memory::default(), false, budget)
}

/// As [`solve`], with the value of each move.
pub fn solve_all<R: Rules>(game: &Game<R>, budget: &Budget) -> Result<Solution, Fault> {
    solve_with(game, &Memory::default(), true, budget)
}

pub(crate) fn solve_with<R: Rules>(
    game: &Game<R>,
    memory: &Memory,
    each_move: bool,
    budget: &Budget,
) -> Result<Solution, Fault> {
    let meter = &mut Meter::new(budget);
    if game.is_uncertain() {
        return Ok(on_large_stack(|| advice::solution(game, each_move, meter))?.solution);
    }
    with_scene!(game, memory, |scene| {
        if !each_move && let Some(solution) = unless_spent(at_a_glance(scene, meter))?.flatten() {
            return Ok(solution);
        }
        on_large_stack(|| {
            solve_by(&mut Solver::new(scene, meter.memory).with_threads(budget.threads), each_move, meter)
        })
    })
}

/// The answer, if it takes so few positions that it needs no thread of its own and no large table.
fn at_a_glance<R: Rules>(scene: &Scene<'_, R>, meter: &Meter) -> Result<Option<Solution>, Halt> {
    if scene.is_opaque
        || scene.rules.seats() != 2
        || scene.moves.is_empty()
        || scene.moves.len() > GLANCE_MOVES
    {
        return Ok(None);
    }
    let mut meter = meter.capped(GLANCE_POSITIONS);
    meter.memory = meter.memory.min(GLANCE_MEMORY);
    let best = Solver::new(scene, meter.memory).best(POLISH, &mut meter)?;
    let Some((outcome, chosen)) = best.filter(|_| !meter.is_over()) else { return Ok(None) };
    let best = Some(scene.rules.move_name(scene.position, chosen)?);
    Ok(Some(Solution { value: Value::of(Some(outcome), scene.seat), best, moves: Vec::new() }))
}

/// The solution's moves are in the order of the scene's.
pub(crate) fn solve_by<R: Rules>(
    solver: &mut Solver<'_, R>,
    each_move: bool,
    meter: &mut Meter,
) -> Result<Solution, Fault> {
    let scene = solver.scene;
    let name = |legal: Move| scene.rules.move_name(scene.position, legal);
    let names = if each_move { names_in_time(scene, meter)? } else { Vec::new() };
    let mut outcomes: Vec<Option<Outcome>> = vec![None; names.len()];
    let mut best = None;
    if scene.rules.seats() == 2 && !scene.moves.is_empty() {
        best =
            unless_spent(solver.best(POLISH, &mut meter.share(if each_move { 0.6 } else { 1.0 })))?.flatten();
        unless_spent(solve_moves(solver, &mut outcomes, meter))?;
    }
    let mut moves = Vec::new();
    for (name, outcome) in names.into_iter().zip(outcomes) {
        let plies = outcome
            .filter(|outcome| outcome.winner.is_some() && outcome.is_shortest)
            .map(|outcome| outcome.plies + 1);
        moves.push(MoveValue { name, value: Value::of(outcome, scene.seat), plies });
    }

    let (mut value, mut best) =
        (Value::of(best.map(|best| best.0), scene.seat), best.map(|best| name(best.1)).transpose()?);
    // The moves may show more than the position did: a win, or the quickest one.
    let urgency = |each: &MoveValue| {
        each.plies.map(|plies| if each.value == Value::Win { -i64::from(plies) } else { plies.into() })
    };
    let has_every_move = moves.len() == scene.moves.len() && scene.rules.lists_every_move();
    if let Some(top) = moves.iter().rev().max_by_key(|each| (each.value, urgency(each)))
        && (top.value == Value::Win || (top.value != Value::Unknown && has_every_move))
    {
        value = top.value;
        best = Some(top.name.clone());
    }
    Ok(Solution { value, best, moves })
}

/// The names of the scene's moves, or of the first few if a plugin is slow to give them.
fn names_in_time<R: Rules>(scene: &Scene<'_, R>, meter: &Meter) -> Result<Vec<String>, Fault> {
    let naming = meter.share(0.5).at_least(NAMING);
    let in_time = scene.moves.iter().take_while(|_| !naming.is_past_deadline());
    in_time.map(|&legal| scene.rules.move_name(scene.position, legal)).collect()
}

/// Values first and then lengths, in rounds of growing effort, so that one hard move starves no other.
fn solve_moves<R: Rules>(
    solver: &mut Solver<'_, R>,
    outcomes: &mut [Option<Outcome>],
    meter: &mut Meter,
) -> Result<(), Halt> {
    let scene = solver.scene;
    for wants_length in [false, true] {
        let mut waiting: Vec<usize> = (0..outcomes.len()).collect();
        let mut effort = 256u64;
        while !waiting.is_empty() {
            for index in std::mem::take(&mut waiting) {
                let child = scene.after(scene.position, scene.moves[index], meter)?;
                let finished = meter.within(effort, |meter| match &mut outcomes[index] {
                    Some(outcome) => solver.shorten(&child, 1, outcome, meter),
                    unknown if !wants_length => {
                        solver.outcome(&child, 1, meter).map(|outcome| *unknown = outcome)
                    }
                    None => Ok(()),
                })?;
                waiting.extend(finished.is_none().then_some(index));
            }
            effort = effort.saturating_mul(16);
        }
    }
    Ok(())
}
