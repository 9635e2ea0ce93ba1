//! Proof search on bitboards, and its shortcuts. Each shortcut says why it is sound.

mod search;

use self::search::Search;
use super::table::{Proof, Table};
use crate::bitboard::{Bits, Node, at_most_one, cells};
use crate::budget::{Halt, Meter};

/// The potential of a line that needs no more marks.
const CERTAIN: u32 = 1 << 16;

impl Bits {
    /// Whether the attacker can force a win within `plies`.
    pub(super) fn prove(
        &self,
        node: Node,
        plies: u8,
        table: &mut Table,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        Search { bits: self, table, meter }.prove(node, plies)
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
