//! A board that knows, for each empty cell and each player, what a mark there would threaten.

use noughts_core::engine::{Cell, Topology};
use smallvec::SmallVec;

use super::pattern::{Patterns, Shape};

/// What a mark would make, over all directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    #[default]
    Nothing,
    TwoTwos,
    Three,
    /// An open three, and the makings of another threat.
    ThreeAndMore,
    TwoThrees,
    Four,
    FourAndMore,
    FourAndThree,
    /// An open four, or two fours: only a line can answer it.
    Unstoppable,
    Line,
}

/// What a cell is worth to a player: so much for the shape in each direction, and more for a threat.
const SHAPE_VALUES: [i32; 9] = [0, 1, 3, 12, 16, 64, 64, 300, 300];
const THREAT_VALUES: [i32; 10] = [0, 12, 0, 40, 220, 0, 60, 300, 300, 300];
/// Bits for each shape's count of directions.
const COUNT_BITS: u32 = 7;

pub(super) type Cells = SmallVec<[usize; 32]>;

/// What a cell holds. The players are 0, who moves first here, and 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Nothing,
    Mark(usize),
    Wall,
}

#[derive(Clone, Copy, Default)]
struct Outlook {
    /// How many directions have each shape.
    counts: u64,
    shapes_value: i32,
    threat: Threat,
}

#[derive(Clone, Copy)]
struct Neighbour {
    cell: u32,
    /// Its index in `rays`, for the direction that joins the two.
    ray: u32,
    /// The bit that stands for the first cell in this one's arrangement.
    bit: u32,
}

pub(super) struct Board {
    patterns: Patterns,
    directions: usize,
    is_empty: Vec<bool>,
    neighbours: Vec<Box<[Neighbour]>>,
    /// For each cell and direction, each player's arrangement and its shape. A filled cell's are
    /// left as they were, which is right again by the time that its mark is taken back.
    rays: Vec<[(u32, Shape); 2]>,
    outlooks: Vec<[Outlook; 2]>,
    threat_counts: [[u32; 10]; 2],
    totals: [i32; 2],
    /// A bit for each cell where the player makes a four or better.
    forcing: [Vec<u64>; 2],
    pub(super) mover: usize,
    pub(super) hash: u64,
}

impl Outlook {
    #[inline]
    fn value(&self) -> i32 {
        self.shapes_value + THREAT_VALUES[self.threat as usize]
    }

    #[inline]
    fn change(&mut self, from: Shape, to: Shape) {
        self.counts = self.counts + (1 << (COUNT_BITS * to as u32)) - (1 << (COUNT_BITS * from as u32));
        self.shapes_value += SHAPE_VALUES[to as usize] - SHAPE_VALUES[from as usize];
        let count = |shape: Shape| self.counts >> (COUNT_BITS * shape as u32) & ((1 << COUNT_BITS) - 1);
        let (fours, threes, more) =
            (count(Shape::Four), count(Shape::OpenThree), count(Shape::Three) + count(Shape::OpenTwo));
        self.threat = match (fours, threes, more) {
            _ if count(Shape::Line) > 0 => Threat::Line,
            _ if count(Shape::OpenFour) > 0 => Threat::Unstoppable,
            (2.., ..) => Threat::Unstoppable,
            (1, 1.., _) => Threat::FourAndThree,
            (1, _, 1..) => Threat::FourAndMore,
            (1, ..) => Threat::Four,
            (_, 2.., _) => Threat::TwoThrees,
            (_, 1, 1..) => Threat::ThreeAndMore,
            (_, 1, _) => Threat::Three,
            (.., 2..) => Threat::TwoTwos,
            _ => Threat::Nothing,
        };
    }
}

impl Board {
    pub(super) fn new(topology: &Topology, mut patterns: Patterns, holds: impl Fn(Cell) -> Holds) -> Board {
        let count = topology.cell_count();
        let directions = topology.directions().len();
        let reach = patterns.reach;
        let mut neighbours = vec![Vec::new(); count];
        let mut rays = Vec::with_capacity(count * directions);
        let mut outlooks = vec![[Outlook { counts: directions as u64, ..Outlook::default() }; 2]; count];
        for (cell, direction) in
            topology.cells().flat_map(|cell| (0..directions).map(move |direction| (cell, direction)))
        {
            let mut arrangements = [0; 2];
            for backwards in [false, true] {
                let mut at = Some(cell);
                for distance in 0..reach {
                    let bit = 1 << if backwards { reach - 1 - distance } else { reach + distance };
                    at = at.and_then(|at| topology.step(at, direction, backwards)).filter(|&at| at != cell);
                    if let Some(at) = at {
                        neighbours[at.index()].push(Neighbour {
                            cell: cell.index() as u32,
                            ray: rays.len() as u32,
                            bit,
                        });
                    }
                    for (player, arrangement) in arrangements.iter_mut().enumerate() {
                        *arrangement |= match at.map_or(Holds::Wall, &holds) {
                            Holds::Nothing => 0,
                            held if held == Holds::Mark(player) => bit,
                            _ => patterns.spoilt(bit),
                        };
                    }
                }
            }
            let ray = arrangements.map(|arrangement| (arrangement, patterns.shape(arrangement)));
            (0..2).for_each(|player| outlooks[cell.index()][player].change(Shape::Nothing, ray[player].1));
            rays.push(ray);
        }
        let mut board = Board {
            patterns,
            directions,
            is_empty: topology.cells().map(|cell| holds(cell) == Holds::Nothing).collect(),
            neighbours: neighbours.into_iter().map(Vec::into_boxed_slice).collect(),
            rays,
            outlooks,
            threat_counts: [[0; 10]; 2],
            totals: [0; 2],
            forcing: std::array::from_fn(|_| vec![0; count.div_ceil(64)]),
            mover: 0,
            hash: 0,
        };
        for cell in board.empty_cells().collect::<Vec<_>>() {
            (0..2).for_each(|player| board.tally::<true>(cell, player));
        }
        board
    }

