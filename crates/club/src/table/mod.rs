//! A table: who sits where, who has agreed, and their match.
//!
//! The table decides about seating and agreeing. From then on it only works out which players a
//! member acts for, and the match decides the rest.
//!
//! A table is a value. An action gives a new one and leaves the old one as it was, so whoever
//! holds it can store the new one first, and carry on with the old if that fails.

mod attendance;
mod permissions;
mod play;
mod rolling;
mod saving;
mod seating;
mod state;
mod storage;
mod tournament;
mod types;
mod viewing;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use noughts_core::Level;
use noughts_core::matches::{self, Match};
use noughts_host::{AnyRules, Sitting, Variant};

pub use self::permissions::{Permission, Permissions};
pub use self::saving::TableChange;
use self::state::Chair;
pub(crate) use self::state::{State, computer_name};
pub use self::storage::{StoredTable, TableSummary};
pub(crate) use self::tournament::Reservation;
pub use self::types::{Action, Declined, Occupant, Phase, Place, Proposal, ProposalKind, TableId};
use crate::{Caller, Error, Group, People, PersonId};

/// A series of games, and the people who have agreed to play it.
#[derive(Clone)]
pub struct Table {
    id: TableId,
    group: Group,
    opener: Option<PersonId>,
    state: State,
    sitting: Sitting,
    /// The part of the stored record that no move changes. It is written once for each game.
    record_head: Arc<OnceLock<String>>,
}

impl Table {
    /// Which table this is.
    pub fn id(&self) -> TableId {
        self.id
    }

    /// Whose it is.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// The member who opened it, unless the host did or they have been erased.
    pub fn opener(&self) -> Option<PersonId> {
        self.opener
    }

    /// Rises with every change.
    pub fn version(&self) -> u64 {
        self.state.version
    }

    /// Rises whenever the game changes.
    pub fn step(&self) -> u64 {
        self.state.step
    }

    /// How far it has got.
    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// The digest of the rules.
    pub fn revision(&self) -> &str {
        &self.state.revision
    }

