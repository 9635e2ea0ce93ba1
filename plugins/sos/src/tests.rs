use super::*;

type Table = noughts_sdk::Table<Sos>;

fn sized(size: i64, moves: &str) -> Table {
    let mut table = Table::new(&Settings::defaults(&Sos::about()).with_option("size", size)).unwrap();
    table.play(moves).unwrap();
    table
}

#[test]
fn the_board_is_five_by_five_unless_the_size_is_set() {
    assert_eq!(Table::after("").perft(2), [50, 50 * 48]);
    assert_eq!(sized(11, "k11=O").legal().len(), 2 * 120);
}

#[test]
fn an_sos_in_any_direction_scores_and_earns_another_move() {
    for moves in ["c5=S d5=O e5=S", "e1=S e3=S e2=O", "c3=S d4=O e5=S", "a5=S c3=S b4=O"] {
        let table = Table::after(moves);
        assert_eq!((table.state.scores, table.status()), ([1, 0], Status::Turn(Seat::FIRST)), "{moves}");
        assert_eq!(table.view()["status"], "SOS! That earns another move.");
    }
}

#[test]
fn other_words_and_words_round_the_edge_do_not_score() {
    for moves in ["a1=O b1=S c1=O", "a1=S b1=S c1=S", "d1=S e1=O a2=S", "d1=S e2=O a4=S", "b1=S a2=O e2=S"] {
        let table = Table::after(moves);
        assert_eq!((table.state.scores, table.status()), ([0, 0], Status::Turn(Seat::SECOND)), "{moves}");
    }
}

#[test]
fn one_letter_can_score_twice_but_earns_one_move() {
    let mut table = Table::after("a1=S c3=S a3=S c1=S b2=O");
    let view = table.view();
    assert_eq!(view["scores"][0]["value"], "2");
    assert_eq!(view["lines"].to_string(), r#"[["a1","b2","c3"],["c1","b2","a3"]]"#);
    table.play("e5=O").unwrap();
    assert_eq!(table.status(), Status::Turn(Seat::SECOND));
}

#[test]
fn the_higher_score_wins_on_a_full_board() {
    assert_eq!(sized(3, "a1=S b1=O c3=O c1=S a2=O b2=O c2=O a3=O b3=O").status(), Status::Won(Seat::SECOND));
    assert_eq!(sized(3, "a1=S b1=O c3=O c1=O a2=O b2=O c2=O a3=O b3=O").status(), Status::Draw);
}

#[test]
fn each_mistake_has_its_own_refusal() {
    let table = Table::after("b2=s");
    assert_eq!(table.refusal("b2=O"), "b2 already has an S. Pick an empty square.");
    assert_eq!(table.refusal("c3=X"), "c3 needs an S or an O. Pick c3=S or c3=O.");
    assert_eq!(table.refusal("c3"), "c3 needs an S or an O. Pick c3=S or c3=O.");
    assert_eq!(table.refusal("f1=S"), "f1 is off the board. Pick a square from a1 to e5.");
}

#[test]
fn random_games_are_well_formed() {
    Table::after("").audit(10);
    sized(11, "").audit(1);
}
