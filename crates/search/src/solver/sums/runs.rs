//! One board. A move is *safe* if it neither loses nor lets the other player win at once, and whoever
//! has no safe move loses. So this is a game that the last safe move wins, in which each line has room
//! for so many more marks. Cells that no such limit ties together are separate parts.

use noughts_core::fingerprint;
use rustc_hash::FxHashMap;

use super::{each_cell, least_missing};
use crate::budget::{Halt, Meter};

/// At most `room` of these cells may yet be filled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Limit {
    cells: u128,
    room: u32,
}

pub(in crate::solver) struct Runs {
    lines: Vec<u128>,
    line_wins: bool,
    /// The nimber of each part, by a hash of its limits, wherever along the board it lies.
    nimbers: FxHashMap<u128, u8>,
    most_entries: usize,
}

impl Runs {
    pub(super) fn new(lines: Vec<u128>, line_wins: bool, most_entries: usize) -> Runs {
        Runs { lines, line_wins, nimbers: FxHashMap::default(), most_entries }
    }

    pub(super) fn mover_wins(&mut self, empty: u128, meter: &mut Meter) -> Result<bool, Halt> {
        let least_left = if self.line_wins { 2 } else { 1 };
        let limit = |line: &u128| {
            Some(Limit { cells: line & empty, room: (line & empty).count_ones().checked_sub(least_left)? })
        };
        match self.lines.iter().map(limit).collect() {
            Some(limits) => Ok(self.nimber_of_sum(empty, limits, meter)? != 0),
            // A line that wins is one mark short.
            None => Ok(true),
        }
    }

    fn nimber_of_sum(&mut self, empty: u128, mut limits: Vec<Limit>, meter: &mut Meter) -> Result<u8, Halt> {
        meter.spend(1 + limits.len() as u64 / 4)?;
        let mut safe =
            limits.iter().filter(|limit| limit.room == 0).fold(empty, |safe, limit| safe & !limit.cells);
        limits.iter_mut().for_each(|limit| limit.cells &= safe);
        limits.retain(|limit| limit.cells.count_ones() > limit.room);
        let mut nimber = 0;
        while let Some(seed) = each_cell(safe).next() {
            let part = tied_to(seed, &limits);
            safe &= !part;
            nimber ^= self.nimber_of_part(part, &limits, meter)?;
        }
        Ok(nimber)
    }

    fn nimber_of_part(&mut self, part: u128, limits: &[Limit], meter: &mut Meter) -> Result<u8, Halt> {
        let shift = part.trailing_zeros();
        let own = limits.iter().filter(|limit| limit.cells & part != 0);
        let mut limits = Vec::from_iter(own.map(|limit| Limit { cells: limit.cells >> shift, ..*limit }));
        limits.sort_unstable();
        limits.dedup();
        let part = part >> shift;
        let key = fingerprint(&(part, &limits));
        if let Some(&known) = self.nimbers.get(&key) {
            return Ok(known);
        }
        let mut options = Vec::new();
        for cell in each_cell(part) {
            let after =
                |limit: &Limit| Limit { room: limit.room - u32::from(limit.cells & cell != 0), ..*limit };
            options.push(self.nimber_of_sum(part ^ cell, limits.iter().map(after).collect(), meter)?);
        }
        if self.nimbers.len() >= self.most_entries {
            return Err(Halt::Spent);
        }
        let nimber = least_missing(&options);
        self.nimbers.insert(key, nimber);
        Ok(nimber)
    }
}

/// The cells that the limits tie to `seed`, and that cell itself.
fn tied_to(seed: u128, limits: &[Limit]) -> u128 {
    let mut part = seed;
    loop {
        let grown = limits
            .iter()
            .fold(part, |part, limit| if limit.cells & part == 0 { part } else { part | limit.cells });
        if grown == part {
            return part;
        }
        part = grown;
    }
}
