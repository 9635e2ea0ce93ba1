//! Proving positions won, lost or drawn, in games for two.

mod bits;
mod columns;
mod dense;
mod graph;
mod play;
mod report;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use noughts_core::{Move, Rules, Seat, Status};

use self::dense::Dense;
use self::graph::Graph;
pub(crate) use self::play::Proofs;
pub use self::report::{MoveValue, Solution, Value, solve, solve_all};
pub(crate) use self::report::{solve_by, solve_with};
use self::sums::Sums;
pub(crate) use self::table::Table;
use self::table::{HORIZON, Proof};
use self::tree::Prover;
use crate::budget::{Halt, Meter, unless_spent};
use crate::scene::{Scene, is_sole_winner};
use crate::{tactics, threats};

/// Positions to spend on short wins before trying to search a game to its end.
const SHORT_WINS: u64 = 20_000;
/// With more moves than this to choose from, only a short win can be proved.
const MOST_MOVES_TO_EXHAUST: usize = 64;

/// The result with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// `None` is a draw.
    pub(crate) winner: Option<Seat>,
    /// The winner needs at most this many moves.
    pub(crate) plies: u32,
    /// And no fewer.
    pub(crate) is_shortest: bool,
}

const DRAW: Outcome = Outcome { winner: None, plies: 0, is_shortest: false };

/// The result of every position of a game that can repeat.
enum WholeGame {
    Dense(Box<Dense>),
    Graph(Graph),
}

/// Answers questions about the scene's position and those that follow it. `depth` is always the
/// number of moves from the scene to the position asked about.
pub(crate) struct Solver<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    prover: Prover<'a, R>,
    threads: usize,
    whole_game: Option<Arc<WholeGame>>,
    /// Memory for the whole game, until it has been tried.
    whole_game_memory: Option<usize>,
    /// For an impartial game, until they have settled a position.
    sums: Option<Sums>,
    /// The first move of the scene's win, where a sequence of threats proved it.
    forcing_move: Option<Move>,
}

impl<'a, R: Rules> Solver<'a, R> {
    pub(crate) fn new(scene: &'a Scene<'a, R>, memory: usize) -> Self {
        // A little is left for the program itself.
        let memory = memory - memory / 8;
        let can_repeat = scene.rules.can_repeat() && scene.rules.lists_every_move();
        let whole_game_memory = can_repeat.then_some(memory / 4 * 3);
        let sums = scene.engine().and_then(|(engine, root)| Sums::new(engine, root, memory / 2));
        let set_aside = whole_game_memory.or(sums.as_ref().map(|_| memory / 2)).unwrap_or(0);
        let prover = Prover::new(scene, memory - set_aside);
        Solver { scene, prover, threads: 1, whole_game: None, whole_game_memory, sums, forcing_move: None }
    }

