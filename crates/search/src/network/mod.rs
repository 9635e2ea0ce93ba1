//! A small network that judges the positions of any game, once it has learned it.
//!
//! The rows that a position [switches on](inputs) are added up. The sums are whole numbers, so they
//! can be carried from one position to the next by exchanging the few rows that differ, as in the
//! NNUE of Nasu (2018). Each is clipped and squared, and a last layer gives every seat's share.

mod inputs;
mod pairs;
mod pieces;
mod student;

use std::sync::Arc;

use multiversion::multiversion;
use noughts_core::{MAX_SEATS, Rules, Seat};

use self::inputs::HEADS;
pub(crate) use self::inputs::{Inputs, MOST_CELLS, Reading};
use self::pairs::{PairSums, Pairs};
pub(crate) use self::student::Student;
use crate::scene::Scene;
use crate::vectors::{dot, rounded};

/// The numbers in a row.
const WIDTH: usize = 128;
/// They are kept as whole multiples of one over this.
const SCALE: f32 = 256.0;
/// The last layer has a row for each head, and each seat but the mover.
const OUTPUT_ROWS: usize = HEADS * (MAX_SEATS - 1);

/// Each seat's share of the game, by its index. Shares are for ranking moves, and prove nothing.
pub(crate) type Shares = [f32; MAX_SEATS];

pub(crate) fn blend(one: Shares, other: Shares, share_of_other: f32) -> Shares {
    std::array::from_fn(|seat| one[seat] + share_of_other * (other[seat] - one[seat]))
}

pub(crate) struct Network {
    rows: Vec<[i16; WIDTH]>,
    output: Vec<[f32; WIDTH]>,
    /// For a plugin's game.
    pairs: Option<Pairs>,
}

impl Network {
    /// `None` if the tables are not those of a network.
    pub(crate) fn new(tables: &[Vec<f32>]) -> Option<Network> {
        let (rows, output, pairs) = match tables {
            [rows, output] => (rows, output, None),
            [rows, output, traits, pair_rows] => (rows, output, Some(Pairs::new(traits, pair_rows)?)),
            _ => return None,
        };
        let fits = rows.len().is_multiple_of(WIDTH) && output.len() == OUTPUT_ROWS * WIDTH;
        fits.then(|| Network { rows: rounded(rows, SCALE), output: output.as_chunks().0.into(), pairs })
    }

    pub(crate) fn fits(&self, inputs: &Inputs) -> bool {
        self.rows.len() == inputs.rows()
    }
}

/// What the network reads under the scene's rules.
pub(crate) fn inputs<'a, R: Rules>(scene: &Scene<'a, R>) -> Option<&'a Arc<Inputs>> {
    let new = || Inputs::new(scene.engine().map(|(engine, _)| engine)).map(Arc::new);
    scene.memory.inputs.get_or_init(new).as_ref()
}

/// Judges one position after another.
pub(crate) struct Judge<'a> {
    network: &'a Network,
    inputs: &'a Inputs,
    reading: Reading,
    /// For each view, the last position that was judged.
    last: Vec<Sums>,
}

struct Sums {
    reading: Reading,
    line_codes: Vec<u64>,
    sums: [i16; WIDTH],
    of_pairs: PairSums,
}

impl<'a> Judge<'a> {
    /// `None` if the scene's game has not been learned.
    pub(crate) fn new<R: Rules>(scene: &Scene<'a, R>) -> Option<Self> {
        let network = scene.memory.weights.as_ref()?.network()?;
        let inputs = inputs(scene).filter(|inputs| network.fits(inputs))?;
        let empty = |view: usize| Sums {
            reading: Reading { cells: vec![0; inputs.cell_count], view, ..Reading::default() },
            line_codes: vec![0; inputs.line_count],
            sums: network.rows[inputs.view_row(view)],
            of_pairs: PairSums::NONE,
        };
        Some(Judge {
            network,
            inputs,
            reading: Reading::default(),
            last: (0..scene.rules.seats()).map(empty).collect(),
        })
    }

