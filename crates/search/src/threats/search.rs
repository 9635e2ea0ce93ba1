//! Alpha-beta search that follows threats and likely moves deeply, and other moves briefly. Every
//! score is for the player to move.

use super::board::Lively;
use super::model::{APPEAL_SCALE, Judgement, Model, Nearness, Ranked};
use super::outlook::Threat;
use super::referee::{Referee, Urgency};
use super::table::{Entry, ScoreTable};
use crate::budget::{Halt, Meter};

const WIN: i32 = 30_000;
/// Scores beyond this are wins found by search.
pub(super) const DECISIVE: i32 = WIN - 1000;
/// Depth counts in parts of a move, so that some moves can cost less than others.
const MOVE: i32 = 16;
/// What an answer to a threat costs.
const ANSWER: i32 = 8;
/// What a four costs, together with its block.
const FOUR: i32 = 16;
/// A threatened player may not rest on the estimate until the depth is this far below 0.
const OVERTIME: i32 = 16;
const DEEPEST: i32 = 60;
/// A win that holds at so many depths in a row is taken as found.
const WINNING_DEPTHS: u32 = 4;
const LONGEST_LINE: i32 = 150;
/// The most fours for one quick look at a win.
const QUICK_EFFORT: u32 = 16;
/// How far each move is trusted to change the estimate.
const MARGIN: i32 = 70;
/// A position is given up if the estimate falls short by this much for each move of depth, and once more.
const RAZOR: i32 = 120;
/// From this depth on, a good position is tried with a pass.
const PASS_DEPTH: i32 = 3 * MOVE;
/// Each depth is first searched for a score this near to the last.
const WINDOW: i32 = 40;
/// A move is left out if the likeliest is likelier by this many units of appeal, and as many more for
/// each move of depth.
const HOPELESS_GAP: i32 = 400;
const HOPELESS_GAP_A_MOVE: i32 = 200;
/// The depth that a move loses for being e times less likely than the likeliest.
const UNLIKELY: i32 = 8;
/// The depth that it loses each time that its place in the order doubles, for each time that the depth does.
const LATE: i32 = 2;
/// An entry of the table is kept from one that is shallower by more than this.
const LEEWAY: i32 = 2 * MOVE;

/// A move at the root, and its score from the last depth at which it was the best.
#[derive(Clone, Copy)]
pub(super) struct Scored {
    pub(super) cell: usize,
    pub(super) score: i32,
    appeal: i32,
    is_lost: bool,
}

pub(super) struct Search<'a, 'e> {
    referee: &'a mut Referee<'e>,
    model: &'a Model,
    table: &'a ScoreTable,
    meter: &'a mut Meter,
    lively: Vec<Lively>,
    nearness: Nearness,
    /// The moves that wait to be tried, for each position of the line in turn.
    waiting: Vec<Ranked>,
}

/// What is known of a position before its moves are tried.
struct Node {
    depth: i32,
    ply: i32,
    is_threatened: bool,
    /// The best move of an earlier search.
    favourite: Option<usize>,
}

impl<'a, 'e> Search<'a, 'e> {
    pub(super) fn new(
        referee: &'a mut Referee<'e>,
        model: &'a Model,
        table: &'a ScoreTable,
        meter: &'a mut Meter,
    ) -> Self {
        Search {
            referee,
            model,
            table,
            meter,
            lively: Vec::new(),
            nearness: Nearness::default(),
            waiting: Vec::new(),
        }
    }

    /// These cells, the likeliest first. Equal ones keep their order.
    pub(super) fn in_order(&mut self, cells: &[usize]) -> Vec<Scored> {
        let judgement = self.model.judge(&mut self.referee.board);
        let board = &self.referee.board;
        let cells = Vec::from_iter(cells.iter().map(|&cell| board.as_lively(cell)));
        let mut ranked = Vec::new();
        self.model.rank(board, &judgement, &cells, &mut self.nearness, &mut ranked);
        ranked.sort_by_key(|each| -each.appeal());
        let scored = |each: Ranked| Scored {
            cell: each.cell(),
            score: judgement.score,
            appeal: each.appeal(),
            is_lost: false,
        };
        ranked.into_iter().map(scored).collect()
    }

