//! The optional interfaces `chance` and `secrets`, and the checks on their replies.

use noughts_core::picture::Announcement;
use noughts_core::text::excerpt;
use noughts_core::{Fault, Move, Rules, Seat, Seats, Secrecy, Status};
use serde::{Deserialize, Serialize};
use wasmtime::component::{ComponentType, Lift};

use super::{PluginGame, PluginPosition, State};
use crate::plugin::code::{Code, Interface};
use crate::plugin::instance::{Function, Instance};
use crate::plugin::reply::{self, read_seat, read_state, require};

const HEAVIEST: u32 = 1_000_000;

pub(super) struct ChanceExports {
    odds: Function<(State,), Vec<u32>>,
    tell: Function<(State, u64), String>,
}

pub(super) struct SecretsExports {
    known: Function<(State, Option<u8>), Vec<u8>>,
    secrecy: Function<(State, u64), Option<Secret>>,
}

#[derive(ComponentType, Lift, Serialize, Deserialize)]
#[cfg_attr(feature = "fuzzing", derive(arbitrary::Arbitrary))]
#[component(record)]
pub(in crate::plugin) struct Secret {
    witnesses: Vec<u8>,
    noticed: bool,
}

impl ChanceExports {
    pub(super) fn look_up(instance: &mut Instance, code: &Code) -> Result<Option<Self>, Fault> {
        if !code.exports(Interface::CHANCE) {
            return Ok(None);
        }
        Ok(Some(ChanceExports {
            odds: instance.function(code, Interface::CHANCE, "odds")?,
            tell: instance.function(code, Interface::CHANCE, "tell")?,
        }))
    }
}

impl SecretsExports {
    pub(super) fn look_up(instance: &mut Instance, code: &Code) -> Result<Option<Self>, Fault> {
        if !code.exports(Interface::SECRETS) {
            return Ok(None);
        }
        Ok(Some(SecretsExports {
            known: instance.function(code, Interface::SECRETS, "known")?,
            secrecy: instance.function(code, Interface::SECRETS, "secrecy")?,
        }))
    }
}

impl PluginGame {
    /// The position, with the weights of its moves if they are a roll's outcomes.
    pub(super) fn with_odds(&self, position: PluginPosition) -> Result<PluginPosition, Fault> {
        if !self.has_chance || position.status.turn().is_none() {
            return Ok(position);
        }
        let code = self.pool.code();
        let odds = self.pool.with(|instance, exports| match &exports.chance {
            Some(chance) => instance.call(code, &chance.odds, (position.state.clone(),)),
            None => Ok(Vec::new()),
        })?;
        check_odds(&odds, position.moves.len()).map_err(|cause| code.fault("odds", &cause))?;
        Ok(PluginPosition { odds: (!odds.is_empty()).then(|| odds.into()), ..position })
    }

    pub(super) fn announce_roll(
        &self,
        position: &PluginPosition,
        outcome: Move,
    ) -> Result<Announcement, Fault> {
        let code = self.pool.code();
        let told = self.pool.with(|instance, exports| match &exports.chance {
            Some(chance) => instance.call(code, &chance.tell, (position.state.clone(), outcome.0)),
            None => Ok(String::new()),
        })?;
        let name = self.move_name(position, outcome)?;
        let face = name.rsplit('=').next().unwrap_or_default();
        let text = match told.is_empty() {
            true => format!("The roll is {face}."),
            false => reply::sentence(&told).map_err(|cause| code.fault("tell", &cause))?,
        };
        Ok(Announcement::of_die(text, face.into()))
    }

    /// The state as a seat, or a spectator, knows it.
    pub(super) fn known_state(
        &self,
        position: &PluginPosition,
        viewer: Option<Seat>,
    ) -> Result<State, Fault> {
        if !self.has_secrets || position.status.turn().is_none() {
            return Ok(position.state.clone());
        }
        let code = self.pool.code();
        let arguments = (position.state.clone(), viewer.map(|seat| seat.index() as u8 + 1));
        let state = self.pool.with(|instance, exports| match &exports.secrets {
            Some(secrets) => instance.call(code, &secrets.known, arguments),
            None => Ok(position.state.to_vec()),
        })?;
        Ok(read_state(state).map_err(|cause| code.fault("known", &cause))?.into())
    }

    /// The state in which moves are named and read. For a seat's, that is only what the seat knows.
    pub(super) fn state_for_moves(&self, position: &PluginPosition) -> Result<State, Fault> {
        match position.status {
            Status::Turn(mover) if position.odds.is_none() => self.known_state(position, Some(mover)),
            _ => Ok(position.state.clone()),
        }
    }

    pub(super) fn secrecy_of(&self, position: &PluginPosition, legal: Move) -> Result<Secrecy, Fault> {
        if !self.has_secrets {
            return Ok(Secrecy::Open);
        }
        let code = self.pool.code();
        let secret = self.pool.with(|instance, exports| match &exports.secrets {
            Some(secrets) => instance.call(code, &secrets.secrecy, (position.state.clone(), legal.0)),
            None => Ok(None),
        })?;
        let Some(secret) = secret else { return Ok(Secrecy::Open) };
        let chooser = position.status.turn().filter(|_| position.odds.is_none());
        read_secret(&secret, chooser, self.seats()).map_err(|cause| code.fault("secrecy", &cause))
    }
}

pub(in crate::plugin) fn check_odds(odds: &[u32], moves: usize) -> Result<(), String> {
    require(odds.is_empty() || odds.len() == moves, || {
        format!(
            "it gives {} weights for {moves} outcomes; give one for each, or none if a seat chooses",
            odds.len()
        )
    })?;
    match odds.iter().find(|weight| !(1..=HEAVIEST).contains(weight)) {
        Some(weight) => {
            Err(format!("it gives the weight {}; use 1 to {HEAVIEST}", excerpt(&weight.to_string())))
        }
        None => Ok(()),
    }
}

/// `chooser` makes the move, unless it is a roll.
pub(in crate::plugin) fn read_secret(
    secret: &Secret,
    chooser: Option<Seat>,
    seats: usize,
) -> Result<Secrecy, String> {
    let named = secret.witnesses.iter().map(|&seat| read_seat(seat, seats));
    let witnesses: Seats = named.chain(chooser.map(Ok)).collect::<Result<_, _>>()?;
    if secret.noticed {
        return Ok(Secrecy::SeenBy(witnesses));
    }
    require(chooser.map(Seats::only) == Some(witnesses), || {
        "only a seat's own move can go unnoticed, and it can have no other witness".into()
    })?;
    Ok(Secrecy::Unnoticed)
}
