//! Proof search on bitboards, for normal play on up to 64 cells: any axes, wrap, gravity, blocked
//! cells and extra shapes. Each shortcut says why it is sound.

mod search;

use fastrand::Rng;
use noughts_core::grid::{Action, Cell, Content, FullBoard, Grid, Position};
use noughts_core::{Rules, Seat, Seats, Status, Tally};

use self::search::Search;
use super::table::{Proof, Table};
use crate::budget::{Halt, Meter};
use crate::scene::is_normal_play;

/// With more marks than this, mirror images are too rare to look for.
const SYMMETRIC_MARKS: u32 = 8;
/// The potential of a line that needs no more marks.
const CERTAIN: u32 = 1 << 16;

pub(crate) struct Bits {
    lines: Vec<u64>,
    /// For each cell, the lines through it.
    through: Vec<Box<[u64]>>,
    /// For each cell, the one that gravity uncovers when it is filled.
    above: [u64; 64],
    /// For each cell, all the empty ones above it.
    all_above: [u64; 64],
    gravity: bool,
    /// Pairing each column's empty cells from the top down, the lower cell of each pair.
    lower: u64,
    symmetries: Vec<Vec<usize>>,
}

/// A position. Index 0 is the player to move.
#[derive(Clone, Copy)]
struct Node {
    marks: [u64; 2],
    /// The empty cells that would complete a line.
    threats: [u64; 2],
    playable: u64,
    empty: u64,
    attacking: bool,
}

fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

#[inline]
fn at_most_one(set: u64) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// The cells that each complete one of `lines` for `marks`.
#[inline]
fn completions(lines: &[u64], marks: u64) -> u64 {
    lines
        .iter()
        .map(|line| line & !marks)
        .fold(0, |found, missing| found | if at_most_one(missing) { missing } else { 0 })
}

impl Bits {
    /// The tables for `root` and all that can follow it, if these rules suit a bitboard.
    pub(crate) fn new(grid: &Grid, root: &Position) -> Option<Bits> {
        let suits = (1..=64).contains(&grid.geometry().cell_count())
            && is_normal_play(grid)
            && grid.ends_at_first_full_line();
        let table = (suits && grid.spec().end.full_board == FullBoard::Draw).then(|| grid.line_table())??;
        let lines: Vec<u64> =
            table.lines().iter().map(|line| line.iter().map(|cell| 1 << cell.index()).sum()).collect();
        let through = grid
            .geometry()
            .cells()
            .map(|cell| table.through(cell).iter().map(|&line| lines[line as usize]).collect())
            .collect();
        let (mut above, mut all_above, mut lower) = ([0u64; 64], [0; 64], 0);
        for cell in (0..grid.geometry().cell_count()).rev() {
            above[cell] = grid.uncovered_by(root, Cell::from_index(cell)).map_or(0, |next| 1 << next.index());
            all_above[cell] = cells(above[cell]).fold(above[cell], |set, next| set | all_above[next]);
            lower |= u64::from(above[cell] & !lower != 0) << cell;
        }
        Some(Bits {
            lines,
            through,
            above,
            all_above,
            gravity: grid.spec().board.gravity,
            lower,
            symmetries: grid.symmetries().into(),
        })
    }

    #[expect(clippy::too_many_arguments, reason = "the question, and the means to answer it")]
    pub(crate) fn prove(
        &self,
        grid: &Grid,
        position: &Position,
        mover: Seat,
        attacker: Seat,
        plies: u8,
        table: &mut Table,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        Search { bits: self, table, meter }.prove(self.node(grid, position, mover, attacker), plies)
    }

    /// Random games between players who take a win and avoid a loss. Under gravity, games turn on
    /// threats that wait for many moves, which uniformly random players throw away.
    pub(crate) fn careful_playouts(
        &self,
        grid: &Grid,
        position: &Position,
        mover: Seat,
        games: u32,
        random: &mut Rng,
    ) -> Tally {
        let (start, mut tally) = (self.node(grid, position, mover, mover), Tally::default());
        for _ in 0..games {
            let (mut node, mut seat) = (start, mover);
            let winners = loop {
                let safe = self.safe_moves(&node);
                match cells(safe).nth(random.u32(..safe.count_ones().max(1)) as usize) {
                    _ if node.playable == 0 => break Seats::NONE,
                    _ if node.threats[0] & node.playable != 0 => break Seats::only(seat),
                    None => break Seats::only(seat.other()),
                    Some(cell) => (node, seat) = (self.play(&node, cell), seat.other()),
                }
            };
            tally.count(Status::Over(winners), 1);
        }
        tally
    }

    fn node(&self, grid: &Grid, position: &Position, mover: Seat, attacker: Seat) -> Node {
        let holding = |content: Content| -> u64 {
            grid.geometry()
                .cells()
                .filter(|&cell| position.get(cell) == content)
                .map(|cell| 1 << cell.index())
                .sum()
        };
        let (marks, empty) = (
            [mover, mover.other()].map(|seat| holding(grid.mark(position, seat).into())),
            holding(Content::EMPTY),
        );
        let mut moves = Vec::new();
        grid.moves(position, &mut moves);
        let playable = moves
            .into_iter()
            .filter_map(|legal| Action::from(legal).target())
            .map(|cell| 1 << cell.index())
            .sum();
        Node {
            marks,
            threats: marks.map(|marks| completions(&self.lines, marks) & empty),
            playable,
            empty,
            attacking: mover == attacker,
        }
    }

