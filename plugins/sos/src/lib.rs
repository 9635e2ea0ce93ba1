//! SOS: write an S or an O, and score for each SOS that it completes.

use std::cmp::Ordering;

use noughts_sdk::{About, Game, Grid, Pick, Piece, Seat, Settings, Status, View};
use serde::{Deserialize, Serialize};

const SIDES: [&str; 2] = ["First", "Second"];

/// A set of squares, which limits the board to 11×11.
type Mask = u128;

struct Sos {
    grid: Grid,
    /// For each square, the rows of three that pass through it.
    triples: Vec<Vec<Triple>>,
}

#[derive(Clone, Copy)]
struct Triple {
    squares: [usize; 3],
    ends: Mask,
    middle: Mask,
}

#[derive(Clone, Serialize, Deserialize)]
struct Position {
    s: Mask,
    o: Mask,
    scores: [u16; 2],
    turn: Seat,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Letter {
    S,
    O,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Move {
    square: usize,
    letter: Letter,
}

impl Letter {
    fn text(self) -> &'static str {
        ["S", "O"][self as usize]
    }
}

impl Position {
    fn letter(&self, square: usize) -> Option<Letter> {
        let holds = |mask: Mask, letter| (mask >> square & 1 == 1).then_some(letter);
        holds(self.s, Letter::S).or(holds(self.o, Letter::O))
    }
}

impl Sos {
    /// Every SOS that uses `square`.
    fn words(&self, position: &Position, square: usize) -> impl Iterator<Item = &Triple> {
        let (s, o) = (position.s, position.o);
        self.triples[square]
            .iter()
            .filter(move |triple| s & triple.ends == triple.ends && o & triple.middle != 0)
    }

    fn empty(&self, position: &Position) -> Mask {
        ((1 << self.grid.squares().len()) - 1) & !(position.s | position.o)
    }
}

impl Game for Sos {
    type State = Position;
    type Move = Move;

    fn about() -> About {
        About::new("sos", env!("CARGO_PKG_VERSION"), "Write S or O. Each SOS scores and earns another move.")
            .integer("size", 5, 3..=11, "The number of squares along each side of the board.")
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        let size = settings.integer("size") as usize;
        let grid = Grid::square(size);
        let mut triples = vec![Vec::new(); size * size];
        for middle in grid.squares() {
            let inside = |place| (1..size - 1).contains(&place);
            let (across, up) = (inside(middle % size), inside(middle / size));
            for (step, fits) in [(1, across), (size, up), (size + 1, across && up), (size - 1, across && up)]
            {
                if fits {
                    let squares = [middle - step, middle, middle + step];
                    let triple =
                        Triple { squares, ends: 1 << squares[0] | 1 << squares[2], middle: 1 << middle };
                    squares.into_iter().for_each(|square| triples[square].push(triple));
                }
            }
        }
        Ok(Sos { grid, triples })
    }

    fn sides(&self, _: &Settings) -> Vec<String> {
        SIDES.map(String::from).into()
    }

    fn rules(&self) -> Vec<String> {
        let size = self.grid.width;
        [
            &format!("This is the version of SOS that is played to a full board, on {size}×{size} squares."),
            "On your turn, write an S or an O in an empty square, like b2=S. The letters belong to nobody.",
            "You score a point for each SOS that your letter completes, across, down or diagonally. A \
             letter can be part of several.",
            "After a move that scores, you move again: once, however many points it made.",
            "When the board is full, the higher score wins. Equal scores are a draw.",
        ]
        .map(String::from)
        .into()
    }

    fn easy_rules(&self) -> Vec<String> {
        [
            "Write an S or an O in an empty square.",
            "If you spell S, O, S in a row, you get a point and another go.",
            "When the board is full, whoever has more points wins!",
        ]
        .map(String::from)
        .into()
    }

    fn start(&self) -> Position {
        Position { s: 0, o: 0, scores: [0; 2], turn: Seat::FIRST }
    }

    fn status(&self, position: &Position) -> Status {
        match position.scores[0].cmp(&position.scores[1]) {
            _ if self.empty(position) != 0 => Status::Turn(position.turn),
            Ordering::Greater => Status::Won(Seat::FIRST),
            Ordering::Less => Status::Won(Seat::SECOND),
            Ordering::Equal => Status::Draw,
        }
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        let mut empty = self.empty(position);
        while empty != 0 {
            let square = empty.trailing_zeros() as usize;
            moves.extend([Letter::S, Letter::O].map(|letter| Move { square, letter }));
            empty &= empty - 1;
        }
    }

    fn play(&self, position: &mut Position, Move { square, letter }: Move) {
        match letter {
            Letter::S => position.s |= 1 << square,
            Letter::O => position.o |= 1 << square,
        }
        match self.words(position, square).count() {
            0 => position.turn = position.turn.other(),
            points => position.scores[position.turn.index()] += points as u16,
        }
    }

    fn name(&self, _: &Position, legal: Move) -> String {
        format!("{}={}", self.grid.name(legal.square), legal.letter.text())
    }

    fn gestures(&self, _: &Position, legal: Move) -> Vec<Vec<Pick>> {
        vec![vec![Pick::Cell(self.grid.name(legal.square)), Pick::Choice(legal.letter.text().into())]]
    }

    fn refusal(&self, position: &Position, text: &str) -> String {
        let square = match self.grid.find(text.split_once('=').map_or(text, |(square, _)| square)) {
            Ok(square) => square,
            Err(refusal) => return refusal,
        };
        let name = self.grid.name(square);
        match position.letter(square) {
            Some(letter) => format!("{name} already has an {}. Pick an empty square.", letter.text()),
            None => format!("{name} needs an S or an O. Pick {name}=S or {name}=O."),
        }
    }

    fn view(&self, position: &Position, last: Option<Move>) -> View {
        let mut view = self.grid.view();
        for square in self.grid.squares() {
            if let Some(letter) = position.letter(square) {
                view.cell(self.grid.name(square)).pieces.push(Piece::neutral(letter.text()));
            }
        }
        for (side, score) in SIDES.into_iter().zip(position.scores) {
            view.score(side, score);
        }
        view.status = "Write an S or an O.".into();
        if let Some(Move { square, .. }) = last {
            view.cell(self.grid.name(square)).last = true;
            // Only the newest words: a late board would be nothing but lines.
            for word in self.words(position, square) {
                view.line(word.squares.map(|square| self.grid.name(square)));
                view.status = "SOS! That earns another move.".into();
            }
        }
        if self.empty(position) == 0 {
            let [first, second] = position.scores;
            view.status = format!("The board is full: {} to {}.", first.max(second), first.min(second));
        }
        view
    }
}

noughts_sdk::export_game!(Sos);

#[cfg(test)]
mod tests;
