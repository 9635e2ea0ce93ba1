//! The types of the `game` and `playouts` interfaces, and the checks on them.

use noughts_core::text::excerpt;
use serde::{Deserialize, Serialize};
use wasmtime::component::{ComponentType, Lift};

use super::PluginPosition;
use crate::plugin::reply::{self, LONGEST_LABEL, read_seat, read_state, require};

const MOST_MOVES: usize = 50_000;
const MOST_GESTURES: usize = 200;
const MOST_PICKS: usize = 8;

#[derive(ComponentType, Lift, Serialize, Deserialize)]
#[cfg_attr(feature = "fuzzing", derive(arbitrary::Arbitrary))]
#[component(variant)]
#[serde(tag = "tag", content = "val", rename_all = "lowercase")]
pub(in crate::plugin) enum Status {
    #[component(name = "turn")]
    Turn(u8),
    #[component(name = "over")]
    Over(Vec<u8>),
}

#[derive(ComponentType, Lift, Serialize, Deserialize)]
#[cfg_attr(feature = "fuzzing", derive(arbitrary::Arbitrary))]
#[component(record)]
pub(in crate::plugin) struct Position {
    state: Vec<u8>,
    status: Status,
    moves: Vec<u64>,
}

#[derive(ComponentType, Lift, Serialize, Deserialize)]
#[cfg_attr(feature = "fuzzing", derive(arbitrary::Arbitrary))]
#[component(variant)]
#[serde(tag = "tag", content = "val", rename_all = "lowercase")]
pub(in crate::plugin) enum Pick {
    #[component(name = "cell")]
    Cell(String),
    #[component(name = "choice")]
    Choice(String),
}

#[derive(ComponentType, Lift, Serialize, Deserialize)]
#[cfg_attr(feature = "fuzzing", derive(arbitrary::Arbitrary))]
#[component(record)]
pub(in crate::plugin) struct Offer {
    name: String,
    gestures: Vec<Vec<Pick>>,
}

#[derive(ComponentType, Lift, Serialize, Deserialize)]
#[cfg_attr(feature = "fuzzing", derive(arbitrary::Arbitrary))]
#[component(record)]
pub(in crate::plugin) struct Tally {
    wins: Vec<u32>,
    draws: u32,
    unfinished: u32,
}

pub(in crate::plugin) fn read_position(position: Position, seats: usize) -> Result<PluginPosition, String> {
    let status = match position.status {
        Status::Turn(seat) => noughts_core::Status::Turn(read_seat(seat, seats)?),
        Status::Over(winners) => noughts_core::Status::Over(
            winners.iter().map(|&seat| read_seat(seat, seats)).collect::<Result<_, _>>()?,
        ),
    };
    match (status.turn(), position.moves.len()) {
        (Some(_), 0) => Err("it lists no moves in an unfinished game".into()),
        (None, 1..) => Err("it lists moves in a finished game".into()),
        (_, count) if count > MOST_MOVES => {
            Err(format!("it lists {count} moves, and the limit is {MOST_MOVES}"))
        }
        _ => Ok(PluginPosition {
            state: read_state(position.state)?.into(),
            status,
            moves: position.moves.into(),
            odds: None,
        }),
    }
}

/// The tally of `games` games for `seats`.
pub(in crate::plugin) fn read_tally(
    reply: Tally,
    games: u32,
    seats: usize,
) -> Result<noughts_core::Tally, String> {
    let mut tally = noughts_core::Tally {
        draws: reply.draws.into(),
        unfinished: reply.unfinished.into(),
        ..Default::default()
    };
    for (wins, &reported) in tally.wins.iter_mut().zip(&reply.wins).take(seats) {
        *wins = reported.into();
    }
    let decided = u64::from(games).checked_sub(tally.draws + tally.unfinished);
    let adds_up =
        |decided| tally.wins.iter().sum::<u64>() >= decided && tally.wins.iter().all(|&wins| wins <= decided);
    require(decided.is_some_and(adds_up), || format!("its tally does not add up to {games} games"))?;
    Ok(tally)
}

pub(in crate::plugin) fn read_offer(offer: Offer) -> Result<noughts_core::Offer, String> {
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
    let pick = |pick: &Pick| match pick {
        Pick::Cell(name) => reply::label(name).map(noughts_core::Pick::Cell),
        Pick::Choice(label) => reply::label(label).map(noughts_core::Pick::Choice),
    };
    let gestures =
        offer.gestures.iter().map(|picks| picks.iter().map(pick).collect()).collect::<Result<_, _>>()?;
    Ok(noughts_core::Offer { name, gestures })
}
