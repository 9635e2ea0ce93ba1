//! Choosing a move, at each level.

use std::time::Duration;

use fastrand::Rng;
use noughts_core::{Fault, Game, Level, Move, Rules};

use crate::budget::{Budget, Halt, Meter, unless_spent};
use crate::scene::{Scene, is_sole_winner};
use crate::solver::Outcome;
use crate::strongest::{ranked, strongest};
use crate::tactics::{Flaw, Tactics};
use crate::{Computer, mcts, threats};

/// Even with no time at all, this long may go into taking a win and blocking a loss.
pub(crate) const GLANCE: Duration = Duration::from_millis(20);
/// A player whose mind wanders picks any of so many moves, which on a large board are still near the play.
const WANDERING_MOVES: usize = 40;
/// With more moves than this, a board counts as large.
const LARGE_BOARD: usize = 64;

/// How a level falls short of the best move.
struct Skill {
    /// How often it sees that it can win at once.
    sees_win: f64,
    /// How often it sees that the next player can.
    sees_danger: f64,
    /// Each cell's heat is blurred by a factor of up to e to this power.
    noise: f32,
    /// How often it pays no heed to its own lines.
    wanders: f64,
    /// The size of its search, where it cannot go by lines.
    positions: u64,
}

impl Skill {
    fn of(level: Level) -> Skill {
        match level {
            Level::Beginner => {
                Skill { sees_win: 0.3, sees_danger: 0.1, noise: 5.0, wanders: 0.5, positions: 0 }
            }
            Level::Easy => {
                Skill { sees_win: 1.0, sees_danger: 0.7, noise: 2.5, wanders: 0.0, positions: 400 }
            }
            Level::Medium | Level::Hard => {
                Skill { sees_win: 1.0, sees_danger: 1.0, noise: 0.3, wanders: 0.0, positions: 3000 }
            }
        }
    }
}

/// A move, and the outcome that it holds if that was proved.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) chosen: Move,
    pub(crate) outcome: Option<Outcome>,
}

/// The computer's move, or `None` if the game is over. The same seed gives the same move if the
/// budget has no time. It uses only what the seat to move knows, and if a roll is next it draws the outcome fairly.
pub fn choose<R: Rules>(
    game: &Game<R>,
    level: Level,
    budget: &Budget,
    seed: u64,
) -> Result<Option<Move>, Fault> {
    Computer::new(None).choose(game, level, budget, seed)
}

pub(crate) fn choose_in<R: Rules>(
    scene: &Scene<'_, R>,
    level: Level,
    threads: usize,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Choice, Fault> {
    let unproved = |chosen| Choice { chosen, outcome: None };
    let skill = Skill::of(level);
    let mut tactics = Tactics::new(scene);
    let glance = &mut meter.at_least(GLANCE);
    let win = unless_spent(tactics.winning_move(scene.position, 0, glance))?.flatten();
    match (win, &scene.moves[..]) {
        (Some(win), _) if random.f64() < skill.sees_win => return Ok(unproved(win)),
        (_, &[only]) => return Ok(unproved(only)),
        _ if level == Level::Hard => return strongest(scene, threads, random, meter),
        _ => {}
    }
    let thinking = &mut meter.share(0.6).capped(skill.positions);
    if level == Level::Medium
        && let Some(choice) = unless_spent(threats::opening::choose(scene, random, thinking))?.flatten()
    {
        return Ok(unproved(choice.chosen));
    }
    let is_alert = random.f64() < skill.sees_danger;
    let mut moves = match by_taste(scene, is_alert, skill.noise, random) {
        Some(moves) => moves,
        None if is_alert && skill.positions > 0 => ranked(scene, &mcts::search(scene, 1, random, thinking)?),
        None => shuffled(scene, random),
    };
    if random.f64() < skill.wanders {
        random.shuffle(&mut moves[..WANDERING_MOVES.min(scene.moves.len())]);
    }
    if win.is_some() {
        return Ok(unproved(
            unless_spent(first_not_winning(scene, &moves, glance))?.flatten().unwrap_or(moves[0]),
        ));
    }
    let careful = match level {
        _ if is_alert => tactics.first_safe(&moves, glance),
        // Even a player who misses the other's threats does not usually walk into a loss.
        Level::Easy => first_not_losing(&mut tactics, &moves, glance),
        _ => Ok(None),
    };
    Ok(unproved(unless_spent(careful)?.flatten().unwrap_or(moves[0])))
}

/// A player who overlooks one end of a row overlooks the other too.
fn first_not_winning<R: Rules>(
    scene: &Scene<'_, R>,
    moves: &[Move],
    meter: &mut Meter,
) -> Result<Option<Move>, Halt> {
    for &chosen in moves {
        let status = scene.status_at(&scene.after(scene.position, chosen, meter)?, 1);
        if !is_sole_winner(status, scene.seat) {
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

fn first_not_losing<R: Rules>(
    tactics: &mut Tactics<'_, R>,
    moves: &[Move],
    meter: &mut Meter,
) -> Result<Option<Move>, Halt> {
    for &chosen in moves {
        if tactics.flaw(chosen, meter)? != Some(Flaw::Loses) {
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

pub(crate) fn shuffled<R: Rules>(scene: &Scene<'_, R>, random: &mut Rng) -> Vec<Move> {
    let mut moves = scene.moves.clone();
    random.shuffle(&mut moves);
    moves
}

/// The moves as a person might like them: building on their own lines, and if `is_alert` spoiling
/// the other's.
fn by_taste<R: Rules>(
    scene: &Scene<'_, R>,
    is_alert: bool,
    noise: f32,
    random: &mut Rng,
) -> Option<Vec<Move>> {
    let heats = scene.heats()?;
    let coolest = heats.iter().map(|heat| heat.total()).fold(f32::MAX, f32::min);
    // On a large board, cells far from every mark would win by their numbers.
    let sharpness = if scene.moves.len() > LARGE_BOARD { 2.0 } else { 1.0 };
    let mut liked: Vec<(Move, f32)> = Vec::new();
    for (&chosen, heat) in scene.moves.iter().zip(heats) {
        let appeal = if is_alert { heat.total() } else { heat.attack.min(1.0) + coolest };
        liked.push((chosen, appeal.ln() * sharpness + noise * random.f32()));
    }
    liked.sort_by(|one, other| other.1.total_cmp(&one.1));
    Some(liked.into_iter().map(|(chosen, _)| chosen).collect())
}
