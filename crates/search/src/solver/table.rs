//! What has been proved so far, in bounded memory.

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

/// The most moves that a proof may span.
pub(crate) const HORIZON: u8 = 253;

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 10;
const GROWTH: usize = 4;
const UNKNOWN_WIN: u8 = u8::MAX;
const SAFE_FOR_EVER: u8 = u8::MAX;

/// From the top: 44 bits of the key, 4 for the work that the entry stands for, 8 for the moves in
/// which the attacker wins, and 8 for the moves in which they do not. The bucket's index comes
/// from other bits of the key, so a probe mistakes one position for another once in 2^42.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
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

/// A transposition table. It starts small, since most searches are.
pub(crate) struct Table {
    entries: Vec<u64>,
    most_buckets: usize,
    stores: usize,
}

impl Table {
    pub(crate) fn new(memory: usize) -> Table {
        let most_buckets = (memory / size_of::<[u64; WAYS]>()).max(1);
        Table { entries: vec![0; FIRST_BUCKETS.min(most_buckets) * WAYS], most_buckets, stores: 0 }
    }

    #[inline]
    fn bucket(&self, key: u128) -> usize {
        ((u128::from(key as u64) * (self.entries.len() / WAYS) as u128) >> 64) as usize * WAYS
    }

    /// Starts loading the entries for several keys at once, so that the waits for memory overlap.
    #[inline]
    pub(crate) fn warm(&self, keys: impl Iterator<Item = u128>) {
        std::hint::black_box(keys.fold(0, |any, key| any | self.entries[self.bucket(key)]));
    }

    /// What is known about a win within `plies`, if that is enough to answer.
    #[inline]
    pub(crate) fn probe(&self, key: u128, plies: u8) -> Option<Proof> {
        let start = self.bucket(key);
        let entry = self.entries[start..start + WAYS]
            .iter()
            .map(|&bits| Entry(bits))
            .find(|entry| entry.matches(key))?;
        match entry.safe_for() {
            SAFE_FOR_EVER => Some(Proof::Never),
            _ if entry.wins_in() <= plies => Some(Proof::Win(entry.wins_in())),
            safe_for => (safe_for >= plies).then_some(Proof::Open),
        }
    }

    /// Stores the answer for `plies`, which took `positions` to find. Cheap answers make way first.
    #[inline]
    pub(crate) fn store(&mut self, key: u128, plies: u8, proof: Proof, positions: u64) {
        self.stores += 1;
        if self.stores > self.entries.len() && self.entries.len() < self.most_buckets * WAYS {
            self.grow();
        }
        let start = self.bucket(key);
        let bucket = &mut self.entries[start..start + WAYS];
        let Some(slot) =
            bucket.iter_mut().min_by_key(|bits| (!Entry(**bits).matches(key), Entry(**bits).work()))
        else {
            return;
        };
        let old = Some(Entry(*slot)).filter(|old| old.matches(key));
        let (mut wins_in, mut safe_for) = old.map_or((UNKNOWN_WIN, 0), |old| (old.wins_in(), old.safe_for()));
        match proof {
            Proof::Win(moves) => wins_in = wins_in.min(moves),
            Proof::Open => safe_for = safe_for.max(plies),
            Proof::Never => safe_for = SAFE_FOR_EVER,
        }
        let work = u64::from((positions + 1).ilog2() / 2 + 1).min(15).max(old.map_or(0, Entry::work));
        *slot = ((key >> 84) as u64) << 20 | work << 16 | u64::from(wins_in) << 8 | u64::from(safe_for);
    }

    /// Entries do not hold enough of their keys to move, so they are dropped. That loses a small
    /// part of what the larger table will hold.
    #[cold]
    fn grow(&mut self) {
        let buckets = (self.entries.len() / WAYS * GROWTH).min(self.most_buckets);
        let buckets = if buckets * 2 > self.most_buckets { self.most_buckets } else { buckets };
        self.entries = Vec::new();
        self.entries = vec![0; buckets * WAYS];
        self.stores = 0;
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
        let is_win = matches!(after_move, Proof::Win(_));
        self.so_far = match (after_move, self.so_far) {
            (Proof::Win(moves), Proof::Win(longest)) => Proof::Win(longest.max(moves + 1)),
            (Proof::Win(moves), _) => Proof::Win(moves + 1),
            (Proof::Never, Proof::Open) => Proof::Open,
            (other, _) => other,
        };
        is_win == self.attacking
    }

    pub(crate) fn proof(&self) -> Proof {
        self.so_far
    }
}