    #[inline]
    pub(crate) fn shares<R: Rules>(&mut self, rules: &R, position: &R::Position, mover: Seat) -> Shares {
        self.inputs.read(rules, position, mover, &mut self.reading);
        let last = &mut self.last[self.reading.view];
        let mut shares = judge(self.network, self.inputs, &self.reading, last, rules.seats());
        std::mem::swap(&mut last.reading, &mut self.reading);
        shares[..rules.seats()].rotate_right(mover.index());
        shares
    }
}

/// Brings the sums from the `last` position to the `new` one. The shares are counted from the mover.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn judge(network: &Network, inputs: &Inputs, new: &Reading, last: &mut Sums, seats: usize) -> Shares {
    judge_portably(network, inputs, new, last, seats)
}

#[inline(always)]
fn judge_portably(
    network: &Network,
    inputs: &Inputs,
    new: &Reading,
    last: &mut Sums,
    seats: usize,
) -> Shares {
    let Sums { reading: old, line_codes, sums, of_pairs } = last;
    let mut total = *sums;
    for (cell, (&before, &after)) in old.cells.iter().zip(&new.cells).enumerate() {
        if before == after {
            continue;
        }
        exchange(&mut total, network, [before, after].map(|symbol| inputs.cell_row(cell, symbol)));
        for &(line, bit) in inputs.lines_through(cell) {
            let code = &mut line_codes[line as usize];
            let old_row = inputs.line_row(line as usize, *code);
            *code ^= Inputs::line_code(before, bit) ^ Inputs::line_code(after, bit);
            exchange(&mut total, network, [old_row, inputs.line_row(line as usize, *code)]);
        }
    }
    for index in 0..old.numbers.len().max(new.numbers.len()) {
        let numbers = [&*old, new].map(|reading| reading.numbers.get(index).copied().unwrap_or(0));
        let mut changed = numbers[0] ^ numbers[1];
        while changed != 0 {
            let part = changed.trailing_zeros() as usize / 4;
            changed &= !(0xf << (4 * part));
            exchange(
                &mut total,
                network,
                numbers.map(|number| inputs.number_row(new.view, index, number, part)),
            );
        }
    }
    *sums = total;
    if let Some(pairs) = &network.pairs {
        pairs.add_to(&mut total, &new.numbers, of_pairs);
    }

    let mut hidden = [0.0; WIDTH];
    for (hidden, &sum) in hidden.iter_mut().zip(&total) {
        let clipped = f32::from(sum.clamp(0, SCALE as i16)) * (1.0 / SCALE);
        *hidden = clipped * clipped;
    }
    shares_of(&hidden, &network.output[new.head * (MAX_SEATS - 1)..], seats)
}

#[inline(always)]
fn exchange(sums: &mut [i16; WIDTH], network: &Network, [old, new]: [usize; 2]) {
    for ((sum, old), new) in sums.iter_mut().zip(&network.rows[old]).zip(&network.rows[new]) {
        *sum = sum.wrapping_sub(*old).wrapping_add(*new);
    }
}

/// Each of the `output` rows gives the logarithm of one later seat's share over the mover's.
#[inline(always)]
fn shares_of(hidden: &[f32; WIDTH], output: &[[f32; WIDTH]], seats: usize) -> Shares {
    const SUREST: f32 = 12.0;
    let mut odds = [1.0, 0.0, 0.0, 0.0];
    for (odds, row) in odds[1..seats].iter_mut().zip(output) {
        *odds = dot(hidden, row).clamp(-SUREST, SUREST).exp();
    }
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

#[cfg(test)]
impl Judge<'_> {
    /// As [`shares`](Self::shares), by the code for any processor.
    pub(crate) fn portable_shares<R: Rules>(
        mut self,
        rules: &R,
        position: &R::Position,
        mover: Seat,
    ) -> Shares {
        self.inputs.read(rules, position, mover, &mut self.reading);
        let last = &mut self.last[self.reading.view];
        let mut shares = judge_portably(self.network, self.inputs, &self.reading, last, rules.seats());
        shares[..rules.seats()].rotate_right(mover.index());
        shares
    }
}
