//! Typed rows are refused in words, or give positions that can be played on.
#![no_main]

use noughts_core::{Game, Mark};
use noughts_fuzz::{check_game, check_message, variant_and_text};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((variant, rows)) = variant_and_text(data) else { return };
    let rules = variant.rules_opened_by(Mark::X).unwrap();
    match rules.engine().unwrap().positions_from_rows(rows) {
        Ok(positions) => {
            assert!(!positions.is_empty());
            for position in positions {
                check_game(&Game::from_position(rules.clone(), variant.draw_rules(), position.into()));
            }
        }
        Err(error) => check_message(&error),
    }
});
