//! Where a piece from the hand may go.

use std::collections::BTreeSet;

use super::Position;
use super::actions::Action;
use super::geometry::{Cell, points};
use super::keys::WhereKeys;
use super::pieces::Piece;

impl Position<'_> {
    pub(super) fn placements(&self) -> Vec<Action> {
        let mut cells = self.landing_cells();
        cells.retain(|&cell| self.luck.face.is_none() || self.luck.face == self.face_for(cell));
        let mut actions = Vec::new();
        for piece in self.placeable_pieces() {
            for &cell in &cells {
                let has_room = self.keys.board.overflow || self.fits(&piece, cell);
                if has_room && self.may_cover(cell) && self.is_sent_to(cell) && self.obeys_where(&piece, cell)
                {
                    actions.push(Action::Place(cell, piece.clone()));
                }
            }
        }
        actions
    }

    pub(super) fn placeable_pieces(&self) -> Vec<Piece> {
        if self.has_giving() {
            return Vec::from_iter(self.given.clone());
        }
        let side = self.side();
        let by_size = self.rules.pieces_for(side);
        let is_on_top_of_its_stack = |piece: &Piece| {
            let larger = self.rules.size_of(piece).and_then(|size| by_size.get(size + 1));
            larger.is_none_or(|larger| self.left(side, piece) > self.left(side, larger))
        };
        let mut hand = self.hand(side);
        hand.retain(|piece| !self.keys.pieces.largest_first || is_on_top_of_its_stack(piece));
        hand
    }

    /// The cells that the board lets a piece get to.
    pub(super) fn landing_cells(&self) -> Vec<Cell> {
        if self.rules.is_unbounded() {
            return self.cells_near_marks();
        }
        let mut cells = self.rules.geometry.cells.clone();
        cells.retain(|cell| !self.closed.contains(&cell.0));
        cells.retain(|&cell| !self.keys.board.gravity || self.is_where_a_drop_lands(cell));
        cells.retain(|&cell| self.keys.board.slide_in.is_empty() || self.is_where_a_slide_stops(cell));
        cells
    }

    /// The column that `cell` is in, from the bottom.
    pub(super) fn column(&self, (board, mut at): Cell) -> Vec<Cell> {
        let axis = self.rules.size().len() - 1;
        let at_height = |height| {
            at[axis] = height;
            (board, at)
        };
        (0..self.rules.size()[axis]).map(at_height).collect()
    }

    pub(super) fn is_where_a_drop_lands(&self, cell: Cell) -> bool {
        let column = self.column(cell);
        let lowest_empty = column.iter().find(|&&other| self.is_empty(other));
        let if_full = column.last().filter(|_| self.keys.board.overflow);
        lowest_empty.or(if_full) == Some(&cell)
    }

    /// The cells from `cell` to the edge of a flat rectangle, whether or not it wraps.
    pub(super) fn cells_to_edge(&self, (board, [x, y, ..]): Cell, [right, up]: [i32; 2]) -> Vec<Cell> {
        let walk = (0..).map(|steps| (board, [x + steps * right, y + steps * up, 0, 0]));
        walk.take_while(|cell| self.rules.geometry.cells.contains(cell)).collect()
    }

    fn is_where_a_slide_stops(&self, cell: Cell) -> bool {
        [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().any(|[right, up]| {
            let is_way_clear =
                self.cells_to_edge(cell, [-right, -up]).iter().all(|&other| self.is_empty(other));
            let next = self.cells_to_edge(cell, [right, up]).get(1).copied();
            let stops_at_edge = self.keys.board.slide_in == "until-stopped";
            is_way_clear && next.map_or(stops_at_edge, |next| !self.is_empty(next))
        })
    }

    /// The cells that an unbounded board lists.
    fn cells_near_marks(&self) -> Vec<Cell> {
        let around = |&(_, [x, y, ..]): &Cell| points([x - 2..x + 3, y - 2..y + 3]);
        let near = Vec::from_iter(BTreeSet::from_iter(self.board.keys().flat_map(around)));
        // With nowhere to play there, the manual asks for the smallest square round 0,0 that has room.
        let middles = (0..).map(|reach| points([-reach..reach + 1, -reach..reach + 1]));
        let mut areas = [near].into_iter().chain(middles);
        let area =
            areas.find(|area| area.iter().any(|&at| self.is_empty((0, at)) && !self.is_banned((0, at))));
        area.unwrap().into_iter().map(|at| (0, at)).collect()
    }

    fn may_cover(&self, cell: Cell) -> bool {
        let (Some(least), Some(owner)) = (self.keys.pieces.covers_from_hand, self.owner(cell)) else {
            return true;
        };
        let shown = |row: Vec<Cell>| row.iter().filter(|&&other| self.owner(other) == Some(owner)).count();
        owner != self.side() && self.possible_rows(cell).into_iter().any(|row| shown(row) >= least)
    }

    /// The box that the next placement must be in, if there is one.
    pub(super) fn required_box(&self) -> Option<[i32; 2]> {
        let sent_to = self.rules.box_and_place(self.last_placed.filter(|_| self.keys.turn.sends_to_box)?).1;
        let mut empty = self.rules.geometry.cells.iter().filter(|&&cell| self.is_empty(cell));
        empty.any(|&cell| self.rules.box_and_place(cell).0 == sent_to).then_some(sent_to)
    }

    fn is_sent_to(&self, cell: Cell) -> bool {
        self.required_box().is_none_or(|required| self.rules.box_and_place(cell).0 == required)
    }

    fn obeys_where(&self, piece: &Piece, cell: Cell) -> bool {
        self.keys.turn.r#where.iter().zip(&self.rules.regions).all(|(rule, region)| {
            let applies = rule.placements.is_empty() || rule.placements.contains(&(self.placements + 1));
            !applies || (region.contains(&cell) && self.has_neighbours(rule, piece, cell))
        })
    }

    fn has_neighbours(&self, rule: &WhereKeys, piece: &Piece, cell: Cell) -> bool {
        let Some(whose) = rule.next_to.as_deref() else { return true };
        let is_such = |&other: &Cell| match whose {
            "own" => self.owner(other) == Some(self.side()),
            "opponent" => self.is_opposing(other, self.side()),
            "neutral" => self.top(other).is_some_and(|top| self.rules.is_neutral(top)),
            _ => self.top(other).is_some(),
        };
        let touching = self.rules.geometry.neighbours(cell).into_iter().filter(is_such).count();
        let wanted = rule.neighbours.unwrap_or(1);
        if whose == "neutral" {
            return self.rules.is_neutral(piece) || touching >= wanted;
        }
        touching
            >= wanted.min(self.filled().into_iter().filter(|&other| other != cell).filter(is_such).count())
    }
}
