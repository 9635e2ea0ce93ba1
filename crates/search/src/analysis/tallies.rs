//! The kinds of game that are played, and what each has shown so far.

use noughts_core::{Level, Move, Rules};

use super::Method;
use super::results::Results;
use super::statistics::Points;
use super::trial::Trial;
use crate::Value;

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
    pub(super) begun: u64,
}

/// What has been counted about one design.
pub(super) struct Tallies {
    pub(super) results: Results,
    pub(super) begun: u64,
    /// For each of the trial's openings. A proved one needs no games, and has `None`.
    pub(super) openings: Vec<Option<Sample>>,
    pub(super) skill: Vec<(Level, Sample)>,
    /// The moves of the most even first turn, and fresh games from there.
    pub(super) swap: Option<(Vec<Move>, Sample)>,
}

impl Tallies {
    pub(super) fn new<R: Rules>(trial: &Trial<'_, R>, method: Method) -> Tallies {
        let needs_games = |value| (value == Value::Unknown).then(Sample::default);
        let levels = Level::ALL.into_iter().take_while(|&level| level != method.level && method.is_thorough);
        let mut results = Results::new(trial.seats());
        results.has_equal_chances =
            trial.chances.is_some_and(|chances| chances.win > 0.0 && chances.win == chances.loss);
        Tallies {
            results,
            begun: 0,
            openings: trial.openings.iter().map(|opening| needs_games(opening.value)).collect(),
            skill: levels.map(|level| (level, Sample::default())).collect(),
            swap: None,
        }
    }

    pub(super) fn sample(&mut self, task: Task) -> Option<&mut Sample> {
        match task {
            Task::Balance => None,
            Task::Opening(index) => self.openings[index].as_mut(),
            Task::Skill(index) => Some(&mut self.skill[index].1),
            Task::Swap => self.swap.as_mut().map(|(_, sample)| sample),
        }
    }

    /// Notes that a game begins, and gives its number among those of its kind.
    pub(super) fn begin(&mut self, task: Task) -> u64 {
        let begun = match self.sample(task) {
            Some(sample) => &mut sample.begun,
            None => &mut self.begun,
        };
        *begun += 1;
        *begun - 1
    }
}
