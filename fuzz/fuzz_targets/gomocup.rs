//! Whatever a manager says, the brain answers in one line or not at all.
#![no_main]

#[path = "../../crates/cli/src/computer.rs"]
mod computer;
#[path = "../../crates/cli/src/gomocup.rs"]
mod gomocup;

use gomocup::{Brain, Reply};
use noughts_fuzz::{LIBRARY, check_message};

libfuzzer_sys::fuzz_target!(|script: &str| {
    let mut brain = Brain::new(LIBRARY.clone(), 0);
    // Thinking for as long as it is told to is no hang, so it is given no time.
    let lines = script.lines().filter(|line| !line.to_lowercase().contains("timeout_turn"));
    for line in ["INFO timeout_turn 0"].into_iter().chain(lines.take(60)) {
        if let Reply::Line(reply) = brain.hear(line) {
            check_message(&reply);
            assert!(!reply.contains('\n'));
        }
    }
});
