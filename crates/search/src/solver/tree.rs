//! Proof search for any rules. It asks only whether one seat can force a win within so many
//! moves, so the answer never depends on the path, and repeating positions need no special care.

use noughts_core::engine::{Action, Cell};
use noughts_core::{Move, Rules, Seat, Status};
use smallvec::SmallVec;

use super::columns::Columns;
use super::sums::{self, Sums};
use super::table::{Proof, Table, Verdicts};
use crate::bitboard::Bits;
use crate::budget::{Halt, Meter, unless_spent, with_helpers};
use crate::scene::{Scene, is_sole_winner};
use crate::tactics;

/// A cell this far to the right of every mark is in no line with any.
const FAR_AWAY: i64 = 1000;
/// A search gets helpers once it has taken this many positions.
const LONE_EFFORT: u64 = 50_000;
const HISTORY_SLOTS: usize = 1 << 12;
/// With more moves than this, a position is searched in ways that suit a large board.
const MANY_MOVES: usize = 24;
/// On a very large one, moves are ranked by their lines, if at least this many moves may follow.
const HEATED_PLIES: u8 = 3;
/// Telling that this many moves end nothing costs as much as one position.
const QUIET_MOVES_A_POSITION: u64 = 8;
/// Room for the line being searched, however little memory was given.
const LEAST_LINE_MEMORY: usize = 4 << 20;
/// Positions of more bytes than this are worth as much memory as the table.
const HEAVY_POSITION: usize = 4096;
/// A frame that has had more moves than this is not kept for reuse.
const MOST_SPARE_MOVES: usize = 512;

pub(crate) struct Prover<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    pub(super) table: Table,
    bits: Option<Bits>,
    columns: Option<Columns>,
    /// Once they have been found quick enough.
    pub(super) sums: Option<Sums>,
    /// Frames that are not in use, kept so that nothing is allocated twice.
    spare: Vec<Frame<R::Position>>,
    /// How often each move has settled a position, by a hash of the move and the seat.
    history: Vec<u32>,
    hunting_memory: usize,
    /// The most bytes that the frames of the line being searched may hold.
    line_memory: usize,
    /// The bytes that they hold now.
    line_bytes: usize,
}

/// What the search holds for one position of the line.
struct Frame<P> {
    moves: Vec<Move>,
    /// The moves that have yet to be searched, each with the key of where it leads.
    waiting: Vec<(Move, u128)>,
    /// Where the first of those lead, as far as there is memory. The rest are played again.
    children: Vec<P>,
}

/// The table is kept for the next search, unless it holds draws that came of this game's history.
impl<R: Rules> Drop for Prover<'_, R> {
    fn drop(&mut self) {
        if !self.scene.depends_on_history() && !self.table.belongs_to_helper() {
            self.scene.memory.proofs.put(Some(self.table.clone()));
        }
    }
}

impl<'a, R: Rules> Prover<'a, R> {
    pub(crate) fn new(scene: &'a Scene<'a, R>, memory: usize) -> Self {
        let bits = scene.engine().and_then(|(engine, position)| Bits::new(engine, position));
        let hunts = bits.as_ref().is_some_and(|bits| !bits.has_columns);
        let is_heavy = scene.bytes(scene.position) > HEAVY_POSITION;
        let table_memory = memory / if hunts { 4 } else { 1 + usize::from(is_heavy) };
        let kept = scene
            .memory
            .proofs
            .take()
            .filter(|kept| kept.memory() == table_memory && !scene.depends_on_history());
        let table = kept.unwrap_or_else(|| Table::new(table_memory));
        Prover {
            scene,
            table,
            columns: scene
                .engine()
                .zip(bits.as_ref())
                .and_then(|((engine, root), bits)| Columns::new(engine, root, bits)),
            bits,
            sums: None,
            spare: Vec::new(),
            history: Vec::new(),
            hunting_memory: memory - table_memory,
            // A light position's line fits in what the solver keeps back from the table.
            line_memory: (memory / if is_heavy { 2 } else { 8 }).max(LEAST_LINE_MEMORY),
            line_bytes: 0,
        }
    }

    /// Whether it is quickest to ask about the whole game at once.
    pub(crate) fn has_shortcut(&self) -> bool {
        self.bits.is_some() || self.sums.is_some()
    }

