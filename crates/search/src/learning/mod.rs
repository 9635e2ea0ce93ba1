//! Learning a game by playing it against oneself.
//!
//! A game of threats learns the model of that search, and any other a network. Rounds of self-play
//! with the newest weights take turns with fitting them to the most recent positions.

mod course;
mod duel;
mod self_play;
#[cfg(test)]
mod tests;
mod weights;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use noughts_core::{Fault, Game, Rules};

use self::course::Course;
pub use self::duel::{Score, duel};
use self::self_play::{Example, Sample, play_game, warm_up};
use self::weights::Kind;
pub use self::weights::Weights;
use crate::budget::{Budget, Halt, Meter, on_each_thread, unless_spent};
use crate::memory::Memory;
use crate::threats::model;
use crate::{network, threats};

/// How long self-play goes on with one set of weights, though each thread finishes its game.
const ROUND: Duration = Duration::from_millis(500);
/// A short budget is split into so many, or playing would leave no time to study.
const FEWEST_ROUNDS: u32 = 4;
/// Without a time, a round is so many games.
const FIXED_GAMES: u64 = 50;
/// The examples of a warm-up are cheap, so each is studied less often, and afterwards they count as at most so many.
const WARM_REVISIONS: usize = 2;
const WARM_EXAMPLES: usize = 200_000;
/// Of all the examples so far, this share of the newest is kept, as far as there is memory.
const REMEMBERED: f64 = 0.4;
/// The size of a step at the end.
const LAST_RATE: f32 = 0.00005;
/// How much of the running mean of the error is kept at each step.
const SMOOTHING: f64 = 0.99;

enum Student {
    Threats(Box<model::Student>),
    Network(Box<network::Student>),
}

/// Learns one game.
pub struct Trainer<R: Rules> {
    start: Game<R>,
    student: Student,
    /// What a new network reads, until its warm-up is over.
    warming_up: Option<Arc<network::Inputs>>,
    course: Course,
    random: Rng,
    games: u64,
    examples: VecDeque<Example>,
    example_bytes: usize,
    examples_seen: usize,
    /// How many examples are due to be studied.
    backlog: usize,
    error: Option<f64>,
}

impl<R: Rules> Trainer<R> {
    /// It goes on from `known` weights, if they fit the game.
    pub fn new(start: &Game<R>, known: Option<&Weights>, seed: u64) -> Result<Self, Fault> {
        if start.status().turn().is_none() {
            return Err(Fault::new(
                "this game is over before anyone has moved, so there is nothing to learn",
            ));
        }
        start.require_listable()?;
        if start.is_uncertain() {
            return Err(Fault::new(
                "the computer does not learn games with chance or secrets; it plays them by search alone",
            ));
        }
        // Weights from before the first game have yet to be warmed up.
        let known = known.filter(|known| known.games() > 0);
        let mut random = Rng::with_seed(seed);
        let unlimited = &mut Meter::new(&Budget::timed(Duration::from_secs(3600)));
        let opened = unless_spent(self_play::random_opening(start, 0, &mut random, unlimited))?;
        let opened = opened.filter(|game| game.status().turn().is_some()).unwrap_or_else(|| start.clone());
        let memory = Memory::default();
        let (suits_threats, inputs, is_plugin_game) = with_scene!(&opened, &memory, |scene| {
            (threats::suits(scene), network::inputs(scene).cloned(), scene.is_finite_plugin_game())
        });
        let (student, known) = if suits_threats {
            let known = known.filter(|known| known.for_threats().is_some());
            // A house rule may treat the two sides differently.
            let engine = start.rules().as_engine(start.position());
            let sides = 1 + usize::from(engine.is_some_and(|(engine, _)| engine.has_house_rules()));
            let student = model::Student::new(sides, known.map(Weights::tables).as_deref(), &mut random);
            (Student::Threats(Box::new(student)), known)
        } else {
            let inputs = inputs.clone().ok_or_else(too_large)?;
            let known = known.filter(|known| known.network().is_some_and(|network| network.fits(&inputs)));
            let tables = known.map(Weights::tables);
            let student =
                network::Student::new(inputs, start.rules().seats(), tables.as_deref(), &mut random);
            (Student::Network(Box::new(student)), known)
        };
        Ok(Trainer {
            start: start.clone(),
            warming_up: inputs.filter(|_| !suits_threats && known.is_none()),
            course: if is_plugin_game { Course::FINITE_PLUGIN_GAME } else { Course::USUAL },
            student,
            random,
            games: known.map_or(0, Weights::games),
            examples: VecDeque::new(),
            example_bytes: 0,
            examples_seen: 0,
            backlog: 0,
            error: None,
        })
    }

