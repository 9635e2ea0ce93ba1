//! A RenLib library or position is refused in words, or its lines play through.
#![no_main]

use noughts_fuzz::check_file;

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check_file("fuzzed.lib", &[HEADER, data].concat());
    check_file("fuzzed.pos", data);
});
