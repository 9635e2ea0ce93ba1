use super::*;

type Table = noughts_sdk::Table<Quantum>;

/// Eight real marks with no line, which leave c3 free.
const ALL_BUT_C3: &str = "a1+b1 a1+b1 b1 c1+b2 c1+b2 b2 a2+c2 a2+c2 c2 b3+a3 b3+a3 a3";

fn real_marks<const N: usize>(table: &Table, names: [&str; N]) -> [Option<usize>; N] {
    names.map(|name| table.state.real(GRID.find(name).unwrap()))
}

#[test]
fn a_mark_goes_in_any_two_squares_and_only_a_repeated_pair_loops_at_once() {
    assert_eq!(Table::after("").perft(3), [36, 36 * 36, 36 * 35 * 36 + 36 * 2]);
}

#[test]
fn the_two_squares_may_be_named_in_either_order() {
    for spelling in ["B2+a1", "a1-b2", "b2-a1"] {
        assert_eq!(Table::after(spelling).view(), Table::after("a1+b2").view());
    }
}

#[test]
fn the_other_player_chooses_the_collapse_and_then_moves() {
    let mut table = Table::after("a1+b1 b1+c1 a1+c1");
    assert_eq!(table.status(), Status::Turn(Seat::SECOND));
    assert_eq!(table.legal(), ["a1", "c1"]);
    assert_eq!(table.view()["status"], "X3 closed a loop. Choose where it becomes real: a1 or c1.");
    table.play("c1").unwrap();
    assert_eq!(table.status(), Status::Turn(Seat::SECOND));
    assert_eq!(real_marks(&table, ["a1", "b1", "c1"]), [Some(1), Some(2), Some(3)]);
}

#[test]
fn a_collapse_reaches_marks_that_hang_from_the_loop_and_no_others() {
    let table = Table::after("a3+b3 b1+c1 a1+b1 a1+b1 a1");
    assert_eq!(real_marks(&table, ["a1", "b1", "c1", "a3"]), [Some(4), Some(3), Some(2), None]);
    let cells = &table.view()["cells"];
    assert_eq!(
        [&cells["c1"]["pieces"][0]["tentative"], &cells["a3"]["pieces"][0]["tentative"]],
        [false, true]
    );
}

#[test]
fn spooky_marks_make_no_line() {
    assert_eq!(Table::after("a1+a2 a3+b3 b1+b2 b3+c3 c1+c2").status(), Status::Turn(Seat::SECOND));
}

#[test]
fn a_collapse_can_win_for_the_player_who_did_not_choose_it() {
    let table = Table::after("a1+b1 a3+b3 b1+c1 b3+c3 a1+c1 a1");
    assert_eq!(table.status(), Status::Won(Seat::FIRST));
    assert_eq!(table.view()["lines"].to_string(), r#"[["a1","b1","c1"]]"#);
}

#[test]
fn of_two_lines_the_one_with_the_lower_highest_number_wins() {
    assert_eq!(Table::after("a1+a3 a3+b1 b1+b3 b3+c1 c1+c3 c3+a1 c3").status(), Status::Won(Seat::FIRST));
    let table = Table::after("a2+b2 a3+b1 b1+b3 b3+c1 c1+c3 c3+a1 a1+a3 a1");
    assert_eq!(table.status(), Status::Won(Seat::SECOND));
    assert_eq!(
        table.view()["status"],
        "Both have three in a row, but the line with O6 was complete before the one with X7."
    );
}

#[test]
fn the_last_square_takes_a_real_mark() {
    let mut table = Table::after(ALL_BUT_C3);
    assert_eq!(table.legal(), ["c3"]);
    assert_eq!(table.refusal("a1+c3"), "Only c3 is left, and it takes a real mark.");
    table.play("c3").unwrap();
    assert_eq!(table.status(), Status::Draw);
}

#[test]
fn each_mistake_has_its_own_refusal() {
    let table = Table::after("a1+b1 a1+b1 a1");
    let advice = "Pick two squares for X3, like c1+a2.";
    assert_eq!(table.refusal("c3+a1"), format!("a1 already has the real mark O2. {advice}"));
    for text in ["c3", "c3+c3", "c1+c2+c3"] {
        assert_eq!(table.refusal(text), format!("A spooky mark goes in two different squares. {advice}"));
    }
    assert_eq!(table.refusal("c3+d4"), "d4 is off the board. Pick a square from a1 to c3.");
    assert!(Table::after("a1+b1 a1+b1").refusal("c1+c2").starts_with("O2 closed a loop."));
}

#[test]
fn random_games_are_well_formed() {
    Table::after("").audit(100);
}
