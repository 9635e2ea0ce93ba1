//! The search itself, over [`Bits`].

use smallvec::SmallVec;

use super::CERTAIN;
use crate::bitboard::{Bits, Node, at_most_one, cells};
use crate::budget::{Halt, Meter};
use crate::solver::table::{HORIZON, Proof, Table, Verdicts};

/// The most positions for one look at a sequence of threats.
const FORCING_EFFORT: u32 = 200;
/// The quiet moves that a hunt tries in each position.
const HUNT_WIDTH: usize = 5;

/// A move's rank, where it leads, and that position's key.
type Children = SmallVec<[(u32, Node, u128); 8]>;

pub(super) struct Search<'a> {
    pub(super) bits: &'a Bits,
    pub(super) table: &'a mut Table,
    pub(super) meter: &'a mut Meter,
}

impl Search<'_> {
    pub(super) fn prove(&mut self, root: Node, plies: u8) -> Result<Proof, Halt> {
        let key = self.bits.key(&root);
        if self.bits.has_columns || plies < HORIZON {
            return self.search(&root, key, plies);
        }
        // A full search that starts down a wrong path may never return, so it takes turns with
        // hunts, which can only find wins. The table keeps the progress of both.
        let (mut effort, mut quiet_moves) = (1 << 16, 1);
        loop {
            let Search { bits, table, meter } = self;
            if let Some(proof) =
                meter.within(effort, |meter| Search { bits, table, meter }.search(&root, key, plies))?
            {
                return Ok(proof);
            }
            let hunted = meter.within(effort * 4, |meter| {
                while u32::from(quiet_moves) <= root.empty.count_ones() / 2 {
                    match (Search { bits, table, meter }).hunt(&root, key, quiet_moves)? {
                        Proof::Open => quiet_moves += 1,
                        proof => return Ok(Some(proof)),
                    }
                }
                Ok(None)
            })?;
            if let Some(proof) = hunted.flatten() {
                return Ok(proof);
            }
            effort *= 2;
        }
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
                && let Some(moves) =
                    bits.win_by_threats(node, &mut { FORCING_EFFORT }).filter(|&moves| moves <= plies)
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
        let mut verdicts = Verdicts::new(node.attacking);
        for (_, child, key) in &children {
            if verdicts.add(self.search(child, *key, plies - 1)?) {
                break;
            }
        }
        self.table.store(key, plies, verdicts.proof(), self.meter.used() - used_before);
        Ok(verdicts.proof())
    }

    /// A search in which the attacker has only a few unforced moves, and tries only the likeliest.
    /// The defender tries everything, so a win is proved; a failure proves nothing.
    fn hunt(&mut self, node: &Node, key: u128, quiet_moves: u8) -> Result<Proof, Halt> {
        let mut children = Children::new();
        let used_before = self.meter.used();
        let failure_key = !key;
        if self.table.probe(failure_key, quiet_moves + 1).is_some() {
            return Ok(self.table.probe(key, HORIZON).unwrap_or(Proof::Open));
        }
        let mut proof = self.expand(node, key, HORIZON, &mut children)?;
        if proof.is_none() {
            let mut verdicts = Verdicts::new(node.attacking);
            let is_unforced = node.attacking && node.threats[1] == 0;
            if is_unforced {
                verdicts.add(Proof::Open);
                children.dedup_by_key(|(.., key)| *key);
                children.truncate(if quiet_moves == 0 { 0 } else { HUNT_WIDTH });
            }
            for (_, child, key) in &children {
                if verdicts.add(self.hunt(child, *key, quiet_moves - u8::from(is_unforced))?) {
                    break;
                }
            }
            let (key, plies) =
                if verdicts.proof() == Proof::Open { (failure_key, quiet_moves + 1) } else { (key, HORIZON) };
            self.table.store(key, plies, verdicts.proof(), self.meter.used() - used_before);
            proof = Some(verdicts.proof());
        }
        Ok(proof.unwrap_or(Proof::Open))
    }
}
