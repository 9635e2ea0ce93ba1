//! The shape of the board: its cells, their names, and the steps between them.

use crate::notation::{column_name, parse_point, parse_square, square_name};

/// The furthest that a coordinate of an unbounded board goes, so that a move fits in 64 bits.
pub(super) const FURTHEST: i64 = 1_000_000_000;
const COORDINATE_BITS: u32 = 31;
const BIAS: i64 = 1 << (COORDINATE_BITS - 1);
const OFF_BOARD: u16 = u16::MAX;

/// A cell: an index on a bounded board, and two packed coordinates on an unbounded one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u64);

impl Cell {
    /// The cell of a bounded board with this index. The first axis varies fastest.
    pub const fn from_index(index: usize) -> Cell {
        Cell(index as u64)
    }

    /// The index of a cell of a bounded board.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell of an unbounded board at these coordinates, if they are within reach.
    pub fn at(x: i64, y: i64) -> Option<Cell> {
        let within_reach = |coordinate| (-FURTHEST..=FURTHEST).contains(&coordinate);
        (within_reach(x) && within_reach(y))
            .then(|| Cell((((y + BIAS) << COORDINATE_BITS) | (x + BIAS)) as u64))
    }

    /// The coordinates of a cell of an unbounded board.
    pub fn point(self) -> (i64, i64) {
        let packed = self.0 as i64;
        ((packed & ((1 << COORDINATE_BITS) - 1)) - BIAS, (packed >> COORDINATE_BITS) - BIAS)
    }
}

/// A step along each of four axes.
pub type Direction = [i8; 4];

/// Why some text names no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BadCell {
    Unreadable,
    OffBoard,
}

/// The cells of one or more equal boards.
#[derive(Clone, Debug)]
pub struct Geometry {
    axes: Vec<usize>,
    boards: usize,
    per_board: usize,
    wrap: bool,
    /// Those in which lines run.
    directions: Vec<Direction>,
    all_directions: Vec<Direction>,
    /// For each cell and direction, the next cell forwards and backwards.
    steps: Vec<[u16; 2]>,
}

impl Geometry {
    /// With no axes, the board is an unbounded plane.
    pub(super) fn new(axes: Vec<usize>, boards: usize, wrap: bool, diagonals: bool) -> Geometry {
        let per_board = if axes.is_empty() { 0 } else { axes.iter().product() };
        let mut geometry = Geometry {
            axes,
            boards,
            per_board,
            wrap,
            directions: Vec::new(),
            all_directions: Vec::new(),
            steps: Vec::new(),
        };
        geometry.all_directions = geometry.find_directions();
        geometry.directions = geometry.all_directions.clone();
        geometry.directions.retain(|&direction| diagonals || !is_diagonal(direction));
        geometry.steps = geometry.tabulate_steps();
        geometry
    }

    /// There can be millions of steps, so each is a sum of moves along one axis, found once a cell.
    fn tabulate_steps(&self) -> Vec<[u16; 2]> {
        /// One such term takes the sum of a step below 0.
        const PAST_EDGE: i64 = -(1 << 32);
        let mut steps = Vec::with_capacity(self.cell_count() * self.directions.len());
        for cell in self.cells() {
            // For each axis, how the index changes with a step of -1, 0 and 1.
            let mut changes = [[0; 3]; 4];
            let mut stride = 1;
            for (axis, at) in self.coordinates(cell).into_iter().enumerate() {
                let last = self.length(axis) - 1;
                let across = last as i64 * stride;
                let over_edge = |change| if self.wrap { change } else { PAST_EDGE };
                changes[axis][0] = if at > 0 { -stride } else { over_edge(across) };
                changes[axis][2] = if at < last { stride } else { over_edge(-across) };
                stride += across;
            }
            for direction in &self.directions {
                let step = |sign: i8| {
                    let change: i64 =
                        (0..4).map(|axis| changes[axis][(1 + sign * direction[axis]) as usize]).sum();
                    u16::try_from(cell.0 as i64 + change).unwrap_or(OFF_BOARD)
                };
                steps.push([step(1), step(-1)]);
            }
        }
        steps
    }

    /// One of each opposite pair of directions, diagonals included.
    pub(super) fn all_directions(&self) -> &[Direction] {
        &self.all_directions
    }

