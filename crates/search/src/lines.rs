//! Comparing the moves of one position: what each is worth, and how play would go on.

use std::cmp::Ordering;

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Move, Rules, Status};
use rustc_hash::FxHashSet;

use crate::budget::{Budget, Meter, on_large_stack, unless_spent};
use crate::memory::Memory;
use crate::opponent::{Choice, GLANCE};
use crate::scene::Scene;
use crate::solver::{Outcome, Proofs, Solver, solve_by};
use crate::standing::{Standing, doubted};
use crate::strongest::{estimate, ranked};
use crate::uncertain::{advice, percent};
use crate::{Hint, Value, coach};

/// Each stage's share of the budget that is left when it begins. The rest goes into estimated lines.
const SOLVING_SHARE: f64 = 0.3;
const RANKING_SHARE: f64 = 0.3;
const JUDGING_SHARE: f64 = 0.7;
const PROVED_LINES_SHARE: f64 = 0.7;
/// So many more moves are judged than are wanted, in case the first ranking was wrong.
const SPARE_CANDIDATES: usize = 2;
const LONGEST_PROVED_LINE: usize = 40;
/// An estimated line says less with each move.
const LONGEST_ESTIMATED_LINE: usize = 6;

/// How much of a comparison to work out.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// So many of the best moves get a value, even if it must be estimated.
    pub values: usize,
    /// So many of those get a line.
    pub lines: usize,
}

/// The moves of a position, the best first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The best one, and why.
    pub hint: Hint,
    /// Those that were wanted, and every other whose value is proved.
    pub moves: Vec<JudgedMove>,
}

/// What one move is worth to the player who makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JudgedMove {
    /// The move.
    pub name: String,
    /// What is proved. If nothing is, the share is an estimate.
    pub value: Value,
    /// As in [`MoveValue`](crate::MoveValue).
    pub plies: Option<u32>,
    /// From 0 to 1.
    pub share: f64,
    /// The share was worked out over every roll, and is no estimate even if the value is unknown.
    pub is_exact: bool,
    /// The move, and those that are expected to follow it.
    pub line: Vec<String>,
}

impl JudgedMove {
    /// Such as "win in 3, proved" or "62 %, estimated".
    pub fn value_in_words(&self) -> String {
        match (self.value, self.plies) {
            (Value::Unknown, _) if self.is_exact => format!("{} % of the points", percent(self.share)),
            (Value::Unknown, _) => format!("{:.0} %, estimated", 100.0 * self.share),
            (value, Some(plies)) => format!("{value} in {plies}, proved"),
            (value, None) => format!("{value}, proved"),
        }
    }
}

struct Candidate {
    /// It begins with the move itself.
    line: Vec<Move>,
    value: Value,
    plies: Option<u32>,
    share: f64,
}

impl Candidate {
    /// The greater share first; then the quicker win, or the slower loss.
    fn order(&self, other: &Candidate) -> Ordering {
        let delay = |each: &Candidate| {
            let plies = i64::from(each.plies.unwrap_or(u32::MAX));
            if each.value == Value::Win { plies } else { -plies }
        };
        other.share.total_cmp(&self.share).then(delay(self).cmp(&delay(other)))
    }
}

pub(crate) fn compare_moves<R: Rules>(
    game: &Game<R>,
    memory: &Memory,
    wanted: Wanted,
    budget: &Budget,
    seed: u64,
) -> Result<Option<Comparison>, Fault> {
    if game.chooser().is_none() {
        return Ok(None);
    }
    let mut meter = Meter::new(budget);
    if game.is_uncertain() {
        return on_large_stack(|| advice::compare_moves(game, wanted, &mut Rng::with_seed(seed), &meter))
            .map(Some);
    }
    // The solver's table and the other search's are held at once.
    meter.memory /= 2;
    let mut search = Search { game, memory, threads: budget.threads, random: Rng::with_seed(seed), meter };
    on_large_stack(|| search.compare(wanted)).map(Some)
}

struct Search<'a, R: Rules> {
    game: &'a Game<R>,
    memory: &'a Memory,
    threads: usize,
    random: Rng,
    meter: Meter,
}

