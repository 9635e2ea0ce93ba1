//! A board together with the cells that house rules forbid, and the wins that are close at hand on it.

use noughts_core::Seat;
use noughts_core::engine::Cell;
use noughts_core::engine::house::Trial;

use super::board::{Board, Cells};
use super::outlook::Threat;
use crate::budget::{Halt, Meter};

/// What the player to move must do, if there is no choice.
pub(super) enum Urgency {
    /// This cell wins, in so many moves.
    Wins(usize, u32),
    /// The other player wins with their next move.
    Loses,
    MustBlock(usize),
    Free,
}

#[derive(Clone)]
pub(super) struct Referee<'a> {
    pub(super) board: Board,
    /// Kept in step with the board, if anyone can be refused a cell.
    trial: Option<Trial<'a>>,
    is_restricted: [bool; 2],
    spares_exact_lines: [bool; 2],
    /// The house rules are asked about every move. Otherwise they are asked only about moves that make
    /// two threats, which is quicker, and right for renju, but proves nothing.
    pub(super) is_thorough: bool,
}

impl<'a> Referee<'a> {
    /// With a `trial`, the board is the whole of the real one.
    pub(super) fn new(board: Board, trial: Option<Trial<'a>>) -> Self {
        let sides = [Seat::FIRST, Seat::SECOND];
        let is_restricted = sides.map(|side| trial.as_ref().is_some_and(|trial| trial.restricts(side)));
        Referee {
            spares_exact_lines: sides
                .map(|side| trial.as_ref().is_none_or(|trial| trial.spares_exact_lines(side))),
            trial: trial.filter(|_| is_restricted.contains(&true)),
            is_restricted,
            is_thorough: false,
            board,
        }
    }

    #[inline]
    pub(super) fn play(&mut self, cell: usize) {
        if let Some(trial) = &mut self.trial {
            trial.set(Cell::from_index(cell), Some(Seat::from_index(self.board.mover)));
        }
        self.board.play(cell);
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        if let (Some(cell), Some(trial)) = (self.board.undo(), &mut self.trial) {
            trial.set(Cell::from_index(cell), None);
        }
    }

    /// Takes back the moves that a search left behind when it was cut short.
    pub(super) fn undo_to(&mut self, depth: usize) {
        while self.board.depth() > depth {
            self.undo();
        }
    }

    pub(super) fn is_restricted(&self, player: usize) -> bool {
        self.is_restricted[player]
    }

    /// Whether `player` can make a line on `cell`, whatever is played elsewhere first.
    pub(super) fn is_sure_line(&self, cell: usize, player: usize) -> bool {
        !self.is_restricted[player]
            || (self.spares_exact_lines[player] && self.board.makes_exact_line(cell, player))
    }

    #[inline]
    pub(super) fn allows(&mut self, cell: usize, player: usize, meter: &mut Meter) -> Result<bool, Halt> {
        if !self.is_restricted[player] {
            return Ok(true);
        }
        let is_in_doubt = match self.board.threat(cell, player) {
            Threat::Line => !self.is_sure_line(cell, player),
            Threat::TwoThrees | Threat::FourAndThree | Threat::Unstoppable => true,
            _ => self.is_thorough,
        };
        let Some(trial) = self.trial.as_mut().filter(|_| is_in_doubt) else { return Ok(true) };
        meter.spend_on_plugin()?;
        Ok(!trial.forbids(Seat::from_index(player), Cell::from_index(cell))?)
    }

    /// The cells where `player` may make at least this threat.
    #[inline]
    pub(super) fn allowed_cells(
        &mut self,
        player: usize,
        least: Threat,
        meter: &mut Meter,
    ) -> Result<Cells, Halt> {
        let cells = self.board.cells_with(player, least);
        if !self.is_restricted[player] {
            return Ok(cells);
        }
        let mut allowed = Cells::new();
        for cell in cells {
            if self.allows(cell, player, meter)? {
                allowed.push(cell);
            }
        }
        Ok(allowed)
    }

