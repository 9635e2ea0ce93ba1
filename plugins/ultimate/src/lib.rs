//! Ultimate tic-tac-toe: nine small boards, where each move picks the opponent's board.

mod position;

use noughts_sdk::{About, Game, Grid, LINES_3X3, Piece, Seat, Settings, Status, View};

use self::position::{Move, Position, join, split};

const GRID: Grid = Grid::square(9);
const CENTRE: usize = 4;
const BOARD_NAMES: [&str; 9] = [
    "bottom left",
    "bottom middle",
    "bottom right",
    "middle left",
    "centre",
    "middle right",
    "top left",
    "top middle",
    "top right",
];

/// The rules.
pub struct Ultimate {
    marks: [String; 2],
}

impl Game for Ultimate {
    type State = Position;
    type Move = Move;

    fn about() -> About {
        let summary = "Nine boards in one, where your move picks your opponent's board.";
        About::new("ultimate", env!("CARGO_PKG_VERSION"), summary)
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        Ok(Ultimate { marks: Seat::BOTH.map(|seat| settings.mark(seat).into()) })
    }

    fn rules(&self) -> Vec<String> {
        [
            "Nine small 3×3 boards make one big board. Squares are named a1 to i9 across the whole of it.",
            "The first mark goes anywhere. After that, the square that you pick inside its small board \
             sends your opponent to the matching small board: a top right square sends them to the top \
             right board.",
            "Three in a row on a small board wins that board. Three won boards in a row win the game.",
            "In this version a board that is won or full is closed, and a player who is sent there may \
             play on any open board. A full board with no line counts for nobody.",
            "If every board is closed and nobody has three in a row, the game is a draw.",
        ]
        .map(String::from)
        .into()
    }

    fn easy_rules(&self) -> Vec<String> {
        [
            "There are nine little boards.",
            "The square that you pick shows your friend which little board to play on next.",
            "Get three in a row to win a little board.",
            "Win three little boards in a row to win the game!",
        ]
        .map(String::from)
        .into()
    }

    fn start(&self) -> Position {
        Position::START
    }

    #[inline]
    fn status(&self, position: &Position) -> Status {
        position.status()
    }

    #[inline]
    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        position.moves(moves);
    }

    #[inline]
    fn play(&self, position: &mut Position, played: Move) {
        position.play(played);
    }

    fn name(&self, _: &Position, legal: Move) -> String {
        let (board, square) = split(legal);
        name(board, square)
    }

    fn refusal(&self, position: &Position, text: &str) -> String {
        let (x, y) = match GRID.find(text) {
            Ok(index) => (index % 9, index / 9),
            Err(refusal) => return refusal,
        };
        let (board, square) = (y / 3 * 3 + x / 3, y % 3 * 3 + x % 3);
        let name = name(board, square);
        match (position.sent_to(), position.owner(board, square)) {
            (Some(sent_to), _) if sent_to != board => {
                format!("{name} is on another board. {}", advice(sent_to))
            }
            (_, Some(owner)) if position.is_open(board) => {
                format!("{name} already has an {}. Pick an empty square.", self.marks[owner.index()])
            }
            _ => format!("The {} board is finished. Pick a board that is still open.", BOARD_NAMES[board]),
        }
    }

    fn view(&self, position: &Position, last: Option<Move>) -> View {
        let mut view = GRID.view().with_boxes(3, 3);
        let piece = |seat: Seat| Piece::new(&self.marks[seat.index()], seat);
        for board in 0..9 {
            let closed = !position.is_open(board) || position.sent_to().is_some_and(|other| other != board);
            for square in 0..9 {
                let cell = view.cell(name(board, square));
                cell.pieces.extend(position.owner(board, square).map(piece));
                cell.last = last == Some(join(board, square));
                cell.closed = closed;
            }
            if let Some(winner) = position.winner(board) {
                view.claim(name(board, 0), name(board, 8), piece(winner));
            }
        }
        for line in LINES_3X3 {
            let [first, middle, last] = line.map(|board| position.winner(board));
            if first.is_some() && first == middle && middle == last {
                view.line(line.map(|board| name(board, CENTRE)));
            }
        }
        view.status = match (position.status(), position.sent_to()) {
            (Status::Turn(_), Some(board)) => advice(board),
            (Status::Turn(_), None) => "Play on any open board.".into(),
            (Status::Draw, _) => "Every board is finished, and nobody has three in a row.".into(),
            _ => "Three boards in a row.".into(),
        };
        view
    }
}

fn name(board: usize, square: usize) -> String {
    noughts_sdk::cell_name(board % 3 * 3 + square % 3, board / 3 * 3 + square / 3)
}

fn advice(board: usize) -> String {
    format!("Play on the {} board, {} to {}.", BOARD_NAMES[board], name(board, 0), name(board, 8))
}

noughts_sdk::export_game!(Ultimate);

#[cfg(test)]
mod tests;