impl<R: Rules> Search<'_, R> {
    fn compare(&mut self, wanted: Wanted) -> Result<Comparison, Fault> {
        let (mut candidates, proofs) =
            with_scene!(self.game, self.memory, |scene| proved_moves(scene, self.threads, &self.meter))?;
        let wins = candidates.iter().filter(|each| each.value == Value::Win).count();
        if wins < wanted.values.max(1) && candidates.len() < self.game.moves().len() {
            let count = (wanted.values.max(1) - wins).saturating_add(SPARE_CANDIDATES);
            let estimated = self.estimated_moves(&candidates, count)?;
            candidates.extend(estimated);
            candidates.sort_by(Candidate::order);
        }
        let with_lines = wanted.lines.min(candidates.len());
        let following = self.meter.share(PROVED_LINES_SHARE);
        with_scene!(self.game, self.memory, |scene| {
            add_best_play(scene, &proofs, &mut candidates[..with_lines], &following)
        })?;
        candidates[..with_lines].sort_by(Candidate::order);
        let hint = self.explain(&candidates[0])?;

        for (index, candidate) in candidates[..with_lines].iter_mut().enumerate() {
            let part = self.meter.share(0.9 * self.meter.part_for(index, with_lines));
            self.extend_by_estimates(&mut candidate.line, &part)?;
        }
        let naming = self.meter.at_least(GLANCE);
        let mut moves = Vec::new();
        for (index, Candidate { mut line, value, plies, share }) in candidates.into_iter().enumerate() {
            // A plugin can be slow to name a move, so only the best are named once the time is up.
            if index > 0 && naming.is_past_deadline() {
                break;
            }
            line.truncate(if index < with_lines { usize::MAX } else { 1 });
            let line = self.names(&line)?;
            moves.push(JudgedMove { name: line[0].clone(), value, plies, share, is_exact: false, line });
        }
        Ok(Comparison { hint, moves })
    }

    /// The most promising `count` of the moves that are not `proved`, each with a search of its own.
    fn estimated_moves(&mut self, proved: &[Candidate], count: usize) -> Result<Vec<Candidate>, Fault> {
        let ranking = &mut self.meter.share(RANKING_SHARE);
        let (estimates, mut moves) = with_scene!(self.game, self.memory, |scene| {
            let estimates = estimate(scene, self.threads, &mut self.random, ranking)?;
            let moves = ranked(scene, &estimates);
            (estimates, moves)
        });
        let is_proved: FxHashSet<Move> = proved.iter().map(|each| each.line[0]).collect();
        moves.retain(|chosen| !is_proved.contains(chosen));
        moves.truncate(count);

        let judging = self.meter.share(JUDGING_SHARE);
        let even_share = 1.0 / self.game.rules().seats() as f64;
        let mut least_share = estimates.first().map_or(even_share, |best| best.share);
        let mut candidates = Vec::new();
        for (index, &chosen) in moves.iter().enumerate() {
            let is_forced_win =
                estimates.first().is_some_and(|best| best.chosen == chosen && best.wins_in.is_some());
            let judged = match is_forced_win {
                true => Some(Candidate { line: vec![chosen], value: Value::Win, plies: None, share: 1.0 }),
                false => self.judge(chosen, &mut judging.share(self.meter.part_for(index, moves.len())))?,
            };
            // With no time to judge it, a move is taken to be no better than those ranked above it.
            let share = doubted(least_share);
            let candidate =
                judged.unwrap_or(Candidate { line: vec![chosen], value: Value::Unknown, plies: None, share });
            least_share = least_share.min(candidate.share);
            candidates.push(candidate);
        }
        Ok(candidates)
    }

    fn judge(&mut self, chosen: Move, meter: &mut Meter) -> Result<Option<Candidate>, Fault> {
        let Some(mover) = self.game.status().turn().filter(|_| !meter.is_over()) else { return Ok(None) };
        let seats = self.game.rules().seats();
        let mut child = self.game.clone();
        child.play(chosen)?;
        if let Status::Over(winners) = child.status() {
            let (value, share) = match winners.iter().count() {
                count if count == 0 || count == seats => (Value::Draw, 1.0 / seats as f64),
                _ if winners.contains(mover) => (Value::Win, 1.0),
                _ => (Value::Loss, 0.0),
            };
            let plies = (value != Value::Draw).then_some(1);
            return Ok(Some(Candidate { line: vec![chosen], value, plies, share }));
        }
        let standing = Standing::estimated(&child, self.memory, &mut self.random, meter)?;
        Ok(standing.map(|standing| {
            let value = match standing.proved {
                false => Value::Unknown,
                true if standing.seat == mover => Value::Win,
                true => Value::Loss,
            };
            let line = [chosen].into_iter().chain(standing.best).collect();
            Candidate { line, value, plies: None, share: standing.share_of(mover, seats) }
        }))
    }

    fn extend_by_estimates(&mut self, line: &mut Vec<Move>, meter: &Meter) -> Result<(), Fault> {
        if line.len() >= LONGEST_ESTIMATED_LINE || meter.is_over() {
            return Ok(());
        }
        let mut game = self.game.clone();
        line.iter().try_for_each(|&made| game.play(made))?;
        while line.len() < LONGEST_ESTIMATED_LINE && !meter.is_over() {
            let step = &mut meter.share(self.meter.part_for(line.len(), LONGEST_ESTIMATED_LINE));
            let standing = Standing::estimated(&game, self.memory, &mut self.random, step)?;
            let Some(best) = standing.and_then(|standing| standing.best) else { break };
            game.play(best)?;
            line.push(best);
        }
        Ok(())
    }

    fn explain(&self, best: &Candidate) -> Result<Hint, Fault> {
        with_scene!(self.game, self.memory, |scene| {
            let proved = |winner| Outcome { winner, plies: best.plies.unwrap_or(0), is_shortest: false };
            let outcome = match best.value {
                Value::Win => Some(proved(Some(scene.seat))),
                Value::Draw => Some(proved(None)),
                // Other moves may not have been judged, so a loss here need not be the position's.
                Value::Loss | Value::Unknown => None,
            };
            let choice = Choice { chosen: best.line[0], outcome };
            coach::explain(scene, choice, Level::Hard, &self.meter.share(0.1))
        })
    }

    /// The line stops where the game would, since the solver does not count repetitions within it.
    fn names(&self, line: &[Move]) -> Result<Vec<String>, Fault> {
        if let [only] = *line {
            return Ok(vec![self.game.name(only)?]);
        }
        let mut game = self.game.clone();
        line.iter().try_for_each(|&made| game.play(made))?;
        Ok(game.history()[self.game.history().len()..].iter().map(|played| played.name.clone()).collect())
    }
}

