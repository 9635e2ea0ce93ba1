use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cell_name;

/// A cell of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub(crate) u32);

/// A letter on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the letters name themselves")]
pub enum Mark {
    X,
    O,
    Y,
    Z,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing yet.
    Empty,
    /// A player's mark.
    Mark(Mark),
    /// Nobody may play here.
    Blocked,
}

/// A step along each of four axes: columns, rows, layers and a fourth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Direction(pub [i32; 4]);

#[derive(Debug, Deserialize)]
pub(crate) struct Geometry {
    size: Vec<u32>,
    wrap: bool,
    directions: Vec<Direction>,
}

/// The cells of a grid ruleset, on one to four axes and on one board or several.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) contents: Vec<Content>,
}

impl Board {
    /// A flat board from a picture, top row first, such as `"XO./.X./..#"`. For tests.
    pub fn from_rows(rows: &str) -> Board {
        let rows: Vec<&str> = rows.split(['/', '\n', ' ']).filter(|row| !row.is_empty()).collect();
        let content = |letter| match letter {
            'X' => Content::Mark(Mark::X),
            'O' => Content::Mark(Mark::O),
            'Y' => Content::Mark(Mark::Y),
            'Z' => Content::Mark(Mark::Z),
            '#' => Content::Blocked,
            _ => Content::Empty,
        };
        let geometry = Geometry {
            size: vec![rows[0].len() as u32, rows.len() as u32],
            wrap: false,
            directions: [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| Direction([x, y, 0, 0])).into(),
        };
        let contents = rows.iter().rev().flat_map(|row| row.chars()).map(content).collect();
        Board { geometry: Arc::new(geometry), contents }
    }

    /// The length of each axis of one board.
    pub fn size(&self) -> &[u32] {
        &self.geometry.size
    }

    /// Every cell, from `a1` along the rows.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.contents.len() as u32).map(Cell)
    }

    /// What `cell` holds.
    #[inline]
    pub fn get(&self, cell: Cell) -> Content {
        self.contents[cell.0 as usize]
    }

    /// Changes what `cell` holds.
    #[inline]
    pub fn set(&mut self, cell: Cell, content: Content) {
        self.contents[cell.0 as usize] = content;
    }

    /// The directions in which lines run, one of each opposite pair.
    pub fn directions(&self) -> &[Direction] {
        &self.geometry.directions
    }

    /// The cell that lies `steps` from `cell`, backwards if negative. It follows the board round
    /// where it wraps, and is `None` past an edge.
    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction, steps: i32) -> Option<Cell> {
        let (mut index, mut stride) = (cell.0 as i32, 1);
        for (&length, step) in self.size().iter().zip(direction.0) {
            let length = length as i32;
            if step != 0 {
                let from = cell.0 as i32 / stride % length;
                let to = from + step * steps;
                if !self.geometry.wrap && !(0..length).contains(&to) {
                    return None;
                }
                index += (to.rem_euclid(length) - from) * stride;
            }
            stride *= length;
        }
        Some(Cell(index as u32))
    }

    /// The cells one step from `cell`, in every direction in which lines run.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let both_ways = move |&direction| [1, -1].map(|steps| self.step(cell, direction, steps));
        self.directions().iter().flat_map(both_ways).flatten()
    }

    /// The name that players use for `cell`, such as `b2` or `2:b2`.
    pub fn name(&self, cell: Cell) -> String {
        let mut rest = cell.0;
        let mut place = Vec::new();
        for length in self.size() {
            place.push(rest % length);
            rest /= length;
        }
        place.resize(place.len().max(2), 0);
        if self.contents.len() as u32 > self.size().iter().product() {
            place.push(rest);
        }
        let prefix: String = place[2..].iter().rev().map(|index| format!("{}:", index + 1)).collect();
        prefix + &cell_name(place[0] as usize, place[1] as usize)
    }

    /// The cell with this name.
    pub fn cell(&self, name: &str) -> Option<Cell> {
        self.cells().find(|&cell| self.name(cell).eq_ignore_ascii_case(name))
    }
}
