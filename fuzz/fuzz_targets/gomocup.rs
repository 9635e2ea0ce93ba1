//! Whatever a manager says, the brain answers in whole lines, and only Yixin-Board's messages come before the last.
#![no_main]

#[path = "../../crates/cli/src/computer.rs"]
mod computer;
#[path = "../../crates/cli/src/gomocup/mod.rs"]
mod gomocup;
#[path = "../../crates/cli/src/job.rs"]
#[expect(dead_code, reason = "the brain uses only a part of it")]
mod job;

use gomocup::{Brain, Reply};
use noughts_fuzz::{LIBRARY, check_message};

libfuzzer_sys::fuzz_target!(|script: &str| {
    let mut brain = Brain::new(LIBRARY.clone(), 0);
    // Thinking for as long as it is told to is no hang, so it is given no time.
    let lines = script.lines().filter(|line| !line.to_lowercase().contains("timeout_turn"));
    for line in ["INFO timeout_turn 0"].into_iter().chain(lines.take(60)) {
        brain.interruptions.note_arrival(line);
        let Reply::Lines(replies) = brain.hear(line) else { continue };
        for (index, reply) in replies.iter().enumerate() {
            check_message(reply);
            assert!(!reply.contains('\n'));
            assert!(index + 1 == replies.len() || reply.starts_with("MESSAGE"));
        }
    }
});
