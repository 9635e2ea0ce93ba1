//! A table: who sits where, who has agreed, and the game.
//!
//! A table is a value. An action gives a new one and leaves the old one as it was, so whoever
//! holds it can store the new one first, and carry on with the old if that fails.

mod attendance;
mod permissions;
mod play;
mod seating;
mod storage;

use std::sync::Arc;
use std::time::Duration;

use noughts_core::{Level, Rules};
use noughts_host::{Player, Record, Sitting, Variant};
use serde::{Deserialize, Serialize};

pub use self::permissions::{Permission, Permissions};
pub use self::play::Declined;
pub use self::storage::{StoredTable, TableSummary};
use crate::{Caller, Error, Group, People, PersonId, revision_of};

/// A number that no other table has had.
pub type TableId = i64;

/// Who is in one of a table's places.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// Nobody yet.
    Open,
    /// A member.
    Person(PersonId),
    /// The computer.
    Computer(Level),
    /// Someone with this name, on the device of the member who seated them.
    Guest(String),
}

/// How far a table has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Places are being filled, and the rules accepted.
    Agreeing,
    /// A game is on.
    Playing,
    /// The game has ended.
    Over,
}

/// What needs everyone's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ProposalKind {
    /// Take back the proposer's last move, and every move since.
    Takeback,
    /// End the game as a draw.
    Draw,
    /// Play the next game of the series.
    Rematch,
}

/// A question that is before the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Proposal {
    /// What is asked.
    pub kind: ProposalKind,
    /// The player who asks.
    pub from: usize,
    /// The players who have said yes.
    pub agreed: Vec<usize>,
}

/// What someone can do at a table. `step` is [`Table::step`] as they last saw it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "lowercase")]
#[expect(missing_docs, reason = "docs/routes.md describes each")]
pub enum Action {
    Sit { player: usize },
    Leave,
    Seat { player: usize, place: Place },
    Rules { rules: String },
    Accept { revision: String },
    Move { r#move: String, step: u64 },
    Resign { step: u64 },
    Propose { kind: ProposalKind, step: u64 },
    Agree { kind: ProposalKind, step: u64 },
    Decline,
    Retry,
}

/// A place as it is shown.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Occupant {
    /// `open`, `person`, `computer` or `guest`.
    #[cfg_attr(feature = "typescript", ts(type = r#""open" | "person" | "computer" | "guest""#))]
    pub kind: &'static str,
    /// What to call them. It is empty for an open place.
    pub name: String,
    /// The member who acts for them.
    pub by: Option<PersonId>,
    /// How well the computer plays.
    pub level: Option<Level>,
    /// Whether they have accepted the rules as they stand.
    pub accepted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Chair {
    place: Place,
    by: Option<PersonId>,
    accepted: bool,
    /// In each new game, their clock waits until they have seen the board.
    #[serde(default)]
    holds_clock: bool,
    /// They have not seen it since this game began, or ended.
    #[serde(default)]
    is_absent: bool,
}

impl Chair {
    const OPEN: Chair =
        Chair { place: Place::Open, by: None, accepted: false, holds_clock: false, is_absent: false };

    fn level(&self) -> Option<Level> {
        if let Place::Computer(level) = self.place { Some(level) } else { None }
    }

    fn person(&self) -> Option<PersonId> {
        if let Place::Person(person) = self.place { Some(person) } else { None }
    }

    fn name(&self, people: &People) -> String {
        match &self.place {
            Place::Open => String::new(),
            Place::Person(person) => people.label(*person),
            Place::Computer(level) => format!("Computer ({level})"),
            Place::Guest(name) => name.clone(),
        }
    }

    fn occupant(&self, name: String) -> Occupant {
        let kind = match self.place {
            Place::Open => "open",
            Place::Person(_) => "person",
            Place::Computer(_) => "computer",
            Place::Guest(_) => "guest",
        };
        Occupant { kind, name, by: self.by, level: self.level(), accepted: self.accepted }
    }
}

/// All that is stored of a table besides its game.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    version: u64,
    step: u64,
    phase: Phase,
    chairs: Vec<Chair>,
    revision: String,
    proposal: Option<Proposal>,
    #[serde(default)]
    declined: Option<Declined>,
    /// How long the move in progress had taken when this was stored.
    elapsed: Duration,
}

