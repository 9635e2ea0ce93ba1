//! Who is in an event: entering, seeding, arriving late and leaving.

use serde::{Deserialize, Serialize};

use crate::tournament::refuse;
use crate::{Ending, Format, Refusal, Seconds, Status, Tournament, latecomers};

/// An entrant's seed, counted from 0.
pub type EntrantId = usize;

/// Whether an entrant is to be paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    /// They are.
    In,
    /// They have left, and may come back.
    Withdrawn,
    /// The host has taken them out, and only the host can bring them back.
    Removed,
}

/// A player in an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Who they are. It is `None` for the computer, and for someone who has been forgotten.
    pub person: Option<i64>,
    /// They are the computer, which fills an odd seat and has no rank.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_computer: bool,
    /// Whether they are to be paired.
    pub presence: Presence,
    /// They have agreed to the event's rules.
    pub has_agreed: bool,
}

impl Entrant {
    pub(crate) const COMPUTER: Entrant =
        Entrant { person: None, is_computer: true, presence: Presence::In, has_agreed: true };

    fn new(person: i64) -> Entrant {
        Entrant { person: Some(person), is_computer: false, presence: Presence::In, has_agreed: false }
    }

    /// Whether they are to be paired.
    pub fn is_in(&self) -> bool {
        self.presence == Presence::In
    }
}

impl Tournament {
    /// Everyone who is or was in it, by their id.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// The entrant who is this person.
    pub fn entrant_of(&self, person: i64) -> Option<EntrantId> {
        self.entrants.iter().position(|entrant| entrant.person == Some(person))
    }

    /// Whether someone new could enter by themselves now.
    pub fn is_open_to_entries(&self) -> bool {
        self.settings.closed != Some(true) && self.require_room().is_ok()
    }

    /// Enters a person at their own wish, which is also their agreement to the rules.
    pub fn enter(&mut self, person: i64, now: Seconds) -> Result<(), Refusal> {
        let presence = self.entrant_of(person).map(|id| self.entrants[id].presence);
        if presence == Some(Presence::Removed) || self.barred.contains(&person) {
            return refuse("The host took you out of this event. Ask them to add you.");
        }
        if presence.is_none() && self.settings.closed == Some(true) {
            return refuse("Ask the host to add you to this event.");
        }
        self.add(&[person], now)?;
        self.note_agreement(person);
        Ok(())
    }

    /// Enters people on the host's word, or brings them back. Those before one who is refused stay in.
    pub fn add(&mut self, people: &[i64], now: Seconds) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let added = people.iter().try_for_each(|&person| self.add_one(person, now));
        self.advance(now);
        added
    }

    /// Notes that a person has agreed to the rules.
    pub fn note_agreement(&mut self, person: i64) {
        if let Some(id) = self.entrant_of(person) {
            self.entrants[id].has_agreed = true;
        }
    }

    /// Takes a person out, and forfeits any pairing that they are in. Their results stand.
    pub fn withdraw(&mut self, person: i64, presence: Presence, now: Seconds) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let Some(id) = self.entrant_of(person) else { return refuse("That person is not in this event.") };
        if self.status == Status::Planned {
            self.entrants.remove(id);
            self.barred.extend((presence == Presence::Removed).then_some(person));
            return Ok(());
        }
        if self.entrants[id].presence != Presence::Removed {
            self.entrants[id].presence = presence;
        }
        if let Some(open) = self.open_pairing_of(id) {
            let pairing = self.pairing_mut(open);
            pairing.ending = Ending::by_forfeit([pairing.first == id, pairing.first != id], now);
        }
        self.advance(now);
        Ok(())
    }

    /// Takes a person out for good, and keeps no trace of who they were.
    pub fn forget(&mut self, person: i64, now: Seconds) {
        // In an event that is over, there is nothing to withdraw from.
        let _ = self.withdraw(person, Presence::Removed, now);
        self.barred.remove(&person);
        if let Some(id) = self.entrant_of(person) {
            self.entrants[id].person = None;
            self.entrants[id].presence = Presence::Removed;
        }
    }

    /// Makes these people the best seeds, in this order. The rest follow as they were.
    pub fn seed(&mut self, order: &[i64]) -> Result<(), Refusal> {
        self.require(Status::Planned)?;
        if order.iter().any(|&person| self.entrant_of(person).is_none()) {
            return refuse("Only people who are in the event can be seeded. Add them first.");
        }
        let place = |entrant: &Entrant| order.iter().position(|&person| Some(person) == entrant.person);
        self.entrants.sort_by_cached_key(|entrant| place(entrant).unwrap_or(order.len()));
        Ok(())
    }

    /// The people who are to be paired, best seed first.
    pub(crate) fn people_in(&self) -> Vec<EntrantId> {
        let is_wanted = |&id: &EntrantId| self.entrants[id].is_in() && !self.entrants[id].is_computer;
        (0..self.entrants.len()).filter(is_wanted).collect()
    }

    pub(crate) fn computer(&self) -> Option<EntrantId> {
        self.entrants.iter().position(|entrant| entrant.is_computer)
    }

    fn add_one(&mut self, person: i64, now: Seconds) -> Result<(), Refusal> {
        let id = match self.entrant_of(person) {
            Some(id) => id,
            None => {
                self.require_room()?;
                self.entrants.push(Entrant::new(person));
                self.entrants.len() - 1
            }
        };
        self.entrants[id].presence = Presence::In;
        self.barred.remove(&person);
        latecomers::find_game_for(self, id, now);
        Ok(())
    }

    fn require_room(&self) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let most = self.settings.most_entrants();
        if self.entrants.len() >= most {
            return refuse(format!("This event is full, at {most} players."));
        }
        let is_drawn = self.settings.format == Format::Knockout && self.status == Status::Playing;
        if is_drawn && latecomers::byes(self).is_empty() {
            return refuse(
                "The bracket has no more room. A knockout takes a latecomer only in place of a first-round bye.",
            );
        }
        Ok(())
    }

    fn require_unfinished(&self) -> Result<(), Refusal> {
        if self.status == Status::Planned { Ok(()) } else { self.require(Status::Playing) }
    }
}
