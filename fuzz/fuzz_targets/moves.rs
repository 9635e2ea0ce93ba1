//! A typed move is refused in words, or is played under a name that reads back as the same move.
#![no_main]

use noughts_core::notation::split_moves;
use noughts_core::{Mark, Rules};
use noughts_fuzz::{check_game, check_message, variant_and_text};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((variant, text)) = variant_and_text(data) else { return };
    let mut game = variant.game(Mark::X).unwrap();
    for typed in split_moves(text, !game.rules().lists_every_move()) {
        match game.parse(typed) {
            Ok(legal) => {
                assert_eq!(game.parse(&game.name(legal).unwrap()), Ok(legal));
                game.play(legal).unwrap();
            }
            Err(refusal) => check_message(&refusal),
        }
    }
    check_game(&game);
});
