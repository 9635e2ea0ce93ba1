//! A list of moves is played as far as it goes, and the names of those moves lead to the same game.
#![no_main]

use noughts_core::Mark;
use noughts_fuzz::{check_game, check_message, variant_and_text};
use noughts_host::{Columns, follow_moves};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((variant, text)) = variant_and_text(data) else { return };
    let start = variant.game(Mark::X).unwrap();
    for columns in [Columns::All, Columns::NoI] {
        let followed = follow_moves(&start, variant, text, columns).unwrap();
        let names = Vec::from_iter(followed.game.history().iter().map(|played| played.name.as_str()));
        if let Some(refusal) = &followed.refusal {
            assert_eq!(refusal.index, names.len() + 1);
            check_message(&refusal.reason);
        }
        let again = follow_moves(&start, variant, &names.join(" "), Columns::All).unwrap();
        assert_eq!(again.game.position(), followed.game.position());
        check_game(&followed.game);
    }
});
