//! A flat board with gravity, as bits that run up each column in turn. A spare bit tops each column,
//! so a step in any direction is a shift, and no run leaks from one column into the next.

use std::collections::BTreeSet;

use noughts_core::engine::{Cell, Content, Engine, Position};

use crate::bitboard::{self, Bits, at_most_one, cells, key_of};
use crate::solver::table::Proof;

#[derive(Clone)]
pub(crate) struct Columns {
    width: usize,
    height: usize,
    pub(super) length: usize,
    /// The shifts for a step up, across, and along each diagonal.
    steps: [u32; 4],
    all: u64,
    bottom: u64,
    /// Pairing each column's cells from the top down, the upper cell of each pair.
    upper: u64,
    /// For each bit, how many lines it is in.
    pub(super) line_counts: [u8; 64],
}

/// A position. Index 0 is the player to move.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) marks: [u64; 2],
    /// The empty cells that would complete a line.
    pub(super) threats: [u64; 2],
    /// The player to move is the one whose win is being sought.
    pub(super) attacking: bool,
}

impl Columns {
    /// `None` unless the game's lines and columns are exactly those that shifts give.
    pub(crate) fn new(engine: &Engine, root: &Position, bits: &Bits) -> Option<Columns> {
        let [width, height] = engine.topology().flat_size()?;
        let length = engine.lines().length();
        let fits =
            width * (height + 1) <= 64 && (height + 2) * length < 64 && super::LENGTHS.contains(&length);
        let column_above = |cell: usize| {
            (cell + width..width * height).step_by(width).map(|above| 1u64 << above).sum::<u64>()
        };
        // There is no wall, and no mark over an empty cell.
        let is_stacked = |cell: Cell| match root.get(cell) {
            Content::EMPTY => bits.all_above[cell.index()] == column_above(cell.index()),
            content => content != Content::BLOCKED,
        };
        if !fits || !bits.has_columns || !engine.topology().cells().all(is_stacked) {
            return None;
        }
        let row = |y: usize| (0..width).map(|x| 1 << (x * (height + 1) + y)).sum::<u64>();
        let mut columns = Columns {
            width,
            height,
            length,
            steps: [1, height + 1, height, height + 2].map(|step| step as u32),
            all: (0..height).map(row).sum(),
            bottom: row(0),
            upper: (0..height).rev().step_by(2).map(row).sum(),
            line_counts: [0; 64],
        };
        let lines = BTreeSet::from_iter(bits.lines.iter().map(|&line| columns.in_columns(line)));
        for bit in lines.iter().flat_map(|&line| cells(line)) {
            columns.line_counts[bit] += 1;
        }
        (lines == columns.lines_by_shifts()).then_some(columns)
    }

    fn lines_by_shifts(&self) -> BTreeSet<u64> {
        let line = |(start, step): (usize, u32)| {
            let bits = (0..self.length as u32).map(|place| 1u64.checked_shl(start as u32 + place * step));
            bits.sum::<Option<u64>>().filter(|line| line & !self.all == 0)
        };
        cells(self.all).flat_map(|start| self.steps.map(|step| (start, step))).filter_map(line).collect()
    }

    /// The same cells, given a bit for each in the board's own order.
    fn in_columns(&self, set: u64) -> u64 {
        cells(set).map(|cell| 1 << (cell % self.width * (self.height + 1) + cell / self.width)).sum()
    }

    pub(super) fn node(&self, node: &bitboard::Node) -> Node {
        Node {
            marks: node.marks.map(|set| self.in_columns(set)),
            threats: node.threats.map(|set| self.in_columns(set)),
            attacking: node.attacking,
        }
    }

    #[inline(always)]
    pub(super) fn empty(&self, node: &Node) -> u64 {
        self.all & !(node.marks[0] | node.marks[1])
    }

    #[inline(always)]
    pub(super) fn playable(&self, node: &Node) -> u64 {
        (node.marks[0] | node.marks[1]).wrapping_add(self.bottom) & self.all
    }

    /// The cells that would fall to the player who has just moved, if the columns were filled in pairs.
    #[inline(always)]
    pub(super) fn due_to_last_mover(&self, node: &Node) -> u64 {
        if self.empty(node).count_ones().is_multiple_of(2) { self.upper } else { !self.upper }
    }

    /// The moves that do not lose at once: a threat must be blocked, and none may be uncovered.
    #[inline(always)]
    pub(super) fn safe_moves(&self, node: &Node) -> u64 {
        let playable = self.playable(node);
        let moves = match node.threats[1] & playable {
            0 => playable,
            forced if at_most_one(forced) => forced,
            _ => 0,
        };
        moves & !(node.threats[1] >> 1)
    }

