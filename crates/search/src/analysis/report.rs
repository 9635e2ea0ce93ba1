//! Everything that was found about one design.

use noughts_core::{Fault, Level, Rules};

use super::results::Results;
use super::statistics::{Interval, Points};
use super::swap::Swap;
use super::tallies::Tallies;
use super::trial::Trial;
use crate::{Chances, Value};

/// What [`assess`](super::assess) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// For the player to move, with best play.
    pub value: Value,
    /// The length of a decisive game with best play, if proved.
    pub plies: Option<u32>,
    /// The first player's exact chances, if the game has rolls and was solved.
    pub chances: Option<Chances>,
    /// How games go between equal players.
    pub results: Results,
    /// The first moves that are proved, or were played at least once.
    pub openings: Vec<OpeningResult>,
    /// How the same player does against each weaker level, the weakest first.
    pub skill: Vec<Skill>,
    /// What the swap rule would do.
    pub swap: Swap,
}

/// How one first move does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpeningResult {
    /// The move.
    pub name: String,
    /// What is proved about it.
    pub value: Value,
    /// The opener's share of the points. It is exact if the move is proved.
    pub share: Interval,
    /// The games that began with it or a mirror image. A proved move needs none.
    pub games: u64,
}

/// How much it pays to play better.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Skill {
    /// The level of every other seat.
    pub against: Level,
    /// The stronger player's, from each seat in turn.
    pub points: Points,
}

impl Report {
    pub(super) fn new<R: Rules>(trial: &Trial<'_, R>, tallies: Tallies) -> Result<Report, Fault> {
        let solution = &trial.solution;
        let best = solution.moves.iter().find(|each| Some(&each.name) == solution.best.as_ref());
        let mut openings = Vec::new();
        for (solved, &index) in solution.moves.iter().zip(&trial.opening_of_move) {
            let value = trial.openings[index].value;
            let points = tallies.openings[index].unwrap_or_default().points;
            let share = value.share().map(Interval::exactly).or((points.games > 0).then(|| points.share()));
            let name = solved.name.clone();
            openings.extend(share.map(|share| OpeningResult { name, value, share, games: points.games }));
        }
        Ok(Report {
            value: solution.value,
            plies: best.and_then(|best| best.plies),
            chances: trial.chances,
            openings,
            skill: tallies
                .skill
                .iter()
                .map(|&(against, sample)| Skill { against, points: sample.points })
                .collect(),
            swap: Swap::judge(trial, &tallies)?,
            results: tallies.results,
        })
    }

    /// What the solver proved, as a sentence.
    pub fn value_in_words(&self) -> Option<String> {
        let plies = self.plies.map(|plies| format!(" in {plies} moves")).unwrap_or_default();
        let result = match self.value {
            Value::Win => format!("the first player wins{plies}"),
            Value::Loss => format!("the second player wins{plies}"),
            Value::Draw => "it is a draw".into(),
            Value::Unknown => format!("the first player has {}", self.chances?.in_words()),
        };
        Some(format!("Solved: with best play, {result}."))
    }
}
