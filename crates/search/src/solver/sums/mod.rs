//! Impartial games, in which both players have the same moves. They fall into parts that do not
//! affect each other, and are added up from those. This tells who wins, and not how soon.

mod boards;
mod runs;

use noughts_core::engine::{Content, Engine, Position};

use self::boards::Boards;
use self::runs::Runs;
use super::table::HORIZON;
use crate::budget::{Halt, Meter};

/// An entry of any of the tables, with its spare room.
const BYTES_AN_ENTRY: usize = 160;

pub(super) enum Sums {
    Runs(Runs),
    Boards(Boards),
}

impl Sums {
    /// `None` if the game is not impartial, is too large, or has a board that no line can close.
    pub(super) fn new(engine: &Engine, root: &Position, memory: usize) -> Option<Sums> {
        let topology = engine.topology();
        let line_wins = engine.impartial().filter(|_| topology.cell_count() <= HORIZON.into())?.line_wins;
        let size = topology.cell_count() / topology.boards();
        if !(1..=u128::BITS as usize).contains(&size) {
            return None;
        }
        let mut lines = vec![Vec::new(); topology.boards()];
        for line in engine.lines().table()?.unblocked_lines(root) {
            let board = line.first()?.index() / size;
            let bits =
                line.iter().map(|cell| (cell.index() / size == board).then(|| 1 << (cell.index() % size)));
            lines[board].push(bits.sum::<Option<u128>>()?);
        }
        let most_entries = memory / BYTES_AN_ENTRY;
        match &lines[..] {
            _ if lines.iter().any(Vec::is_empty) => None,
            [lines] => Some(Sums::Runs(Runs::new(lines.clone(), line_wins, most_entries))),
            _ => Some(Sums::Boards(Boards::new(lines, line_wins, most_entries))),
        }
    }

    /// Whether the player to move wins, if play is free from here. With a full table it counts as spent.
    pub(super) fn mover_wins(
        &mut self,
        engine: &Engine,
        position: &Position,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let topology = engine.topology();
        let size = topology.cell_count() / topology.boards();
        let mut empty = vec![0u128; topology.boards()];
        for cell in topology.cells().filter(|&cell| is_open(engine, position, cell)) {
            empty[cell.index() / size] |= 1 << (cell.index() % size);
        }
        match self {
            Sums::Runs(runs) => runs.mover_wins(empty[0], meter),
            Sums::Boards(boards) => boards.mover_wins(&empty, meter),
        }
    }
}

fn is_open(engine: &Engine, position: &Position, cell: noughts_core::engine::Cell) -> bool {
    position.get(cell) == Content::EMPTY && !engine.is_closed(position, cell)
}

/// No game is longer than this.
pub(super) fn open_cells(engine: &Engine, position: &Position) -> u8 {
    engine.topology().cells().filter(|&cell| is_open(engine, position, cell)).count() as u8
}

/// Each cell of the set, as a set of its own.
fn each_cell(set: u128) -> impl Iterator<Item = u128> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg())
}

/// A game's nimber is the least that none of its options has (Sprague, 1935; Grundy, 1939). If the
/// last move wins, a sum is lost exactly when its parts' nimbers cancel out, bit by bit.
fn least_missing(nimbers: &[u8]) -> u8 {
    (0..u8::MAX).find(|nimber| !nimbers.contains(nimber)).unwrap_or(u8::MAX)
}