    /// Where cells can be forbidden, this takes the rules' answers now to hold a move later.
    #[inline]
    pub(super) fn urgency(&mut self, meter: &mut Meter) -> Result<Urgency, Halt> {
        let own = self.board.mover;
        let other = own ^ 1;
        if !self.board.has(own, Threat::Unstoppable) && !self.board.has(other, Threat::Line) {
            return Ok(Urgency::Free);
        }
        if let Some(&cell) = self.allowed_cells(own, Threat::Line, meter)?.first() {
            return Ok(Urgency::Wins(cell, 1));
        }
        match self.allowed_cells(other, Threat::Line, meter)?[..] {
            [] => {}
            [block] if self.allows(block, own, meter)? => return Ok(Urgency::MustBlock(block)),
            _ => return Ok(Urgency::Loses),
        }
        for cell in self.board.cells_with(own, Threat::Unstoppable) {
            if self.allows(cell, own, meter)?
                && (!self.is_restricted[own] || self.makes_two_lines(cell, meter)?)
            {
                return Ok(Urgency::Wins(cell, 3));
            }
        }
        Ok(Urgency::Free)
    }

    fn makes_two_lines(&mut self, cell: usize, meter: &mut Meter) -> Result<bool, Halt> {
        let own = self.board.mover;
        self.play(cell);
        let lines = self.allowed_cells(own, Threat::Line, meter)?;
        self.undo();
        Ok(lines.len() > 1)
    }

    /// The moves in which the player to move wins, at once or by two lines that cannot both be
    /// blocked. With a thorough referee this is a proof.
    pub(super) fn sure_win(&mut self, meter: &mut Meter) -> Result<Option<(usize, u32)>, Halt> {
        let own = self.board.mover;
        if let Some(&cell) = self.allowed_cells(own, Threat::Line, meter)?.first() {
            return Ok(Some((cell, 1)));
        }
        for cell in self.board.cells_with(own, Threat::Unstoppable) {
            if !self.allows(cell, own, meter)? {
                continue;
            }
            self.play(cell);
            let is_won = self.sure_lines(own).len() > 1 && !self.board.has(own ^ 1, Threat::Line);
            self.undo();
            if is_won {
                return Ok(Some((cell, 3)));
            }
        }
        Ok(None)
    }

    pub(super) fn sure_lines(&self, player: usize) -> Cells {
        let mut cells = self.board.cells_with(player, Threat::Line);
        cells.retain(|cell| self.is_sure_line(*cell, player));
        cells
    }

    /// The first move and the length of a win by fours, each building on the last. This is the quick
    /// look that ends each line of the main search, and `effort` is the most fours that it tries.
    #[inline]
    pub(super) fn quick_win(
        &mut self,
        mut effort: u32,
        meter: &mut Meter,
    ) -> Result<Option<(usize, u32)>, Halt> {
        self.quick_win_after(None, &mut effort, meter)
    }

    fn quick_win_after(
        &mut self,
        last: Option<usize>,
        effort: &mut u32,
        meter: &mut Meter,
    ) -> Result<Option<(usize, u32)>, Halt> {
        let own = self.board.mover;
        // A lone four leads nowhere, unless it cannot be blocked.
        let least = if self.is_restricted[own ^ 1] { Threat::Four } else { Threat::FourAndMore };
        let fours = match (self.urgency(meter)?, last) {
            (Urgency::Wins(cell, moves), _) => return Ok(Some((cell, moves))),
            (Urgency::MustBlock(block), _) if self.board.threat(block, own) >= Threat::Four => {
                Cells::from_slice(&[block])
            }
            (Urgency::Loses | Urgency::MustBlock(_), _) => return Ok(None),
            (Urgency::Free, _) if !self.board.has(own, least) => return Ok(None),
            (Urgency::Free, None) => self.board.cells_with(own, least),
            (Urgency::Free, Some(last)) => {
                let near =
                    self.board.neighbours().of(last).iter().map(|neighbour| usize::from(neighbour.cell));
                near.filter(|&cell| self.board.threat(cell, own) >= least).collect()
            }
        };
        for four in fours {
            if *effort == 0 || !self.allows(four, own, meter)? {
                continue;
            }
            *effort -= 1;
            meter.spend(1)?;
            self.play(four);
            let rest = match self.urgency(meter)? {
                Urgency::Loses => Some(1),
                Urgency::MustBlock(block) => {
                    self.play(block);
                    let win = self.quick_win_after(Some(four), effort, meter)?;
                    self.undo();
                    win.map(|(_, moves)| moves)
                }
                Urgency::Wins(..) | Urgency::Free => None,
            };
            self.undo();
            if let Some(moves) = rest {
                return Ok(Some((four, moves + 2)));
            }
        }
        Ok(None)
    }
}
