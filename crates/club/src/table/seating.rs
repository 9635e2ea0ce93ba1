//! Before a game: taking places, and agreeing on the rules.

use std::sync::Arc;

use noughts_host::Variant;

use super::{Chair, Phase, Place, Table};
use crate::groups::tidy_name;
use crate::people::require_no_code;
use crate::{Caller, Error, Group, People};

impl Chair {
    /// A place as `caller` fills it. Only a computer needs no asking.
    pub(super) fn filled(place: Place, caller: Caller) -> Result<Chair, Error> {
        Ok(match place {
            Place::Open => Chair::OPEN,
            Place::Person(person) => Chair { place, by: Some(person), ..Chair::OPEN },
            Place::Computer(_) => Chair { place, accepted: true, ..Chair::OPEN },
            Place::Guest(name) => Chair {
                place: Place::Guest(tidy_name(&name, "A guest")?),
                by: Some(caller.person().ok_or_else(host_is_no_player)?),
                ..Chair::OPEN
            },
        })
    }
}

fn host_is_no_player() -> Error {
    Error::Refused("The host's link is not a player. Join the group to play.".into())
}

/// Refuses a table at which no game could count.
pub(super) fn check(chairs: &[Chair], people: &People, group: &Group) -> Result<(), Error> {
    for chair in chairs {
        if let Place::Guest(name) = &chair.place {
            group.club.read(|db| require_no_code(db, group.id, name))?;
        }
    }
    let seated: Vec<_> = chairs.iter().filter_map(Chair::person).collect();
    for (index, &id) in seated.iter().enumerate() {
        let person = people.get(id)?;
        if seated[..index].contains(&id) {
            return Err(Error::Refused(format!("{} already has a place at this table.", person.label)));
        }
    }
    if chairs.iter().all(|chair| chair.level().is_some()) {
        return Err(Error::Refused("A table needs a place for a person.".into()));
    }
    Ok(())
}

impl Table {
    pub(super) fn sit(&mut self, caller: Caller, player: usize) -> Result<(), Error> {
        let place = Place::Person(caller.person().ok_or_else(host_is_no_player)?);
        let chair = self.chair(player)?;
        if chair.place != Place::Open {
            return Err(Error::Refused("That place is taken.".into()));
        }
        *chair = Chair::filled(place, caller)?;
        self.lay_again()
    }

    pub(super) fn leave(&mut self, caller: Caller) -> Result<(), Error> {
        for player in self.players_of(caller)? {
            *self.chair(player)? = Chair::OPEN;
        }
        self.lay_again()
    }

    pub(super) fn seat(&mut self, caller: Caller, player: usize, place: Place) -> Result<(), Error> {
        if !self.is_run_by(caller) {
            return Err(Error::Forbidden(
                "Only whoever opened the table, or the host, can seat people.".into(),
            ));
        }
        *self.chair(player)? = Chair::filled(place, caller)?;
        self.lay_again()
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
        self.state.chairs.iter_mut().for_each(|chair| chair.accepted = chair.level().is_some());
        self.state.step += 1;
        self.sitting = self.state.lay(load()?, &self.group)?;
        Ok(self.sitting.game().require_listable()?)
    }

    pub(super) fn accept(&mut self, caller: Caller, revision: &str) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        if revision != self.revision() {
            return Err(Error::Stale);
        }
        players.into_iter().for_each(|player| self.state.chairs[player].accepted = true);
        self.start_if_agreed();
        Ok(())
    }

    fn chair(&mut self, player: usize) -> Result<&mut Chair, Error> {
        self.require_phase(Phase::Agreeing)?;
        self.state.chairs.get_mut(player).ok_or_else(|| Error::Refused("The table has no such place.".into()))
    }

    fn lay_again(&mut self) -> Result<(), Error> {
        self.sitting = self.state.lay(self.sitting.variant().clone(), &self.group)?;
        self.start_if_agreed();
        Ok(())
    }

    fn start_if_agreed(&mut self) {
        if self.phase() == Phase::Agreeing && self.state.chairs.iter().all(|chair| chair.accepted) {
            self.advance();
        }
    }
}
