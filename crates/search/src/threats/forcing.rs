//! Wins in which every move is a threat: sequences of fours, and of fours and threes.

use rustc_hash::FxHashMap;

use super::board::{Board, Cells, Threat};
use crate::budget::{Halt, Meter};

const MOST_REMEMBERED: usize = 1 << 16;

impl Board {
    /// The cell where `player` completes a line.
    pub(super) fn winning_cell(&self, player: usize) -> Option<usize> {
        if self.count(player, Threat::Line) == 0 {
            None
        } else {
            self.forcing_cells(player, Threat::Line).next()
        }
    }

    /// The moves in which the mover wins by fours, each building on the last. This is the quick
    /// look that ends each line of the main search. Nobody may be about to complete a line.
    pub(super) fn quick_win(&mut self, last: Option<usize>, effort: &mut u32) -> Option<i32> {
        let (own, other) = (self.mover, self.mover ^ 1);
        let candidates: Cells = match (self.winning_cell(other), last) {
            (Some(_), _) if self.count(other, Threat::Line) > 1 => return None,
            (Some(block), _) => {
                Cells::from_iter(Some(block).filter(|&cell| self.threat(cell, own) >= Threat::Four))
            }
            _ if self.count(own, Threat::Unstoppable) > 0 => return Some(3),
            _ if self.count(own, Threat::FourAndMore) + self.count(own, Threat::FourAndThree) == 0 => {
                return None;
            }
            (None, Some(last)) => self
                .empty_neighbours(last)
                .filter(|&cell| self.threat(cell, own) >= Threat::FourAndMore)
                .collect(),
            (None, None) => self.forcing_cells(own, Threat::FourAndMore).collect(),
        };
        for cell in candidates {
            if self.threat(cell, own) == Threat::Unstoppable {
                return Some(3);
            }
            *effort = effort.checked_sub(1)?;
            self.play(cell);
            let won = self.winning_cell(own).and_then(|block| {
                self.play(block);
                let won = self.quick_win(Some(cell), effort);
                self.undo(block);
                won
            });
            self.undo(cell);
            if let Some(moves) = won {
                return Some(moves + 2);
            }
        }
        None
    }
}

/// A search for a win by threats alone. If it is cut short, the board is left in mid-search.
pub(super) struct Forcing<'a> {
    board: &'a mut Board,
    with_threes: bool,
    /// The most threats with which each position has been searched in vain.
    failed: FxHashMap<u64, u32>,
    /// Whether some line was stopped only by the limit on threats.
    was_limited: bool,
}

impl<'a> Forcing<'a> {
    pub(super) fn new(board: &'a mut Board, with_threes: bool) -> Self {
        Forcing { board, with_threes, failed: FxHashMap::default(), was_limited: false }
    }

    /// The first move of the win with the fewest threats.
    pub(super) fn search(&mut self, meter: &mut Meter) -> Result<Option<usize>, Halt> {
        for threats in 0..40 {
            self.was_limited = false;
            let found = self.attack(threats, None, meter)?;
            if found.is_some() || !self.was_limited {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn attack(
        &mut self,
        threats: u32,
        last: Option<usize>,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Halt> {
        meter.spend(1)?;
        let board = &mut *self.board;
        let (own, other, hash) = (board.mover, board.mover ^ 1, board.hash);
        if let Some(cell) = board.winning_cell(own) {
            return Ok(Some(cell));
        }
        if let Some(block) = board.winning_cell(other) {
            return Ok((board.count(other, Threat::Line) == 1
                && self.wins_by(block, threats, last, meter)?)
            .then_some(block));
        }
        if let Some(cell) = board.forcing_cells(own, Threat::Unstoppable).next() {
            return Ok(Some(cell));
        }
        if threats == 0 || self.failed.get(&hash).is_some_and(|&tried| tried >= threats) {
            self.was_limited = true;
            return Ok(None);
        }
        let mut candidates: Cells = board.forcing_cells(own, Threat::Four).collect();
        if self.with_threes && board.count(other, Threat::Unstoppable) == 0 {
            // A three that has nothing to do with the last threat could have been played first.
            let is_three = |&cell: &usize| (Threat::Three..Threat::Four).contains(&board.threat(cell, own));
            match last {
                Some(last) => {
                    candidates.retain(|cell| {
                        board.threat(*cell, own) > Threat::Four
                            || board.empty_neighbours(last).any(|near| near == *cell)
                    });
                    candidates.extend(board.empty_neighbours(last).filter(is_three));
                }
                None => candidates.extend(board.empty_cells().filter(is_three)),
            }
        }
        candidates.sort_unstable_by_key(|&cell| -board.promise(cell));
        for cell in candidates {
            if self.wins_by(cell, threats - 1, Some(cell), meter)? {
                return Ok(Some(cell));
            }
        }
        if self.failed.len() < MOST_REMEMBERED {
            self.failed.insert(hash, threats);
        }
        Ok(None)
    }

    /// Whether playing `cell` leaves a threat to which every answer loses.
    fn wins_by(
        &mut self,
        cell: usize,
        threats: u32,
        last: Option<usize>,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let attacker = self.board.mover;
        self.board.play(cell);
        let answers = match self.board.winning_cell(attacker) {
            Some(block) => Some(Cells::from_slice(&[block])),
            None => (self.with_threes && self.board.count(attacker, Threat::Unstoppable) > 0)
                .then(|| self.board.defences()),
        };
        let mut wins = answers.is_some();
        for answer in answers.unwrap_or_default() {
            self.board.play(answer);
            wins = self.attack(threats, last, meter)?.is_some();
            self.board.undo(answer);
            if !wins {
                break;
            }
        }
        self.board.undo(cell);
        Ok(wins)
    }
}
