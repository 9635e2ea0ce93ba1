//! Proof search for any rules. It asks only whether one seat can force a win within so many
//! moves, so the answer never depends on the path, and repeating positions need no special care.

use noughts_core::grid::{Action, Cell};
use noughts_core::{Move, Rules, Seat, Status};

use super::bits::Bits;
use super::table::{Proof, Table, Verdicts};
use crate::budget::{Halt, Meter};
use crate::scene::{Scene, is_normal_play, is_sole_winner};

const HISTORY_SLOTS: usize = 1 << 12;

pub(crate) struct Prover<'a, R: Rules> {
    scene: &'a Scene<'a, R>,
    table: Table,
    bits: Option<Bits>,
    /// For each ply, its moves and where they lead. They are kept so that nothing is allocated twice.
    spare: Vec<Level<R::Position>>,
    /// How often each move has settled a position, by a hash of the move and the seat.
    history: Vec<u32>,
    /// On a large board, holding every child of every ply would take too much memory.
    keeps_children: bool,
}

struct Level<P> {
    moves: Vec<Move>,
    children: Vec<(Move, u128, Option<P>)>,
}

impl<'a, R: Rules> Prover<'a, R> {
    pub(crate) fn new(scene: &'a Scene<'a, R>, memory: usize) -> Self {
        let bits = scene.grid().and_then(|(grid, position)| Bits::new(grid, position));
        let keeps_children = scene.moves.len() <= 512;
        Prover {
            scene,
            table: Table::new(memory),
            bits,
            spare: Vec::new(),
            history: vec![0; HISTORY_SLOTS],
            keeps_children,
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
        if let (Some(bits), Some((grid, position))) = (&self.bits, rules.as_grid(position))
            && position.is_past_opening()
        {
            return bits.prove(grid, position, mover, attacker, plies, &mut self.table, meter);
        }
        let used_before = meter.used();
        let mut level = self.spare.pop().unwrap_or(Level { moves: Vec::new(), children: Vec::new() });
        let mut proof = self.prove_moves(position, mover, attacker, plies, &mut level, meter)?;
        self.spare.push(level);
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
        Level { moves, children }: &mut Level<R::Position>,
        meter: &mut Meter,
    ) -> Result<Proof, Halt> {
        let scene = self.scene;
        let slot = |chosen: Move| {
            (chosen.0.rotate_left(3).wrapping_add(mover.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                >> 52) as usize
        };
        scene.rules.moves(position, moves);
        moves.sort_unstable_by_key(|&chosen| std::cmp::Reverse(self.history[slot(chosen)]));
        children.clear();

        // Moves whose result is known are taken first, since one of them may settle it for nothing.
        let mut verdicts = Verdicts::new(mover == attacker);
        for &chosen in moves.iter() {
            let child = scene.after(position, chosen, meter)?;
            let proof = match scene.status(&child) {
                Status::Turn(_) if plies > 1 => {
                    let key = self.key(&child, attacker);
                    let Some(known) = self.table.probe(key, plies - 1) else {
                        children.push((chosen, key, self.keeps_children.then_some(child)));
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
        for (chosen, key, child) in children.drain(..) {
            let proof = match (self.table.probe(key, plies - 1), child) {
                (Some(known), _) => known,
                (None, Some(child)) => self.search(&child, key, attacker, plies - 1, meter)?,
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
        let Some((grid, marks)) = self.scene.rules.as_grid(position) else { return Ok(false) };
        let has_straight_lines = grid.spec().line.extra.is_empty() && grid.spec().line.length > 1;
        let rightmost = marks.filled().map(|(cell, _)| cell.point().0).max().unwrap_or(0);
        let far_away = Cell::at(rightmost + 1000, 0)
            .filter(|_| is_normal_play(grid) && has_straight_lines && marks.is_past_opening());
        let Some(cell) = far_away.filter(|_| plies > 1) else { return Ok(false) };
        let child = self.scene.after(position, Action::Place(cell).into(), meter)?;
        Ok(self.prove(&child, attacker, 1, meter)? == Proof::Win(1))
    }
}
