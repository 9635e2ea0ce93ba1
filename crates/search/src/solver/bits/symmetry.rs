//! Every way to lay the cells onto themselves that takes lines to lines. Where nothing but lines
//! matters, those are all symmetries, and there can be more than turns and flips: Qubic has 192.

use rustc_hash::FxHashSet;

use crate::bitboard::{Bits, cells};

/// Any subset of the symmetries gives a sound key, so the search for them may be cut short.
const MOST_SYMMETRIES: usize = 400;
const MOST_STEPS: usize = 50_000;

struct Finder<'a> {
    bits: &'a Bits,
    lines: FxHashSet<u64>,
    /// For each cell, those that share a line with it.
    partners: Vec<u64>,
    /// Where the first cells go.
    map: Vec<usize>,
    steps: usize,
    found: Vec<Vec<usize>>,
}

pub(super) fn of_lines(bits: &Bits) -> Vec<Vec<usize>> {
    let partners = bits.through.iter().map(|lines| lines.iter().fold(0, |all, line| all | line)).collect();
    let lines = bits.lines.iter().copied().collect();
    let mut finder = Finder { bits, lines, partners, map: Vec::new(), steps: 0, found: Vec::new() };
    finder.extend();
    finder.found
}

impl Finder<'_> {
    /// Tries every image for the next cell.
    fn extend(&mut self) {
        let cell = self.map.len();
        let count = self.partners.len();
        if cell == count {
            return self.found.push(self.map.clone());
        }
        // A cell in no line may be a wall, so it stays where it is.
        let mut images = if self.partners[cell] == 0 { 1 << cell } else { u64::MAX >> (64 - count) };
        for (earlier, &image) in self.map.iter().enumerate() {
            let are_partners = self.partners[cell] >> earlier & 1 == 1;
            images &= !(1 << image) & if are_partners { self.partners[image] } else { !self.partners[image] };
        }
        for image in cells(images) {
            self.steps += 1;
            if self.steps > MOST_STEPS || self.found.len() == MOST_SYMMETRIES {
                return;
            }
            self.map.push(image);
            if self.bits.through[image].len() == self.bits.through[cell].len()
                && self.keeps_lines_ending_at(cell)
            {
                self.extend();
            }
            self.map.pop();
        }
    }

    fn keeps_lines_ending_at(&self, cell: usize) -> bool {
        let mut ending = self.bits.through[cell].iter().filter(|&&line| line >> cell == 1);
        ending.all(|&line| self.lines.contains(&cells(line).map(|cell| 1 << self.map[cell]).sum()))
    }
}

#[cfg(test)]
mod tests {
    use noughts_core::Rules;
    use noughts_core::engine::Engine;
    use serde_json::json;

    use super::*;

    #[test]
    fn the_known_numbers_of_symmetries_are_found() {
        // Silver (1967) counts Qubic's.
        for (size, length, count) in
            [(vec![3, 3], 3, 8), (vec![4, 4], 4, 32), (vec![3, 3, 3], 3, 48), (vec![4, 4, 4], 4, 192)]
        {
            let keys = json!({ "board": { "size": size }, "line": { "length": length } });
            let engine = Engine::new(serde_json::from_value(keys).unwrap()).unwrap();
            assert_eq!(
                of_lines(&Bits::new(&engine, &engine.start().unwrap()).unwrap()).len(),
                count,
                "{size:?}"
            );
        }
    }
}
