//! A whole game supplied by a plugin.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use fastrand::Rng;
use noughts_core::listing::Listing;
use noughts_core::text::excerpt;
use noughts_core::{
    Fault, MAX_SEATS, Mark, Move, MoveError, Offer, Pick, Rules, Seat, Status, Tally, View,
    playouts_move_by_move_in_time,
};
use serde_json::json;

use super::instance::{Code, Function, Instance};
use super::loaded::Chosen;
use super::pool::{Exports, Pool};
use super::reply::{self, LONGEST_LABEL, Words, read_seat, read_state, read_view, require};
use crate::error::Error;

const MOVE_CAP: u32 = 2000;
const MOST_MOVES: usize = 50_000;
const MOST_GESTURES: usize = 200;
const MOST_PICKS: usize = 8;
const LARGEST_BATCH: u32 = 4096;
/// Describing all the moves of one position may use the fuel of this many calls.
const CALLS_A_LISTING: u64 = 5;

/// The types of the `game` and `playouts` interfaces.
mod wire {
    use wasmtime::component::{ComponentType, Lift};

    #[derive(ComponentType, Lift)]
    #[component(variant)]
    pub(super) enum Status {
        #[component(name = "turn")]
        Turn(u8),
        #[component(name = "over")]
        Over(Vec<u8>),
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Position {
        pub(super) state: Vec<u8>,
        pub(super) status: Status,
        pub(super) moves: Vec<u64>,
    }

    #[derive(ComponentType, Lift)]
    #[component(variant)]
    pub(super) enum Pick {
        #[component(name = "cell")]
        Cell(String),
        #[component(name = "choice")]
        Choice(String),
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Offer {
        pub(super) name: String,
        pub(super) gestures: Vec<Vec<Pick>>,
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Tally {
        pub(super) wins: Vec<u32>,
        pub(super) draws: u32,
        pub(super) unfinished: u32,
    }
}

type State = Arc<[u8]>;
type Call<P, R> = Function<P, (R,)>;

struct GameExports {
    start: Call<(), wire::Position>,
    play: Call<(State, u64), wire::Position>,
    describe: Call<(State, u64), wire::Offer>,
    parse: Call<(State, String), Result<u64, String>>,
    view: Call<(State, Option<u64>), String>,
    play_out: Option<Call<(State, u32, u32, u64), wire::Tally>>,
}

impl Exports for GameExports {
    fn look_up(instance: &mut Instance, code: &Code) -> Result<Self, Fault> {
        Ok(GameExports {
            start: instance.function(code, "game", "start")?,
            play: instance.function(code, "game", "play")?,
            describe: instance.function(code, "game", "describe")?,
            parse: instance.function(code, "game", "parse")?,
            view: instance.function(code, "game", "view")?,
            play_out: code
                .exports("playouts")
                .then(|| instance.function(code, "playouts", "play-out"))
                .transpose()?,
        })
    }
}

/// A plugin's state, with what it said about it.
#[derive(Clone, Debug)]
pub(crate) struct PluginPosition {
    state: State,
    status: Status,
    moves: Arc<[u64]>,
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
    first: Mark,
    /// How many random games fit in one call's fuel, going by the last batch. 0 if none does.
    batch: AtomicU32,
}

impl PluginGame {
    /// `marks` are the seats' marks, in order.
    pub(crate) fn new(chosen: &Chosen, marks: [Mark; MAX_SEATS]) -> Result<PluginGame, Error> {
        let (pool, words) = Pool::new(chosen, json!({ "marks": marks }))?;
        if !(2..=MAX_SEATS).contains(&words.sides.len()) {
            return Err(pool
                .code()
                .fault("configure", &format!("`sides` must name 2 to {MAX_SEATS} seats"))
                .into());
        }
        let batch = AtomicU32::new(pool.code().exports("playouts").into());
        Ok(PluginGame { pool, words, first: marks[0], batch })
    }

    fn read_position(&self, call: &str, position: wire::Position) -> Result<PluginPosition, Fault> {
        let read = || {
            let status = match position.status {
                wire::Status::Turn(seat) => Status::Turn(read_seat(seat, self.seats())?),
                wire::Status::Over(winners) => Status::Over(
                    winners.iter().map(|&seat| read_seat(seat, self.seats())).collect::<Result<_, _>>()?,
                ),
            };
            match (status, position.moves.len()) {
                (Status::Turn(_), 0) => Err("it lists no moves in an unfinished game".into()),
                (Status::Over(_), 1..) => Err("it lists moves in a finished game".into()),
                (_, count) if count > MOST_MOVES => {
                    Err(format!("it lists {count} moves, and the limit is {MOST_MOVES}"))
                }
                _ => Ok(PluginPosition {
                    state: read_state(position.state)?.into(),
                    status,
                    moves: position.moves.into(),
                }),
            }
        };
        read().map_err(|cause: String| self.pool.code().fault(call, &cause))
    }

