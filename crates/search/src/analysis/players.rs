//! One game of the computer against itself.

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Move, Rules, Seat, Seats, Status, fingerprint};

use super::results::Ending;
use super::trial::Solved;
use crate::budget::{Meter, unless_spent};
use crate::memory::Memory;
use crate::opponent::choose_in;
use crate::scene::Scene;
use crate::solver::Solver;

/// The size of each search: about the strength of a careful person.
pub(super) const POSITIONS_A_MOVE: u64 = 2000;
/// The most positions for checking one move against the solver's proofs.
const CHECKING_EFFORT: u64 = 100_000;
/// So that the games differ, each seat makes so many moves at the start no better than `medium` would.
const LOOSE_MOVES: usize = 2;
/// A proved draw in which marks can move for ever is agreed after so many moves.
const MOVES_TO_AGREE: usize = 100;

/// Who plays a game, and how it starts.
pub(super) struct Pairing<'a> {
    /// For each seat.
    pub(super) levels: Vec<Level>,
    /// The first moves, which nobody chooses.
    pub(super) opening: &'a [Move],
    /// If the game is solved, `hard` never gives up its result.
    pub(super) solved: Option<&'a Solved>,
}

pub(super) struct PlayedGame {
    pub(super) status: Status,
    pub(super) length: usize,
    pub(super) ending: Ending,
    /// How many legal moves there were, for each move that was chosen.
    pub(super) choices: Vec<usize>,
    pub(super) fingerprint: u128,
}

impl PlayedGame {
    pub(super) fn points_of(&self, seat: Seat, seats: usize) -> f64 {
        match self.status.winners().filter(|winners| !winners.is_empty()) {
            None => 1.0 / seats as f64,
            Some(winners) if winners.contains(seat) => 1.0 / winners.iter().count() as f64,
            Some(_) => 0.0,
        }
    }
}

/// `None` if the time runs out first. Such a game is not counted at all.
pub(super) fn play<R: Rules>(
    start: &Game<R>,
    pairing: &Pairing<'_>,
    memory: &Memory,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Option<PlayedGame>, Fault> {
    // Every game is played as well as the first.
    memory.forget_searches();
    let for_proofs = Memory::default();
    with_scene!(start, &for_proofs, |root| play_from(start, root, pairing, memory, random, meter))
}

/// `root` is the scene of `start`.
fn play_from<R: Rules, S: Rules>(
    start: &Game<R>,
    root: &Scene<'_, S>,
    pairing: &Pairing<'_>,
    memory: &Memory,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Option<PlayedGame>, Fault> {
    let mut game = start.clone();
    pairing.opening.iter().try_for_each(|&made| game.play(made))?;
    let mut checker = pairing.solved.map(|solved| Checker::new(root, solved));
    let is_endless_draw =
        pairing.solved.is_some_and(|solved| solved.winner.is_none()) && root.rules.can_repeat();
    let mut choices = Vec::new();
    while let Some(seat) = game.status().turn()
        && game.history().len() < game.rules().move_cap() as usize
    {
        if is_endless_draw && choices.len() == MOVES_TO_AGREE && pairing.levels.contains(&Level::Hard) {
            game.stop(noughts_core::Stop::Agreed);
            break;
        }
        let level = pairing.levels[seat.index()];
        let is_loose = level == Level::Hard && choices.len() < LOOSE_MOVES * pairing.levels.len();
        let thinking = &mut meter.capped(POSITIONS_A_MOVE);
        let mut chosen = with_scene!(&game, memory, |scene| {
            choices.push(scene.moves.len());
            choose_in(scene, if is_loose { Level::Medium } else { level }, 1, random, thinking)
        })?
        .chosen;
        if let Some(checker) = &mut checker {
            if level == Level::Hard {
                chosen = checker.sound_move(chosen, random, meter)?;
            }
            checker.follow(chosen)?;
        }
        if meter.is_over() {
            return Ok(None);
        }
        game.play(chosen)?;
    }
    let moves = Vec::from_iter(game.history().iter().map(|played| played.made));
    Ok(Some(PlayedGame {
        status: game.status(),
        length: moves.len(),
        ending: ending(&game),
        choices,
        fingerprint: fingerprint(&moves),
    }))
}

/// Follows a game from its start, and checks moves against what the solver has proved.
struct Checker<'a, R: Rules> {
    root: &'a Scene<'a, R>,
    solver: Solver<'a, R>,
    winner: Option<Seat>,
    position: R::Position,
    depth: u32,
}

impl<'a, R: Rules> Checker<'a, R> {
    fn new(root: &'a Scene<'a, R>, solved: &Solved) -> Self {
        let solver = Solver::from_proofs(root, &solved.proofs);
        Checker { root, solver, winner: solved.winner, position: root.position.clone(), depth: 0 }
    }

    /// `liked`, unless another move is needed to hold the result.
    fn sound_move(&mut self, liked: Move, random: &mut Rng, meter: &Meter) -> Result<Move, Fault> {
        let mut moves = Vec::new();
        self.root.rules.moves(&self.position, &mut moves);
        random.shuffle(&mut moves);
        moves.sort_by_key(|&legal| legal != liked);
        let checking = &mut meter.capped(CHECKING_EFFORT);
        let holding = self.solver.holding_move(&self.position, self.depth, self.winner, moves, checking);
        Ok(unless_spent(holding)?.flatten().unwrap_or(liked))
    }

    fn follow(&mut self, made: Move) -> Result<(), Fault> {
        self.depth += 1;
        self.root.rules.play(&mut self.position, made)
    }
}

fn ending<R: Rules>(game: &Game<R>) -> Ending {
    let Some(winners) = game.status().winners() else {
        return Ending { result: "unfinished", by: "going on too long" };
    };
    let rules = game.rules();
    let by = match rules.status(game.position()) {
        Status::Turn(_) if game.stopped().is_some() => "agreement, as nobody could win",
        Status::Turn(_) if game.moves_left() == Some(0) => "the move limit",
        Status::Turn(_) => "repetition",
        Status::Over(_) => {
            let engine = rules.as_engine(game.position());
            let kind = engine.and_then(|(engine, position)| engine.kind_of_ending(position));
            kind.unwrap_or_else(|| whose_move(game, winners))
        }
    };
    Ending { result: if winners.is_empty() { "drawn" } else { "won" }, by }
}

/// All that can be told of how a plugin's game has ended.
fn whose_move<R: Rules>(game: &Game<R>, winners: Seats) -> &'static str {
    match game.history().last().filter(|_| !winners.is_empty()) {
        None => "the rules",
        Some(last) if winners.contains(last.seat) => "the winner's move",
        Some(_) => "the loser's move",
    }
}
