use super::*;

type Table = noughts_sdk::Table<Numerical>;

#[test]
fn odd_starts_with_five_numbers_and_even_has_four() {
    assert_eq!(Table::after("").perft(3), [9 * 5, 45 * 8 * 4, 1440 * 7 * 4]);
}

#[test]
fn whoever_completes_fifteen_wins_with_anybodys_numbers() {
    let table = Table::after("a1=1 b1=8 c3=3 c1=6");
    assert_eq!(table.status(), Status::Won(Seat::SECOND));
    assert_eq!(table.view()["status"], "1 + 8 + 6 = 15.");
    assert_eq!(table.view()["lines"].to_string(), r#"[["a1","b1","c1"]]"#);
}

#[test]
fn two_numbers_that_make_fifteen_are_not_a_line() {
    assert_eq!(Table::after("a1=7 b1=8").status(), Status::Turn(Seat::FIRST));
}

#[test]
fn a_full_board_is_a_draw_unless_the_last_number_wins() {
    assert_eq!(Table::after("a1=1 b1=2 c1=3 a2=4 b2=7 c2=6 a3=9 b3=8 c3=5").status(), Status::Draw);
    assert_eq!(
        Table::after("a1=1 b1=2 c1=3 a2=4 b2=9 c2=6 a3=7 b3=8 c3=5").status(),
        Status::Won(Seat::FIRST)
    );
}

#[test]
fn a_winning_move_is_listed_first() {
    assert_eq!(Table::after("a1=1 b1=8 c3=3").legal()[0], "c1=6");
}

#[test]
fn odd_can_force_a_win() {
    fn odd_wins(numbers: &Numbers) -> bool {
        let Status::Turn(seat) = Numerical.status(numbers) else {
            return Numerical.status(numbers) == Status::Won(Seat::FIRST);
        };
        let mut moves = Vec::new();
        Numerical.moves(numbers, &mut moves);
        let mut results = moves.into_iter().map(|legal| {
            let mut next = numbers.clone();
            Numerical.play(&mut next, legal);
            odd_wins(&next)
        });
        if seat == Seat::FIRST { results.any(|won| won) } else { results.all(|won| won) }
    }
    assert!(odd_wins(&Numerical.start()));
}

#[test]
fn each_mistake_has_its_own_refusal() {
    let table = Table::after("b2=5 a1=2");
    assert_eq!(table.refusal("b2=1"), "b2 already has the 5. Pick an empty square.");
    assert_eq!(table.refusal("c3=4"), "The 4 belongs to Even. Pick from 1, 3, 7, 9, like c3=1.");
    assert_eq!(table.refusal("c3=5"), "The 5 has been used. Pick from 1, 3, 7, 9, like c3=1.");
    for text in ["c3", "c3=", "c3=0", "c3=300", "c3=x", "c3=+1"] {
        assert_eq!(table.refusal(text), "c3 needs one of your numbers. Pick from 1, 3, 7, 9, like c3=1.");
    }
    assert_eq!(table.refusal("d1=1"), "d1 is off the board. Pick a square from a1 to c3.");
}

#[test]
fn a_played_number_leaves_the_reserve() {
    let view = Table::after("b2=1").view();
    assert_eq!(view["reserves"][0]["pieces"][0]["text"], "3");
    assert_eq!(view["cells"]["b2"]["last"], true);
}

#[test]
fn random_games_are_well_formed() {
    Table::after("").audit(30);
}
