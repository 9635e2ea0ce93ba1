//! A ruleset is refused in words, or can be explained, frozen and played.
#![no_main]

use noughts_core::Mark;
use noughts_fuzz::{LIBRARY, check_game, check_message};

const MOVES: usize = 12;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let variant = match LIBRARY.load_text("fuzzed", data) {
        Ok(variant) => variant,
        Err(error) => return check_message(&error),
    };
    assert_eq!(LIBRARY.thaw(variant.frozen()).unwrap().explain(), variant.explain());
    let mut game = variant.game(Mark::X).unwrap();
    let mut random = fastrand::Rng::with_seed(data.len() as u64);
    for _ in 0..MOVES {
        let Some(legal) = game.random_move(&mut random) else { break };
        game.play(legal).unwrap();
    }
    check_game(&game);
});
