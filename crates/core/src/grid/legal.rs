//! Which moves are legal.

use smallvec::SmallVec;

use super::Grid;
use super::geometry::Cell;
use super::position::{Action, Content, Position, Swap};
use super::spec::{AtLimit, Marks};
use crate::Move;

/// On an unbounded board, moves are listed this many steps from a mark.
const LISTED_REACH: i64 = 2;

impl Grid {
    /// Replaces `moves` with the legal moves. It may stop once it has `enough`.
    #[inline]
    pub(crate) fn first_moves(&self, position: &Position, enough: usize, moves: &mut Vec<Move>) {
        moves.clear();
        if position.end.is_some() {
            return;
        }
        let house = position.house.as_ref().filter(|house| !house.bans.is_empty());
        let bans = house.map_or(0, |house| house.bans.len());
        self.list_candidates(position, enough.saturating_add(bans), moves);
        if let Some(house) = house {
            moves.retain(|&candidate| house.ban(candidate).is_none());
        }
        if position.swap == Swap::Offered {
            moves.push(Action::Swap.into());
        }
    }

    /// Whether the side to move has a legal move, given that some cell is free.
    #[inline]
    pub(super) fn has_move(&self, position: &Position) -> bool {
        if position.ban || self.has_house_rules() {
            let mut moves = Vec::new();
            self.first_moves(position, 1, &mut moves);
            return !moves.is_empty();
        }
        let can_slide =
            |from| self.slides(position, from).iter().any(|&to| position.get(to) == Content::EMPTY);
        self.spec.pieces.then != AtLimit::Slide
            || position.swap == Swap::Offered
            || !self.must_shift(position)
            || position.cells_with(self.mark_of_side(position.turn.side)).any(can_slide)
    }

    /// The moves that the ruleset allows, before house rules have their say. It may stop once it
    /// has `enough`.
    pub(super) fn list_candidates(&self, position: &Position, enough: usize, moves: &mut Vec<Move>) {
        if self.must_shift(position) {
            return self.list_shifts(position, enough, moves);
        }
        self.list_placements(position, moves);
        if position.ban {
            moves.retain(|&candidate| {
                Action::from(candidate).target().is_none_or(|cell| !self.is_banned(position, cell))
            });
        }
    }

    fn list_placements(&self, position: &Position, moves: &mut Vec<Move>) {
        let geometry = self.geometry();
        let mut add = |cell| {
            if !self.is_closed(position, cell) {
                moves.push(Action::Place(cell).into());
                if self.spec.players.marks == Marks::Choice {
                    moves.push(Action::PlaceO(cell).into());
                }
            }
        };
        if geometry.is_unbounded() {
            self.cells_near_marks(position).into_iter().for_each(add);
        } else if self.spec.board.gravity {
            geometry.feet().filter_map(|foot| self.landing(position, foot)).for_each(add);
        } else {
            for (index, &byte) in position.cells.bytes().iter().enumerate() {
                if byte == Content::EMPTY.0 {
                    add(Cell::from_index(index));
                }
            }
        }
    }

