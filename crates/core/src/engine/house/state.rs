//! What a position remembers for its house rules.

use std::hash::{Hash, Hasher};

use crate::Move;
use crate::engine::Line;

/// The part of a position that belongs to house rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct HouseState {
    pub(crate) memories: Vec<Vec<u8>>,
    /// The moves that the rules add now, in order.
    pub(crate) added: Vec<Move>,
    /// The moves forbidden now, in order.
    pub(crate) bans: Vec<(Move, String)>,
    /// The lines of the last move that count.
    pub(crate) lines: Vec<Line>,
    /// Why the last move's line did not count, or why it ended the game.
    pub(crate) remark: Option<String>,
}

// Only the memories tell positions apart: the moves follow from them, and the rest is commentary.
impl PartialEq for HouseState {
    fn eq(&self, other: &HouseState) -> bool {
        self.memories == other.memories
    }
}

impl Eq for HouseState {}

impl Hash for HouseState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.memories.hash(hasher);
    }
}

impl HouseState {
    pub(crate) fn ban(&self, candidate: Move) -> Option<&str> {
        let found = self.bans.binary_search_by_key(&candidate, |(banned, _)| *banned);
        found.ok().map(|index| self.bans[index].1.as_str())
    }

    /// The moves that were added and forbidden belong to the position before.
    #[inline]
    pub(crate) fn forget_moves(&mut self) {
        self.added.clear();
        self.bans.clear();
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let memories: usize = self.memories.iter().map(Vec::len).sum();
        let bans: usize = self.bans.iter().map(|ban| size_of_val(ban) + ban.1.len()).sum();
        size_of::<HouseState>() + memories + bans + size_of_val(&self.added[..])
    }
}
