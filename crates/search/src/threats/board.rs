//! A board that knows, for each empty cell and each player, what a mark there would threaten.

use std::sync::Arc;

use smallvec::SmallVec;

use super::model::Sums;
use super::neighbours::Neighbours;
use super::outlook::{DIRECTIONS, OF_SHAPES, Outlook, Threat};
use super::pattern::Shape;
use crate::bitboard::cells;

pub(super) type Cells = SmallVec<[usize; 16]>;

/// The outlooks are searched this many at a time, which the compiler turns into vector instructions.
const CHUNK: usize = 32;
/// The bits for each count of cells. Only a four or better is counted.
const COUNT_BITS: usize = 12;
/// What one cell adds to the counts, by the number of its threat.
const COUNT_UNITS: [u64; 16] = {
    let mut units = [0; 16];
    let mut threat = Threat::Four as usize;
    while threat <= Threat::Line as usize {
        units[threat] = 1 << (COUNT_BITS * (threat - Threat::Four as usize));
        threat += 1;
    }
    units
};
/// Sets a position's hash apart from that of the same marks with the other player to move.
const TURN_CODE: u128 = u128::MAX / 7;

/// What a cell holds. The players are the sides, 0 and 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Nothing,
    Mark(usize),
    Wall,
}

/// An empty cell that builds on someone's mark.
#[derive(Clone, Copy)]
pub(crate) struct Lively {
    pub(super) cell: u16,
    /// The outlook of the player to move, and then the other's.
    pub(super) outlooks: [Outlook; 2],
}

/// What a move changed about one cell.
#[derive(Clone, Copy)]
pub(super) struct Change {
    cell: u16,
    /// As they were.
    shapes: [u16; 2],
    /// Each player's outlook before the move, and after it.
    pub(super) before: [Outlook; 2],
    pub(super) after: [Outlook; 2],
}

/// A move or a pass, and how to take it back.
#[derive(Clone, Copy)]
struct Played {
    cell: Option<usize>,
    counts: [u64; 2],
    /// Where its changes begin.
    first_change: usize,
}

/// The two players' shapes on one cell, four bits for each of four directions.
#[derive(Clone, Copy)]
struct Spot {
    /// A filled cell's are left as they were, which is right again by the time that its mark is taken back.
    shapes: [u16; 2],
    is_empty: bool,
}

#[derive(Clone)]
pub(super) struct Board {
    neighbours: Arc<Neighbours>,
    outlook_of: &'static [Outlook; 1 << 16],
    /// For each cell and direction, the arrangement of its neighbours.
    rays: Vec<u32>,
    spots: Vec<Spot>,
    /// For each player, the outlook of each cell. There are whole chunks of them.
    outlooks: [Vec<Outlook>; 2],
    /// For each player, how many cells have each threat.
    counts: [u64; 2],
    played: Vec<Played>,
    changes: Vec<Change>,
    /// Room for the neighbours whose shapes a move changes, with their new ones.
    touched: Vec<(u16, [u16; 2])>,
    /// The model's sums before the first move that was played, and after each, as far as they have been needed.
    pub(super) sums: Vec<Sums>,
    /// The last two moves before the first that was played, the later one first.
    pub(super) earlier: [Option<usize>; 2],
    pub(super) mover: usize,
    pub(super) hash: u128,
}

