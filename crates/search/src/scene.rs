//! Where a search starts: a position, and what its history means for the future.

use std::borrow::Cow;
use std::sync::OnceLock;

use noughts_core::engine::{self, Engine};
use noughts_core::{Fault, Game, Move, Played, Rules, Seat, Seats, Status, fingerprint};
use rustc_hash::FxHashSet;

use crate::budget::{Halt, Meter, PLUGIN_WEIGHT};
use crate::heat::{self, Heat};
use crate::memory::Memory;

/// Listing this many moves costs as much as one position.
const MOVES_A_POSITION: usize = 256;
/// So does copying this many bytes.
const BYTES_A_POSITION: u64 = 1000;

pub(crate) struct Scene<'a, R: Rules> {
    pub(crate) rules: &'a R,
    pub(crate) position: &'a R::Position,
    pub(crate) memory: &'a Memory,
    /// The fingerprint of the game's first position, and the moves since.
    pub(crate) start: u128,
    pub(crate) history: &'a [Played],
    pub(crate) seat: Seat,
    pub(crate) moves: Vec<Move>,
    /// The moves that remain before the move limit.
    pub(crate) moves_left: Option<u32>,
    /// Positions that would end the game by coming round once more. Whoever can win need never
    /// pass through a position twice, so no other repetition affects a value.
    drawn: FxHashSet<u128>,
    /// Whether a move may run a plugin's code.
    pub(crate) is_opaque: bool,
    /// What one move costs, in positions of a small board.
    cost: u64,
    /// The heat of each move, which several searches ask for.
    heats: OnceLock<Option<Vec<Heat>>>,
}

/// Evaluates an expression with the [`Scene`] of a game that is still on. Where the rules are the
/// engine's, the expression is compiled for that alone. A game with too many moves to search
/// makes the enclosing function return a fault.
macro_rules! with_scene {
    ($game:expr, $memory:expr, |$scene:ident| $body:expr) => {
        match noughts_core::Rules::as_engine($game.rules(), $game.position()) {
            Some((engine, position)) => {
                let $scene = &$crate::scene::Scene::new($game, $memory, engine, position)?;
                $body
            }
            None => {
                let $scene = &$crate::scene::Scene::new($game, $memory, $game.rules(), $game.position())?;
                $body
            }
        }
    };
}

impl<'a, R: Rules> Scene<'a, R> {
    /// Refuses a game with rolls ahead or with secrets, in which nothing that a usual search found would hold.
    pub(crate) fn new<G: Rules>(
        game: &'a Game<G>,
        memory: &'a Memory,
        rules: &'a R,
        position: &'a R::Position,
    ) -> Result<Self, Fault> {
        if game.is_uncertain() {
            return Err(Fault::new("this search does not apply to a game with chance or secrets"));
        }
        Scene::unchecked(game, memory, rules, position)
    }

    /// For the searches that allow for those. `known` is the position as the seat to move knows it.
    pub(crate) fn of_uncertain(
        game: &'a Game<R>,
        memory: &'a Memory,
        known: &'a R::Position,
    ) -> Result<Self, Fault> {
        let scene = Scene::unchecked(game, memory, game.rules(), known)?;
        let drawn = if game.has_secrets() { FxHashSet::default() } else { scene.drawn };
        Ok(Scene { history: &[], drawn, ..scene })
    }

    fn unchecked<G: Rules>(
        game: &'a Game<G>,
        memory: &'a Memory,
        rules: &'a R,
        position: &'a R::Position,
    ) -> Result<Self, Fault> {
        game.require_listable()?;
        let drawn = game.drawn_if_repeated().filter(|_| rules.can_repeat()).collect();
        let is_built_in =
            rules.as_engine(position).is_some_and(|(engine, _)| engine.properties().is_built_in);
        Ok(Scene {
            rules,
            position,
            memory,
            start: fingerprint(game.start()),
            history: game.history(),
            seat: game.status().turn().unwrap_or(Seat::FIRST),
            moves: game.moves(),
            moves_left: game.moves_left(),
            drawn,
            is_opaque: !is_built_in,
            cost: 1 + rules.heap_bytes(position) as u64 / BYTES_A_POSITION,
            heats: OnceLock::new(),
        })
    }

