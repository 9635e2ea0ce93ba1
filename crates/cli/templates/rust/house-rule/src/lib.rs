//! Middle first: the edge of the board is closed for the first few moves.

use noughts_sdk::{About, Board, HouseRule, Placement, Power, Settings, Turn};

struct MiddleFirst {
    moves: u32,
}

impl HouseRule for MiddleFirst {
    /// The moves played while the edge was closed.
    type Memory = u32;
    const POWERS: &[Power] = &[Power::Forbid];

    fn about() -> About {
        let summary = "The edge is closed for the first few moves.";
        let about = About::new("{{name}}", env!("CARGO_PKG_VERSION"), summary);
        about.integer("moves", 4, 1..=20, "How many moves the edge stays closed for.")
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        if settings.key("board.wrap") == true {
            return Err("This rule needs a board with edges (board.wrap = false).".into());
        }
        Ok(MiddleFirst { moves: settings.integer("moves") as u32 })
    }

    fn rules(&self) -> Vec<String> {
        vec![format!("The edge is closed until move {}, unless the middle is full.", self.moves + 1)]
    }

    fn forbid(&self, board: &Board, played: &u32, candidate: Placement) -> Option<String> {
        let on_edge = |cell| board.neighbours(cell).count() < 2 * board.directions().len();
        let middle_has_room = || board.cells().any(|cell| board.is_empty(cell) && !on_edge(cell));
        let closed = *played < self.moves && on_edge(candidate.cell) && middle_has_room();
        closed.then(|| "The edge is not open yet. Pick a square in the middle.".into())
    }

    fn after_move(&self, _: &mut Board, played: &mut u32, _: Placement) -> Turn {
        *played = self.moves.min(*played + 1);
        Turn::Usual
    }

    fn counters(&self, played: &u32) -> Vec<(String, String)> {
        vec![("Moves until the edge opens".into(), (self.moves - played).to_string())]
    }
}

noughts_sdk::export_house_rule!(MiddleFirst);

#[cfg(test)]
mod tests {
    use noughts_sdk::Mark;

    use super::*;

    fn allowed(rows: &str, played: u32, cell: &str) -> bool {
        let rule = MiddleFirst::new(&Settings::defaults(&MiddleFirst::about())).unwrap();
        let board = Board::from_rows(rows);
        rule.forbid(&board, &played, board.placement(Mark::X, cell)).is_none()
    }

    #[test]
    fn the_edge_opens_after_four_moves() {
        assert!(allowed(".../.../...", 0, "b2"));
        assert!(!allowed(".../.../...", 3, "a1"));
        assert!(allowed(".../.../...", 4, "a1"));
    }

    #[test]
    fn the_edge_opens_when_the_middle_is_full() {
        assert!(allowed(".../.O./...", 1, "a1"));
    }
}
