//! A ruleset, with its lists of squares and of directions looked up.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::geometry::{Cell, Direction, Geometry};
use super::keys::{Keys, SeatKeys};

pub(crate) struct Rulebook {
    given: Map<String, Value>,
    pub(super) keys: Keys,
    pub(super) geometry: Geometry,
    /// One for each side.
    pub(super) goals: Vec<Goal>,
    /// The goal before `line.by_seat` changes it. Runs and possible lines go by this.
    pub(super) common: Goal,
    pub(super) extra: Vec<Vec<Cell>>,
    pub(super) banned: Vec<Cell>,
    pub(super) fly_from: Vec<Cell>,
    /// For each entry of `turn.where`, the cells that its lists allow.
    pub(super) regions: Vec<Vec<Cell>>,
}

/// What a line is for one side.
pub(super) struct Goal {
    pub(super) length: usize,
    pub(super) straight: bool,
    pub(super) directions: Vec<Direction>,
    /// The columns and rows of each shape, in each of its turns and mirror images.
    pub(super) shapes: BTreeSet<Vec<[i32; 2]>>,
    pub(super) words: Vec<String>,
    pub(super) never_on: Vec<Cell>,
    pub(super) not_all_in: Vec<Cell>,
}

/// The eight turns and mirror images of a point, about 0,0.
pub(super) fn images([x, y]: [i32; 2]) -> [[i32; 2]; 8] {
    [[x, y], [-x, y], [x, -y], [-x, -y], [y, x], [-y, x], [y, -x], [-y, -x]]
}

fn turned_and_mirrored(shape: &str) -> [Vec<[i32; 2]>; 8] {
    let mut marks = Vec::new();
    for (y, row) in shape.split('/').enumerate() {
        marks.extend(row.match_indices('X').map(|(x, _)| [x as i32, y as i32]));
    }
    std::array::from_fn(|image| marks.iter().map(|&mark| images(mark)[image]).collect())
}

impl Goal {
    fn new(keys: &Keys, geometry: &Geometry, seat: Option<usize>) -> Goal {
        let line = &keys.line;
        let own: SeatKeys =
            line.by_seat.iter().find(|own| Some(own.seat) == seat).cloned().unwrap_or_default();
        let shapes = own.shapes.as_ref().unwrap_or(&line.shapes);
        let directions = own.directions.as_ref().unwrap_or(&line.directions);
        Goal {
            length: own.length.unwrap_or(line.length),
            straight: own.straight.unwrap_or(line.straight),
            directions: geometry.line_directions(directions, line.diagonals),
            shapes: shapes.iter().flat_map(|shape| turned_and_mirrored(shape)).collect(),
            words: own.words.unwrap_or(line.words.clone()),
            never_on: geometry.squares(own.never_on.as_ref().unwrap_or(&line.never_on)),
            not_all_in: geometry.squares(own.not_all_in.as_ref().unwrap_or(&line.not_all_in)),
        }
    }
}

impl Rulebook {
    /// From keys with dotted names.
    pub(crate) fn new<'a>(given: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Rulebook {
        let given = Map::from_iter(given.into_iter().map(|(key, value)| (key.clone(), value.clone())));
        let keys = Keys::new(&given);
        let geometry = Geometry::new(&keys.board);
        let mut extra = Vec::new();
        for squares in &keys.line.extra {
            let cells = geometry.squares(squares);
            let on_board = |board| Vec::from_iter(cells.iter().copied().filter(|cell| cell.0 == board));
            extra.extend((0..geometry.boards).map(on_board));
        }
        let mut regions = Vec::new();
        for rule in &keys.turn.r#where {
            let inside =
                if rule.r#in.is_empty() { geometry.cells.clone() } else { geometry.squares(&rule.r#in) };
            let outside = geometry.squares(&rule.outside);
            regions.push(inside.into_iter().filter(|cell| !outside.contains(cell)).collect());
        }
        Rulebook {
            goals: (1..=keys.players.count).map(|seat| Goal::new(&keys, &geometry, Some(seat))).collect(),
            common: Goal::new(&keys, &geometry, None),
            banned: geometry.squares(&keys.opening.banned),
            fly_from: geometry.squares(&keys.pieces.fly_from),
            extra,
            regions,
            geometry,
            keys,
            given,
        }
    }

    /// The same rules, with one more square in `board.blocked`.
    pub(super) fn with_block_on(&self, cell: Cell) -> Rulebook {
        let mut given = self.given.clone();
        let blocked = [self.keys.board.blocked.clone(), vec![self.geometry.name(cell)]].concat();
        given.insert("board.blocked".into(), blocked.into());
        Rulebook::new(&given)
    }

    pub(crate) fn is_unbounded(&self) -> bool {
        self.geometry.is_unbounded()
    }

    /// The length of each axis, which for a board with gaps is that of the box round it.
    pub(crate) fn size(&self) -> &[i32] {
        &self.geometry.size
    }

    /// The name of every cell, blocked or not. On an unbounded board, a few in the middle.
    pub(crate) fn cell_names(&self) -> Vec<String> {
        self.geometry.cells.iter().map(|&cell| self.geometry.name(cell)).collect()
    }

    pub(super) fn sides(&self) -> std::ops::Range<usize> {
        0..self.keys.players.count
    }

    /// The column and row of the box that `cell` is in, and of the cell within that box.
    pub(super) fn box_and_place(&self, (_, [x, y, ..]): Cell) -> ([i32; 2], [i32; 2]) {
        let [width, height] = self.keys.board.boxes.unwrap_or([i32::MAX; 2]);
        ([x / width, y / height], [x % width, y % height])
    }
}
