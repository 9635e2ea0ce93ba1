//! How much work a change to a table can be, and so where it is done.

use noughts_club::{Action, Phase, ProposalKind};

use super::snapshot::Snapshot;

/// A game whose snapshots keep within this many bytes is drawn and listed in well under a millisecond.
const SMALL: usize = 32 << 10;

#[derive(Clone, Copy)]
pub(super) enum Weight {
    /// It is done on the spot, since handing it to another thread would cost more than doing it.
    Trivial,
    /// It may block, so it has a thread to itself.
    Light,
    /// It may take much time or memory, so it waits its turn in a pool.
    Heavy,
}

/// What a table's task has seen of the size of its games.
#[derive(Default)]
pub(super) struct SizeTracker {
    /// Of the snapshots of games that were on. One that is over lists no moves, and says little.
    largest: Option<usize>,
}

impl SizeTracker {
    pub(super) fn note(&mut self, snapshot: &Snapshot) {
        match snapshot.table.phase() {
            // The rules may be about to change.
            Phase::Agreeing => self.largest = None,
            Phase::Playing => self.largest = self.largest.max(Some(snapshot.size())),
            Phase::Over => {}
        }
    }

    /// Of a change that plays one move at most.
    pub(super) fn of_step(&self, now: &Snapshot) -> Weight {
        if self.is_trivial(now) { Weight::Trivial } else { of_replaying(now) }
    }

    pub(super) fn of_action(&self, now: &Snapshot, action: &Action) -> Weight {
        let is_one_step = match action {
            Action::Move { .. } | Action::Resign { .. } | Action::Decline => true,
            Action::Propose { kind, .. } | Action::Agree { kind, .. } => *kind != ProposalKind::Takeback,
            _ => false,
        };
        match now.table.phase() {
            _ if is_one_step && self.is_trivial(now) => Weight::Trivial,
            Phase::Playing => of_replaying(now),
            // Between games, an action can load rules or start a game, whose size is not yet known.
            Phase::Agreeing | Phase::Over => Weight::Heavy,
        }
    }

    /// A plugin can take long over a game of any size.
    fn is_trivial(&self, now: &Snapshot) -> bool {
        let rules = now.table.sitting().variant().frozen();
        let has_plugins = rules.plugin.is_some() || !rules.house_rules.is_empty();
        !has_plugins && self.largest.is_some_and(|bytes| bytes <= SMALL)
    }
}

/// Of a change that may play the whole game through.
pub(super) fn of_replaying(now: &Snapshot) -> Weight {
    if now.is_large() { Weight::Heavy } else { Weight::Light }
}
