//! What is stored of a table besides its game, and making a match from the two.

use std::sync::Arc;
use std::time::Duration;

use noughts_core::matches::Attendance;
use noughts_core::{Level, Rules};
use noughts_host::{Player, Record, Sitting, Variant};
use serde::{Deserialize, Serialize};

use super::Reservation;
use super::types::{Declined, Occupant, Phase, Place, Proposal};
use crate::people::require_no_code;
use crate::{Error, Group, People, PersonId, TableTournament, revision_of};

pub(crate) fn computer_name(level: Level) -> String {
    format!("Computer ({level})")
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Chair {
    pub(super) place: Place,
    /// The member who acts for whoever sits here.
    pub(super) by: Option<PersonId>,
    pub(super) accepted: bool,
    /// This and `is_absent` are the match's [`Attendance`].
    #[serde(default)]
    holds_clock: bool,
    #[serde(default)]
    is_absent: bool,
}

impl Chair {
    pub(super) const OPEN: Chair = Chair::new(Place::Open, None);

    /// Only a computer needs no asking.
    pub(super) const fn new(place: Place, by: Option<PersonId>) -> Chair {
        let accepted = matches!(place, Place::Computer(_));
        Chair { place, by, accepted, holds_clock: false, is_absent: false }
    }

    /// Nobody chose the moment of an event's game, so its clocks wait until each person has seen it.
    pub(super) fn reserved(Reservation { place, has_agreed }: Reservation) -> Chair {
        let by = if let Place::Person(person) = place { Some(person) } else { None };
        Chair { place, by, accepted: has_agreed, holds_clock: by.is_some(), is_absent: by.is_some() }
    }

    pub(super) fn level(&self) -> Option<Level> {
        if let Place::Computer(level) = self.place { Some(level) } else { None }
    }

    pub(super) fn person(&self) -> Option<PersonId> {
        if let Place::Person(person) = self.place { Some(person) } else { None }
    }

    pub(super) fn name(&self, people: &People) -> String {
        match &self.place {
            Place::Open => String::new(),
            Place::Person(person) => people.label(*person),
            Place::Computer(level) => computer_name(*level),
            Place::Guest(name) => name.clone(),
        }
    }

    pub(super) fn occupant(&self, name: String) -> Occupant {
        let kind = match self.place {
            Place::Open => "open",
            Place::Person(_) => "person",
            Place::Computer(_) => "computer",
            Place::Guest(_) => "guest",
        };
        Occupant { kind, name, by: self.by, level: self.level(), accepted: self.accepted }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(super) version: u64,
    pub(super) step: u64,
    pub(super) phase: Phase,
    pub(super) chairs: Vec<Chair>,
    pub(super) revision: String,
    /// A copy of the match's.
    pub(super) proposal: Option<Proposal>,
    #[serde(default)]
    pub(super) declined: Option<Declined>,
    /// How long the move in progress had taken when this was stored.
    pub(super) elapsed: Duration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) tournament: Option<TableTournament>,
    /// For each player, how many of this game's steps only they know of. It is empty until there is one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) unnoticed: Vec<u64>,
}

impl State {
    /// Of a table that has no rules yet.
    pub(super) fn new(chairs: Vec<Chair>) -> State {
        State {
            version: 0,
            step: 0,
            phase: Phase::Agreeing,
            chairs,
            revision: String::new(),
            proposal: None,
            declined: None,
            elapsed: Duration::ZERO,
            tournament: None,
            unnoticed: Vec::new(),
        }
    }

    pub(crate) fn tournament(&self) -> Option<&TableTournament> {
        self.tournament.as_ref()
    }

    /// The players who have yet to accept the rules, or once all have, to see the game.
    pub(crate) fn absentees(&self) -> Vec<usize> {
        let is_absent = |chair: &Chair| match self.phase {
            Phase::Agreeing => !chair.accepted,
            Phase::Playing => chair.is_absent,
            Phase::Over => false,
        };
        (0..self.chairs.len()).filter(|&player| is_absent(&self.chairs[player])).collect()
    }

    pub(super) fn players(&self, people: &People) -> Vec<Player> {
        self.chairs.iter().map(|chair| Player { name: chair.name(people), level: chair.level() }).collect()
    }

    /// Starts a series under these rules, with a place for each seat, that has yet to be agreed.
    pub(super) fn new_series(&mut self, variant: Arc<Variant>, group: &Group) -> Result<Sitting, Error> {
        self.chairs.resize(variant.rules().seats(), Chair::OPEN);
        self.phase = Phase::Agreeing;
        self.proposal = None;
        self.declined = None;
        self.revision = revision_of(variant.frozen());
        let people = group.people()?;
        self.check_chairs(&people, group)?;
        let mut sitting = Sitting::new(variant, self.players(&people), 0, None)?;
        self.copy_to_match(&mut sitting);
        Ok(sitting)
    }

    /// Plays a record through, under the players' present names.
    pub(super) fn resume(
        &self,
        variant: Arc<Variant>,
        mut record: Record,
        people: &People,
    ) -> Result<Sitting, Error> {
        record.players = self.players(people);
        let (mut sitting, refusal) = Sitting::from_record(variant, &record)?;
        if let Some(refusal) = refusal {
            return Err(refusal.into());
        }
        self.copy_to_match(&mut sitting);
        Ok(sitting)
    }

    /// Takes from the match what its record leaves out.
    pub(super) fn copy_from_match(&mut self, sitting: &Sitting) {
        self.proposal = sitting.as_match().proposal().map(Proposal::of);
        for (chair, attendance) in self.chairs.iter_mut().zip(sitting.as_match().attendance()) {
            chair.holds_clock = attendance.holds_clock;
            chair.is_absent = attendance.is_absent;
        }
    }

    fn copy_to_match(&self, sitting: &mut Sitting) {
        sitting.as_match_mut().restore_proposal(self.proposal.as_ref().map(Proposal::for_match));
        for (player, chair) in self.chairs.iter().enumerate() {
            let attendance = Attendance { holds_clock: chair.holds_clock, is_absent: chair.is_absent };
            sitting.as_match_mut().set_attendance(player, attendance);
        }
    }

    /// Refuses a table at which no game could count.
    fn check_chairs(&self, people: &People, group: &Group) -> Result<(), Error> {
        for chair in &self.chairs {
            if let Place::Guest(name) = &chair.place {
                group.club.read(|db| require_no_code(db, group.id, name))?;
            }
        }
        let seated: Vec<_> = self.chairs.iter().filter_map(Chair::person).collect();
        for (index, &id) in seated.iter().enumerate() {
            let person = people.get(id)?;
            if seated[..index].contains(&id) {
                return Err(Error::Refused(format!("{} already has a place at this table.", person.label)));
            }
        }
        if self.chairs.iter().all(|chair| chair.level().is_some()) {
            return Err(Error::Refused("A table needs a place for a person.".into()));
        }
        Ok(())
    }
}
