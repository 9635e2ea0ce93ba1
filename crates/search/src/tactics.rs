//! Wins and losses that are one turn away, found by playing the moves, so true under any rules.

use noughts_core::engine::Action;
use noughts_core::{Move, Rules, Seat, Status};

use crate::budget::{Halt, Meter, unless_spent};
use crate::heat;
use crate::scene::{Scene, is_sole_winner};

/// The most moves of one turn that are searched for a win.
const LONGEST_TURN: u32 = 3;
/// The most positions for the later moves of one turn, where lines do not show which to try.
const UNGUIDED_POSITIONS: u64 = 30_000;
/// With more moves than this in one step of a turn, trying them all would leave no time to search.
const MOST_UNGUIDED_MOVES: usize = 100;

pub(crate) struct Tactics<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    /// The last winning move found. The same one usually answers every move that ignores it.
    killer: Option<Move>,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// It ends the game in a loss.
    Loses,
    /// The next player wins, starting with this move.
    Allows(Move),
    /// The turn goes on, but every way to end it has a flaw.
    SpoilsTurn,
}

impl<'a, R: Rules> Tactics<'a, R> {
    pub(crate) fn new(scene: &'a Scene<'a, R>) -> Self {
        Tactics { scene, killer: None }
    }

    /// A move with which the seat to move wins, at once or later in the same turn. `depth` is the
    /// number of moves from the scene to `position`.
    pub(crate) fn winning_move(
        &mut self,
        position: &R::Position,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halt> {
        let Status::Turn(seat) = self.scene.status_at(position, depth) else { return Ok(None) };
        let found = self.win_within(position, depth, seat, LONGEST_TURN, meter)?;
        self.killer = found.or(self.killer);
        Ok(found)
    }

    /// Whether the seat to move has one move that makes it the only winner, move limit aside.
    pub(crate) fn wins_at_once(&mut self, position: &R::Position, meter: &mut Meter) -> Result<bool, Halt> {
        let Some(chosen) = self.winning_move(position, 0, meter)? else { return Ok(false) };
        let Status::Turn(seat) = self.scene.rules.status(position) else { return Ok(false) };
        let after = self.scene.after(position, chosen, meter)?;
        Ok(is_sole_winner(self.scene.status(&after), seat))
    }

    fn win_within(
        &mut self,
        position: &R::Position,
        depth: u32,
        seat: Seat,
        moves_allowed: u32,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halt> {
        let scene = self.scene;
        let mut moves = scene.legal(position, meter)?;
        meter.spend(moves.len() as u64 / 16)?;
        if let Some(index) = moves.iter().position(|&legal| Some(legal) == self.killer) {
            moves.swap(0, index);
        }
        // A straight line can only be completed next to a mark.
        if let Some((engine, marks)) = scene.rules.as_engine(position)
            && engine.properties().ends_locally
            && !engine.lines().has_shapes()
            && engine.lines().length() > marks.placements_left()
            && let Some(near) = heat::near_marks(engine, marks, moves.len())
        {
            moves.retain(|&legal| Action::from(legal).target().is_some_and(|cell| near.contains(&cell)));
        }
        let mut continuing = Vec::new();
        for chosen in moves {
            match scene.status_at(&scene.after(position, chosen, meter)?, depth + 1) {
                Status::Over(winners) if winners.contains(seat) => return Ok(Some(chosen)),
                Status::Turn(next) if next == seat && moves_allowed > 1 => continuing.push(chosen),
                _ => {}
            }
        }
        if continuing.is_empty() {
            return Ok(None);
        }
        let has_too_many = !scene.is_opaque && continuing.len() > MOST_UNGUIDED_MOVES;
        if has_too_many || lines_show_wins(scene.rules, position) {
            let heats = heat::of_moves(scene.rules, position, &continuing).unwrap_or_default();
            let promising =
                continuing.into_iter().zip(heats).filter(|(_, heat)| heat.attack >= heat::WINNING);
            let promising = Vec::from_iter(promising.map(|(chosen, _)| chosen));
            return self.win_after_any(&promising, position, depth, moves_allowed - 1, meter);
        }
        // With nothing to go by, the shorter wins are tried first, and the effort is limited.
        let most_after = if scene.is_opaque { 1 } else { moves_allowed - 1 };
        let deepen = |meter: &mut Meter| {
            for moves_after in 1..=most_after {
                if let Some(win) = self.win_after_any(&continuing, position, depth, moves_after, meter)? {
                    return Ok(Some(win));
                }
            }
            Ok(None)
        };
        Ok(meter.within(UNGUIDED_POSITIONS, deepen)?.flatten())
    }

    /// The first of `moves`, which all keep the turn, after which that turn can be won.
    fn win_after_any(
        &mut self,
        moves: &[Move],
        position: &R::Position,
        depth: u32,
        moves_after: u32,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halt> {
        let Status::Turn(seat) = self.scene.rules.status(position) else { return Ok(None) };
        for &chosen in moves {
            let next = self.scene.after(position, chosen, meter)?;
            if self.win_within(&next, depth + 1, seat, moves_after, meter)?.is_some() {
                return Ok(Some(chosen));
            }
        }
        Ok(None)
    }

    /// What is wrong with one of the scene's moves, looking as far as the next player's turn.
    pub(crate) fn flaw(&mut self, chosen: Move, meter: &mut Meter) -> Result<Option<Flaw>, Halt> {
        let seat = self.scene.seat;
        let child = self.scene.after(self.scene.position, chosen, meter)?;
        Ok(match self.scene.status_at(&child, 1) {
            Status::Over(winners) => (!winners.is_empty() && !winners.contains(seat)).then_some(Flaw::Loses),
            Status::Turn(next) if next == seat => {
                self.is_turn_spoilt(&child, meter)?.then_some(Flaw::SpoilsTurn)
            }
            Status::Turn(_) => self.winning_move(&child, 1, meter)?.map(Flaw::Allows),
        })
    }

    /// Whether every second move of the scene's turn loses, or lets the next player win.
    fn is_turn_spoilt(&mut self, position: &R::Position, meter: &mut Meter) -> Result<bool, Halt> {
        let scene = self.scene;
        // Heat already sends each of several placements to where it must block.
        if scene.is_opaque || lines_show_wins(scene.rules, position) {
            return Ok(false);
        }
        let moves = scene.legal(position, meter)?;
        if moves.len() > MOST_UNGUIDED_MOVES {
            return Ok(false);
        }
        for chosen in moves {
            let child = scene.after(position, chosen, meter)?;
            let is_flawed = match scene.status_at(&child, 2) {
                Status::Over(winners) => !winners.is_empty() && !winners.contains(scene.seat),
                Status::Turn(next) => next != scene.seat && self.winning_move(&child, 2, meter)?.is_some(),
            };
            if !is_flawed {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first of `moves` with no flaw, or else the least bad: a block of one threat, if it can.
    pub(crate) fn first_safe(&mut self, moves: &[Move], meter: &mut Meter) -> Result<Option<Move>, Halt> {
        let mut survivors = Vec::new();
        let mut first_threat = None;
        for &chosen in moves {
            match self.flaw(chosen, meter)? {
                None => return Ok(Some(chosen)),
                Some(Flaw::Loses) => {}
                Some(Flaw::SpoilsTurn) => survivors.push(chosen),
                Some(Flaw::Allows(threat)) => {
                    survivors.push(chosen);
                    first_threat = first_threat.or(Some(threat));
                }
            }
        }
        Ok(first_threat
            .filter(|threat| survivors.contains(threat))
            .or(survivors.first().or(moves.first()).copied()))
    }
}

/// Whether a turn can be won only by filling the rest of a straight line, so that heat shows how.
fn lines_show_wins<R: Rules>(rules: &R, position: &R::Position) -> bool {
    rules.as_engine(position).is_some_and(|(engine, position)| {
        let properties = engine.ruleset_properties();
        let wins_by_filling = properties.only_fills && properties.ends_at_first_line && properties.line_wins;
        wins_by_filling
            && properties.has_own_marks
            && !engine.lines().has_shapes()
            && position.is_past_opening()
    })
}

/// The scene's moves, the most promising first.
pub(crate) fn by_promise<R: Rules>(scene: &Scene<'_, R>) -> Vec<Move> {
    let mut moves = scene.moves.clone();
    sort_by_promise(scene, scene.position, &mut moves);
    moves
}

/// `moves` are all those of `position`, in the order in which the rules list them.
pub(crate) fn sort_by_promise<R: Rules>(scene: &Scene<'_, R>, position: &R::Position, moves: &mut Vec<Move>) {
    let Some(heats) = scene.heats_at(position, moves) else { return };
    let mut ranked: Vec<(Move, &heat::Heat)> = moves.drain(..).zip(&*heats).collect();
    ranked.sort_by(|one, other| other.1.total().total_cmp(&one.1.total()));
    moves.extend(ranked.into_iter().map(|(chosen, _)| chosen));
}

/// A move for a lost position, which at least does not lose at once if another does not.
pub(crate) fn stubborn_move<R: Rules>(scene: &Scene<'_, R>, meter: &mut Meter) -> Result<Move, Halt> {
    let moves = by_promise(scene);
    Ok(unless_spent(Tactics::new(scene).first_safe(&moves, meter))?.flatten().unwrap_or(moves[0]))
}
