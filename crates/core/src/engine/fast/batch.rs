//! Many random games at once: choosing a fast path, and the one for games that only fill lines.

use fastrand::Rng;

use super::counts::{Counts, Listed, PACKED_WORDS, Packed};
use super::plan::SetGames;
use crate::engine::{Cell, Content, Engine, Position};
use crate::{Fault, MAX_SEATS, Mark, Rules, Seat, Status, Tally, playouts_move_by_move_in_time};

const NO_CELL: u16 = u16::MAX;
/// On a small board, a look at the clock costs a good part of a move.
const QUICK_MOVES_PER_LOOK: u64 = 8;

/// The empty cells of a position, and the order in which they can be filled.
struct EmptyCells {
    /// Those that can be filled now.
    open: Vec<u16>,
    /// For each cell, the one that filling it uncovers, or [`NO_CELL`].
    uncovers: Vec<u16>,
}

impl Engine {
    /// Whether marks are only ever added, and the first set of cells in the table of lines to fill
    /// with equal marks ends the game.
    pub fn ends_at_first_full_line(&self) -> bool {
        self.properties.only_fills && self.properties.ends_at_first_line && self.lines().are_all_in_table()
    }

    pub(crate) fn random_games(
        &self,
        position: &Position,
        games: u32,
        random: &mut Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        // A game on a fast path is too quick to need the clock.
        if let Some(tally) = self.fast_games(position, games, random) {
            return Ok(Some(tally));
        }
        let is_certain = !self.has_chance(position) && !self.has_secrets();
        if is_certain && self.has_house_rules() && self.house.can_be_asked_singly() {
            return self.house.random_games(self, position, games, random, has_time);
        }
        let are_moves_quick = self.topology().is_small() && !self.has_house_rules();
        let moves_per_look = if are_moves_quick { QUICK_MOVES_PER_LOOK } else { 1 };
        let mut moves_to_next_look = 0;
        let may_move = &mut || {
            if moves_to_next_look > 0 {
                moves_to_next_look -= 1;
                return true;
            }
            moves_to_next_look = moves_per_look - 1;
            has_time()
        };
        playouts_move_by_move_in_time(self, position, games, self.move_cap(), random, may_move)
    }

    /// `None` if there is no fast path for this position.
    fn fast_games(&self, position: &Position, games: u32, random: &mut Rng) -> Option<Tally> {
        if position.end.is_some() || !position.is_past_opening() {
            return None;
        }
        if !self.ends_at_first_full_line() {
            return Some(self.play_with_sets(self.set_games(position)?, position, games, random));
        }
        let table = self.lines().quick_table()?;
        Some(if let Some(counts) = Packed::<1>::new(table) {
            self.fill_lines(counts, position, games, random)
        } else if let Some(counts) = Packed::<PACKED_WORDS>::new(table) {
            self.fill_lines(counts, position, games, random)
        } else {
            self.fill_lines(Listed::new(table, self.pieces.in_play().len())?, position, games, random)
        })
    }

    fn play_with_sets(&self, path: &SetGames, position: &Position, games: u32, random: &mut Rng) -> Tally {
        let mut tally = Tally::default();
        for _ in 0..games {
            let winners = match path {
                SetGames::Sliding(sliding) => sliding.play(self, position, random),
                SetGames::Rotating(rotating) => Some(rotating.play(self, position, random)),
            };
            match winners {
                Some(sides) => tally.count(Status::Over(position.seats_of(sides)), 1),
                None => tally.unfinished += 1,
            }
        }
        tally
    }

    fn empty_cells(&self, position: &Position) -> EmptyCells {
        let mut open = Vec::with_capacity(position.board.room());
        open.extend(position.board.cells_with(Content::EMPTY).map(|cell| cell.0 as u16));
        let mut uncovers = vec![NO_CELL; self.topology().cell_count()];
        if !self.properties.fills_in_any_order {
            let mut is_covered = vec![false; uncovers.len()];
            for &cell in &open {
                if let Some(next) = self.uncovered_by(position, Cell(cell.into())) {
                    uncovers[usize::from(cell)] = next.0 as u16;
                    is_covered[next.index()] = true;
                }
            }
            open.retain(|&cell| !is_covered[usize::from(cell)]);
        }
        EmptyCells { open, uncovers }
    }

    /// Who places each of the remaining marks, and which mark. That is the same in every game.
    fn movers(&self, position: &Position) -> Vec<(Seat, Mark)> {
        let mut movers = Vec::with_capacity(position.board.room());
        let mut turn = position.turn;
        for _ in 0..position.board.room() {
            movers.push((turn.side, self.pieces.mark_of(turn.side)));
            turn = self.turns().after(turn);
        }
        movers
    }

    fn fill_lines(&self, mut start: impl Counts, position: &Position, games: u32, random: &mut Rng) -> Tally {
        for (cell, mark) in position.board.marks() {
            start.add(mark.index(), cell);
        }
        let empty = self.empty_cells(position);
        let movers = self.movers(position);
        // Where a player chooses, the lowest random bit turns an X into an O.
        let choice_bit = self.pieces.choices() - 1;

        let mut counts = start.clone();
        let mut open = empty.open.clone();
        let mut lines_by = [0; MAX_SEATS];
        let mut full_boards = 0;
        'games: for _ in 0..games {
            counts.reset_to(&start);
            open.copy_from_slice(&empty.open);
            let mut open_count = open.len();
            for &(side, mark) in &movers {
                let bits = random.u64(..);
                // The high half of the bits, scaled to the number of open cells.
                let slot = (((bits >> 32) * open_count as u64) >> 32) as usize;
                let cell = Cell(open[slot].into());
                if counts.add(mark.index() | (bits & choice_bit) as usize, cell) {
                    lines_by[side.index()] += 1;
                    continue 'games;
                }
                let uncovered = empty.uncovers[cell.index()];
                open[slot] =
                    std::hint::select_unpredictable(uncovered == NO_CELL, open[open_count - 1], uncovered);
                open_count -= usize::from(uncovered == NO_CELL);
            }
            full_boards += 1;
        }

        let stakes = &self.shared.stakes;
        let mut tally = Tally::default();
        for (winners, games) in stakes.line.into_iter().zip(lines_by) {
            tally.count(Status::Over(position.seats_of(winners)), games);
        }
        tally.count(Status::Over(position.seats_of(stakes.full_board)), full_boards);
        tally
    }
}