/// The moves that the solver can put a value on, the best first.
fn proved_moves<R: Rules>(
    scene: &Scene<'_, R>,
    threads: usize,
    meter: &Meter,
) -> Result<(Vec<Candidate>, Proofs), Fault> {
    let mut solver = Solver::new(scene, meter.memory).with_threads(threads);
    let solution = solve_by(&mut solver, true, &mut meter.share(SOLVING_SHARE))?;
    let mut candidates = Vec::new();
    for (&chosen, solved) in scene.moves.iter().zip(solution.moves) {
        // The position may be proved where its best move, asked about alone, is not.
        let holds_value = solved.value == Value::Unknown && solution.best.as_ref() == Some(&solved.name);
        let value = if holds_value { solution.value } else { solved.value };
        if let Some(share) = value.share() {
            candidates.push(Candidate { line: vec![chosen], value, plies: solved.plies, share });
        }
    }
    candidates.sort_by(Candidate::order);
    Ok((candidates, solver.proofs(meter.memory)))
}

/// Gives each candidate that is proved its length and its line, as far as there is time.
fn add_best_play<R: Rules>(
    scene: &Scene<'_, R>,
    proofs: &Proofs,
    candidates: &mut [Candidate],
    meter: &Meter,
) -> Result<(), Fault> {
    let mut proved = Vec::from_iter(candidates.iter_mut().filter(|each| each.value != Value::Unknown));
    if proved.is_empty() || scene.rules.seats() != 2 {
        return Ok(());
    }
    let mut solver = Solver::from_proofs(scene, proofs);
    let count = proved.len();
    for (index, candidate) in proved.iter_mut().enumerate() {
        let part = &mut meter.share(meter.part_for(index, count));
        let mut line = vec![candidate.line[0]];
        let mut follow = || {
            if candidate.plies.is_none() && candidate.value != Value::Draw {
                let winner = if candidate.value == Value::Win { scene.seat } else { scene.seat.other() };
                let child = scene.after(scene.position, line[0], part)?;
                let length =
                    part.for_share(0.5, |part| solver.soonest_win(&child, 1, winner, u32::MAX, part))?;
                candidate.plies = length.flatten().map(|plies| plies + 1);
            }
            let is_endless = candidate.value == Value::Draw && scene.rules.can_repeat();
            solver.extend_line(
                &mut line,
                if is_endless { LONGEST_ESTIMATED_LINE } else { LONGEST_PROVED_LINE },
                part,
            )
        };
        unless_spent(follow())?;
        if line.len() > 1 {
            candidate.line = line;
        }
    }
    Ok(())
}