    #[inline(always)]
    pub(super) fn play<const LENGTH: usize>(&self, node: &Node, bit: u64) -> Node {
        let marks = node.marks[0] | bit;
        // A column can only be completed on top.
        let mut threats = !0;
        for place in 1..LENGTH {
            threats &= marks << place;
        }
        for &step in &self.steps[1..] {
            // The cells that have so many marks next to them, on the one side and on the other.
            let mut before = [!0; LENGTH];
            let mut after = [!0; LENGTH];
            for count in 1..LENGTH {
                before[count] = (before[count - 1] & marks) << step;
                after[count] = (after[count - 1] & marks) >> step;
            }
            for count in 0..LENGTH {
                threats |= before[count] & after[LENGTH - 1 - count];
            }
        }
        let empty = self.empty(node) ^ bit;
        Node {
            marks: [node.marks[1], marks],
            threats: [node.threats[1] & empty, threats & empty],
            attacking: !node.attacking,
        }
    }

    /// The lowest bit of each line along `step` that lies within `set`.
    #[inline(always)]
    fn line_starts<const LENGTH: usize>(set: u64, step: u32) -> u64 {
        let mut starts = set;
        for _ in 1..LENGTH {
            starts = set & starts >> step;
        }
        starts
    }

    /// The cells of every line that lies within `set`.
    #[inline(always)]
    fn line_cells<const LENGTH: usize>(&self, set: u64) -> u64 {
        let mut found = 0;
        for step in self.steps {
            let mut cells = Columns::line_starts::<LENGTH>(set, step);
            for _ in 1..LENGTH {
                cells |= cells << step;
            }
            found |= cells;
        }
        found
    }

    /// `None` if the attacker has no line left to make.
    ///
    /// A mark that is in no line that its owner can still make is only in the way, whoever owns it. So
    /// positions that differ in the owners of such marks have one key, and so have mirror images.
    #[inline(always)]
    pub(super) fn key<const LENGTH: usize>(&self, node: &Node) -> Option<u128> {
        let empty = self.empty(node);
        let own = self.line_cells::<LENGTH>(node.marks[0] | empty);
        let other = self.line_cells::<LENGTH>(node.marks[1] | empty);
        if (if node.attacking { own } else { other }) == 0 {
            return None;
        }
        // An empty cell is in both sets.
        let sets = [own | empty, other | empty];
        let mut mirrored = [0; 2];
        let column = (1 << self.height) - 1;
        for x in 0..self.width {
            for player in 0..2 {
                mirrored[player] =
                    mirrored[player] << (self.height + 1) | sets[player] >> (x * (self.height + 1)) & column;
            }
        }
        let joined = |sets: [u64; 2]| u128::from(sets[0]) << 64 | u128::from(sets[1]);
        let least = joined(sets).min(joined(mirrored));
        // The complement keeps these keys apart from those of the other bitboard.
        Some(!key_of([(least >> 64) as u64, least as u64], node.attacking))
    }

    /// The cells above any of `set` in their columns.
    #[inline(always)]
    fn above(&self, set: u64) -> u64 {
        let tops = self.bottom << self.height;
        // Taking 1 from a column turns on every bit below its lowest, and turns that one off.
        let topped = set | tops;
        !(topped ^ topped.wrapping_sub(self.bottom)) & self.all
    }

    /// What the other player gets by following the mover, as in the claimeven, baseinverse and
    /// aftereven of Allis (1988).
    ///
    /// With an even number of empty cells, they can answer a lower cell with the one on top of it, and
    /// a playable upper cell with another such. They then get every upper cell that is not yet playable,
    /// and the mover at most all the rest.
    #[inline(always)]
    pub(super) fn by_following<const LENGTH: usize>(&self, node: &Node) -> Option<Proof> {
        let empty = self.empty(node);
        if !empty.count_ones().is_multiple_of(2) {
            return None;
        }
        let claimed = empty & self.upper & !self.playable(node);
        let follower = node.marks[1] | claimed;
        // Nothing above a cell that already wins for the follower is ever played.
        let mover = (node.marks[0] | empty & !claimed) & !self.above(node.threats[1] & claimed);
        let mut has_line = false;
        for step in self.steps {
            let followers = Columns::line_starts::<LENGTH>(follower, step);
            // A line that lies right above one of the follower's can only be completed later.
            if Columns::line_starts::<LENGTH>(mover, step) & !self.above(followers) != 0 {
                return None;
            }
            has_line |= followers != 0;
        }
        match node.attacking {
            true => Some(Proof::Never),
            false => has_line.then(|| Proof::Win(empty.count_ones() as u8)),
        }
    }
}
