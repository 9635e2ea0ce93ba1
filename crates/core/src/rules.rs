use std::hash::Hash;

use fastrand::Rng;
use serde::Serialize;

use crate::engine::{self, Engine};
use crate::fingerprint::fingerprint;
use crate::grid::{self, Grid};
use crate::listing::Listing;
use crate::picture::{Announcement, Picture};
use crate::uncertainty::draw_weighted;
use crate::{MAX_SEATS, Seat, Seats, Secrecy, View};

/// A move, numbered as its rules see fit. Only its name is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u64);

/// Who moves next, or how the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// This seat moves next. It may be the one that has just moved.
    Turn(Seat),
    /// These seats have won. With none, it is a draw.
    Over(Seats),
}

impl Status {
    /// The seat to move, while the game is on.
    pub fn turn(self) -> Option<Seat> {
        match self {
            Status::Turn(seat) => Some(seat),
            Status::Over(_) => None,
        }
    }

    /// `playing`, `won` or `draw`, as files and JSON have it.
    pub fn word(self) -> &'static str {
        match self {
            Status::Turn(_) => "playing",
            Status::Over(Seats::NONE) => "draw",
            Status::Over(_) => "won",
        }
    }

    /// The winners, once the game is over.
    pub fn winners(self) -> Option<Seats> {
        match self {
            Status::Turn(_) => None,
            Status::Over(winners) => Some(winners),
        }
    }
}

/// The rules themselves broke down, as a plugin can. A fault is never a game's result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Fault(Box<Failure>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Failure {
    message: String,
    is_shortage: bool,
}

impl Fault {
    /// A fault with this message, which should name the plugin, the call and the cause.
    pub fn new(message: impl Into<String>) -> Fault {
        Fault(Box::new(Failure { message: message.into(), is_shortage: false }))
    }

    /// A fault that comes of this machine's running short, and says nothing about the rules.
    #[doc(hidden)]
    pub fn shortage(message: impl Into<String>) -> Fault {
        Fault(Box::new(Failure { message: message.into(), is_shortage: true }))
    }

    /// Whether this is a [`shortage`](Self::shortage).
    #[doc(hidden)]
    pub fn is_shortage(&self) -> bool {
        self.0.is_shortage
    }
}

/// Why a move was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The rules say no, in a sentence that a child can act on.
    #[error("{0}")]
    Illegal(String),
    /// The rules broke down.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// One click or tap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Tap"))]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    /// A cell of the view, by name.
    Cell(String),
    /// A button with this label.
    Choice(String),
}

/// A legal move as a front end sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Offer {
    /// What a player types, and what a saved game stores.
    pub name: String,
    /// The sequences of picks that make the move. The first is the most direct.
    pub gestures: Vec<Vec<Pick>>,
}

/// The results of a batch of random games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won by each seat, by index.
    pub wins: [u64; MAX_SEATS],
    /// Games that nobody won.
    pub draws: u64,
    /// Games stopped at [`Rules::move_cap`].
    pub unfinished: u64,
}

impl Tally {
    /// Counts `games` that stopped with this status.
    pub fn count(&mut self, status: Status, games: u64) {
        match status {
            Status::Turn(_) => self.unfinished += games,
            Status::Over(Seats::NONE) => self.draws += games,
            Status::Over(winners) => winners.iter().for_each(|seat| self.wins[seat.index()] += games),
        }
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.wins.iter_mut().zip(other.wins).for_each(|(wins, more)| *wins += more);
        self.draws += other.draws;
        self.unfinished += other.unfinished;
    }
}

/// The rules of a game. The referee, opponent, solver and every front end work from this alone.
pub trait Rules: Send + Sync {
    /// A position, with no history: undo and repetition belong to [`Game`](crate::Game).
    type Position: Clone + Eq + Hash + Send + Sync;

    /// How many play, from 2 to [`MAX_SEATS`].
    fn seats(&self) -> usize;

    /// The position before the first move.
    fn start(&self) -> Result<Self::Position, Fault>;

    /// Who moves next, or how the game ended.
    fn status(&self, position: &Self::Position) -> Status;

    /// Replaces the contents of `moves` with the legal moves: none once the game is over, and
    /// otherwise at least one.
    fn moves(&self, position: &Self::Position, moves: &mut Vec<Move>);