impl Board {
    pub(super) fn new(neighbours: Arc<Neighbours>, mover: usize, holds: impl Fn(usize) -> Holds) -> Board {
        let count = neighbours.cell_count();
        let most_neighbours = (0..count).map(|cell| neighbours.of(cell).len()).max().unwrap_or(0);
        let mut board = Board {
            outlook_of: &OF_SHAPES,
            rays: neighbours.edges.clone(),
            spots: vec![Spot { shapes: [0; 2], is_empty: false }; count],
            outlooks: [(); 2].map(|()| vec![Outlook::NOTHING; count.next_multiple_of(CHUNK)]),
            counts: [0; 2],
            played: Vec::new(),
            changes: Vec::new(),
            touched: vec![(0, [0; 2]); most_neighbours + 1],
            sums: Vec::new(),
            earlier: [None; 2],
            mover,
            hash: TURN_CODE * mover as u128,
            neighbours: neighbours.clone(),
        };
        for (cell, player) in (0..count).flat_map(|cell| [(cell, 0), (cell, 1)]) {
            if holds(cell) == Holds::Mark(player) || holds(cell) == Holds::Wall {
                board.hash ^= neighbours.codes[cell][player];
                for neighbour in neighbours.of(cell) {
                    board.rays[neighbour.ray as usize] |= neighbour.bits[player];
                }
            }
        }
        for cell in (0..count).filter(|&cell| holds(cell) == Holds::Nothing) {
            let shapes = best_shapes(&neighbours, &board.rays, cell);
            board.spots[cell] = Spot { shapes, is_empty: true };
            for (player, shapes) in shapes.into_iter().enumerate() {
                let outlook = board.outlook_of[usize::from(shapes)];
                board.outlooks[player][cell] = outlook;
                board.counts[player] += COUNT_UNITS[outlook.threat_number()];
            }
        }
        board
    }

    pub(super) fn play(&mut self, cell: usize) {
        self.played.push(Played { cell: Some(cell), counts: self.counts, first_change: self.changes.len() });
        self.spots[cell].is_empty = false;
        let count = match self.neighbours.is_flat {
            true => self.touch_neighbours(cell),
            false => self.touch_tangled_neighbours(cell),
        };
        self.touched[count] = (cell as u16, [0; 2]);

        let spots = &mut self.spots[..];
        let [first, second] = &mut self.outlooks;
        let (first, second) = (&mut first[..spots.len()], &mut second[..spots.len()]);
        let outlook_of = self.outlook_of;
        let mut counts = self.counts;
        self.changes.reserve(count + 1);
        for &(cell, shapes) in &self.touched[..=count] {
            let index = usize::from(cell);
            let before = [first[index], second[index]];
            let after = [outlook_of[usize::from(shapes[0])], outlook_of[usize::from(shapes[1])]];
            self.changes.push(Change { cell, shapes: spots[index].shapes, before, after });
            spots[index].shapes = shapes;
            first[index] = after[0];
            second[index] = after[1];
            for player in 0..2 {
                counts[player] += COUNT_UNITS[after[player].threat_number()];
                counts[player] -= COUNT_UNITS[before[player].threat_number()];
            }
        }
        self.counts = counts;
        self.hash ^= self.neighbours.codes[cell][self.mover];
        self.change_turn();
    }

    /// Shows the mover's mark on `cell` to its neighbours, and returns how many it has put in `touched`.
    /// The search spends most of its time here, so the loop has no branch that is hard to guess.
    #[inline]
    fn touch_neighbours(&mut self, cell: usize) -> usize {
        let (rays, spots, touched) = (&mut self.rays[..], &self.spots[..], &mut self.touched[..]);
        let patterns = self.neighbours.patterns;
        let mover = self.mover % 2;
        let mut count = 0;
        for neighbour in self.neighbours.of(cell) {
            let ray = &mut rays[neighbour.ray as usize];
            *ray ^= neighbour.bits[mover];
            let both = u32::from(patterns.both_shapes(*ray));
            let spot = spots[usize::from(neighbour.cell)];
            // Both players' shapes are done at once, in the two halves of a word.
            let before = u32::from(spot.shapes[0]) | u32::from(spot.shapes[1]) << 16;
            let in_every_direction = ((both | both << 12) & 0x000f_000f) * 0x1111;
            let difference = (before ^ in_every_direction) & neighbour.direction_bits;
            let after = before ^ difference;
            touched[count] = (neighbour.cell, [after as u16, (after >> 16) as u16]);
            count += usize::from(spot.is_empty & (difference != 0));
        }
        count
    }

    /// The same for a board with more directions, or on which two cells can see each other twice.
    fn touch_tangled_neighbours(&mut self, cell: usize) -> usize {
        for neighbour in self.neighbours.of(cell) {
            self.rays[neighbour.ray as usize] ^= neighbour.bits[self.mover];
        }
        let mut count = 0;
        for neighbour in self.neighbours.of(cell) {
            let near = usize::from(neighbour.cell);
            if self.spots[near].is_empty {
                self.touched[count] = (neighbour.cell, best_shapes(&self.neighbours, &self.rays, near));
                count += 1;
            }
        }
        count
    }