    /// Deepens until the budget is spent or the choice is clear, keeping the best of `moves` first.
    /// Threads that start at different depths are less apt to do the same work.
    pub(super) fn deepen(&mut self, moves: &mut [Scored], first_depth: i32) -> Result<(), Halt> {
        let mut winning_depths = 0;
        for depth in first_depth..=DEEPEST {
            let mut width = if depth > 3 && moves[0].score.abs() < DECISIVE { WINDOW } else { 2 * WIN };
            loop {
                let alpha = (moves[0].score - width).max(-WIN);
                let beta = (moves[0].score + width).min(WIN);
                let score = self.search_root(moves, depth * MOVE, alpha, beta)?;
                if alpha < score && score < beta {
                    break;
                }
                width = if score.abs() > DECISIVE { 2 * WIN } else { 3 * width };
            }
            let is_only_move = depth > 1 && moves[1..].iter().all(|other| other.is_lost);
            // A win is searched until there can hardly be a quicker one, and a loss a slower one.
            winning_depths = if moves[0].score > DECISIVE { winning_depths + 1 } else { 0 };
            let is_decided = WIN - moves[0].score.abs() <= depth + 2 || winning_depths == WINNING_DEPTHS;
            if is_only_move || is_decided {
                break;
            }
        }
        Ok(())
    }