    /// Plays a move that came from [`moves`](Self::moves) or [`parse`](Self::parse).
    fn play(&self, position: &mut Self::Position, played: Move) -> Result<(), Fault>;

    /// The legal move that `text` names, in a game that is still on.
    fn parse(&self, position: &Self::Position, text: &str) -> Result<Move, MoveError>;

    /// The name of a legal move, and how to make it with a pointer.
    fn offer(&self, position: &Self::Position, legal: Move) -> Result<Offer, Fault>;

    /// What to draw. `last` is the move that led to `position`.
    fn view(&self, position: &Self::Position, last: Option<Move>) -> Result<View, Fault>;

    /// What to call a seat: its mark, where it has one of its own.
    fn side(&self, position: &Self::Position, seat: Seat) -> String;

    /// Whether a position can come round again.
    fn can_repeat(&self) -> bool;

    /// How long automatic play goes on before a game counts as unfinished.
    fn move_cap(&self) -> u32;

    /// False on an unbounded board, where a proof may not assume that the unlisted moves fail.
    fn lists_every_move(&self) -> bool {
        true
    }

    /// A hash that is equal only for positions with the same future, such as mirror images.
    fn key(&self, position: &Self::Position) -> u128 {
        fingerprint(position)
    }

    /// Whether a roll is next, or may come later.
    fn has_chance(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Whether chance makes the next move. The [`moves`](Self::moves) are then its outcomes, and the
    /// [`status`](Self::status) names the seat that it is rolled for.
    fn is_roll_next(&self, _position: &Self::Position) -> bool {
        false
    }

    /// When a roll is next, the weight of each outcome, in the order of the moves. None is 0.
    fn odds(&self, _position: &Self::Position) -> Vec<u32> {
        Vec::new()
    }

    /// Whether some seats may not see all of a position.
    fn has_secrets(&self) -> bool {
        false
    }

    /// The position without whatever a seat, or with none a spectator, does not know. It is for drawing
    /// and comparing, and not for playing on. It gives the seat to move the same moves as the true one.
    fn known_to(&self, position: &Self::Position, _viewer: Option<Seat>) -> Result<Self::Position, Fault> {
        Ok(position.clone())
    }

    /// A position that the seat to move could take for the true one, made up from what it knows alone.
    /// `None` if these rules have no quick way to do that.
    #[doc(hidden)]
    fn imagine(&self, _known: &Self::Position, _random: &mut Rng) -> Option<Self::Position> {
        None
    }

    /// Who sees a legal move. Rules that have secrets must say, since a secret can be rebuilt from the moves.
    fn secrecy(&self, _position: &Self::Position, _legal: Move) -> Result<Secrecy, Fault> {
        Ok(Secrecy::Open)
    }

    /// What those who see a legal move are told of it, if the board will not show that.
    #[doc(hidden)]
    fn announce(&self, _position: &Self::Position, _legal: Move) -> Result<Option<Announcement>, Fault> {
        Ok(None)
    }

    /// Plays `games` uniformly random games from `position`, ignoring repetition.
    fn playouts(&self, position: &Self::Position, games: u32, random: &mut Rng) -> Result<Tally, Fault> {
        playouts_move_by_move(self, position, games, self.move_cap(), random)
    }

    /// The [`Grid`] behind these rules, if they are a ruleset that a [`Spec`](grid::Spec) can state.
    fn as_grid<'a>(&'a self, _position: &'a Self::Position) -> Option<(&'a Grid, &'a grid::Position)> {
        None
    }

