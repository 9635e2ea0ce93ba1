//! What all the visits to a position have shown, by whichever moves and on whichever thread it was
//! reached. It holds no proofs, since those can depend on the way there.

use std::num::NonZeroU64;

use noughts_core::{Seat, fingerprint};

use super::tree::Node;
use crate::budget::Meter;
use crate::memory::Kept;
use crate::network::Shares;

/// There is a slot for so many of a search's positions, as most are judged and never visited.
const POSITIONS_A_SLOT: u64 = 2;

#[derive(Default)]
struct Slot {
    hash: Option<NonZeroU64>,
    visits: u32,
    reward: f64,
    outlook: Shares,
}

pub(super) struct VisitTable {
    slots: Box<[Kept<Slot>]>,
}

/// A reward is that of the seat that moved, so the hash tells the seats apart.
#[inline]
pub(super) fn hash_of(position: &impl std::hash::Hash, mover: Seat) -> Option<NonZeroU64> {
    NonZeroU64::new(fingerprint(position) as u64 ^ mover.index() as u64)
}

impl VisitTable {
    pub(super) fn new(threads: usize, memory: usize, meter: &Meter) -> VisitTable {
        let wanted = (meter.positions_left() / POSITIONS_A_SLOT).saturating_mul(threads as u64);
        let most = memory / size_of::<Kept<Slot>>();
        let size = wanted.min(most as u64).max(1);
        VisitTable { slots: (0..size).map(|_| Kept::default()).collect() }
    }

    #[inline]
    fn slot(&self, hash: NonZeroU64) -> &Kept<Slot> {
        &self.slots[((u128::from(hash.get()) * self.slots.len() as u128) >> 64) as usize]
    }

    /// Brings a node up to date, and says whether the table knew more of its position.
    #[inline]
    pub(super) fn recall(&self, node: &mut Node) -> bool {
        let Some(hash) = node.hash else { return false };
        let slot = self.slot(hash).lock();
        let knows_more = slot.knows_more_than(node);
        if knows_more {
            node.visits = slot.visits;
            node.reward = slot.reward;
            node.outlook = slot.outlook;
        }
        knows_more
    }

    /// Counts a visit that gave the node's mover this `share`, on top of all the others. The node's
    /// outlook has just been worked out, so it replaces the table's.
    #[inline]
    pub(super) fn add_visit(&self, node: &mut Node, share: f32) {
        let Some(hash) = node.hash else { return node.add_visit(share) };
        let mut slot = self.slot(hash).lock();
        if slot.knows_more_than(node) {
            node.visits = slot.visits;
            node.reward = slot.reward;
        }
        node.add_visit(share);
        // Of two positions, the slot goes to the one that has had more work.
        if node.visits >= slot.visits {
            *slot = Slot { hash: node.hash, visits: node.visits, reward: node.reward, outlook: node.outlook };
        }
    }
}

impl Slot {
    #[inline]
    fn knows_more_than(&self, node: &Node) -> bool {
        self.hash == node.hash && self.visits > node.visits
    }
}
