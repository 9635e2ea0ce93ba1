//! The computer as a player that has learned its game, and remembers its last search.

use std::sync::Arc;

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Move, Rules};

use crate::analysis::Design;
use crate::budget::{Budget, Meter, on_large_stack};
use crate::learning::Weights;
use crate::lines::{self, Comparison, Wanted};
use crate::memory::{Kept, Memory};
use crate::opponent::choose_in;
use crate::{ChanceSolution, Hint, Solution, Survey, coach, review, solver, uncertain};

/// Does what the crate's functions of the same names do, with [`Weights`] if it has any. Its copies
/// share what it remembers.
pub struct Computer<R> {
    weights: Option<Weights>,
    /// What `hard` found on its last move, and under which rules.
    last: Arc<Kept<Option<Remembered<R>>>>,
}

struct Remembered<R> {
    rules: Arc<R>,
    memory: Memory,
}

impl<R> Clone for Computer<R> {
    fn clone(&self) -> Self {
        Computer { weights: self.weights.clone(), last: self.last.clone() }
    }
}

impl<R: Rules> Computer<R> {
    /// Weights that do not fit a game are not used in it.
    pub fn new(weights: Option<Weights>) -> Self {
        Computer { weights, last: Arc::default() }
    }

    /// As [`choose`](crate::choose). Only `hard` uses the weights, and builds on its last search.
    pub fn choose(
        &self,
        game: &Game<R>,
        level: Level,
        budget: &Budget,
        seed: u64,
    ) -> Result<Option<Move>, Fault> {
        if game.status().turn().is_none() {
            return Ok(None);
        }
        let mut meter = Meter::new(budget);
        let random = &mut Rng::with_seed(seed);
        if game.is_uncertain() {
            return on_large_stack(|| uncertain::choose(game, level, random, &meter));
        }
        let rules = game.shared_rules();
        let last = if level == Level::Hard { self.last.take() } else { None };
        let last = last.filter(|last| Arc::ptr_eq(&last.rules, rules));
        let memory = last.map_or_else(|| self.memory_for(level), |last| last.memory);
        let choice = on_large_stack(|| {
            with_scene!(game, &memory, |scene| choose_in(scene, level, budget.threads, random, &mut meter))
        })?;
        if level == Level::Hard {
            self.last.put(Some(Remembered { rules: rules.clone(), memory }));
        }
        Ok(Some(choice.chosen))
    }

    /// As [`hint`](crate::hint). It changes none of the computer's own later moves.
    pub fn hint(
        &self,
        game: &Game<R>,
        level: Level,
        budget: &Budget,
        seed: u64,
    ) -> Result<Option<Hint>, Fault> {
        coach::hint_with(game, &self.memory_for(level), level, budget, seed)
    }

    /// As [`solve`](crate::solve), or with `each_move` as [`solve_all`](crate::solve_all). The weights
    /// say only which threats to try first.
    pub fn solve(&self, game: &Game<R>, each_move: bool, budget: &Budget) -> Result<Solution, Fault> {
        solver::solve_with(game, &self.memory_for(Level::Hard), each_move, budget)
    }

    /// The same, with the exact chances if the game has rolls ahead and is small enough.
    pub fn solve_with_chances(
        &self,
        game: &Game<R>,
        each_move: bool,
        budget: &Budget,
    ) -> Result<ChanceSolution, Fault> {
        if !game.is_uncertain() {
            return Ok(ChanceSolution::without_chances(self.solve(game, each_move, budget)?));
        }
        on_large_stack(|| uncertain::advice::solution(game, each_move, &mut Meter::new(budget)))
    }

    /// As [`review`](crate::review), with how each position stood.
    pub fn survey(&self, game: &Game<R>, budget: &Budget) -> Result<Survey, Fault> {
        review::survey_with(game, &self.memory_for(Level::Hard), budget)
    }

    /// The value of the moves, the best first. `None` if the game is over, or a roll is next.
    pub fn compare_moves(
        &self,
        game: &Game<R>,
        wanted: Wanted,
        budget: &Budget,
        seed: u64,
    ) -> Result<Option<Comparison>, Fault> {
        lines::compare_moves(game, &self.memory_for(Level::Hard), wanted, budget, seed)
    }

    /// A game for this computer to play against itself, in [`assess`](crate::analysis::assess).
    pub fn design(&self, game: Game<R>) -> Design<R> {
        Design { game, weights: self.weights.clone() }
    }

    fn memory_for(&self, level: Level) -> Memory {
        Memory::new(self.weights.clone().filter(|_| level == Level::Hard))
    }
}
