//! The engine as [`Rules`].

use fastrand::Rng;

use super::{Action, Engine, Position, Refusal};
use crate::listing::Listing;
use crate::picture::{Announcement, Picture};
use crate::{Fault, Move, MoveError, Offer, Rules, Seat, Secrecy, Status, Tally, View};

/// How long automatic play may go on, beyond filling the board, where it need never end.
const SPARE_MOVES: u32 = 1000;
/// Each move may come with rolls, bids and bumps.
const STEPS_AN_UNCERTAIN_MOVE: u32 = 5;

impl Engine {
    /// `known` is the position as its mover sees it.
    fn offer_in(&self, known: &Position, action: Action) -> Result<Offer, Fault> {
        if let Some(added) = self.house.offer(self, action) {
            return Ok(added);
        }
        let step = self.step_that_makes(action)?;
        Ok(Offer { name: step.name(self, action), gestures: step.gestures(self, known, action) })
    }
}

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
        if !position.is_in_interlude()
            && let Some(added) = self.house.read(self, position, text)
        {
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
        self.offer_in(&self.as_mover_sees(position), legal.into())
    }

    fn listing(&self, position: &Position) -> Result<Listing, Fault> {
        // Concealing goes over the whole board, so it is not done again for each move.
        let known = self.as_mover_sees(position);
        Listing::of(self, position, |legal| self.offer_in(&known, legal.into()).map(Some))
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
        let moves = self.topology().cell_count() as u32 + SPARE_MOVES;
        if self.parts.are_certain() { moves } else { moves * STEPS_AN_UNCERTAIN_MOVE }
    }

    fn lists_every_move(&self) -> bool {
        !self.topology().is_unbounded()
    }

    fn key(&self, position: &Position) -> u128 {
        self.symmetric_key(position)
    }

    fn has_chance(&self, position: &Position) -> bool {
        self.has_rolls_ahead(position)
    }

    #[inline]
    fn is_roll_next(&self, position: &Position) -> bool {
        self.awaits_roll(position)
    }

    fn odds(&self, position: &Position) -> Vec<u32> {
        self.weights(position)
    }

    fn has_secrets(&self) -> bool {
        !self.parts.secrets.is_empty()
    }

    fn known_to(&self, position: &Position, viewer: Option<Seat>) -> Result<Position, Fault> {
        Ok(self.concealed(position, viewer))
    }

    fn imagine(&self, known: &Position, random: &mut Rng) -> Option<Position> {
        Some(self.imagined(known, random))
    }

    fn secrecy(&self, position: &Position, legal: Move) -> Result<Secrecy, Fault> {
        Ok(self.secrecy_of(position, legal.into()))
    }

    fn announce(&self, position: &Position, legal: Move) -> Result<Option<Announcement>, Fault> {
        Ok(self.announcement(position, legal.into()))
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
