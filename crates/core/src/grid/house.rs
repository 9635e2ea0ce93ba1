//! House rules: changes that stack on any bounded grid ruleset.

use std::hash::{Hash, Hasher};

use super::Grid;
use super::geometry::Cell;
use super::lines::Completed;
use super::position::{Action, Cause, Content, Position};
use crate::view::Score;
use crate::{Fault, Mark, Move, Seat, Seats};

/// The most moves that are put before a rule that forbids.
const MOST_CANDIDATES: usize = 1_000_000;

/// A change to a grid ruleset. `cells` has the byte of each cell's [`Content`], and `memory` is
/// the rule's own state. Replies must name only cells, seats and entries that exist.
pub trait HouseRule: Send + Sync {
    /// What the rule may do.
    fn powers(&self) -> Powers;

    /// Called before the first move.
    fn set_up(&self, cells: &[u8]) -> Result<Effect, Fault>;

    /// Rules out some of the `candidates`.
    fn forbid(&self, cells: &[u8], memory: &[u8], candidates: &[Placement]) -> Result<Vec<Objection>, Fault>;

    /// Called with the mark on the board, before lines are judged.
    fn after_move(&self, cells: &[u8], memory: &[u8], played: Placement) -> Result<Effect, Fault>;

    /// Rules out some of the completed `lines`, or declares a result.
    fn judge(
        &self,
        cells: &[u8],
        memory: &[u8],
        played: Placement,
        lines: &[Vec<Cell>],
    ) -> Result<Judgement, Fault>;

    /// What to show beside the board.
    fn counters(&self, memory: &[u8]) -> Result<Vec<Score>, Fault>;
}

/// What a house rule may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Powers {
    /// Edit the board before the first move.
    pub set_up: bool,
    /// Forbid moves.
    pub forbid: bool,
    /// Edit the board after a move.
    pub edit: bool,
    /// Let the same seat move again.
    pub another_turn: bool,
    /// Stop a line from counting.
    pub veto: bool,
    /// End the game.
    pub decide: bool,
}

/// A move as a house rule sees it.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Whose move it is. The first side is the one that opened the game, even after a swap.
    pub side: Seat,
    /// The letter played.
    pub mark: Mark,
    /// Where it goes.
    pub cell: Cell,
    /// Where a sliding or flying mark comes from.
    pub origin: Option<Cell>,
}

/// Rules out one entry of a list.
#[derive(Clone, Debug)]
pub struct Objection {
    /// Which entry.
    pub index: usize,
    /// Why.
    pub reason: String,
}

/// What a house rule does to the game.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// The rule's new state.
    pub memory: Vec<u8>,
    /// Cells to change.
    pub edits: Vec<(Cell, Content)>,
    /// The same seat gets one more move.
    pub another_turn: bool,
}

/// What a house rule makes of a move's lines.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// Lines that do not count.
    pub vetoes: Vec<Objection>,
    /// A result that overrides the lines.
    pub verdict: Option<Verdict>,
}

/// A result declared by a house rule.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The winning sides. With none, it is a draw.
    pub winners: Seats,
    /// Why.
    pub reason: String,
}

/// The part of a position that belongs to house rules.
#[derive(Clone, Debug, Default)]
pub(super) struct HouseState {
    pub(super) memories: Vec<Vec<u8>>,
    /// The moves forbidden now, in order.
    pub(super) bans: Vec<(Move, String)>,
    /// The lines of the last move that count.
    pub(super) lines: Vec<Vec<Cell>>,
    /// Why the last move's line did not count, or why it ended the game.
    pub(super) remark: Option<String>,
}

// Only the memories tell positions apart: bans follow from them, and the rest is commentary.
impl PartialEq for HouseState {
    fn eq(&self, other: &HouseState) -> bool {
        self.memories == other.memories
    }
}

impl Eq for HouseState {}

impl Hash for HouseState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.memories.hash(hasher);
    }
}

