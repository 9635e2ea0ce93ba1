//! Play by threats, for games like five in a row, on any axes and with any length of line. The
//! idea is the threat-space search of Allis, van den Herik and Huntjens (1993).
//!
//! The search knows lines, and asks house rules which cells they forbid. So under other house rules
//! or captures, and on a part of a large board, it only proposes: its moves are checked, and its
//! wins proved, through the rules themselves.

mod board;
mod field;
mod forcing;
pub(crate) mod model;
mod neighbours;
pub(crate) mod opening;
mod outlook;
mod pattern;
mod proofs;
mod referee;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use fastrand::Rng;
use noughts_core::engine::SWAP;
use noughts_core::{Fault, Move, Rules};
use rustc_hash::FxHashSet;

use self::field::Field;
pub(crate) use self::forcing::Guide;
use self::model::{Model, Sample, share_of_score};
pub(crate) use self::neighbours::Neighbours;
use self::outlook::Threat;
pub(crate) use self::proofs::{Effort, prove_win};
use self::referee::{Referee, Urgency};
use self::search::{DECISIVE, Scored, Search};
pub(crate) use self::table::ScoreTable;
use crate::budget::{Halt, Meter, unless_spent, with_helpers};
use crate::estimate::Estimate;
use crate::scene::Scene;

/// The share of the budget that is kept for checking the best move against the house rules.
const CHECKING_SHARE: f64 = 0.02;
/// On an empty board that is wider than this both ways, the first move is not searched.
const OPEN_BOARD: usize = 8;
/// A win that the quick look finds teaches the model nothing, as it is never asked there.
const QUICK_EFFORT: u32 = 16;

/// Whether these are rules for threats.
pub(crate) fn suits<R: Rules>(scene: &Scene<'_, R>) -> bool {
    Field::new(scene, scene.position).is_some_and(|field| field.referee().is_some())
}

/// Whether [`search`] sees every short win and loss here, with no help.
pub(crate) fn is_exact<R: Rules>(scene: &Scene<'_, R>) -> bool {
    Field::new(scene, scene.position).is_some_and(|field| field.is_exact() && field.referee().is_some())
}

fn model<'a, R: Rules>(scene: &Scene<'a, R>) -> &'a Model {
    let learned = scene.memory.weights.as_ref().and_then(|weights| weights.for_threats());
    learned.unwrap_or_else(|| Model::handmade())
}

/// The scene's likeliest moves, the best first. `None` if these are not rules for threats.
pub(crate) fn search<R: Rules>(
    scene: &Scene<'_, R>,
    threads: usize,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Estimate>>, Fault> {
    if let Some(choice) = unless_spent(opening::choose(scene, random, meter))?.flatten() {
        return Ok(Some(vec![choice]));
    }
    let Some((field, mut referee, cells)) = set_out(scene, random) else { return Ok(None) };
    let proved_win = |referee: &mut Referee, effort, meter: &Meter| {
        let win =
            unless_spent(proofs::win(scene, &field, referee, scene.position, effort, &mut meter.share(0.8)))?;
        let in_time = win.flatten().filter(|&(_, moves)| scene.moves_left.is_none_or(|left| moves <= left));
        Ok::<_, Fault>(in_time.map(|(chosen, moves)| vec![Estimate::win(chosen, moves)]))
    };
    if let Some(win) = proved_win(&mut referee, Effort::Brief, meter)? {
        return Ok(Some(win));
    }

    let needs_checking = field.is_exact() && (0..2).any(|player| referee.is_restricted(player));
    let share_of_time = if needs_checking { 1.0 - CHECKING_SHARE } else { 1.0 };
    let mut scored = alpha_beta(scene, &mut referee, &cells, threads, &mut meter.share(share_of_time))?;
    proofs::point_the_way(scene, &referee, &scored[0]);
    if scored[0].score > DECISIVE
        && field.is_exact()
        && let Some(win) = proved_win(&mut referee, Effort::Following, meter)?
    {
        return Ok(Some(win));
    }
    let share = share_of_score(scored[0].score);
    if needs_checking {
        unless_spent(proofs::put_safe_move_first(scene, &mut referee, &mut scored, meter))?;
    }
    let mut estimates =
        Vec::from_iter(scored.iter().map(|each| Estimate::new(field.as_move(each.cell), share)));
    if scene.moves.contains(&SWAP.into()) && share < 0.5 {
        estimates.insert(0, Estimate::new(SWAP.into(), 1.0 - share));
    }
    Ok(Some(estimates))
}

/// What a short search teaches.
pub(crate) struct Lesson {
    pub(crate) chosen: Move,
    /// The mover's share of the game.
    pub(crate) share: f64,
    /// The search has seen how the game ends, and no rule that it overlooks can change that.
    pub(crate) is_decided: bool,
    pub(crate) sample: Option<Sample>,
}

/// `None` if these are not rules for threats.
pub(crate) fn lesson<R: Rules>(
    scene: &Scene<'_, R>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Lesson>, Halt> {
    let Some((field, mut referee, mut cells)) = set_out(scene, random) else { return Ok(None) };
    let is_quiet =
        matches!(referee.urgency(meter)?, Urgency::Free) && referee.quick_win(QUICK_EFFORT, meter)?.is_none();
    let dangers = referee.allowed_cells(referee.board.mover ^ 1, Threat::Unstoppable, meter)?;
    let best = alpha_beta(scene, &mut referee, &cells, 1, meter)?[0];
    if !dangers.is_empty() {
        let defences = referee.board.defences(&dangers);
        cells.retain(|cell| defences.contains(cell));
    }
    // The move that puts off a loss for longest is none to copy.
    let example = Some(best.cell).filter(|_| best.score > -DECISIVE);
    Ok(Some(Lesson {
        chosen: field.as_move(best.cell),
        share: share_of_score(best.score),
        is_decided: best.score.abs() > DECISIVE && field.is_exact(),
        sample: is_quiet.then(|| Sample::new(&referee.board, &cells, example)),
    }))
}

/// The scene's board, and the cells that are worth a search, in a random order. There is at least one.
fn set_out<'a, R: Rules>(
    scene: &Scene<'a, R>,
    random: &mut Rng,
) -> Option<(Field<'a>, Referee<'a>, Vec<usize>)> {
    let field = Field::new(scene, scene.position)?;
    let mut referee = field.referee()?;
    let board = &mut referee.board;
    for (earlier, played) in board.earlier.iter_mut().zip(scene.history.iter().rev()) {
        *earlier = field.cell_of(played.made);
    }
    let legal: FxHashSet<Move> = scene.moves.iter().copied().collect();
    let is_legal = |cell: &usize| legal.contains(&field.as_move(*cell));
    let mut room = Vec::new();
    let mut cells =
        Vec::from_iter(board.lively(&mut room).iter().map(|each| usize::from(each.cell)).filter(is_legal));
    if cells.is_empty() {
        cells.extend(board.empty_cells().filter(is_legal));
    }
    random.shuffle(&mut cells);
    keep_one_opening(&field, &mut cells);
    (!cells.is_empty()).then_some((field, referee, cells))
}

