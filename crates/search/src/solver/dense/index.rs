//! A number for each way to set out so many marks of each kind, with one for all its mirror images.

use crate::bitboard::{cells, image};

/// An entry in each of the tables of [`Sets`].
pub(super) const BYTES_A_SET: usize = 48;

pub(super) struct Index {
    /// For each symmetry, where each cell goes. There are at most 128, and the first changes nothing.
    symmetries: Vec<Vec<usize>>,
    cell_count: usize,
    /// The ways to choose some of so many cells: `choices[chosen][cells]`.
    choices: Vec<[u64; 65]>,
    /// By the number of marks, for those that have been needed.
    sets: Vec<Sets>,
}

/// Every set of so many cells.
#[derive(Default)]
struct Sets {
    by_rank: Vec<u64>,
    /// For each, the number of its least image, and a bit for each symmetry that gives that.
    least_images: Vec<(u32, u128)>,
    /// The least images, by their numbers.
    least: Vec<u64>,
}

impl Index {
    pub(super) fn new(cell_count: usize, symmetries: &[Vec<usize>]) -> Index {
        let mut choices = vec![[1u64; 65]];
        for chosen in 1..=cell_count {
            let mut row = [0u64; 65];
            for cells in 1..row.len() {
                row[cells] = row[cells - 1].saturating_add(choices[chosen - 1][cells - 1]);
            }
            choices.push(row);
        }
        let symmetries =
            if symmetries.is_empty() { vec![(0..cell_count).collect()] } else { symmetries.into() };
        Index { symmetries, cell_count, choices, sets: (0..=cell_count).map(|_| Sets::default()).collect() }
    }

    /// How many sets have yet to be listed for this many marks.
    pub(super) fn unlisted(&self, marks: usize) -> u64 {
        self.choices[marks][self.cell_count] - self.sets[marks].by_rank.len() as u64
    }

    /// Lists the next set of this many marks.
    pub(super) fn list_next(&mut self, marks: usize) {
        let set =
            self.sets[marks].by_rank.last().map_or(((1u128 << marks) - 1) as u64, |&last| next_set(last));
        let least = self.images(set).min().unwrap_or(set);
        let giving = self
            .images(set)
            .enumerate()
            .filter(|&(_, image)| image == least)
            .map(|(number, _)| 1 << number)
            .sum();
        let rank = self.rank(least);
        let sets = &mut self.sets[marks];
        // Sets are listed in rising order, so any lesser image has had its turn.
        let number = if least == set { sets.least.len() as u32 } else { sets.least_images[rank].0 };
        sets.least.extend((least == set).then_some(set));
        sets.least_images.push((number, giving));
        sets.by_rank.push(set);
    }

    pub(super) fn images(&self, set: u64) -> impl Iterator<Item = u64> {
        self.symmetries.iter().map(move |map| image(map, set))
    }

    /// How many numbers there are for these counts of marks, whose sets have been listed.
    pub(super) fn size(&self, [first, second]: [usize; 2]) -> usize {
        self.sets[first].least.len().saturating_mul(self.sets[second].by_rank.len())
    }

    /// How many sets of the same size are less, as in the combinatorial number system.
    #[inline]
    fn rank(&self, set: u64) -> usize {
        cells(set).zip(&self.choices[1..]).map(|(cell, choices)| choices[cell] as usize).sum()
    }

    #[inline]
    pub(super) fn number(&self, counts: [usize; 2], [first, second]: [u64; 2]) -> usize {
        let (number, mut giving) = self.sets[counts[0]].least_images[self.rank(first)];
        let mut least = u64::MAX;
        while giving != 0 {
            least = least.min(image(&self.symmetries[giving.trailing_zeros() as usize], second));
            giving &= giving - 1;
        }
        number as usize * self.sets[counts[1]].by_rank.len() + self.rank(least)
    }

    /// One of the arrangements that have this number.
    #[inline]
    pub(super) fn sets(&self, counts: [usize; 2], number: usize) -> [u64; 2] {
        let seconds = &self.sets[counts[1]].by_rank;
        [self.sets[counts[0]].least[number / seconds.len()], seconds[number % seconds.len()]]
    }
}

/// The next greater set of the same size: the lowest run of cells moves its top one up, and the rest down.
fn next_set(set: u64) -> u64 {
    let carried = set + (set & set.wrapping_neg());
    carried | ((set ^ carried) >> 2) >> set.trailing_zeros()
}
