//! Passing members' actions to the match, and following what comes of them.

use noughts_core::matches::{Action, ActionKind, Event, Refusal};

use super::{Declined, Phase, ProposalKind, Table};
use crate::{Caller, Error};

impl Table {
    /// The last proposal that was declined, until whoever made it next acts or the game ends.
    #[doc(hidden)]
    pub fn declined(&self) -> Option<Declined> {
        self.state.declined
    }

    /// Refuses anyone but the member who acts for the player to move.
    pub fn require_turn(&self, caller: Caller) -> Result<(), Error> {
        self.require_allowed(caller, ActionKind::Move)
    }

    /// Refuses anyone who may not have a hint now.
    #[doc(hidden)]
    pub fn require_hint(&self, caller: Caller) -> Result<(), Error> {
        self.require_turn(caller)?;
        self.require_allowed(caller, ActionKind::Hint)
    }

    fn require_allowed(&self, caller: Caller, kind: ActionKind) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        self.require_started()?;
        match self.sitting.as_match().check(&players, kind) {
            Ok(_) => Ok(()),
            Err(refusal) => Err(self.error_for(refusal)),
        }
    }

    fn require_started(&self) -> Result<(), Error> {
        if self.phase() == Phase::Agreeing { self.require_phase(Phase::Playing) } else { Ok(()) }
    }

    pub(super) fn act_for(&mut self, caller: Caller, action: Action) -> Result<(), Error> {
        let players = self.players_of(caller)?;
        // Before the start there is no proposal, which is all that an answer needs to be told.
        let is_answer = matches!(action, Action::Agree(_) | Action::Decline);
        if !is_answer {
            self.require_started()?;
        }
        self.apply(&players, action)
    }

    pub(super) fn play_for_computer(&mut self, name: &str) -> Result<(), Error> {
        self.require_phase(Phase::Playing)?;
        self.apply(self.turn().as_slice(), Action::Move(name.into()))
    }

    pub(super) fn forget_declined_of(&mut self, caller: Caller) {
        let players = self.players_of(caller).unwrap_or_default();
        self.state.declined.take_if(|declined| players.contains(&declined.from));
    }

    fn apply(&mut self, players: &[usize], action: Action) -> Result<(), Error> {
        let is_decline = action == Action::Decline;
        match self.sitting.apply(players, action, self.state.elapsed) {
            Ok(events) => self.follow(&events),
            // Over a network a yes can come twice, and a no can come after the question has gone.
            Err(Refusal::AlreadyAgreed) => {}
            Err(Refusal::NotProposed) if is_decline => {}
            Err(refusal) => return Err(self.error_for(refusal)),
        }
        Ok(())
    }

    fn follow(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::Proposed { .. } => self.state.declined = None,
                Event::Declined { question, from, by } => {
                    let kind = ProposalKind::of(question);
                    self.state.declined = Some(Declined { kind, from, by, version: self.public_version() });
                }
                Event::MovedUnnoticed { player } => self.advance_unnoticed(player),
                _ => {}
            }
        }
        if events.iter().any(Event::restarts_clock) {
            self.advance();
        }
    }

    fn error_for(&self, refusal: Refusal) -> Error {
        match refusal {
            Refusal::NotYourTurn => Error::Forbidden(format!("{refusal} {}", self.sitting.headline())),
            Refusal::NotProposed => Error::Stale,
            Refusal::Rules(error) => error.into(),
            _ => Error::Refused(refusal.to_string()),
        }
    }
}
