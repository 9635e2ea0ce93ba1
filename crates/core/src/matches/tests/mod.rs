//! The match, played over a small game of its own so that nothing here depends on the engine.

mod examples;
mod properties;

use std::sync::Arc;
use std::time::Duration;

use super::{Action, Event, Match, NewGame, Refusal, Terms};
use crate::{
    DrawRules, Fault, Game, Level, Move, MoveError, Offer, Rules, Seat, Seats, Series, SeriesRules, Starter,
    Status, View,
};

const SECOND: Duration = Duration::from_secs(1);
const MOVE_CAP: u32 = 12;
/// `pass` ends the turn, `again` keeps it, `win` and `tie` end the game, and `break` is a fault.
const MOVES: [&str; 5] = ["pass", "again", "win", "tie", "break"];

/// A game in which each move says what it does.
struct Toy {
    seats: usize,
}

impl Rules for Toy {
    type Position = Status;

    fn seats(&self) -> usize {
        self.seats
    }

    fn start(&self) -> Result<Status, Fault> {
        Ok(Status::Turn(Seat::FIRST))
    }

    fn status(&self, position: &Status) -> Status {
        *position
    }

    fn moves(&self, _: &Status, moves: &mut Vec<Move>) {
        *moves = (0..MOVES.len() as u64).map(Move).collect();
    }

    fn play(&self, position: &mut Status, played: Move) -> Result<(), Fault> {
        let seat = position.turn().unwrap();
        *position = match MOVES[played.0 as usize] {
            "pass" => Status::Turn(Seat::from_index((seat.index() + 1) % self.seats)),
            "again" => Status::Turn(seat),
            "win" => Status::Over(Seats::only(seat)),
            "tie" => Status::Over(Seats::NONE),
            _ => return Err(Fault::new("broken")),
        };
        Ok(())
    }

    fn parse(&self, _: &Status, text: &str) -> Result<Move, MoveError> {
        let index = MOVES.iter().position(|&name| name == text);
        index.map(|index| Move(index as u64)).ok_or_else(|| MoveError::Illegal("No such move.".into()))
    }

    fn offer(&self, _: &Status, legal: Move) -> Result<Offer, Fault> {
        Ok(Offer { name: MOVES[legal.0 as usize].into(), gestures: Vec::new() })
    }

    fn view(&self, _: &Status, _: Option<Move>) -> Result<View, Fault> {
        Ok(View::default())
    }

    fn side(&self, _: &Status, seat: Seat) -> String {
        seat.to_string()
    }

    fn can_repeat(&self) -> bool {
        true
    }

    fn move_cap(&self) -> u32 {
        MOVE_CAP
    }
}

const PERSON: Option<Level> = None;
const COMPUTER: Option<Level> = Some(Level::Easy);

const TERMS: Terms = Terms {
    series: SeriesRules { first: Starter::Alternate, keep_marks: true, first_to: None },
    games: None,
    takebacks: true,
    hints: true,
    move_time: None,
    game_time: None,
    increment: Duration::ZERO,
};

fn toy_games(seats: usize) -> NewGame<Toy> {
    let no_draws = DrawRules { repetitions: None, move_limit: None };
    Arc::new(move |_| Game::new(Arc::new(Toy { seats }), no_draws))
}

fn start(terms: Terms, levels: &[Option<Level>]) -> Match<Toy> {
    Match::new(terms, levels.to_vec(), Series::new(levels.len(), 0), toy_games(levels.len())).unwrap()
}

fn move_named(name: &str) -> Action {
    Action::Move(name.into())
}

impl Match<Toy> {
    /// Acts one second into the move.
    fn act(&mut self, who: &[usize], action: Action) -> Result<Vec<Event>, Refusal> {
        self.apply(who, action, SECOND)
    }

    /// Each move is made by whoever is to move.
    fn after(mut self, moves: &str) -> Self {
        for name in moves.split_whitespace() {
            self.act(&[self.turn().unwrap()], move_named(name)).unwrap();
        }
        self
    }

    /// Everything that can change, for comparing.
    fn state(&self) -> String {
        let game = (self.game.history(), self.game.status(), self.game.stopped());
        let score = (&self.series, self.unfinished_before);
        format!("{:?}", (game, score, &self.spent, &self.undone, &self.proposal, &self.attendance))
    }
}
