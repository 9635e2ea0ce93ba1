//! A [`Grid`] passes every question on to its engine.

use fastrand::Rng;

use super::{Grid, Position};
use crate::picture::Picture;
use crate::{Fault, Move, MoveError, Offer, Rules, Seat, Status, Tally, View};

impl Rules for Grid {
    type Position = Position;

    fn seats(&self) -> usize {
        self.engine.seats()
    }

    fn start(&self) -> Result<Position, Fault> {
        self.engine.start()
    }

    #[inline]
    fn status(&self, position: &Position) -> Status {
        self.engine.status(position)
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.engine.moves(position, moves);
    }

    fn play(&self, position: &mut Position, played: Move) -> Result<(), Fault> {
        self.engine.play(position, played)
    }

    fn parse(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        self.engine.parse(position, text)
    }

    fn offer(&self, position: &Position, legal: Move) -> Result<Offer, Fault> {
        self.engine.offer(position, legal)
    }

    fn view(&self, position: &Position, last: Option<Move>) -> Result<View, Fault> {
        self.engine.view(position, last)
    }

    fn side(&self, position: &Position, seat: Seat) -> String {
        self.engine.side(position, seat)
    }

    fn can_repeat(&self) -> bool {
        self.engine.can_repeat()
    }

    fn move_cap(&self) -> u32 {
        self.engine.move_cap()
    }

    fn lists_every_move(&self) -> bool {
        self.engine.lists_every_move()
    }

    fn key(&self, position: &Position) -> u128 {
        self.engine.key(position)
    }

    fn playouts(&self, position: &Position, games: u32, random: &mut Rng) -> Result<Tally, Fault> {
        self.engine.playouts(position, games, random)
    }

    fn as_grid<'a>(&'a self, position: &'a Position) -> Option<(&'a Grid, &'a Position)> {
        Some((self, position))
    }

    fn playouts_in_time(
        &self,
        position: &Position,
        games: u32,
        random: &mut Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        self.engine.playouts_in_time(position, games, random, has_time)
    }

    fn move_name(&self, position: &Position, legal: Move) -> Result<String, Fault> {
        self.engine.move_name(position, legal)
    }

    fn picture(&self, position: &Position, last: Option<Move>) -> Result<Picture, Fault> {
        self.engine.picture(position, last)
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        self.engine.heap_bytes(position)
    }
}
