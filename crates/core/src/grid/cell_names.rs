//! Reading a ruleset's lists of cells, and noting each mistake.

use std::collections::{BTreeMap, BTreeSet};

use super::check::Problem;
use super::geometry::{BadCell, Cell, Geometry};
use super::shapes::{Boards, Shapes};
use super::spec::Spec;
use crate::Mark;
use crate::text::{counted, excerpt, list};

pub(super) struct CellReader<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) problems: &'a mut Vec<Problem>,
}

impl CellReader<'_> {
    /// What a name stands for, as a cell of the first board and the boards that are meant. With no
    /// board's number, that is every board.
    fn read(&mut self, key: &'static str, name: &str) -> Option<(Cell, Boards)> {
        let geometry = self.geometry;
        let read = match geometry.parse(name.trim()) {
            Err(BadCell::Unreadable) if geometry.boards() > 1 => {
                geometry.parse(&format!("1:{name}")).map(|cell| (cell, self.every_board()))
            }
            read => read.map(|cell| self.on_first_board(cell)),
        };
        let (fault, help) = match read {
            Ok(found) => return Some(found),
            Err(BadCell::Unreadable) => {
                ("not the name of a square", format!("write squares like \"{}\"", geometry.example()))
            }
            Err(BadCell::OffBoard) => {
                ("off the board", format!("the squares run from {}", geometry.extent()))
            }
        };
        let message = format!("`{}` is {fault}", excerpt(name));
        self.problems.push(Problem::new(&[key, "board.size"], message, help).at(name));
        None
    }

    fn every_board(&self) -> Boards {
        Boards::MAX >> (Boards::BITS as usize - self.geometry.boards())
    }

    fn on_first_board(&self, cell: Cell) -> (Cell, Boards) {
        let board = self.geometry.board_of(cell);
        (Cell(cell.0 - (board * self.geometry.per_board()) as u64), 1 << board)
    }

    /// A cell of the first board, on each of `boards`.
    fn copies(&self, cell: Cell, boards: Boards) -> impl Iterator<Item = Cell> + use<> {
        let per_board = self.geometry.per_board() as u64;
        let meant = (0..self.geometry.boards() as u64).filter(move |board| boards >> board & 1 == 1);
        meant.map(move |board| Cell(cell.0 + board * per_board))
    }

    pub(super) fn read_set(&mut self, key: &'static str, names: &[String]) -> BTreeSet<Cell> {
        let named = merged(names.iter().filter_map(|name| self.read(key, name)));
        named.into_iter().flat_map(|(cell, boards)| self.copies(cell, boards)).collect()
    }

    /// A shape is left off each board on which one of its cells is `blocked`.
    pub(super) fn read_shapes(&mut self, shapes: &[Vec<String>], blocked: &BTreeSet<Cell>) -> Shapes {
        let blocked_on = merged(blocked.iter().map(|&cell| self.on_first_board(cell)));
        let mut patterns: BTreeMap<Vec<Cell>, Boards> = BTreeMap::new();
        for names in shapes {
            let read: Vec<_> = names.iter().map(|name| self.read("line.extra", name)).collect();
            let Some(read) = read.into_iter().collect::<Option<Vec<_>>>() else { continue };
            let mut boards = read.iter().fold(self.every_board(), |shared, (_, boards)| shared & boards);
            if names.is_empty() || boards == 0 {
                let help = "give each shape at least one square, and keep all its squares on one board";
                let problem = Problem::new(&["line.extra"], "a shape must lie on exactly one board", help);
                self.problems.push(Problem { item: names.first().cloned(), ..problem });
                continue;
            }
            let cells: BTreeSet<Cell> = read.into_iter().map(|(cell, _)| cell).collect();
            for spoilt in cells.iter().filter_map(|cell| blocked_on.get(cell)) {
                boards &= !spoilt;
            }
            *patterns.entry(Vec::from_iter(cells)).or_default() |= boards;
        }
        Shapes::new(patterns, self.geometry)
    }

    pub(super) fn read_opening(&mut self, spec: &Spec, blocked: &BTreeSet<Cell>) -> Vec<(Cell, Mark)> {
        const KEY: &str = "opening.marks";
        let mut opening = Vec::new();
        let mut taken = BTreeSet::new();
        for (&mark, names) in &spec.opening.marks {
            if !spec.marks_in_play().contains(&mark) && !names.is_empty() {
                let help = format!("use {}", list(spec.marks_in_play(), "or"));
                let keys = [KEY, "players.marks", "players.count"];
                self.problems.push(Problem::new(&keys, format!("nobody plays {mark} in this game"), help));
            }
            if let Some(limit) = spec.pieces.limit.filter(|&limit| names.len() > limit) {
                let message = format!(
                    "`opening.marks` gives {mark} more than the `pieces.limit` of {}",
                    counted(limit, "mark")
                );
                self.problems.push(Problem::new(
                    &[KEY, "pieces.limit"],
                    message,
                    "start with fewer marks, or raise the limit",
                ));
            }
            for name in names {
                let Some((cell, boards)) = self.read(KEY, name) else { continue };
                let cells: Vec<Cell> = self.copies(cell, boards).collect();
                if cells.iter().any(|cell| blocked.contains(cell) || !taken.insert(*cell)) {
                    let message = format!("`{}` is blocked or already has a mark", excerpt(name));
                    self.problems.push(
                        Problem::new(&[KEY, "board.blocked"], message, "pick an empty square").at(name),
                    );
                    continue;
                }
                opening.extend(cells.into_iter().map(|cell| (cell, mark)));
            }
        }
        opening
    }
}

/// For each cell, all the boards that it comes with.
fn merged(cells: impl Iterator<Item = (Cell, Boards)>) -> BTreeMap<Cell, Boards> {
    let mut merged = BTreeMap::new();
    for (cell, boards) in cells {
        *merged.entry(cell).or_default() |= boards;
    }
    merged
}
