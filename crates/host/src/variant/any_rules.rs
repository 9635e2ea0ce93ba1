//! One type for the rules of any variant.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use fastrand::Rng;
use noughts_core::engine::{self, Engine};
use noughts_core::grid::{self, Grid};
use noughts_core::listing::Listing;
use noughts_core::picture::{Announcement, Look, Picture};
use noughts_core::{Fault, Move, MoveError, Offer, Rules, Seat, Secrecy, Status, Tally, View};

use crate::plugin::{PluginGame, PluginPosition};

/// The rules of whichever variant was loaded.
pub struct AnyRules {
    rules: Either<Engine, PluginGame>,
    look: Look,
    /// Made only for a program that asks.
    grid: OnceLock<Option<Grid>>,
}

/// A position of [`AnyRules`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyPosition(Either<engine::Position, PluginPosition>);

// Search plays the engine's own positions, and must know by their hashes those that the game has seen.
impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match &self.0 {
            Either::Engine(position) => position.hash(hasher),
            Either::Plugin(position) => position.hash(hasher),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Either<E, P> {
    Engine(E),
    Plugin(P),
}

impl From<grid::Position> for AnyPosition {
    fn from(position: grid::Position) -> AnyPosition {
        AnyPosition(Either::Engine(position))
    }
}

impl AnyRules {
    pub(crate) fn of_engine(engine: Engine, look: Look) -> AnyRules {
        AnyRules { rules: Either::Engine(engine), look, grid: OnceLock::new() }
    }

    pub(crate) fn of_plugin(game: PluginGame, look: Look) -> AnyRules {
        AnyRules { rules: Either::Plugin(game), look, grid: OnceLock::new() }
    }

    /// The engine, unless a plugin supplies the whole game.
    #[doc(hidden)]
    pub fn engine(&self) -> Option<&Engine> {
        if let Either::Engine(engine) = &self.rules { Some(engine) } else { None }
    }

    /// These rules as a grid. `None` if a plugin supplies the whole game, if the ruleset says
    /// more than a [`Spec`](grid::Spec) can, or if a house rule adds moves.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.get_or_init(|| Grid::of(self.engine()?)).as_ref()
    }
}

/// Evaluates one expression with whichever rules these are, and their own kind of position.
macro_rules! with_either {
    ($any:expr, |$rules:ident| $body:expr) => {
        match &$any.rules {
            Either::Engine($rules) => $body,
            Either::Plugin($rules) => $body,
        }
    };
    ($any:expr, $inner:expr, |$rules:ident, $position:ident| $body:expr) => {
        match (&$any.rules, $inner) {
            (Either::Engine($rules), Either::Engine($position)) => $body,
            (Either::Plugin($rules), Either::Plugin($position)) => $body,
            _ => unreachable!("a position belongs to the rules that made it"),
        }
    };
}

impl Rules for AnyRules {
    type Position = AnyPosition;

    fn seats(&self) -> usize {
        with_either!(self, |rules| rules.seats())
    }

    fn start(&self) -> Result<AnyPosition, Fault> {
        Ok(AnyPosition(match &self.rules {
            Either::Engine(engine) => Either::Engine(engine.start()?),
            Either::Plugin(plugin) => Either::Plugin(plugin.start()?),
        }))
    }

    fn status(&self, position: &AnyPosition) -> Status {
        with_either!(self, &position.0, |rules, position| rules.status(position))
    }

    fn moves(&self, position: &AnyPosition, moves: &mut Vec<Move>) {
        with_either!(self, &position.0, |rules, position| rules.moves(position, moves));
    }

    fn play(&self, position: &mut AnyPosition, played: Move) -> Result<(), Fault> {
        with_either!(self, &mut position.0, |rules, position| rules.play(position, played))
    }

    fn parse(&self, position: &AnyPosition, text: &str) -> Result<Move, MoveError> {
        with_either!(self, &position.0, |rules, position| rules.parse(position, text))
    }

    fn offer(&self, position: &AnyPosition, legal: Move) -> Result<Offer, Fault> {
        with_either!(self, &position.0, |rules, position| rules.offer(position, legal))
    }

    fn view(&self, position: &AnyPosition, last: Option<Move>) -> Result<View, Fault> {
        with_either!(self, &position.0, |rules, position| rules.view(position, last))
    }