    /// The question that awaits an answer.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.state.proposal.as_ref()
    }

    /// How long the move in progress had taken at the last change.
    pub fn elapsed(&self) -> Duration {
        self.state.elapsed
    }

    /// The game and its series.
    pub fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    /// The players, in the order of their marks.
    pub fn occupants(&self) -> Vec<Occupant> {
        let named = self.state.chairs.iter().zip(self.sitting.players());
        named.map(|(chair, player)| chair.occupant(player.name.clone())).collect()
    }

    /// The member who acts for each player that has one.
    #[doc(hidden)]
    pub fn members(&self) -> impl Iterator<Item = PersonId> {
        self.state.chairs.iter().filter_map(|chair| chair.by)
    }

    /// The player to move, while a game is on and no roll is due.
    pub fn turn(&self) -> Option<usize> {
        self.started_match()?.turn().filter(|_| !self.awaits_roll())
    }

    /// The level of the computer, if it is to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.started_match()?.computer_to_move()
    }

    /// How long the move in progress may take in all, if a clock is running.
    pub fn time_allowed(&self) -> Option<Duration> {
        self.started_match()?.time_allowed()
    }

    /// Whether the list of tables shows these two alike.
    pub fn is_listed_as(&self, other: &Table) -> bool {
        let listed = |chair: &Chair| (chair.place.clone(), chair.by, chair.accepted);
        let has_same_chairs = self.state.chairs.iter().map(listed).eq(other.state.chairs.iter().map(listed));
        has_same_chairs && self.phase() == other.phase() && self.revision() == other.revision()
    }

    /// The table after `caller` acts, `elapsed` into the move. `load` finds rules by name.
    pub fn act(
        &self,
        caller: Caller,
        action: Action,
        elapsed: Duration,
        load: impl FnOnce(&str) -> Result<Arc<Variant>, Error>,
    ) -> Result<Table, Error> {
        self.require_allowed_in_tournament(&action)?;
        let apply = |next: &mut Table| match action {
            Action::Sit { player } => next.sit(caller, player),
            Action::Leave => next.leave(caller),
            Action::Seat { player, place } => next.seat(caller, player, place),
            Action::Rules { rules } => next.change_rules(caller, || load(&rules)),
            Action::Accept { revision } => next.accept(caller, &revision),
            Action::Move { r#move, step } => {
                next.as_seen_at(caller, step)?.act_for(caller, matches::Action::Move(r#move))
            }
            Action::Resign { step } => {
                next.as_seen_at(caller, step)?.act_for(caller, matches::Action::Resign)
            }
            Action::Propose { kind, step } => {
                next.as_seen_at(caller, step)?.act_for(caller, matches::Action::Propose(kind.question()))
            }
            Action::Agree { kind, step } => {
                next.as_seen_at(caller, step)?.act_for(caller, matches::Action::Agree(kind.question()))
            }
            Action::Decline => next.act_for(caller, matches::Action::Decline),
            Action::Retry if caller == Caller::Host => Ok(()),
            Action::Retry => next.players_of(caller).map(drop),
        };
        self.changed(elapsed, |next| {
            next.note_presence(caller);
            next.forget_declined_of(caller);
            apply(next)
        })
    }

    /// The table after the computer's move, which it chose at `step`.
    pub fn after_computer(&self, name: &str, step: u64, elapsed: Duration) -> Result<Table, Error> {
        self.changed(elapsed, |next| next.at(step)?.play_for_computer(name))
    }

    /// The table `elapsed` into the move, with the game ended if that is too long.
    pub fn after_waiting(&self, elapsed: Duration) -> Result<Table, Error> {
        self.changed(elapsed, |next| {
            if next.turn().is_some() && next.sitting.check_clock(elapsed) {
                next.advance();
            }
            Ok(())
        })
    }

    /// Whether the players still go by the names that they have here, and its opener is still a member.
    pub fn has_names_from(&self, people: &People) -> bool {
        self.sitting.players() == self.state.players(people) && self.opener_among(people) == self.opener
    }

    /// The table under the players' present names.
    pub fn renamed(&self, people: &People, elapsed: Duration) -> Result<Table, Error> {
        self.changed(elapsed, |next| {
            next.opener = self.opener_among(people);
            next.sitting =
                self.state.resume(self.sitting.variant().clone(), self.sitting.record(), people)?;
            Ok(())
        })
    }

    /// The match, once everyone has agreed to play it.
    fn started_match(&self) -> Option<&Match<AnyRules>> {
        (self.phase() != Phase::Agreeing).then(|| self.sitting.as_match())
    }

    fn opener_among(&self, people: &People) -> Option<PersonId> {
        self.opener.filter(|&opener| people.get(opener).is_ok())
    }

    fn changed(
        &self,
        elapsed: Duration,
        change: impl FnOnce(&mut Table) -> Result<(), Error>,
    ) -> Result<Table, Error> {
        let mut next = self.clone();
        if self.phase() != Phase::Playing {
            next.record_head = Arc::default();
        }
        next.state.version += 1;
        next.state.elapsed = elapsed;
        change(&mut next)?;
        next.roll_if_due()?;
        next.state.copy_from_match(&next.sitting);
        next.cover_tracks_since(self);
        Ok(next)
    }

    fn at(&mut self, step: u64) -> Result<&mut Table, Error> {
        if step == self.state.step { Ok(self) } else { Err(Error::Stale) }
    }

    /// The same for a step as `caller` counts it.
    fn as_seen_at(&mut self, caller: Caller, step: u64) -> Result<&mut Table, Error> {
        if step == self.step_for(caller) { Ok(self) } else { Err(Error::Stale) }
    }

    /// Follows a change to the game: whatever was sent before it no longer applies.
    fn advance(&mut self) {
        self.state.step += 1;
        self.state.elapsed = Duration::ZERO;
        let phase = if self.sitting.as_match().is_over() { Phase::Over } else { Phase::Playing };
        if phase != self.state.phase {
            self.state.phase = phase;
            self.state.declined = None;
            self.state.unnoticed.clear();
        }
    }

    /// The players for whom `caller` acts: at least one.
    fn players_of(&self, caller: Caller) -> Result<Vec<usize>, Error> {
        let is_theirs = |&player: &usize| self.state.chairs[player].by.map(Caller::Member) == Some(caller);
        let players: Vec<usize> = (0..self.state.chairs.len()).filter(is_theirs).collect();
        if players.is_empty() {
            return Err(Error::Forbidden("You are not playing at this table.".into()));
        }
        Ok(players)
    }

    fn is_run_by(&self, caller: Caller) -> bool {
        caller == Caller::Host || caller.person() == self.opener
    }

    fn require_phase(&self, phase: Phase) -> Result<(), Error> {
        let reason = match self.phase() {
            actual if actual == phase => return Ok(()),
            Phase::Agreeing => "The game starts when everyone has agreed to the rules.",
            Phase::Playing => "A game is on. Finish it first.",
            Phase::Over => "The game is over.",
        };
        Err(Error::Refused(reason.into()))
    }
}
