//! What the searches of uncertain games find, in the forms that the other searches give.

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Rules};

use super::{Appraisal, Chances, Unsolved, Worth, appraise};
use crate::budget::Meter;
use crate::lines::{Comparison, JudgedMove, Wanted};
use crate::standing::doubted;
use crate::{Hint, MoveValue, Solution, Value};

/// The solver's answer, with more to say of a game that has rolls ahead.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChanceSolution {
    /// Its values are unknown, but for results that are the same whatever is rolled.
    pub solution: Solution,
    /// For the seat whose turn or roll it is. `None` if the game was not solved.
    pub chances: Option<Chances>,
    /// Those of each of the solution's moves, if it was.
    pub chances_of_moves: Vec<Chances>,
    /// Why there are no chances, if they were sought.
    pub unsolved: Option<Unsolved>,
}

impl ChanceSolution {
    pub(crate) fn without_chances(solution: Solution) -> ChanceSolution {
        ChanceSolution { solution, chances: None, chances_of_moves: Vec::new(), unsolved: None }
    }
}

/// With `each_move`, the solution has every move, or every outcome if a roll is next.
pub(crate) fn solution<R: Rules>(
    game: &Game<R>,
    each_move: bool,
    meter: &mut Meter,
) -> Result<ChanceSolution, Fault> {
    let mut answer =
        ChanceSolution::without_chances(Solution { value: Value::Unknown, best: None, moves: Vec::new() });
    if each_move {
        let unknown = |name| MoveValue { name, value: Value::Unknown, plies: None };
        answer.solution.moves = game.listing()?.offers.into_iter().map(|offer| unknown(offer.name)).collect();
    }
    if game.rules().has_secrets() || game.status().turn().is_none() {
        return Ok(answer);
    }
    let solved = match super::solve(game, meter)? {
        Ok(solved) => solved,
        Err(why) => return Ok(ChanceSolution { unsolved: Some(why), ..answer }),
    };
    answer.solution.value = solved.worth.value;
    answer.chances = Some(solved.worth.chances);
    if !game.is_roll_next() {
        answer.solution.best = Some(game.name(solved.ranked(&mut Rng::with_seed(0))[0].chosen)?);
    }
    for (named, (_, worth)) in answer.solution.moves.iter_mut().zip(&solved.moves) {
        named.value = worth.value;
        named.plies = worth.plies;
        answer.chances_of_moves.push(worth.chances);
    }
    Ok(answer)
}

/// The move that `level` would play, and why.
pub(crate) fn hint<R: Rules>(
    game: &Game<R>,
    level: Level,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Hint, Fault> {
    explain(game, appraise(game, level, random, meter)?[0], level)
}

fn explain<R: Rules>(game: &Game<R>, appraisal: Appraisal, level: Level) -> Result<Hint, Fault> {
    let reason = match appraisal.exact {
        Some(Worth { value: Value::Win, plies: Some(1), .. }) => "This wins!".into(),
        _ if game.moves().len() == 1 => "This is the only move.".into(),
        Some(Worth { value: Value::Win, .. }) => "This wins, whatever is rolled.".into(),
        Some(Worth { chances, .. }) => format!("This gives you the best chances: {}.", chances.in_words()),
        None if level != Level::Hard => "This is worth a try.".into(),
        None if game.has_secrets() => "Going by what you have seen, this is a good guess.".into(),
        None => "This looks strongest, though luck will have its say.".into(),
    };
    Ok(Hint { name: game.name(appraisal.chosen)?, reason })
}

/// No line goes past its first move, since what follows is not the players' to say.
pub(crate) fn compare_moves<R: Rules>(
    game: &Game<R>,
    wanted: Wanted,
    random: &mut Rng,
    meter: &Meter,
) -> Result<Comparison, Fault> {
    let mut appraisals = appraise(game, Level::Hard, random, meter)?;
    let share_of = |appraisal: &Appraisal| {
        if appraisal.exact.is_some() { appraisal.share } else { doubted(appraisal.share) }
    };
    appraisals.sort_by(|one, other| share_of(other).total_cmp(&share_of(one)));
    let hint = explain(game, appraisals[0], Level::Hard)?;
    let mut moves = Vec::new();
    for (index, appraisal) in appraisals.iter().enumerate() {
        if index >= wanted.values.max(1) && appraisal.exact.is_none() {
            break;
        }
        let name = game.name(appraisal.chosen)?;
        moves.push(JudgedMove {
            line: vec![name.clone()],
            name,
            value: appraisal.exact.map_or(Value::Unknown, |worth| worth.value),
            plies: appraisal.exact.and_then(|worth| worth.plies),
            share: share_of(appraisal),
            is_exact: appraisal.exact.is_some(),
        });
    }
    Ok(Comparison { hint, moves })
}
