//! What two neighbouring numbers of a plugin's state say together.
//!
//! A state often has a list of like things, such as each player's squares on each of several boards.
//! So a pair looks up a few traits in a table that the whole list shares, and what is learned about one
//! board holds for the others. Each place in the list has its own rows, which carry those traits into the sums.

use fastrand::Rng;

use super::WIDTH;
use crate::parameters::Parameters;
use crate::vectors::{add_scaled, dot, rounded};

/// The traits of a pair.
const TRAITS: usize = 8;
/// Pairs are hashed to so many rows of traits.
const TRAIT_ROWS: usize = 1 << 16;
/// Only so many of a state's first pairs are read.
const PLACES: usize = 32;
/// Traits are kept as whole multiples of one over this.
const TRAIT_SCALE: i32 = 128;
/// The most that a place's numbers are disturbed at the start, so that the traits come to differ.
const NOISE: f32 = 0.1;

/// The row of traits for each place. Row 0 stays all zeros, and also stands for no pair.
pub(super) type Lookups = [usize; PLACES];

#[inline(always)]
pub(super) fn lookups(numbers: &[u64]) -> Lookups {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut lookups = [0; PLACES];
    for (place, (lookup, pair)) in lookups.iter_mut().zip(numbers.windows(2)).enumerate() {
        let hash = (pair[0].wrapping_mul(MIXER).rotate_left(29) ^ pair[1]).wrapping_mul(MIXER) >> 40;
        // Only every other pair is a whole thing, so odd and even places have a half of the table each.
        *lookup = (hash as usize * 2 + place % 2) % TRAIT_ROWS;
    }
    lookups
}

pub(super) struct Pairs {
    traits: Vec<[i16; TRAITS]>,
    /// For each place, a row for each trait.
    rows: Vec<[i16; WIDTH]>,
}

/// What the pairs of the last position added to its sums.
#[derive(Clone)]
pub(super) struct PairSums {
    lookups: Lookups,
    sums: [i32; WIDTH],
}

impl PairSums {
    pub(super) const NONE: PairSums = PairSums { lookups: [0; PLACES], sums: [0; WIDTH] };
}

impl Pairs {
    /// `None` if the tables are not of the right sizes.
    pub(super) fn new(traits: &[f32], rows: &[f32]) -> Option<Pairs> {
        let fits = traits.len() == TRAIT_ROWS * TRAITS && rows.len() == PLACES * TRAITS * WIDTH;
        fits.then(|| Pairs { traits: rounded(traits, TRAIT_SCALE as f32), rows: rounded(rows, super::SCALE) })
    }

    /// Brings `last` up to a position with these `numbers`, and adds its sums to `total`.
    #[inline(always)]
    pub(super) fn add_to(&self, total: &mut [i16; WIDTH], numbers: &[u64], last: &mut PairSums) {
        let new = lookups(numbers);
        let mut sums = last.sums;
        for place in (0..PLACES).filter(|&place| new[place] != last.lookups[place]) {
            let [before, after] = [last.lookups[place], new[place]].map(|lookup| self.traits[lookup]);
            for (index, row) in self.rows[place * TRAITS..][..TRAITS].iter().enumerate() {
                let change = i32::from(after[index]) - i32::from(before[index]);
                for (sum, &number) in sums.iter_mut().zip(row) {
                    *sum = sum.wrapping_add(change.wrapping_mul(number.into()));
                }
            }
        }
        *last = PairSums { lookups: new, sums };
        for (total, sum) in total.iter_mut().zip(sums) {
            *total = total.wrapping_add((sum / TRAIT_SCALE) as i16);
        }
    }
}

/// The two tables while they learn, starting from `known` ones if there are any.
pub(super) fn parameters(known: Option<&[Vec<f32>]>, random: &mut Rng) -> [Parameters; 2] {
    let start =
        |table: usize, size: usize| known.map_or_else(|| vec![0.0; size], |known| known[table].clone());
    let trait_changes = (0..TRAIT_ROWS).map(|row| Vec::from_iter((row > 0).then_some(row))).collect();
    let traits = Parameters::new(start(0, TRAIT_ROWS * TRAITS), TRAITS, trait_changes);
    let row_changes = (0..PLACES * TRAITS).map(|row| vec![row]).collect();
    let mut rows = Parameters::new(start(1, PLACES * TRAITS * WIDTH), WIDTH, row_changes);
    if known.is_none() {
        rows.disturb_shared(0..PLACES * TRAITS, 0..WIDTH, NOISE, random);
    }
    [traits, rows]
}

