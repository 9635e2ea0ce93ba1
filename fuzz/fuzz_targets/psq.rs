//! A .psq file is refused in words, or plays through.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| noughts_fuzz::check_import(noughts_host::read_psq("fuzzed", data)));
