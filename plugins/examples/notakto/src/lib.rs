//! Notakto, as an example of a whole game: both players play X, and three in a row loses.

use noughts_sdk::{About, Game, Grid, LINES_3X3, Piece, Seat, Settings, Status, View};

const GRID: Grid = Grid::square(3);

struct Notakto;

/// Which squares have an X.
type Crosses = [bool; 9];

impl Game for Notakto {
    type State = Crosses;
    type Move = usize;

    fn about() -> About {
        About::new("notakto", env!("CARGO_PKG_VERSION"), "Both play X, and three in a row loses.")
    }

    fn new(_: &Settings) -> Result<Self, String> {
        Ok(Notakto)
    }

    fn sides(&self, _: &Settings) -> Vec<String> {
        vec!["First".into(), "Second".into()]
    }

    fn rules(&self) -> Vec<String> {
        vec![
            "This is Notakto on one 3×3 board. Both players take turns to put an X in an empty square."
                .into(),
            "Whoever makes three in a row, across, down or diagonally, loses.".into(),
        ]
    }

    fn easy_rules(&self) -> Vec<String> {
        vec!["Take turns to draw an X.".into(), "Try not to make three in a row!".into()]
    }

    fn start(&self) -> Crosses {
        [false; 9]
    }

    fn status(&self, crosses: &Crosses) -> Status {
        let next = Seat::from_index(crosses.iter().filter(|&&cross| cross).count() % 2);
        if lines(crosses).next().is_some() { Status::Won(next) } else { Status::Turn(next) }
    }

    fn moves(&self, crosses: &Crosses, moves: &mut Vec<usize>) {
        moves.extend(GRID.squares().filter(|&square| !crosses[square]));
    }

    fn play(&self, crosses: &mut Crosses, square: usize) {
        crosses[square] = true;
    }

    fn name(&self, _: &Crosses, square: usize) -> String {
        GRID.name(square)
    }

    fn refusal(&self, _: &Crosses, text: &str) -> String {
        match GRID.find(text) {
            Ok(square) => format!("{} already has an X. Pick an empty square.", GRID.name(square)),
            Err(refusal) => refusal,
        }
    }

    fn view(&self, crosses: &Crosses, last: Option<usize>) -> View {
        let mut view = GRID.view();
        for square in GRID.squares().filter(|&square| crosses[square]) {
            let cell = view.cell(GRID.name(square));
            cell.pieces.push(Piece::neutral("X"));
            cell.last = last == Some(square);
        }
        for line in lines(crosses) {
            view.line(line.map(|square| GRID.name(square)));
            view.status = "Three in a row loses.".into();
        }
        view
    }
}

fn lines(crosses: &Crosses) -> impl Iterator<Item = [usize; 3]> {
    LINES_3X3.into_iter().filter(|line| line.iter().all(|&square| crosses[square]))
}

noughts_sdk::export_game!(Notakto);

#[cfg(test)]
mod tests {
    use super::*;

    type Table = noughts_sdk::Table<Notakto>;

    #[test]
    fn whoever_makes_three_in_a_row_loses() {
        assert_eq!(Table::after("a1 b2 c3").status(), Status::Won(Seat::SECOND));
    }

    #[test]
    fn a_taken_square_is_refused() {
        assert_eq!(Table::after("b2").refusal("B2"), "b2 already has an X. Pick an empty square.");
    }

    #[test]
    fn the_move_sequences_have_the_known_counts() {
        assert_eq!(Table::after("").perft(8), [9, 72, 504, 2736, 9360, 13440, 4320, 0]);
    }

    #[test]
    fn random_games_are_well_formed() {
        Table::after("").audit(20);
    }
}
