//! Alpha-beta search that follows threats deeply and quiet moves briefly. Every score is for the
//! player to move.

use smallvec::SmallVec;

use super::board::{Board, Threat};
use crate::budget::{Halt, Meter};

pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are wins found by search.
pub(super) const DECISIVE: i32 = WIN - 1000;
/// Depth counts in parts of a move, so that an answer to a threat can cost less than a free move.
const MOVE: i32 = 4;
const ANSWER: i32 = 2;
const DEEPEST: i32 = 60;
const ROOT_WIDTH: usize = 36;
/// The most fours for one quick look at a win.
const QUICK_EFFORT: u32 = 24;
/// How far one quiet move is trusted to change the evaluation.
const MARGIN: i32 = 120;

#[derive(Clone, Copy, Default)]
struct Entry {
    check: u32,
    /// The score is known to lie between these.
    bounds: [i16; 2],
    depth: i16,
    best: u16,
}

pub(super) struct Search<'a> {
    board: &'a mut Board,
    meter: &'a mut Meter,
    table: Vec<Entry>,
}

impl<'a> Search<'a> {
    pub(super) fn new(board: &'a mut Board, meter: &'a mut Meter) -> Self {
        let entries = ((meter.positions_left() / 2) as usize)
            .min(meter.memory / 2 / size_of::<Entry>())
            .clamp(64, 1 << 22);
        Search { board, meter, table: vec![Entry::default(); entries] }
    }

    /// Deepens until the budget is spent, keeping the best of `moves` first, with its score.
    pub(super) fn deepen(&mut self, moves: &mut Vec<(usize, i32)>) -> Result<(), Halt> {
        let board = &mut *self.board;
        if board.count(board.mover ^ 1, Threat::Unstoppable) > 0
            && board.count(board.mover, Threat::Unstoppable) == 0
        {
            let defences = board.defences();
            if moves.iter().any(|(cell, _)| defences.contains(cell)) {
                moves.retain(|(cell, _)| defences.contains(cell));
            }
        }
        moves.sort_by_key(|&(cell, _)| -board.promise(cell));
        moves.truncate(ROOT_WIDTH);
        moves.iter_mut().for_each(|(_, score)| *score = board.evaluate());
        for depth in (1..=DEEPEST).map(|moves| moves * MOVE) {
            let mut alpha = -WIN;
            for index in 0..moves.len() {
                let reduction = if index >= 4 && depth > 2 * MOVE { MOVE } else { 0 };
                let score =
                    self.try_move(moves[index].0, index == 0, depth - MOVE, reduction, 0, [alpha, WIN])?;
                if score > alpha {
                    alpha = score;
                    moves[index].1 = score;
                    moves[..=index].rotate_right(1);
                }
            }
            if alpha.abs() > DECISIVE || moves.len() == 1 {
                break;
            }
        }
        Ok(())
    }

