//! A whole game supplied by a plugin.

mod picture;
pub(super) mod uncertain;
mod view;
pub(super) mod wire;

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use fastrand::Rng;
use noughts_core::listing::Listing;
use noughts_core::picture::{Announcement, Picture};
use noughts_core::text::excerpt;
use noughts_core::{
    Fault, MAX_SEATS, Mark, Move, MoveError, Offer, Rules, Seat, Secrecy, Status, Tally, View,
    playouts_move_by_move_in_time,
};
use serde_json::json;

use self::picture::Surface;
pub(super) use self::picture::{LastBoard, SentPicture};
use self::uncertain::{ChanceExports, SecretsExports};
pub(super) use self::view::{Players, read_view};
use super::code::{Code, Interface};
use super::instance::{Function, Instance};
use super::loaded::Chosen;
use super::pool::{Exports, Pool};
use super::reply::{self, Configured, Words};
use crate::error::Error;

const MOVE_CAP: u32 = 2000;
const LARGEST_BATCH: u32 = 4096;
/// Describing all the moves of one position may use the fuel of this many calls.
const CALLS_A_LISTING: u64 = 5;

type State = Arc<[u8]>;
/// The state, the last move, and the state before that.
type ToDraw = (State, Option<u64>, Option<State>);

struct GameExports {
    start: Function<(), wire::Position>,
    play: Function<(State, u64), wire::Position>,
    describe: Function<(State, u64), wire::Offer>,
    parse: Function<(State, String), Result<u64, String>>,
    view: Function<(State, Option<u64>), String>,
    picture: Option<Function<ToDraw, String>>,
    play_out: Option<Function<(State, u32, u32, u64), wire::Tally>>,
    chance: Option<ChanceExports>,
    secrets: Option<SecretsExports>,
}

impl Exports for GameExports {
    fn look_up(instance: &mut Instance, code: &Code) -> Result<Self, Fault> {
        Ok(GameExports {
            start: instance.function(code, Interface::GAME, "start")?,
            play: instance.function(code, Interface::GAME, "play")?,
            describe: instance.function(code, Interface::GAME, "describe")?,
            parse: instance.function(code, Interface::GAME, "parse")?,
            view: instance.function(code, Interface::GAME, "view")?,
            picture: code
                .exports(Interface::PICTURES)
                .then(|| instance.function(code, Interface::PICTURES, "picture"))
                .transpose()?,
            play_out: code
                .exports(Interface::PLAYOUTS)
                .then(|| instance.function(code, Interface::PLAYOUTS, "play-out"))
                .transpose()?,
            chance: ChanceExports::look_up(instance, code)?,
            secrets: SecretsExports::look_up(instance, code)?,
        })
    }
}

/// A plugin's state, with what it said about it.
#[derive(Clone, Debug)]
pub(crate) struct PluginPosition {
    state: State,
    status: Status,
    moves: Arc<[u64]>,
    /// The weight of each move, if they are the outcomes of a roll.
    odds: Option<Arc<[u32]>>,
}

impl PartialEq for PluginPosition {
    fn eq(&self, other: &Self) -> bool {
        (&self.state, self.status) == (&other.state, other.status)
    }
}

impl Eq for PluginPosition {}

impl Hash for PluginPosition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, self.status).hash(hasher);
    }
}

pub(crate) struct PluginGame {
    pool: Pool<GameExports>,
    pub(crate) words: Words,
    sides: Vec<String>,
    can_repeat: bool,
    has_chance: bool,
    has_secrets: bool,
    first: Mark,
    last_board: LastBoard,
    /// How many random games fit in one call's fuel, going by the last batch. 0 if none does.
    batch: AtomicU32,
}

impl PluginGame {
    /// `marks` are the seats' marks, in order.
    pub(crate) fn new(chosen: &Chosen, marks: [Mark; MAX_SEATS]) -> Result<PluginGame, Error> {
        let (pool, reply) = Pool::new(chosen, json!({ "marks": marks }), None)?;
        let code = pool.code();
        let read = || {
            let Configured { rules, easy, sides, can_repeat } = code.read_json("configure", &reply)?;
            reply::require((2..=MAX_SEATS).contains(&sides.len()), || {
                format!("`sides` must name 2 to {MAX_SEATS} seats")
            })?;
            let sides = sides.iter().map(|side| reply::label(side)).collect::<Result<_, _>>()?;
            Ok((Words::read(&rules, &easy)?, sides, can_repeat))
        };
        let (words, sides, can_repeat) = read().map_err(|cause: String| code.fault("configure", &cause))?;
        let has_chance = code.exports(Interface::CHANCE);
        let has_secrets = code.exports(Interface::SECRETS);
        // A plugin's own random games would take every outcome to be as likely as any other.
        let batch = AtomicU32::new((code.exports(Interface::PLAYOUTS) && !has_chance).into());
        Ok(PluginGame {
            pool,
            words,
            sides,
            can_repeat,
            has_chance,
            has_secrets,
            first: marks[0],
            last_board: LastBoard::default(),
            batch,
        })
    }

