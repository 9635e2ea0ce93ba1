//! A saved game is refused in words, or plays through and can be saved and read again.
#![no_main]

use std::sync::Arc;

use noughts_fuzz::{LIBRARY, check_game, check_message};
use noughts_host::{Error, Record, Sitting};

fn open(data: &[u8]) -> Result<Sitting, Error> {
    let (record, damage) = Record::parse("fuzzed", data)?;
    damage.iter().for_each(check_message);
    let (sitting, refusal) = Sitting::from_record(Arc::new(LIBRARY.thaw(&record.rules)?), &record)?;
    refusal.iter().for_each(check_message);
    Ok(sitting)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| match open(data) {
    Ok(sitting) => {
        check_game(sitting.game());
        check_message(&sitting.score());
        let saved = sitting.record();
        assert_eq!(open(saved.to_text().as_bytes()).unwrap().record(), saved);
        sitting.next_game().unwrap();
    }
    Err(error) => check_message(&error),
});