    /// A move's offer, and the fuel that it took.
    fn describe(&self, position: &PluginPosition, legal: Move) -> Result<(Offer, u64), Fault> {
        let code = self.pool.code();
        let (offer, fuel) = self.pool.with(|instance, exports| {
            let offer = instance.call(code, &exports.describe, (position.state.clone(), legal.0))?;
            Ok((offer, instance.fuel_used))
        })?;
        Ok((read_offer(offer).map_err(|cause| code.fault("describe", &cause))?, fuel))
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
        let Some(reply) = reply? else { return Ok(None) };
        let mut tally =
            Tally { draws: reply.draws.into(), unfinished: reply.unfinished.into(), ..Tally::default() };
        tally
            .wins
            .iter_mut()
            .zip(&reply.wins)
            .take(self.seats())
            .for_each(|(wins, &reported)| *wins = reported.into());
        let decided = u64::from(games).checked_sub(tally.draws + tally.unfinished);
        match decided.filter(|&decided| {
            tally.wins.iter().sum::<u64>() >= decided && tally.wins.iter().all(|&wins| wins <= decided)
        }) {
            Some(_) => Ok(Some(tally)),
            None => Err(code.fault("play-out", &format!("its tally does not add up to {games} games"))),
        }
    }
}

impl Rules for PluginGame {
    type Position = PluginPosition;

    fn seats(&self) -> usize {
        self.words.sides.len()
    }

    fn start(&self) -> Result<PluginPosition, Fault> {
        self.pool.with(|instance, exports| {
            self.read_position("start", instance.call(self.pool.code(), &exports.start, ())?)
        })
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
        *position = self.pool.with(|instance, exports| {
            self.read_position("play", instance.call(self.pool.code(), &exports.play, arguments)?)
        })?;
        Ok(())
    }

    fn parse(&self, position: &PluginPosition, text: &str) -> Result<Move, MoveError> {
        let code = self.pool.code();
        let arguments = (position.state.clone(), excerpt(text));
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
        Ok(self.describe(position, legal)?.0)
    }

    fn listing(&self, position: &PluginPosition) -> Result<Listing, Fault> {
        // Fuel, unlike a clock, cuts a listing at the same move on every machine.
        let mut fuel_left = self.pool.code().options.fuel.saturating_mul(CALLS_A_LISTING);
        Listing::of(self, position, |legal| {
            if fuel_left == 0 {
                return Ok(None);
            }
            let (offer, fuel) = self.describe(position, legal)?;
            fuel_left = fuel_left.saturating_sub(fuel);
            Ok(Some(offer))
        })
    }

    fn view(&self, position: &PluginPosition, last: Option<Move>) -> Result<View, Fault> {
        let (code, arguments) = (self.pool.code(), (position.state.clone(), last.map(|last| last.0)));
        let json = self.pool.with(|instance, exports| instance.call(code, &exports.view, arguments))?;
        read_view(&json, self.seats(), self.first).map_err(|cause| code.fault("view", &cause))
    }

    fn side(&self, _position: &PluginPosition, seat: Seat) -> String {
        self.words.sides[seat.index()].clone()
    }

    fn can_repeat(&self) -> bool {
        self.words.can_repeat
    }

    fn move_cap(&self) -> u32 {
        MOVE_CAP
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

    fn heap_bytes(&self, position: &PluginPosition) -> usize {
        position.state.len() + size_of_val(&*position.moves)
    }
}

fn read_offer(offer: wire::Offer) -> Result<Offer, String> {
    let name = offer.name;
    let is_typable = !name.is_empty()
        && reply::label(&name).is_ok_and(|clean| clean == name)
        && !name.contains([' ', ',']);
    require(is_typable, || {
        format!(
            "`{}` cannot name a move: use 1 to {LONGEST_LABEL} plain characters, with no space or comma",
            excerpt(&name)
        )
    })?;
    let fits = offer.gestures.len() <= MOST_GESTURES
        && offer.gestures.iter().all(|picks| (1..=MOST_PICKS).contains(&picks.len()));
    require(fits, || {
        format!("a move may have up to {MOST_GESTURES} gestures, of 1 to {MOST_PICKS} picks each")
    })?;
    let pick = |pick: &wire::Pick| match pick {
        wire::Pick::Cell(name) => reply::label(name).map(Pick::Cell),
        wire::Pick::Choice(label) => reply::label(label).map(Pick::Choice),
    };
    let gestures =
        offer.gestures.iter().map(|picks| picks.iter().map(pick).collect()).collect::<Result<_, _>>()?;
    Ok(Offer { name, gestures })
}
