//! How good a position is, and how likely each move, from the outlooks of the lively cells.
//!
//! Each cell's two outlooks pick two rows of numbers, which are added and cut off at 0. The sum over
//! the cells goes through one hidden layer to give the value. That layer also says which of a cell's
//! numbers matter now, and so ranks the moves. Nothing depends on where a cell is, so a model fits a
//! board of any size. Pooling the cells' patterns is an idea of Rapfi's (Jin and others, 2025).

mod handmade;
mod student;

use multiversion::multiversion;
use wide::i16x16;

pub(crate) use self::student::{Sample, Student};
use super::board::{Board, Lively};
use super::outlook::{OUTLOOKS, Outlook, Threat};
use super::pattern::LONGEST_REACH;
use crate::vectors::{add_scaled, dot, rounded};

/// The numbers in a cell's row, and in the hidden layer.
const LANES: usize = 32;
/// Only the last so many of a cell's numbers rank it, which is twice as quick.
const RANKING_LANES: usize = 16;
/// A cell's numbers are kept as whole multiples of one over this.
const LANE_SCALE: f32 = 128.0;
/// Their sums are multiplied by this, to be of a size with the rest.
const POOLING: f32 = 0.125;
/// Appeals are whole multiples of one over this, on the scale of the logarithm of a move's chance.
pub(super) const APPEAL_SCALE: f32 = 256.0;
/// The score at which a player's odds of winning are e to 1.
const SCORE_SCALE: f32 = 200.0;
/// No estimate is beyond this.
pub(super) const MOST_SCORE: i32 = 3000;
/// The kinds of [`danger`].
const DANGERS: usize = 3;
/// Out of reach, or so many steps away, from each of the last two moves.
const NEARNESSES: usize = (LONGEST_REACH + 1).pow(2);

/// The tables of a model, in the order in which they are stored, each with its rows and their width.
/// A model has one set of them, or one for each side to move.
const TABLES: [(usize, usize); 6] = [
    (2 * OUTLOOKS, LANES),
    (2 * OUTLOOKS, DANGERS),
    (NEARNESSES, DANGERS),
    (LANES + 1, LANES),
    (1, LANES),
    (LANES + DANGERS, RANKING_LANES),
];

type Lanes = [f32; LANES];
/// The sums of the lively cells' numbers, as each player would have them if they were to move.
pub(super) type Sums = [[i16; LANES]; 2];

/// The model for one side to move.
struct Side {
    /// For the mover's outlooks, and then for the other player's.
    lanes: Vec<[i16; LANES]>,
    /// Likewise, for each danger.
    appeals: Vec<[i16; DANGERS]>,
    nearness: Vec<[i16; DANGERS]>,
    /// A row for each pooled number, and one that is always added.
    hidden: Vec<Lanes>,
    output: Lanes,
    /// A row for each hidden number, and one for each danger.
    focus: Vec<[f32; RANKING_LANES]>,
}

pub(crate) struct Model {
    sides: Vec<Side>,
}

/// A position's hidden layer, and its score for the player to move.
pub(super) struct Judgement {
    hidden: Lanes,
    pub(super) score: i32,
}

impl Model {
    /// `None` if the tables are not those of a model.
    pub(crate) fn new(tables: &[Vec<f32>]) -> Option<Model> {
        let (sets, rest) = tables.as_chunks::<{ TABLES.len() }>();
        let fits = |set: &[Vec<f32>; _]| {
            set.iter().zip(TABLES).all(|(table, (rows, width))| table.len() == rows * width)
        };
        let is_whole = rest.is_empty() && (1..=2).contains(&sets.len()) && sets.iter().all(fits);
        let side = |[lanes, appeals, nearness, hidden, output, focus]: &[Vec<f32>; _]| Side {
            lanes: rounded(lanes, LANE_SCALE),
            appeals: rounded(appeals, APPEAL_SCALE),
            nearness: rounded(nearness, APPEAL_SCALE),
            hidden: hidden.as_chunks().0.into(),
            output: output.as_chunks().0[0],
            focus: focus.as_chunks().0.into(),
        };
        is_whole.then(|| Model { sides: sets.iter().map(side).collect() })
    }

    fn side(&self, mover: usize) -> &Side {
        &self.sides[mover.min(self.sides.len() - 1)]
    }

