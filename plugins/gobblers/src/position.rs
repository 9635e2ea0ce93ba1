//! The stacks of pieces, on bit masks.

use noughts_sdk::{LINES_3X3, Seat, Status};
use serde::{Deserialize, Serialize};

const PIECES_OF_EACH_SIZE: usize = 2;

/// A set of squares.
type Mask = u16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    pub const ALL: [Size; 3] = [Size::Small, Size::Medium, Size::Large];

    pub fn word(self) -> &'static str {
        ["small", "medium", "large"][self as usize]
    }

    pub fn letter(self) -> &'static str {
        ["S", "M", "L"][self as usize]
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Move {
    pub size: Size,
    /// None for a new piece.
    pub from: Option<usize>,
    pub to: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Position {
    /// Where each seat's pieces of each size are, covered or not.
    pieces: [[Mask; 3]; 2],
    pub turn: Seat,
}

impl Position {
    pub const START: Position = Position { pieces: [[0; 3]; 2], turn: Seat::FIRST };

    /// How many pieces of this size the seat has yet to play.
    pub fn in_reserve(&self, seat: Seat, size: Size) -> usize {
        PIECES_OF_EACH_SIZE - self.pieces[seat.index()][size as usize].count_ones() as usize
    }

    /// The pieces on a square, the topmost last.
    pub fn stack(&self, square: usize) -> impl Iterator<Item = (Seat, Size)> {
        let pieces = Size::ALL.into_iter().flat_map(|size| Seat::BOTH.map(|seat| (seat, size)));
        pieces.filter(move |&(seat, size)| self.pieces[seat.index()][size as usize] & 1 << square != 0)
    }

    /// The rows of three that show this seat's pieces.
    pub fn lines(&self, seat: Seat) -> impl Iterator<Item = [usize; 3]> {
        let [small, medium, large] = Size::ALL.map(|size| self.showing(seat, size));
        let showing = small | medium | large;
        LINES_3X3.into_iter().filter(move |&[a, b, c]| showing >> a & showing >> b & showing >> c & 1 == 1)
    }

    pub fn status(&self) -> Status {
        // A line that the last move uncovered was there before any line that it made.
        let winner =
            [self.turn, self.turn.other()].into_iter().find(|&seat| self.lines(seat).next().is_some());
        winner.map_or(Status::Turn(self.turn), Status::Won)
    }

    /// There is always a move: nothing covers a large piece, and at most four squares bar it.
    pub fn moves(&self, moves: &mut Vec<Move>) {
        for size in Size::ALL.into_iter().rev() {
            let targets = 0x1ff & !self.covered_from(size as usize);
            let new_piece = (self.in_reserve(self.turn, size) > 0).then_some(None);
            for from in new_piece.into_iter().chain(squares(self.showing(self.turn, size)).map(Some)) {
                moves.extend(squares(targets).map(|to| Move { size, from, to }));
            }
        }
    }

    pub fn play(&mut self, Move { size, from, to }: Move) {
        self.pieces[self.turn.index()][size as usize] ^= from.map_or(0, |from| 1 << from) | 1 << to;
        self.turn = self.turn.other();
    }

    fn showing(&self, seat: Seat, size: Size) -> Mask {
        self.pieces[seat.index()][size as usize] & !self.covered_from(size as usize + 1)
    }

    /// The squares that hold a piece of the size with this index, or a larger one.
    fn covered_from(&self, smallest: usize) -> Mask {
        (smallest..3).fold(0, |covered, size| covered | self.pieces[0][size] | self.pieces[1][size])
    }
}

fn squares(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
