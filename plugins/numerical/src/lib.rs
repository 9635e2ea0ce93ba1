//! Graham's numerical tic-tac-toe: odd numbers against even ones, to make a line of 15.

use noughts_sdk::{About, Game, Grid, LINES_3X3, Pick, Piece, Seat, Settings, Status, View};
use serde::{Deserialize, Serialize};

const GRID: Grid = Grid::square(3);
const TOTAL: u8 = 15;
const EMPTY: u8 = 0;
const SIDES: [&str; 2] = ["Odd", "Even"];

struct Numerical;

/// The number on each square.
#[derive(Clone, Serialize, Deserialize)]
struct Numbers([u8; 9]);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Move {
    square: usize,
    number: u8,
}

impl Numbers {
    fn played(&self) -> usize {
        self.0.iter().filter(|&&number| number != EMPTY).count()
    }

    fn turn(&self) -> Seat {
        Seat::from_index(self.played() % 2)
    }

    fn unused(&self, seat: Seat) -> impl Iterator<Item = u8> {
        (1..10).filter(move |number| owner(*number) == seat && !self.0.contains(number))
    }

    fn winning_lines(&self) -> impl Iterator<Item = [usize; 3]> {
        LINES_3X3.into_iter().filter(|line| {
            let numbers = line.map(|square| self.0[square]);
            numbers.iter().sum::<u8>() == TOTAL && !numbers.contains(&EMPTY)
        })
    }

    /// For each empty square, a bit for each number that would complete a line there.
    fn winning_numbers(&self) -> [u16; 9] {
        let mut winning = [0; 9];
        for line in LINES_3X3 {
            let gap = match line.map(|square| self.0[square]) {
                [EMPTY, 1..=9, 1..=9] => line[0],
                [1..=9, EMPTY, 1..=9] => line[1],
                [1..=9, 1..=9, EMPTY] => line[2],
                _ => continue,
            };
            winning[gap] |= 1 << TOTAL.saturating_sub(line.iter().map(|&square| self.0[square]).sum());
        }
        winning
    }
}

impl Game for Numerical {
    type State = Numbers;
    type Move = Move;

    fn about() -> About {
        let summary = "Odd numbers against even ones: complete a line that adds up to 15.";
        About::new("numerical", env!("CARGO_PKG_VERSION"), summary)
    }

    fn new(_: &Settings) -> Result<Self, String> {
        Ok(Numerical)
    }

    fn sides(&self, _: &Settings) -> Vec<String> {
        SIDES.map(String::from).into()
    }

    fn rules(&self) -> Vec<String> {
        [
            "This is Ronald Graham's version, on a 3×3 board with the numbers 1 to 9.",
            "Odd has 1, 3, 5, 7 and 9, and starts. Even has 2, 4, 6 and 8.",
            "Take turns to put one of your numbers in an empty square, like b2=5. Each number is used once.",
            "Whoever completes a line of three numbers that add up to 15 wins. The line may run across, \
             down or diagonally, and may use both players' numbers.",
            "A full board with no such line is a draw.",
        ]
        .map(String::from)
        .into()
    }

    fn easy_rules(&self) -> Vec<String> {
        [
            "One of you has the odd numbers. The other has the even numbers.",
            "Take turns to put a number in an empty square.",
            "Finish a row of three numbers that add up to 15, and you win!",
        ]
        .map(String::from)
        .into()
    }

    fn start(&self) -> Numbers {
        Numbers([EMPTY; 9])
    }

    fn status(&self, numbers: &Numbers) -> Status {
        if numbers.winning_lines().next().is_some() {
            Status::Won(numbers.turn().other())
        } else if numbers.played() == 9 {
            Status::Draw
        } else {
            Status::Turn(numbers.turn())
        }
    }

    /// A winning move comes first, which spares a solver the rest.
    fn moves(&self, numbers: &Numbers, moves: &mut Vec<Move>) {
        let winning = numbers.winning_numbers();
        for number in numbers.unused(numbers.turn()) {
            let empty = GRID.squares().filter(|&square| numbers.0[square] == EMPTY);
            moves.extend(empty.map(|square| Move { square, number }));
        }
        if let Some(win) = moves.iter().position(|legal| winning[legal.square] & 1 << legal.number != 0) {
            moves[..=win].rotate_right(1);
        }
    }

    fn play(&self, numbers: &mut Numbers, played: Move) {
        numbers.0[played.square] = played.number;
    }

    fn name(&self, _: &Numbers, legal: Move) -> String {
        format!("{}={}", GRID.name(legal.square), legal.number)
    }

    fn gestures(&self, _: &Numbers, legal: Move) -> Vec<Vec<Pick>> {
        vec![vec![Pick::Cell(GRID.name(legal.square)), Pick::Choice(legal.number.to_string())]]
    }

    fn refusal(&self, numbers: &Numbers, text: &str) -> String {
        let (square, number) = text.split_once('=').unwrap_or((text, ""));
        let (name, occupant) = match GRID.find(square) {
            Ok(square) => (GRID.name(square), numbers.0[square]),
            Err(refusal) => return refusal,
        };
        let unused: Vec<String> = numbers.unused(numbers.turn()).map(|number| number.to_string()).collect();
        let advice = format!("Pick from {}, like {name}={}.", unused.join(", "), unused[0]);
        match number.parse::<u8>() {
            _ if occupant != EMPTY => format!("{name} already has the {occupant}. Pick an empty square."),
            Ok(number @ 1..=9) if owner(number) != numbers.turn() => {
                format!("The {number} belongs to {}. {advice}", SIDES[owner(number).index()])
            }
            Ok(number @ 1..=9) if numbers.0.contains(&number) => {
                format!("The {number} has been used. {advice}")
            }
            _ => format!("{name} needs one of your numbers. {advice}"),
        }
    }

    fn view(&self, numbers: &Numbers, last: Option<Move>) -> View {
        let mut view = GRID.view();
        let piece = |number: u8| Piece::new(number.to_string(), owner(number));
        for square in GRID.squares().filter(|&square| numbers.0[square] != EMPTY) {
            let cell = view.cell(GRID.name(square));
            cell.pieces.push(piece(numbers.0[square]));
            cell.last = last.is_some_and(|last| last.square == square);
        }
        for seat in Seat::BOTH {
            view.reserve(seat, numbers.unused(seat).map(piece).collect());
        }
        view.status = match self.status(numbers) {
            Status::Draw => "No line adds up to 15.".into(),
            _ => "Complete a line that adds up to 15.".into(),
        };
        for line in numbers.winning_lines() {
            let [a, b, c] = line.map(|square| numbers.0[square]);
            view.status = format!("{a} + {b} + {c} = {TOTAL}.");
            view.line(line.map(|square| GRID.name(square)));
        }
        view
    }
}

fn owner(number: u8) -> Seat {
    if number % 2 == 1 { Seat::FIRST } else { Seat::SECOND }
}

noughts_sdk::export_game!(Numerical);

#[cfg(test)]
mod tests;
