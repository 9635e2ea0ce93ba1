use super::*;

type Table = noughts_sdk::Table<BoobyTrap>;

fn known_after(moves: &str, seat: Option<Seat>) -> State {
    let table = Table::after(moves);
    table.game.known(&table.state, seat)
}

#[test]
fn a_mark_on_the_other_seats_trap_is_theirs() {
    assert_eq!(Table::after("trap=c1 trap=c3 a1 a2 b1 c1").status(), Status::Won(Seat::FIRST));
}

#[test]
fn a_trap_is_shifted_only_once() {
    assert_eq!(Table::after("trap=a1 trap=c3").legal().len(), 9 + 8);
    assert_eq!(Table::after("trap=a1 trap=c3 shift=b2").legal().len(), 9);
}

#[test]
fn only_its_owner_knows_where_a_trap_is_or_that_it_has_shifted() {
    let plain = "trap=a1 trap=c3";
    let shifted = "trap=b1 trap=c3 shift=b2";
    assert_ne!(known_after(plain, Some(Seat::FIRST)), known_after(shifted, Some(Seat::FIRST)));
    assert_eq!(known_after(plain, Some(Seat::SECOND)), known_after(shifted, Some(Seat::SECOND)));
    assert_eq!(known_after(plain, None), known_after(shifted, None));
}

#[test]
fn random_games_are_well_formed() {
    Table::after("").audit(20);
}
