//! The example's rolls and secrets, over the stand-in pipe.

use noughts_sdk::Referee;

use super::*;

#[test]
fn both_traps_are_dealt_and_a_shift_keeps_the_turn() {
    let referee = Referee::with_game::<BoobyTrap>("rust-game.toml");
    let referee = referee.with_chance::<BoobyTrap>().with_secrets::<BoobyTrap>();
    assert!(referee.after("trap=a1").chance);
    assert_eq!(referee.after("trap=a1 trap=c3 shift=b2").turn, Some(Seat::FIRST));
}
