//! Working out a move, in the order that the manual gives.

use std::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use super::Grid;
use super::geometry::Cell;
use super::lines::Completed;
use super::position::{Action, Cause, Cells, Content, Position, Swap, Turn};
use super::spec::{AtLimit, FullBoard, LineResult};
use crate::{Fault, MAX_SEATS, Mark, Seat, Seats};

impl Grid {
    pub(super) fn opening_position(&self) -> Result<Position, Fault> {
        let mut position = self.empty_position();
        for &(cell, mark) in &self.layout.opening {
            self.put(&mut position, cell, mark.into());
        }
        self.set_up_house_rules(&mut position)?;
        self.begin_turn(&mut position)?;
        Ok(position)
    }

    pub(super) fn empty_position(&self) -> Position {
        let (cells, free) = match self.geometry().cell_count() {
            0 => (Cells::Unbounded(BTreeMap::new()), u32::MAX),
            count => (Cells::Bounded(smallvec![Content::EMPTY.0; count]), count as u32),
        };
        let mut position = Position {
            cells,
            free,
            closed: 0,
            turn: Turn { side: Seat::FIRST, stage: 0, left: self.spec.turn.placements[0] },
            ban: !self.layout.banned.is_empty(),
            swap: if self.spec.opening.swap { Swap::Coming } else { Swap::Gone },
            ages: SmallVec::new(),
            points: [0; MAX_SEATS],
            end: None,
            house: None,
        };
        self.layout.blocked.iter().for_each(|&cell| self.put(&mut position, cell, Content::BLOCKED));
        position
    }

    pub(super) fn act(&self, position: &mut Position, action: Action) -> Result<(), Fault> {
        let Some(cell) = action.target() else {
            position.swap = Swap::Taken;
            return self.begin_turn(position);
        };
        position.ban = false;
        if position.swap == Swap::Offered {
            position.swap = Swap::Gone;
        }
        let mark = self.mark_played(position.turn.side, action);
        if let Some(from) = action.origin() {
            self.put(position, from, Content::EMPTY);
        }
        self.put(position, cell, mark.into());
        if let Some(oldest) = self.oldest(position, mark, 1) {
            self.put(position, oldest, Content::EMPTY);
        }

        if self.has_house_rules() {
            self.settle_with_house_rules(position, action, cell)?;
        } else {
            let completed = self.completed(position, cell);
            let scores = completed.line && self.spec.line.result == LineResult::Score;
            let lines = if scores { self.lines_through(position, cell) } else { Vec::new() };
            self.settle(position, cell, completed, &lines);
        }
        if position.end.is_none() {
            position.turn = self.next_turn(position.turn);
            if position.swap == Swap::Coming && position.turn.side == Seat::SECOND {
                position.swap = Swap::Offered;
            }
            self.begin_turn(position)?;
        }
        Ok(())
    }

    /// Changes a cell, and keeps the counts and the vanishing order in step.
    #[inline]
    pub(super) fn put(&self, position: &mut Position, cell: Cell, content: Content) {
        let before = position.get(cell);
        position.cells.set(cell, content);
        if !self.is_closed(position, cell) {
            position.free =
                position.free - u32::from(before == Content::EMPTY) + u32::from(content == Content::EMPTY);
        }
        if self.spec.pieces.limit.is_some() && self.spec.pieces.then == AtLimit::Vanish {
            if before.mark().is_some() {
                position.ages.retain(|aged| *aged != cell);
            }
            if content.mark().is_some() {
                let youngest = position.ages.partition_point(|&aged| position.get(aged).0 <= content.0);
                position.ages.insert(youngest, cell);
            }
        }
    }

    /// The oldest cell with `mark`, if its player is at least `excess` marks over the limit.
    #[inline]
    pub(super) fn oldest(&self, position: &Position, mark: Mark, excess: usize) -> Option<Cell> {
        let limit = self.spec.pieces.limit?;
        let mut own = position.ages.iter().copied().filter(|&cell| position.get(cell) == mark.into());
        let oldest = own.next()?;
        (1 + own.count() >= limit + excess).then_some(oldest)
    }

    /// Applies what the mark on `cell` completed. `lines` is read only when scoring.
    #[inline]
    pub(super) fn settle(
        &self,
        position: &mut Position,
        cell: Cell,
        completed: Completed,
        lines: &[Vec<Cell>],
    ) {
        let side = position.turn.side;
        if !completed.line {
            if completed.losing_run {
                position.end = Some((Seats::all_but(side, self.spec.players.count), Cause::LosingRun));
            }
        } else if self.spec.line.result == LineResult::Score {
            position.points[side.index()] += self.scoring_sets(position, cell, lines).len() as u32;
        } else if self.spec.board.count == 1 || self.close_board(position, cell) {
            position.end = Some((self.line_winners(side), Cause::Line));
        }
    }

    /// Closes the board of `cell`, and says whether that leaves nowhere to play.
    pub(super) fn close_board(&self, position: &mut Position, cell: Cell) -> bool {
        if !self.is_closed(position, cell) {
            let board = self.geometry().board_of(cell);
            let cells =
                position.cells.bytes().chunks(self.geometry().per_board()).nth(board).unwrap_or_default();
            position.free -= cells.iter().filter(|&&byte| byte == Content::EMPTY.0).count() as u32;
            position.closed |= 1 << board;
        }
        position.free == 0
    }

    /// The sides that win when `side` makes the deciding line.
    pub(super) fn line_winners(&self, side: Seat) -> Seats {
        match self.spec.line.result {
            LineResult::Win | LineResult::Score => Seats::only(side),
            LineResult::Lose => Seats::all_but(side, self.spec.players.count),
            LineResult::FirstWins => Seats::only(Seat::FIRST),
        }
    }

    /// The sides that win on a full board: those with the most points, or else as the ruleset says.
    pub(super) fn full_board_winners(&self, position: &Position) -> Seats {
        let points = &position.points[..self.spec.players.count];
        let most = points.iter().max();
        if most != points.iter().min() {
            return Seat::all(points.len()).filter(|side| Some(&points[side.index()]) == most).collect();
        }
        match self.spec.end.full_board {
            FullBoard::Draw => Seats::NONE,
            FullBoard::FirstWins => Seats::only(Seat::FIRST),
            FullBoard::SecondWins => Seats::only(Seat::SECOND),
        }
    }

    #[inline]
    pub(super) fn next_turn(&self, turn: Turn) -> Turn {
        if turn.left > 1 {
            return Turn { left: turn.left - 1, ..turn };
        }
        let placements = &self.spec.turn.placements;
        let stage = (usize::from(turn.stage) + 1).min(placements.len() - 1);
        let next = turn.side.index() + 1;
        let side = Seat::from_index(if next == self.spec.players.count { 0 } else { next });
        Turn { side, stage: stage as u16, left: placements[stage] }
    }

    /// Ends the game if the side to move has nowhere to play.
    #[inline]
    pub(super) fn begin_turn(&self, position: &mut Position) -> Result<(), Fault> {
        if position.free == 0 {
            position.end = Some((self.full_board_winners(position), Cause::FullBoard));
        } else {
            self.collect_bans(position)?;
            if !self.has_move(position) {
                position.end =
                    Some((Seats::all_but(position.turn.side, self.spec.players.count), Cause::NoMove));
            }
        }
        Ok(())
    }
}
