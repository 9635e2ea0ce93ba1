//! Goff's quantum tic-tac-toe: each mark is in two squares at once until a loop collapses it.

mod position;

use noughts_sdk::{About, Game, Grid, Pick, Piece, Seat, Settings, Status, View};

use self::position::{Pair, Position, Task, owner};

const GRID: Grid = Grid::square(3);

struct Quantum {
    marks: [String; 2],
}

impl Quantum {
    /// The letter and the number of a mark, such as X3.
    fn label(&self, number: usize) -> String {
        format!("{}{number}", self.marks[owner(number).index()])
    }

    fn advice(&self, position: &Position) -> String {
        match position.task() {
            Task::Entangle => {
                let example: Vec<String> = position.free().take(2).map(|square| GRID.name(square)).collect();
                format!(
                    "Pick two squares for {}, like {}.",
                    self.label(position.newest() + 1),
                    example.join("+")
                )
            }
            Task::Collapse(pair) => {
                let ([first, second], mark) =
                    (pair.map(|square| GRID.name(square)), self.label(position.newest()));
                format!("{mark} closed a loop. Choose where it becomes real: {first} or {second}.")
            }
            Task::Fill(square) => format!("Only {} is left, and it takes a real mark.", GRID.name(square)),
        }
    }

    fn result(&self, position: &Position) -> String {
        let earliest = |seat| position.lines().map(|line| line.newest).filter(|&n| owner(n) == seat).min();
        match Seat::BOTH.map(earliest) {
            [None, None] => "Every mark is real, and nobody has three in a row.".into(),
            [Some(first), Some(second)] => format!(
                "Both have three in a row, but the line with {} was complete before the one with {}.",
                self.label(first.min(second)),
                self.label(first.max(second)),
            ),
            _ => "Three real marks in a row.".into(),
        }
    }
}

impl Game for Quantum {
    type State = Position;
    type Move = Pair;

    fn about() -> About {
        let summary = "Each mark is in two squares at once, until a loop makes it choose.";
        About::new("quantum", env!("CARGO_PKG_VERSION"), summary)
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        Ok(Quantum { marks: Seat::BOTH.map(|seat| settings.mark(seat).into()) })
    }

    fn rules(&self) -> Vec<String> {
        [
            "This is Allan Goff's version, on a 3×3 board. Marks are numbered in the order of play.",
            "On your turn, put a spooky mark in two different squares at once, like a1+b2. A square can \
             hold many spooky marks.",
            "Each spooky mark links its two squares. When a mark closes a loop of links, the other player \
             chooses in which of its two squares it becomes real, and then takes their usual turn.",
            "A real mark pushes every spooky mark in its square into that mark's other square, where it \
             becomes real too. This is a collapse. Nothing more may go in a square that has a real mark.",
            "If only one square is left, the last mark goes there and is real at once.",
            "Three of your real marks in a row win. A full board with no line is a draw.",
            "If one collapse gives both players a line, the line whose highest number is lower wins. Goff \
             gives the other player half a point; here it is simply a loss.",
        ]
        .map(String::from)
        .into()
    }

    fn easy_rules(&self) -> Vec<String> {
        [
            "Your mark is a ghost. It goes in two squares at once.",
            "When the ghosts join up in a ring, each one must pick a square and become real.",
            "If you made the ring, your friend picks where your ghost goes.",
            "Get three real marks in a row to win!",
        ]
        .map(String::from)
        .into()
    }

    fn start(&self) -> Position {
        Position::default()
    }

    fn status(&self, position: &Position) -> Status {
        position.status()
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Pair>) {
        match position.task() {
            Task::Entangle => {
                for first in position.free() {
                    moves.extend(
                        position.free().filter(|&second| second > first).map(|second| [first, second]),
                    );
                }
            }
            Task::Collapse(pair) => moves.extend(pair.map(|square| [square, square])),
            Task::Fill(square) => moves.push([square, square]),
        }
    }

    fn play(&self, position: &mut Position, played: Pair) {
        position.play(played);
    }

    fn name(&self, _: &Position, [first, second]: Pair) -> String {
        if first == second { GRID.name(first) } else { format!("{}+{}", GRID.name(first), GRID.name(second)) }
    }

    fn gestures(&self, _: &Position, [first, second]: Pair) -> Vec<Vec<Pick>> {
        let pick = |square| Pick::Cell(GRID.name(square));
        if first == second {
            vec![vec![pick(first)]]
        } else {
            vec![vec![pick(first), pick(second)], vec![pick(second), pick(first)]]
        }
    }

    fn normalise(&self, position: &Position, text: &str) -> String {
        match squares(text).as_deref() {
            Ok(&[first, second]) if first != second => {
                self.name(position, [first.min(second), first.max(second)])
            }
            _ => text.into(),
        }
    }

    fn refusal(&self, position: &Position, text: &str) -> String {
        let advice = self.advice(position);
        if position.task() != Task::Entangle {
            return advice;
        }
        let squares = match squares(text) {
            Ok(squares) => squares,
            Err(refusal) => return refusal,
        };
        match squares.into_iter().find_map(|square| Some((GRID.name(square), position.real(square)?))) {
            Some((name, number)) => {
                format!("{name} already has the real mark {}. {advice}", self.label(number))
            }
            None => format!("A spooky mark goes in two different squares. {advice}"),
        }
    }

    fn view(&self, position: &Position, last: Option<Pair>) -> View {
        let mut view = GRID.view();
        for (number, pair) in position.marks() {
            let tentative = pair[0] != pair[1];
            for &square in &pair[..if tentative { 2 } else { 1 }] {
                let piece = Piece { tentative, ..Piece::new(self.label(number), owner(number)) };
                view.cell(GRID.name(square)).pieces.push(piece);
            }
        }
        for square in last.into_iter().flatten() {
            view.cell(GRID.name(square)).last = true;
        }
        let status = position.status();
        for line in position.lines().filter(|line| status == Status::Won(owner(line.newest))) {
            view.line(line.squares.map(|square| GRID.name(square)));
        }
        view.status =
            if let Status::Turn(_) = status { self.advice(position) } else { self.result(position) };
        view
    }
}

/// The squares in `a1+b2`, `a1-b2` or `a1 b2`.
fn squares(text: &str) -> Result<Vec<usize>, String> {
    text.split(['+', '-', ' ']).map(|name| GRID.find(name)).collect()
}

noughts_sdk::export_game!(Quantum);

#[cfg(test)]
mod tests;