    /// Lets the other player move twice.
    pub(super) fn pass(&mut self) {
        self.played.push(Played { cell: None, counts: self.counts, first_change: self.changes.len() });
        self.change_turn();
    }

    /// Takes back the last move or pass, and returns its cell.
    pub(super) fn undo(&mut self) -> Option<usize> {
        let Played { cell, counts, first_change } = self.played.pop()?;
        self.sums.truncate(self.played.len() + 1);
        self.counts = counts;
        self.change_turn();
        let cell = cell?;
        let (rays, spots) = (&mut self.rays[..], &mut self.spots[..]);
        let [first, second] = &mut self.outlooks;
        let (first, second) = (&mut first[..spots.len()], &mut second[..spots.len()]);
        let mover = self.mover % 2;
        for neighbour in self.neighbours.of(cell) {
            rays[neighbour.ray as usize] ^= neighbour.bits[mover];
        }
        // Backwards, since round a ring one cell can have changed twice.
        for change in self.changes[first_change..].iter().rev() {
            let index = usize::from(change.cell);
            spots[index].shapes = change.shapes;
            first[index] = change.before[0];
            second[index] = change.before[1];
        }
        self.changes.truncate(first_change);
        spots[cell].is_empty = true;
        self.hash ^= self.neighbours.codes[cell][mover];
        Some(cell)
    }

    /// What the move with this index changed.
    #[inline(always)]
    pub(super) fn changes_of(&self, index: usize) -> &[Change] {
        let end = self.played.get(index + 1).map_or(self.changes.len(), |next| next.first_change);
        &self.changes[self.played[index].first_change..end]
    }

    /// Each player's outlook on every cell.
    #[inline(always)]
    pub(super) fn outlooks(&self) -> impl Iterator<Item = [Outlook; 2]> {
        self.outlooks[0].iter().zip(&self.outlooks[1]).map(|(&first, &second)| [first, second])
    }

    fn change_turn(&mut self) {
        self.mover ^= 1;
        self.hash ^= TURN_CODE;
    }

    /// How many moves can be taken back.
    pub(super) fn depth(&self) -> usize {
        self.played.len()
    }

    /// The last two moves, the later one first.
    pub(super) fn last_moves(&self) -> [Option<usize>; 2] {
        let mut latest_first = self.played.iter().rev().map(|played| played.cell).chain(self.earlier);
        [latest_first.next().flatten(), latest_first.next().flatten()]
    }

    pub(super) fn neighbours(&self) -> &Neighbours {
        &self.neighbours
    }