    /// As [`prove`](Self::prove). If that takes long, more threads search the same position, and share
    /// what they find through the table.
    pub(crate) fn prove_on_threads(
        &mut self,
        threads: usize,
        position: &R::Position,
        attacker: Seat,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        if threads <= 1 {
            return self.prove(position, attacker, plies, meter);
        } else if let Some(proof) =
            meter.within(LONE_EFFORT, |meter| self.prove(position, attacker, plies, meter))?
        {
            return Ok(proof);
        }
        let (scene, table, bits, columns) =
            (self.scene, self.table.clone(), self.bits.clone(), self.columns.clone());
        let line_memory = self.line_memory / threads;
        let help = |thread: usize, meter: &mut Meter| {
            let mut helper = Prover {
                scene,
                table: table.for_thread(thread),
                bits: bits.clone(),
                columns: columns.clone(),
                sums: None,
                spare: Vec::new(),
                history: Vec::new(),
                hunting_memory: 0,
                line_memory,
                line_bytes: 0,
            };
            helper.prove(position, attacker, plies, meter).map(drop)
        };
        let work = |meter: &mut Meter| unless_spent(self.prove(position, attacker, plies, meter));
        with_helpers(threads - 1, meter, &help, work)?.ok_or(Halt::Spent)
    }

    /// Whether `attacker` can force a win within `plies` from a position that is still in play.
    fn prove(
        &mut self,
        position: &R::Position,
        attacker: Seat,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        let Some(mover) = self.scene.rules.status(position).turn().filter(|_| plies > 0) else {
            return Ok(Proof::Open);
        };
        if let Some(proof) = self.by_shortcut(position, mover, attacker, plies, meter)? {
            return Ok(proof);
        }
        let key = self.key(position, attacker);
        self.table.probe(key, plies).map_or_else(|| self.search(position, key, attacker, plies, meter), Ok)
    }

