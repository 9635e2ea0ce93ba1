//! Playing the games that a policy asks for, on every thread.

use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use noughts_core::{Fault, Level, Move, Rules, Seat, fingerprint};

use super::players::{self, POSITIONS_A_MOVE, Pairing, PlayedGame};
use super::policy::Policy;
use super::tallies::{Sample, Tallies, Task};
use super::trial::Trial;
use super::{Method, swap};
use crate::budget::{Meter, on_each_thread};
use crate::memory::Memory;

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
        let proof_of_draw = trial.proof_of_draw.as_ref().filter(|_| job.opening.is_empty());
        let pairing =
            Pairing { levels, opening: &job.opening, proof_of_draw, is_thorough: self.method.is_thorough };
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
