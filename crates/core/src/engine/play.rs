//! Working out a move, in the order that the manual gives.

use smallvec::{SmallVec, smallvec};

use super::board::Board;
use super::legal::no_such_move;
use super::position::{End, Memory};
use super::{Action, Bans, Cell, Content, Edit, Engine, Finding, Moment, Position, Progress, Verb};
use crate::{Fault, Seats};

impl Engine {
    /// The position before the first move.
    pub(crate) fn opening_position(&self) -> Result<Position, Fault> {
        let mut position = self.position_as_ruleset_sets_it();
        self.house.set_up(self, &mut position)?;
        self.go_on(&mut position, Moment::BeforeGame, Bans::Known)?;
        Ok(position)
    }

    /// The starting position before any house rule has seen it.
    pub(crate) fn position_as_ruleset_sets_it(&self) -> Position {
        let mut position = Position {
            board: Board::empty(self.topology()),
            turn: self.turns().first(),
            yet_to_open: Seats::NONE,
            opening_step: 0,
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
    #[inline]
    pub(crate) fn act(&self, position: &mut Position, action: Action) -> Result<(), Fault> {
        self.act_knowing(position, action, Bans::Known)
    }

    /// The same, with a say in what the next position knows.
    #[inline]
    pub(crate) fn act_knowing(
        &self,
        position: &mut Position,
        action: Action,
        bans: Bans,
    ) -> Result<(), Fault> {
        if self.parts.are_certain() {
            self.make_move(position, action, bans)
        } else {
            self.act_uncertainly(position, action, bans)
        }
    }

    /// The same, for a move that nothing stands in the way of.
    pub(super) fn make_move(&self, position: &mut Position, action: Action, bans: Bans) -> Result<(), Fault> {
        position.yet_to_open = position.yet_to_open.without(position.turn.side);
        let mut edit = Edit::new(position, None);
        if let Some(step) = self.step_for(action.verb()) {
            if step.play(self, &mut edit, action) == Progress::SameMove {
                return self.begin_move(edit.position, bans);
            }
            self.follow(&mut edit, action);
        } else if !self.house.play_added(self, &mut edit, action)? {
            return Err(no_such_move());
        }

        if edit.position.house.is_some() {
            self.house.finish_move(self, &mut edit, action)?;
        } else {
            self.judge_changes(edit.position, &edit.changed, action.verb() == Verb::PUT);
        }
        self.end_move(edit.position, bans)
    }

    /// Goes on from a move that has been judged, unless it has ended the game.
    #[inline]
    pub(super) fn end_move(&self, position: &mut Position, bans: Bans) -> Result<(), Fault> {
        if position.end.is_some() {
            return Ok(());
        }
        for effect in &self.parts.effects {
            effect.finish_move(position);
        }
        let before = position.turn;
        self.advance(position)?;
        self.go_on(position, Moment::since(before, position.turn), bans)
    }

    /// Goes on to the next move. One that has been earned is dropped if it cannot be used.
    #[inline]
    fn advance(&self, position: &mut Position) -> Result<(), Fault> {
        let is_earned = position.turn.goes_again && !position.turn.owes_take;
        position.turn = self.turns().after(position.turn);
        if is_earned && !self.finds_move(position, Bans::Known)? {
            position.turn = self.turns().next_stage(position.turn);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn follow(&self, edit: &mut Edit, action: Action) {
        for effect in &self.parts.effects {
            effect.follow(self, edit, action);
        }
    }

    /// Changes a cell, and tells the effects that keep track of cells.
    #[inline]
    pub(crate) fn put(&self, position: &mut Position, cell: Cell, content: Content) {
        let before = position.board.replace(self.topology(), cell, content);
        for effect in &self.parts.effects {
            effect.note_change(position, cell, before);
        }
    }

    #[inline]
    pub(super) fn judge_changes(&self, position: &mut Position, changed: &[Cell], by_placing: bool) {
        if let [cell] = *changed
            && position.get(cell).is_piece()
            && self.shared.stakes.open_tie.is_none()
        {
            // Most moves leave one new mark, and that needs no list.
            let finding = self.finding(position, cell, by_placing);
            return self.judge(position, &[finding]);
        }
        let findings = self.findings_of_move(position, changed, by_placing);
        self.judge(position, &findings);
    }

    /// What the goals are to be told of a move that has changed these cells.
    #[inline]
    pub(crate) fn findings_of_move(
        &self,
        position: &mut Position,
        changed: &[Cell],
        by_placing: bool,
    ) -> SmallVec<[Finding; 8]> {
        let open_tie = self.shared.stakes.open_tie;
        let was_tied = open_tie.is_some_and(|counter| std::mem::take(position.counter_mut(counter)) > 0);
        let mut findings = self.findings(position, changed.iter().copied(), by_placing);
        if was_tied {
            // The lines of the tie can be anywhere.
            let everywhere = self.findings(position, self.topology().cells(), by_placing);
            findings.extend(everywhere.into_iter().filter(Finding::is_line));
        }
        findings
    }

    /// What each of `cells` is part of, if it has a piece.
    pub(crate) fn findings(
        &self,
        position: &Position,
        cells: impl Iterator<Item = Cell>,
        by_placing: bool,
    ) -> SmallVec<[Finding; 8]> {
        let mut findings = SmallVec::new();
        for cell in cells.filter(|&cell| position.get(cell).is_piece()) {
            findings.push(self.finding(position, cell, by_placing));
        }
        findings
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

    /// Goes on to whoever has a move, or ends the game.
    #[inline]
    pub(crate) fn begin_move(&self, position: &mut Position, bans: Bans) -> Result<(), Fault> {
        if !self.finds_move(position, bans)? && !self.skip_to_a_move(position)? {
            let mut goals = self.parts.goals.iter().zip(0..);
            position.end = goals.find_map(|(goal, index)| {
                let winners = goal.with_no_move(self, position)?;
                Some(End { winners, goal: Some(index) })
            });
        }
        Ok(())
    }

    /// Whether there is a move at this point of the turn, once the house rules have had their say.
    #[inline]
    fn finds_move(&self, position: &mut Position, bans: Bans) -> Result<bool, Fault> {
        if position.house.is_some() {
            self.house.begin_move(self, position, bans)?;
        }
        Ok(self.has_move(position))
    }

    /// Skips the later stages of a turn that have no move, and whole turns where the rules say so.
    /// False if that leads to no move.
    #[cold]
    fn skip_to_a_move(&self, position: &mut Position) -> Result<bool, Fault> {
        let turns = self.turns();
        while !turns.stage(position.turn).starts_turn {
            position.turn = turns.next_stage(position.turn);
            if self.finds_move(position, Bans::Known)? {
                return Ok(true);
            }
        }
        if !turns.skips_stuck_sides {
            return Ok(false);
        }
        let stuck = position.turn;
        for _ in 0..self.pieces.sides {
            position.yet_to_open = position.yet_to_open.without(position.turn.side);
            position.turn = turns.next_turn(position.turn);
            if self.finds_move(position, Bans::Known)? {
                return Ok(true);
            }
        }
        position.turn = stuck;
        Ok(false)
    }
}
