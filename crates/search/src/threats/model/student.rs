//! Fitting a model to what searches have found.

use fastrand::Rng;
use multiversion::multiversion;

use super::{
    DANGERS, LANES, Lanes, Nearness, POOLING, RANKING_LANES, TABLES, danger, handmade, rows_of, weighted_sum,
};
use crate::parameters::Parameters;
use crate::threats::board::{Board, Lively};
use crate::threats::outlook::{OUTLOOKS, Outlook, Threat};
use crate::threats::pattern::Shape;
use crate::vectors::{add_scaled, dot};

/// How much naming the best move counts, beside naming the value.
const RANKING_WEIGHT: f32 = 0.15;
/// The most that a number is disturbed at the start, so that the lanes come to differ.
const NOISE: f32 = 0.1;

/// A position, and the move that a search chose in it.
pub(crate) struct Sample {
    /// The lively cells, with the moves that had to be chosen from first.
    cells: Box<[Lively]>,
    /// One for each of those moves.
    nearness: Box<[u8]>,
    best: Option<u16>,
    danger: u8,
    mover: u8,
}

impl Sample {
    /// `moves` are those that the search chose from.
    pub(in crate::threats) fn new(board: &Board, moves: &[usize], best: Option<usize>) -> Sample {
        let mut room = Vec::new();
        let is_move = |lively: &&Lively| moves.contains(&lively.cell.into());
        let (mut cells, rest): (Vec<Lively>, Vec<Lively>) = board.lively(&mut room).iter().partition(is_move);
        let mut room = Nearness::default();
        let of_cell = room.of(board);
        let nearness = cells.iter().map(|lively| of_cell[usize::from(lively.cell)]).collect();
        let best = cells.iter().position(|lively| Some(lively.cell.into()) == best).map(|index| index as u16);
        cells.extend(rest);
        Sample { cells: cells.into(), nearness, best, danger: danger(board) as u8, mover: board.mover as u8 }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.cells) + self.nearness.len()
    }
}

/// The tables of a model while it learns. Each has the rows of all the sides.
pub(crate) struct Student {
    tables: [Parameters; TABLES.len()],
    sides: usize,
}

impl Student {
    /// It starts from `known` tables if there are any, and otherwise from the handmade ones.
    pub(crate) fn new(sides: usize, known: Option<&[Vec<f32>]>, random: &mut Rng) -> Student {
        let handmade = handmade::tables();
        let start = known.unwrap_or(&handmade);
        let mut tables = std::array::from_fn(|index| {
            let (rows, width) = TABLES[index];
            let of_side = |side: usize| &start[(side * TABLES.len() + index) % start.len()];
            let values = (0..sides).flat_map(of_side).copied().collect();
            let shared = match rows == 2 * OUTLOOKS {
                true => shared_by_outlooks(sides),
                false => (0..sides * rows).map(|row| vec![row % rows]).collect(),
            };
            Parameters::new(values, width, shared)
        });
        if known.is_none() {
            let [lanes, _, _, hidden, output, _]: &mut [Parameters; _] = &mut tables;
            // The first two columns are the handmade model, which stays as it is.
            lanes.disturb_shared(0..2 * LEADING_SHARED, 2..LANES, NOISE, random);
            hidden.disturb_shared(0..LANES, 2..LANES, 2.0 * NOISE, random);
            output.disturb_shared(0..1, 2..LANES, NOISE / 4.0, random);
        }
        Student { tables, sides }
    }

    pub(crate) fn tables(&self) -> Vec<Vec<f32>> {
        let of_side = |side: usize| {
            self.tables
                .iter()
                .map(move |table| table.values.chunks(table.values.len() / self.sides).nth(side))
        };
        (0..self.sides).flat_map(of_side).flatten().map(Vec::from).collect()
    }

    pub(crate) fn parameters(&mut self) -> &mut [Parameters] {
        &mut self.tables
    }

    /// Adds the gradient for a sample in which the mover's share is `target`, and returns their
    /// share by the model.
    pub(crate) fn study(&mut self, sample: &Sample, target: f32) -> f32 {
        study(&mut self.tables, usize::from(sample.mover).min(self.sides - 1), sample, target)
    }
}

/// The shared rows for the shapes and threats of one player.
const LEADING_SHARED: usize = Shape::ALL.len() + Threat::ALL.len();

/// Most outlooks are rare, so each learns through rows that it shares: with all that have one of
/// its shapes or its threat, for any side and for this side, and with itself for the other side.
fn shared_by_outlooks(sides: usize) -> Vec<Vec<usize>> {
    let mut shared = Vec::new();
    for (side, player) in (0..sides).flat_map(|side| [(side, 0), (side, 1)]) {
        for (number, shapes) in Outlook::all_shapes().enumerate() {
            let threat = Shape::ALL.len() + Threat::of(shapes) as usize;
            let parts = shapes.map(|shape| shape as usize).into_iter().chain([threat]);
            let mut rows = Vec::from_iter(parts.clone().map(|part| player * LEADING_SHARED + part));
            if sides > 1 {
                rows.extend(parts.map(|part| (2 + 2 * side + player) * LEADING_SHARED + part));
            }
            rows.push(6 * LEADING_SHARED + player * OUTLOOKS + number);
            shared.push(rows);
        }
    }
    shared
}

