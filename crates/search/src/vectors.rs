//! Arithmetic on rows of numbers, written so that the compiler can use vector instructions.
//!
//! The functions that call these are compiled twice, and the version for the processor is chosen
//! when they first run. Both add in the same order, so they give the same results.

/// This many sums are kept apart, and added at the end.
const STRANDS: usize = 8;

/// The length is a multiple of eight.
#[inline(always)]
pub(crate) fn dot<const WIDTH: usize>(one: &[f32; WIDTH], other: &[f32; WIDTH]) -> f32 {
    let mut sums = [0.0; STRANDS];
    for (one, other) in one.as_chunks::<STRANDS>().0.iter().zip(other.as_chunks::<STRANDS>().0) {
        for strand in 0..STRANDS {
            sums[strand] += one[strand] * other[strand];
        }
    }
    sums.iter().sum()
}

#[inline(always)]
pub(crate) fn add_scaled<const WIDTH: usize>(sum: &mut [f32; WIDTH], factor: f32, row: &[f32; WIDTH]) {
    for (sum, number) in sum.iter_mut().zip(row) {
        *sum += factor * number;
    }
}

/// The rows of `table`, in whole multiples of one over `scale`.
pub(crate) fn rounded<const WIDTH: usize>(table: &[f32], scale: f32) -> Vec<[i16; WIDTH]> {
    let whole = |number: f32| (number * scale + 0.5f32.copysign(number)) as i16;
    table.as_chunks::<WIDTH>().0.iter().map(|row| row.map(whole)).collect()
}
