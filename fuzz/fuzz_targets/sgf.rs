//! An SGF file is refused in words, or its games play through.
#![no_main]

use noughts_fuzz::{check_import, check_message};

libfuzzer_sys::fuzz_target!(|data: &[u8]| match noughts_host::read_sgf("fuzzed", data) {
    Ok(games) => games.into_iter().map(Ok).for_each(check_import),
    Err(error) => check_message(&error),
});