    pub(super) fn cells_near_marks(&self, position: &Position) -> Vec<Cell> {
        let is_open = |cell: &Cell| self.is_open(position, *cell);
        let around = |(x, y): (i64, i64), reach: i64| {
            (-reach..=reach)
                .flat_map(move |up| (-reach..=reach).filter_map(move |right| Cell::at(x + right, y + up)))
        };
        let mut cells: Vec<Cell> =
            position.marks().flat_map(|(cell, _)| around(cell.point(), LISTED_REACH)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells.retain(is_open);
        // With no mark yet, the origin; and if that is blocked or banned, the nearest cells to it.
        for reach in 0.. {
            if !cells.is_empty() {
                break;
            }
            cells.extend(around((0, 0), reach).filter(is_open));
        }
        cells
    }

    fn list_shifts(&self, position: &Position, enough: usize, moves: &mut Vec<Move>) {
        let flights = (self.spec.pieces.then == AtLimit::Fly).then(|| self.flights(position));
        for from in position.cells_with(self.mark_of_side(position.turn.side)) {
            let shift = |to| Move::from(Action::Shift(from, to));
            match &flights {
                Some(cells) => moves.extend(cells.iter().copied().map(shift)),
                None => {
                    let cells = self.slides(position, from).into_iter();
                    moves.extend(cells.filter(|&to| self.is_open(position, to)).map(shift));
                }
            }
            if moves.len() >= enough {
                break;
            }
        }
    }

    /// The cells to which any mark may fly.
    pub(super) fn flights(&self, position: &Position) -> SmallVec<[Cell; 16]> {
        self.geometry().cells().filter(|&cell| self.is_open(position, cell)).collect()
    }

    /// The neighbours of `from` that lie in one possible line with it.
    pub(super) fn slides(&self, position: &Position, from: Cell) -> SmallVec<[Cell; 8]> {
        let geometry = self.geometry();
        let length = self.spec.line.length;
        // Round a narrow board that wraps, a line can come back beside where it began.
        let can_coil = self.spec.board.wrap && geometry.axes().iter().any(|&axis| axis <= length);
        let has_shapes = !self.layout.shapes.is_empty();
        let neighbours = if can_coil || has_shapes { geometry.neighbours(from) } else { Vec::new() };

        let mut cells = SmallVec::new();
        let is_unblocked = |cell| position.get(cell) != Content::BLOCKED;
        for direction in 0..geometry.directions().len() {
            if !self.has_room_for_line(from, direction, is_unblocked) {
                continue;
            }
            for back in [false, true] {
                let step = |&cell: &Cell| geometry.step(cell, direction, back).filter(|&to| is_unblocked(to));
                let mut along = std::iter::successors(step(&from), step).take(length - 1);
                if can_coil {
                    cells.extend(along.filter(|cell| neighbours.binary_search(cell).is_ok()));
                } else {
                    cells.extend(along.next());
                }
            }
        }
        for &to in neighbours.iter().filter(|_| has_shapes) {
            if self.layout.shapes.through(from).any(|shape| shape.contains(to)) {
                cells.push(to);
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether `cell` is in a run, at least as long as a line, of cells that `belong`.
    fn has_room_for_line(&self, cell: Cell, direction: usize, belongs: impl Fn(Cell) -> bool) -> bool {
        let mut room = 1;
        for back in [false, true] {
            let mut end = cell;
            while room < self.spec.line.length {
                let Some(next) = self.geometry().step(end, direction, back).filter(|&to| belongs(to)) else {
                    break;
                };
                if next == cell {
                    // The run is a ring, and the other way round has the same cells.
                    return false;
                }
                end = next;
                room += 1;
            }
        }
        room >= self.spec.line.length
    }

    /// Whether `cell` is empty, and not barred to the first move.
    #[inline]
    pub(super) fn is_open(&self, position: &Position, cell: Cell) -> bool {
        position.get(cell) == Content::EMPTY && !self.is_banned(position, cell)
    }

    /// Whether the side to move has all its marks down, and must move one.
    #[inline]
    pub(super) fn must_shift(&self, position: &Position) -> bool {
        let pieces = &self.spec.pieces;
        pieces.then != AtLimit::Vanish
            && pieces
                .limit
                .is_some_and(|limit| position.count(self.mark_of_side(position.turn.side)) >= limit)
    }

    pub(super) fn is_banned(&self, position: &Position, cell: Cell) -> bool {
        position.ban && self.layout.banned.contains(&cell)
    }

    /// Where a mark dropped in the column of `cell` comes to rest.
    #[inline]
    pub(super) fn landing(&self, position: &Position, cell: Cell) -> Option<Cell> {
        self.geometry().column(cell).find(|&cell| position.get(cell) == Content::EMPTY)
    }

    /// The cell that becomes playable once `cell` is filled: under gravity, the next one up.
    pub fn uncovered_by(&self, position: &Position, cell: Cell) -> Option<Cell> {
        self.empty_above(position, cell).next()
    }

    /// Under gravity, the other cells of `cell`'s column that are empty or have a mark.
    pub(super) fn rest_of_column(&self, position: &Position, cell: Cell) -> impl Iterator<Item = Cell> {
        let column = self.spec.board.gravity.then(|| self.geometry().column(cell)).into_iter().flatten();
        let marked = column.filter(move |&other| position.get(other).mark().is_some());
        self.empty_above(position, cell).chain(marked)
    }

    /// Under gravity, the empty cells above `cell`, from the bottom up.
    pub(super) fn empty_above(&self, position: &Position, cell: Cell) -> impl Iterator<Item = Cell> {
        let column = self.spec.board.gravity.then(|| self.geometry().column(cell)).into_iter().flatten();
        column.filter(move |&above| above > cell && position.get(above) == Content::EMPTY)
    }
}
