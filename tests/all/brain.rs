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

/// How many points a reply has, if they are all different and none is `taken`.
fn new_points(reply: &str, taken: &str) -> usize {
    let points = std::collections::HashSet::<&str>::from_iter(reply.split(' '));
    assert!(
        points.iter().all(|point| point.contains(',') && !taken.split(';').any(|old| old == *point)),
        "{reply}"
    );
    points.len()
}

#[test]
fn in_swap2_it_sets_out_three_stones_or_takes_the_better_colour() {
    assert_eq!(new_points(&replies("START 15;SWAP2BOARD;DONE")[1], ""), 3);
    for rule in [0, 1, 4] {
        let black_ahead = format!("INFO rule {rule};START 15;SWAP2BOARD;7,7;0,0;8,7;14,0;8,8;DONE");
        assert_eq!(replies(&black_ahead)[1], "SWAP");
    }
    // White moves next, and the game goes on from there with the right stones.
    let white_ahead = "0,0;7,7;14,14;8,7;0,14";
    let heard = replies(&format!("START 15;SWAP2BOARD;{white_ahead};DONE;TURN 14,0"));
    assert_eq!([new_points(&heard[1], white_ahead), new_points(&heard[2], white_ahead)], [1, 1]);
    assert_eq!(
        replies("START 15;SWAP2BOARD;7,7;DONE")[1],
        "ERROR a Swap2 opening has 0, 3 or 5 stones, not 1"
    );
}

#[test]
fn an_unknown_command_of_several_lines_gets_one_reply() {
    let heard =
        replies("START 15;dance;1,2,1;3,4;DONE;yxblock;5,5;done;yxhashload;C:\\about;sing;hum;RESTART");
    let kinds = Vec::from_iter(heard.iter().map(|reply| reply.rsplit(' ').next().unwrap()));
    assert_eq!(kinds, ["OK", "dance", "yxblock", "yxhashload", "sing", "hum", "OK"]);
}

#[test]
fn yixin_board_is_told_blacks_forbidden_points_and_nothing_that_it_did_not_ask() {
    let fork = "yxboard;7,5,1;0,0,2;7,6,1;0,2,2;5,7,1;0,4,2;6,7,1;0,6,2;done;yxshowforbid;yxquerydatabaseall;7,5;done";
    let forbidden =
        |rule| replies(&format!("yxshowinfo;START 15 15;INFO max_node -1;INFO rule {rule};{fork};yxstop"));
    assert_eq!([forbidden(2), forbidden(0)], [["OK", "FORBID 0707."], ["OK", "FORBID ."]]);
}

#[test]
fn yixin_boards_stones_are_the_persons_when_they_are_to_move() {
    // The person, who is 1, makes four along the edge, and the brain must block it.
    let heard = replies("START 15;yxboard;0,0,1;9,9,2;0,1,1;9,12,2;0,2,1;12,9,2;done;TURN 0,3");
    assert_eq!(heard, ["OK", "0,4"]);
    // Its points are row and column, on a board 20 wide and 6 high.
    assert_eq!(new_points(&replies("yxshowinfo;START 20 6;TURN 5,19")[1], "5,19"), 1);
}

#[test]
fn yixin_board_can_stop_a_search_limit_it_and_ask_for_lines_and_swap2() {
    let endless = "START 15;INFO timeout_turn 1000000000;TURN 7,7";
    assert_eq!(new_points(&replies(&format!("{endless};yxstop"))[1], "7,7"), 1);
    assert_eq!(new_points(&replies(&format!("INFO max_node 1000;{endless}"))[1], "7,7"), 1);

    let lines = replies(
        "INFO timeout_turn 600000;INFO max_node 200000;START 15;yxboard;0,0,1;9,9,2;0,1,1;9,12,2;0,2,1;12,9,2;0,3,1;3,9,2;done;yxnbest 2",
    );
    assert_eq!([&lines[1], &lines[3]], ["MESSAGE 1. win in 1, proved: e15", "0,4"]);
    let opening = replies("START 15;yxswap2step1");
    assert_eq!(Vec::from_iter(opening[1..].iter().map(|line| &line[14..19])), ["MOVE1", "MOVE2", "MOVE3"]);
    let black_ahead = "START 15;yxboard;7,7,2;0,0,1;8,7,2;14,0,1;8,8,2;done;yxswap2step3";
    assert_eq!(replies(black_ahead)[1], "MESSAGE SWAP2 SWAP2 YES");
}

#[test]
fn a_long_search_in_yixin_board_has_a_sound_answer_however_it_is_cut_short() {
    let white_ahead = "yxboard;0,0,2;7,7,1;14,14,2;7,8,1;0,14,2;done;yxswap2step3";
    for (limit, ending) in [("240000", "ABOUT"), ("-1", "yxstop"), ("-1", "END"), ("-1", "START 15")] {
        let script = format!(
            "yxshowinfo;INFO timeout_turn 2000000;INFO max_node {limit};START 15;{white_ahead};{ending}"
        );
        assert_eq!(replies(&script)[1], "MESSAGE SWAP2 SWAP2 NO", "{limit} {ending}");
    }
}

#[test]
fn after_blacks_foul_white_may_still_win_with_six() {
    let white = "0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;14,14,1";
    let black = "12,2,2;2,12,2;5,7,2;6,7,2;7,5,2;7,6,2;7,7,2";
    assert_eq!(replies(&format!("INFO rule 4;START 15;BOARD;{white};{black};DONE"))[1], "3,0");
}