    /// Long searches get so many threads, which share the table.
    pub(crate) fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// The most moves in which `attacker` wins after `chosen`, if they can within `plies` of it.
    pub(crate) fn wins_after(
        &mut self,
        chosen: Move,
        attacker: Seat,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Halt> {
        let child = self.scene.after(self.scene.position, chosen, meter)?;
        Ok(match self.prove(&child, 1, attacker, plies, meter)? {
            Proof::Win(moves) => Some(moves.into()),
            Proof::Open | Proof::Never => None,
        })
    }

    /// Whether there is hope of searching the whole game from here.
    pub(crate) fn can_exhaust(scene: &Scene<'_, R>) -> bool {
        let is_small = scene.moves.len() <= MOST_MOVES_TO_EXHAUST && scene.rules.lists_every_move();
        is_small || scene.engine().is_some_and(|(engine, root)| Sums::new(engine, root, 0).is_some())
    }

    /// Whether `attacker` can force a win within `plies`.
    fn prove(
        &mut self,
        position: &R::Position,
        depth: u32,
        attacker: Seat,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        if let over @ Status::Over(_) = self.scene.status_at(position, depth) {
            return Ok(if is_sole_winner(over, attacker) { Proof::Win(0) } else { Proof::Never });
        }
        let limit = self.scene.moves_left.map(|left| left - depth).filter(|&left| left <= plies.into());
        let plies = limit.map_or(plies, |left| left as u8);
        let proof = match &self.whole_game {
            None => self.prover.prove_on_threads(self.threads, position, attacker, plies, meter)?,
            Some(whole_game) => {
                let result = match &**whole_game {
                    WholeGame::Graph(graph) => graph.result(self.scene.key(position)),
                    WholeGame::Dense(dense) => {
                        self.scene.rules.as_engine(position).and_then(|(_, marks)| dense.result(marks))
                    }
                };
                match result.filter(|(winner, _)| *winner == attacker) {
                    Some((_, moves)) if moves <= plies.into() => Proof::Win(moves as u8),
                    Some(_) => Proof::Open,
                    None => Proof::Never,
                }
            }
        };
        let is_final = limit.is_some() && self.scene.rules.lists_every_move();
        Ok(if proof == Proof::Open && is_final { Proof::Never } else { proof })
    }

    /// The result for both seats within `plies`, if that decides it.
    fn decide_within(
        &mut self,
        position: &R::Position,
        depth: u32,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>, Halt> {
        let mover = self.scene.rules.status(position).turn().unwrap_or(self.scene.seat);
        let mut is_draw = true;
        for attacker in [mover, mover.other()] {
            match self.prove(position, depth, attacker, plies, meter)? {
                Proof::Win(moves) => {
                    return Ok(Some(Outcome {
                        winner: Some(attacker),
                        plies: moves.into(),
                        is_shortest: moves <= 1,
                    }));
                }
                Proof::Open => is_draw = false,
                Proof::Never => {}
            }
        }
        Ok(is_draw.then_some(DRAW))
    }

    /// The result with best play. `None` if it lies beyond any proof.
    pub(crate) fn outcome(
        &mut self,
        position: &R::Position,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>, Halt> {
        if self.whole_game.is_some() || self.prover.has_shortcut() {
            return self.decide_within(position, depth, HORIZON, meter);
        }
        let mut plies = 1;
        let mut deepen = |solver: &mut Self, meter: &mut Meter| {
            while plies <= HORIZON {
                if let Some(outcome) = solver.decide_within(position, depth, plies, meter)? {
                    return Ok(Some(Outcome { is_shortest: true, ..outcome }));
                }
                plies += 1;
            }
            Ok(None)
        };
        let can_exhaust = Solver::can_exhaust(self.scene);
        // Enough to find any win in two, if there is hope of more.
        let two_moves = 2 * self.scene.cost_of_move() * (self.scene.moves.len() as u64).pow(2);
        let effort = if can_exhaust { SHORT_WINS.max(two_moves) } else { SHORT_WINS };
        if let Some(outcome) = meter.within(effort, |meter| deepen(self, meter))? {
            return Ok(outcome);
        }
        let effort = if can_exhaust { threats::Effort::Brief } else { threats::Effort::Full };
        if let Some((first, moves)) = threats::prove_win(self.scene, position, effort, meter)?
            && self.scene.moves_left.is_none_or(|left| depth + moves <= left)
        {
            self.forcing_move = if depth == 0 { Some(first) } else { self.forcing_move };
            return Ok(Some(Outcome {
                winner: self.scene.rules.status(position).turn(),
                plies: moves,
                is_shortest: false,
            }));
        }
        if let Some(memory) = self.whole_game_memory {
            self.whole_game = self.solve_whole_game(memory, meter)?.map(Arc::new);
            self.whole_game_memory = None;
        }
        if self.sums.is_some() {
            return self.decide_impartial(position, depth, meter);
        } else if self.whole_game.is_some() || (can_exhaust && !self.scene.rules.can_repeat()) {
            return self.decide_within(position, depth, HORIZON, meter);
        }
        deepen(self, meter)
    }

    fn solve_whole_game(&self, memory: usize, meter: &mut Meter) -> Result<Option<WholeGame>, Halt> {
        if let Some((engine, root)) = self.scene.engine().filter(|_| !self.scene.depends_on_history())
            && let Some(dense) = Dense::solve(engine, root, memory, meter)?
        {
            return Ok(Some(WholeGame::Dense(Box::new(dense))));
        }
        Ok(Graph::solve(self.scene, memory, meter)?.map(WholeGame::Graph))
    }

    /// Sums look at every position, which is far quicker only if the game falls apart. So they take
    /// turns with the usual search.
    fn decide_impartial(
        &mut self,
        position: &R::Position,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>, Halt> {
        let mut effort = SHORT_WINS;
        loop {
            if let (Some(sums), Some((engine, marks))) =
                (&mut self.sums, self.scene.rules.as_engine(position))
                && meter.within(effort, |meter| sums.mover_wins(engine, marks, meter))?.is_some()
            {
                self.prover.sums = self.sums.take();
            }
            if let Some(outcome) =
                meter.within(effort, |meter| self.decide_within(position, depth, HORIZON, meter))?
            {
                return Ok(outcome);
            }
            effort = effort.saturating_mul(2);
        }
    }

    /// Brings a win's length down to the shortest. It stays true if this is cut short.
    pub(crate) fn shorten(
        &mut self,
        position: &R::Position,
        depth: u32,
        outcome: &mut Outcome,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        while let Some(winner) = outcome.winner.filter(|_| !outcome.is_shortest) {
            match self.prove(
                position,
                depth,
                winner,
                outcome.plies.saturating_sub(1).min(HORIZON.into()) as u8,
                meter,
            )? {
                Proof::Win(moves) if outcome.plies > 0 => outcome.plies = moves.into(),
                _ => outcome.is_shortest = true,
            }
        }
        Ok(())
    }

    /// Whether the scene's `outcome` still holds after `chosen`, with no move wasted or spared.
    pub(crate) fn keeps(&mut self, outcome: Outcome, chosen: Move, meter: &mut Meter) -> Result<bool, Halt> {
        self.keeps_at(self.scene.position, 0, outcome, chosen, meter)
    }

    /// The same for the `outcome` of a later position.
    fn keeps_at(
        &mut self,
        position: &R::Position,
        depth: u32,
        outcome: Outcome,
        chosen: Move,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let seat = self.scene.rules.status(position).turn().unwrap_or(self.scene.seat);
        let child = self.scene.after(position, chosen, meter)?;
        let depth = depth + 1;
        let rest = (outcome.plies.saturating_sub(1)).min(HORIZON.into()) as u8;
        Ok(match outcome.winner {
            None => self.prove(&child, depth, seat.other(), HORIZON, meter)? == Proof::Never,
            Some(winner) if winner == seat => {
                matches!(self.prove(&child, depth, seat, rest, meter)?, Proof::Win(_))
            }
            Some(winner) => {
                rest == 0 || !matches!(self.prove(&child, depth, winner, rest - 1, meter)?, Proof::Win(_))
            }
        })
    }

    /// One of the scene's moves that [`keeps`](Self::keeps) the outcome.
    fn keeping_move(&mut self, outcome: Outcome, meter: &mut Meter) -> Result<Option<Move>, Halt> {
        self.keeping_move_among(self.scene.moves.clone(), self.scene.position, 0, outcome, meter)
    }

    /// The table usually knows such a move, so each gets a glance before any gets a long search.
    fn keeping_move_among(
        &mut self,
        mut undecided: Vec<Move>,
        position: &R::Position,
        depth: u32,
        outcome: Outcome,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halt> {
        for effort in (1..).map(|round| 16u64.saturating_pow(round)) {
            for chosen in std::mem::take(&mut undecided) {
                match meter.within(effort, |meter| self.keeps_at(position, depth, outcome, chosen, meter))? {
                    Some(true) => return Ok(Some(chosen)),
                    Some(false) => {}
                    None => undecided.push(chosen),
                }
            }
            if undecided.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    /// The scene's outcome and a move that holds it. Up to `polish` positions go into winning
    /// sooner or losing later.
    pub(crate) fn best(&mut self, polish: u64, meter: &mut Meter) -> Result<Option<(Outcome, Move)>, Halt> {
        let root = self.scene.position;
        let seat = self.scene.seat;
        let Some(mut outcome) = self.outcome(root, 0, meter)? else { return Ok(None) };
        let first = match self.forcing_move {
            None if outcome.winner == Some(seat.other()) => Some(tactics::stubborn_move(self.scene, meter)?),
            None => self.keeping_move(outcome, meter)?,
            forcing => forcing,
        };
        let Some(mut best) = first.map(|first| (outcome, first)) else { return Ok(None) };
        if outcome.winner.is_some() {
            let polish = if Solver::can_exhaust(self.scene) { polish } else { polish.min(SHORT_WINS) };
            unless_spent(meter.within(polish, |meter| self.shorten(root, 0, &mut outcome, meter)))?;
            if outcome.plies < best.0.plies || (outcome.is_shortest && outcome.winner != Some(seat)) {
                let better = unless_spent(meter.within(polish, |meter| self.keeping_move(outcome, meter)))?;
                best = better.flatten().flatten().map_or(best, |better| (outcome, better));
            } else {
                best.0 = outcome;
            }
        }
        Ok(Some(best))
    }

    /// The share of the opponent's replies to `chosen` that throw away what best play gives them.
    pub(crate) fn chances_to_err(
        &mut self,
        outcome: Outcome,
        chosen: Move,
        meter: &mut Meter,
    ) -> Result<f64, Halt> {
        let seat = self.scene.seat;
        let child = self.scene.after(self.scene.position, chosen, meter)?;
        if self.scene.status_at(&child, 1) != Status::Turn(seat.other()) {
            return Ok(0.0);
        }
        let replies = self.scene.legal(&child, meter)?;
        let mut errors = 0;
        for &reply in &replies {
            let position = self.scene.after(&child, reply, meter)?;
            let proof = self.prove(&position, 2, outcome.winner.unwrap_or(seat), HORIZON, meter)?;
            errors += u32::from(matches!(proof, Proof::Win(_)) == outcome.winner.is_none());
        }
        Ok(f64::from(errors) / replies.len() as f64)
    }
}
