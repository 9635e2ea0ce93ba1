//! An exported preset is refused in words, or loads and can be exported again.
#![no_main]

use noughts_club::Bundle;
use noughts_fuzz::{LIBRARY, check_game, check_message};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let loaded = Bundle::parse("fuzzed", data).and_then(|bundle| {
        let text = bundle.to_text();
        assert_eq!(Bundle::parse("again", text.as_bytes()).unwrap().to_text(), text);
        bundle.load(&LIBRARY)
    });
    match loaded {
        Ok(variant) => check_game(&variant.game(Default::default()).unwrap()),
        Err(error) => check_message(&error),
    }
});