    #[inline]
    fn play(&self, node: &Node, cell: usize) -> Node {
        let (marks, empty) = (node.marks[0] | 1 << cell, node.empty ^ 1 << cell);
        Node {
            marks: [node.marks[1], marks],
            threats: [
                node.threats[1] & empty,
                (node.threats[0] | completions(&self.through[cell], marks)) & empty,
            ],
            playable: node.playable ^ 1 << cell | self.above[cell],
            empty,
            attacking: !node.attacking,
        }
    }

    #[inline]
    fn key(&self, node: &Node) -> u128 {
        let mut marks = node.marks;
        if (marks[0] | marks[1]).count_ones() <= SYMMETRIC_MARKS {
            let image =
                |map: &Vec<usize>| node.marks.map(|marks| cells(marks).map(|cell| 1 << map[cell]).sum());
            marks = self.symmetries.iter().map(image).min().unwrap_or(marks);
        }
        // Each half of the key is a bijection of one input mixed with a hash of the other.
        let mix = |bits: u64| {
            let bits = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let low = mix(marks[0]
            ^ mix(marks[1].wrapping_add(1)).rotate_left(32)
            ^ if node.attacking { u64::MAX / 5 } else { 0 });
        u128::from(mix(marks[1] ^ low.rotate_left(32))) << 64 | u128::from(low)
    }

    /// The moves that do not lose at once: a threat must be blocked, and none may be uncovered.
    #[inline]
    fn safe_moves(&self, node: &Node) -> u64 {
        let forced = node.threats[1] & node.playable;
        let moves = if forced == 0 {
            node.playable
        } else if at_most_one(forced) {
            forced
        } else {
            0
        };
        if !self.gravity || node.threats[1] == 0 {
            return moves;
        }
        cells(moves).filter(|&cell| self.above[cell] & node.threats[1] == 0).map(|cell| 1 << cell).sum()
    }

    /// When every column has an even number of empty cells, the second player can always answer on
    /// top. The player to move then gets just the lower cells, and the other gets the rest.
    fn by_following(&self, node: &Node) -> Option<Proof> {
        if node.playable & !self.lower != 0 {
            return None;
        }
        // Nothing above a cell that already wins for the follower is ever played.
        let beyond_reach =
            cells(node.threats[1] & !self.lower).fold(0, |set, cell| set | self.all_above[cell]);
        let can_complete =
            |cells: u64| self.lines.iter().any(|line| line & !cells == 0 && line & node.empty != 0);
        if can_complete(node.marks[0] | node.empty & self.lower & !beyond_reach) {
            return None;
        }
        match node.attacking {
            true => Some(Proof::Never),
            false => can_complete(node.marks[1] | node.empty & !self.lower)
                .then(|| Proof::Win(node.empty.count_ones() as u8)),
        }
    }

    /// Under gravity, how good a move looks: by the threats that its player then has, above all
    /// on the cells that would fall to them as the columns fill, and then by its lines.
    #[inline]
    fn rank(&self, child: &Node, cell: usize) -> u32 {
        let falls_to_them = if child.empty.count_ones().is_multiple_of(2) { !self.lower } else { self.lower };
        let threats = child.threats[1].count_ones() + (child.threats[1] & falls_to_them).count_ones();
        threats << 6 | self.through[cell].len().min(63) as u32
    }

    /// Adds each live line's potential, 2^-needed, to its empty cells, and returns the total.
    fn weigh(&self, node: &Node, player: usize, weights: &mut [u32; 64]) -> u32 {
        let mut total = 0;
        for line in
            self.lines.iter().filter(|&line| line & node.marks[1 - player] == 0 && line & node.empty != 0)
        {
            let potential = CERTAIN >> (line & node.empty).count_ones().min(16);
            cells(line & node.empty).for_each(|cell| weights[cell] += potential);
            total += potential;
        }
        total
    }

    /// The moves in which the player to move wins by threats that each have one answer.
    fn win_by_threats(&self, node: &Node, effort: &mut u32) -> Option<u8> {
        let pairs = self.lines.iter().filter(|&line| line & node.marks[1] == 0).map(|line| line & node.empty);
        let (mut once, mut twice) = (0, 0);
        for pair in pairs.filter(|&missing| missing != 0 && at_most_one(missing & (missing - 1))) {
            twice |= once & pair;
            once |= pair;
        }
        let safe = self.safe_moves(node);
        for cell in cells(twice & safe).chain(cells(once & !twice & safe)) {
            *effort = effort.checked_sub(1)?;
            let threatened = self.play(node, cell);
            let answers = threatened.threats[1];
            if !at_most_one(answers) {
                return Some(3);
            }
            if answers != 0
                && let Some(moves) =
                    self.win_by_threats(&self.play(&threatened, answers.trailing_zeros() as usize), effort)
            {
                return Some(moves + 2);
            }
        }
        None
    }
}
