//! Deciding which game to play next, and playing them on every thread.

use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use noughts_core::{Fault, Level, Move, Rules, Seat, fingerprint};

use super::players::{self, POSITIONS_A_MOVE, Pairing, PlayedGame};
use super::ranking::Ranking;
use super::results::Results;
use super::statistics::Points;
use super::trial::Trial;
use super::{Method, swap};
use crate::Value;
use crate::budget::{Meter, on_each_thread};
use crate::memory::Memory;

/// Before anything else is measured, every design's shares are brought within this of the truth.
const PRECISE: f64 = 0.05;
/// No share is called precise from fewer games than this.
const FEWEST_GAMES: u64 = 100;
/// The most games: of one design, of one among several, and for each other figure.
const MOST_GAMES: u64 = 1000;
const MOST_GAMES_TO_RANK: u64 = 10_000;
const MOST_GAMES_A_FIGURE: u64 = 400;

/// A kind of game that is played to measure something.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// Between equal players.
    Balance,
    /// After the opening with this index.
    Opening(usize),
    /// Against the weaker level with this index.
    Skill(usize),
    /// After the opening that the swap rule would call for.
    Swap,
}

/// The points from one kind of game, and how many such games have begun.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub(super) points: Points,
    begun: u64,
}

/// What has been counted about one design.
pub(super) struct Tallies {
    pub(super) results: Results,
    begun: u64,
    /// For each of the trial's openings. A proved one needs no games, and has `None`.
    pub(super) openings: Vec<Option<Sample>>,
    pub(super) skill: Vec<(Level, Sample)>,
    /// The moves of the most even first turn, and fresh games from there.
    pub(super) swap: Option<(Vec<Move>, Sample)>,
}

impl Tallies {
    fn new<R: Rules>(trial: &Trial<'_, R>, method: Method) -> Tallies {
        let needs_games = |value| (value == Value::Unknown).then(Sample::default);
        let levels = Level::ALL.into_iter().take_while(|&level| level != method.level && method.is_thorough);
        Tallies {
            results: Results::new(trial.seats()),
            begun: 0,
            openings: trial.openings.iter().map(|opening| needs_games(opening.value)).collect(),
            skill: levels.map(|level| (level, Sample::default())).collect(),
            swap: None,
        }
    }

    fn sample(&mut self, task: Task) -> Option<&mut Sample> {
        match task {
            Task::Balance => None,
            Task::Opening(index) => self.openings[index].as_mut(),
            Task::Skill(index) => Some(&mut self.skill[index].1),
            Task::Swap => self.swap.as_mut().map(|(_, sample)| sample),
        }
    }

    /// Notes that a game begins, and gives its number among those of its kind.
    fn begin(&mut self, task: Task) -> u64 {
        let begun = match self.sample(task) {
            Some(sample) => &mut sample.begun,
            None => &mut self.begun,
        };
        *begun += 1;
        *begun - 1
    }
}

/// Picks a design and its next game, or says that it wants no more.
type Policy = fn(&[Tallies]) -> Option<(usize, Task)>;

/// Of the designs that are `wanted`, the one whose shares are least sure.
fn least_sure(all: &[Tallies], wanted: impl Fn(usize) -> bool) -> Option<(usize, Task)> {
    // Games that have begun will narrow a margin, which falls with the root of their number.
    let margin = |index: &usize| {
        let Tallies { results, begun, .. } = &all[*index];
        results.margin() * ((results.games() + 1) as f64 / (begun + 1) as f64).sqrt()
    };
    let designs = (0..all.len()).filter(|&index| wanted(index));
    Some((designs.max_by(|one, other| margin(one).total_cmp(&margin(other)))?, Task::Balance))
}

fn is_imprecise(tallies: &Tallies) -> bool {
    tallies.begun < FEWEST_GAMES || tallies.results.margin() > PRECISE
}

pub(super) fn until_precise(all: &[Tallies]) -> Option<(usize, Task)> {
    least_sure(all, |index| is_imprecise(&all[index]))
}

pub(super) fn until_enough(all: &[Tallies]) -> Option<(usize, Task)> {
    least_sure(all, |index| all[index].begun < MOST_GAMES)
}

pub(super) fn until_ranked(all: &[Tallies]) -> Option<(usize, Task)> {
    let ranking = Ranking::of(all.iter().map(|tallies| &tallies.results));
    let is_wanted = |index| ranking.could_change(index) && all[index].begun < MOST_GAMES_TO_RANK;
    until_precise(all).or_else(|| least_sure(all, is_wanted))
}

/// The openings of a design, however many, get as many games in all as its tests of skill.
pub(super) fn openings_and_skill(all: &[Tallies]) -> Option<(usize, Task)> {
    let mut wishes = Vec::new();
    for (design, tallies) in all.iter().enumerate() {
        let openings = tallies.openings.iter().enumerate();
        let openings = openings.filter_map(|(index, sample)| Some((Task::Opening(index), (*sample)?.begun)));
        let skill =
            tallies.skill.iter().enumerate().map(|(index, (_, sample))| (Task::Skill(index), sample.begun));
        for tasks in [Vec::from_iter(openings), Vec::from_iter(skill)] {
            let total: u64 = tasks.iter().map(|(_, begun)| begun).sum();
            let neediest = tasks.into_iter().min_by_key(|&(_, begun)| begun);
            let unfinished = neediest.filter(|&(_, begun)| begun < MOST_GAMES_A_FIGURE);
            wishes.extend(unfinished.map(|(task, _)| (total, design, task)));
        }
    }
    wishes.into_iter().min_by_key(|&(total, ..)| total).map(|(_, design, task)| (design, task))
}

