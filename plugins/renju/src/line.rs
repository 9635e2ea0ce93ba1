//! Fives, fours and threes along one line.

/// A five reaches four cells from a new mark, and one more shows whether it is an overline.
pub const REACH: i32 = 5;

/// The cells within [`REACH`] of a new mark along one line, a bit each. A cell that is neither
/// `own` nor `empty` is the opponent's, blocked, or off the board.
#[derive(Clone, Copy)]
pub struct Line {
    own: u16,
    empty: u16,
}

impl Line {
    /// The new mark, with no room on either side.
    pub const LONE_MARK: Line = Line { own: bit(0), empty: 0 };

    pub fn with_mark(self, offset: i32) -> Line {
        Line { own: self.own | bit(offset), empty: self.empty & !bit(offset) }
    }

    pub fn with_space(self, offset: i32) -> Line {
        Line { empty: self.empty | bit(offset), ..self }
    }

    /// The length of the unbroken run through the new mark.
    pub fn run(self) -> i32 {
        let [before, after] = self.ends();
        after - before - 1
    }

    /// An open four is one four, although two moves complete it. `X.XXX.X` is two.
    pub fn fours(self) -> usize {
        if self.is_open_four() { 1 } else { self.ways_to_five() }
    }

    /// The offsets at which one more mark makes an open four.
    pub fn ways_to_open_four(self) -> impl Iterator<Item = i32> {
        self.gaps().filter(move |&gap| self.with_mark(gap).is_open_four())
    }

    fn is_open_four(self) -> bool {
        self.run() == 4 && self.ways_to_five() == 2
    }

    fn ways_to_five(self) -> usize {
        self.gaps().filter(|&gap| self.with_mark(gap).run() == 5).count()
    }

    /// The empty cells at the ends of the run: no other move can lengthen it.
    fn gaps(self) -> impl Iterator<Item = i32> {
        self.ends().into_iter().filter(move |&end| end.abs() <= REACH && self.empty & bit(end) != 0)
    }

    /// The offsets just past the run.
    fn ends(self) -> [i32; 2] {
        let before = (self.own << (15 - REACH)).leading_ones();
        let after = (self.own >> REACH).trailing_ones();
        [-(before as i32), after as i32]
    }
}

const fn bit(offset: i32) -> u16 {
    1 << (REACH + offset)
}
