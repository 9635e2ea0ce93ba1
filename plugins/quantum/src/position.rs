//! Marks, entanglement and collapse.

use noughts_sdk::{LINES_3X3, Seat, Status};
use serde::{Deserialize, Serialize};

/// The two squares of a spooky mark, the lower first, or the same square twice for a real mark.
pub type Pair = [usize; 2];

/// A set of squares.
type Mask = u16;

/// What the seat to move must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Put a spooky mark in two free squares.
    Entangle,
    /// Choose in which of these squares the newest mark becomes real.
    Collapse(Pair),
    /// Put a real mark in the only free square.
    Fill(usize),
}

/// Three real marks of one seat in a row.
pub struct Line {
    pub squares: [usize; 3],
    /// The highest number among its marks, which says when the line was completed.
    pub newest: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Position {
    /// Mark number 1 comes first. Only `count` of them have been played.
    marks: [Pair; 9],
    count: usize,
    /// The number of the real mark on each square, or 0.
    real: [usize; 9],
    /// The newest mark has closed a loop.
    must_collapse: bool,
}

/// Who plays the mark with this number.
pub fn owner(number: usize) -> Seat {
    Seat::from_index((number - 1) % 2)
}

impl Position {
    /// The number and the squares of every mark so far.
    pub fn marks(&self) -> impl Iterator<Item = (usize, Pair)> {
        (1..).zip(self.marks[..self.count].iter().copied())
    }

    /// The number of the newest mark.
    pub fn newest(&self) -> usize {
        self.count
    }

    /// The number of the real mark on this square.
    pub fn real(&self, square: usize) -> Option<usize> {
        Some(self.real[square]).filter(|&number| number != 0)
    }

    /// The squares that have no real mark.
    pub fn free(&self) -> impl Iterator<Item = usize> {
        (0..9).filter(|&square| self.real(square).is_none())
    }

    pub fn task(&self) -> Task {
        let mut free = self.free();
        match (free.next(), free.next()) {
            _ if self.must_collapse => Task::Collapse(self.marks[self.count - 1]),
            (Some(last), None) => Task::Fill(last),
            _ => Task::Entangle,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line> {
        LINES_3X3.into_iter().filter_map(|squares| {
            let [a, b, c] = [self.real(squares[0])?, self.real(squares[1])?, self.real(squares[2])?];
            (owner(a) == owner(b) && owner(b) == owner(c)).then(|| Line { squares, newest: a.max(b).max(c) })
        })
    }

    pub fn status(&self) -> Status {
        match self.lines().map(|line| line.newest).min() {
            Some(earliest) => Status::Won(owner(earliest)),
            None if self.free().next().is_none() => Status::Draw,
            // A collapse adds no mark, so whoever chose it moves again.
            None => Status::Turn(owner(self.count + 1)),
        }
    }

    pub fn play(&mut self, [first, second]: Pair) {
        if !self.must_collapse {
            self.must_collapse = self.entangled_with(first) & 1 << second != 0;
            self.marks[self.count] = [first, second];
            self.count += 1;
        }
        if first == second {
            self.must_collapse = false;
            self.settle(self.count, first);
        }
    }

    /// The squares that chains of spooky marks join to `square`, and that square.
    fn entangled_with(&self, square: usize) -> Mask {
        let mut reached: Mask = 1 << square;
        loop {
            let before = reached;
            for (_, [first, second]) in self.marks() {
                let pair = 1 << first | 1 << second;
                if reached & pair != 0 {
                    reached |= pair;
                }
            }
            if reached == before {
                return reached;
            }
        }
    }

    /// Makes a mark real on `square`, which pushes the spooky marks there to their other squares.
    fn settle(&mut self, number: usize, square: usize) {
        self.marks[number - 1] = [square, square];
        self.real[square] = number;
        for index in 0..self.count {
            let [first, second] = self.marks[index];
            if first != second && (first == square || second == square) {
                self.settle(index + 1, first + second - square);
            }
        }
    }
}
