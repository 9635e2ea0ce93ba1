//! Working out a move, in the order that the manual gives.

use smallvec::{SmallVec, smallvec};

use super::board::Board;
use super::position::{End, Memory};
use super::{Action, Cell, Content, Engine, Finding, Position, Progress};
use crate::{Fault, Seats};

/// A position in the middle of a move, with the cells that the move has changed so far.
pub(crate) struct Edit<'a> {
    pub(crate) position: &'a mut Position,
    changed: SmallVec<[Cell; 4]>,
}

impl Edit<'_> {
    /// Changes a cell, and has the goals judge any mark that it puts there.
    #[inline]
    pub(crate) fn set(&mut self, engine: &Engine, cell: Cell, content: Content) {
        engine.put(self.position, cell, content);
        if content != Content::EMPTY {
            self.changed.push(cell);
        }
    }
}

impl Engine {
    /// The position before the first move.
    pub(crate) fn opening_position(&self) -> Result<Position, Fault> {
        let mut position = self.position_as_ruleset_sets_it();
        self.house.set_up(self, &mut position)?;
        self.begin_move(&mut position)?;
        Ok(position)
    }

    /// The starting position before any house rule has seen it.
    fn position_as_ruleset_sets_it(&self) -> Position {
        let mut position = Position {
            board: Board::empty(self.topology()),
            turn: self.turns().first(),
            yet_to_open: Seats::NONE,
            is_exchanged: false,
            memory: Memory { counters: smallvec![0; self.parts.counters], ..Memory::default() },
            end: None,
            house: None,
        };
        for part in &self.parts.all {
            part.set_up(self, &mut position);
        }
        position
    }

    /// Plays a legal move: its step, then the effects, then the goals.
    pub(crate) fn act(&self, position: &mut Position, action: Action) -> Result<(), Fault> {
        let step = self.step_that_makes(action)?;
        position.yet_to_open = position.yet_to_open.without(position.turn.side);
        let mut edit = Edit { position, changed: SmallVec::new() };
        if step.play(self, &mut edit, action) == Progress::SameMove {
            return self.begin_move(position);
        }
        for effect in &self.parts.effects {
            effect.follow(self, &mut edit, action);
        }

        let Edit { position, changed } = &mut edit;
        if position.house.is_some() {
            self.house.finish_move(self, position, action, changed)?;
        } else if let [cell] = changed[..]
            && position.get(cell).mark().is_some()
        {
            // Most moves leave one new mark, and that needs no list.
            let finding = self.lines().finding(position, cell);
            self.judge(position, &[finding]);
        } else {
            let findings = self.findings(position, changed.iter().copied());
            self.judge(position, &findings);
        }
        if position.end.is_none() {
            position.turn = self.turns().after(position.turn);
            self.begin_move(position)?;
        }
        Ok(())
    }

    /// Changes a cell, and tells the effects that keep track of cells.
    #[inline]
    pub(crate) fn put(&self, position: &mut Position, cell: Cell, content: Content) {
        let before = position.board.replace(self.topology(), cell, content);
        for effect in &self.parts.effects {
            effect.note_change(position, cell, before);
        }
    }

    /// What each of `cells` is part of, if it has a mark.
    pub(crate) fn findings(&self, position: &Position, cells: impl Iterator<Item = Cell>) -> Vec<Finding> {
        let marked = cells.filter(|&cell| position.get(cell).mark().is_some());
        marked.map(|cell| self.lines().finding(position, cell)).collect()
    }

    /// Ends the game if a goal is met.
    #[inline]
    pub(crate) fn judge(&self, position: &mut Position, findings: &[Finding]) {
        for (goal, index) in self.parts.goals.iter().zip(0..) {
            if let Some(winners) = goal.after_move(self, position, findings) {
                position.end = Some(End { winners, goal: Some(index) });
                return;
            }
        }
    }

    /// Ends the game if the side to move cannot.
    #[inline]
    fn begin_move(&self, position: &mut Position) -> Result<(), Fault> {
        if position.house.is_some() {
            self.house.collect_bans(self, position)?;
        }
        if !self.has_move(position) {
            let mut goals = self.parts.goals.iter().zip(0..);
            position.end = goals.find_map(|(goal, index)| {
                let winners = goal.with_no_move(self, position)?;
                Some(End { winners, goal: Some(index) })
            });
        }
        Ok(())
    }
}
