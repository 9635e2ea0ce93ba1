//! A design under test: what the solver makes of it, and which openings need games.

use noughts_core::{Fault, Move, Rules, Seat};
use rustc_hash::FxHashMap;

use super::{Design, Method};
use crate::budget::Meter;
use crate::memory::Memory;
use crate::opponent::GLANCE;
use crate::scene::Scene;
use crate::solver::{Proofs, Solver, solve_by};
use crate::uncertain::advice;
use crate::{Chances, Solution, Value};

pub(super) struct Trial<'a, R: Rules> {
    pub(super) design: &'a Design<R>,
    pub(super) solution: Solution,
    /// If the game has rolls, and was solved.
    pub(super) chances: Option<Chances>,
    /// If the game is a draw with best play.
    pub(super) proof_of_draw: Option<Proofs>,
    /// The first moves, with one standing for all its mirror images.
    pub(super) openings: Vec<FirstMove>,
    /// For each of the solution's moves that there was time for, which of the openings it is.
    pub(super) opening_of_move: Vec<usize>,
}

pub(super) struct FirstMove {
    pub(super) made: Move,
    pub(super) value: Value,
}

impl<'a, R: Rules> Trial<'a, R> {
    pub(super) fn begin(
        design: &'a Design<R>,
        method: Method,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<Self, Fault> {
        let memory = Memory::new(design.weights.clone());
        let game = &design.game;
        let mut chances = None;
        let (solution, proof_of_draw) = if game.is_uncertain() {
            // The outcomes of a roll are nobody's openings.
            let solved = advice::solution(game, method.is_thorough && !game.is_roll_next(), meter)?;
            chances = solved.chances;
            (solved.solution, None)
        } else {
            with_scene!(game, &memory, |scene| solve(scene, method.is_thorough, threads, meter))?
        };
        let mut trial = Trial {
            design,
            solution,
            chances,
            proof_of_draw,
            openings: Vec::new(),
            opening_of_move: Vec::new(),
        };
        trial.list_openings(&meter.at_least(GLANCE))?;
        Ok(trial)
    }

    fn list_openings(&mut self, meter: &Meter) -> Result<(), Fault> {
        let game = &self.design.game;
        let mut by_key = FxHashMap::default();
        for (made, solved) in game.moves().into_iter().zip(&self.solution.moves) {
            if meter.is_over() {
                break;
            }
            let mut position = game.position().clone();
            game.rules().play(&mut position, made)?;
            let index = *by_key.entry(game.rules().key(&position)).or_insert(self.openings.len());
            if index == self.openings.len() {
                self.openings.push(FirstMove { made, value: solved.value });
            } else if solved.value != Value::Unknown {
                self.openings[index].value = solved.value;
            }
            self.opening_of_move.push(index);
        }
        Ok(())
    }

    pub(super) fn seats(&self) -> usize {
        self.design.game.rules().seats()
    }

    /// The seat whose openings they are.
    pub(super) fn opener(&self) -> Seat {
        self.design.game.status().turn().unwrap_or(Seat::FIRST)
    }
}

fn solve<R: Rules>(
    scene: &Scene<'_, R>,
    each_move: bool,
    threads: usize,
    meter: &mut Meter,
) -> Result<(Solution, Option<Proofs>), Fault> {
    let mut solver = Solver::new(scene, meter.memory).with_threads(threads);
    let solution = solve_by(&mut solver, each_move, meter)?;
    let proof_of_draw = (solution.value == Value::Draw).then(|| solver.proofs(meter.memory));
    Ok((solution, proof_of_draw))
}
