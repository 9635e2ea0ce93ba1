//! How the network reads pieces that are more than marks, such as sizes, letters and traits.

use noughts_core::engine::{Content, Engine};

/// A line's code has a byte for each kind, and one for anything else.
const MOST_KINDS: u32 = 7;

pub(super) struct Pieces {
    /// The kinds of run that pieces can make, or 0 if there are too many for lines to tell apart.
    pub(super) kinds: usize,
    /// For each byte that a cell can hold: the one kind of run that it can be in, from 1.
    runs: [Option<u8>; 256],
    /// For each such byte: a bit for each thing about it that lines go by.
    features: [u16; 256],
}

impl Pieces {
    /// `None` if every piece is a plain mark.
    pub(super) fn new(engine: &Engine) -> Option<Pieces> {
        if engine.has_only_marks() {
            return None;
        }
        let bits: [_; 256] = std::array::from_fn(|byte| engine.piece_bits(byte as u8));
        let all_runs = bits.iter().fold(0, |all, bits| all | bits.runs);
        let kinds = if all_runs.count_ones() <= MOST_KINDS { all_runs.count_ones() as usize } else { 0 };
        let kind_of = |run: u16| 1 + (all_runs & (run - 1)).count_ones() as u8;
        Some(Pieces {
            kinds,
            runs: bits.map(|bits| (kinds > 0 && bits.runs.is_power_of_two()).then(|| kind_of(bits.runs))),
            features: bits.map(|bits| if bits.spells == 0 { bits.runs } else { bits.spells }),
        })
    }

    /// 0 for an empty cell, then the kinds of run, then `other`.
    #[inline]
    pub(super) fn symbol(&self, byte: u8, other: u8) -> u8 {
        if byte == Content::EMPTY.byte() { 0 } else { self.runs[usize::from(byte)].unwrap_or(other) }
    }

    #[inline]
    pub(super) fn features(&self, byte: u8) -> u64 {
        self.features[usize::from(byte)].into()
    }
}
