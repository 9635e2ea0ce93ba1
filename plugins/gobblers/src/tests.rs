use super::*;

type Table = noughts_sdk::Table<Gobblers>;

/// O has the bottom row but for the large X on a1. X also has a3 and b3, and is to move.
const HIDDEN_LINE: &str = "a3=S a1=S a1=L b1=S b3=S c1=M";

#[test]
fn the_second_piece_goes_on_an_empty_square_or_a_smaller_piece() {
    assert_eq!(Table::after("").perft(2), [27, 9 * (24 + 25 + 26)]);
}

#[test]
fn three_showing_in_a_row_win_whatever_their_sizes() {
    let table = Table::after("a1=S b2=S b2=M a2=L c3=L");
    assert_eq!(table.status(), Status::Won(Seat::FIRST));
    assert_eq!(table.view()["lines"].to_string(), r#"[["a1","b2","c3"]]"#);
}

#[test]
fn a_covered_piece_makes_no_line() {
    assert_eq!(Table::after(HIDDEN_LINE).status(), Status::Turn(Seat::FIRST));
}

#[test]
fn uncovering_a_line_loses_even_with_a_line_of_your_own() {
    for lift in ["a1-b2", "a1-c3"] {
        let table = Table::after(&format!("{HIDDEN_LINE} {lift}"));
        assert_eq!(table.status(), Status::Won(Seat::SECOND));
        assert_eq!(table.view()["status"], "That move uncovered three in a row.");
    }
}

#[test]
fn covering_the_line_again_saves_the_game() {
    assert_eq!(Table::after(&format!("{HIDDEN_LINE} a1-b1")).status(), Status::Turn(Seat::SECOND));
}

#[test]
fn the_view_stacks_the_largest_piece_last_and_shows_the_reserves() {
    let view = Table::after("b2=small b2=LARGE").view();
    let stack = &view["cells"]["b2"]["pieces"];
    assert_eq!([&stack[0]["size"], &stack[1]["size"], &stack[1]["seat"]], [1, 3, 2]);
    assert_eq!(view["reserves"][1]["pieces"].as_array().unwrap().len(), 5);
}

#[test]
fn each_mistake_has_its_own_refusal() {
    let table = Table::after(HIDDEN_LINE);
    for (text, beginning) in [
        ("c1=M", "A medium piece cannot cover the piece on c1."),
        ("a3-b1", "A small piece cannot cover the piece on b1."),
        ("b2=S", "You have no small pieces left."),
        ("b2-c2", "b2 is empty."),
        ("b1-b2", "The piece showing on b1 is not yours."),
        ("a1-a1", "That piece is already on a1."),
        ("b2", "Pick a size too: b2=S for small"),
        ("a1-d4", "d4 is off the board."),
    ] {
        assert!(table.refusal(text).starts_with(beginning), "{}", table.refusal(text));
    }
}

#[test]
fn random_games_are_well_formed() {
    Table::after("").audit(100);
}