#[multiversion(targets("x86_64+avx2"))]
fn study(tables: &mut [Parameters; TABLES.len()], side: usize, sample: &Sample, target: f32) -> f32 {
    let [lanes, appeals, nearness, hidden, output, focus] = tables;
    let (lane_rows, lane_slopes) = lanes.part::<LANES>(side, TABLES[0].0);
    let (appeal_rows, appeal_slopes) = appeals.part::<DANGERS>(side, TABLES[1].0);
    let (near_rows, near_slopes) = nearness.part::<DANGERS>(side, TABLES[2].0);
    let (hidden_rows, hidden_slopes) = hidden.part::<LANES>(side, TABLES[3].0);
    let (output_rows, output_slopes) = output.part::<LANES>(side, TABLES[4].0);
    let (focus_rows, focus_slopes) = focus.part::<RANKING_LANES>(side, TABLES[5].0);
    let danger = usize::from(sample.danger);

    // Forwards, as the model itself goes.
    let mut cells: Vec<Lanes> = Vec::with_capacity(sample.cells.len());
    let mut pooled = [0.0; LANES];
    for cell in &sample.cells {
        let [own, other] = rows_of(cell.outlooks);
        let mut numbers = lane_rows[own];
        for (number, other) in numbers.iter_mut().zip(&lane_rows[other]) {
            *number = (*number + other).max(0.0);
        }
        add_scaled(&mut pooled, POOLING, &numbers);
        cells.push(numbers);
    }
    let hidden = weighted_sum(hidden_rows[LANES], &pooled, hidden_rows).map(|number| number.max(0.0));
    let share = 1.0 / (1.0 + (-dot(&hidden, &output_rows[0])).exp());
    let focus = weighted_sum(focus_rows[LANES + danger], &hidden, focus_rows);
    let mut errors: Vec<f32> = Vec::with_capacity(cells.len());
    for ((cell, numbers), &near) in sample.cells.iter().zip(&cells).zip(&sample.nearness) {
        let [own, other] = rows_of(cell.outlooks);
        let appeal =
            appeal_rows[own][danger] + appeal_rows[other][danger] + near_rows[usize::from(near)][danger];
        errors.push(appeal + dot(&focus, ranking_lanes(numbers)));
    }
    to_ranking_errors(&mut errors, sample.best);

    // Backwards. A slope is how fast the loss grows with a number.
    let mut focus_slope = [0.0; RANKING_LANES];
    for (((cell, numbers), &near), &error) in
        sample.cells.iter().zip(&cells).zip(&sample.nearness).zip(&errors)
    {
        let [own, other] = rows_of(cell.outlooks);
        appeal_slopes[own][danger] += error;
        appeal_slopes[other][danger] += error;
        near_slopes[usize::from(near)][danger] += error;
        add_scaled(&mut focus_slope, error, ranking_lanes(numbers));
    }
    add_scaled(&mut focus_slopes[LANES + danger], 1.0, &focus_slope);
    add_scaled(&mut output_slopes[0], share - target, &hidden);
    let mut hidden_slope = [0.0; LANES];
    for place in (0..LANES).filter(|&place| hidden[place] > 0.0) {
        add_scaled(&mut focus_slopes[place], hidden[place], &focus_slope);
        hidden_slope[place] =
            (share - target) * output_rows[0][place] + dot(&focus_rows[place], &focus_slope);
    }
    add_scaled(&mut hidden_slopes[LANES], 1.0, &hidden_slope);
    let mut lane_slope = [0.0; LANES];
    for place in 0..LANES {
        add_scaled(&mut hidden_slopes[place], pooled[place], &hidden_slope);
        lane_slope[place] = POOLING * dot(&hidden_rows[place], &hidden_slope);
    }
    errors.resize(cells.len(), 0.0);
    for ((cell, numbers), &error) in sample.cells.iter().zip(&cells).zip(&errors) {
        let mut slope = lane_slope;
        for (slope, focus) in slope[LANES - RANKING_LANES..].iter_mut().zip(&focus) {
            *slope += error * focus;
        }
        for (slope, &number) in slope.iter_mut().zip(numbers) {
            *slope = if number > 0.0 { *slope } else { 0.0 };
        }
        for row in rows_of(cell.outlooks) {
            add_scaled(&mut lane_slopes[row], 1.0, &slope);
        }
    }
    share
}

#[inline(always)]
fn ranking_lanes(numbers: &Lanes) -> &[f32; RANKING_LANES] {
    &numbers.as_chunks().0[LANES / RANKING_LANES - 1]
}

/// Turns each move's appeal into its chance of being chosen, less 1 for the one that was.
fn to_ranking_errors(appeals: &mut [f32], best: Option<u16>) {
    let Some(best) = best else { return appeals.fill(0.0) };
    let most = appeals.iter().copied().fold(f32::MIN, f32::max);
    appeals.iter_mut().for_each(|appeal| *appeal = (*appeal - most).max(-30.0).exp());
    let total: f32 = appeals.iter().sum();
    appeals.iter_mut().for_each(|appeal| *appeal *= RANKING_WEIGHT / total);
    appeals[usize::from(best)] -= RANKING_WEIGHT;
}