impl HouseState {
    pub(super) fn ban(&self, candidate: Move) -> Option<&str> {
        let found = self.bans.binary_search_by_key(&candidate, |(banned, _)| *banned);
        found.ok().map(|index| self.bans[index].1.as_str())
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let memories: usize = self.memories.iter().map(Vec::len).sum();
        let bans: usize = self.bans.iter().map(|ban| size_of_val(ban) + ban.1.len()).sum();
        size_of::<HouseState>() + memories + bans
    }
}

impl Grid {
    pub(super) fn set_up_house_rules(&self, position: &mut Position) -> Result<(), Fault> {
        for rule in &self.house_rules {
            let effect = rule.set_up(position.cells.bytes())?;
            effect.edits.iter().for_each(|&(cell, content)| self.put(position, cell, content));
            position.house.get_or_insert_default().memories.push(effect.memory);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn collect_bans(&self, position: &mut Position) -> Result<(), Fault> {
        let Some(mut house) = position.house.take() else { return Ok(()) };
        house.bans.clear();
        for (rule, memory) in
            self.house_rules.iter().zip(&house.memories).filter(|(rule, _)| rule.powers().forbid)
        {
            let mut moves = Vec::new();
            self.list_candidates(position, MOST_CANDIDATES + 1, &mut moves);
            if moves.len() > MOST_CANDIDATES {
                return Err(Fault::new(format!(
                    "this position has over {MOST_CANDIDATES} moves, which is the limit for a house rule \
                     that forbids moves; use a smaller board or fewer marks"
                )));
            }
            let candidates: Vec<Placement> =
                moves.iter().filter_map(|&legal| self.placement(position, legal.into())).collect();
            let objections = rule.forbid(position.cells.bytes(), memory, &candidates)?;
            house
                .bans
                .extend(objections.into_iter().map(|objection| (moves[objection.index], objection.reason)));
        }
        house.bans.sort_by_key(|(banned, _)| *banned);
        house.bans.dedup_by_key(|(banned, _)| *banned);
        position.house = Some(house);
        Ok(())
    }

    /// Edits, then lines, then verdicts. Each rule sees what those before it left, so the last
    /// one has the last word.
    pub(super) fn settle_with_house_rules(
        &self,
        position: &mut Position,
        action: Action,
        cell: Cell,
    ) -> Result<(), Fault> {
        let (Some(played), Some(mut house)) = (self.placement(position, action), position.house.take())
        else {
            return Ok(());
        };
        let mut another_turn = false;
        for (rule, memory) in self.house_rules.iter().zip(&mut house.memories) {
            let effect = rule.after_move(position.cells.bytes(), memory, played)?;
            effect.edits.iter().for_each(|&(cell, content)| self.put(position, cell, content));
            *memory = effect.memory;
            another_turn |= effect.another_turn;
        }

        let survived = position.get(cell) == played.mark.into();
        let completed = if survived { self.completed(position, cell) } else { Completed::default() };
        let mut lines = if completed.line { self.lines_through(position, cell) } else { Vec::new() };
        let (mut verdict, mut remark) = (None, None);
        for (rule, memory) in self.house_rules.iter().zip(&house.memories) {
            if rule.powers().decide || (rule.powers().veto && !lines.is_empty()) {
                let judgement = rule.judge(position.cells.bytes(), memory, played, &lines)?;
                for veto in judgement.vetoes {
                    lines[veto.index].clear();
                    remark = Some(veto.reason);
                }
                lines.retain(|line| !line.is_empty());
                verdict = judgement.verdict.or(verdict);
            }
        }

        self.settle(position, cell, Completed { line: !lines.is_empty(), ..completed }, &lines);
        if let Some(verdict) = verdict {
            position.end = Some((verdict.winners, Cause::HouseRule));
            remark = Some(verdict.reason);
        }
        position.turn.left = position.turn.left.saturating_add(another_turn.into());
        position.house =
            Some(Box::new(HouseState { memories: house.memories, bans: Vec::new(), lines, remark }));
        Ok(())
    }

    fn placement(&self, position: &Position, action: Action) -> Option<Placement> {
        let side = position.turn.side;
        Some(Placement {
            side,
            mark: self.mark_played(side, action),
            cell: action.target()?,
            origin: action.origin(),
        })
    }
}
