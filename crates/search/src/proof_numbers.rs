//! Proof-number search (Allis, van der Meulen and van den Herik, 1994), which always works on the
//! line that has least left to prove. It goes depth first, as Nagai (2002) does, and keeps its whole
//! graph, since positions here cost more to look at than to store.
//!
//! A win is only as sound as the [`Problem`]'s list of defences. A failure proves nothing.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::budget::{Halt, Meter};

const INFINITE: u32 = u32::MAX;
/// A line is followed until it is worse than the next best by one part in this many, so that the
/// search does not go back and forth (Pawlewicz and Lew, 2007).
const PATIENCE: u32 = 4;
/// A position's node and its entry in the index, with their spare room.
const BYTES_A_NODE: usize = 112;
/// Few positions have more.
const MOST_CHILDREN: usize = 256;
/// No edge leads to the root, so its number can stand for a node that has not been made.
const ROOT: u32 = 0;

/// A game in which one player seeks a win, and no position comes round again. A move is a cell.
pub(crate) trait Problem {
    /// Looks at the current position, and adds the moves that need a search to `children`.
    fn expand(&mut self, children: &mut Vec<Child>, meter: &mut Meter) -> Result<Expansion, Halt>;

    /// Equal only for positions that are the same, cell for cell.
    fn key(&self) -> u128;

    fn play(&mut self, cell: usize);

    /// Takes back the last move.
    fn undo(&mut self);
}

/// No difficulty or weight is greater.
const HARDEST: u16 = (1 << GUESS_BITS) - 1;
const GUESS_BITS: u32 = 10;

/// A move to search. These take much of the memory, and so decide how large a proof can be.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    /// From the high bits down: a cell of up to 12 bits, its difficulty and its weight.
    packed: u32,
    /// Most moves are never tried, so a node is made only when its move is.
    node: u32,
}

impl Child {
    /// `difficulty` is a guess at the positions that it takes to prove, from 1.
    pub(crate) fn new(cell: usize, difficulty: u16) -> Child {
        Child::weighted(cell, difficulty, 1)
    }

    /// All that is left to prove after this attack counts `weight` times over, from 1. Unlike the
    /// difficulty, this lasts once the move is tried, so a line of unlikely moves is put off for long.
    pub(crate) fn weighted(cell: usize, difficulty: u16, weight: u16) -> Child {
        let [difficulty, weight] = [difficulty, weight].map(|guess| u32::from(guess.min(HARDEST)));
        Child { packed: (cell as u32) << (2 * GUESS_BITS) | difficulty << GUESS_BITS | weight, node: ROOT }
    }

    fn cell(self) -> usize {
        (self.packed >> (2 * GUESS_BITS)) as usize
    }

    fn difficulty(self) -> u32 {
        self.packed >> GUESS_BITS & u32::from(HARDEST)
    }

    fn weight(self) -> u32 {
        self.packed & u32::from(HARDEST)
    }
}

pub(crate) enum Expansion {
    /// The attacker wins in at most this many moves.
    Won(u32),
    /// The attacker wins if any child is won.
    Attack,
    /// The attacker wins if every child is won. The defender's other moves lose within `others` moves.
    Defence {
        others: u32,
    },
    Failed,
}

/// How many positions must yet be won to prove a win, and how many must fail to give it up.
#[derive(Clone, Copy)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

const WON: Numbers = Numbers { proof: 0, disproof: INFINITE };
const FAILED: Numbers = Numbers { proof: INFINITE, disproof: 0 };

struct Node {
    numbers: Numbers,
    /// Once it is won, the most moves that this takes.
    moves: u32,
    is_attack: bool,
    children: Range<u32>,
}

pub(crate) struct ProofGraph {
    nodes: Vec<Node>,
    children: Vec<Child>,
    /// A key is kept as bytes, which need no padding.
    index: FxHashMap<[u8; 16], u32>,
    memory: usize,
}

impl ProofGraph {
    pub(crate) fn new(memory: usize) -> ProofGraph {
        ProofGraph { nodes: Vec::new(), children: Vec::new(), index: FxHashMap::default(), memory }
    }

