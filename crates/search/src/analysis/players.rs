//! One game of the computer against itself.

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Move, Rules, Seat, Seats, Status, Stop, fingerprint};

use super::results::Ending;
use crate::budget::{Meter, unless_spent};
use crate::memory::Memory;
use crate::opponent::choose_in;
use crate::scene::Scene;
use crate::solver::{Proofs, Solver};
use crate::strongest::ranked;
use crate::tactics::Tactics;
use crate::{mcts, threats, uncertain};

/// The mean size of a search: about the strength of a careful person.
pub(super) const POSITIONS_A_MOVE: u64 = 2000;
/// Where whole games must be sampled, as much strength takes more positions.
const POSITIONS_AN_UNCERTAIN_MOVE: u64 = 3 * POSITIONS_A_MOVE;
/// A quick look has no time for that, and would end with too few games to say anything.
const POSITIONS_A_QUICK_UNCERTAIN_MOVE: u64 = POSITIONS_A_MOVE / 2;
/// The most positions for checking one move against the solver's proofs.
const CHECKING_EFFORT: u64 = 100_000;
/// For so many moves each, a player picks among the first few whose share is within this of the best.
const LOOSE_MOVES: usize = 4;
const MOST_LOOSE_CHOICES: usize = 4;
const NEARLY_AS_GOOD: f64 = 0.08;
const MOVES_BEFORE_THREATS: usize = 2;
/// A proved draw in which marks can move for ever is agreed after so many moves.
const MOVES_TO_AGREE: usize = 50;

/// Who plays a game, and how it starts.
pub(super) struct Pairing<'a> {
    /// For each seat.
    pub(super) levels: Vec<Level>,
    /// The first moves, which nobody chooses.
    pub(super) opening: &'a [Move],
    /// Small slips add up, and would hide a proved draw, so with this `hard` makes none. A proved win is not
    /// played so: the game would then seem even or not by whether the solver had time.
    pub(super) proof_of_draw: Option<&'a Proofs>,
    pub(super) is_thorough: bool,
}

impl Pairing<'_> {
    fn positions_an_uncertain_move(&self) -> u64 {
        if self.is_thorough { POSITIONS_AN_UNCERTAIN_MOVE } else { POSITIONS_A_QUICK_UNCERTAIN_MOVE }
    }
}

pub(super) struct PlayedGame {
    pub(super) status: Status,
    pub(super) length: usize,
    pub(super) ending: Ending,
    /// How many legal moves there were, for each move that was chosen.
    pub(super) choices: Vec<usize>,
    /// Of the first half of its moves. The rest can differ in games that are much the same.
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
    match pairing.proof_of_draw {
        Some(proofs) => with_scene!(start, &for_proofs, |root| {
            play_from(start, Some(Checker::new(root, proofs)), pairing, memory, random, meter)
        }),
        None => play_from::<R, R>(start, None, pairing, memory, random, meter),
    }
}

fn play_from<R: Rules, S: Rules>(
    start: &Game<R>,
    mut checker: Option<Checker<'_, S>>,
    pairing: &Pairing<'_>,
    memory: &Memory,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Option<PlayedGame>, Fault> {
    let mut game = start.clone();
    pairing.opening.iter().try_for_each(|&made| game.play(made))?;
    let is_endless_draw = checker.is_some() && start.rules().can_repeat();
    let mut choices = Vec::new();
    while let Some(seat) = game.status().turn()
        && game.history().len() < game.rules().move_cap() as usize
    {
        if is_endless_draw && choices.len() == MOVES_TO_AGREE && pairing.levels.contains(&Level::Hard) {
            game.stop(Stop::Agreed);
            break;
        }
        let level = pairing.levels[seat.index()];
        let own_moves = choices.len() / pairing.levels.len();
        let mut chosen = if game.is_uncertain() {
            choices.extend(game.chooser().map(|_| game.moves().len()));
            let thinking = meter.capped(pairing.positions_an_uncertain_move());
            let Some(chosen) = uncertain::choose(&game, level, random, &thinking)? else { break };
            chosen
        } else {
            with_scene!(&game, memory, |scene| {
                choices.push(scene.moves.len());
                choose(scene, level, own_moves, random, meter)
            })?
        };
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
        length: (0..moves.len()).filter(|&index| !game.was_roll(index)).count(),
        ending: ending(&game),
        choices,
        fingerprint: fingerprint(&&moves[..moves.len().div_ceil(2)]),
    }))
}

/// A search that always gave the same move would play one game over and over, and that would pass for
/// many. So each has a size of its own, and early in the game any move that seems nearly as good will do.
fn choose<R: Rules>(
    scene: &Scene<'_, R>,
    level: Level,
    own_moves: usize,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Move, Fault> {
    let thinking = &mut meter.capped(random.u64(POSITIONS_A_MOVE / 2..=POSITIONS_A_MOVE * 3 / 2));
    if level != Level::Hard || own_moves >= LOOSE_MOVES {
        return Ok(choose_in(scene, level, 1, random, thinking)?.chosen);
    }
    if threats::suits(scene) {
        // That search judges only its best move. Until there can be a threat, `medium` does as well.
        let level = if own_moves < MOVES_BEFORE_THREATS { Level::Medium } else { level };
        return Ok(choose_in(scene, level, 1, random, thinking)?.chosen);
    }
    let mut estimates = mcts::search(scene, 1, random, thinking)?;
    let least_share = estimates.first().map_or(0.0, |best| best.share - NEARLY_AS_GOOD);
    estimates.truncate(MOST_LOOSE_CHOICES);
    estimates.retain(|each| each.share >= least_share);
    random.shuffle(&mut estimates);
    let moves = ranked(scene, &estimates);
    let safe = unless_spent(Tactics::new(scene).first_safe(&moves, &mut meter.capped(CHECKING_EFFORT)))?;
    Ok(safe.flatten().unwrap_or(moves[0]))
}

/// Follows a game from its start, and checks moves against what the solver has proved.
struct Checker<'a, R: Rules> {
    root: &'a Scene<'a, R>,
    solver: Solver<'a, R>,
    position: R::Position,
    depth: u32,
}

impl<'a, R: Rules> Checker<'a, R> {
    fn new(root: &'a Scene<'a, R>, proofs: &Proofs) -> Self {
        let solver = Solver::from_proofs(root, proofs);
        Checker { root, solver, position: root.position.clone(), depth: 0 }
    }

    /// `liked`, unless another move is needed to hold the draw.
    fn sound_move(&mut self, liked: Move, random: &mut Rng, meter: &Meter) -> Result<Move, Fault> {
        let mut moves = Vec::new();
        self.root.rules.moves(&self.position, &mut moves);
        random.shuffle(&mut moves);
        moves.sort_by_key(|&legal| legal != liked);
        let checking = &mut meter.capped(CHECKING_EFFORT);
        let holding = self.solver.drawing_move(&self.position, self.depth, moves, checking);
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
