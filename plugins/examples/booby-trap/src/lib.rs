//! Booby trap, as an example of a game with secrets: a mark on the other player's hidden trap is theirs.
//!
//! Each trap is dealt by a roll that only its owner sees, and can be shifted by a move that nobody notices.

use noughts_sdk::{About, Chance, Game, Grid, LINES_3X3, Pick, Piece, Seat, Settings, Status, View};
use noughts_sdk::{Secret, Secrets};
use serde::{Deserialize, Serialize};

const GRID: Grid = Grid::square(3);

struct BoobyTrap {
    marks: [String; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    owners: [Option<Seat>; 9],
    turn: Seat,
    /// Everyone knows this, so it cannot be read from the traps, which are blanked out.
    is_dealing: bool,
    /// Each seat's secret.
    traps: [Trap; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Trap {
    square: Option<usize>,
    has_shifted: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Move {
    Deal(usize),
    Shift(usize),
    Mark(usize),
}

impl Game for BoobyTrap {
    type State = State;
    type Move = Move;

    fn about() -> About {
        About::new("booby-trap", env!("CARGO_PKG_VERSION"), "A mark on a hidden trap changes sides.")
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        Ok(BoobyTrap { marks: Seat::BOTH.map(|seat| settings.mark(seat).into()) })
    }

    fn rules(&self) -> Vec<String> {
        vec![
            "Each player is dealt a secret trap on one square. Take turns to mark an empty square.".into(),
            "A mark on the other player's trap becomes theirs. Three in a row wins.".into(),
            "Once a game, before you mark, you may secretly shift your trap to an empty square.".into(),
        ]
    }

    fn start(&self) -> State {
        State { owners: [None; 9], turn: Seat::FIRST, is_dealing: true, traps: Default::default() }
    }

    fn status(&self, state: &State) -> Status {
        match state.line() {
            Some((seat, _)) => Status::Won(seat),
            None if state.owners.contains(&None) => Status::Turn(state.turn),
            None => Status::Draw,
        }
    }

    /// A seat's moves depend only on what it knows, or the list would give a secret away.
    fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        let own_trap = state.traps[state.turn.index()];
        for square in GRID.squares().filter(|&square| state.owners[square].is_none()) {
            if state.is_dealing {
                moves.push(Move::Deal(square));
                continue;
            }
            moves.push(Move::Mark(square));
            if !own_trap.has_shifted && own_trap.square != Some(square) {
                moves.push(Move::Shift(square));
            }
        }
    }

    fn play(&self, state: &mut State, played: Move) {
        let mover = state.turn;
        match played {
            Move::Deal(square) => {
                state.traps[mover.index()].square = Some(square);
                state.is_dealing = mover == Seat::FIRST;
                state.turn = mover.other();
            }
            // A move that is not noticed must keep the turn.
            Move::Shift(square) => {
                state.traps[mover.index()] = Trap { square: Some(square), has_shifted: true }
            }
            Move::Mark(square) => {
                let is_trapped = state.traps[mover.other().index()].square == Some(square);
                state.owners[square] = Some(if is_trapped { mover.other() } else { mover });
                state.turn = mover.other();
            }
        }
    }

    fn name(&self, _: &State, legal: Move) -> String {
        match legal {
            Move::Deal(square) => format!("trap={}", GRID.name(square)),
            Move::Shift(square) => format!("shift={}", GRID.name(square)),
            Move::Mark(square) => GRID.name(square),
        }
    }

    fn gestures(&self, state: &State, legal: Move) -> Vec<Vec<Pick>> {
        match legal {
            Move::Shift(square) => vec![vec![Pick::Choice("Shift".into()), Pick::Cell(GRID.name(square))]],
            _ => vec![vec![Pick::Cell(self.name(state, legal))]],
        }
    }

    /// This draws all that it is given, since `known` has already left out what the viewer may not see.
    fn view(&self, state: &State, last: Option<Move>) -> View {
        let mut view = GRID.view();
        for square in GRID.squares() {
            if let Some(seat) = state.owners[square] {
                view.cell(GRID.name(square)).pieces.push(Piece::new(&self.marks[seat.index()], seat));
            }
        }
        for (trap, mark) in state.traps.iter().zip(&self.marks) {
            if let Some(square) = trap.square {
                view.marker(GRID.name(square), '!', &format!("{mark}'s trap"));
            }
        }
        if let Some(Move::Mark(square)) = last {
            view.cell(GRID.name(square)).last = true;
        }
        if let Some((_, line)) = state.line() {
            view.line(line.map(|square| GRID.name(square)));
        }
        view
    }
}

impl Chance for BoobyTrap {
    fn odds(&self, state: &State) -> Vec<u32> {
        if state.is_dealing { vec![1; GRID.squares().len()] } else { Vec::new() }
    }

    /// Only those who see the roll are told.
    fn tell(&self, state: &State, outcome: Move) -> Option<String> {
        let Move::Deal(square) = outcome else { return None };
        Some(format!("{}'s trap is on {}.", self.marks[state.turn.index()], GRID.name(square)))
    }
}

impl Secrets for BoobyTrap {
    fn known(&self, state: &State, seat: Option<Seat>) -> State {
        let mut known = state.clone();
        for owner in Seat::BOTH {
            if seat != Some(owner) {
                known.traps[owner.index()] = Trap::default();
            }
        }
        known
    }

    fn secrecy(&self, state: &State, played: Move) -> Option<Secret> {
        match played {
            Move::Deal(_) => Some(Secret::seen_by(&[state.turn])),
            Move::Shift(_) => Some(Secret::unnoticed()),
            Move::Mark(_) => None,
        }
    }
}

impl State {
    /// Three in a row, and whose they are.
    fn line(&self) -> Option<(Seat, [usize; 3])> {
        LINES_3X3.into_iter().find_map(|line| {
            let seat = self.owners[line[0]]?;
            let is_whole = line.iter().all(|&square| self.owners[square] == Some(seat));
            is_whole.then_some((seat, line))
        })
    }
}

noughts_sdk::export_game!(BoobyTrap, Chance, Secrets);

#[cfg(test)]
mod tests;
