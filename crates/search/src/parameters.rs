//! A table of numbers that is fitted by gradient descent, with Adam (Kingma and Ba, 2015).

use std::ops::Range;

use fastrand::Rng;
use multiversion::multiversion;

/// How much of the running means of a slope, and of its square, is kept at each step.
const MOMENTUM: f32 = 0.9;
const STEADINESS: f32 = 0.999;
/// Slopes that are much smaller than this, over a whole batch, move a number less.
const FAINT_SLOPE: f32 = 1e-2;
/// Keeps the running means of unused numbers from dwindling to where arithmetic is slow.
const TINY: f32 = 1e-12;
/// The share by which each change fades at a step, for each unit of the rate. It keeps rare rows small.
const FADING: f32 = 0.01;

/// Each row is what it started as, plus some rows of changes, which it may share with others. So what
/// is learned about one row also teaches those that are like it.
pub(crate) struct Parameters {
    pub(crate) values: Vec<f32>,
    /// How fast the loss grows with each value, over the samples since the last step.
    slopes: Vec<f32>,
    start: Vec<f32>,
    width: usize,
    /// For each row, its rows of changes.
    shared: Vec<Vec<usize>>,
    changes: Changes,
}

struct Changes {
    values: Vec<f32>,
    slopes: Vec<f32>,
    mean_slopes: Vec<f32>,
    mean_squares: Vec<f32>,
    steps: i32,
}

impl Parameters {
    pub(crate) fn new(start: Vec<f32>, width: usize, shared: Vec<Vec<usize>>) -> Parameters {
        let rows = shared.iter().flatten().max().map_or(0, |last| last + 1);
        let zeros = || vec![0.0; rows * width];
        let changes = Changes {
            values: zeros(),
            slopes: zeros(),
            mean_slopes: zeros(),
            mean_squares: zeros(),
            steps: 0,
        };
        Parameters { values: start.clone(), slopes: vec![0.0; start.len()], start, width, shared, changes }
    }

    /// Gives some of the changes random values, of up to `most` either way.
    pub(crate) fn disturb_shared(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        most: f32,
        random: &mut Rng,
    ) {
        for row in rows {
            let numbers = &mut self.changes.values[row * self.width..][columns.clone()];
            numbers.fill_with(|| most * (2.0 * random.f32() - 1.0));
        }
        add_up(self);
    }

    /// The values and slopes of one of several equal parts, each of so many `rows`.
    #[inline(always)]
    pub(crate) fn part<const WIDTH: usize>(
        &mut self,
        part: usize,
        rows: usize,
    ) -> (&[[f32; WIDTH]], &mut [[f32; WIDTH]]) {
        let range = part * rows..(part + 1) * rows;
        (&self.values.as_chunks().0[range.clone()], &mut self.slopes.as_chunks_mut().0[range])
    }

    /// Moves each number down its slope, by about `rate` at most.
    pub(crate) fn step(&mut self, rate: f32) {
        pass_slopes_on(self);
        descend(&mut self.changes, rate);
        add_up(self);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn pass_slopes_on(table: &mut Parameters) {
    let width = table.width;
    for (slopes, shared) in table.slopes.chunks_exact_mut(width).zip(&table.shared) {
        if slopes.iter().all(|&slope| slope == 0.0) {
            continue;
        }
        for row in shared {
            for (sum, slope) in table.changes.slopes[row * width..].iter_mut().zip(&*slopes) {
                *sum += slope;
            }
        }
        slopes.fill(0.0);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn descend(changes: &mut Changes, rate: f32) {
    changes.steps = changes.steps.saturating_add(1);
    // The mean square starts at 0, and so is too small for the first steps.
    let correction = 1.0 / (1.0 - STEADINESS.powi(changes.steps));
    let means = changes.mean_slopes.iter_mut().zip(&mut changes.mean_squares);
    for ((value, slope), (mean, square)) in changes.values.iter_mut().zip(&mut changes.slopes).zip(means) {
        let slope = std::mem::take(slope) + TINY;
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *square += (1.0 - STEADINESS) * (slope * slope - *square);
        *value -= rate * (*mean / ((*square * correction).sqrt() + FAINT_SLOPE) + FADING * *value);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_up(table: &mut Parameters) {
    let width = table.width;
    table.values.copy_from_slice(&table.start);
    for (values, shared) in table.values.chunks_exact_mut(width).zip(&table.shared) {
        for row in shared {
            for (value, change) in values.iter_mut().zip(&table.changes.values[row * width..]) {
                *value += change;
            }
        }
    }
}
