//! What has been proved so far, in bounded memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// What is known about whether the attacker can force a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// Yes, in at most this many moves.
    Win(u8),
    /// Not within the moves allowed.
    Open,
    /// Not at all.
    Never,
}

impl Proof {
    /// The same, for a position so many moves earlier.
    #[inline(always)]
    pub(crate) fn after(self, moves: u8) -> Proof {
        if let Proof::Win(rest) = self { Proof::Win(rest + moves) } else { self }
    }
}

/// The most moves that a proof may span.
pub(crate) const HORIZON: u8 = 253;

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 8;
const GROWTH: usize = 4;
const UNKNOWN_WIN: u8 = u8::MAX;
const SAFE_FOR_EVER: u8 = u8::MAX;

/// From the top: 44 bits of the key, 4 for the work that the entry stands for, 8 for the moves in
/// which the attacker wins, and 8 for the moves in which they do not. The bucket's index comes
/// from other bits of the key, so a probe mistakes one position for another once in 2^42.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    #[inline(always)]
    fn read(slot: &AtomicU64) -> Entry {
        Entry(slot.load(Relaxed))
    }

    fn matches(self, key: u128) -> bool {
        self.0 >> 20 == (key >> 84) as u64 && self.0 != 0
    }

    fn work(self) -> u64 {
        self.0 >> 16 & 0xf
    }

    fn wins_in(self) -> u8 {
        (self.0 >> 8) as u8
    }

    fn safe_for(self) -> u8 {
        self.0 as u8
    }
}

/// A transposition table. Its copies share their entries, each of which is one word, so no thread
/// sees half of one. Only the first part is in use until that fills, since most searches are small.
#[derive(Clone)]
pub(crate) struct Table {
    buckets: Arc<Buckets>,
    /// What it was given to keep to.
    memory: usize,
    /// Through this copy, since the table last grew.
    stores: usize,
    /// The number of the thread that has this copy. The main one is 0.
    thread: usize,
}

struct Buckets {
    /// The system provides their pages only as they are touched.
    all: Box<[[AtomicU64; WAYS]]>,
    in_use: AtomicUsize,
}

impl Table {
    pub(crate) fn new(memory: usize) -> Table {
        let mut count = (memory / size_of::<[u64; WAYS]>()).max(1);
        let all = loop {
            match bytemuck::try_zeroed_slice_box(count) {
                Ok(all) => break all,
                Err(()) => count = (count / 2).max(1),
            }
        };
        let in_use = AtomicUsize::new(FIRST_BUCKETS.min(count));
        Table { buckets: Arc::new(Buckets { all, in_use }), memory, stores: 0, thread: 0 }
    }

    pub(crate) fn for_thread(&self, thread: usize) -> Table {
        Table { thread, ..self.clone() }
    }

