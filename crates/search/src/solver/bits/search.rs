//! The search itself, over [`Bits`].

use smallvec::SmallVec;

use super::CERTAIN;
use super::forcing::{Sequences, moves_of};
use crate::bitboard::{Bits, Node, at_most_one, cells};
use crate::budget::{Halt, Meter};
use crate::solver::table::{Proof, Table, Verdicts};

/// The most positions for one look at a sequence of threats.
const FORCING_EFFORT: u32 = 200;

/// A move's rank, where it leads, and that position's key.
type Children = SmallVec<[(u32, Node, u128); 8]>;

pub(super) struct Search<'a> {
    bits: &'a Bits,
    forcing: Sequences<'a>,
    table: &'a mut Table,
    meter: &'a mut Meter,
}

impl<'a> Search<'a> {
    pub(super) fn new(bits: &'a Bits, table: &'a mut Table, meter: &'a mut Meter) -> Self {
        Search { bits, forcing: Sequences::new(bits), table, meter }
    }

    pub(super) fn prove(&mut self, root: &Node, plies: u8) -> Result<Proof, Halt> {
        self.search(root, self.bits.key(root), plies)
    }

    /// The proof, where it can be had without trying moves; and otherwise the moves, best first.
    #[inline]
    fn expand(
        &mut self,
        node: &Node,
        key: u128,
        plies: u8,
        children: &mut Children,
    ) -> Result<Option<Proof>, Halt> {
        self.meter.spend(1)?;
        let bits = self.bits;
        let win_in = |moves: u8| if moves <= plies { Proof::Win(moves) } else { Proof::Open };
        if node.playable == 0 || node.threats[0] & node.playable != 0 {
            return Ok(Some(if node.attacking && node.playable != 0 { win_in(1) } else { Proof::Never }));
        }
        let mut moves = bits.safe_moves(node);
        if moves == 0 {
            return Ok(Some(if node.attacking { Proof::Never } else { win_in(2) }));
        }
        if plies < if node.attacking { 3 } else { 4 } {
            return Ok(Some(Proof::Open));
        }
        if let Some(known) = self.table.probe(key, plies) {
            return Ok(Some(known));
        }

        let mut weights = [0; 64];
        if bits.has_columns {
            if let Some(proof) =
                bits.by_following(node).filter(|proof| !matches!(proof, Proof::Win(moves) if *moves > plies))
            {
                return Ok(Some(proof));
            }
        } else if !at_most_one(moves) {
            if node.attacking
                && let Some(moves) = self
                    .forcing
                    .find(node, FORCING_EFFORT)
                    .map(|threats| moves_of(&threats))
                    .filter(|&moves| moves <= plies)
            {
                self.table.store(key, plies, Proof::Win(moves), 4);
                return Ok(Some(Proof::Win(moves)));
            }
            // Erdős and Selfridge: by always taking the heaviest cell, a defender who is to move
            // keeps a potential below 1 from ever reaching it. The attacker's move at most doubles it.
            let attacker = usize::from(!node.attacking);
            if bits.weigh(node, attacker, &mut weights) < CERTAIN >> u32::from(node.attacking) {
                return Ok(Some(Proof::Never));
            }
            bits.weigh(node, 1 - attacker, &mut weights);
            // One more mark never hurts its owner, so a cell in no live line is never the best.
            moves = cells(moves).filter(|&cell| weights[cell] > 0).map(|cell| 1 << cell).sum();
        }

        for cell in cells(moves) {
            let child = bits.play(node, cell);
            let rank = if bits.has_columns { bits.rank(&child, cell) } else { weights[cell] };
            children.push((rank, child, bits.key(&child)));
        }
        // Looking up every child first often saves searching any.
        self.table.warm(children.iter().map(|(.., key)| *key));
        for (_, _, key) in children.iter().filter(|_| children.len() > 1) {
            let mut verdicts = Verdicts::new(node.attacking);
            if self.table.probe(*key, plies - 1).is_some_and(|known| verdicts.add(known)) {
                return Ok(Some(verdicts.proof()));
            }
        }
        children.sort_unstable_by_key(|(rank, ..)| std::cmp::Reverse(*rank));
        Ok(None)
    }

    fn search(&mut self, node: &Node, key: u128, plies: u8) -> Result<Proof, Halt> {
        let mut children = Children::new();
        let used_before = self.meter.used();
        if let Some(proof) = self.expand(node, key, plies, &mut children)? {
            return Ok(proof);
        }
        self.table.stagger(key, &mut children);
        let mut verdicts = Verdicts::new(node.attacking);
        for (_, child, key) in &children {
            if verdicts.add(self.search(child, *key, plies - 1)?) {
                break;
            }
        }
        self.table.store(key, plies, verdicts.proof(), self.meter.used() - used_before);
        Ok(verdicts.proof())
    }
}
