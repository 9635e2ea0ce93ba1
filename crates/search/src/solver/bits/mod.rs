//! Proof search on bitboards, and its shortcuts. Each shortcut says why it is sound.

mod forcing;
mod hunt;
mod search;
mod symmetry;

use self::hunt::Hunt;
use self::search::Search;
use super::table::{HORIZON, Proof, Table};
use crate::bitboard::{Bits, Node, cells};
use crate::budget::{Halt, Meter};
use crate::proof_numbers::ProofGraph;

/// The potential of a line that needs no more marks.
const CERTAIN: u32 = 1 << 16;
/// The positions for the first turn of the full search. Each later turn is twice as long.
const FIRST_EFFORT: u64 = 1 << 15;
/// A hunt's turn starts as long, and grows to this many times that.
const MOST_HUNTING: u64 = 16;

impl Bits {
    /// Whether the attacker can force a win within `plies`. A hunt may take `hunting_memory`, and with
    /// none there is no hunt.
    pub(super) fn prove(
        &mut self,
        root: Node,
        plies: u8,
        hunting_memory: usize,
        table: &mut Table,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        if self.has_columns || plies < HORIZON {
            return Search::new(self, table, meter).prove(&root, plies);
        }
        if let Some(proof) =
            meter.within(FIRST_EFFORT, |meter| Search::new(self, table, meter).prove(&root, plies))?
        {
            return Ok(proof);
        }
        // Only a long search repays finding these.
        let symmetries = symmetry::of_lines(self);
        if symmetries.len() > self.symmetries.len() {
            self.symmetries = symmetries;
        }

        // A full search that starts down a wrong path may never return, so it takes turns with a
        // hunt, which can only find wins. Both keep their progress.
        let mut graph = ProofGraph::new(hunting_memory);
        let mut effort = FIRST_EFFORT;
        loop {
            let hunting = effort * (effort / FIRST_EFFORT).min(MOST_HUNTING);
            let hunted = meter.within(hunting, |meter| graph.prove(&mut Hunt::new(self, root), meter));
            match hunted? {
                Some(Some(moves)) => {
                    table.make_room(graph.wins().count());
                    graph.wins().for_each(|(key, moves, _)| {
                        table.store(key, HORIZON, Proof::Win(moves as u8), effort)
                    });
                    return Ok(Proof::Win(moves as u8));
                }
                Some(None) => break,
                None => effort *= 2,
            }
            if let Some(proof) =
                meter.within(effort, |meter| Search::new(self, table, meter).prove(&root, plies))?
            {
                return Ok(proof);
            }
        }
        drop(graph);
        Search::new(self, table, meter).prove(&root, plies)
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
}

/// The hunt by itself, with every symmetry.
#[cfg(test)]
pub(super) fn hunt_for_win(bits: &Bits, root: Node, meter: &mut Meter) -> Result<Option<u32>, Halt> {
    let mut bits = bits.clone();
    bits.symmetries = symmetry::of_lines(&bits);
    ProofGraph::new(meter.memory).prove(&mut Hunt::new(&bits, root), meter)
}
