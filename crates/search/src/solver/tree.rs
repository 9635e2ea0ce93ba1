//! Proof search for any rules. It asks only whether one seat can force a win within so many
//! moves, so the answer never depends on the path, and repeating positions need no special care.

use noughts_core::engine::{Action, Cell};
use noughts_core::{Move, Rules, Seat, Status};

use super::table::{Proof, Table, Verdicts};
use crate::bitboard::Bits;
use crate::budget::{Halt, Meter};
use crate::scene::{Scene, is_sole_winner};

/// A cell this far to the right of every mark is in no line with any.
const FAR_AWAY: i64 = 1000;
const HISTORY_SLOTS: usize = 1 << 12;
/// Room for the line being searched, however little memory was given.
const LEAST_LINE_MEMORY: usize = 4 << 20;
/// Positions of more bytes than this are worth as much memory as the table.
const HEAVY_POSITION: usize = 4096;
/// A level that has had more moves than this is not kept for reuse.
const MOST_SPARE_MOVES: usize = 512;

pub(crate) struct Prover<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    table: Table,
    bits: Option<Bits>,
    /// Levels that are not in use, kept so that nothing is allocated twice.
    spare: Vec<Level<R::Position>>,
    /// How often each move has settled a position, by a hash of the move and the seat.
    history: Vec<u32>,
    /// The most bytes that the levels of the line being searched may hold.
    line_memory: usize,
    /// The bytes that they hold now.
    line_bytes: usize,
}

/// What the search holds for one position of the line.
struct Level<P> {
    moves: Vec<Move>,
    /// The moves that have yet to be searched, each with the key of where it leads.
    waiting: Vec<(Move, u128)>,
    /// Where the first of those lead, as far as there is memory. The rest are played again.
    children: Vec<P>,
}

impl<'a, R: Rules> Prover<'a, R> {
    pub(crate) fn new(scene: &'a Scene<'a, R>, memory: usize) -> Self {
        let bits = scene.engine().and_then(|(engine, position)| Bits::new(engine, position));
        let is_heavy = scene.bytes(scene.position) > HEAVY_POSITION;
        let table_memory = if is_heavy { memory / 2 } else { memory };
        Prover {
            scene,
            table: Table::new(table_memory),
            bits,
            spare: Vec::new(),
            history: vec![0; HISTORY_SLOTS],
            // A light position's line fits in what the solver keeps back from the table.
            line_memory: (memory - table_memory).max(memory / 8).max(LEAST_LINE_MEMORY),
            line_bytes: 0,
        }
    }

    pub(crate) fn has_bitboard(&self) -> bool {
        self.bits.is_some()
    }

    /// Whether `attacker` can force a win within `plies` from a position that is still in play.
    pub(crate) fn prove(
        &mut self,
        position: &R::Position,
        attacker: Seat,
        plies: u8,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        let key = self.key(position, attacker);
        self.table.probe(key, plies).map_or_else(|| self.search(position, key, attacker, plies, meter), Ok)
    }

    fn key(&self, position: &R::Position, attacker: Seat) -> u128 {
        self.scene.key(position) ^ [0, u128::MAX / 3][attacker.index()]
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
        if let (Some(bits), Some((engine, position))) = (&self.bits, rules.as_engine(position))
            && position.is_past_opening()
        {
            return bits.prove(bits.node(engine, position, mover, attacker), plies, &mut self.table, meter);
        }
        let used_before = meter.used();
        let bytes_before = self.line_bytes;
        let new_level = || Level { moves: Vec::new(), waiting: Vec::new(), children: Vec::new() };
        let mut level = self.spare.pop().unwrap_or_else(new_level);
        let searched = self.prove_moves(position, mover, attacker, plies, &mut level, meter);
        self.line_bytes = bytes_before;
        if level.moves.len() <= MOST_SPARE_MOVES {
            level.children.clear();
            self.spare.push(level);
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
        Level { moves, waiting, children }: &mut Level<R::Position>,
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
        moves.sort_unstable_by_key(|&chosen| std::cmp::Reverse(self.history[slot(chosen)]));
        waiting.clear();

        // Moves whose result is known are taken first, since one of them may settle it for nothing.
        let mut verdicts = Verdicts::new(mover == attacker);
        for &chosen in moves.iter() {
            let child = scene.after(position, chosen, meter)?;
            let proof = match scene.status(&child) {
                Status::Turn(_) if plies > 1 => {
                    let key = self.key(&child, attacker);
                    let Some(known) = self.table.probe(key, plies - 1) else {
                        // Half of the memory is saved for the levels below.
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
        for (index, &(chosen, key)) in waiting.iter().enumerate() {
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
