//! Which moves are legal.

use super::Grid;
use super::geometry::Cell;
use super::position::{Action, Content, Position, Swap};
use super::spec::{AtLimit, Marks};
use crate::Move;

/// On an unbounded board, moves are listed this many steps from a mark.
const LISTED_REACH: i64 = 2;

impl Grid {
    pub(super) fn list_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.list_candidates(position, moves);
        if let Some(house) = position.house.as_ref().filter(|house| !house.bans.is_empty()) {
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
            self.list_moves(position, &mut moves);
            return !moves.is_empty();
        }
        let own = self.mark_of_side(position.turn.side);
        let can_slide =
            |from| self.slides(position, from).iter().any(|&to| position.get(to) == Content::EMPTY);
        self.spec.pieces.then != AtLimit::Slide
            || position.swap == Swap::Offered
            || !self.must_shift(position)
            || position.marks().any(|(from, mark)| mark == own && can_slide(from))
    }

    /// The moves that the ruleset allows, before house rules have their say.
    pub(super) fn list_candidates(&self, position: &Position, moves: &mut Vec<Move>) {
        if self.must_shift(position) {
            self.list_shifts(position, moves);
        } else {
            self.list_placements(position, moves);
        }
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

    fn cells_near_marks(&self, position: &Position) -> Vec<Cell> {
        let is_open = |cell: &Cell| position.get(*cell) == Content::EMPTY && !self.is_banned(position, *cell);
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

    fn list_shifts(&self, position: &Position, moves: &mut Vec<Move>) {
        let mark = self.mark_of_side(position.turn.side);
        for (from, _) in position.marks().filter(|&(_, other)| other == mark) {
            let add = |to| {
                if position.get(to) == Content::EMPTY {
                    moves.push(Action::Shift(from, to).into());
                }
            };
            match self.spec.pieces.then {
                AtLimit::Slide => self.slides(position, from).into_iter().for_each(add),
                AtLimit::Fly | AtLimit::Vanish => self.geometry().cells().for_each(add),
            }
        }
    }

    /// The neighbours of `from` that lie in one possible line with it.
    pub(super) fn slides(&self, position: &Position, from: Cell) -> smallvec::SmallVec<[Cell; 8]> {
        let geometry = self.geometry();
        let mut cells = smallvec::SmallVec::new();
        let is_open = |cell| position.get(cell) != Content::BLOCKED;
        let neighbours = || {
            let steps =
                geometry.all_directions().into_iter().flat_map(|direction| [(direction, 1), (direction, -1)]);
            steps.filter_map(|(direction, sign)| geometry.offset(from, direction, sign)).collect::<Vec<_>>()
        };
        let length = self.spec.line.length;
        // Round a narrow board that wraps, a line can come back beside where it began.
        let can_coil = self.spec.board.wrap && geometry.axes().iter().any(|&axis| axis <= length);
        let beside = can_coil.then(neighbours);
        for direction in 0..geometry.directions().len() {
            if self.run(from, direction, is_open).length < length {
                continue;
            }
            for back in [false, true] {
                let step = |&cell: &Cell| geometry.step(cell, direction, back).filter(|&to| is_open(to));
                let mut along = std::iter::successors(step(&from), step).take(length - 1);
                match &beside {
                    Some(beside) => cells.extend(along.filter(|cell| beside.contains(cell))),
                    None => cells.extend(along.next()),
                }
            }
        }
        for shape in self.shapes_through(from) {
            cells.extend(neighbours().into_iter().filter(|cell| shape.contains(cell)));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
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
        let mut column = self.spec.board.gravity.then(|| self.geometry().column(cell))?;
        column.find(|&above| above > cell && position.get(above) == Content::EMPTY)
    }
}
