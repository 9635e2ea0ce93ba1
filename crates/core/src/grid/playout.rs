//! Random games, fast.

use fastrand::Rng;

use super::Grid;
use super::geometry::Cell;
use super::lines::LineTable;
use super::position::{Action, Content, Position};
use super::spec::{LineResult, Marks, Overline};
use crate::{Fault, MAX_SEATS, Rules, Seat, Status, Tally, playouts_move_by_move};

const NO_CELL: u16 = u16::MAX;

impl Grid {
    /// Whether marks are only ever added, and the first set of cells in the
    /// [`line_table`](Self::line_table) to fill with equal marks ends the game.
    pub fn ends_at_first_full_line(&self) -> bool {
        let (spec, line) = (&self.spec, &self.spec.line);
        let overlines_count =
            line.overline == Overline::Counts || self.geometry().longest_run() <= line.length;
        overlines_count
            && line.losing_length.is_none()
            && line.result != LineResult::Score
            && spec.board.count == 1
            && spec.pieces.limit.is_none()
            && !self.has_house_rules()
    }

    pub(super) fn random_games(
        &self,
        position: &Position,
        games: u32,
        random: &mut Rng,
    ) -> Result<Tally, Fault> {
        let is_plain = position.end.is_none() && position.is_past_opening() && self.ends_at_first_full_line();
        let table = is_plain.then(|| self.line_table()).flatten();
        match table.filter(|_| self.layout.shapes.iter().all(|shape| shape.len() <= u8::MAX.into())) {
            Some(table) => Ok(self.count_down_lines(table, position, games, random)),
            None => playouts_move_by_move(self, position, games, self.move_cap(), random),
        }
    }

    /// Keeps, for each mark and line, the number of cells still needed. A line that another mark
    /// has spoilt never reaches 0, so a move touches only its own mark's counts.
    fn count_down_lines(
        &self,
        table: &LineTable,
        position: &Position,
        games: u32,
        random: &mut Rng,
    ) -> Tally {
        let (geometry, lines) = (self.geometry(), table.lines().len());
        let lengths = table.lines().iter().map(|line| line.len() as u8);
        let mut needed_at_start: Vec<u8> =
            self.spec.marks_in_play().iter().flat_map(|_| lengths.clone()).collect();
        for (cell, mark) in position.marks() {
            table
                .through(cell)
                .iter()
                .for_each(|&line| needed_at_start[mark.index() * lines + line as usize] -= 1);
        }
        let is_empty = |&cell: &Cell| position.get(cell) == Content::EMPTY;
        let mut above = vec![NO_CELL; geometry.cell_count()];
        let mut open_at_start: Vec<u16> = Vec::with_capacity(above.len());
        if self.spec.board.gravity {
            for foot in geometry.feet() {
                let mut column = geometry.column(foot).filter(is_empty).map(|cell| cell.0 as u16);
                let Some(lowest) = column.next() else { continue };
                open_at_start.push(lowest);
                column.fold(lowest, |below, cell| {
                    above[usize::from(below)] = cell;
                    cell
                });
            }
        } else {
            open_at_start.extend(geometry.cells().filter(is_empty).map(|cell| cell.0 as u16));
        }

        let chooses = self.spec.players.marks == Marks::Choice;
        let (mut needed, mut open) = (needed_at_start.clone(), open_at_start.clone());
        // Games by the side that made the line; the last entry is for full boards.
        let mut endings = [0; MAX_SEATS + 1];
        for _ in 0..games {
            needed.copy_from_slice(&needed_at_start);
            open.copy_from_slice(&open_at_start);
            let (mut turn, mut open_count) = (position.turn, open.len());
            let ending = loop {
                if open_count == 0 {
                    break MAX_SEATS;
                }
                let bits = random.u64(..);
                let slot = (((bits >> 32) * open_count as u64) >> 32) as usize;
                let cell = Cell(open[slot].into());
                let action =
                    if chooses && bits & 1 == 1 { Action::PlaceO(cell) } else { Action::Place(cell) };
                let needed = &mut needed[self.mark_played(turn.side, action).index() * lines..];
                let mut made_line = false;
                for &line in table.through(cell) {
                    needed[line as usize] -= 1;
                    made_line |= needed[line as usize] == 0;
                }
                if made_line {
                    break turn.side.index();
                }
                let uncovered = above[cell.index()];
                open[slot] = if uncovered == NO_CELL { open[open_count - 1] } else { uncovered };
                open_count -= usize::from(uncovered == NO_CELL);
                turn = self.next_turn(turn);
            };
            endings[ending] += 1;
        }

        let mut tally = Tally::default();
        let by_line = Seat::all(self.seats()).map(|side| (self.line_winners(side), endings[side.index()]));
        for (sides, games) in by_line.chain([(self.full_board_winners(position), endings[MAX_SEATS])]) {
            tally.count(Status::Over(sides.iter().map(|side| position.exchange(side)).collect()), games);
        }
        tally
    }
}