    /// A board keeps the sums of the first model that judges it, so no other may.
    #[inline]
    pub(super) fn judge(&self, board: &mut Board) -> Judgement {
        judge([0, 1].map(|mover| self.side(mover)), board)
    }

    /// Adds each of `cells` to `ranked`, with its appeal.
    pub(super) fn rank(
        &self,
        board: &Board,
        judgement: &Judgement,
        cells: &[Lively],
        nearness: &mut Nearness,
        ranked: &mut Vec<Ranked>,
    ) {
        rank(self.side(board.mover), &judgement.hidden, danger(board), cells, nearness.of(board), ranked);
    }
}

/// A cell in the low bits, and its appeal above them, so that the likeliest move is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i32);

impl Ranked {
    const CELL_BITS: u32 = 12;

    #[inline]
    pub(super) fn new(cell: usize, appeal: i32) -> Ranked {
        Ranked(appeal.clamp(i16::MIN.into(), i16::MAX.into()) << Ranked::CELL_BITS | cell as i32)
    }

    #[inline]
    pub(super) fn cell(self) -> usize {
        self.0 as usize % (1 << Ranked::CELL_BITS)
    }

    #[inline]
    pub(super) fn appeal(self) -> i32 {
        self.0 >> Ranked::CELL_BITS
    }
}

/// Room to note how near each cell is to the last two moves.
#[derive(Default)]
pub(super) struct Nearness(Vec<u8>);

impl Nearness {
    fn of(&mut self, board: &Board) -> &[u8] {
        self.0.clear();
        self.0.resize(board.neighbours().cell_count(), 0);
        let steps = LONGEST_REACH as u8 + 1;
        let [last, before] =
            board.last_moves().map(|cell| cell.map_or(&[][..], |cell| board.neighbours().of(cell)));
        for neighbour in before {
            self.0[usize::from(neighbour.cell)] = neighbour.distance;
        }
        for neighbour in last {
            let near = &mut self.0[usize::from(neighbour.cell)];
            *near = *near % steps + neighbour.distance * steps;
        }
        &self.0
    }
}

/// What the other player threatens: nothing much, a four with a three, or something unstoppable.
fn danger(board: &Board) -> usize {
    let other = board.mover ^ 1;
    usize::from(board.has(other, Threat::FourAndThree)) + usize::from(board.has(other, Threat::Unstoppable))
}

/// The share of the game that a score stands for.
pub(super) fn share_of_score(score: i32) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / f64::from(SCORE_SCALE)).exp())
}

/// Where a cell's rows are, given the outlooks of the mover and of the other player.
#[inline(always)]
fn rows_of([own, other]: [Outlook; 2]) -> [usize; 2] {
    [own.number(), OUTLOOKS + other.number()]
}

/// `start`, plus each of the `rows` times its factor.
#[inline(always)]
fn weighted_sum<const WIDTH: usize>(
    start: [f32; WIDTH],
    factors: &Lanes,
    rows: &[[f32; WIDTH]],
) -> [f32; WIDTH] {
    // Each sum must wait for the last, so two halves go side by side.
    let mut sums = [start, [0.0; WIDTH]];
    for (factors, rows) in factors.as_chunks::<2>().0.iter().zip(rows.as_chunks::<2>().0) {
        add_scaled(&mut sums[0], factors[0], &rows[0]);
        add_scaled(&mut sums[1], factors[1], &rows[1]);
    }
    let [mut sum, other] = sums;
    add_scaled(&mut sum, 1.0, &other);
    sum
}

/// Adds a cell with these outlooks to the sums, or with a `SIGN` of -1 takes it out.
#[inline(always)]
fn tally<const SIGN: i16>(sums: &mut Sums, sides: [&Side; 2], [first, second]: [Outlook; 2]) {
    let most = if first.max(second) >= Outlook::LIVELY { i16::MAX } else { 0 };
    for (mover, outlooks) in [[first, second], [second, first]].into_iter().enumerate() {
        let [own, other] = rows_of(outlooks);
        let [own, other] = [&sides[mover].lanes[own], &sides[mover].lanes[other]];
        for lane in 0..LANES {
            let number = own[lane].saturating_add(other[lane]).max(0) & most;
            sums[mover][lane] = sums[mover][lane].wrapping_add(number.wrapping_mul(SIGN));
        }
    }
}