    /// The most moves in which the attacker wins, or `None` if the search fails or its memory is full.
    /// If it is cut short, it can be called again with the problem back at its root.
    pub(crate) fn prove(
        &mut self,
        problem: &mut impl Problem,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Halt> {
        let root = self.node_for(problem, meter)? as usize;
        self.search(problem, root, Numbers { proof: INFINITE, disproof: INFINITE }, meter)?;
        Ok(self.moves_to_win(root as u32))
    }

    /// The key of each position that is won, with the most moves that it takes, and the cell to
    /// play if the attacker has to choose one.
    pub(crate) fn wins(&self) -> impl Iterator<Item = (u128, u32, Option<usize>)> {
        self.index.iter().filter_map(|(&key, &number)| {
            let moves = self.moves_to_win(number)?;
            let node = &self.nodes[number as usize];
            let is_in_time = |child: &&Child| self.moves_after(child).is_some_and(|rest| rest < moves);
            let best = self.children_of(node).iter().find(is_in_time).filter(|_| node.is_attack);
            Some((u128::from_le_bytes(key), moves, best.map(|child| child.cell())))
        })
    }

    fn moves_to_win(&self, number: u32) -> Option<u32> {
        let node = &self.nodes[number as usize];
        (node.numbers.proof == 0).then_some(node.moves)
    }

    fn moves_after(&self, child: &Child) -> Option<u32> {
        self.moves_to_win(child.node).filter(|_| child.node != ROOT)
    }

    fn children_of(&self, node: &Node) -> &[Child] {
        &self.children[node.children.start as usize..node.children.end as usize]
    }

    #[inline]
    fn numbers(&self, child: &Child) -> Numbers {
        let own = match child.node {
            ROOT => Numbers { proof: child.difficulty(), disproof: 1 },
            node => self.nodes[node as usize].numbers,
        };
        if own.proof == INFINITE {
            return own;
        }
        Numbers { proof: own.proof.saturating_mul(child.weight()).min(INFINITE - 1), ..own }
    }

    fn is_full(&self) -> bool {
        self.nodes.len() * BYTES_A_NODE + self.children.capacity() * size_of::<Child>() > self.memory
    }

    /// The node of the problem's current position, which is expanded if it is new.
    fn node_for(&mut self, problem: &mut impl Problem, meter: &mut Meter) -> Result<u32, Halt> {
        let key = problem.key().to_le_bytes();
        if let Some(&known) = self.index.get(&key) {
            return Ok(known);
        }
        // This list takes most of the memory, so it is not left to double.
        if self.children.capacity() - self.children.len() < MOST_CHILDREN {
            self.children.reserve_exact(MOST_CHILDREN + self.children.len() / 8);
        }
        let start = self.children.len() as u32;
        let expansion = problem.expand(&mut self.children, meter)?;
        let children = start..self.children.len() as u32;
        let mut node =
            Node { numbers: Numbers { proof: 1, disproof: 1 }, moves: 0, is_attack: false, children };
        match expansion {
            Expansion::Won(moves) => node = Node { numbers: WON, moves, ..node },
            Expansion::Attack => node.is_attack = true,
            Expansion::Defence { others } => node.moves = others,
            Expansion::Failed => node.numbers = FAILED,
        }
        let number = self.nodes.len() as u32;
        self.nodes.push(node);
        self.index.insert(key, number);
        Ok(number)
    }

    /// Searches until one of the node's numbers reaches its limit.
    fn search(
        &mut self,
        problem: &mut impl Problem,
        number: usize,
        limits: Numbers,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        while let Some((index, runner_up)) = self.update(number) {
            let Node { numbers: own, is_attack, .. } = self.nodes[number];
            if own.proof >= limits.proof || own.disproof >= limits.disproof || self.is_full() {
                break;
            }
            meter.spend(1)?;
            let child = self.numbers(&self.children[index]);
            let rival = runner_up.saturating_add(runner_up / PATIENCE + 1);
            let slack = |limit: u32, sum: u32, part: u32| (limit - sum).saturating_add(part);
            let child_limits = match is_attack {
                true => Numbers {
                    proof: match limits.proof.min(rival) {
                        INFINITE => INFINITE,
                        limit => limit.div_ceil(self.children[index].weight()),
                    },
                    disproof: slack(limits.disproof, own.disproof, child.disproof),
                },
                false => Numbers {
                    proof: slack(limits.proof, own.proof, child.proof),
                    disproof: limits.disproof.min(rival),
                },
            };
            problem.play(self.children[index].cell());
            if self.children[index].node == ROOT {
                self.children[index].node = self.node_for(problem, meter)?;
            }
            self.search(problem, self.children[index].node as usize, child_limits, meter)?;
            problem.undo();
        }
        Ok(())
    }

    /// Works out a node's numbers from its children's. If it is still open, returns the index of the
    /// child to search next, and how near the next best is to settling it.
    fn update(&mut self, number: usize) -> Option<(usize, u32)> {
        let node = &self.nodes[number];
        if node.numbers.proof == 0 || node.numbers.disproof == 0 {
            return None;
        }
        let mut best = node.children.start;
        let mut least = INFINITE;
        let mut runner_up = INFINITE;
        let mut total = 0u32;
        for (child, index) in self.children_of(node).iter().zip(node.children.start..) {
            let Numbers { proof, disproof } = self.numbers(child);
            let [one_of, all_of] = if node.is_attack { [proof, disproof] } else { [disproof, proof] };
            total = total.saturating_add(all_of).min(INFINITE - 1);
            runner_up = runner_up.min(one_of.max(least));
            if one_of < least {
                least = one_of;
                best = index;
            }
        }
        let [proof, disproof] = if node.is_attack { [least, total] } else { [total, least] };
        if proof == 0 {
            let won = self.children_of(node).iter().filter_map(|child| Some(self.moves_after(child)? + 1));
            let moves = if node.is_attack { won.min() } else { won.chain([node.moves]).max() };
            self.nodes[number].moves = moves?;
        }
        self.nodes[number].numbers = match (proof, disproof) {
            (0, _) => WON,
            (_, 0) => FAILED,
            _ => Numbers { proof, disproof },
        };
        (proof != 0 && disproof != 0).then_some((best as usize, runner_up))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_holds_the_largest_cell_and_guesses_in_eight_bytes() {
        let parts = |child: Child| (child.cell(), child.difficulty(), child.weight());
        assert_eq!(parts(Child::weighted(4095, u16::MAX, 7)), (4095, 1023, 7));
        assert_eq!(parts(Child::weighted(0, 3, u16::MAX)), (0, 3, 1023));
        assert_eq!(size_of::<Child>(), 8);
    }
}
