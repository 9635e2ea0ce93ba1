//! What a mark on one cell would make, over all directions.

use std::sync::LazyLock;

use super::pattern::Shape;

/// An outlook takes in this many directions. With more, it takes the best.
pub(super) const DIRECTIONS: usize = 4;
/// The ways to choose four shapes, in any order.
pub(crate) const OUTLOOKS: usize = outlooks_below(Shape::ALL.len());
const NUMBER_BITS: u32 = 12;

/// The outlook of each four shapes, which take four bits each.
pub(super) static OF_SHAPES: LazyLock<Box<[Outlook; 1 << 16]>> = LazyLock::new(|| {
    let mut table = Box::new([Outlook::NOTHING; 1 << 16]);
    for shapes in Outlook::all_shapes() {
        let outlook = Outlook::new(shapes);
        for order in orders() {
            table[order.iter().fold(0, |index, &place| index << 4 | shapes[place] as usize)] = outlook;
        }
    }
    table
});

fn orders() -> impl Iterator<Item = [usize; DIRECTIONS]> {
    (0..24).map(|number| {
        let mut order = [0, 1, 2, 3];
        order.swap(3, number % 4);
        order.swap(2, number / 4 % 3);
        order.swap(1, number / 12);
        order
    })
}

/// Stored weights depend on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    Nothing,
    TwoTwos,
    Three,
    /// An open three, and the makings of another threat.
    ThreeAndMore,
    TwoThrees,
    Four,
    FourAndMore,
    FourAndThree,
    /// An open four, or two fours: only a line can answer it.
    Unstoppable,
    Line,
}

impl Threat {
    pub(super) const ALL: [Threat; 10] = {
        use Threat::*;
        [Nothing, TwoTwos, Three, ThreeAndMore, TwoThrees, Four, FourAndMore, FourAndThree, Unstoppable, Line]
    };

    pub(super) fn of(shapes: [Shape; DIRECTIONS]) -> Threat {
        let count =
            |least: Shape, most: Shape| shapes.iter().filter(|shape| (least..=most).contains(shape)).count();
        let fours = count(Shape::Four, Shape::Four);
        let threes = count(Shape::OpenThree, Shape::WideThree);
        let lesser = count(Shape::OpenTwo, Shape::Three);
        match (fours, threes, lesser) {
            _ if count(Shape::LongLine, Shape::Line) > 0 => Threat::Line,
            _ if shapes.contains(&Shape::OpenFour) => Threat::Unstoppable,
            (2.., ..) => Threat::Unstoppable,
            (1, 1.., _) => Threat::FourAndThree,
            (1, _, 1..) => Threat::FourAndMore,
            (1, ..) => Threat::Four,
            (_, 2.., _) => Threat::TwoThrees,
            (_, 1, 1..) => Threat::ThreeAndMore,
            (_, 1, _) => Threat::Three,
            (.., 2..) => Threat::TwoTwos,
            _ => Threat::Nothing,
        }
    }
}

/// A number for four shapes, with their threat above it. So outlooks are ordered by threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Outlook(pub(super) u16);

/// How many outlooks have only the first `shapes` shapes.
const fn outlooks_below(shapes: usize) -> usize {
    shapes * (shapes + 1) * (shapes + 2) * (shapes + 3) / 24
}

impl Outlook {
    /// That of a filled cell.
    pub(super) const NOTHING: Outlook = Outlook(0);
    /// The least outlook that builds on a mark.
    pub(super) const LIVELY: Outlook = Outlook(outlooks_below(Shape::Two as usize) as u16);

    /// `shapes` are in rising order. They are numbered as in the combinatorial number system.
    fn new(shapes: [Shape; DIRECTIONS]) -> Outlook {
        let [least, third, second, best] = shapes.map(|shape| shape as usize);
        let number =
            least + third * (third + 1) / 2 + second * (second + 1) * (second + 2) / 6 + outlooks_below(best);
        Outlook(number as u16 | Outlook::least_with(Threat::of(shapes)).0)
    }

    /// The shapes of every outlook, in the order of their numbers.
    pub(super) fn all_shapes() -> impl Iterator<Item = [Shape; DIRECTIONS]> {
        let up_to = |most: Shape| Shape::ALL.into_iter().take(most as usize + 1);
        let pairs = up_to(Shape::Line).flat_map(move |best| up_to(best).map(move |second| (second, best)));
        pairs.flat_map(move |(second, best)| {
            up_to(second).flat_map(move |third| up_to(third).map(move |least| [least, third, second, best]))
        })
    }

    #[inline]
    pub(super) const fn least_with(threat: Threat) -> Outlook {
        Outlook((threat as u16) << NUMBER_BITS)
    }

    /// Less than [`OUTLOOKS`].
    #[inline]
    pub(super) fn number(self) -> usize {
        usize::from(self.0) % (1 << NUMBER_BITS)
    }

    #[inline]
    pub(super) fn threat_number(self) -> usize {
        usize::from(self.0 >> NUMBER_BITS)
    }

    #[inline]
    pub(super) fn threat(self) -> Threat {
        Threat::ALL[self.threat_number()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outlooks_are_numbered_in_order_and_found_whichever_way_their_shapes_lie() {
        assert!(Outlook::all_shapes().map(|shapes| Outlook::new(shapes).number()).eq(0..OUTLOOKS));
        for index in 0..1 << 16 {
            let shapes = [0, 4, 8, 12].map(|shift| Shape::ALL.get(index >> shift & 0xf).copied());
            if let [Some(a), Some(b), Some(c), Some(d)] = shapes {
                let mut sorted = [a, b, c, d];
                sorted.sort();
                assert_eq!(OF_SHAPES[index], Outlook::new(sorted));
            }
        }
    }
}
