//! The ways to turn, flip and roll a lattice onto itself.

use super::lattice::{Coordinates, MAX_AXES};
use super::{Cell, Lattice, Layout};

/// For each axis, the one whose coordinates it takes.
type AxisOrder = [usize; MAX_AXES];

/// For each symmetry, where each cell of one board goes. The first leaves them all in place.
pub(crate) fn all(lattice: &Lattice) -> impl Iterator<Item = Vec<usize>> {
    let cells = (0..lattice.cells_per_board()).map(Cell::from_index);
    let places: Vec<Coordinates> = cells.map(|cell| lattice.coordinates(cell)).collect();

    // Only a ring can be rolled, and only equal axes can change places.
    let is_roll = |by: &Coordinates| (0..MAX_AXES).all(|axis| by[axis] == 0 || lattice.axis(axis).is_ring);
    let rolls: Vec<Coordinates> = places.iter().copied().filter(is_roll).collect();
    let mut orders = axis_orders(lattice.axes.len());
    orders.retain(|order| (0..MAX_AXES).all(|axis| lattice.axis(order[axis]) == lattice.axis(axis)));
    let flip_sets = 1 << lattice.axes.len();

    let count = rolls.len() * orders.len() * flip_sets;
    (0..count).map(move |number| {
        let flips = number % flip_sets;
        let order = orders[number / flip_sets % orders.len()];
        let roll = rolls[number / flip_sets / orders.len()];
        places.iter().map(|&place| image(lattice, place, order, flips, roll)).collect()
    })
}

/// `flips` has a bit for each axis that is turned back to front.
fn image(lattice: &Lattice, place: Coordinates, order: AxisOrder, flips: usize, roll: Coordinates) -> usize {
    let moved = |axis: usize| {
        let length = lattice.length(axis);
        let at = place[order[axis]];
        let is_flipped = flips >> axis & 1 == 1;
        let flipped = if is_flipped { length - 1 - at } else { at };
        (flipped + roll[axis]) % length
    };
    lattice.cell_at(0, std::array::from_fn(moved)).index()
}

/// Every order of the first `count` axes, with the rest left in place.
fn axis_orders(count: usize) -> Vec<AxisOrder> {
    let mut orders = vec![[0, 1, 2, 3]];
    for axis in 1..count {
        let so_far = std::mem::take(&mut orders);
        for other in (0..=axis).rev() {
            for mut order in so_far.iter().copied() {
                order.swap(axis, other);
                orders.push(order);
            }
        }
    }
    orders
}