    /// Plays and studies until the budget is spent; without a time, for one round. `progress` is how
    /// far the whole of the training has come, from 0 to 1, and the later it is the smaller the steps.
    pub fn learn(&mut self, budget: &Budget, progress: impl Fn() -> f64) -> Result<(), Fault> {
        let mut meter = Meter::new(budget).unlimited();
        while !meter.is_over() {
            if progress() >= self.course.warm_up && self.warming_up.take().is_some() {
                self.examples_seen = self.examples_seen.min(WARM_EXAMPLES);
            }
            self.play_round(budget, &meter)?;
            let first_rate = self.course.first_rate;
            let rate = first_rate + (LAST_RATE - first_rate) * progress().clamp(0.0, 1.0) as f32;
            unless_spent(self.study(rate, &mut meter))?;
            if budget.time.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// What it has learned so far.
    pub fn weights(&self) -> Weights {
        let tables = match &self.student {
            Student::Threats(student) => student.tables(),
            Student::Network(student) => student.tables(),
        };
        Weights::new(self.kind(), self.games, &tables).expect("a student's tables are of its kind")
    }

    /// How many games it has learned from, with those of the weights that it started from.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How far its judgement of a position has lately been from what the search and the game showed,
    /// as a share of a game. `None` until it has studied.
    pub fn error(&self) -> Option<f64> {
        self.error
    }

    fn kind(&self) -> Kind {
        match self.student {
            Student::Threats(_) => Kind::Threats,
            Student::Network(_) => Kind::Network,
        }
    }

    fn play_round(&mut self, budget: &Budget, meter: &Meter) -> Result<(), Fault> {
        let weights = self.weights();
        let kind = self.kind();
        let seed = self.random.u64(..);
        let start = &self.start;
        let course = &self.course;
        let warming_up = &self.warming_up;
        let round_time = budget.time.map_or(ROUND, |time| ROUND.min(time / FEWEST_ROUNDS));
        let round = Meter::new(&Budget::timed(round_time));
        let play = |thread: usize| {
            let memory = Memory::new(Some(weights.clone()));
            let random = &mut Rng::with_seed(seed.wrapping_add(thread as u64));
            let meter = &mut meter.share(1.0);
            let mut examples = Vec::new();
            let mut games = 0;
            while if budget.time.is_some() { !round.is_over() } else { games < FIXED_GAMES } {
                let played = match warming_up {
                    Some(inputs) => warm_up(start, course, inputs, &mut examples, random, meter),
                    None => play_game(start, course, kind, &memory, &mut examples, random, meter),
                };
                if unless_spent(played)?.is_none() {
                    break;
                }
                games += 1;
            }
            Ok((games, examples))
        };
        for (games, examples) in on_each_thread(budget.threads, &play)? {
            self.games = self.games.saturating_add(games);
            examples.into_iter().for_each(|example| self.remember(example, budget.memory));
        }
        Ok(())
    }

    fn remember(&mut self, example: Example, memory: usize) {
        self.examples_seen += 1;
        self.backlog += if self.warming_up.is_some() { WARM_REVISIONS } else { self.course.revisions };
        self.example_bytes += example.bytes();
        self.examples.push_back(example);
        let most = self.course.batch.max((self.examples_seen as f64 * REMEMBERED) as usize);
        while self.examples.len() > most || (self.example_bytes > memory && self.examples.len() > 1) {
            self.example_bytes -= self.examples.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    fn study(&mut self, rate: f32, meter: &mut Meter) -> Result<(), Halt> {
        let batch = self.course.batch_after(self.examples_seen);
        while self.backlog >= batch {
            meter.look()?;
            self.backlog -= batch;
            let mut error = 0.0;
            for _ in 0..batch {
                let Example { sample, target } = &self.examples[self.random.usize(..self.examples.len())];
                let share = match (&mut self.student, sample) {
                    (Student::Threats(student), Sample::Threats(sample)) => student.study(sample, target[0]),
                    (Student::Network(student), Sample::Network(reading)) => {
                        student.study(reading, target, &mut self.random)
                    }
                    _ => unreachable!("examples are made for the student's own kind"),
                };
                error += f64::from((share - target[0]).abs()) / batch as f64;
            }
            self.error = Some(self.error.map_or(error, |mean| error + SMOOTHING * (mean - error)));
            let tables = match &mut self.student {
                Student::Threats(student) => student.parameters(),
                Student::Network(student) => student.parameters(),
            };
            tables.iter_mut().for_each(|table| table.step(rate));
        }
        Ok(())
    }
}

fn too_large() -> Fault {
    Fault::new(format!(
        "this board has over {} cells, which is the limit for learning such a game; use a smaller board",
        network::MOST_CELLS
    ))
}
