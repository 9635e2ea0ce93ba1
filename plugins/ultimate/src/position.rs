//! The rules on bit masks. Boards, and the squares of a board, are numbered 0 to 8 from bottom left.

use noughts_sdk::{LINES_3X3, Seat, Status};
use serde::{Deserialize, Serialize};

/// A set of a board's squares, or of the nine boards.
type Mask = u16;

const ALL: Mask = 0x1ff;

/// The board in the high four bits and the square in the low four.
pub type Move = u8;

/// The board and the square of a move.
pub fn split(played: Move) -> (usize, usize) {
    (usize::from(played >> 4), usize::from(played & 15))
}

/// The move to this square of this board.
pub fn join(board: usize, square: usize) -> Move {
    (board << 4 | square) as Move
}

/// Whether each mask holds three in a row.
static HAS_LINE: [bool; 512] = {
    let mut table = [false; 512];
    let mut case = 0;
    while case < 512 * 8 {
        let (mask, [a, b, c]) = (case / 8, LINES_3X3[case % 8]);
        table[mask] |= mask >> a & mask >> b & mask >> c & 1 == 1;
        case += 1;
    }
    table
};

/// The first eight members of each mask, one to a byte, so that a board's moves are listed by one copy.
static MEMBERS: [u64; 512] = {
    let mut table = [0; 512];
    let mut mask: usize = 1;
    while mask < 512 {
        table[mask] = table[mask & (mask - 1)] << 8 | mask.trailing_zeros() as u64;
        mask += 1;
    }
    table
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Position {
    /// Each seat's squares on each board.
    marks: [[Mask; 2]; 9],
    /// Each seat's boards.
    won: [Mask; 2],
    /// The boards that are neither won nor full.
    open: Mask,
    /// The boards on which the next mark may go; none once the game is over.
    allowed: Mask,
    turn: Seat,
}

impl Position {
    pub const START: Position =
        Position { marks: [[0; 2]; 9], won: [0; 2], open: ALL, allowed: ALL, turn: Seat::FIRST };

    #[inline]
    pub fn status(&self) -> Status {
        if self.allowed != 0 {
            Status::Turn(self.turn)
        } else if has_line(self.won[self.turn.other().index()]) {
            Status::Won(self.turn.other())
        } else {
            Status::Draw
        }
    }

    #[inline]
    pub fn moves(&self, moves: &mut Vec<Move>) {
        let mut boards = self.allowed;
        while boards != 0 {
            let board = boards.trailing_zeros() as usize;
            boards &= boards - 1;
            let [first, second] = self.marks[board];
            let empty = ALL & !(first | second);
            let length = moves.len() + empty.count_ones() as usize;
            let mut listed = [join(board, 8); 9];
            let first_eight = MEMBERS[usize::from(empty)] | u64::from_le_bytes([join(board, 0); 8]);
            listed[..8].copy_from_slice(&first_eight.to_le_bytes());
            moves.extend_from_slice(&listed);
            moves.truncate(length);
        }
    }

    #[inline]
    pub fn play(&mut self, played: Move) {
        let (board, square) = split(played);
        let seat = self.turn.index() & 1;
        self.turn = self.turn.other();
        let marks = &mut self.marks[board];
        marks[seat] |= 1 << square;
        if has_line(marks[seat]) {
            self.won[seat] |= 1 << board;
            self.open &= !(1 << board);
            if has_line(self.won[seat]) {
                self.allowed = 0;
                return;
            }
        } else if marks[0] | marks[1] == ALL {
            self.open &= !(1 << board);
        }
        let sent_to = self.open & 1 << square;
        self.allowed = if sent_to != 0 { sent_to } else { self.open };
    }

    /// Whose mark is on this square.
    pub fn owner(&self, board: usize, square: usize) -> Option<Seat> {
        holder(self.marks[board], square)
    }

    /// Who has won this board.
    pub fn winner(&self, board: usize) -> Option<Seat> {
        holder(self.won, board)
    }

    /// Whether this board is neither won nor full.
    pub fn is_open(&self, board: usize) -> bool {
        self.open & 1 << board != 0
    }

    /// The one board on which the next mark must go, unless there is a choice.
    pub fn sent_to(&self) -> Option<usize> {
        self.allowed.is_power_of_two().then(|| self.allowed.trailing_zeros() as usize)
    }
}

#[inline]
fn has_line(mask: Mask) -> bool {
    HAS_LINE[usize::from(mask & ALL)]
}

fn holder(masks: [Mask; 2], member: usize) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|seat| masks[seat.index()] & 1 << member != 0)
}