/// As [`Pairs::add_to`], while they learn.
#[inline(always)]
pub(super) fn add_to(sums: &mut [f32; WIDTH], [traits, rows]: &mut [Parameters; 2], lookups: &Lookups) {
    let (traits, _) = traits.part::<TRAITS>(0, TRAIT_ROWS);
    for (place, &lookup) in lookups.iter().enumerate().filter(|(_, lookup)| **lookup != 0) {
        let (rows, _) = rows.part::<WIDTH>(place, TRAITS);
        for (row, &value) in rows.iter().zip(&traits[lookup]) {
            add_scaled(sums, value, row);
        }
    }
}

/// Adds the gradient, given how fast the loss grows with each of the sums.
#[inline(always)]
pub(super) fn add_slopes([traits, rows]: &mut [Parameters; 2], lookups: &Lookups, slope: &[f32; WIDTH]) {
    let (traits, trait_slopes) = traits.part::<TRAITS>(0, TRAIT_ROWS);
    for (place, &lookup) in lookups.iter().enumerate().filter(|(_, lookup)| **lookup != 0) {
        let (rows, row_slopes) = rows.part::<WIDTH>(place, TRAITS);
        for index in 0..TRAITS {
            trait_slopes[lookup][index] += dot(slope, &rows[index]);
            add_scaled(&mut row_slopes[index], traits[lookup][index], slope);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tables that have been fitted so that the first sum is 1 where the first two numbers share a bit.
    fn fitted() -> [Parameters; 2] {
        let mut tables = parameters(None, &mut Rng::with_seed(1));
        for _ in 0..150 {
            for numbers in (0..64).map(|both| [both / 8, both % 8, 5]) {
                let mut slope = [0.0; WIDTH];
                slope[0] = exact_sums(&mut tables, &numbers)[0] - f32::from(numbers[0] & numbers[1] != 0);
                add_slopes(&mut tables, &lookups(&numbers), &slope);
            }
            tables.iter_mut().for_each(|table| table.step(0.01));
        }
        tables
    }

    fn exact_sums(tables: &mut [Parameters; 2], numbers: &[u64]) -> [f32; WIDTH] {
        let mut sums = [0.0; WIDTH];
        add_to(&mut sums, tables, &lookups(numbers));
        sums
    }

    #[test]
    fn the_wildest_numbers_do_not_overflow() {
        let mut random = Rng::with_seed(3);
        let [traits, rows] = [TRAIT_ROWS * TRAITS, PLACES * TRAITS * WIDTH]
            .map(|size| Vec::from_iter((0..size).map(|_| if random.bool() { 1e9 } else { -1e9 })));
        assert!(Pairs::new(&traits[1..], &rows).is_none());
        let pairs = Pairs::new(&traits, &rows).unwrap();
        let mut last = PairSums::NONE;
        for numbers in [[u64::MAX; 40], [1; 40]] {
            pairs.add_to(&mut [i16::MAX; WIDTH], &numbers, &mut last);
            assert_eq!(last.lookups, lookups(&numbers));
        }
    }

    #[test]
    fn pairs_learn_what_neither_number_says_alone_and_are_judged_alike_in_any_order() {
        let mut tables = fitted();
        let pairs = Pairs::new(&tables[0].values, &tables[1].values).unwrap();
        let sums_after = |last: &mut PairSums, numbers: &[u64]| {
            let mut total = [0; WIDTH];
            pairs.add_to(&mut total, numbers, last);
            total
        };
        let mut last = PairSums::NONE;
        let mut random = Rng::with_seed(2);
        for _ in 0..100 {
            // States differ in length, too.
            sums_after(&mut last, &Vec::from_iter((0..random.usize(..40)).map(|_| random.u64(..8))));
            let numbers = [random.u64(..8), random.u64(..8), 5];
            let sums = sums_after(&mut last, &numbers);
            assert_eq!(sums, sums_after(&mut PairSums::NONE.clone(), &numbers));
            let exact = exact_sums(&mut tables, &numbers);
            for (sum, exact) in sums.into_iter().zip(exact) {
                assert!((f32::from(sum) / super::super::SCALE - exact).abs() < 0.03, "{sum}, {exact}");
            }
            assert_eq!(exact[0] > 0.5, numbers[0] & numbers[1] != 0, "{numbers:?}");
        }
    }
}
