//! Wins by threats that each have one answer. No cell may have to wait for another.

use smallvec::SmallVec;

use crate::bitboard::{Bits, Node, at_most_one, cells};

/// Room for so many positions that have been tried in vain. The same threats come in many orders.
const REMEMBERED: usize = 512;

/// The threats of a win, the last first.
pub(super) type Threats = SmallVec<[u8; 32]>;

pub(super) struct Sequences<'a> {
    bits: &'a Bits,
    /// The marks of positions, by a hash of them. A mistake here only overlooks a win.
    failed: Vec<[u64; 2]>,
    /// How many more threats may be tried.
    pub(super) effort: u32,
}

/// The cells that would leave one of `lines` a mark short, for the player to move.
#[inline]
fn threat_cells(lines: &[u64], node: &Node) -> u64 {
    let mut found = 0;
    for line in lines {
        let missing = line & !node.marks[0];
        let is_pair = at_most_one(missing & missing.wrapping_sub(1)) & (missing & !node.empty == 0);
        found |= if is_pair { missing } else { 0 };
    }
    found
}

impl<'a> Sequences<'a> {
    pub(super) fn new(bits: &'a Bits) -> Self {
        Sequences { bits, failed: Vec::new(), effort: 0 }
    }

    /// A win for the player to move, who cannot win at once, within `effort` threats tried.
    pub(super) fn find(&mut self, node: &Node, effort: u32) -> Option<Threats> {
        self.effort = effort;
        self.failed.resize(REMEMBERED, [0; 2]);
        self.search(node, threat_cells(&self.bits.lines, node))
    }

    /// Some of the `candidates` may have been spoilt since they were found.
    fn search(&mut self, node: &Node, candidates: u64) -> Option<Threats> {
        let slot = ((node.marks[0] ^ node.marks[1].rotate_left(23)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40)
            as usize
            % REMEMBERED;
        if self.failed[slot] == node.marks {
            return None;
        }
        let mut answerable: SmallVec<[(u8, Node); 16]> = SmallVec::new();
        for cell in cells(candidates & self.bits.safe_moves(node)) {
            self.effort = self.effort.checked_sub(1)?;
            let threatened = self.bits.play(node, cell);
            if !at_most_one(threatened.threats[1]) {
                return Some(Threats::from_slice(&[cell as u8]));
            } else if threatened.threats[1] != 0 {
                answerable.push((cell as u8, threatened));
            }
        }
        for (cell, threatened) in answerable {
            let answered = self.bits.play(&threatened, threatened.threats[1].trailing_zeros() as usize);
            let more = threat_cells(&self.bits.through[usize::from(cell)], &answered);
            if let Some(mut threats) = self.search(&answered, candidates | more) {
                threats.push(cell);
                return Some(threats);
            }
        }
        if self.effort > 0 {
            self.failed[slot] = node.marks;
        }
        None
    }

    /// Whether the same `threats` win from this position too.
    pub(super) fn still_wins(&self, node: &Node, threats: &Threats) -> bool {
        let mut node = *node;
        for &cell in threats.iter().rev() {
            if self.bits.safe_moves(&node) >> cell & 1 == 0 {
                return false;
            }
            let threatened = self.bits.play(&node, cell.into());
            match threatened.threats[1] {
                0 => return false,
                answer if at_most_one(answer) => {
                    node = self.bits.play(&threatened, answer.trailing_zeros() as usize)
                }
                _ => return true,
            }
        }
        false
    }
}

/// The most moves that a win by these threats takes.
pub(super) fn moves_of(threats: &Threats) -> u8 {
    2 * threats.len() as u8 + 1
}
