//! What a mark would make along one direction, worked out from the line's length alone.

/// Shapes are named as in five in a row: a "four" is one mark short of a line, whatever its length.
/// A closed shape can become the closed shape above it, and an open one the open shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Nothing,
    OpenOne,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    /// One cell would complete a line.
    Four,
    /// Two cells would.
    OpenFour,
    Line,
}

/// The shape for each arrangement of a cell's neighbours along a direction, worked out when first met.
///
/// An arrangement has a bit for each neighbour that holds the player's mark, then a bit for each
/// that is out of their reach. Within each half, the neighbours run from one end to the other.
pub(super) struct Patterns {
    length: u32,
    exact: bool,
    /// The neighbours that matter on each side.
    pub(super) reach: u32,
    /// One more than the shape's number, or 0.
    known: Vec<u8>,
}

impl Patterns {
    /// `exact` says that a longer run is no line. `None` if the table would be too large.
    pub(super) fn new(length: usize, exact: bool) -> Option<Patterns> {
        let reach = length as u32 - u32::from(!exact);
        (2..=6).contains(&reach).then(|| Patterns {
            length: length as u32,
            exact,
            reach,
            known: vec![0; 1 << (4 * reach)],
        })
    }

    /// Moves a neighbour's bit from the player's half to the out-of-reach half.
    #[inline]
    pub(super) fn spoilt(&self, bit: u32) -> u32 {
        bit << (2 * self.reach)
    }

    #[inline]
    pub(super) fn shape(&mut self, arrangement: u32) -> Shape {
        use Shape::*;
        const SHAPES: [Shape; 10] =
            [Nothing, Nothing, OpenOne, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Line];
        match self.known[arrangement as usize] {
            0 => self.work_out(arrangement),
            number => SHAPES[usize::from(number)],
        }
    }

    #[cold]
    fn work_out(&mut self, arrangement: u32) -> Shape {
        let own = arrangement & (self.spoilt(1) - 1);
        let run = 1 + (own >> self.reach).trailing_ones() + (own << (32 - self.reach)).leading_ones();
        let mut shape = Shape::Nothing;
        if run == self.length || (run > self.length && !self.exact) {
            shape = Shape::Line;
        } else {
            for bit in (0..2 * self.reach).map(|slot| 1 << slot) {
                if arrangement & (bit | self.spoilt(bit)) == 0 {
                    shape = shape.max(match self.shape(arrangement | bit) {
                        Shape::Line if shape >= Shape::Four => Shape::OpenFour,
                        Shape::Line => Shape::Four,
                        Shape::OpenFour => Shape::OpenThree,
                        Shape::Four => Shape::Three,
                        Shape::OpenThree => Shape::OpenTwo,
                        Shape::Three => Shape::Two,
                        Shape::OpenTwo => Shape::OpenOne,
                        _ => Shape::Nothing,
                    });
                }
            }
        }
        self.known[arrangement as usize] = shape as u8 + 1;
        shape
    }
}
