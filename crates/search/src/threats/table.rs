//! What the search has found about each position. Threads share it, and it lasts through a game.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

const FEWEST_ENTRIES: usize = 1 << 10;
const MOST_ENTRIES: usize = 1 << 24;
/// Stands for no cell.
const NOWHERE: u64 = 0xfff;
const AGES: u8 = 4;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) score: i32,
    /// Whether the true score is no lower.
    pub(super) is_floor: bool,
    /// Whether it is no higher.
    pub(super) is_ceiling: bool,
    /// From 0 to 1023.
    pub(super) depth: i32,
    pub(super) best: Option<usize>,
}

/// From the top, an entry has 22 bits of the hash, 2 for the search that stored it, 10 of depth, 2 for
/// the bounds, 12 for the best cell and 16 of score. It is one word, so no thread sees half of one.
pub(crate) struct ScoreTable {
    entries: Box<[AtomicU64]>,
    age: AtomicU8,
}

impl ScoreTable {
    /// The entries that suit a search of so many positions.
    pub(super) fn size_for(positions: u64, memory: usize) -> usize {
        let most = (memory / size_of::<AtomicU64>()).clamp(FEWEST_ENTRIES, MOST_ENTRIES);
        (positions.min(most as u64) as usize).max(FEWEST_ENTRIES)
    }

    pub(super) fn new(size: usize) -> ScoreTable {
        ScoreTable { entries: bytemuck::zeroed_slice_box(size), age: AtomicU8::new(0) }
    }

    pub(super) fn size(&self) -> usize {
        self.entries.len()
    }

    /// From now on, what earlier searches stored makes way first.
    pub(super) fn begin_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.entries[((u64::from(hash as u32) * self.entries.len() as u64) >> 32) as usize]
    }

    #[inline]
    pub(super) fn probe(&self, hash: u128) -> Option<Entry> {
        let hash = hash as u64;
        let bits = self.slot(hash).load(Relaxed);
        (bits >> 42 == hash >> 42 && bits != 0).then(|| Entry {
            score: (bits as i16).into(),
            best: Some(bits >> 16 & NOWHERE).filter(|&cell| cell != NOWHERE).map(|cell| cell as usize),
            is_floor: bits >> 28 & 1 == 1,
            is_ceiling: bits >> 29 & 1 == 1,
            depth: (bits >> 30 & 0x3ff) as i32,
        })
    }

    /// Stores `entry`, unless this search has put one there that is deeper by more than `leeway`.
    #[inline]
    pub(super) fn store(&self, hash: u128, entry: Entry, leeway: i32) {
        let hash = hash as u64;
        let slot = self.slot(hash);
        let old = slot.load(Relaxed);
        let age = u64::from(self.age.load(Relaxed));
        if old >> 40 & 3 == age && (old >> 30 & 0x3ff) as i32 > entry.depth + leeway {
            return;
        }
        let bits = hash >> 42 << 42
            | age << 40
            | (entry.depth.clamp(0, 0x3ff) as u64) << 30
            | u64::from(entry.is_ceiling) << 29
            | u64::from(entry.is_floor) << 28
            | entry.best.map_or(NOWHERE, |cell| cell as u64) << 16
            | u64::from(entry.score as u16);
        slot.store(bits, Relaxed);
    }
}