    pub(crate) fn belongs_to_helper(&self) -> bool {
        self.thread != 0
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    #[inline(always)]
    fn bucket(&self, key: u128) -> &[AtomicU64; WAYS] {
        let in_use = self.buckets.in_use.load(Relaxed);
        &self.buckets.all[((u128::from(key as u64) * in_use as u128) >> 64) as usize]
    }

    /// Has a helper take some positions' `moves` in another order. If the first move fails, most likely
    /// all must be searched, so the threads may as well start at different ends of the rest.
    #[inline(always)]
    pub(crate) fn stagger<T>(&self, key: u128, moves: &mut [T]) {
        if self.thread != 0 && moves.len() > 2 && (key as u64) >> (self.thread % 32) & 1 == 0 {
            moves[1..].reverse();
        }
    }

    /// Starts loading the entries for several keys at once, so that the waits for memory overlap.
    #[inline(always)]
    pub(crate) fn warm(&self, keys: impl Iterator<Item = u128>) {
        std::hint::black_box(keys.fold(0, |any, key| any | self.bucket(key)[0].load(Relaxed)));
    }

    /// What is known about a win within `plies`, if that is enough to answer.
    #[inline(always)]
    pub(crate) fn probe(&self, key: u128, plies: u8) -> Option<Proof> {
        let entry = self.bucket(key).iter().map(Entry::read).find(|entry| entry.matches(key))?;
        match entry.safe_for() {
            SAFE_FOR_EVER => Some(Proof::Never),
            _ if entry.wins_in() <= plies => Some(Proof::Win(entry.wins_in())),
            safe_for => (safe_for >= plies).then_some(Proof::Open),
        }
    }

    /// Stores the answer for `plies`, which took `positions` to find. Cheap answers make way first.
    #[inline(always)]
    pub(crate) fn store(&mut self, key: u128, plies: u8, proof: Proof, positions: u64) {
        self.stores += 1;
        if self.stores > self.buckets.in_use.load(Relaxed) * WAYS {
            self.grow();
        }
        let slots = self.bucket(key).iter().map(|slot| (slot, Entry::read(slot)));
        let Some((slot, old)) =
            slots.min_by_key(|(_, entry)| if entry.matches(key) { 0 } else { 1 + entry.work() })
        else {
            return;
        };
        let old = Some(old).filter(|old| old.matches(key));
        let mut wins_in = old.map_or(UNKNOWN_WIN, Entry::wins_in);
        let mut safe_for = old.map_or(0, Entry::safe_for);
        match proof {
            Proof::Win(moves) => wins_in = wins_in.min(moves),
            Proof::Open => safe_for = safe_for.max(plies),
            Proof::Never => safe_for = SAFE_FOR_EVER,
        }
        let work = u64::from((positions + 1).ilog2() / 2 + 1).min(15).max(old.map_or(0, Entry::work));
        slot.store(
            ((key >> 84) as u64) << 20 | work << 16 | u64::from(wins_in) << 8 | u64::from(safe_for),
            Relaxed,
        );
    }

    /// Grows now if it must, so that none of so many entries is dropped when it does.
    pub(crate) fn make_room(&mut self, entries: usize) {
        let Buckets { all, in_use } = &*self.buckets.clone();
        while self.stores + 2 * entries > in_use.load(Relaxed) * WAYS && in_use.load(Relaxed) < all.len() {
            self.grow();
        }
    }

    /// Entries do not hold enough of their keys to move, so they are dropped. That loses a small
    /// part of what the larger table will hold.
    #[cold]
    fn grow(&mut self) {
        self.stores = 0;
        let Buckets { all, in_use } = &*self.buckets;
        let before = in_use.load(Relaxed);
        if before < all.len() {
            all[..before].iter().flatten().for_each(|slot| slot.store(0, Relaxed));
            let wanted = before * GROWTH;
            in_use.fetch_max(if wanted * 2 > all.len() { all.len() } else { wanted }, Relaxed);
        }
    }
}

/// Gathers the proofs of a position's moves into the position's own.
pub(crate) struct Verdicts {
    attacking: bool,
    so_far: Proof,
}

impl Verdicts {
    /// `attacking` says whether it is the attacker who moves.
    pub(crate) fn new(attacking: bool) -> Verdicts {
        Verdicts { attacking, so_far: if attacking { Proof::Never } else { Proof::Win(1) } }
    }

    /// Takes in the proof after one move, and says whether that settles the position.
    #[inline]
    pub(crate) fn add(&mut self, after_move: Proof) -> bool {
        self.add_whole(after_move.after(1))
    }

    /// The same for a proof that counts the move itself.
    #[inline(always)]
    pub(crate) fn add_whole(&mut self, proof: Proof) -> bool {
        let is_win = matches!(proof, Proof::Win(_));
        self.so_far = match (proof, self.so_far) {
            (Proof::Win(moves), Proof::Win(longest)) => Proof::Win(longest.max(moves)),
            (Proof::Never, Proof::Open) => Proof::Open,
            (other, _) => other,
        };
        is_win == self.attacking
    }

    pub(crate) fn proof(&self) -> Proof {
        self.so_far
    }
}
