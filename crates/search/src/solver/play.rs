//! Playing on from the scene by what the solver proves. As ever, `depth` counts the moves from the scene.

use std::sync::Arc;

use noughts_core::{Move, Rules, Seat};

use super::table::{HORIZON, Proof, Table};
use super::{DRAW, Outcome, Solver, WholeGame};
use crate::budget::{Halt, Meter};
use crate::scene::Scene;
use crate::tactics::sort_by_promise;

/// Positions for showing that the move which a player likes is sound, before any other is tried.
const LIKED_MOVE_EFFORT: u64 = 10_000;
/// Positions for making each move of a line the quickest win or the slowest loss.
const LINE_POLISH: u64 = 20_000;

/// What a solver has proved, for other solvers of the same position to start from. They all share it.
pub(crate) struct Proofs {
    table: Table,
    whole_game: Option<Arc<WholeGame>>,
    /// What the first solver was given.
    memory: usize,
}

impl<'a, R: Rules> Solver<'a, R> {
    /// `memory` is what this solver was made with.
    pub(crate) fn proofs(&self, memory: usize) -> Proofs {
        Proofs { table: self.prover.table.clone(), whole_game: self.whole_game.clone(), memory }
    }

    pub(crate) fn from_proofs(scene: &'a Scene<'a, R>, proofs: &Proofs) -> Self {
        scene.memory.proofs.put(Some(proofs.table.clone()));
        let solver = Solver::new(scene, proofs.memory);
        Solver { whole_game: proofs.whole_game.clone(), whole_game_memory: None, ..solver }
    }

    /// In a drawn position, a move that holds the draw. It is the first of `moves` if that will do.
    pub(crate) fn drawing_move(
        &mut self,
        position: &R::Position,
        depth: u32,
        moves: Vec<Move>,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halt> {
        let Some(&liked) = moves.first() else { return Ok(None) };
        let is_sound =
            meter.within(LIKED_MOVE_EFFORT, |meter| self.keeps_at(position, depth, DRAW, liked, meter))?;
        if is_sound == Some(true) {
            return Ok(Some(liked));
        }
        self.keeping_move_among(moves, position, depth, DRAW, meter)
    }

    /// Adds best play to `line`, which starts at the scene, until it has `most` moves or the game
    /// ends. If this is cut short, what it has added stands.
    pub(crate) fn extend_line(
        &mut self,
        line: &mut Vec<Move>,
        most: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let mut position = self.scene.position.clone();
        for &made in line.iter() {
            self.scene.play(&mut position, made, meter)?;
        }
        while line.len() < most && self.scene.status_at(&position, line.len() as u32).turn().is_some() {
            let depth = line.len() as u32;
            let Some(mut outcome) = self.outcome(&position, depth, meter)? else { break };
            meter.within(LINE_POLISH, |meter| self.shorten(&position, depth, &mut outcome, meter))?;
            let Some(chosen) = self.natural_keeping_move(&position, depth, outcome, meter)? else { break };
            self.scene.play(&mut position, chosen, meter)?;
            line.push(chosen);
        }
        Ok(())
    }

    /// The fewest moves in which `attacker` wins whatever all the others do, if that is at most `most`.
    pub(crate) fn soonest_win(
        &mut self,
        position: &R::Position,
        depth: u32,
        attacker: Seat,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Halt> {
        for plies in 0..=most.min(HORIZON.into()) as u8 {
            match self.prove(position, depth, attacker, plies, meter)? {
                Proof::Win(moves) => return Ok(Some(moves.into())),
                Proof::Never => break,
                Proof::Open => {}
            }
        }
        Ok(None)
    }

    /// Whether `attacker` can force a win at all. `None` if that lies beyond any proof.
    pub(crate) fn can_force_win(
        &mut self,
        position: &R::Position,
        depth: u32,
        attacker: Seat,
        meter: &mut Meter,
    ) -> Result<Option<bool>, Halt> {
        if self.scene.rules.seats() == 2 {
            let outcome = self.outcome(position, depth, meter)?;
            return Ok(outcome.map(|outcome| outcome.winner == Some(attacker)));
        }
        Ok(match self.prove(position, depth, attacker, HORIZON, meter)? {
            Proof::Win(_) => Some(true),
            Proof::Never => Some(false),
            Proof::Open => None,
        })
    }

    /// The next move of a win that takes `attacker` exactly `plies`: the quickest if it is theirs,
    /// and otherwise the most stubborn.
    pub(crate) fn next_move_of_win(
        &mut self,
        position: &R::Position,
        depth: u32,
        attacker: Seat,
        plies: u32,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halt> {
        let outcome = Outcome { winner: Some(attacker), plies, is_shortest: true };
        self.natural_keeping_move(position, depth, outcome, meter)
    }

    /// Of the moves that keep the outcome, one that a person might think of first.
    fn natural_keeping_move(
        &mut self,
        position: &R::Position,
        depth: u32,
        outcome: Outcome,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halt> {
        let mut moves = self.scene.legal(position, meter)?;
        sort_by_promise(self.scene, position, &mut moves);
        self.keeping_move_among(moves, position, depth, outcome, meter)
    }
}