    fn by_shortcut(
        &mut self,
        position: &R::Position,
        mover: Seat,
        attacker: Seat,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<Option<Proof>, Halt> {
        let Some((engine, position)) =
            self.scene.rules.as_engine(position).filter(|(_, position)| position.is_past_opening())
        else {
            return Ok(None);
        };
        if let Some(sums) = &mut self.sums {
            if sums.mover_wins(engine, position, meter)? != (mover == attacker) {
                return Ok(Some(Proof::Never));
            }
            return Ok(Some(sums::open_cells(engine, position))
                .filter(|&most| most <= plies)
                .map(Proof::Win));
        }
        let Some(bits) = &mut self.bits else { return Ok(None) };
        let node = bits.node(engine, position, mover, attacker);
        match &self.columns {
            Some(columns) => columns.prove(&node, plies, &mut self.table, meter).map(Some),
            None => bits.prove(node, plies, self.hunting_memory, &mut self.table, meter).map(Some),
        }
    }

    fn key(&self, position: &R::Position, attacker: Seat) -> u128 {
        self.scene.key(position) ^ [0, u128::MAX / 3, u128::MAX / 5, u128::MAX / 17][attacker.index()]
    }

    fn search(
        &mut self,
        position: &R::Position,
        key: u128,
        attacker: Seat,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        let rules = self.scene.rules;
        let Some(mover) = rules.status(position).turn().filter(|_| plies > 0) else { return Ok(Proof::Open) };
        if self.has_shortcut()
            && let Some(proof) = self.by_shortcut(position, mover, attacker, plies, meter)?
        {
            return Ok(proof);
        }
        self.history.resize(HISTORY_SLOTS, 0);
        let used_before = meter.used();
        let bytes_before = self.line_bytes;
        let new_frame = || Frame { moves: Vec::new(), waiting: Vec::new(), children: Vec::new() };
        let mut frame = self.spare.pop().unwrap_or_else(new_frame);
        let searched = self.prove_moves(position, mover, attacker, plies, &mut frame, meter);
        self.line_bytes = bytes_before;
        if frame.moves.len() <= MOST_SPARE_MOVES {
            frame.children.clear();
            self.spare.push(frame);
        }
        let mut proof = searched?;
        if !rules.lists_every_move() {
            proof = match proof {
                Proof::Win(_)
                    if mover != attacker
                        && !self.unlisted_moves_lose(position, attacker, plies, meter)? =>
                {
                    Proof::Open
                }
                Proof::Never if mover == attacker => Proof::Open,
                proof => proof,
            };
        }
        self.table.store(key, plies, proof, meter.used() - used_before);
        Ok(proof)
    }

    fn prove_moves(
        &mut self,
        position: &R::Position,
        mover: Seat,
        attacker: Seat,
        plies: u8,
        Frame { moves, waiting, children }: &mut Frame<R::Position>,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        let scene = self.scene;
        let slot = |chosen: Move| {
            (chosen.0.rotate_left(3).wrapping_add(mover.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                >> 52) as usize
        };
        scene.list(position, moves, meter)?;
        let bytes_a_move = size_of::<Move>() + if plies > 1 { size_of::<(Move, u128)>() } else { 0 };
        self.line_bytes += scene.bytes(position) + moves.len() * bytes_a_move;
        if self.line_bytes > self.line_memory {
            return Err(Halt::Spent);
        }
        if plies >= HEATED_PLIES && moves.len() > super::MOST_MOVES_TO_EXHAUST {
            tactics::sort_by_promise(scene, position, moves);
        } else if plies > 1 || moves.len() <= MANY_MOVES {
            moves.sort_unstable_by_key(|&chosen| std::cmp::Reverse(self.history[slot(chosen)]));
        } else if let Some(best) = (0..moves.len()).max_by_key(|&index| self.history[slot(moves[index])]) {
            moves.swap(0, best);
        }
        waiting.clear();

        // Moves whose result is known are taken first, since one of them may settle it for nothing.
        let mut verdicts = Verdicts::new(mover == attacker);
        let engine = scene.rules.as_engine(position).filter(|_| plies == 1 && scene.is_opaque);
        let mut quiet = engine.and_then(|(engine, position)| engine.quiet_moves(position));
        meter.spend(if quiet.is_some() { moves.len() as u64 / QUIET_MOVES_A_POSITION } else { 0 })?;
        for &chosen in moves.iter() {
            if quiet.as_mut().is_some_and(|quiet| quiet.includes(chosen)) {
                if verdicts.add(Proof::Open) {
                    return Ok(verdicts.proof());
                }
                continue;
            }
            let child = scene.after(position, chosen, meter)?;
            let proof = match scene.status(&child) {
                // So near the end, trying the last move is quicker than listing where all the others lead.
                Status::Turn(_) if plies == 2 && moves.len() > MANY_MOVES => {
                    self.prove(&child, attacker, 1, meter)?
                }
                Status::Turn(_) if plies > 1 => {
                    let key = self.key(&child, attacker);
                    let Some(known) = self.table.probe(key, plies - 1) else {
                        // Half of the memory is saved for the frames below.
                        let with_child = self.line_bytes + scene.bytes(&child);
                        if children.len() == waiting.len() && with_child < self.line_memory / 2 {
                            self.line_bytes = with_child;
                            children.push(child);
                        }
                        waiting.push((chosen, key));
                        continue;
                    };
                    known
                }
                Status::Turn(_) => Proof::Open,
                over if is_sole_winner(over, attacker) => Proof::Win(0),
                Status::Over(_) => Proof::Never,
            };
            if verdicts.add(proof) {
                self.history[slot(chosen)] = self.history[slot(chosen)].saturating_add(1);
                return Ok(verdicts.proof());
            }
        }
        let mut order: SmallVec<[usize; 32]> = (0..waiting.len()).collect();
        self.table.stagger(waiting.first().map_or(0, |&(_, key)| key), &mut order);
        for index in order {
            let (chosen, key) = waiting[index];
            let proof = match (self.table.probe(key, plies - 1), children.get(index)) {
                (Some(known), _) => known,
                (None, Some(child)) => self.search(child, key, attacker, plies - 1, meter)?,
                (None, None) => {
                    self.search(&scene.after(position, chosen, meter)?, key, attacker, plies - 1, meter)?
                }
            };
            if verdicts.add(proof) {
                self.history[slot(chosen)] = self.history[slot(chosen)].saturating_add(2);
                break;
            }
        }
        Ok(verdicts.proof())
    }

    /// On an unbounded board, in normal play, a move that touches no mark neither makes a line nor
    /// blocks one. So if the attacker wins at once after one such move, they do after all of them.
    fn unlisted_moves_lose(
        &mut self,
        position: &R::Position,
        attacker: Seat,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let Some((engine, marks)) = self.scene.rules.as_engine(position) else { return Ok(false) };
        let lines = engine.lines();
        let has_only_straight_lines = !lines.has_shapes() && lines.length() > 1;
        let is_plain =
            engine.properties().is_normal_play() && has_only_straight_lines && marks.is_past_opening();
        if !is_plain || plies <= 1 {
            return Ok(false);
        }
        let rightmost = marks.filled().map(|(cell, _)| cell.point().0).max().unwrap_or(0);
        let Some(cell) = Cell::at(rightmost + FAR_AWAY, 0) else { return Ok(false) };
        let child = self.scene.after(position, Action::put(cell).into(), meter)?;
        Ok(self.prove(&child, attacker, 1, meter)? == Proof::Win(1))
    }
}
