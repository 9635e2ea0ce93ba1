//! Obstruction: each mark closes the squares around it, and whoever makes the last move wins.

use noughts_sdk::{About, Game, Grid, Piece, Seat, Settings, Status, View};
use serde::{Deserialize, Serialize};

struct Obstruction {
    grid: Grid,
    marks: [String; 2],
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    squares: Vec<Square>,
    turn: Seat,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Square {
    Open,
    Closed,
    Taken(Seat),
}

impl Obstruction {
    fn touch(&self, a: usize, b: usize) -> bool {
        let width = self.grid.width;
        (a % width).abs_diff(b % width) <= 1 && (a / width).abs_diff(b / width) <= 1
    }
}

impl Game for Obstruction {
    type State = State;
    /// The number of a square.
    type Move = usize;

    fn about() -> About {
        let summary = "Each mark closes the squares around it.";
        let about = About::new("{{name}}", env!("CARGO_PKG_VERSION"), summary);
        about.integer("size", 5, 3..=9, "The length of the board's side.")
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        let marks = Seat::BOTH.map(|seat| settings.mark(seat).into());
        Ok(Obstruction { grid: Grid::square(settings.integer("size") as usize), marks })
    }

    fn rules(&self) -> Vec<String> {
        vec![
            "Take turns to mark an open square. That closes the squares around it.".into(),
            "Whoever makes the last move wins.".into(),
        ]
    }

    fn start(&self) -> State {
        State { squares: vec![Square::Open; self.grid.squares().len()], turn: Seat::FIRST }
    }

    fn status(&self, state: &State) -> Status {
        if state.squares.contains(&Square::Open) {
            Status::Turn(state.turn)
        } else {
            Status::Won(state.turn.other())
        }
    }

    fn moves(&self, state: &State, moves: &mut Vec<usize>) {
        moves.extend(self.grid.squares().filter(|&square| state.squares[square] == Square::Open));
    }

    fn play(&self, state: &mut State, played: usize) {
        for (square, content) in state.squares.iter_mut().enumerate() {
            if self.touch(square, played) {
                *content = Square::Closed;
            }
        }
        state.squares[played] = Square::Taken(state.turn);
        state.turn = state.turn.other();
    }

    fn name(&self, _: &State, square: usize) -> String {
        self.grid.name(square)
    }

    fn refusal(&self, _: &State, text: &str) -> String {
        match self.grid.find(text) {
            Ok(_) => format!("{text} is not open. Pick a square that touches no mark."),
            Err(no_such_square) => no_such_square,
        }
    }

    fn view(&self, state: &State, last: Option<usize>) -> View {
        let mut view = self.grid.view();
        for (square, &content) in state.squares.iter().enumerate() {
            let cell = view.cell(self.grid.name(square));
            cell.last = last == Some(square);
            cell.blocked = content == Square::Closed;
            if let Square::Taken(seat) = content {
                cell.pieces.push(Piece::new(&self.marks[seat.index()], seat));
            }
        }
        view
    }
}

noughts_sdk::export_game!(Obstruction);

#[cfg(test)]
mod tests {
    use noughts_sdk::Table;

    use super::*;

    #[test]
    fn a_mark_closes_the_squares_around_it() {
        assert_eq!(Table::<Obstruction>::after("b2 b4 d2").legal(), ["d4", "e4", "d5", "e5"]);
    }

    #[test]
    fn the_last_move_wins() {
        assert_eq!(Table::<Obstruction>::after("b2 b4 d2 d4").status(), Status::Won(Seat::SECOND));
    }
}
