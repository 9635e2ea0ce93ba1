//! A move string is refused in words, or plays through.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| noughts_fuzz::check_import(noughts_host::read_move_string(
    "fuzzed", data
)));
