//! Each kind of move: its name, and what it does to the board.

use super::Position;
use super::geometry::{Cell, flat, points};
use super::pieces::{MARKS, Piece};

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Place(Cell, Piece),
    /// What comes of a placement that misses, bumps, or is made together with others.
    Land(Vec<(Cell, Piece)>),
    Shift(Cell, Cell),
    Pop(Cell),
    /// The cells from the one taken to the one entered.
    Insert(Vec<Cell>),
    /// A box's bottom left cell, and `cw` or `ccw`.
    Rotate(Cell, &'static str),
    Give(Piece),
    Take(Cell),
    Pass,
    Swap,
    PickSide(usize),
    DeclareOffers(usize),
    Offer(Cell),
}

impl Action {
    /// The cell that a placement or a move fills.
    pub(super) fn target(&self) -> Option<Cell> {
        match *self {
            Action::Place(cell, _) | Action::Shift(_, cell) => Some(cell),
            _ => None,
        }
    }

    /// Whether a rule with this `when` is about this action.
    pub(super) fn is_meant_by(&self, when: &str) -> bool {
        let is_placement = matches!(self, Action::Place(..) | Action::Land(_));
        match when {
            "placing" => is_placement,
            "moving" => !is_placement,
            _ => true,
        }
    }
}

impl Position<'_> {
    pub(super) fn name(&self, action: &Action) -> String {
        let name = |&cell: &Cell| self.rules.geometry.name(cell);
        let has_no_choice = self.has_giving() || self.keys.players.marks == "shared";
        match action {
            Action::Place(cell, _) if self.keys.hidden.marks && self.keys.board.gravity => {
                name(cell).trim_end_matches(char::is_numeric).into()
            }
            Action::Land(_) => unreachable!("nobody chooses how a mark lands"),
            Action::Place(cell, piece) if has_no_choice || piece.kind.is_empty() => name(cell),
            Action::Place(cell, piece) => format!("{}={}", name(cell), piece.kind),
            Action::Shift(from, to) => format!("{}-{}", name(from), name(to)),
            Action::Pop(cell) => format!("{}=pop", name(cell)),
            Action::Insert(row) => format!("{}-{}", name(&row[0]), name(&row[row.len() - 1])),
            Action::Rotate(corner, way) => format!("{}={way}", name(corner)),
            Action::Give(piece) => format!("give={}", piece.kind),
            Action::Take(cell) => format!("x{}", name(cell)),
            Action::Pass => "pass".into(),
            Action::Swap => "swap".into(),
            Action::PickSide(side) => format!("side={}", MARKS[*side]),
            Action::DeclareOffers(count) => format!("offers={count}"),
            Action::Offer(cell) => format!("{}=offer", name(cell)),
        }
    }

    /// Does the action itself, with no effects.
    pub(super) fn act(&mut self, action: &Action) {
        match action {
            Action::Place(cell, piece) => self.place(*cell, piece),
            Action::Land(marks) => marks.iter().for_each(|(cell, piece)| self.put(*cell, piece.clone())),
            &Action::Shift(from, to) => {
                let piece = self.lift(from);
                self.put(to, piece);
            }
            Action::Pop(cell) => self.close_up(&self.column(*cell)),
            Action::Insert(row) => {
                let piece = self.top(row[0]).cloned().unwrap_or(Piece::mark_of(self.side()));
                self.close_up(row);
                self.put(row[row.len() - 1], piece);
            }
            &Action::Rotate(corner, way) => self.rotate(corner, way),
            Action::Give(piece) => self.given = Some(piece.clone()),
            &Action::Take(cell) => self.capture(cell),
            _ => {}
        }
    }

    fn place(&mut self, cell: Cell, piece: &Piece) {
        if self.keys.board.overflow && !self.is_empty(cell) {
            self.close_up(&self.column(cell));
        }
        self.put(cell, piece.clone());
        if !self.keys.pieces.letters.is_empty() {
            *self.spent.entry((self.side(), piece.kind.clone())).or_default() += 1;
        }
        self.given = None;
        self.placements += 1;
        self.last_placed = Some(cell);
    }

    /// Empties the first cell of a row, and moves all the rest one step towards it.
    fn close_up(&mut self, row: &[Cell]) {
        self.board.remove(&row[0]);
        for pair in row.windows(2) {
            if let Some(stack) = self.board.remove(&pair[1]) {
                self.board.insert(pair[0], stack);
            }
        }
    }

    fn rotate(&mut self, (_, [left, bottom, ..]): Cell, way: &str) {
        let [side, _] = self.keys.board.boxes.unwrap_or_default();
        let before = self.board.clone();
        for [x, y, ..] in points([0..side, 0..side]) {
            let [new_x, new_y] = if way == "cw" { [y, side - 1 - x] } else { [side - 1 - y, x] };
            let from = flat(left + x, bottom + y);
            let to = flat(left + new_x, bottom + new_y);
            match before.get(&from) {
                Some(stack) => self.board.insert(to, stack.clone()),
                None => self.board.remove(&to),
            };
        }
    }
}
