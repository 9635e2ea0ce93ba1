//! Whether the swap rule would help. Under it, the second player takes the better side, so the
//! first must open as evenly as they can. It helps if such an opening is more even than the game is now.

use fastrand::Rng;
use noughts_core::{Fault, Game, Move, Rules, Seat};

use super::statistics::{Interval, Points};
use super::tallies::Tallies;
use super::trial::Trial;
use super::verdict::{ENOUGH_GAMES, Verdict};
use crate::Value;

const EVEN: f64 = 0.5;
/// A first turn with more moves than this is not worth swapping for.
const LONGEST_TURN: usize = 8;

/// What the swap rule would do for a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Swap {
    /// There are more than two players, there is chance or a secret, or the opening has rules of its own.
    DoesNotApply,
    /// The first player has no advantage to take away.
    NotNeeded,
    /// After this first turn the opener's share is nearer a half than it is now.
    Helps {
        /// Its moves.
        opening: Vec<String>,
        /// The opener's share of the points.
        share: Interval,
    },
    /// Even the most even opening is surely uneven, and may be as uneven as the game is now.
    DoesNotHelp,
    /// There were too few games to say.
    Unknown,
}

impl Swap {
    /// Its name in JSON.
    pub fn word(&self) -> &'static str {
        match self {
            Swap::DoesNotApply => "does-not-apply",
            Swap::NotNeeded => "not-needed",
            Swap::Helps { .. } => "helps",
            Swap::DoesNotHelp => "does-not-help",
            Swap::Unknown => "unknown",
        }
    }

    /// As a sentence.
    pub fn in_words(&self) -> String {
        match self {
            Swap::DoesNotApply => {
                "The swap rule was not tried: it is for two players, no chance or secrets, and a first move that no opening rule restricts.".into()
            }
            Swap::NotNeeded => "They do not need the swap rule, since going first gives them no advantage.".into(),
            Swap::Helps { opening, share } if share.low == share.high => {
                format!("The swap rule would help: opening with {} is a proved draw.", opening.join(" "))
            }
            Swap::Helps { opening, share } => format!(
                "The swap rule would help: after {}, the opener scores {:.0} % ({:.0} to {:.0}).",
                opening.join(" "),
                100.0 * share.middle,
                100.0 * share.low,
                100.0 * share.high
            ),
            Swap::DoesNotHelp => {
                "The swap rule would do little but pass the advantage to the second player: no opening is even.".into()
            }
            Swap::Unknown => "There were too few games to say whether the swap rule would help.".into(),
        }
    }

    pub(super) fn judge<R: Rules>(trial: &Trial<'_, R>, tallies: &Tallies) -> Result<Swap, Fault> {
        if let Some(settled) = without_games(trial, tallies)? {
            return Ok(settled);
        }
        let Some((turn, sample)) =
            tallies.swap.as_ref().filter(|(_, sample)| sample.points.games >= ENOUGH_GAMES)
        else {
            return Ok(Swap::Unknown);
        };
        let share = sample.points.share();
        let lead_now = tallies.results.first_seats_points.share();
        let most_lead = (share.high - EVEN).max(EVEN - share.low);
        let least_lead = (share.low - EVEN).max(EVEN - share.high);
        let all_were_tried = tallies.openings.iter().flatten().all(|each| each.points.games >= ENOUGH_GAMES);
        Ok(if most_lead < lead_now.low - EVEN {
            Swap::Helps { opening: names(&trial.design.game, turn)?, share }
        } else if all_were_tried && least_lead > (lead_now.low - EVEN).max(0.0) {
            Swap::DoesNotHelp
        } else {
            Swap::Unknown
        })
    }
}

/// The answer, if it needs no games of its own.
fn without_games<R: Rules>(trial: &Trial<'_, R>, tallies: &Tallies) -> Result<Option<Swap>, Fault> {
    let game = &trial.design.game;
    let has_free_opening =
        game.rules().as_engine(game.position()).is_none_or(|(_, position)| position.is_past_opening());
    if trial.seats() != 2 || !has_free_opening || game.is_uncertain() {
        return Ok(Some(Swap::DoesNotApply));
    }
    match tallies.results.verdict() {
        Verdict::TooFew | Verdict::Unclear => return Ok(Some(Swap::Unknown)),
        _ if tallies.results.leader() == Some(Seat::FIRST) => {}
        _ => return Ok(Some(Swap::NotNeeded)),
    }
    if let Some(drawn) = trial.openings.iter().find(|opening| opening.value == Value::Draw) {
        return Ok(Some(Swap::Helps {
            opening: vec![game.name(drawn.made)?],
            share: Interval::exactly(EVEN),
        }));
    }
    let are_all_listed = trial.opening_of_move.len() == game.moves().len();
    let are_all_decided = are_all_listed && tallies.openings.iter().all(Option::is_none);
    Ok(are_all_decided.then_some(Swap::DoesNotHelp))
}

/// The first turn that seems most even. The opening's own games picked it, so they flatter it, and
/// it needs fresh ones. Any further moves of the turn are made at random.
pub(super) fn turn_to_test<R: Rules>(
    trial: &Trial<'_, R>,
    tallies: &Tallies,
    random: &mut Rng,
) -> Result<Option<Vec<Move>>, Fault> {
    if without_games(trial, tallies)?.is_some() {
        return Ok(None);
    }
    let samples = trial.openings.iter().zip(&tallies.openings);
    let tried = samples.filter_map(|(opening, sample)| Some((opening.made, (*sample)?.points)));
    let worst_lead = |points: Points| (points.share().high - EVEN).max(EVEN - points.share().low);
    let most_even = tried.min_by(|one, other| worst_lead(one.1).total_cmp(&worst_lead(other.1)));
    let Some((first, _)) = most_even else { return Ok(None) };

    let mut game = trial.design.game.clone();
    let mut turn = vec![first];
    game.play(first)?;
    while game.status().turn() == Some(trial.opener())
        && turn.len() < LONGEST_TURN
        && let Some(next) = game.random_move(random)
    {
        game.play(next)?;
        turn.push(next);
    }
    Ok(Some(turn))
}

fn names<R: Rules>(start: &Game<R>, moves: &[Move]) -> Result<Vec<String>, Fault> {
    let mut game = start.clone();
    moves.iter().try_for_each(|&made| game.play(made))?;
    Ok(game.history()[start.history().len()..].iter().map(|played| played.name.clone()).collect())
}
