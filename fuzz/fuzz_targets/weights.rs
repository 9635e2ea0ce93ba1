//! Any bytes are refused as weights, or read as some that are written the same way again.
#![no_main]

use noughts_search::Weights;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(written) = Weights::from_bytes(data).map(|weights| weights.to_bytes()) {
        assert_eq!(Weights::from_bytes(&written).map(|weights| weights.to_bytes()), Some(written));
    }
});
