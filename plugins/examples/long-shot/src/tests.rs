use super::*;

type Table = noughts_sdk::Table<LongShot>;

fn odds_after(moves: &str) -> Vec<u32> {
    let table = Table::after(moves);
    table.game.odds(&table.state)
}

#[test]
fn a_roll_follows_each_aim() {
    assert_eq!(Table::after("b2").legal(), ["roll=hit", "roll=miss"]);
    assert!(odds_after("b2 roll=hit").is_empty());
}

#[test]
fn a_better_square_is_harder_to_hit() {
    assert_eq!(["b1", "a1", "b2"].map(odds_after), [[5, 1], [4, 2], [3, 3]]);
}

#[test]
fn a_miss_can_finish_the_other_seats_line() {
    let table = Table::after("a1 roll=hit b1 roll=miss c3 roll=hit c1 roll=miss");
    assert_eq!(table.status(), Status::Won(Seat::FIRST));
}

#[test]
fn random_games_are_well_formed() {
    Table::after("").audit(20);
}