    /// Adds a cell's outlook to the player's totals, or takes it out.
    #[inline]
    fn tally<const ADD: bool>(&mut self, cell: usize, player: usize) {
        let outlook = &self.outlooks[cell][player];
        let count = &mut self.threat_counts[player][outlook.threat as usize];
        *count = if ADD { *count + 1 } else { *count - 1 };
        self.totals[player] += if ADD { outlook.value() } else { -outlook.value() };
        self.forcing[player][cell / 64] ^= u64::from(outlook.threat >= Threat::Four) << (cell % 64);
    }

    pub(super) fn play(&mut self, cell: usize) {
        (0..2).for_each(|player| self.tally::<false>(cell, player));
        self.is_empty[cell] = false;
        self.toggle(cell);
        self.mover ^= 1;
    }

    /// Takes back the last mark, which is on `cell`.
    pub(super) fn undo(&mut self, cell: usize) {
        self.mover ^= 1;
        self.toggle(cell);
        self.is_empty[cell] = true;
        (0..2).for_each(|player| self.tally::<true>(cell, player));
    }

    fn toggle(&mut self, cell: usize) {
        let noise = ((2 * cell + self.mover + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.hash ^= (noise ^ noise >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let neighbours = std::mem::take(&mut self.neighbours[cell]);
        for &Neighbour { cell, ray, bit } in &neighbours {
            if !self.is_empty[cell as usize] {
                continue;
            }
            for (player, bit) in [(self.mover, bit), (self.mover ^ 1, self.patterns.spoilt(bit))] {
                let (arrangement, before) = self.rays[ray as usize][player];
                let after = self.patterns.shape(arrangement ^ bit);
                self.rays[ray as usize][player] = (arrangement ^ bit, after);
                if after != before {
                    self.tally::<false>(cell as usize, player);
                    self.outlooks[cell as usize][player].change(before, after);
                    self.tally::<true>(cell as usize, player);
                }
            }
        }
        self.neighbours[cell] = neighbours;
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = usize> {
        self.is_empty.iter().enumerate().filter(|(_, is_empty)| **is_empty).map(|(cell, _)| cell)
    }

    /// The empty cells that share a possible line with `cell`.
    pub(super) fn empty_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.neighbours[cell]
            .iter()
            .map(|neighbour| neighbour.cell as usize)
            .filter(|&cell| self.is_empty[cell])
    }

    /// The cells where `player` makes at least `least`, which is a four or better.
    pub(super) fn forcing_cells(&self, player: usize, least: Threat) -> impl Iterator<Item = usize> {
        let cells = self.forcing[player].iter().enumerate().flat_map(|(word, &bits)| {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).map(move |bits| word * 64 + bits.trailing_zeros() as usize)
        });
        cells.filter(move |&cell| self.threat(cell, player) >= least)
    }

    #[inline]
    pub(super) fn threat(&self, cell: usize, player: usize) -> Threat {
        self.outlooks[cell][player].threat
    }

    /// The number of cells where `player` makes exactly this threat.
    #[inline]
    pub(super) fn count(&self, player: usize, threat: Threat) -> u32 {
        self.threat_counts[player][threat as usize]
    }

    /// How much a cell matters to the player to move, for attack and defence together.
    #[inline]
    pub(super) fn promise(&self, cell: usize) -> i32 {
        let [own, other] = [self.mover, self.mover ^ 1].map(|player| self.outlooks[cell][player].value());
        3 * own + 2 * other
    }

    /// For the player to move, whose chances count for more because they come first.
    #[inline]
    pub(super) fn evaluate(&self) -> i32 {
        self.totals[self.mover] * 5 / 4 - self.totals[self.mover ^ 1]
    }

    /// When the other player threatens an unstoppable move: the cells that spoil every such move,
    /// and the mover's own fours, which put the question off.
    pub(super) fn defences(&mut self) -> Cells {
        let attacker = self.mover ^ 1;
        let mut defences: Option<Cells> = None;
        for danger in self.forcing_cells(attacker, Threat::Unstoppable).collect::<Cells>() {
            let mut spoilers = Cells::from_slice(&[danger]);
            for &Neighbour { cell, ray, bit } in
                self.neighbours[danger].iter().filter(|neighbour| self.is_empty[neighbour.cell as usize])
            {
                let (arrangement, shape) =
                    self.rays[danger * self.directions + ray as usize % self.directions][attacker];
                // Each of two neighbours sees the other in the mirrored place.
                let mirrored = bit.reverse_bits() >> (32 - 2 * self.patterns.reach);
                if shape >= Shape::Four
                    && self.patterns.shape(arrangement | self.patterns.spoilt(mirrored)) < shape
                {
                    spoilers.push(cell as usize);
                }
            }
            spoilers.retain(|cell| defences.as_ref().is_none_or(|earlier| earlier.contains(cell)));
            defences = Some(spoilers);
        }
        let mut defences = defences.unwrap_or_default();
        defences.retain(|cell| self.threat(*cell, self.mover) < Threat::Four);
        defences.extend(self.forcing_cells(self.mover, Threat::Four));
        defences
    }
}