    fn players(&self) -> Players {
        Players { seats: self.seats(), first: self.first }
    }

    fn read_position(&self, call: &str, position: wire::Position) -> Result<PluginPosition, Fault> {
        wire::read_position(position, self.seats()).map_err(|cause| self.pool.code().fault(call, &cause))
    }

    /// `None` if the plugin has only a view.
    fn own_picture(
        &self,
        position: &PluginPosition,
        last: Option<Move>,
        before: Option<&PluginPosition>,
    ) -> Result<Option<(Picture, Surface)>, Fault> {
        let code = self.pool.code();
        let arguments =
            (position.state.clone(), last.map(|last| last.0), before.map(|before| before.state.clone()));
        let json = self.pool.with(|instance, exports| {
            exports.picture.as_ref().map(|picture| instance.call(code, picture, arguments)).transpose()
        })?;
        let read = |json: String| {
            code.read_json::<SentPicture>("picture", &json)?.read(self.players(), &self.last_board)
        };
        json.map(read).transpose().map_err(|cause| code.fault("picture", &cause))
    }

    fn draw(
        &self,
        position: &PluginPosition,
        last: Option<Move>,
        before: Option<&PluginPosition>,
    ) -> Result<Picture, Fault> {
        match self.own_picture(position, last, before)? {
            Some((picture, _)) => Ok(picture),
            None => Ok(Picture::from_view(&self.view(position, last)?)),
        }
    }

    /// A move's offer, and the fuel that it took.
    fn describe(&self, state: &State, legal: Move) -> Result<(Offer, u64), Fault> {
        let code = self.pool.code();
        let (offer, fuel) = self.pool.with(|instance, exports| {
            let offer = instance.call(code, &exports.describe, (state.clone(), legal.0))?;
            Ok((offer, instance.fuel_used))
        })?;
        Ok((wire::read_offer(offer).map_err(|cause| code.fault("describe", &cause))?, fuel))
    }

    /// Plays one batch inside the plugin. `None` if that is too much for one call.
    fn play_batch(&self, position: &PluginPosition, games: u32, seed: u64) -> Result<Option<Tally>, Fault> {
        let code = self.pool.code();
        let mut exhausted = false;
        let reply = self.pool.with(|instance, exports| {
            let Some(play_out) = &exports.play_out else { return Ok(None) };
            let tally = instance.call(code, play_out, (position.state.clone(), games, MOVE_CAP, seed));
            exhausted = instance.exhausted;
            // Aim for a fiftieth of the limit, since games vary in length.
            let fitting = code.options.fuel / 50 / (instance.fuel_used / u64::from(games)).max(1);
            self.batch.store(fitting.clamp(1, LARGEST_BATCH.into()) as u32, Ordering::Relaxed);
            tally.map(Some)
        });
        if exhausted {
            self.batch.store(0, Ordering::Relaxed);
            return Ok(None);
        }
        let tally = reply?.map(|reply| wire::read_tally(reply, games, self.seats()));
        tally.transpose().map_err(|cause| code.fault("play-out", &cause))
    }
}

impl Rules for PluginGame {
    type Position = PluginPosition;

    fn seats(&self) -> usize {
        self.sides.len()
    }

    fn start(&self) -> Result<PluginPosition, Fault> {
        let start = self.pool.with(|instance, exports| {
            self.read_position("start", instance.call(self.pool.code(), &exports.start, ())?)
        })?;
        self.with_odds(start)
    }

    fn status(&self, position: &PluginPosition) -> Status {
        position.status
    }

    fn moves(&self, position: &PluginPosition, moves: &mut Vec<Move>) {
        moves.clear();
        moves.extend(position.moves.iter().copied().map(Move));
    }

    fn play(&self, position: &mut PluginPosition, played: Move) -> Result<(), Fault> {
        let arguments = (position.state.clone(), played.0);
        let next = self.pool.with(|instance, exports| {
            self.read_position("play", instance.call(self.pool.code(), &exports.play, arguments)?)
        })?;
        *position = self.with_odds(next)?;
        Ok(())
    }

    fn parse(&self, position: &PluginPosition, text: &str) -> Result<Move, MoveError> {
        let code = self.pool.code();
        let arguments = (self.state_for_moves(position)?, excerpt(text));
        match self.pool.with(|instance, exports| instance.call(code, &exports.parse, arguments))? {
            Ok(number) if position.moves.contains(&number) => Ok(Move(number)),
            Ok(_) => Err(code
                .fault("parse", &format!("it accepts `{}`, a move that it does not list", excerpt(text)))
                .into()),
            Err(reason) => Err(MoveError::Illegal(
                reply::sentence(&reason).map_err(|cause| code.fault("parse", &cause))?,
            )),
        }
    }

