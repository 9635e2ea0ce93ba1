use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Placement, Seat, cell_name};

/// A cell of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub(crate) u32);

impl Cell {
    /// The cell's place in [`Board::contents`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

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

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Geometry {
    size: Vec<u32>,
    wrap: bool,
    directions: Vec<Direction>,
}

/// The cells of a grid ruleset, on one to four axes and on one board or several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) contents: Vec<Content>,
}

impl Board {
    /// The length of each axis of one board.
    pub fn size(&self) -> &[u32] {
        &self.geometry.size
    }

    /// Every cell, from `a1` along the rows.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.contents.len() as u32).map(Cell)
    }

    /// What every cell holds, in the order of [`cells`](Self::cells).
    #[inline]
    pub fn contents(&self) -> &[Content] {
        &self.contents
    }

    /// What `cell` holds.
    #[inline]
    pub fn get(&self, cell: Cell) -> Content {
        self.contents[cell.index()]
    }

    /// Whether `cell` has no mark and is not blocked.
    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.get(cell) == Content::Empty
    }

    /// Changes what `cell` holds.
    #[inline]
    pub fn set(&mut self, cell: Cell, content: Content) {
        self.contents[cell.index()] = content;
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

    /// The cells just past the two ends of a straight run. `None` if the run reaches an edge, or
    /// is not a straight run of two cells or more.
    pub fn beyond(&self, run: &[Cell]) -> Option<[Cell; 2]> {
        let &[first, .., last] = run else { return None };
        let (direction, sign) = self.ways().find(|&(direction, sign)| {
            run.windows(2).all(|pair| self.step(pair[0], direction, sign) == Some(pair[1]))
        })?;
        Some([self.step(first, direction, -sign)?, self.step(last, direction, sign)?])
    }

    /// Every way out of a cell: each direction, with 1 for forwards and -1 for backwards.
    pub fn ways(&self) -> impl Iterator<Item = (Direction, i32)> {
        self.directions().iter().flat_map(|&direction| [(direction, 1), (direction, -1)])
    }

    /// The cells one step from `cell`, in every direction in which lines run. Where a board
    /// wraps round an axis of one or two cells, a cell may come up more than once.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.ways().filter_map(move |(direction, sign)| self.step(cell, direction, sign))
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

/// Setting the scene in a test. These panic on a name that is not on the board.
impl Board {
    /// An empty board with one to four axes, on which diagonals count.
    pub fn empty(size: &[u32]) -> Board {
        let steps = |code: i32| {
            std::array::from_fn(
                |axis| if axis < size.len() { code / 3i32.pow(axis as u32) % 3 - 1 } else { 0 },
            )
        };
        let forwards = |steps: &[i32; 4]| *steps > [0; 4];
        let directions =
            (0..3i32.pow(size.len() as u32)).map(steps).filter(forwards).map(Direction).collect();
        Board {
            geometry: Arc::new(Geometry { size: size.into(), wrap: false, directions }),
            contents: vec![Content::Empty; size.iter().product::<u32>() as usize],
        }
    }

    /// A flat board from a picture, top row first, such as `"XO./.X./..#"`. White space also
    /// separates rows, and any other character is an empty cell.
    #[track_caller]
    pub fn from_rows(rows: &str) -> Board {
        let rows: Vec<&str> = rows.split_whitespace().flat_map(|row| row.split('/')).collect();
        let width = rows[0].chars().count();
        assert!(rows.iter().all(|row| row.chars().count() == width), "the rows differ in length");
        let content = |letter| match letter {
            'X' => Content::Mark(Mark::X),
            'O' => Content::Mark(Mark::O),
            'Y' => Content::Mark(Mark::Y),
            'Z' => Content::Mark(Mark::Z),
            '#' => Content::Blocked,
            _ => Content::Empty,
        };
        let contents = rows.iter().rev().flat_map(|row| row.chars()).map(content).collect();
        Board { contents, ..Board::empty(&[width as u32, rows.len() as u32]) }
    }

    /// The same board, with lines continuing across opposite edges.
    pub fn wrapped(mut self) -> Board {
        Arc::make_mut(&mut self.geometry).wrap = true;
        self
    }

    /// The same board, with `mark` on the cells named in `names`.
    #[track_caller]
    pub fn with(mut self, mark: Mark, names: &str) -> Board {
        for cell in self.named(names) {
            self.set(cell, Content::Mark(mark));
        }
        self
    }

    /// The cells whose names are separated by spaces in `names`.
    #[track_caller]
    pub fn named(&self, names: &str) -> Vec<Cell> {
        let cell = |name| self.cell(name).unwrap_or_else(|| panic!("{name} is not on the board"));
        names.split_whitespace().map(cell).collect()
    }

    /// A move to the cell with this name, in a game where the seats play X, O, Y and Z.
    #[track_caller]
    pub fn placement(&self, mark: Mark, name: &str) -> Placement {
        Placement { seat: Seat::from_index(mark as usize), mark, cell: self.named(name)[0], origin: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_axis_adds_its_diagonals() {
        let counts = [1, 2, 3, 4].map(|axes| Board::empty(&[3; 4][..axes]).directions().len());
        assert_eq!(counts, [1, 4, 13, 40]);
    }

    #[test]
    fn a_picture_has_its_first_row_at_the_top() {
        assert_eq!(
            Board::from_rows("X../..O"),
            Board::empty(&[3, 2]).with(Mark::X, "a2").with(Mark::O, "c1")
        );
    }

    #[test]
    fn names_give_the_outermost_axis_first() {
        let board = Board::empty(&[2, 2, 2, 3]);
        assert_eq!(board.name(Cell(21)), "3:2:b1");
    }

    #[test]
    fn a_corner_has_three_neighbours_unless_the_board_wraps() {
        let board = Board::empty(&[4, 4]);
        assert_eq!(board.neighbours(Cell(0)).count(), 3);
        assert_eq!(board.wrapped().neighbours(Cell(0)).count(), 8);
    }

    #[test]
    fn only_a_straight_run_clear_of_the_edges_has_cells_beyond_it() {
        let board = Board::empty(&[5, 5]);
        let beyond = |run| board.beyond(&board.named(run)).map(|ends| ends.map(|end| board.name(end)));
        assert_eq!(beyond("d2 c3 b4").unwrap(), ["e1", "a5"]);
        assert_eq!(beyond("a1 b2 c3"), None);
        assert_eq!(beyond("b2 c2 c3"), None);
    }
}
