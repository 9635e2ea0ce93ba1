//! Move numbers for a picture of a game.

use std::collections::BTreeMap;

use noughts_core::grid::{Action, Grid};
use noughts_core::{Fault, Game, View};

use crate::AnyRules;

/// For each cell that holds a piece, the number of the last move to put one there.
pub fn move_numbers(game: &Game<AnyRules>) -> Result<BTreeMap<String, String>, Fault> {
    let mut numbers = match game.rules().grid() {
        Some(grid) => by_targets(game, grid),
        None => by_views(game)?,
    };
    let view = game.view()?;
    numbers.retain(|name, _| !piece_texts(&view, name).is_empty());
    Ok(numbers.into_iter().map(|(name, number)| (name, number.to_string())).collect())
}

/// A move of the grid engine says which cell it fills.
fn by_targets(game: &Game<AnyRules>, grid: &Grid) -> BTreeMap<String, usize> {
    let mut numbers = BTreeMap::new();
    for (played, number) in game.history().iter().zip(1..) {
        if let Some(cell) = Action::from(played.made).target() {
            numbers.insert(grid.geometry().name(cell), number);
        }
    }
    numbers
}

/// Only its pictures say what a plugin's move did.
fn by_views(game: &Game<AnyRules>) -> Result<BTreeMap<String, usize>, Fault> {
    let mut numbers = BTreeMap::new();
    let mut earlier = game.rewound(0)?;
    let mut before = earlier.view()?;
    for (played, number) in game.history().iter().zip(1..) {
        earlier.play(played.made)?;
        let after = earlier.view()?;
        for (name, _) in after.cells.iter().filter(|(_, cell)| cell.last) {
            if piece_texts(&before, name) != piece_texts(&after, name) {
                numbers.insert(name.clone(), number);
            }
        }
        numbers.retain(|name, _| !piece_texts(&after, name).is_empty());
        before = after;
    }
    Ok(numbers)
}

fn piece_texts<'a>(view: &'a View, name: &str) -> Vec<&'a str> {
    let pieces = view.cells.get(name).into_iter().flat_map(|cell| &cell.pieces);
    pieces.map(|piece| piece.text.as_str()).collect()
}
