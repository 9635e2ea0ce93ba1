//! The grid engine: every variant that a TOML ruleset can state, with house rules on top.

mod cell_names;
mod check;
mod geometry;
mod house;
mod large;
mod legal;
mod lines;
mod parse;
mod picture;
mod play;
mod playout;
mod position;
mod setup;
mod shapes;
mod spec;
mod symmetry;
mod words;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use fastrand::Rng;

pub use self::check::{MAX_BOARDS, MAX_CELLS, MAX_LINE, Problem};
pub use self::geometry::{Cell, Direction, Geometry};
pub use self::house::{Effect, HouseRule, Judgement, Objection, Placement, Powers, Verdict};
pub use self::lines::LineTable;
pub use self::position::{Action, Content, Position};
pub use self::setup::SetupError;
pub use self::spec::*;
pub use self::words::Sentence;
use crate::{Fault, Mark, Move, MoveError, Offer, Rules, Seat, Status, Tally, View};

/// How long automatic play may go on, beyond filling the board, where it need never end.
const SPARE_MOVES: u32 = 1000;

/// Checked grid rules.
#[derive(Clone)]
pub struct Grid {
    spec: Spec,
    layout: Arc<Layout>,
    first: Mark,
    house_rules: Vec<Arc<dyn HouseRule>>,
}

/// What the spec's cell names resolve to, and the tables that follow from them.
struct Layout {
    geometry: Geometry,
    blocked: BTreeSet<Cell>,
    banned: BTreeSet<Cell>,
    shapes: shapes::Shapes,
    opening: Vec<(Cell, Mark)>,
    lines: OnceLock<Option<LineTable>>,
    symmetries: OnceLock<symmetry::Symmetries>,
}

impl Grid {
    /// The same rules, with `first` moving first.
    pub fn starting_with(self, first: Mark) -> Grid {
        Grid { first, ..self }
    }

    /// The same rules with house rules stacked on them, in order. The board must be bounded.
    pub fn with_house_rules(self, house_rules: Vec<Arc<dyn HouseRule>>) -> Grid {
        Grid { house_rules, ..self }
    }

    /// The rules as they were stated.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The shape of the board.
    pub fn geometry(&self) -> &Geometry {
        &self.layout.geometry
    }

    /// Whether any house rule is stacked on these rules.
    pub fn has_house_rules(&self) -> bool {
        !self.house_rules.is_empty()
    }

    /// The mark that `seat` usually puts down.
    pub fn mark(&self, position: &Position, seat: Seat) -> Mark {
        self.mark_of_side(position.exchange(seat))
    }

    #[inline]
    fn mark_of_side(&self, side: Seat) -> Mark {
        match self.spec.players.marks {
            Marks::Own => self.first.of_seat(side, self.spec.players.count),
            Marks::Shared | Marks::Choice => Mark::X,
        }
    }

    /// The mark that `side` puts down with `action`.
    #[inline]
    fn mark_played(&self, side: Seat, action: Action) -> Mark {
        if let Action::PlaceO(_) = action { Mark::O } else { self.mark_of_side(side) }
    }

    #[inline]
    fn is_closed(&self, position: &Position, cell: Cell) -> bool {
        position.closed != 0 && position.closed >> self.geometry().board_of(cell) & 1 == 1
    }

    fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.geometry().name(cell)).collect()
    }
}

impl Rules for Grid {
    type Position = Position;

    fn seats(&self) -> usize {
        self.spec.players.count
    }

    fn start(&self) -> Result<Position, Fault> {
        self.opening_position()
    }

    #[inline]
    fn status(&self, position: &Position) -> Status {
        match position.end {
            None => Status::Turn(position.exchange(position.turn.side)),
            Some((sides, _)) => Status::Over(sides.iter().map(|side| position.exchange(side)).collect()),
        }
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.first_moves(position, usize::MAX, moves);
    }

    fn play(&self, position: &mut Position, played: Move) -> Result<(), Fault> {
        self.act(position, played.into())
    }

    fn parse(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        self.read_move(position, text).map(Move::from).map_err(MoveError::Illegal)
    }

    fn offer(&self, position: &Position, legal: Move) -> Result<Offer, Fault> {
        Ok(self.describe(position, legal.into()))
    }

    fn view(&self, position: &Position, last: Option<Move>) -> Result<View, Fault> {
        self.picture(position, last.map(Action::from))
    }

    fn side(&self, position: &Position, seat: Seat) -> String {
        match self.spec.players.marks {
            Marks::Own => self.mark(position, seat).to_string(),
            Marks::Shared | Marks::Choice => format!("Player {seat}"),
        }
    }

    fn can_repeat(&self) -> bool {
        self.spec.pieces.limit.is_some() || self.house_rules.iter().any(|rule| rule.powers().edit)
    }

    fn move_cap(&self) -> u32 {
        self.geometry().cell_count() as u32 + SPARE_MOVES
    }

    fn lists_every_move(&self) -> bool {
        !self.geometry().is_unbounded()
    }

    fn key(&self, position: &Position) -> u128 {
        self.symmetric_key(position)
    }

    fn playouts(&self, position: &Position, games: u32, random: &mut Rng) -> Result<Tally, Fault> {
        Ok(self.random_games(position, games, random, &mut || true)?.unwrap_or_default())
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
        self.random_games(position, games, random, has_time)
    }

    fn move_name(&self, _position: &Position, legal: Move) -> Result<String, Fault> {
        Ok(self.action_name(legal.into()))
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}
