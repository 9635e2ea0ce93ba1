//! What a mark would make along one direction, worked out from the line's length alone.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The lengths of line whose patterns are worth a table, and fit in one.
pub(super) const LENGTHS: RangeInclusive<usize> = 3..=7;
/// The most neighbours on each side that a table can take in.
pub(super) const LONGEST_REACH: usize = 6;

/// Shapes are named as in five in a row: a "four" is one mark short of a line, whatever its length.
/// A closed shape can become the closed shape above it, and an open one the open shape. A wide one
/// has more ways to do so. Stored weights depend on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Nothing,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    OpenThree,
    WideThree,
    /// One cell would complete a line.
    Four,
    /// Two cells would.
    OpenFour,
    /// A line that is longer than it need be.
    LongLine,
    Line,
}

impl Shape {
    pub(super) const ALL: [Shape; 14] = {
        use Shape::*;
        [
            Nothing, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, OpenThree, WideThree, Four,
            OpenFour, LongLine, Line,
        ]
    };
}

/// The shapes for each arrangement of a cell's neighbours along a direction, worked out when first
/// met, and shared by all searches.
///
/// An arrangement has a bit for each neighbour that holds the first player's mark, then a bit for
/// each that holds the second's. A wall has both. Within each half, the neighbours run from one end
/// to the other.
pub(super) struct Patterns {
    length: u32,
    counts_overlines: bool,
    /// The neighbours that matter on each side.
    pub(super) reach: u32,
    /// One more than the number of the first player's shape, or 0.
    singles: Box<[AtomicU8]>,
    /// One more than the two players' shapes in four bits each, or 0.
    pairs: Box<[AtomicU8]>,
}

impl Patterns {
    /// `sees_overlines` asks for them to be told from exact lines even though they count. `None`
    /// if the table would be too large.
    pub(super) fn of(
        length: usize,
        counts_overlines: bool,
        sees_overlines: bool,
    ) -> Option<&'static Patterns> {
        static KNOWN: [[OnceLock<Patterns>; 3]; *LENGTHS.end() + 1] =
            [const { [const { OnceLock::new() }; 3] }; _];
        let (kind, reach) = match (counts_overlines, sees_overlines) {
            (false, _) => (0, length),
            (true, true) if length <= LONGEST_REACH => (1, length),
            (true, _) => (2, length - 1),
        };
        let table = || bytemuck::zeroed_slice_box(1 << (4 * reach));
        let new = || Patterns {
            length: length as u32,
            counts_overlines,
            reach: reach as u32,
            singles: table(),
            pairs: table(),
        };
        (LENGTHS.contains(&length) && reach <= LONGEST_REACH).then(|| KNOWN[length][kind].get_or_init(new))
    }

    /// Whether a [`Shape::Line`] is sure to be no overline.
    pub(super) fn sees_overlines(&self) -> bool {
        self.reach == self.length
    }

    /// Moves a neighbour's bit to the half of `player`.
    #[inline]
    pub(super) fn for_player(&self, bit: u32, player: usize) -> u32 {
        bit << (2 * self.reach * player as u32)
    }

    /// The first player's shape in the low four bits, and the second's in the next.
    #[inline]
    pub(super) fn both_shapes(&self, arrangement: u32) -> u8 {
        match self.pairs[arrangement as usize].load(Relaxed) {
            0 => self.work_out_both(arrangement),
            known => known - 1,
        }
    }

    pub(super) fn shape(&self, arrangement: u32, player: usize) -> Shape {
        Shape::ALL[usize::from(self.both_shapes(arrangement) >> (4 * player) & 0xf)]
    }

    #[cold]
    fn work_out_both(&self, arrangement: u32) -> u8 {
        let second = arrangement >> (2 * self.reach);
        let first = arrangement ^ self.for_player(second, 1);
        let both =
            self.single(first & !second, second) as u8 | (self.single(second & !first, first) as u8) << 4;
        self.pairs[arrangement as usize].store(both + 1, Relaxed);
        both
    }

    /// The shape of a player who has the neighbours `own`, and cannot have those that are `spoilt`.
    fn single(&self, own: u32, spoilt: u32) -> Shape {
        let slot = &self.singles[(own | self.for_player(spoilt, 1)) as usize];
        if let Some(known) = slot.load(Relaxed).checked_sub(1) {
            return Shape::ALL[usize::from(known)];
        }
        let run = 1 + (own >> self.reach).trailing_ones() + (own << (32 - self.reach)).leading_ones();
        let shape = match run.cmp(&self.length) {
            std::cmp::Ordering::Less => self.by_what_can_follow(own, spoilt),
            std::cmp::Ordering::Equal => Shape::Line,
            std::cmp::Ordering::Greater if self.counts_overlines => Shape::LongLine,
            std::cmp::Ordering::Greater => Shape::Nothing,
        };
        slot.store(shape as u8 + 1, Relaxed);
        shape
    }

    fn by_what_can_follow(&self, own: u32, spoilt: u32) -> Shape {
        use Shape::*;
        let mut ways = [0; Shape::ALL.len()];
        for bit in (0..2 * self.reach).map(|slot| 1 << slot).filter(|bit| (own | spoilt) & bit == 0) {
            ways[self.single(own | bit, spoilt) as usize] += 1;
        }
        let ways_to = |shapes: &[Shape]| shapes.iter().map(|&shape| ways[shape as usize]).sum::<u32>();
        match (ways_to(&[Line, LongLine]), ways_to(&[OpenFour]), ways_to(&[OpenThree, WideThree])) {
            (2.., ..) => OpenFour,
            (1, ..) => Four,
            (_, 2.., _) => WideThree,
            (_, 1, _) => OpenThree,
            _ if ways_to(&[Four]) > 0 => Three,
            (.., 4..) => WidestTwo,
            (.., 3) => WideTwo,
            (.., 1..) => OpenTwo,
            _ if ways_to(&[Three]) > 0 => Two,
            _ if ways_to(&[OpenTwo, WideTwo, WidestTwo]) > 0 => OpenOne,
            _ if ways_to(&[Two]) > 0 => One,
            _ => Nothing,
        }
    }
}
