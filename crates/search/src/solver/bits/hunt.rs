//! A hunt for a win by proof numbers, with sequences of threats at its leaves, which is how Allis and
//! Schoo (1992) solved Qubic. The attacker tries only the likeliest moves. The defender tries
//! everything, so a win is proved; a failure proves nothing.

use super::forcing::{Sequences, Threats, moves_of};
use crate::bitboard::{Bits, Node, cells};
use crate::budget::{Halt, Meter};
use crate::proof_numbers::{Child, Expansion, Problem};

/// The most threats for one look at a sequence.
const EFFORT: u32 = 1000;
/// The quiet moves that the attacker tries in each position.
const WIDTH: u16 = 24;
/// How much harder each is taken to be than the one before.
const RANK_COST: u16 = 6;
/// A move that makes a threat is ranked as if it were this many times lighter.
const FORCING_DISCOUNT: u32 = 8;
/// How hard an attack is taken to be after a reply, if the defender was under no threat.
const UNTHREATENED: u16 = 4;
/// Trying this many threats costs as much as one position.
const THREATS_A_POSITION: u32 = 4;

pub(super) struct Hunt<'a> {
    bits: &'a Bits,
    forcing: Sequences<'a>,
    /// The root, and the positions that lead from it to the current one.
    line: Vec<Node>,
}

impl<'a> Hunt<'a> {
    pub(super) fn new(bits: &'a Bits, root: Node) -> Self {
        Hunt { bits, forcing: Sequences::new(bits), line: vec![bits.least_image(&root)] }
    }

    fn current(&self) -> Node {
        self.line[self.line.len() - 1]
    }

    fn find(&mut self, node: &Node, meter: &mut Meter) -> Result<Option<Threats>, Halt> {
        let threats = self.forcing.find(node, EFFORT);
        meter.spend((1 + (EFFORT - self.forcing.effort) / THREATS_A_POSITION).into())?;
        Ok(threats)
    }

    /// The safe moves, with one for all that are mirror images of each other.
    fn distinct_moves(&self, node: &Node) -> u64 {
        let moves = self.bits.safe_moves(node);
        let keeping = self.bits.symmetries_keeping(node);
        keeping.fold(moves, |moves, map| {
            cells(moves).filter(|&cell| map[cell] >= cell).map(|cell| 1 << cell).sum()
        })
    }

    fn attack(&self, node: &Node, children: &mut Vec<Child>) -> Expansion {
        let mut weights = [0; 64];
        self.bits.weigh(node, 0, &mut weights);
        weights = weights.map(|weight| 2 * weight);
        self.bits.weigh(node, 1, &mut weights);
        let mut moves = Vec::from_iter(cells(self.distinct_moves(node)));
        // A threat that leads to no win only uses itself up.
        let appeal = |cell: usize| {
            if self.bits.play(node, cell).threats[1] == 0 {
                weights[cell]
            } else {
                weights[cell] / FORCING_DISCOUNT
            }
        };
        moves.sort_by_cached_key(|&cell| std::cmp::Reverse(appeal(cell)));
        children.extend(
            moves.into_iter().zip(0..WIDTH).map(|(cell, rank)| Child::new(cell, 1 + RANK_COST * rank)),
        );
        Expansion::Attack
    }

    fn defence(
        &mut self,
        node: &Node,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Expansion, Halt> {
        let replies = self.distinct_moves(node);
        let after_pass = Node {
            marks: [node.marks[1], node.marks[0]],
            threats: [node.threats[1], node.threats[0]],
            attacking: true,
            ..*node
        };
        let threat = if node.threats[1] != 0 { None } else { self.find(&after_pass, meter)? };
        let difficulty = if threat.is_some() { 1 } else { UNTHREATENED };
        // Most replies lose to the same few sequences.
        let mut known = Vec::from_iter(threat);
        let mut others = 2;
        for reply in cells(replies) {
            let child = self.bits.play(node, reply);
            if known.is_empty() {
                children.push(Child::new(reply, difficulty));
            } else if let Some(threats) =
                known.iter().find(|threats| self.forcing.still_wins(&child, threats))
            {
                others = others.max(moves_of(threats) + 1);
            } else if let Some(threats) = self.find(&child, meter)? {
                others = others.max(moves_of(&threats) + 1);
                known.push(threats);
            } else {
                children.push(Child::new(reply, difficulty));
            }
        }
        meter.spend(replies.count_ones().into())?;
        Ok(Expansion::Defence { others: others.into() })
    }
}

impl Problem for Hunt<'_> {
    fn expand(&mut self, children: &mut Vec<Child>, meter: &mut Meter) -> Result<Expansion, Halt> {
        let node = self.current();
        let for_mover =
            |moves: u8| if node.attacking { Expansion::Won(moves.into()) } else { Expansion::Failed };
        if node.playable == 0 {
            return Ok(Expansion::Failed);
        } else if node.threats[0] != 0 {
            return Ok(for_mover(1));
        } else if let Some(threats) = self.find(&node, meter)? {
            return Ok(for_mover(moves_of(&threats)));
        }
        if node.attacking { Ok(self.attack(&node, children)) } else { self.defence(&node, children, meter) }
    }

    fn key(&self) -> u128 {
        self.bits.key_as_it_stands(&self.current())
    }

    /// Each position is turned to its least image, so that all its mirror images are one.
    fn play(&mut self, cell: usize) {
        self.line.push(self.bits.least_image(&self.bits.play(&self.current(), cell)));
    }

    fn undo(&mut self) {
        self.line.pop();
    }
}