    /// Later moves get a narrow, shallower search, and a proper one only if that surprises.
    fn try_move(
        &mut self,
        cell: usize,
        is_first: bool,
        depth: i32,
        reduction: i32,
        ply: i32,
        [alpha, beta]: [i32; 2],
    ) -> Result<i32, Halt> {
        self.board.play(cell);
        let mut score = alpha + 1;
        if !is_first {
            score = -self.search(depth - reduction, ply + 1, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 {
                score = -self.search(depth, ply + 1, -alpha - 1, -alpha)?;
            }
        }
        if is_first || (score > alpha && score < beta) {
            score = -self.search(depth, ply + 1, -beta, -alpha)?;
        }
        self.board.undo(cell);
        Ok(score)
    }

    fn search(&mut self, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> Result<i32, Halt> {
        self.meter.spend(1)?;
        let board = &mut *self.board;
        let (own, other) = (board.mover, board.mover ^ 1);
        if board.count(own, Threat::Line) > 0 {
            return Ok(WIN - ply - 1);
        }
        if let Some(block) = board.winning_cell(other) {
            let has_two = board.count(other, Threat::Line) > 1;
            return if has_two {
                Ok(ply + 2 - WIN)
            } else {
                self.try_move(block, true, depth, 0, ply, [alpha, beta])
            };
        }
        if board.count(own, Threat::Unstoppable) > 0 {
            return Ok(WIN - ply - 3);
        }

        let slot = ((u64::from(board.hash as u32) * self.table.len() as u64) >> 32) as usize;
        let check = (board.hash >> 32) as u32 | 1;
        let known = Some(self.table[slot]).filter(|entry| entry.check == check);
        if let Some([low, high]) =
            known.filter(|entry| i32::from(entry.depth) >= depth).map(|entry| entry.bounds.map(i32::from))
        {
            if low >= beta || low == high {
                return Ok(low);
            } else if high <= alpha {
                return Ok(high);
            }
        }
        if known.is_none()
            && let Some(moves) = board.quick_win(None, &mut { QUICK_EFFORT })
        {
            return Ok(WIN - ply - moves);
        }
        let is_threatened = board.count(other, Threat::Unstoppable) > 0;
        let estimate = board.evaluate().clamp(-DECISIVE / 2, DECISIVE / 2);
        if depth <= if is_threatened { -MOVE } else { 0 } || ply > 2 * DEEPEST {
            return Ok(estimate);
        }
        let is_narrow = beta - alpha == 1;
        let is_calm = !is_threatened && board.count(other, Threat::FourAndThree) == 0;
        if is_narrow && is_calm && depth <= 3 * MOVE && estimate - MARGIN * depth / MOVE >= beta {
            return Ok(estimate);
        }

        let rank = |board: &Board, cell: usize| {
            let is_known_best = known.is_some_and(|entry| usize::from(entry.best) == cell);
            // A four with nothing behind it only uses up a threat.
            let promise = if board.threat(cell, own) == Threat::Four {
                board.promise(cell) / 2
            } else {
                board.promise(cell)
            };
            (if is_known_best { i32::MAX } else { promise }, cell as u16)
        };
        let mut moves: SmallVec<[(i32, u16); 256]> = match is_threatened {
            true => board.defences().into_iter().map(|cell| rank(board, cell)).collect(),
            false => board.empty_cells().map(|cell| rank(board, cell)).collect(),
        };
        if moves.is_empty() {
            return Ok(if is_threatened { ply + 4 - WIN } else { 0 });
        }
        let width = if is_threatened { moves.len() } else { moves.len().min(6 + (depth / 2) as usize) };
        moves.select_nth_unstable_by_key(width - 1, |&(rank, _)| -rank);
        moves.truncate(width);
        moves.sort_unstable_by_key(|&(rank, _)| -rank);

        let (floor, mut best) = (alpha, (-WIN, moves[0].1));
        for (index, (_, cell)) in moves.into_iter().enumerate() {
            let is_attack = self.board.threat(cell.into(), own) >= Threat::Three;
            let cost = if is_threatened && self.board.threat(cell.into(), own) < Threat::Four {
                ANSWER
            } else {
                MOVE
            };
            let is_late = !is_threatened && index >= 2 && depth > MOVE && best.0 > -DECISIVE;
            let reduction = if is_late {
                (index.ilog2() as i32 * 2 - i32::from(is_attack) * 2).min(depth - cost)
            } else {
                0
            };
            let score =
                self.try_move(cell.into(), index == 0, depth - cost, reduction, ply, [alpha, beta])?;
            best = if score > best.0 { (score, cell) } else { best };
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        let bounds = [if best.0 > floor { best.0 } else { -WIN }, if best.0 < beta { best.0 } else { WIN }];
        self.table[slot] =
            Entry { check, bounds: bounds.map(|bound| bound as i16), depth: depth as i16, best: best.1 };
        Ok(best.0)
    }
}
