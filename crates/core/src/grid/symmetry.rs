//! The symmetries of a ruleset, and a hash that is blind to them.

use std::collections::BTreeSet;

use super::Grid;
use super::geometry::Cell;
use super::position::{Content, Position};
use crate::{MAX_SEATS, fingerprint};

/// On larger boards, mirror images are too rare in a search to be worth finding.
const LARGEST_BOARD: usize = 100;
/// With more cells than this in all the shapes and blocked cells, they take too long to find.
const MOST_FEATURES: usize = 2000;
/// Any subset of the symmetries gives a sound key, so the number may be capped.
const MOST_SYMMETRIES: usize = 72;

/// The ways to turn, flip or roll one board that leave the rules as they were.
pub(super) struct Symmetries {
    /// For each symmetry, where each cell goes. Empty if symmetry is not used.
    maps: Vec<Vec<usize>>,
    /// A random number for each cell and mark.
    noise: Vec<[u128; MAX_SEATS]>,
    /// Its low bits for each cell, mark and symmetry, laid out so that all images are summed at once.
    short_noise: Vec<u32>,
}

impl Grid {
    /// For each symmetry of the rules, the index that each cell of a board goes to. The opening
    /// ban and house rules are not taken into account. Empty on a large board.
    pub fn symmetries(&self) -> &[Vec<usize>] {
        &self.symmetry_table().maps
    }

    fn symmetry_table(&self) -> &Symmetries {
        self.layout.symmetries.get_or_init(|| {
            let maps = self.find_symmetries();
            let cells = 0..maps.first().map_or(0, Vec::len);
            let noise: Vec<[u128; MAX_SEATS]> =
                cells.clone().map(|cell| std::array::from_fn(|mark| fingerprint(&(cell, mark)))).collect();
            let places = cells.flat_map(|cell| (0..MAX_SEATS).map(move |mark| (cell, mark)));
            let short_noise = places.flat_map(|(cell, mark)| maps.iter().map(move |map| (map[cell], mark)));
            let short_noise = short_noise.map(|(image, mark)| noise[image][mark] as u32).collect();
            Symmetries { maps, noise, short_noise }
        })
    }

    fn find_symmetries(&self) -> Vec<Vec<usize>> {
        let geometry = self.geometry();
        let (axes, cells) = (geometry.axes().len(), geometry.per_board());
        if !(1..=LARGEST_BOARD).contains(&cells) {
            return Vec::new();
        }
        if self.layout.shapes.total_cells() + self.layout.blocked.len() > MOST_FEATURES {
            return Vec::new();
        }
        // Gravity pins the last axis.
        let free_axes = axes - usize::from(self.spec.board.gravity);
        let shifts =
            if self.spec.board.wrap { (0..free_axes).map(|axis| geometry.length(axis)).product() } else { 1 };
        let orders = axis_orders(free_axes);
        let orders = orders
            .iter()
            .filter(|order| (0..4).all(|axis| geometry.length(order[axis]) == geometry.length(axis)));
        let mut maps = Vec::new();
        for shift in (0..shifts).map(|shift| geometry.coordinates(Cell::from_index(shift))) {
            for (order, flips) in
                orders.clone().flat_map(|order| (0..1 << free_axes).map(move |flips| (order, flips)))
            {
                let image = |cell| {
                    let from = geometry.coordinates(Cell::from_index(cell));
                    let moved = |axis: usize| {
                        let (length, at) = (geometry.length(axis), from[order[axis]]);
                        (shift[axis] + if flips >> axis & 1 == 1 { length - 1 - at } else { at }) % length
                    };
                    geometry.cell_at(0, std::array::from_fn(moved)).index()
                };
                let map: Vec<usize> = (0..cells).map(image).collect();
                if maps.len() < MOST_SYMMETRIES && !maps.contains(&map) && self.preserves_layout(&map) {
                    maps.push(map);
                }
            }
        }
        maps
    }

    /// Whether `map` carries the blocked cells and shapes of every board onto those of the first.
    fn preserves_layout(&self, map: &[usize]) -> bool {
        let features = |board: usize, place: &dyn Fn(usize) -> usize| {
            let is_here = |cell: &&Cell| self.geometry().board_of(**cell) == board;
            let image = |cell: &Cell| place(cell.index() % map.len());
            let blocked: BTreeSet<usize> = self.layout.blocked.iter().filter(is_here).map(image).collect();
            let shapes = self.layout.shapes.on_board(board);
            (
                blocked,
                shapes
                    .map(|shape| shape.cells().map(|cell| image(&cell)).collect())
                    .collect::<BTreeSet<BTreeSet<usize>>>(),
            )
        };
        let first = features(0, &|cell| cell);
        (0..self.spec.board.count).all(|board| features(board, &|cell| map[cell]) == first)
    }

    /// Each board counts by its least image, in any order, and all closed boards are alike.
    pub(super) fn symmetric_key(&self, position: &Position) -> u128 {
        let Symmetries { maps, noise, short_noise } = self.symmetry_table();
        if maps.is_empty() || position.ban || self.has_house_rules() {
            return fingerprint(position);
        }
        let mut key = fingerprint(&(position.turn, position.swap, position.points, position.end));
        for (board, bytes) in position.cells.bytes().chunks(noise.len()).enumerate() {
            if position.closed >> board & 1 == 1 {
                continue;
            }
            // An odd multiplier tells marks of different ages apart.
            let age =
                |cell| position.ages.iter().position(|aged| aged.index() == cell).unwrap_or(0) as u64 * 2 + 1;
            let marks = || {
                bytes
                    .iter()
                    .enumerate()
                    .filter_map(|(cell, &byte)| Some((cell, Content(byte).mark()?.index(), age(cell))))
            };
            // Any image would give a sound key, so a short hash is enough to pick the least.
            let images = &mut [0u32; MOST_SYMMETRIES][..maps.len()];
            for (cell, mark, age) in marks() {
                let row = &short_noise[(cell * MAX_SEATS + mark) * maps.len()..];
                images
                    .iter_mut()
                    .zip(row)
                    .for_each(|(sum, noise)| *sum = sum.wrapping_add(noise.wrapping_mul(age as u32)));
            }
            let map = &maps[(0..maps.len()).min_by_key(|&index| images[index]).unwrap_or(0)];
            let least = marks().fold(0u128, |sum, (cell, mark, age)| {
                sum.wrapping_add(noise[map[cell]][mark].wrapping_mul(age.into()))
            });
            key = key.wrapping_add(xxhash_rust::xxh3::xxh3_128(&least.to_le_bytes()));
        }
        key
    }
}

/// Every order of the first `free` axes, with the rest left in place.
fn axis_orders(free: usize) -> Vec<[usize; 4]> {
    let mut orders = vec![[0, 1, 2, 3]];
    for axis in 1..free {
        let swapped = |order: &[usize; 4], other| {
            let mut order = *order;
            order.swap(axis, other);
            order
        };
        orders = (0..=axis)
            .rev()
            .flat_map(|other| orders.iter().map(move |order| swapped(order, other)))
            .collect();
    }
    orders
}
