//! Whether a ruleset makes a good game.

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Rules, Status, Tally};
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Meter, on_large_stack};
use crate::memory::Memory;
use crate::opponent::choose_in;
use crate::solver::solve_scene;
use crate::strongest::estimate;
use crate::{MoveValue, Value, Weights};

/// The size of each search in self-play: about the strength of a careful person.
const POSITIONS_A_MOVE: u64 = 2000;
const MOST_GAMES: u64 = 1000;
/// The normal quantile for 95 % intervals.
const Z: f64 = 1.96;

/// A measurement, with its 95 % confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// What was measured.
    pub middle: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

/// The results of the computer's games against itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SelfPlay {
    /// How many were played.
    pub games: u64,
    /// How they ended.
    pub tally: Tally,
    /// Their mean number of moves.
    pub mean_length: f64,
    /// The sum of the squared differences from that mean.
    spread: f64,
}

impl SelfPlay {
    /// `count` as a share of the games, with Wilson's interval.
    pub fn share(&self, count: u64) -> Interval {
        let games = self.games.max(1) as f64;
        let (middle, pad) = (count as f64 / games, Z * Z / games);
        let (centre, half) = (middle + pad / 2.0, (pad * (middle * (1.0 - middle) + pad / 4.0)).sqrt());
        Interval {
            middle,
            low: ((centre - half) / (1.0 + pad)).max(0.0),
            high: ((centre + half) / (1.0 + pad)).min(1.0),
        }
    }

    /// The mean number of moves.
    pub fn length(&self) -> Interval {
        let games = self.games.max(2) as f64;
        let half = Z * (self.spread / (games - 1.0) / games).sqrt();
        Interval { middle: self.mean_length, low: self.mean_length - half, high: self.mean_length + half }
    }

    fn count(&mut self, status: Status, length: usize) {
        self.games += 1;
        self.tally.count(status, 1);
        let difference = length as f64 - self.mean_length;
        self.mean_length += difference / self.games as f64;
        self.spread += difference * (length as f64 - self.mean_length);
    }
}

/// How one first move does.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// The move.
    pub name: String,
    /// What is proved about it.
    pub value: Value,
    /// The mover's expected share of the game, from 0 to 1.
    pub share: f64,
}

/// What [`analyze`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// For the player to move.
    pub value: Value,
    /// The length of a decisive game with best play, if proved.
    pub plies: Option<u32>,
    /// How games go between players who are good but not perfect.
    pub self_play: SelfPlay,
    /// The first moves that there was time to judge.
    pub openings: Vec<Opening>,
}

/// Plays the computer against itself from `game`, with quick searches, until the budget is spent.
pub fn self_play<R: Rules>(game: &Game<R>, budget: &Budget, seed: u64) -> Result<SelfPlay, Fault> {
    self_play_with(game, None, budget, seed)
}

pub(crate) fn self_play_with<R: Rules>(
    game: &Game<R>,
    weights: Option<&Weights>,
    budget: &Budget,
    seed: u64,
) -> Result<SelfPlay, Fault> {
    on_large_stack(|| play_itself(game, weights, &mut Rng::with_seed(seed), &mut Meter::new(budget)))
}

/// Solves the game if it can, plays it against itself, and maps the first moves.
pub fn analyze<R: Rules>(game: &Game<R>, budget: &Budget, seed: u64) -> Result<Analysis, Fault> {
    analyze_with(game, None, budget, seed)
}

pub(crate) fn analyze_with<R: Rules>(
    game: &Game<R>,
    weights: Option<&Weights>,
    budget: &Budget,
    seed: u64,
) -> Result<Analysis, Fault> {
    on_large_stack(|| {
        let (meter, random) = (Meter::new(budget), &mut Rng::with_seed(seed));
        let memory = Memory::new(weights.cloned());
        let solution =
            with_scene!(game, &memory, |scene| solve_scene(scene, true, 1, &mut meter.share(0.3)))?;
        drop(memory);
        let openings = judge_openings(game, weights, &solution.moves, random, &meter.share(0.3))?;
        let best = solution.moves.iter().find(|each| Some(&each.name) == solution.best.as_ref());
        let self_play = play_itself(game, weights, random, &mut meter.share(1.0))?;
        Ok(Analysis { value: solution.value, plies: best.and_then(|best| best.plies), self_play, openings })
    })
}

fn play_itself<R: Rules>(
    start: &Game<R>,
    weights: Option<&Weights>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<SelfPlay, Fault> {
    let mut results = SelfPlay::default();
    let memory = Memory::new(weights.cloned());
    while results.games < MOST_GAMES && !meter.is_over() {
        // Every game is played as well as the first.
        memory.forget_searches();
        let mut game = start.clone();
        while game.status().turn().is_some() && game.history().len() < game.rules().move_cap() as usize {
            let mut quick = meter.capped(POSITIONS_A_MOVE);
            game.play(
                with_scene!(&game, &memory, |scene| choose_in(scene, Level::Hard, 1, random, &mut quick))?
                    .chosen,
            )?;
            // A game that the clock cuts short is not counted at all.
            if meter.spend(POSITIONS_A_MOVE).is_err() {
                return Ok(results);
            }
        }
        results.count(game.status(), game.history().len());
    }
    Ok(results)
}

fn judge_openings<R: Rules>(
    game: &Game<R>,
    weights: Option<&Weights>,
    values: &[MoveValue],
    random: &mut Rng,
    meter: &Meter,
) -> Result<Vec<Opening>, Fault> {
    let (mover, seats) = (game.status().turn(), game.rules().seats());
    let (mut children, mut keys) = (FxHashMap::default(), Vec::new());
    for (legal, solved) in game.moves().into_iter().zip(values).take_while(|_| !meter.is_over()) {
        let mut position = game.position().clone();
        game.rules().play(&mut position, legal)?;
        // Mirror images are judged once.
        keys.push(game.rules().key(&position));
        if solved.value == Value::Unknown {
            children.entry(keys[keys.len() - 1]).or_insert(legal);
        }
    }
    let mut shares = FxHashMap::default();
    let memory = Memory::new(weights.cloned());
    for (index, (key, &legal)) in children.iter().enumerate().take_while(|_| !meter.is_over()) {
        let mut child = game.clone();
        child.play(legal)?;
        let share = match child.status() {
            Status::Over(winners) if winners.is_empty() => Some(1.0 / seats as f64),
            Status::Over(winners) => {
                Some(f64::from(u8::from(mover.is_some_and(|mover| winners.contains(mover)))))
            }
            Status::Turn(next) => {
                let mut part = meter.share(1.0 / (children.len() - index) as f64);
                let best = with_scene!(&child, &memory, |scene| estimate(scene, 1, random, &mut part))?
                    .into_iter()
                    .next();
                best.map(|best| {
                    if Some(next) == mover { best.share } else { (1.0 - best.share) / (seats - 1) as f64 }
                })
            }
        };
        shares.extend(share.map(|share| (*key, share)));
    }
    let opening = |(index, MoveValue { name, value, .. }): (usize, &MoveValue)| {
        let share = match value {
            Value::Unknown => *shares.get(keys.get(index)?)?,
            Value::Loss => 0.0,
            Value::Draw => 0.5,
            Value::Win => 1.0,
        };
        Some(Opening { name: name.clone(), value: *value, share })
    };
    Ok(values.iter().enumerate().filter_map(opening).collect())
}