    pub(super) fn is_empty(&self, cell: usize) -> bool {
        self.spots.get(cell).is_some_and(|spot| spot.is_empty)
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.spots.len()).filter(|&cell| self.spots[cell].is_empty)
    }

    #[inline]
    pub(super) fn as_lively(&self, cell: usize) -> Lively {
        Lively {
            cell: cell as u16,
            outlooks: [self.mover, self.mover ^ 1].map(|player| self.outlooks[player][cell]),
        }
    }

    /// Lists the lively cells in `room`.
    #[inline]
    pub(super) fn lively<'a>(&self, room: &'a mut Vec<Lively>) -> &'a [Lively] {
        let [own, other] = [self.mover, self.mover ^ 1].map(|player| &self.outlooks[player]);
        room.clear();
        let chunks = own.as_chunks::<CHUNK>().0.iter().zip(other.as_chunks::<CHUNK>().0);
        for (index, (own, other)) in chunks.enumerate() {
            for place in cells(at_least(own, Outlook::LIVELY) | at_least(other, Outlook::LIVELY)) {
                let place = place % CHUNK;
                room.push(Lively {
                    cell: (index * CHUNK + place) as u16,
                    outlooks: [own[place], other[place]],
                });
            }
        }
        room
    }

    /// The cells where `player` makes at least this threat.
    #[inline]
    pub(super) fn cells_with(&self, player: usize, least: Threat) -> Cells {
        let mut found = Cells::new();
        if least >= Threat::Four && !self.has(player, least) {
            return found;
        }
        for (index, chunk) in self.outlooks[player].as_chunks::<CHUNK>().0.iter().enumerate() {
            for place in cells(at_least(chunk, Outlook::least_with(least))) {
                found.push(index * CHUNK + place);
            }
        }
        found
    }

    /// Whether `player` makes at least this threat anywhere. It is a four or better.
    #[inline]
    pub(super) fn has(&self, player: usize, least: Threat) -> bool {
        self.counts[player] >= COUNT_UNITS[least as usize]
    }

    #[inline]
    pub(super) fn threat(&self, cell: usize, player: usize) -> Threat {
        self.outlooks[player][cell].threat()
    }

    /// Whether `player` makes a line on the empty `cell` that is known to be no overline.
    pub(super) fn makes_exact_line(&self, cell: usize, player: usize) -> bool {
        self.neighbours.patterns.sees_overlines() && self.best_shape(cell, player) == Shape::Line
    }

    pub(super) fn best_shape(&self, cell: usize, player: usize) -> Shape {
        let shape = |place: usize| usize::from(self.spots[cell].shapes[player] >> (4 * place) & 0xf);
        Shape::ALL[(0..DIRECTIONS).map(shape).max().unwrap_or(0)]
    }

    /// The cells that spoil each of the other player's `dangers`, and the mover's own fours, which put
    /// the question off.
    pub(super) fn defences(&self, dangers: &[usize]) -> Cells {
        let mut spoilers = dangers.iter().map(|&danger| self.spoilers(danger));
        let mut defences = spoilers.next().unwrap_or_default();
        for others in spoilers {
            defences.retain(|cell| others.contains(cell));
        }
        defences.retain(|cell| self.threat(*cell, self.mover) < Threat::Four);
        defences.extend(self.cells_with(self.mover, Threat::Four));
        defences
    }

    /// The cells where the mover weakens a four that the other player would make on `danger`.
    fn spoilers(&self, danger: usize) -> Cells {
        let patterns = self.neighbours.patterns;
        let attacker = self.mover ^ 1;
        let mut spoilers = Cells::from_slice(&[danger]);
        for neighbour in self.neighbours.of(danger) {
            let cell = usize::from(neighbour.cell);
            if !self.spots[cell].is_empty {
                continue;
            }
            let arrangement = self.rays[self.neighbours.ray(danger, neighbour.direction)];
            let shape = patterns.shape(arrangement, attacker);
            if shape < Shape::Four {
                continue;
            }
            // Each of two neighbours sees the other in the mirrored place.
            let mirrored = neighbour.bits[0].reverse_bits() >> (32 - 2 * patterns.reach);
            let spoilt = patterns.shape(arrangement | patterns.for_player(mirrored, self.mover), attacker);
            if spoilt < shape && !spoilers.contains(&cell) {
                spoilers.push(cell);
            }
        }
        spoilers
    }
}

/// A bit for each of the outlooks that is at least as good as `least`.
#[inline(always)]
fn at_least(outlooks: &[Outlook; CHUNK], least: Outlook) -> u64 {
    let mut flags = [0u8; CHUNK];
    for (flag, outlook) in flags.iter_mut().zip(outlooks) {
        *flag = u8::from(outlook.0 >= least.0);
    }
    // The product gathers the low bit of each byte into its top byte.
    let gathered = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, bytes| bits << 8 | gathered(bytes))
}

/// Each player's shapes on `cell`. With four directions they are in order, and with more, the best four.
fn best_shapes(neighbours: &Neighbours, rays: &[u32], cell: usize) -> [u16; 2] {
    let arrangements = &rays[neighbours.ray(cell, 0)..][..neighbours.directions];
    let mut best = [[0; DIRECTIONS]; 2];
    for (direction, &arrangement) in arrangements.iter().enumerate() {
        let both = neighbours.patterns.both_shapes(arrangement);
        for (best, mut shape) in best.iter_mut().zip([both & 0xf, both >> 4]) {
            if neighbours.directions == DIRECTIONS {
                best[direction] = shape;
                continue;
            }
            for kept in best {
                (*kept, shape) = (shape.max(*kept), shape.min(*kept));
            }
        }
    }
    best.map(|shapes| shapes.iter().rfold(0, |packed, &shape| packed << 4 | u16::from(shape)))
}