    pub(crate) fn engine(&self) -> Option<(&'a Engine, &'a engine::Position)> {
        self.rules.as_engine(self.position)
    }

    /// Whether nothing is known of this game but its moves, and that it comes to an end.
    pub(crate) fn is_finite_plugin_game(&self) -> bool {
        self.engine().is_none() && !self.rules.can_repeat()
    }

    /// The heat of each of the scene's moves, if lines say anything under these rules.
    pub(crate) fn heats(&self) -> Option<&[Heat]> {
        self.heats.get_or_init(|| heat::of_moves(self.rules, self.position, &self.moves)).as_deref()
    }

    /// The same for any position, given all its `moves` in the order in which the rules list them.
    pub(crate) fn heats_at(&self, position: &R::Position, moves: &[Move]) -> Option<Cow<'_, [Heat]>> {
        match std::ptr::eq(position, self.position) {
            true => self.heats().map(Cow::Borrowed),
            false => heat::of_moves(self.rules, position, moves).map(Cow::Owned),
        }
    }

    pub(crate) fn legal(&self, position: &R::Position, meter: &mut Meter) -> Result<Vec<Move>, Halt> {
        let mut moves = Vec::new();
        self.list(position, &mut moves, meter)?;
        Ok(moves)
    }

    /// Replaces the contents of `moves` with the legal moves.
    #[inline]
    pub(crate) fn list(
        &self,
        position: &R::Position,
        moves: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.rules.moves(position, moves);
        meter.spend((moves.len() / MOVES_A_POSITION) as u64)
    }

    /// The memory that one copy of `position` takes.
    pub(crate) fn bytes(&self, position: &R::Position) -> usize {
        size_of::<R::Position>() + self.rules.heap_bytes(position)
    }

    #[inline]
    pub(crate) fn play(
        &self,
        position: &mut R::Position,
        chosen: Move,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if self.is_opaque {
            meter.spend_on_plugin()?
        } else {
            meter.spend(self.cost)?
        }
        Ok(self.rules.play(position, chosen)?)
    }

    #[inline]
    pub(crate) fn after(
        &self,
        position: &R::Position,
        chosen: Move,
        meter: &mut Meter,
    ) -> Result<R::Position, Halt> {
        let mut next = position.clone();
        self.play(&mut next, chosen, meter)?;
        Ok(next)
    }

    /// The status of a position that a move has just led to, counting repetition.
    #[inline]
    pub(crate) fn status(&self, position: &R::Position) -> Status {
        match self.rules.status(position) {
            Status::Turn(_) if !self.drawn.is_empty() && self.drawn.contains(&fingerprint(position)) => {
                Status::Over(Seats::NONE)
            }
            status => status,
        }
    }

    /// The status `depth` moves from here, counting the move limit as well.
    pub(crate) fn status_at(&self, position: &R::Position, depth: u32) -> Status {
        match if depth == 0 { self.rules.status(position) } else { self.status(position) } {
            Status::Turn(_) if self.moves_left.is_some_and(|left| depth >= left) => Status::Over(Seats::NONE),
            status => status,
        }
    }

    /// Whether some position would now be a draw for having come up before. What is found then
    /// holds for this search alone.
    pub(crate) fn depends_on_history(&self) -> bool {
        !self.drawn.is_empty()
    }

    /// The positions that playing one move counts as.
    pub(crate) fn cost_of_move(&self) -> u64 {
        if self.is_opaque { PLUGIN_WEIGHT } else { self.cost }
    }

    /// Mirror images have the same future only while history plays no part.
    #[inline]
    pub(crate) fn key(&self, position: &R::Position) -> u128 {
        if self.drawn.is_empty() { self.rules.key(position) } else { fingerprint(position) }
    }
}

/// Whether `seat` has won a game for two outright. A win that both share counts as a draw.
pub(crate) fn is_sole_winner(status: Status, seat: Seat) -> bool {
    status == Status::Over(Seats::only(seat))
}
