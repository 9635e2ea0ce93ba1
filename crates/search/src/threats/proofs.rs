//! Proving wins by threats: on the board itself where it shows the whole game, and otherwise
//! through the rules.

use noughts_core::{Move, Rules, Status};

use super::field::Field;
use super::forcing::{Attacks, Forcing};
use super::model;
use super::referee::{Referee, Urgency};
use super::search::{DECISIVE, Scored};
use crate::budget::{Halt, Meter};
use crate::scene::{Scene, is_sole_winner};
use crate::tactics::Tactics;

/// Positions for finding the next of a sequence of fours, which is then checked through the rules.
const FOURS_EFFORT: u64 = 20_000;

/// The share of the budget in which the main search looks for a win to prove.
const SCOUTING_SHARE: f64 = 0.6;

/// How hard to look for a win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Another search is to follow.
    Brief,
    /// Nothing else is likely to prove anything.
    Full,
    /// The main search has run, and points the way.
    Following,
}

impl Effort {
    /// The kinds of win to look for, each with its share of the budget that is then left.
    fn shares(self) -> &'static [(Attacks, f64)] {
        match self {
            Effort::Brief => &[(Attacks::Fours, 0.06), (Attacks::Threes, 0.06)],
            Effort::Full => &[(Attacks::Fours, 0.7), (Attacks::Threes, 0.5), (Attacks::Quiet, 0.3)],
            Effort::Following => &[(Attacks::Quiet, 0.85)],
        }
    }
}

/// The first move and the length of a proved win by threats, for the seat to move.
pub(crate) fn prove_win<R: Rules>(
    scene: &Scene<'_, R>,
    position: &R::Position,
    effort: Effort,
    meter: &mut Meter,
) -> Result<Option<(Move, u32)>, Halt> {
    meter.look()?;
    let Some(field) = Field::new(scene, position) else { return Ok(None) };
    let Some(mut referee) = field.referee() else { return Ok(None) };
    let found = win(scene, &field, &mut referee, position, effort, meter)?;
    if found.is_some() || effort != Effort::Full || !field.is_exact() {
        return Ok(found);
    }
    let legal = scene.legal(position, meter)?;
    let cells = Vec::from_iter(legal.into_iter().filter_map(|legal| field.cell_of(legal)));
    let scouted = meter
        .for_share(SCOUTING_SHARE, |meter| Ok(super::alpha_beta(scene, &mut referee, &cells, 1, meter)?))?;
    if let Some(best) = scouted.as_ref().and_then(|scored| scored.first()) {
        point_the_way(scene, &referee, best);
    }
    let found = win(scene, &field, &mut referee, position, Effort::Following, meter);
    // The solver's own table needs the memory next.
    scene.memory.scores.take();
    found
}

/// The main search's table lacks its first move, so the next proof is told of one that wins.
pub(super) fn point_the_way<R: Rules>(scene: &Scene<'_, R>, referee: &Referee, best: &Scored) {
    if best.score > DECISIVE {
        scene.memory.guide.lock().insert(referee.board.hash, best.cell);
    }
}

/// As [`prove_win`], on a board that has been set out. A win that has been found may take all the budget to prove.
pub(super) fn win<R: Rules>(
    scene: &Scene<'_, R>,
    field: &Field,
    referee: &mut Referee,
    position: &R::Position,
    effort: Effort,
    meter: &mut Meter,
) -> Result<Option<(Move, u32)>, Halt> {
    if !field.is_exact() {
        return fours_through_rules(scene, field, referee.clone(), position, meter);
    }
    let mut guide = scene.memory.guide.take();
    let scores = scene.memory.scores.lock().clone();
    let mut search = || {
        for &(attacks, share) in effort.shares() {
            let mut forcing =
                Forcing::new(referee, model(scene), &mut guide, attacks).following(scores.as_deref());
            // Fours are as quick to prove as to find.
            let win = match attacks {
                Attacks::Fours => meter.for_share(share, |meter| forcing.prove(meter))?.flatten(),
                _ if meter.for_share(share, |meter| forcing.find(meter))?.flatten().is_some() => {
                    forcing.prove(meter)?
                }
                _ => None,
            };
            if win.is_some() {
                return Ok(win);
            }
        }
        Ok::<_, Halt>(None)
    };
    let win = search();
    scene.memory.guide.put(guide);
    Ok(win?.map(|(cell, moves)| (field.as_move(cell), moves)))
}

/// The main search asks the house rules only about likely fouls. This asks about everything, and
/// brings forward the first move after which the other player cannot win by fours.
pub(super) fn put_safe_move_first<R: Rules>(
    scene: &Scene<'_, R>,
    referee: &mut Referee,
    moves: &mut [Scored],
    meter: &mut Meter,
) -> Result<(), Halt> {
    for index in 0..moves.len() {
        referee.play(moves[index].cell);
        let win = Forcing::new(referee, model(scene), &mut Default::default(), Attacks::Fours).prove(meter);
        referee.undo();
        let is_in_time = |&(_, moves): &(usize, u32)| scene.moves_left.is_none_or(|left| moves < left);
        if win?.filter(is_in_time).is_none() {
            moves[..=index].rotate_right(1);
            break;
        }
    }
    Ok(())
}

fn fours_through_rules<R: Rules>(
    scene: &Scene<'_, R>,
    field: &Field,
    mut referee: Referee,
    position: &R::Position,
    meter: &mut Meter,
) -> Result<Option<(Move, u32)>, Halt> {
    meter.look()?;
    let Some(seat) = scene.rules.status(position).turn().filter(|_| field.position.is_past_opening()) else {
        return Ok(None);
    };
    let mut position = position.clone();
    let mut first = None;
    let mut tactics = Tactics::new(scene);
    let mut guide = Default::default();
    for moves in (1..).step_by(2) {
        let mut fours = Forcing::new(&mut referee, model(scene), &mut guide, Attacks::Fours);
        let Some(cell) = meter.within(FOURS_EFFORT, |meter| fours.find(meter))?.flatten() else { break };
        let threat = field.as_move(cell);
        if !scene.legal(&position, meter)?.contains(&threat) {
            break;
        }
        let first = *first.get_or_insert(threat);
        scene.play(&mut position, threat, meter)?;
        if scene.status(&position) != Status::Turn(seat.other()) {
            return Ok(is_sole_winner(scene.status(&position), seat).then_some((first, moves)));
        }
        // Every answer but the one block must lose at once. A move that an unbounded board does
        // not list touches no mark, so it does no better than the listed ones that block nothing.
        referee.play(cell);
        let block = match referee.urgency(meter)? {
            Urgency::MustBlock(block) => Some(block),
            Urgency::Loses => None,
            Urgency::Wins(..) | Urgency::Free => break,
        };
        let mut blocked = None;
        for answer in scene.legal(&position, meter)? {
            let answered = scene.after(&position, answer, meter)?;
            if scene.status(&answered) != Status::Turn(seat) {
                return Ok(None);
            } else if Some(answer) == block.map(|block| field.as_move(block)) {
                blocked = Some(answered);
            } else if !tactics.wins_at_once(&answered, meter)? {
                return Ok(None);
            }
        }
        let Some((block, blocked)) = block.zip(blocked) else { return Ok(Some((first, moves + 2))) };
        position = blocked;
        referee.play(block);
    }
    Ok(None)
}
