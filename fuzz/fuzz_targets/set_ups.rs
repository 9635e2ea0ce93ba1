//! Marks that are set out freely are refused in words, or give a game that can be played on.
#![no_main]

use noughts_core::{MAX_SEATS, Mark, Seat};
use noughts_fuzz::{check_game, check_message, variant_and_text};
use noughts_host::Start;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((variant, text)) = variant_and_text(data) else { return };
    let cells = text.split('/').map(|cells| cells.split_whitespace().map(String::from).collect());
    let marks = Mark::ALL.into_iter().zip(cells).collect();
    let start = Start::Marks { marks, side: Seat::from_index(text.len() % MAX_SEATS) };
    match variant.game_from(Mark::X, Some(&start)) {
        Ok(mut game) => {
            let random = &mut fastrand::Rng::with_seed(0);
            for _ in 0..8 {
                check_game(&game);
                let Some(legal) = game.random_move(random) else { break };
                game.play(legal).unwrap();
            }
        }
        Err(error) => check_message(&error),
    }
});
