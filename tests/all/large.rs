//! Rulesets and plugins at the limits, for the tests and for `benches/limits`.

use crate::support::{component_from, repository, wit};

/// The name of a cell, counting columns and rows from 0.
pub(crate) fn cell(column: usize, row: usize) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    match column / 26 {
        0 => format!("{}{}", letter(column), row + 1),
        lead => format!("{}{}{}", letter(lead - 1), letter(column % 26), row + 1),
    }
}

/// The cells of a square board as two sets, in which no run is longer than two.
pub(crate) fn lineless_cells(side: usize) -> [Vec<String>; 2] {
    let mut sets = [Vec::new(), Vec::new()];
    for row in 0..side {
        for column in 0..side {
            sets[(column / 2 + row) % 2].push(cell(column, row));
        }
    }
    sets
}

/// Five in a row on a square board, where each player starts with all their `marks` down.
pub(crate) fn at_piece_limit(side: usize, marks: usize, then: &str) -> String {
    let [crosses, noughts] = lineless_cells(side);
    format!(
        "board.size = [{side}, {side}]\nline.length = 5\npieces = {{ limit = {marks}, then = '{then}' }}\n\
         opening.marks = {{ X = {:?}, O = {:?} }}\n",
        &crosses[..marks],
        &noughts[..marks]
    )
}

/// The sizes of `tests/fixtures/plugins/wide.wat`.
#[derive(Clone, Copy)]
pub(crate) struct WidePlugin {
    pub(crate) moves: u32,
    pub(crate) state_bytes: u32,
    /// The moves in a game.
    pub(crate) length: u32,
    pub(crate) fuel_to_play: u32,
    pub(crate) fuel_to_describe: u32,
}

impl WidePlugin {
    pub(crate) const SMALL: WidePlugin =
        WidePlugin { moves: 100, state_bytes: 8, length: 60, fuel_to_play: 0, fuel_to_describe: 0 };

    pub(crate) fn build(self) -> Vec<u8> {
        const FUEL_A_ROUND: u32 = 8;
        let wat = std::fs::read_to_string(repository("tests/fixtures/plugins/wide.wat"))
            .unwrap()
            .replace("MOVES", &self.moves.to_string())
            .replace("STATE_BYTES", &self.state_bytes.to_string())
            .replace("LENGTH", &self.length.to_string())
            .replace("PLAY_ROUNDS", &(self.fuel_to_play / FUEL_A_ROUND).to_string())
            .replace("DESCRIBE_ROUNDS", &(self.fuel_to_describe / FUEL_A_ROUND).to_string());
        component_from(&wat, &wit())
    }
}
