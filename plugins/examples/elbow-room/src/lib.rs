//! No playing next to your own last mark.

use noughts_sdk::{About, Board, Cell, HouseRule, Placement, Power, Settings, Turn};

struct ElbowRoom;

impl HouseRule for ElbowRoom {
    /// Where each seat played last.
    type Memory = [Option<Cell>; 4];
    const POWERS: &[Power] = &[Power::Forbid];

    fn about() -> About {
        About::new("elbow-room", "1.0.0", "No playing next to your own last mark.")
    }

    fn new(_: &Settings) -> Result<Self, String> {
        Ok(ElbowRoom)
    }

    fn rules(&self) -> Vec<String> {
        vec!["You may not play next to your own last mark.".into()]
    }

    fn forbid(&self, board: &Board, last: &Self::Memory, candidate: Placement) -> Option<String> {
        let too_close = board.neighbours(last[candidate.seat.index()]?).any(|cell| cell == candidate.cell);
        too_close.then(|| "That is next to your last mark. Pick a square further away.".into())
    }

    fn after_move(&self, _: &mut Board, last: &mut Self::Memory, played: Placement) -> Turn {
        last[played.seat.index()] = Some(played.cell);
        Turn::Usual
    }
}

noughts_sdk::export_house_rule!(ElbowRoom);

#[test]
fn only_your_own_last_mark_needs_room() {
    use noughts_sdk::Mark::{O, X};

    let (mut board, mut last) = (Board::from_rows(".../.../X.."), Default::default());
    let played = board.placement(X, "a1");
    ElbowRoom.after_move(&mut board, &mut last, played);
    let allowed = |mark, cell| ElbowRoom.forbid(&board, &last, board.placement(mark, cell)).is_none();
    assert!(!allowed(X, "b2"));
    assert!(allowed(X, "c3"));
    assert!(allowed(O, "b2"));
}