    fn offer(&self, position: &PluginPosition, legal: Move) -> Result<Offer, Fault> {
        Ok(self.describe(&self.state_for_moves(position)?, legal)?.0)
    }

    fn listing(&self, position: &PluginPosition) -> Result<Listing, Fault> {
        // Fuel, unlike a clock, cuts a listing at the same move on every machine.
        let mut fuel_left = self.pool.code().options.fuel.saturating_mul(CALLS_A_LISTING);
        let state = self.state_for_moves(position)?;
        Listing::of(self, position, |legal| {
            if fuel_left == 0 {
                return Ok(None);
            }
            let (offer, fuel) = self.describe(&state, legal)?;
            fuel_left = fuel_left.saturating_sub(fuel);
            Ok(Some(offer))
        })
    }

    fn view(&self, position: &PluginPosition, last: Option<Move>) -> Result<View, Fault> {
        if let Some((picture, surface)) = self.own_picture(position, last, None)? {
            return surface.view_of(picture);
        }
        let code = self.pool.code();
        let arguments = (position.state.clone(), last.map(|last| last.0));
        let json = self.pool.with(|instance, exports| instance.call(code, &exports.view, arguments))?;
        let view = code.read_json("view", &json).and_then(|view| read_view(view, self.players()));
        view.map_err(|cause| code.fault("view", &cause))
    }

    fn picture(&self, position: &PluginPosition, last: Option<Move>) -> Result<Picture, Fault> {
        self.draw(position, last, None)
    }

    fn picture_after(
        &self,
        before: &PluginPosition,
        last: Move,
        position: &PluginPosition,
    ) -> Result<Picture, Fault> {
        self.draw(position, Some(last), Some(before))
    }

    fn side(&self, _position: &PluginPosition, seat: Seat) -> String {
        self.sides[seat.index()].clone()
    }

    fn can_repeat(&self) -> bool {
        self.can_repeat
    }

    fn move_cap(&self) -> u32 {
        MOVE_CAP
    }

    fn has_chance(&self, _position: &PluginPosition) -> bool {
        self.has_chance
    }

    fn is_roll_next(&self, position: &PluginPosition) -> bool {
        position.odds.is_some()
    }

    fn odds(&self, position: &PluginPosition) -> Vec<u32> {
        position.odds.as_deref().unwrap_or_default().into()
    }

    fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    fn known_to(&self, position: &PluginPosition, viewer: Option<Seat>) -> Result<PluginPosition, Fault> {
        let mut known = PluginPosition { state: self.known_state(position, viewer)?, ..position.clone() };
        let is_viewers_choice = position.odds.is_none() && position.status.turn() == viewer;
        if self.has_secrets && !is_viewers_choice {
            // The moves of a roll, or of another seat, can tell what is hidden.
            known.moves = Arc::default();
            known.odds = None;
        }
        Ok(known)
    }

    fn secrecy(&self, position: &PluginPosition, legal: Move) -> Result<Secrecy, Fault> {
        self.secrecy_of(position, legal)
    }

    fn announce(&self, position: &PluginPosition, legal: Move) -> Result<Option<Announcement>, Fault> {
        position.odds.as_ref().map(|_| self.announce_roll(position, legal)).transpose()
    }

    fn playouts(&self, position: &PluginPosition, games: u32, random: &mut Rng) -> Result<Tally, Fault> {
        Ok(self.playouts_in_time(position, games, random, &mut || true)?.unwrap_or_default())
    }

    fn playouts_in_time(
        &self,
        position: &PluginPosition,
        mut games: u32,
        random: &mut Rng,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Tally>, Fault> {
        let mut tally = Tally::default();
        while let batch @ 1.. = games.min(self.batch.load(Ordering::Relaxed)) {
            if !has_time() {
                return Ok(None);
            }
            let Some(played) = self.play_batch(position, batch, random.u64(..))? else { break };
            tally += played;
            games -= batch;
        }
        let Some(rest) = playouts_move_by_move_in_time(self, position, games, MOVE_CAP, random, has_time)?
        else {
            return Ok(None);
        };
        tally += rest;
        Ok(Some(tally))
    }

    /// The SDK writes a number in as many bytes as it needs, seven bits to each and the lowest
    /// first. Read so, each field keeps its place. Text comes out as a number for each letter.
    fn numbers(&self, position: &PluginPosition, numbers: &mut Vec<u64>) {
        let from_bytes =
            |bytes: &[u8]| bytes.iter().rfold(0, |high, byte| high << 7 | u64::from(byte & 0x7f));
        numbers.extend(position.state.split_inclusive(|&byte| byte < 0x80).map(from_bytes));
    }

    fn heap_bytes(&self, position: &PluginPosition) -> usize {
        position.state.len() + size_of_val(&*position.moves)
    }
}
