//! Whether a position is a puzzle.

use std::ops::RangeInclusive;

use noughts_core::{Game, Move, Rules};

use super::{Puzzle, longest_turn};
use crate::budget::{Halt, Meter, unless_spent};
use crate::memory::Memory;
use crate::scene::Scene;
use crate::solver::Solver;
use crate::tactics::by_promise;
use crate::threats::{self, Effort};

/// Positions for finding a win. Most positions have none, so this is what most of them cost.
const FINDING_EFFORT: u64 = 300_000;
/// The budget of a search by threats, which takes only a small part of it.
const SCOUTING_EFFORT: u64 = 100_000;
/// Positions for each step of the proof, once there is a win.
const PROVING_EFFORT: u64 = 10_000_000;
/// Positions for showing that one other move never wins, where there is hope of that, and where there is little.
const REFUTING_EFFORT: u64 = 100_000;
const GLANCING_EFFORT: u64 = 2000;
/// Where that fails, so many of the likeliest moves are searched for a win that takes one turn more.
const LIKELY_MOVES: usize = 12;

/// The puzzle that the game's position makes, if the win takes a number of turns among `depths`.
pub(super) fn puzzle_at<R: Rules>(
    game: &Game<R>,
    depths: &RangeInclusive<u32>,
    memory: &Memory,
    meter: &mut Meter,
) -> Result<Option<Puzzle>, Halt> {
    let longest_turn = longest_turn(game.history());
    let round = game.rules().seats() as u32 * longest_turn;
    with_scene!(game, memory, |scene| {
        let solver = Solver::new(scene, meter.memory);
        Examiner { scene, solver, longest_turn, round }.puzzle(depths, meter)
    })
}

struct Examiner<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    solver: Solver<'a, R>,
    /// The most moves in one turn, going by the game so far, and in a turn for everyone.
    longest_turn: u32,
    round: u32,
}

/// What is known of the moves other than the answer.
enum Others {
    OneWins,
    NoneWins,
    NoneWinsSoon,
}

impl<R: Rules> Examiner<'_, R> {
    fn puzzle(&mut self, depths: &RangeInclusive<u32>, meter: &mut Meter) -> Result<Option<Puzzle>, Halt> {
        let scene = self.scene;
        let most_plies = self.most_plies(*depths.end());
        if scene.moves.len() < 2 || !self.may_have_win(most_plies, meter)? {
            return Ok(None);
        }
        let find =
            |meter: &mut Meter| self.solver.soonest_win(scene.position, 0, scene.seat, most_plies, meter);
        let Some(plies) = meter.within(FINDING_EFFORT, find)?.flatten() else { return Ok(None) };

        let line = meter.within(PROVING_EFFORT, |meter| self.winning_line(plies, meter))?;
        let Some((line, depth)) = line.flatten().filter(|(_, depth)| depths.contains(depth)) else {
            return Ok(None);
        };
        let is_only_win = match meter.within(PROVING_EFFORT, |meter| self.others(line[0].0, plies, meter))? {
            None | Some(Others::OneWins) => return Ok(None),
            Some(Others::NoneWins) => true,
            Some(Others::NoneWinsSoon) => false,
        };
        Ok(Some(Puzzle {
            moves: scene.history.iter().map(|played| played.name.clone()).collect(),
            line: line.into_iter().map(|(_, name)| name).collect(),
            depth,
            is_only_win,
            choices: scene.moves.len(),
        }))
    }

    /// The most moves in a win that takes so many turns.
    fn most_plies(&self, turns: u32) -> u32 {
        let Some((engine, position)) = self.scene.engine() else { return turns * self.round };
        let properties = engine.ruleset_properties();
        if !(properties.ends_at_first_line && properties.line_wins && properties.only_fills) {
            return turns * self.round;
        }
        // Such a game is won by the winner's own move.
        let this_turn = self.longest_turn.min(position.placements_left() as u32);
        (turns - 1) * self.round + this_turn
    }

    /// On a large board, trying every move is slow, and a search by threats soon says where not to bother.
    fn may_have_win(&self, plies: u32, meter: &mut Meter) -> Result<bool, Halt> {
        let scene = self.scene;
        if plies <= self.round || Solver::can_exhaust(scene) || !threats::suits(scene) {
            return Ok(true);
        }
        meter.spend(SCOUTING_EFFORT / 8)?;
        let win = unless_spent(threats::prove_win(
            scene,
            scene.position,
            Effort::Brief,
            &mut meter.capped(SCOUTING_EFFORT),
        ))?;
        // It may have found a longer way than the shortest.
        Ok(win.flatten().is_some_and(|(_, moves)| moves <= plies + self.round))
    }

    /// The moves of a win in exactly `plies`, and the turns that the winner has in it.
    fn winning_line(&mut self, plies: u32, meter: &mut Meter) -> Result<Option<(Vec<NamedMove>, u32)>, Halt> {
        let scene = self.scene;
        let mut position = scene.position.clone();
        let mut line = Vec::new();
        let mut turns = 0;
        let mut last_mover = None;
        for depth in 0..plies {
            let mover = scene.rules.status(&position).turn();
            turns += u32::from(mover == Some(scene.seat) && last_mover != mover);
            last_mover = mover;
            let next = self.solver.next_move_of_win(&position, depth, scene.seat, plies - depth, meter)?;
            let Some(chosen) = next else { return Ok(None) };
            line.push((chosen, scene.rules.move_name(&position, chosen)?));
            scene.play(&mut position, chosen, meter)?;
        }
        Ok(Some((line, turns)))
    }

    fn others(&mut self, answer: Move, plies: u32, meter: &mut Meter) -> Result<Others, Halt> {
        let scene = self.scene;
        let mut others = by_promise(scene);
        others.retain(|&other| other != answer);
        // A win later in the same turn is just as soon.
        let plies = plies + self.longest_turn - 1;
        for &other in &others {
            if self.wins_within(other, plies, meter)? {
                return Ok(Others::OneWins);
            }
        }
        let effort = if Solver::can_exhaust(scene) { REFUTING_EFFORT } else { GLANCING_EFFORT };
        for (index, &other) in others.iter().enumerate() {
            let child = scene.after(scene.position, other, meter)?;
            let settle = |meter: &mut Meter| self.solver.can_force_win(&child, 1, scene.seat, meter);
            match meter.within(effort, settle)?.flatten() {
                Some(true) => return Ok(Others::OneWins),
                Some(false) => {}
                None => return self.look_for_slower_win(&others[index..], plies, meter),
            }
        }
        // An unbounded board has moves that are not listed.
        Ok(if scene.rules.lists_every_move() { Others::NoneWins } else { Others::NoneWinsSoon })
    }

    fn look_for_slower_win(&mut self, moves: &[Move], plies: u32, meter: &mut Meter) -> Result<Others, Halt> {
        let slower = plies + self.round;
        for &other in moves.iter().take(LIKELY_MOVES) {
            if meter.within(REFUTING_EFFORT, |meter| self.wins_within(other, slower, meter))? == Some(true) {
                return Ok(Others::OneWins);
            }
        }
        Ok(Others::NoneWinsSoon)
    }

    /// `plies` counts `chosen` too.
    fn wins_within(&mut self, chosen: Move, plies: u32, meter: &mut Meter) -> Result<bool, Halt> {
        let child = self.scene.after(self.scene.position, chosen, meter)?;
        Ok(self.solver.soonest_win(&child, 1, self.scene.seat, plies - 1, meter)?.is_some())
    }
}

type NamedMove = (Move, String);
