//! Long shot, as an example of a game with chance: aim at a square, and a roll decides who gets it.

use noughts_sdk::{About, Chance, Game, Grid, LINES_3X3, Piece, Seat, Settings, Status, View};
use serde::{Deserialize, Serialize};

const GRID: Grid = Grid::square(3);

/// How many of a die's six faces hit each square. The better the square, the harder the shot.
const HITS: [u32; 9] = [4, 5, 4, 5, 3, 5, 4, 5, 4];
const FACES: u32 = 6;

struct LongShot {
    marks: [String; 2],
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    owners: [Option<Seat>; 9],
    turn: Seat,
    /// The square that has been aimed at. While there is one, a roll is next.
    target: Option<usize>,
}

/// The outcomes of a roll are moves too.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Move {
    Aim(usize),
    Hit(usize),
    Miss(usize),
}

impl Game for LongShot {
    type State = State;
    type Move = Move;

    fn about() -> About {
        About::new("long-shot", env!("CARGO_PKG_VERSION"), "Aim at a square, and a roll decides who gets it.")
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        Ok(LongShot { marks: Seat::BOTH.map(|seat| settings.mark(seat).into()) })
    }

    fn rules(&self) -> Vec<String> {
        vec![
            "Take turns to aim at an empty square. A hit makes it yours, and a miss gives it away.".into(),
            "Of six shots, five hit a side, four hit a corner and three hit the centre.".into(),
            "Three in a row wins.".into(),
        ]
    }

    fn start(&self) -> State {
        State { owners: [None; 9], turn: Seat::FIRST, target: None }
    }

    fn status(&self, state: &State) -> Status {
        match state.line() {
            Some((seat, _)) => Status::Won(seat),
            None if state.owners.contains(&None) => Status::Turn(state.turn),
            None => Status::Draw,
        }
    }

    fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        match state.target {
            Some(square) => moves.extend([Move::Hit(square), Move::Miss(square)]),
            None => {
                moves.extend(GRID.squares().filter(|&square| state.owners[square].is_none()).map(Move::Aim))
            }
        }
    }

    fn play(&self, state: &mut State, played: Move) {
        match played {
            Move::Aim(square) => state.target = Some(square),
            Move::Hit(square) => state.finish_turn(square, state.turn),
            Move::Miss(square) => state.finish_turn(square, state.turn.other()),
        }
    }

    fn name(&self, _: &State, legal: Move) -> String {
        match legal {
            Move::Aim(square) => GRID.name(square),
            Move::Hit(_) => "roll=hit".into(),
            Move::Miss(_) => "roll=miss".into(),
        }
    }

    fn view(&self, state: &State, last: Option<Move>) -> View {
        let mut view = GRID.view();
        for square in GRID.squares() {
            if let Some(seat) = state.owners[square] {
                view.cell(GRID.name(square)).pieces.push(Piece::new(&self.marks[seat.index()], seat));
            }
        }
        if let Some(Move::Aim(square) | Move::Hit(square) | Move::Miss(square)) = last {
            view.cell(GRID.name(square)).last = true;
        }
        if let Some(square) = state.target {
            view.marker(GRID.name(square), '+', "the target");
        }
        if let Some((_, line)) = state.line() {
            view.line(line.map(|square| GRID.name(square)));
        }
        view
    }
}

impl Chance for LongShot {
    fn odds(&self, state: &State) -> Vec<u32> {
        match state.target {
            // A hit and then a miss, as `moves` lists them.
            Some(square) => vec![HITS[square], FACES - HITS[square]],
            None => Vec::new(),
        }
    }

    fn tell(&self, state: &State, outcome: Move) -> Option<String> {
        let mark = &self.marks[state.turn.index()];
        match outcome {
            Move::Hit(square) => Some(format!("{mark} hits {}.", GRID.name(square))),
            Move::Miss(square) => Some(format!("{mark} misses, and gives {} away.", GRID.name(square))),
            Move::Aim(_) => None,
        }
    }
}

impl State {
    fn finish_turn(&mut self, square: usize, owner: Seat) {
        self.owners[square] = Some(owner);
        self.target = None;
        self.turn = self.turn.other();
    }

    /// Three in a row, and whose they are.
    fn line(&self) -> Option<(Seat, [usize; 3])> {
        LINES_3X3.into_iter().find_map(|line| {
            let seat = self.owners[line[0]]?;
            let is_whole = line.iter().all(|&square| self.owners[square] == Some(seat));
            is_whole.then_some((seat, line))
        })
    }
}

noughts_sdk::export_game!(LongShot, Chance);

#[cfg(test)]
mod tests;