    /// The cells one step from `cell` in any direction, in order.
    pub(super) fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let steps = self.all_directions.iter().flat_map(|&direction| [(direction, 1), (direction, -1)]);
        let mut cells: Vec<Cell> =
            steps.filter_map(|(direction, sign)| self.offset(cell, direction, sign)).collect();
        cells.sort_unstable();
        cells
    }

    /// On short wrapping axes, different steps can land on the same cell; those count once.
    fn find_directions(&self) -> Vec<Direction> {
        let lengths = if self.is_unbounded() { &[usize::MAX; 2][..] } else { &self.axes };
        let landing = |direction: Direction, sign: i8| -> Direction {
            let is_ring_of_two = |axis| self.wrap && lengths.get(axis) == Some(&2);
            std::array::from_fn(|axis| {
                if is_ring_of_two(axis) { direction[axis].abs() } else { direction[axis] * sign }
            })
        };
        let mut found: Vec<Direction> = Vec::new();
        for code in 1..3usize.pow(lengths.len() as u32) {
            let direction: Direction =
                std::array::from_fn(|axis| [0, 1, -1][code / 3usize.pow(axis as u32) % 3]);
            let has_room = lengths.iter().zip(direction).all(|(&length, step)| step == 0 || length > 1);
            let is_new = |&other: &Direction| {
                [1, -1].iter().all(|&sign| landing(other, sign) != landing(direction, 1))
            };
            if has_room && found.iter().all(is_new) {
                found.push(direction);
            }
        }
        found
    }

    /// Whether the board is a plane with no edges.
    pub fn is_unbounded(&self) -> bool {
        self.axes.is_empty()
    }

    /// The length of each axis of one board. Empty if unbounded.
    pub fn axes(&self) -> &[usize] {
        &self.axes
    }

    /// The number of cells on all boards. 0 if unbounded.
    pub fn cell_count(&self) -> usize {
        self.per_board * self.boards
    }

    /// The directions in which lines run, one of each opposite pair.
    pub fn directions(&self) -> &[Direction] {
        &self.directions
    }

    /// Every cell of a bounded board.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.cell_count()).map(Cell::from_index)
    }

    /// The next cell along the direction with this index.
    #[inline]
    pub fn step(&self, cell: Cell, direction: usize, backwards: bool) -> Option<Cell> {
        if self.is_unbounded() {
            return self.offset(cell, self.directions[direction], if backwards { -1 } else { 1 });
        }
        let next = self.steps[cell.index() * self.directions.len() + direction][usize::from(backwards)];
        (next != OFF_BOARD).then_some(Cell(next.into()))
    }

    /// The cell that lies `steps` away in any direction, whether or not lines run that way.
    pub(super) fn offset(&self, cell: Cell, direction: Direction, steps: i64) -> Option<Cell> {
        let moved = |from: i64, axis: usize| from + i64::from(direction[axis]) * steps;
        if self.is_unbounded() {
            let (x, y) = cell.point();
            return Cell::at(moved(x, 0), moved(y, 1));
        }
        let mut place = self.coordinates(cell);
        for (axis, &length) in self.axes.iter().enumerate() {
            let to = moved(place[axis] as i64, axis);
            if !self.wrap && !(0..length as i64).contains(&to) {
                return None;
            }
            place[axis] = to.rem_euclid(length as i64) as usize;
        }
        Some(self.cell_at(self.board_of(cell), place))
    }

    pub(super) fn coordinates(&self, cell: Cell) -> [usize; 4] {
        let mut rest = cell.index();
        std::array::from_fn(|axis| {
            let length = self.length(axis);
            let coordinate = rest % length;
            rest /= length;
            coordinate
        })
    }

    pub(super) fn cell_at(&self, board: usize, place: [usize; 4]) -> Cell {
        Cell::from_index((0..4).rev().fold(board, |index, axis| index * self.length(axis) + place[axis]))
    }

    pub(super) fn length(&self, axis: usize) -> usize {
        self.axes.get(axis).copied().unwrap_or(1)
    }

    pub(super) fn boards(&self) -> usize {
        self.boards
    }

    pub(super) fn per_board(&self) -> usize {
        self.per_board
    }

    #[inline]
    pub(super) fn board_of(&self, cell: Cell) -> usize {
        if self.boards == 1 { 0 } else { cell.index() / self.per_board }
    }

    /// The cells that share all but the last coordinate with `cell`, from the bottom up.
    pub(super) fn column(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let height = self.axes.last().copied().unwrap_or(1);
        let floor = self.per_board / height;
        let foot = self.board_of(cell) * self.per_board + cell.index() % floor;
        (0..height).map(move |level| Cell::from_index(foot + level * floor))
    }

    /// The bottom cell of every column.
    pub(super) fn feet(&self) -> impl Iterator<Item = Cell> + use<> {
        let (per_board, floor) = (self.per_board, self.per_board / self.axes.last().copied().unwrap_or(1));
        (0..self.boards)
            .flat_map(move |board| (0..floor).map(move |at| Cell::from_index(board * per_board + at)))
    }

    /// The most cells that a straight run can have.
    pub(super) fn longest_run(&self) -> usize {
        if self.is_unbounded() {
            return usize::MAX;
        }
        let run = |direction: &Direction| {
            let lengths =
                self.axes.iter().zip(direction).filter(|(_, step)| **step != 0).map(|(&length, _)| length);
            if self.wrap { lengths.fold(1, least_common_multiple) } else { lengths.min().unwrap_or(1) }
        };
        self.directions.iter().map(run).max().unwrap_or(1)
    }

    /// The numbers that come before a cell's column and row, outermost first, from 0.
    pub(super) fn prefix(&self, cell: Cell) -> impl Iterator<Item = (&'static str, usize)> {
        let place = self.coordinates(cell);
        let parts = [
            (self.boards > 1, "board", self.board_of(cell)),
            (self.axes.len() > 3, "block", place[3]),
            (self.axes.len() > 2, "layer", place[2]),
        ];
        parts.into_iter().filter(|part| part.0).map(|(_, word, index)| (word, index))
    }

    pub(super) fn prefix_text(&self, cell: Cell) -> String {
        let mut text = String::new();
        for (_, index) in self.prefix(cell) {
            text += &(index + 1).to_string();
            text.push(':');
        }
        text
    }

    /// The name of a cell, such as `b2`, `2:b2` or `-3,2`.
    pub fn name(&self, cell: Cell) -> String {
        if self.is_unbounded() {
            let (x, y) = cell.point();
            return format!("{x},{y}");
        }
        let [column, row, ..] = self.coordinates(cell);
        self.prefix_text(cell) + &square_name(column, row)
    }

    pub(super) fn parse(&self, name: &str) -> Result<Cell, BadCell> {
        if self.is_unbounded() {
            let (x, y) = parse_point(name).ok_or(BadCell::Unreadable)?;
            return Cell::at(x, y).ok_or(BadCell::OffBoard);
        }
        let mut parts = name.rsplit(':').map(str::trim);
        let (column, row) = parts.next().and_then(parse_square).ok_or(BadCell::Unreadable)?;
        let mut place = [column, row, 0, 0, 0];
        for axis in (2..self.axes.len()).chain((self.boards > 1).then_some(4)) {
            let number = parts.next().and_then(|part| part.parse::<u32>().ok()).ok_or(BadCell::Unreadable)?;
            place[axis] = i64::from(number) - 1;
        }
        if parts.next().is_some() {
            return Err(BadCell::Unreadable);
        }
        let length = |axis| if axis == 4 { self.boards } else { self.length(axis) };
        if place.iter().enumerate().any(|(axis, &at)| !(0..length(axis) as i64).contains(&at)) {
            return Err(BadCell::OffBoard);
        }
        Ok(self.cell_at(place[4] as usize, std::array::from_fn(|axis| place[axis] as usize)))
    }

    /// A cell near the middle, to show how cells are written.
    pub(super) fn example(&self) -> String {
        if self.is_unbounded() {
            return "-3,2".into();
        }
        self.name(self.cell_at(0, std::array::from_fn(|axis| self.length(axis) / 2)))
    }

    /// Which names are on the board, such as "a1 to c3".
    pub(super) fn extent(&self) -> String {
        match self.cell_count() {
            0 => format!("-{FURTHEST} to {FURTHEST} each way"),
            count => format!("{} to {}", self.name(Cell(0)), self.name(Cell::from_index(count - 1))),
        }
    }

    pub(super) fn last_column(&self) -> String {
        column_name(self.length(0) - 1)
    }
}

pub(super) fn is_diagonal(direction: Direction) -> bool {
    direction.iter().filter(|&&step| step != 0).count() > 1
}

fn least_common_multiple(a: usize, b: usize) -> usize {
    (1..=b).map(|times| a * times).find(|multiple| multiple % b == 0).unwrap_or(a * b)
}
