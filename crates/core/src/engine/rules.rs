//! The engine as [`Rules`].

use fastrand::Rng;

use super::{Action, Engine, Position, Refusal};
use crate::picture::Picture;
use crate::{Fault, Move, MoveError, Offer, Rules, Seat, Status, Tally, View};

/// How long automatic play may go on, beyond filling the board, where it need never end.
const SPARE_MOVES: u32 = 1000;

impl Rules for Engine {
    type Position = Position;

    fn seats(&self) -> usize {
        self.pieces.sides
    }

    fn start(&self) -> Result<Position, Fault> {
        self.opening_position()
    }

    #[inline]
    fn status(&self, position: &Position) -> Status {
        match position.end {
            None => Status::Turn(position.exchange(position.turn.side)),
            Some(end) => Status::Over(position.seats_of(end.winners)),
        }
    }

    #[inline]
    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.first_moves(position, usize::MAX, moves);
    }

    #[inline]
    fn play(&self, position: &mut Position, played: Move) -> Result<(), Fault> {
        self.act(position, played.into())
    }

    fn parse(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        if let Some(added) = self.house.read(self, position, text) {
            return added;
        }
        match self.read_move(position, text) {
            Ok(action) => Ok(action.into()),
            Err(refusal) => {
                let mut sentences = vec![refusal.in_words(self)];
                if matches!(refusal, Refusal::NotACell { .. }) {
                    sentences.extend(self.house.spelling_help(self));
                }
                Err(MoveError::Illegal(sentences.join(" ")))
            }
        }
    }

    fn offer(&self, position: &Position, legal: Move) -> Result<Offer, Fault> {
        let action = Action::from(legal);
        if let Some(added) = self.house.offer(self, action) {
            return Ok(added);
        }
        let step = self.step_that_makes(action)?;
        Ok(Offer { name: step.name(self, action), gestures: step.gestures(self, position, action) })
    }

    fn view(&self, position: &Position, last: Option<Move>) -> Result<View, Fault> {
        self.view_of(self.picture(position, last)?)
    }

    fn side(&self, position: &Position, seat: Seat) -> String {
        match self.pieces.are_own() && !self.are_sides_open(position) {
            true => self.mark(position, seat).to_string(),
            false => format!("Player {seat}"),
        }
    }

    fn can_repeat(&self) -> bool {
        !self.properties.keeps_marks
    }

    fn move_cap(&self) -> u32 {
        self.topology().cell_count() as u32 + SPARE_MOVES
    }

    fn lists_every_move(&self) -> bool {
        !self.topology().is_unbounded()
    }

    fn key(&self, position: &Position) -> u128 {
        self.symmetric_key(position)
    }

    fn playouts(&self, position: &Position, games: u32, random: &mut Rng) -> Result<Tally, Fault> {
        Ok(self.random_games(position, games, random, &mut || true)?.unwrap_or_default())
    }

    #[inline]
    fn as_engine<'a>(&'a self, position: &'a Position) -> Option<(&'a Engine, &'a Position)> {
        Some((self, position))
    }

    fn playouts_in_time(
        &self,
        position: &Position,
        games: u32,
        random: &mut Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        self.random_games(position, games, random, has_time)
    }

    fn move_name(&self, _position: &Position, legal: Move) -> Result<String, Fault> {
        self.action_name(legal.into())
    }

    fn picture(&self, position: &Position, last: Option<Move>) -> Result<Picture, Fault> {
        self.draw(position, last.and_then(|last| Action::from(last).target()))
    }

    #[inline]
    fn numbers(&self, position: &Position, numbers: &mut Vec<u64>) {
        position.numbers_besides_board(numbers);
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}
