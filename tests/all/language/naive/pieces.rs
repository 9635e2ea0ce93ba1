//! The pieces that there are, and those that a side has in hand.

use super::Position;
use super::geometry::Cell;
use super::rulebook::Rulebook;

pub(super) const MARKS: [&str; 4] = ["X", "O", "Y", "Z"];
const TRAITS: [(&str, [&str; 2]); 4] =
    [("height", ["T", "S"]), ("colour", ["D", "L"]), ("shape", ["R", "Q"]), ("fill", ["F", "H"])];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    pub(super) owner: Option<usize>,
    /// Its letter, size or traits, as a move names them. A side's plain mark has none.
    pub(super) kind: String,
}

impl Piece {
    pub(super) fn mark_of(side: usize) -> Piece {
        Piece { owner: Some(side), kind: String::new() }
    }

    pub(super) fn nobodys(kind: &str) -> Piece {
        Piece { owner: None, kind: kind.into() }
    }

    /// Its owner's mark, and then its kind.
    pub(super) fn text(&self) -> String {
        format!("{}{}", self.owner.map_or("", |side| MARKS[side]), self.kind)
    }
}

impl Rulebook {
    /// The letters of the sizes, the smallest first.
    pub(super) fn sizes(&self) -> &'static [&'static str] {
        match self.keys.pieces.sizes {
            None => &[],
            Some(2) => &["S", "L"],
            Some(3) => &["S", "M", "L"],
            Some(_) => &["T", "S", "M", "L"],
        }
    }

    pub(super) fn size_of(&self, piece: &Piece) -> Option<usize> {
        self.sizes().iter().position(|&size| size == piece.kind)
    }

    pub(super) fn nests(&self) -> bool {
        self.keys.pieces.sizes.is_some() && self.keys.pieces.stack == "nest"
    }

    pub(super) fn is_neutral(&self, piece: &Piece) -> bool {
        self.keys.pieces.neutral && piece.owner.is_none()
    }

    pub(super) fn has_owners(&self) -> bool {
        let pieces = &self.keys.pieces;
        self.keys.players.marks == "own" && pieces.letters.is_empty() && pieces.traits.is_empty()
    }

    /// One of each piece that `side` could ever put down.
    pub(super) fn pieces_for(&self, side: usize) -> Vec<Piece> {
        let pieces = &self.keys.pieces;
        if !pieces.letters.is_empty() {
            return pieces.letters.iter().map(|letter| Piece::nobodys(letter)).collect();
        }
        if !pieces.traits.is_empty() {
            let mut kinds = vec![String::new()];
            for (_, letters) in TRAITS.iter().filter(|(name, _)| pieces.traits.contains(&name.to_string())) {
                kinds =
                    kinds.iter().flat_map(|kind| letters.map(|letter| format!("{kind}{letter}"))).collect();
            }
            return kinds.iter().map(|kind| Piece::nobodys(kind)).collect();
        }
        if pieces.sizes.is_some() {
            return self.sizes().iter().map(|&size| Piece { owner: Some(side), kind: size.into() }).collect();
        }
        match self.keys.players.marks.as_str() {
            "shared" => vec![Piece::nobodys("X")],
            "choice" => vec![Piece::nobodys("X"), Piece::nobodys("O")],
            _ if pieces.neutral => vec![Piece::mark_of(side), Piece::nobodys("N")],
            _ => vec![Piece::mark_of(side)],
        }
    }
}

impl Position<'_> {
    pub(super) fn stack(&self, cell: Cell) -> &[Piece] {
        self.board.get(&cell).map_or(&[], Vec::as_slice)
    }

    pub(super) fn top(&self, cell: Cell) -> Option<&Piece> {
        self.stack(cell).last()
    }

    pub(super) fn owner(&self, cell: Cell) -> Option<usize> {
        self.top(cell)?.owner
    }

    pub(super) fn is_opposing(&self, cell: Cell, side: usize) -> bool {
        self.owner(cell).is_some_and(|owner| owner != side)
    }

    pub(super) fn is_empty(&self, cell: Cell) -> bool {
        let is_blocked = self.rules.geometry.blocked.contains(&cell) || self.luck.blocks.contains(&cell);
        !self.board.contains_key(&cell) && !is_blocked
    }

    pub(super) fn filled(&self) -> Vec<Cell> {
        self.board.keys().copied().collect()
    }

    /// How many pieces `side` has on the board, covered or not.
    pub(super) fn on_board(&self, side: usize) -> usize {
        self.board.values().flatten().filter(|piece| piece.owner == Some(side)).count()
    }

    /// How many of this piece `side` has left, if they can run out.
    pub(super) fn left(&self, side: usize, piece: &Piece) -> Option<usize> {
        let on_board = self.board.values().flatten().filter(|&other| other == piece).count();
        if !self.keys.pieces.traits.is_empty() {
            return Some(1 - on_board);
        }
        let supply = self.keys.pieces.supply.filter(|_| !self.rules.is_neutral(piece))?;
        let spent = self.spent.get(&(side, piece.kind.clone())).unwrap_or(&0);
        Some(supply - spent - if piece.owner.is_some() { on_board } else { 0 })
    }

    /// One of each piece that `side` has left.
    pub(super) fn hand(&self, side: usize) -> Vec<Piece> {
        let mut pieces = self.rules.pieces_for(side);
        pieces.retain(|piece| self.left(side, piece) != Some(0));
        pieces
    }

    /// Whether `piece` can stand on what `cell` holds.
    pub(super) fn fits(&self, piece: &Piece, cell: Cell) -> bool {
        let rules = self.rules;
        match self.top(cell) {
            None => self.is_empty(cell),
            Some(_) if rules.nests() => self.stack(cell).iter().all(|other| other.kind != piece.kind),
            Some(top) => rules.size_of(top) < rules.size_of(piece),
        }
    }

    pub(super) fn put(&mut self, cell: Cell, piece: Piece) {
        let stack = self.board.entry(cell).or_default();
        stack.push(piece);
        stack.sort_by_key(|piece| self.rules.size_of(piece));
        self.ages.push(cell);
    }

    pub(super) fn lift(&mut self, cell: Cell) -> Piece {
        let mut stack = self.board.remove(&cell).unwrap();
        let piece = stack.pop().unwrap();
        if !stack.is_empty() {
            self.board.insert(cell, stack);
        }
        self.ages.retain(|&other| other != cell);
        piece
    }

    /// Takes a piece out of the game, to the credit of the side to move.
    pub(super) fn capture(&mut self, cell: Cell) {
        let piece = self.lift(cell);
        *self.spent.entry((piece.owner.unwrap(), piece.kind)).or_default() += 1;
        let side = self.side();
        self.captured[side] += 1;
    }
}