/// The `cells` with the best first. Helpers search the same position, and share what they find
/// through the table.
fn alpha_beta<R: Rules>(
    scene: &Scene<'_, R>,
    referee: &mut Referee,
    cells: &[usize],
    threads: usize,
    meter: &mut Meter,
) -> Result<Vec<Scored>, Fault> {
    let model = model(scene);
    let table = &*table(scene, threads, meter);
    let root = referee.clone();
    let in_order = Search::new(referee, model, table, meter).in_order(cells);
    if in_order.is_empty() {
        return Ok(in_order);
    }
    let help = |helper: usize, meter: &mut Meter| {
        Search::new(&mut root.clone(), model, table, meter).deepen(&mut in_order.clone(), 1 + helper as i32)
    };
    with_helpers(threads.saturating_sub(1), meter, &help, |meter| {
        let mut scored = in_order.clone();
        let searched = Search::new(referee, model, table, meter).deepen(&mut scored, 1);
        referee.undo_to(root.board.depth());
        unless_spent(searched).map(|_| scored)
    })
}

/// The table of the last search, unless its size no longer suits.
fn table<R: Rules>(scene: &Scene<'_, R>, threads: usize, meter: &Meter) -> Arc<ScoreTable> {
    let positions = meter.positions_left().saturating_mul(2 * threads.max(1) as u64);
    let most_memory = meter.memory / 2;
    let size = ScoreTable::size_for(positions, most_memory);
    let suits = |table: &Arc<ScoreTable>| {
        (size / 2..=ScoreTable::size_for(u64::MAX, most_memory)).contains(&table.size())
    };
    let table = scene.memory.scores.take().filter(suits).unwrap_or_else(|| Arc::new(ScoreTable::new(size)));
    scene.memory.scores.put(Some(table.clone()));
    table.begin_search();
    table
}

/// With no marks to go by, any cell near the middle of a large board will do.
fn keep_one_opening(field: &Field, cells: &mut Vec<usize>) {
    let Some([width, height]) = field.topology.flat_size() else { return };
    if field.position.filled().next().is_some() || width.min(height) <= OPEN_BOARD {
        return;
    }
    let ring = |&cell: &usize| {
        let opposite = width * height - 1 - cell;
        let across = (cell % width).abs_diff(opposite % width);
        let up = (cell / width).abs_diff(opposite / width);
        // The cells within a step of the centre are all in the first ring.
        across.max(up) / 3
    };
    cells.sort_by_key(ring);
    cells.truncate(1);
}