/// Brings the board's sums up to its last move.
#[inline(always)]
fn catch_up(sides: [&Side; 2], board: &mut Board) {
    if board.sums.is_empty() {
        let mut sums = [[0; LANES]; 2];
        board.outlooks().for_each(|outlooks| tally::<1>(&mut sums, sides, outlooks));
        for change in (0..board.depth()).flat_map(|index| board.changes_of(index)) {
            tally::<-1>(&mut sums, sides, change.after);
            tally::<1>(&mut sums, sides, change.before);
        }
        board.sums.push(sums);
    }
    for index in board.sums.len() - 1..board.depth() {
        let mut sums = board.sums[index];
        for change in board.changes_of(index) {
            tally::<-1>(&mut sums, sides, change.before);
            tally::<1>(&mut sums, sides, change.after);
        }
        board.sums.push(sums);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn judge(sides: [&Side; 2], board: &mut Board) -> Judgement {
    judge_portably(sides, board)
}

#[inline(always)]
fn judge_portably(sides: [&Side; 2], board: &mut Board) -> Judgement {
    catch_up(sides, board);
    let side = sides[board.mover];
    let mut pooled = [0.0; LANES];
    for (pooled, &sum) in pooled.iter_mut().zip(&board.sums[board.depth()][board.mover]) {
        *pooled = f32::from(sum as u16) * (POOLING / LANE_SCALE);
    }
    let mut hidden = weighted_sum(side.hidden[LANES], &pooled, &side.hidden[..LANES]);
    for number in &mut hidden {
        *number = if *number > 0.0 { *number } else { 0.0 };
    }
    let score = (dot(&hidden, &side.output) * SCORE_SCALE) as i32;
    Judgement { hidden, score: score.clamp(-MOST_SCORE, MOST_SCORE) }
}

#[multiversion(targets("x86_64+avx2"))]
fn rank(
    side: &Side,
    hidden: &Lanes,
    danger: usize,
    cells: &[Lively],
    nearness: &[u8],
    ranked: &mut Vec<Ranked>,
) {
    rank_portably(side, hidden, danger, cells, nearness, ranked)
}

#[inline(always)]
fn rank_portably(
    side: &Side,
    hidden: &Lanes,
    danger: usize,
    cells: &[Lively],
    nearness: &[u8],
    ranked: &mut Vec<Ranked>,
) {
    let exact_focus = weighted_sum(side.focus[LANES + danger], hidden, &side.focus[..LANES]);
    let mut focus = [0; RANKING_LANES];
    for (focus, exact) in focus.iter_mut().zip(exact_focus) {
        *focus = (exact * APPEAL_SCALE) as i16;
    }
    let focus = i16x16::from_array(focus);
    let ranking_lanes =
        |row: usize| i16x16::from_array(side.lanes[row].as_chunks().0[LANES / RANKING_LANES - 1]);
    let start = ranked.len();
    ranked.resize(start + cells.len(), Ranked(0));
    let danger = danger % DANGERS;
    for (cell, ranked) in cells.iter().zip(&mut ranked[start..]) {
        let [own, other] = rows_of(cell.outlooks);
        let numbers = ranking_lanes(own).saturating_add(ranking_lanes(other)).max(i16x16::ZERO);
        let in_focus = numbers.dot(focus).reduce_add();
        let near = usize::from(nearness[usize::from(cell.cell)]);
        let mut appeal = in_focus / LANE_SCALE as i32;
        appeal += i32::from(side.appeals[own][danger]) + i32::from(side.appeals[other][danger]);
        appeal += i32::from(side.nearness[near][danger]);
        *ranked = Ranked::new(cell.cell.into(), appeal);
    }
}

#[cfg(test)]
impl Model {
    /// Whether the code for any processor judges and ranks as that for this one does.
    pub(super) fn is_portable_on(&self, board: &mut Board) -> bool {
        let judgement = self.judge(board);
        board.sums.clear();
        let portable = judge_portably([0, 1].map(|mover| self.side(mover)), board);
        let cells = board.lively(&mut Vec::new()).to_vec();
        let mut nearness = Nearness::default();
        let [mut ranked, mut portably_ranked] = [Vec::new(), Vec::new()];
        self.rank(board, &judgement, &cells, &mut nearness, &mut ranked);
        rank_portably(
            self.side(board.mover),
            &portable.hidden,
            danger(board),
            &cells,
            nearness.of(board),
            &mut portably_ranked,
        );
        judgement.hidden == portable.hidden && judgement.score == portable.score && ranked == portably_ranked
    }
}
