//! The board as the protocol sees it.

use std::fmt;

use noughts_core::notation::square_name;
use noughts_core::text::excerpt;

/// `x,y`, counted from 0 at the top left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) x: usize,
    pub(super) y: usize,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stone {
    pub(super) point: Point,
    pub(super) is_ours: bool,
}

pub(super) struct Stones {
    pub(super) width: usize,
    pub(super) height: usize,
    /// In the order in which they came.
    pub(super) all: Vec<Stone>,
}

impl Stones {
    pub(super) fn new(width: usize, height: usize) -> Stones {
        Stones { width, height, all: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.all.clear();
    }

    fn index_at(&self, point: Point) -> Option<usize> {
        self.all.iter().position(|stone| stone.point == point)
    }

    fn add(&mut self, point: Point, is_ours: bool) -> Result<(), String> {
        if point.x >= self.width || point.y >= self.height {
            return Err(format!("{point} is off the board"));
        } else if self.index_at(point).is_some() {
            return Err(format!("{point} is taken"));
        }
        self.all.push(Stone { point, is_ours });
        Ok(())
    }

    /// Adds the stone `x,y,owner`. Owner 1 is us, and 2 the opponent.
    pub(super) fn add_with_owner(&mut self, text: &str) -> Result<(), String> {
        match numbers(text).as_deref() {
            Some(&[x, y, owner @ (1 | 2)]) => self.add(Point { x, y }, owner == 1),
            _ => Err(unreadable(text)),
        }
    }

    /// Adds the stone `x,y`, where the colours take turns and are nobody's yet.
    pub(super) fn add_in_turn(&mut self, text: &str) -> Result<(), String> {
        match numbers(text).as_deref() {
            Some(&[x, y] | &[x, y, _]) => self.add(Point { x, y }, self.all.len().is_multiple_of(2)),
            _ => Err(unreadable(text)),
        }
    }

    /// Gives us every other stone: Black's, or else White's.
    pub(super) fn take_colour(&mut self, is_black: bool) {
        for (index, stone) in self.all.iter_mut().enumerate() {
            stone.is_ours = index.is_multiple_of(2) == is_black;
        }
    }

    pub(super) fn take_back(&mut self, text: &str) -> Result<(), String> {
        let index = match numbers(text).as_deref() {
            Some(&[x, y]) => self.index_at(Point { x, y }),
            _ => None,
        };
        self.all.remove(index.ok_or_else(|| format!("there is no stone at {}", excerpt(text)))?);
        Ok(())
    }

    /// Our name for a point.
    pub(super) fn square(&self, point: Point) -> String {
        square_name(point.x, self.height - 1 - point.y)
    }

    /// The squares that one side has, oldest first.
    pub(super) fn squares(&self, is_ours: bool) -> Vec<String> {
        self.all
            .iter()
            .filter(|stone| stone.is_ours == is_ours)
            .map(|stone| self.square(stone.point))
            .collect()
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.width).flat_map(|x| (0..self.height).map(move |y| Point { x, y }))
    }

    /// The point that has this name of ours.
    pub(super) fn point(&self, square: &str) -> Option<Point> {
        let letters = square.trim_end_matches(|c: char| c.is_ascii_digit());
        let y =
            self.height.checked_sub(square[letters.len()..].parse().ok()?).filter(|&y| y < self.height)?;
        (0..self.width).map(|x| Point { x, y }).find(|&point| self.square(point) == square)
    }
}

fn unreadable(text: &str) -> String {
    format!("cannot read a stone from {}", excerpt(text))
}

pub(super) fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split([',', ' ', '\t']).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect()
}
