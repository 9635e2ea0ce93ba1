//! Gobblers: pieces in three sizes, which move about and cover smaller ones.

mod position;

use std::iter::repeat_n;

use noughts_sdk::{About, Game, Grid, Pick, Piece, Seat, Settings, Status, View};

use self::position::{Move, Position, Size};

const GRID: Grid = Grid::square(3);

struct Gobblers {
    marks: [String; 2],
}

impl Game for Gobblers {
    type State = Position;
    type Move = Move;

    const CAN_REPEAT: bool = true;

    fn about() -> About {
        let summary = "Three in a row with pieces that move, and big ones that gobble small ones.";
        About::new("gobblers", env!("CARGO_PKG_VERSION"), summary)
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        Ok(Gobblers { marks: Seat::BOTH.map(|seat| settings.mark(seat).into()) })
    }

    fn rules(&self) -> Vec<String> {
        [
            "These are the rules of Gobblet Gobblers, on a 3×3 board. Each player has two small, two \
             medium and two large pieces.",
            "On your turn, put a new piece on the board (b2=S, b2=M or b2=L), or move one of your \
             uncovered pieces to any other square (a1-b2).",
            "A piece may go on an empty square, or cover a smaller piece that belongs to either player.",
            "Three of your pieces showing in a row, across, down or diagonally, win.",
            "In this version lines are judged once the piece has landed. If you uncover your opponent's \
             line and do not cover it again with that move, they win, even if you make a line too.",
        ]
        .map(String::from)
        .into()
    }

    fn easy_rules(&self) -> Vec<String> {
        [
            "Put a new piece on the board, or move one of yours.",
            "A big piece can gobble up a smaller one by sitting on it.",
            "Get three in a row to win. Remember what is hiding underneath!",
        ]
        .map(String::from)
        .into()
    }

    fn start(&self) -> Position {
        Position::START
    }

    fn status(&self, position: &Position) -> Status {
        position.status()
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        position.moves(moves);
    }

    fn play(&self, position: &mut Position, played: Move) {
        position.play(played);
    }

    fn name(&self, _: &Position, Move { size, from, to }: Move) -> String {
        match from {
            Some(from) => format!("{}-{}", GRID.name(from), GRID.name(to)),
            None => format!("{}={}", GRID.name(to), size.letter()),
        }
    }

    fn gestures(&self, _: &Position, Move { size, from, to }: Move) -> Vec<Vec<Pick>> {
        let piece = from.map_or_else(|| Pick::Choice(size.word().into()), |from| Pick::Cell(GRID.name(from)));
        vec![vec![piece, Pick::Cell(GRID.name(to))]]
    }

    fn normalise(&self, position: &Position, text: &str) -> String {
        read(position, text).map_or_else(|_| text.into(), |meant| self.name(position, meant))
    }

    fn refusal(&self, position: &Position, text: &str) -> String {
        match read(position, text) {
            Err(refusal) => refusal,
            Ok(Move { size, to, .. }) => format!(
                "A {} piece cannot cover the piece on {}. Pick an empty square, or one with a smaller piece.",
                size.word(),
                GRID.name(to)
            ),
        }
    }

    fn view(&self, position: &Position, last: Option<Move>) -> View {
        let mut view = GRID.view();
        let piece = |(seat, size): (Seat, Size)| Piece {
            size: size as u8 + 1,
            ..Piece::new(&self.marks[seat.index()], seat)
        };
        for square in GRID.squares() {
            let cell = view.cell(GRID.name(square));
            cell.pieces.extend(position.stack(square).map(piece));
            cell.last = last.is_some_and(|last| last.to == square || last.from == Some(square));
        }
        for seat in Seat::BOTH {
            let reserve = Size::ALL.map(|size| repeat_n((seat, size), position.in_reserve(seat, size)));
            view.reserve(seat, reserve.into_iter().flatten().map(piece).collect());
        }
        view.status = "Play a new piece, or move one of yours.".into();
        if let Status::Won(winner) = position.status() {
            position.lines(winner).for_each(|line| view.line(line.map(|square| GRID.name(square))));
            let uncovered = winner == position.turn;
            view.status =
                if uncovered { "That move uncovered three in a row." } else { "Three in a row." }.into();
        }
        view
    }
}

/// The move that `text` means, if the seat to move has that piece. It may not fit where it goes.
fn read(position: &Position, text: &str) -> Result<Move, String> {
    if let Some((from, to)) = text.split_once('-') {
        let (from, to) = (GRID.find(from)?, GRID.find(to)?);
        let name = GRID.name(from);
        return match position.stack(from).last() {
            None => Err(format!("{name} is empty. Pick one of your pieces to move.")),
            Some((owner, _)) if owner != position.turn => {
                Err(format!("The piece showing on {name} is not yours. Pick one of your own."))
            }
            Some(_) if from == to => Err(format!("That piece is already on {name}. Pick another square.")),
            Some((_, size)) => Ok(Move { size, from: Some(from), to }),
        };
    }
    let (to, wanted) = text.split_once('=').unwrap_or((text, ""));
    let to = GRID.find(to)?;
    let name = GRID.name(to);
    let is_wanted =
        |size: &Size| [size.letter(), size.word()].iter().any(|it| it.eq_ignore_ascii_case(wanted));
    match Size::ALL.into_iter().find(is_wanted) {
        None => {
            Err(format!("Pick a size too: {name}=S for small, {name}=M for medium or {name}=L for large."))
        }
        Some(size) if position.in_reserve(position.turn, size) == 0 => {
            Err(format!("You have no {} pieces left. Pick another size, or move a piece.", size.word()))
        }
        Some(size) => Ok(Move { size, from: None, to }),
    }
}

noughts_sdk::export_game!(Gobblers);

#[cfg(test)]
mod tests;
