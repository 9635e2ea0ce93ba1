//! Proof search for Connect Four and its like. The ideas are those of John Tromp's Fhourstones and
//! of Christophe Steininger's solver: forced moves are followed at once, every move is looked up
//! before any is searched, and moves are ordered by the threats that they make.

mod board;

use std::ops::RangeInclusive;

use multiversion::multiversion;

pub(super) use self::board::Columns;
use self::board::Node;
use super::table::{Proof, Table, Verdicts};
use crate::bitboard::{self, at_most_one};
use crate::budget::{Halt, Meter};

/// The search is compiled for each of these lengths of line.
const LENGTHS: RangeInclusive<usize> = 3..=5;
/// A column has at least two bits.
const MOST_COLUMNS: usize = 32;
/// What a move's rank gains for each threat that its player then has: anywhere, on a cell that is due
/// to fall to them, and one or two cells above a playable one. Each line through its cell adds 1.
const ANY_THREAT: i32 = 30;
const DUE_THREAT: i32 = 30;
const NEXT_THREAT: i32 = 100;
const LATER_THREAT: i32 = 30;

/// A move, and the forced ones that follow it.
#[derive(Clone, Copy)]
struct Child {
    node: Node,
    key: u128,
    /// How many moves that comes to.
    moves: u8,
    rank: i32,
}

struct Search<'a> {
    columns: &'a Columns,
    table: &'a mut Table,
    meter: &'a mut Meter,
    /// The moves that wait to be searched, for each position of the line in turn.
    waiting: Vec<Child>,
}

impl Columns {
    /// Whether the attacker can force a win within `plies`.
    pub(super) fn prove(
        &self,
        root: &bitboard::Node,
        plies: u8,
        table: &mut Table,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        let state = &mut Search { columns: self, table, meter, waiting: Vec::with_capacity(MOST_COLUMNS) };
        match self.length {
            3 => prove::<3>(state, self.node(root), plies),
            4 => prove::<4>(state, self.node(root), plies),
            _ => prove::<5>(state, self.node(root), plies),
        }
    }

    /// Follows forced moves from a position that is `moves` from the one being searched. Gives the
    /// proof, counted from there, if it can be had without a search.
    #[inline(always)]
    fn settle<const LENGTH: usize>(&self, mut node: Node, mut moves: u8, plies: u8) -> Result<Child, Proof> {
        loop {
            let win_in =
                |more: u8| if moves + more <= plies { Proof::Win(moves + more) } else { Proof::Open };
            let playable = self.playable(&node);
            if playable == 0 || node.threats[0] & playable != 0 {
                return Err(if node.attacking && playable != 0 { win_in(1) } else { Proof::Never });
            }
            let safe = self.safe_moves(&node);
            if safe == 0 {
                return Err(if node.attacking { Proof::Never } else { win_in(2) });
            }
            if moves + if node.attacking { 3 } else { 4 } > plies {
                return Err(Proof::Open);
            }
            if at_most_one(safe) {
                node = self.play::<LENGTH>(&node, safe);
                moves += 1;
                continue;
            }
            match self.by_following::<LENGTH>(&node).map(|proof| proof.after(moves)) {
                Some(Proof::Win(too_many)) if too_many > plies => {}
                Some(proof) => return Err(proof),
                None => {}
            }
            let key = self.key::<LENGTH>(&node).ok_or(Proof::Never)?;
            return Ok(Child { node, key, moves, rank: 0 });
        }
    }

    /// How good the move on `bit` looks, which has led to `after`.
    #[inline(always)]
    fn rank(&self, after: &Node, bit: u64) -> i32 {
        // A threat right above one of the other player's is never reached.
        let threats = after.threats[1] & !(after.threats[0] << 1);
        let playable = self.playable(after);
        let count = |among: u64| (threats & among).count_ones() as i32;
        ANY_THREAT * count(!0)
            + DUE_THREAT * count(self.due_to_last_mover(after))
            + NEXT_THREAT * count(playable << 1)
            + LATER_THREAT * count(playable << 2 & self.empty(after) << 1)
            + i32::from(self.line_counts[bit.trailing_zeros() as usize % 64])
    }
}

fn prove<const LENGTH: usize>(state: &mut Search, root: Node, plies: u8) -> Result<Proof, Halt> {
    match state.columns.settle::<LENGTH>(root, 0, plies) {
        Ok(child) => search_child::<LENGTH>(state, &child, plies),
        Err(proof) => Ok(proof),
    }
}

/// The proof, counted from the child's parent.
#[inline(always)]
fn search_child<const LENGTH: usize>(state: &mut Search, child: &Child, plies: u8) -> Result<Proof, Halt> {
    let rest = plies - child.moves;
    if let Some(known) = state.table.probe(child.key, rest) {
        return Ok(known.after(child.moves));
    }
    let used_before = state.meter.used();
    let start = state.waiting.len();
    let proof = search::<LENGTH>(state, &child.node, rest)?;
    state.waiting.truncate(start);
    state.table.store(child.key, rest, proof, state.meter.used() - used_before);
    Ok(proof.after(child.moves))
}

#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn search<const LENGTH: usize>(state: &mut Search, node: &Node, plies: u8) -> Result<Proof, Halt> {
    let columns = state.columns;
    let mut verdicts = Verdicts::new(node.attacking);
    let mut moves = columns.safe_moves(node);
    state.meter.spend(moves.count_ones().into())?;
    let start = state.waiting.len();
    while moves != 0 {
        let bit = moves & moves.wrapping_neg();
        moves ^= bit;
        let after = columns.play::<LENGTH>(node, bit);
        match columns.settle::<LENGTH>(after, 1, plies) {
            Ok(child) => state.waiting.push(Child { rank: columns.rank(&after, bit), ..child }),
            Err(proof) if verdicts.add_whole(proof) => return Ok(verdicts.proof()),
            Err(_) => {}
        }
    }

    let children = &mut state.waiting[start..];
    state.table.warm(children.iter().map(|child| child.key));
    for child in children.iter() {
        let known = state.table.probe(child.key, plies - child.moves);
        if known.is_some_and(|known| verdicts.add_whole(known.after(child.moves))) {
            return Ok(verdicts.proof());
        }
    }
    children.sort_unstable_by_key(|child| -child.rank);
    state.table.stagger(children.first().map_or(0, |best| best.key), children);
    for index in start..state.waiting.len() {
        let child = state.waiting[index];
        if verdicts.add_whole(search_child::<LENGTH>(state, &child, plies)?) {
            break;
        }
    }
    Ok(verdicts.proof())
}