    /// The engine behind these rules, if they are a ruleset's, so that search can use its properties
    /// and lines. Unlike [`as_grid`](Self::as_grid), it answers for every ruleset.
    #[doc(hidden)]
    fn as_engine<'a>(&'a self, position: &'a Self::Position) -> Option<(&'a Engine, &'a engine::Position)> {
        self.as_grid(position).map(|(grid, position)| (grid.engine(), position))
    }

    /// As [`playouts`](Self::playouts), but `None` as soon as `has_time` says no.
    #[doc(hidden)]
    fn playouts_in_time(
        &self,
        position: &Self::Position,
        games: u32,
        random: &mut Rng,
        _has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        self.playouts(position, games, random).map(Some)
    }

    /// The name that [`offer`](Self::offer) gives, which can cost far less than the gestures.
    #[doc(hidden)]
    fn move_name(&self, position: &Self::Position, legal: Move) -> Result<String, Fault> {
        Ok(self.offer(position, legal)?.name)
    }

    /// The [`offer`](Self::offer) of each legal move, as far as the limits allow.
    #[doc(hidden)]
    fn listing(&self, position: &Self::Position) -> Result<Listing, Fault> {
        Listing::of(self, position, |legal| self.offer(position, legal).map(Some))
    }

    /// What the front ends draw. Rules that give this themselves can have boards that no view describes.
    #[doc(hidden)]
    fn picture(&self, position: &Self::Position, last: Option<Move>) -> Result<Picture, Fault> {
        Ok(Picture::from_view(&self.view(position, last)?))
    }

    /// As [`picture`](Self::picture), for rules that can show what `last` did to the position `before` it.
    #[doc(hidden)]
    fn picture_after(
        &self,
        _before: &Self::Position,
        last: Move,
        position: &Self::Position,
    ) -> Result<Picture, Fault> {
        self.picture(position, Some(last))
    }

    /// Adds numbers that tell the position, each in a place of its own, for the computer to learn
    /// from. The engine leaves out its board, which search reads for itself.
    #[doc(hidden)]
    fn numbers(&self, _position: &Self::Position, _numbers: &mut Vec<u64>) {}

    /// Roughly the bytes that a position holds on the heap, for keeping a search to its memory.
    #[doc(hidden)]
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }
}

/// [`Rules::playouts`] with no shortcut, and at most `cap` moves to a game.
pub fn playouts_move_by_move<R: Rules + ?Sized>(
    rules: &R,
    from: &R::Position,
    games: u32,
    cap: u32,
    random: &mut Rng,
) -> Result<Tally, Fault> {
    Ok(playouts_move_by_move_in_time(rules, from, games, cap, random, &mut || true)?.unwrap_or_default())
}

/// As [`playouts_move_by_move`], but `None` as soon as `has_time`, asked before each move, says no.
#[doc(hidden)]
pub fn playouts_move_by_move_in_time<R: Rules + ?Sized>(
    rules: &R,
    from: &R::Position,
    games: u32,
    cap: u32,
    random: &mut Rng,
    has_time: &mut dyn FnMut() -> bool,
) -> Result<Option<Tally>, Fault> {
    let mut tally = Tally::default();
    let mut moves = Vec::new();
    for _ in 0..games {
        let mut position = from.clone();
        for _ in 0..cap {
            let Some(chosen) = random_move(rules, &position, random, &mut moves) else { break };
            if !has_time() {
                return Ok(None);
            }
            rules.play(&mut position, chosen)?;
        }
        tally.count(rules.status(&position), 1);
    }
    Ok(Some(tally))
}

/// A legal move, each as likely as any other, or a roll's outcome by its odds. `scratch` is room to list them in.
#[doc(hidden)]
#[inline]
pub fn random_move<R: Rules + ?Sized>(
    rules: &R,
    position: &R::Position,
    random: &mut Rng,
    scratch: &mut Vec<Move>,
) -> Option<Move> {
    if let Some((engine, position)) = rules.as_engine(position) {
        return engine.random_move(position, random, scratch);
    }
    rules.moves(position, scratch);
    if rules.is_roll_next(position) {
        return draw_weighted(rules.odds(position).into_iter(), random).map(|index| scratch[index]);
    }
    random.choice(scratch.iter()).copied()
}

/// Counts the move sequences of each length from 1 to `depth`, ignoring repetition.
pub fn perft<R: Rules>(rules: &R, from: &R::Position, depth: usize) -> Result<Vec<u64>, Fault> {
    fn walk<R: Rules>(
        rules: &R,
        position: &R::Position,
        levels: &mut [(u64, Vec<Move>)],
    ) -> Result<(), Fault> {
        let Some(((count, moves), deeper)) = levels.split_first_mut() else { return Ok(()) };
        rules.moves(position, moves);
        *count += moves.len() as u64;
        if !deeper.is_empty() {
            for &legal in moves.iter() {
                let mut next = position.clone();
                rules.play(&mut next, legal)?;
                walk(rules, &next, deeper)?;
            }
        }
        Ok(())
    }
    let mut levels = vec![(0, Vec::new()); depth];
    walk(rules, from, &mut levels)?;
    Ok(levels.into_iter().map(|(count, _)| count).collect())
}
