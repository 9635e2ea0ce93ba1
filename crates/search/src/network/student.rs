//! Fitting a network to what searches have found.

use std::sync::Arc;

use fastrand::Rng;
use multiversion::multiversion;
use noughts_core::MAX_SEATS;

use super::inputs::NO_ROW;
use super::{Inputs, OUTPUT_ROWS, Reading, Shares, WIDTH, pairs, shares_of};
use crate::parameters::Parameters;
use crate::vectors::add_scaled;

/// The most that a number is disturbed at the start, so that the columns come to differ.
const NOISE: f32 = 0.04;
/// Where the sums start, which is where they can both rise and fall.
const FIRST_SUM: f32 = 0.3;

/// The tables of a network while it learns.
pub(crate) struct Student {
    inputs: Arc<Inputs>,
    seats: usize,
    /// The rows, the last layer, and then any tables of pairs.
    tables: Vec<Parameters>,
    /// The rows that have been switched on. The others are stored as zeros, which take less room.
    is_used: Vec<bool>,
    on: Vec<usize>,
    line_codes: Vec<u64>,
}

impl Student {
    /// It starts from `known` tables if there are any.
    pub(crate) fn new(
        inputs: Arc<Inputs>,
        seats: usize,
        known: Option<&[Vec<f32>]>,
        random: &mut Rng,
    ) -> Student {
        let mut start = [inputs.rows(), OUTPUT_ROWS].map(|rows| vec![0.0; rows * WIDTH]);
        match known {
            Some(known) => start.clone_from_slice(&known[..2]),
            None => start[0][inputs.view_row(0) * WIDTH..inputs.view_row(MAX_SEATS) * WIDTH].fill(FIRST_SUM),
        }
        let is_used = start[0].chunks(WIDTH).map(|row| row.iter().any(|&number| number != 0.0)).collect();
        let [rows, output] = start;
        let mut rows = Parameters::new(rows, WIDTH, inputs.shared_rows());
        let mut output = Parameters::new(output, WIDTH, (0..OUTPUT_ROWS).map(|row| vec![row]).collect());
        if known.is_none() {
            rows.disturb_shared(0..inputs.rows(), 0..WIDTH, NOISE, random);
            output.disturb_shared(0..OUTPUT_ROWS, 0..WIDTH, 4.0 * NOISE, random);
        }
        let mut tables = vec![rows, output];
        if inputs.has_only_numbers {
            let known = known.map(|known| &known[2..]).filter(|known| !known.is_empty());
            tables.extend(pairs::parameters(known, random));
        }
        Student { inputs, seats, tables, is_used, on: Vec::new(), line_codes: Vec::new() }
    }

    pub(crate) fn tables(&self) -> Vec<Vec<f32>> {
        let mut tables = Vec::from_iter(self.tables.iter().map(|table| table.values.clone()));
        for (row, _) in tables[0].chunks_mut(WIDTH).zip(&self.is_used).filter(|(_, is_used)| !**is_used) {
            row.fill(0.0);
        }
        tables
    }

    pub(crate) fn parameters(&mut self) -> &mut [Parameters] {
        &mut self.tables
    }

    /// Adds the gradient for a position, turned at random, whose shares from the mover on are `target`.
    /// Returns the mover's share by the network.
    pub(crate) fn study(&mut self, reading: &Reading, target: &Shares, random: &mut Rng) -> f32 {
        self.switch_on(reading, random);
        for &row in &self.on {
            self.is_used[row] = true;
        }
        study(&mut self.tables, &self.on, reading, target, self.seats)
    }

    fn switch_on(&mut self, reading: &Reading, random: &mut Rng) {
        let Student { inputs, on, line_codes, .. } = self;
        on.clear();
        on.push(inputs.view_row(reading.view));
        line_codes.clear();
        line_codes.resize(inputs.line_count, 0);
        let symmetry = random.choice(&inputs.symmetries).filter(|_| !reading.remembers_cells);
        for (cell, &symbol) in reading.cells.iter().enumerate().filter(|(_, symbol)| **symbol != 0) {
            let image = symmetry.map_or(cell, |symmetry| symmetry[cell]);
            on.push(inputs.cell_row(image, symbol));
            for &(line, bit) in inputs.lines_through(image) {
                line_codes[line as usize] ^= Inputs::line_code(symbol, bit);
            }
        }
        on.extend(line_codes.iter().enumerate().map(|(line, &code)| inputs.line_row(line, code)));
        for (index, &number) in reading.numbers.iter().enumerate() {
            let parts = (u64::BITS - number.leading_zeros()).div_ceil(4) as usize;
            on.extend((0..parts).map(|part| inputs.number_row(reading.view, index, number, part)));
        }
        on.retain(|&row| row != NO_ROW);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn study(tables: &mut [Parameters], on: &[usize], reading: &Reading, target: &Shares, seats: usize) -> f32 {
    let [rows, output, pair_tables @ ..] = tables else { unreachable!("a student has both tables") };
    let mut pairs = pair_tables.first_chunk_mut().map(|tables| (tables, pairs::lookups(&reading.numbers)));
    let (rows, row_slopes) = rows.part::<WIDTH>(0, rows.values.len() / WIDTH);
    let (output, output_slopes) = output.part::<WIDTH>(reading.head, MAX_SEATS - 1);
    let mut sums = [0.0; WIDTH];
    for &row in on {
        add_scaled(&mut sums, 1.0, &rows[row]);
    }
    if let Some((tables, lookups)) = &mut pairs {
        pairs::add_to(&mut sums, tables, lookups);
    }
    let mut hidden = sums;
    for number in &mut hidden {
        *number = number.clamp(0.0, 1.0).powi(2);
    }
    let shares = shares_of(&hidden, output, seats);

    let mut slope = [0.0; WIDTH];
    for later in 1..seats {
        let error = shares[later] - target[later];
        add_scaled(&mut output_slopes[later - 1], error, &hidden);
        add_scaled(&mut slope, error, &output[later - 1]);
    }
    for (slope, &sum) in slope.iter_mut().zip(&sums) {
        *slope *= if 0.0 < sum && sum < 1.0 { 2.0 * sum } else { 0.0 };
    }
    for &row in on {
        add_scaled(&mut row_slopes[row], 1.0, &slope);
    }
    if let Some((tables, lookups)) = pairs {
        pairs::add_slopes(tables, &lookups, &slope);
    }
    shares[0]
}
