//! Before a game: taking places, and agreeing on the rules.

use std::sync::Arc;

use noughts_host::Variant;

use super::state::Chair;
use super::{Phase, Place, Table};
use crate::groups::tidy_name;
use crate::{Caller, Error};

impl Chair {
    /// A place as `caller` fills it.
    pub(super) fn filled(place: Place, caller: Caller) -> Result<Chair, Error> {
        Ok(match place {
            Place::Open | Place::Computer(_) => Chair::new(place, None),
            Place::Person(person) => Chair::new(place, Some(person)),
            Place::Guest(name) => {
                let guest = Place::Guest(tidy_name(&name, "A guest")?);
                Chair::new(guest, Some(caller.person().ok_or_else(host_is_no_player)?))
            }
        })
    }
}

fn host_is_no_player() -> Error {
    Error::Refused("The host's link is not a player. Join the group to play.".into())
}

impl Table {
    pub(super) fn sit(&mut self, caller: Caller, player: usize) -> Result<(), Error> {
        let place = Place::Person(caller.person().ok_or_else(host_is_no_player)?);
        let chair = self.chair(player)?;
        if chair.place != Place::Open {
            return Err(Error::Refused("That place is taken.".into()));
        }
        *chair = Chair::filled(place, caller)?;
        self.follow_seating()
    }

    pub(super) fn leave(&mut self, caller: Caller) -> Result<(), Error> {
        for player in self.players_of(caller)? {
            *self.chair(player)? = Chair::OPEN;
        }
        self.follow_seating()
    }

    pub(super) fn seat(&mut self, caller: Caller, player: usize, place: Place) -> Result<(), Error> {
        if !self.is_run_by(caller) {
            return Err(Error::Forbidden(
                "Only whoever opened the table, or the host, can seat people.".into(),
            ));
        }
        *self.chair(player)? = Chair::filled(place, caller)?;
        self.follow_seating()
    }

    pub(super) fn change_rules(
        &mut self,
        caller: Caller,
        load: impl FnOnce() -> Result<Arc<Variant>, Error>,
    ) -> Result<(), Error> {
        if !self.is_run_by(caller) {
            self.players_of(caller)?;
        }
        if self.phase() != Phase::Agreeing {
            self.require_phase(Phase::Over)?;
        }
        for chair in &mut self.state.chairs {
            chair.accepted = chair.level().is_some();
        }
        self.state.step += 1;
        self.sitting = self.state.new_series(load()?, &self.group)?;
        Ok(self.sitting.game().require_listable()?)
    }

    pub(super) fn accept(&mut self, caller: Caller, revision: &str) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        if revision != self.revision() {
            return Err(Error::Stale);
        }
        for player in players {
            self.state.chairs[player].accepted = true;
        }
        self.start_if_agreed();
        Ok(())
    }

    fn chair(&mut self, player: usize) -> Result<&mut Chair, Error> {
        self.require_phase(Phase::Agreeing)?;
        self.state.chairs.get_mut(player).ok_or_else(|| Error::Refused("The table has no such place.".into()))
    }

    fn follow_seating(&mut self) -> Result<(), Error> {
        self.sitting = self.state.new_series(self.sitting.variant().clone(), &self.group)?;
        self.start_if_agreed();
        Ok(())
    }

    fn start_if_agreed(&mut self) {
        if self.phase() == Phase::Agreeing && self.state.chairs.iter().all(|chair| chair.accepted) {
            self.sitting.as_match_mut().await_players();
            self.advance();
        }
    }
}