    fn side(&self, position: &AnyPosition, seat: Seat) -> String {
        with_either!(self, &position.0, |rules, position| rules.side(position, seat))
    }

    fn can_repeat(&self) -> bool {
        with_either!(self, |rules| rules.can_repeat())
    }

    fn move_cap(&self) -> u32 {
        with_either!(self, |rules| rules.move_cap())
    }

    fn lists_every_move(&self) -> bool {
        with_either!(self, |rules| rules.lists_every_move())
    }

    fn key(&self, position: &AnyPosition) -> u128 {
        with_either!(self, &position.0, |rules, position| rules.key(position))
    }

    fn has_chance(&self, position: &AnyPosition) -> bool {
        with_either!(self, &position.0, |rules, position| rules.has_chance(position))
    }

    fn is_roll_next(&self, position: &AnyPosition) -> bool {
        with_either!(self, &position.0, |rules, position| rules.is_roll_next(position))
    }

    fn odds(&self, position: &AnyPosition) -> Vec<u32> {
        with_either!(self, &position.0, |rules, position| rules.odds(position))
    }

    fn has_secrets(&self) -> bool {
        with_either!(self, |rules| rules.has_secrets())
    }

    fn known_to(&self, position: &AnyPosition, viewer: Option<Seat>) -> Result<AnyPosition, Fault> {
        let mut known = position.clone();
        with_either!(self, &mut known.0, |rules, known| *known = rules.known_to(known, viewer)?);
        Ok(known)
    }

    fn imagine(&self, known: &AnyPosition, random: &mut Rng) -> Option<AnyPosition> {
        let (engine, known) = self.as_engine(known)?;
        engine.imagine(known, random).map(AnyPosition::from)
    }

    fn secrecy(&self, position: &AnyPosition, legal: Move) -> Result<Secrecy, Fault> {
        with_either!(self, &position.0, |rules, position| rules.secrecy(position, legal))
    }

    fn announce(&self, position: &AnyPosition, legal: Move) -> Result<Option<Announcement>, Fault> {
        with_either!(self, &position.0, |rules, position| rules.announce(position, legal))
    }

    fn playouts(&self, position: &AnyPosition, games: u32, random: &mut Rng) -> Result<Tally, Fault> {
        with_either!(self, &position.0, |rules, position| rules.playouts(position, games, random))
    }

    fn as_grid<'a>(&'a self, position: &'a AnyPosition) -> Option<(&'a Grid, &'a grid::Position)> {
        let (_, position) = self.as_engine(position)?;
        Some((self.grid()?, position))
    }

    fn as_engine<'a>(&'a self, position: &'a AnyPosition) -> Option<(&'a Engine, &'a engine::Position)> {
        with_either!(self, &position.0, |rules, position| rules.as_engine(position))
    }

    fn playouts_in_time(
        &self,
        position: &AnyPosition,
        games: u32,
        random: &mut Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        with_either!(self, &position.0, |rules, position| rules
            .playouts_in_time(position, games, random, has_time))
    }

    fn move_name(&self, position: &AnyPosition, legal: Move) -> Result<String, Fault> {
        with_either!(self, &position.0, |rules, position| rules.move_name(position, legal))
    }

    fn listing(&self, position: &AnyPosition) -> Result<Listing, Fault> {
        with_either!(self, &position.0, |rules, position| rules.listing(position))
    }

    fn picture(&self, position: &AnyPosition, last: Option<Move>) -> Result<Picture, Fault> {
        let picture = with_either!(self, &position.0, |rules, position| rules.picture(position, last))?;
        Ok(Picture { look: self.look, ..picture })
    }

    fn picture_after(
        &self,
        before: &AnyPosition,
        last: Move,
        position: &AnyPosition,
    ) -> Result<Picture, Fault> {
        let (Either::Plugin(plugin), Either::Plugin(before), Either::Plugin(after)) =
            (&self.rules, &before.0, &position.0)
        else {
            return self.picture(position, Some(last));
        };
        Ok(Picture { look: self.look, ..plugin.picture_after(before, last, after)? })
    }

    fn numbers(&self, position: &AnyPosition, numbers: &mut Vec<u64>) {
        with_either!(self, &position.0, |rules, position| rules.numbers(position, numbers));
    }

    fn heap_bytes(&self, position: &AnyPosition) -> usize {
        with_either!(self, &position.0, |rules, position| rules.heap_bytes(position))
    }
}