    fn search_root(
        &mut self,
        moves: &mut [Scored],
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        let likeliest = moves.iter().map(|each| each.appeal).max().unwrap_or(0);
        let mut best = -WIN;
        for index in 0..moves.len() {
            let Scored { cell, appeal, is_lost, .. } = moves[index];
            let gap = likeliest - appeal;
            if best > -DECISIVE && (is_lost || is_hopeless(depth + MOVE, gap)) {
                continue;
            }
            let reduction = (index > 0).then(|| reduction(depth, index, gap) / 2);
            let score = self.try_move(cell, depth - MOVE, reduction, 0, [alpha, beta])?;
            moves[index].is_lost = score < -DECISIVE;
            best = best.max(score);
            if score > alpha {
                alpha = score;
                moves[index].score = score;
                moves[..=index].rotate_right(1);
            }
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// With a `reduction`, the move gets a narrow and shallower search, and a proper one only if that surprises.
    #[inline]
    fn try_move(
        &mut self,
        cell: usize,
        depth: i32,
        reduction: Option<i32>,
        ply: i32,
        [alpha, beta]: [i32; 2],
    ) -> Result<i32, Halt> {
        self.referee.play(cell);
        let mut score = alpha + 1;
        if let Some(reduction) = reduction {
            score = -self.search(depth - reduction, ply + 1, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 && depth > 0 {
                score = -self.search(depth, ply + 1, -alpha - 1, -alpha)?;
            }
        }
        if reduction.is_none() || (score > alpha && score < beta) {
            score = -self.search(depth, ply + 1, -beta, -alpha)?;
        }
        self.referee.undo();
        Ok(score)
    }

    fn search(&mut self, depth: i32, ply: i32, alpha: i32, beta: i32) -> Result<i32, Halt> {
        self.meter.spend(1)?;
        match self.referee.urgency(self.meter)? {
            Urgency::Wins(_, moves) => return Ok(WIN - ply - moves as i32),
            Urgency::Loses => return Ok(ply + 2 - WIN),
            Urgency::MustBlock(block) => return self.try_move(block, depth, None, ply, [alpha, beta]),
            Urgency::Free if alpha >= WIN - ply - 3 => return Ok(alpha),
            Urgency::Free => {}
        }
        let hash = self.referee.board.hash;
        let known = self.table.probe(hash);
        if let Some(entry) = known {
            let score = further_off(entry.score, ply);
            let is_enough = (entry.is_floor && score >= beta) || (entry.is_ceiling && score <= alpha);
            if is_enough && (entry.depth >= depth.max(0) && beta - alpha == 1 || score.abs() > DECISIVE) {
                return Ok(score);
            }
        }
        let is_threatened = self.referee.board.has(self.referee.board.mover ^ 1, Threat::Unstoppable);
        let node = Node { depth, ply, is_threatened, favourite: known.and_then(|entry| entry.best) };
        let (score, best) = self.search_anew(&node, alpha, beta)?;
        let entry = Entry {
            score: further_off(score, -ply),
            is_floor: score > alpha,
            is_ceiling: score < beta,
            depth: depth.max(0),
            best: best.or(node.favourite),
        };
        self.table.store(hash, entry, LEEWAY);
        Ok(score)
    }

    /// The score of a position that the table does not settle, and the best move if one stood out.
    fn search_anew(&mut self, node: &Node, alpha: i32, beta: i32) -> Result<(i32, Option<usize>), Halt> {
        let &Node { depth, ply, is_threatened, .. } = node;
        let judgement = self.model.judge(&mut self.referee.board);
        let board = &self.referee.board;
        let estimate = judgement.score;
        let is_leaf = depth <= if is_threatened { -OVERTIME } else { 0 } || ply > LONGEST_LINE;
        let is_narrow = beta - alpha == 1 && beta.abs() < DECISIVE;
        let margin = MARGIN * depth.max(0) / MOVE;
        let is_calm = !board.has(board.mover ^ 1, Threat::FourAndThree);
        if (is_leaf || (is_narrow && is_calm)) && estimate - margin >= beta {
            return Ok((estimate - margin, None));
        }
        if let Some((cell, moves)) = self.referee.quick_win(QUICK_EFFORT, self.meter)? {
            return Ok((WIN - ply - moves as i32, Some(cell)));
        }
        if is_leaf || (is_narrow && estimate + RAZOR * (depth + MOVE).max(MOVE) / MOVE <= alpha) {
            return Ok((estimate, None));
        }
        let has_just_passed = self.referee.board.last_moves()[0].is_none();
        if is_narrow && is_calm && estimate >= beta && depth >= PASS_DEPTH && !has_just_passed {
            // One more mark seldom hurts, so a position that is good enough without one needs no search.
            self.referee.board.pass();
            let score = -self.search(depth * 2 / 3 - 3 * MOVE, ply + 1, -beta, -alpha)?;
            self.referee.undo();
            if score >= beta {
                return Ok((score.min(estimate), None));
            }
        }
        let start = self.waiting.len();
        self.list_moves(node, &judgement)?;
        let result = self.search_moves(node, start, alpha, beta);
        self.waiting.truncate(start);
        result
    }

    fn list_moves(&mut self, node: &Node, judgement: &Judgement) -> Result<(), Halt> {
        let other = self.referee.board.mover ^ 1;
        let dangers = match node.is_threatened {
            true => self.referee.allowed_cells(other, Threat::Unstoppable, self.meter)?,
            false => Default::default(),
        };
        let board = &self.referee.board;
        let cells = if dangers.is_empty() {
            board.lively(&mut self.lively)
        } else {
            self.lively.clear();
            self.lively.extend(board.defences(&dangers).into_iter().map(|cell| board.as_lively(cell)));
            &self.lively[..]
        };
        self.model.rank(board, judgement, cells, &mut self.nearness, &mut self.waiting);
        Ok(())
    }

    /// Tries the moves that are waiting from `start` on.
    fn search_moves(
        &mut self,
        node: &Node,
        start: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, Option<usize>), Halt> {
        let &Node { depth, ply, is_threatened, favourite } = node;
        let own = self.referee.board.mover;
        let Some(likeliest) = self.waiting[start..].iter().max().map(|ranked| ranked.appeal()) else {
            return Ok((if is_threatened { ply + 4 - WIN } else { 0 }, None));
        };
        if let Some(ranked) = self.waiting[start..].iter_mut().find(|ranked| Some(ranked.cell()) == favourite)
        {
            *ranked = Ranked::new(ranked.cell(), likeliest + 1);
        }
        let mut best = (ply + 4 - WIN, None);
        let mut tried = 0;
        while let Some(ranked) = self.take_likeliest(start) {
            let cell = ranked.cell();
            let gap = (likeliest - ranked.appeal()).max(0);
            if best.0 > -DECISIVE && is_hopeless(depth, gap) {
                break;
            }
            if !self.referee.allows(cell, own, self.meter)? {
                continue;
            }
            let is_four = self.referee.board.threat(cell, own) >= Threat::Four;
            let is_answer = is_threatened && !is_four;
            let cost = if is_answer {
                ANSWER
            } else if is_four {
                FOUR
            } else {
                MOVE
            };
            let reduction = (tried > 0).then(|| reduction(depth, tried, gap));
            let score = self.try_move(cell, depth - cost, reduction, ply, [alpha, beta])?;
            tried += 1;
            best.0 = best.0.max(score);
            if score > alpha {
                alpha = score;
                best.1 = Some(cell);
            }
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// Most positions need only their first few moves, so they are not sorted.
    #[inline]
    fn take_likeliest(&mut self, start: usize) -> Option<Ranked> {
        let moves = &self.waiting[start..];
        let likeliest = moves.iter().copied().max()?;
        let index = moves.iter().position(|&ranked| ranked == likeliest)?;
        Some(self.waiting.swap_remove(start + index))
    }
}

fn is_hopeless(depth: i32, gap: i32) -> bool {
    gap > HOPELESS_GAP + HOPELESS_GAP_A_MOVE * depth.max(0) / MOVE
}

/// How much less deeply to search a move that comes after `tried` others.
fn reduction(depth: i32, tried: usize, gap: i32) -> i32 {
    let doublings = (tried + 1).ilog2() * (depth.max(MOVE) / MOVE + 1).ilog2();
    LATE * doublings as i32 + UNLIKELY * gap / APPEAL_SCALE as i32
}

/// The same score, if a win or a loss comes `moves` later.
fn further_off(score: i32, moves: i32) -> i32 {
    if score.abs() > DECISIVE { score - score.signum() * moves } else { score }
}
