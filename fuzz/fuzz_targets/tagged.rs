//! A tagged or numbered list is refused in words, or its games play through.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| noughts_fuzz::check_file("fuzzed", data));
