//! The Gomocup protocol.

use crate::support::Sandbox;

fn replies(script: &str) -> Vec<String> {
    let outcome = Sandbox::new()
        .run_with_input(&["brain"], format!("INFO timeout_turn 50\r\n{}\r\n", script.replace(';', "\r\n")));
    assert_eq!((outcome.code, outcome.err.as_str()), (0, ""));
    outcome.out.lines().map(String::from).collect()
}

#[test]
fn it_answers_each_command_as_the_protocol_says() {
    let heard = replies(
        "about;;start 20 20;INFO folder C:\\x;BEGIN;RESTART;TURN 0,0;TAKEBACK 0,0;TAKEBACK 0,0;dance;RECTSTART 15,9;START 2;END;ABOUT",
    );
    let kinds: Vec<&str> = heard
        .iter()
        .map(|reply| {
            if reply.starts_with(char::is_numeric) { "move" } else { reply.split([' ', '=']).next().unwrap() }
        })
        .collect();
    assert_eq!(kinds, ["name", "OK", "move", "OK", "move", "OK", "ERROR", "UNKNOWN", "OK", "ERROR"]);
}

#[test]
fn a_board_comes_in_any_order_with_row_zero_at_the_top() {
    let theirs = "1,0,2;3,0,2;0,0,2;2,0,2";
    assert_eq!(replies(&format!("RECTSTART 15,9;BOARD;9,5,1;{theirs};9,7,1;12,3,1;DONE"))[1], "4,0");
    assert_eq!(replies(&format!("START 20;BOARD;{theirs};19,19,1;19,18,1;19,17,1;19,16,1;DONE"))[1], "19,15");
}

#[test]
fn the_rule_decides_whether_six_wins() {
    let board =
        "START 15;BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;9,9,1;0,14,2;1,14,2;2,14,2;3,14,2;13,3,2;11,6,2;DONE";
    for (rule, answer) in [(0, "3,0"), (1, "4,14"), (4, "4,14"), (8, "3,0"), (9, "4,14")] {
        assert_eq!(replies(&format!("INFO rule {rule};{board}"))[1], answer, "rule {rule}");
    }
}

#[test]
fn an_impossible_value_is_reported_at_the_next_move() {
    assert_eq!(replies("INFO rule 2;START 15;BEGIN"), ["OK", "ERROR rule 2 is not supported"]);
    assert_eq!(
        replies("BEGIN;START 15;TURN 15,0"),
        ["ERROR send START first", "OK", "ERROR 15,0 is off the board"]
    );
}

#[test]
fn under_a_brain_name_it_needs_no_arguments() {
    let sandbox = Sandbox::new();
    let brain = sandbox.path(&format!("pbrain-noughts{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(env!("CARGO_BIN_EXE_noughts"), &brain)
        .or_else(|_| std::fs::copy(env!("CARGO_BIN_EXE_noughts"), &brain).map(drop))
        .unwrap();
    assert_cmd::Command::new(brain)
        .env("NOUGHTS_HOME", sandbox.home())
        .write_stdin("START 15\n")
        .assert()
        .stdout("OK\n");
}

#[test]
fn plugins_are_compiled_at_start_which_is_off_the_clock() {
    let sandbox = Sandbox::new();
    let cached = || std::fs::read_dir(sandbox.home().join("cache/compiled")).unwrap().count();
    sandbox.run_with_input(&["brain"], "START 15\n");
    let after_start = cached();
    for rule in [4, 8, 9] {
        let script = format!("START 20\nINFO rule {rule}\nINFO timeout_turn 20\nBEGIN\n");
        assert!(!sandbox.run_with_input(&["brain"], script).out.contains("ERROR"));
    }
    assert_eq!(cached(), after_start);
}
