//! Move numbers for a picture of a game.

use std::collections::BTreeMap;

use noughts_core::engine::{Action, Engine};
use noughts_core::picture::{Picture, Place};
use noughts_core::{Fault, Game};

use crate::AnyRules;

/// For each cell that holds a piece, the number of the last move to put one there.
pub fn move_numbers(game: &Game<AnyRules>) -> Result<BTreeMap<String, String>, Fault> {
    let mut numbers = match game.rules().engine() {
        Some(engine) => by_targets(game, engine),
        None => by_pictures(game)?,
    };
    let filled = game.picture()?.names_where(|contents| !contents.pieces.is_empty());
    numbers.retain(|name, _| filled.binary_search(name).is_ok());
    Ok(numbers.into_iter().map(|(name, number)| (name, number.to_string())).collect())
}

/// A move of the engine says which cell it fills.
fn by_targets(game: &Game<AnyRules>, engine: &Engine) -> BTreeMap<String, usize> {
    let mut numbers = BTreeMap::new();
    for (played, number) in game.history().iter().zip(1..) {
        if let Some(cell) = Action::from(played.made).target() {
            numbers.insert(engine.topology().name(cell), number);
        }
    }
    numbers
}

/// Only its pictures say what a plugin's move did.
fn by_pictures(game: &Game<AnyRules>) -> Result<BTreeMap<String, usize>, Fault> {
    let mut numbers = BTreeMap::new();
    let mut earlier = game.rewound(0)?;
    let mut before = earlier.picture()?;
    for (played, number) in game.history().iter().zip(1..) {
        earlier.play(played.made)?;
        let after = earlier.picture()?;
        for (&place, _) in after.contents.iter().filter(|(_, contents)| contents.last) {
            if piece_texts(&before, place) != piece_texts(&after, place) {
                numbers.insert(place, number);
            }
        }
        numbers.retain(|&place, _| !after.contents(place).pieces.is_empty());
        before = after;
    }
    Ok(numbers.into_iter().filter_map(|(place, number)| Some((before.name(place)?, number))).collect())
}

fn piece_texts(picture: &Picture, place: Place) -> Vec<&str> {
    picture.contents(place).pieces.iter().map(|piece| piece.text.as_str()).collect()
}
