//! Under a house rule, a game keeps only the properties that the rule has no power over.

use std::sync::Arc;

use super::engine;
use crate::Fault;
use crate::engine::house_rules::{Effect, HouseRule, Judgement, Objection, Placement, Powers};
use crate::engine::{Cell, Properties};
use crate::view::Score;

/// A rule that has some powers, and is never asked to use them.
struct Idle(Powers);

impl HouseRule for Idle {
    fn powers(&self) -> Powers {
        self.0
    }

    fn set_up(&self, _: &[u8]) -> Result<Effect, Fault> {
        Ok(Effect::default())
    }

    fn forbid(&self, _: &[u8], _: &[u8], _: &[Placement]) -> Result<Vec<Objection>, Fault> {
        Ok(Vec::new())
    }

    fn after_move(&self, _: &[u8], _: &[u8], _: Placement) -> Result<Effect, Fault> {
        Ok(Effect::default())
    }

    fn judge(&self, _: &[u8], _: &[u8], _: Placement, _: &[Vec<Cell>]) -> Result<Judgement, Fault> {
        Ok(Judgement::default())
    }

    fn counters(&self, _: &[u8]) -> Result<Vec<Score>, Fault> {
        Ok(Vec::new())
    }
}

#[test]
fn each_power_takes_away_what_it_could_break() {
    let under = |powers| {
        let game = engine(|_| {}).with_house_rules(vec![Arc::new(Idle(powers))]);
        assert_eq!(game.ruleset_properties(), Properties::CLASSIC);
        game.properties()
    };
    let none = Powers::default();
    let nothing = Properties::default();
    let board_stays = Properties { keeps_marks: true, keeps_walls: true, ..nothing };
    assert_eq!(under(Powers { forbid: true, ..none }), Properties { shows_in_rows: true, ..board_stays });
    assert_eq!(under(Powers { veto: true, ..none }), board_stays);
    assert_eq!(under(Powers { decide: true, ..none }), board_stays);
    assert_eq!(under(Powers { another_turn: true, ..none }), board_stays);
    assert_eq!(under(Powers { set_up: true, ..none }), Properties { keeps_marks: true, ..nothing });
    assert_eq!(under(Powers { edit: true, ..none }), nothing);
}