/// A series of games, and the people who have agreed to play it.
#[derive(Clone)]
pub struct Table {
    id: TableId,
    group: Group,
    opener: Option<PersonId>,
    state: State,
    sitting: Sitting,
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

    /// The player to move, while a game is on.
    pub fn turn(&self) -> Option<usize> {
        let seat = self.sitting.game().status().turn().filter(|_| self.phase() == Phase::Playing)?;
        Some(self.sitting.series().player(seat))
    }

    /// The level of the computer, if it is to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.state.chairs[self.turn()?].level()
    }

    /// How long the move in progress may take in all, if a clock is running.
    pub fn time_allowed(&self) -> Option<Duration> {
        self.turn().and(self.sitting.time_allowed())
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
        let apply = |next: &mut Table| match action {
            Action::Sit { player } => next.sit(caller, player),
            Action::Leave => next.leave(caller),
            Action::Seat { player, place } => next.seat(caller, player, place),
            Action::Rules { rules } => next.change_rules(caller, || load(&rules)),
            Action::Accept { revision } => next.accept(caller, &revision),
            Action::Move { r#move, step } => next.at(step)?.play_for(caller, &r#move),
            Action::Resign { step } => next.at(step)?.resign(caller),
            Action::Propose { kind, step } => next.at(step)?.propose(caller, kind),
            Action::Agree { kind, step } => next.at(step)?.agree(caller, kind),
            Action::Decline => next.decline(caller),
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
        self.changed(elapsed, |next| next.at(step)?.play(name))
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
                resume(self.sitting.variant().clone(), self.sitting.record(), &self.state, people)?;
            Ok(())
        })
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
        next.state.version += 1;
        next.state.elapsed = elapsed;
        change(&mut next)?;
        Ok(next)
    }

    fn at(&mut self, step: u64) -> Result<&mut Table, Error> {
        if step == self.state.step { Ok(self) } else { Err(Error::Stale) }
    }

    /// Follows a change to the game: whatever was asked or sent before it no longer applies.
    fn advance(&mut self) {
        self.state.step += 1;
        self.state.proposal = None;
        self.state.elapsed = Duration::ZERO;
        let phase = if self.sitting.game().status().turn().is_some() { Phase::Playing } else { Phase::Over };
        if phase != self.state.phase {
            self.state.phase = phase;
            self.state.declined = None;
            self.await_players();
        }
    }

    /// The players for whom `caller` acts: at least one.
    fn players_of(&self, caller: Caller) -> Result<Vec<usize>, Error> {
        let is_theirs = |&player: &usize| self.state.chairs[player].by.map(Caller::Member) == Some(caller);
        Some((0..self.state.chairs.len()).filter(is_theirs).collect::<Vec<_>>())
            .filter(|players| !players.is_empty())
            .ok_or_else(|| Error::Forbidden("You are not playing at this table.".into()))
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

impl State {
    fn players(&self, people: &People) -> Vec<Player> {
        self.chairs.iter().map(|chair| Player { name: chair.name(people), level: chair.level() }).collect()
    }

    /// Starts a series under these rules, with a place for each seat, that has yet to be agreed.
    fn lay(&mut self, variant: Arc<Variant>, group: &Group) -> Result<Sitting, Error> {
        self.chairs.resize(variant.rules().seats(), Chair::OPEN);
        self.phase = Phase::Agreeing;
        self.proposal = None;
        self.declined = None;
        self.revision = revision_of(variant.frozen());
        let people = group.people()?;
        seating::check(&self.chairs, &people, group)?;
        Ok(Sitting::new(variant, self.players(&people), 0, None)?)
    }
}

/// Plays a record through, under the players' present names.
fn resume(
    variant: Arc<Variant>,
    mut record: Record,
    state: &State,
    people: &People,
) -> Result<Sitting, Error> {
    record.players = state.players(people);
    match Sitting::from_record(variant, &record)? {
        (sitting, None) => Ok(sitting),
        (_, Some(refusal)) => Err(refusal.into()),
    }
}