pub(super) fn swap_games(all: &[Tallies]) -> Option<(usize, Task)> {
    let begun =
        all.iter().enumerate().filter_map(|(design, tallies)| Some((tallies.swap.as_ref()?.1.begun, design)));
    begun.filter(|&(begun, _)| begun < MOST_GAMES_A_FIGURE).min().map(|(_, design)| (design, Task::Swap))
}

pub(super) struct Schedule<'a, R: Rules> {
    trials: &'a [Trial<'a, R>],
    method: Method,
    threads: usize,
    /// Of the whole analysis. A game that has begun may outlast its stage, but not this.
    meter: Meter,
    tallies: Vec<Tallies>,
}

/// One game that a thread has taken on.
struct Job {
    design: usize,
    task: Task,
    number: u64,
    opening: Vec<Move>,
    /// The weaker level, in a test of skill.
    opponent: Option<Level>,
}

impl<'a, R: Rules> Schedule<'a, R> {
    pub(super) fn new(trials: &'a [Trial<'a, R>], method: Method, threads: usize, meter: &Meter) -> Self {
        let mut meter = meter.clone();
        meter.memory /= 4 * threads;
        let tallies = trials.iter().map(|trial| Tallies::new(trial, method)).collect();
        Schedule { trials, method, threads, meter, tallies }
    }

    pub(super) fn into_tallies(self) -> Vec<Tallies> {
        self.tallies
    }

    pub(super) fn choose_swap_openings(&mut self) -> Result<(), Fault> {
        let random = &mut Rng::with_seed(self.method.seed);
        for (trial, tallies) in
            self.trials.iter().zip(&mut self.tallies).take_while(|_| !self.meter.is_over())
        {
            tallies.swap = swap::turn_to_test(trial, tallies, random)?.map(|turn| (turn, Sample::default()));
        }
        Ok(())
    }

    /// Begins games as `policy` says, for a share of what is left of the budget.
    pub(super) fn run(&mut self, share: f64, policy: Policy) -> Result<(), Fault> {
        let stage = self.meter.share(share);
        let tallies = Mutex::new(std::mem::take(&mut self.tallies));
        on_each_thread(self.threads, &|_| self.work(&tallies, policy, stage.clone()))?;
        self.tallies = tallies.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(())
    }

    fn work(&self, tallies: &Mutex<Vec<Tallies>>, policy: Policy, mut stage: Meter) -> Result<(), Fault> {
        let lock = || tallies.lock().unwrap_or_else(PoisonError::into_inner);
        let memories =
            Vec::from_iter(self.trials.iter().map(|trial| Memory::new(trial.design.weights.clone())));
        while !stage.is_over() {
            let Some(job) = self.next_job(&mut lock(), policy) else { break };
            let memory = &memories[job.design];
            let played = self.play(&job, memory)?;
            // Only one design's tables are held at a time.
            memory.forget_searches();
            let Some(game) = played else { break };
            self.count(&job, &game, &mut lock()[job.design]);
            // Its running out is noticed above.
            _ = stage.spend(POSITIONS_A_MOVE * (game.choices.len() as u64 + 1));
        }
        Ok(())
    }

    fn next_job(&self, all: &mut [Tallies], policy: Policy) -> Option<Job> {
        let (design, task) = policy(all)?;
        let tallies = &mut all[design];
        let opening = match task {
            Task::Opening(index) => vec![self.trials[design].openings[index].made],
            Task::Swap => tallies.swap.as_ref()?.0.clone(),
            Task::Balance | Task::Skill(_) => Vec::new(),
        };
        let opponent = if let Task::Skill(index) = task { Some(tallies.skill[index].0) } else { None };
        Some(Job { design, task, number: tallies.begin(task), opening, opponent })
    }

    /// The seat whose points count. In a test of skill, the stronger player takes each in turn.
    fn measured_seat(&self, job: &Job) -> Seat {
        let trial = &self.trials[job.design];
        match job.task {
            Task::Skill(_) => Seat::from_index(job.number as usize % trial.seats()),
            _ => trial.opener(),
        }
    }

    fn play(&self, job: &Job, memory: &Memory) -> Result<Option<PlayedGame>, Fault> {
        let trial = &self.trials[job.design];
        let mut levels = vec![job.opponent.unwrap_or(self.method.level); trial.seats()];
        levels[self.measured_seat(job).index()] = self.method.level;
        // The proof is of the start, and says nothing of an opening that is forced on a player.
        let solved = trial.solved.as_ref().filter(|_| job.opening.is_empty());
        let pairing = Pairing { levels, opening: &job.opening, solved };
        let seed = fingerprint(&(self.method.seed, job.design, job.task, job.number)) as u64;
        players::play(&trial.design.game, &pairing, memory, &mut Rng::with_seed(seed), &self.meter)
    }

    fn count(&self, job: &Job, game: &PlayedGame, tallies: &mut Tallies) {
        let points = game.points_of(self.measured_seat(job), self.trials[job.design].seats());
        match tallies.sample(job.task) {
            Some(sample) => sample.points.add(points),
            None => tallies.results.add(game),
        }
    }
}
