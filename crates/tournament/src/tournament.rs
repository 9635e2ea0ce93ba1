//! An event from its start to its finish: the rounds, the time, and pausing.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::formats::{self, Matchup};
use crate::{Ending, Entrant, EntrantId, Format, Pairing, PairingId, PairingOutcome, Settings};

/// A moment, counted from any fixed one.
pub type Seconds = u64;

/// Why a change was not made. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It was meant for a game that has ended since.
    #[error("That game has a result already. Look again.")]
    Stale,
    /// The way things stand says no.
    #[error("{0}")]
    Refused(String),
}

pub(crate) fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Refused(reason.into()))
}

/// How far an event has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TournamentStatus"))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the words explain themselves")]
pub enum Status {
    Planned,
    Playing,
    Finished,
}

impl Status {
    /// The status in a word.
    pub fn word(self) -> &'static str {
        ["planned", "playing", "finished"][self as usize]
    }
}

/// An event. It is serialised without its pairings, which are many and are stored one by one.
/// Databases hold both as JSON, so a new field needs a default, and none may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub(crate) settings: Settings,
    pub(crate) status: Status,
    /// Best seed first. Once the event has started, nobody is moved or removed.
    pub(crate) entrants: Vec<Entrant>,
    /// People whom the host took out before the start, and who so cannot enter by themselves.
    pub(crate) barred: BTreeSet<i64>,
    /// How many entrants there were at the start.
    pub(crate) starters: usize,
    pub(crate) round: u32,
    pub(crate) paused_since: Option<Seconds>,
    /// When the last pause ended.
    resumed: Option<Seconds>,
    /// When an arena stops pairing, if it is not paused again.
    pub(crate) deadline: Seconds,
    pub(crate) was_cut_short: bool,
    #[serde(skip)]
    pub(crate) pairings: Vec<Pairing>,
    #[serde(skip)]
    changed: BTreeSet<PairingId>,
}

impl Tournament {
    /// An event that nobody has entered.
    pub fn new(settings: Settings) -> Result<Tournament, Refusal> {
        settings.check()?;
        Ok(Tournament {
            settings,
            status: Status::Planned,
            entrants: Vec::new(),
            barred: BTreeSet::new(),
            starters: 0,
            round: 0,
            paused_since: None,
            resumed: None,
            deadline: 0,
            was_cut_short: false,
            pairings: Vec::new(),
            changed: BTreeSet::new(),
        })
    }

    /// Gives a deserialised event its pairings back, unless they name someone who is not in it.
    pub fn with_pairings(self, pairings: Vec<Pairing>) -> Option<Tournament> {
        let is_sound = pairings.iter().flat_map(Pairing::players).all(|player| player < self.entrants.len());
        is_sound.then_some(Tournament { pairings, ..self })
    }

    /// How it is run.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How far it has got.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether new pairings are held back.
    pub fn is_paused(&self) -> bool {
        self.paused_since.is_some()
    }

    /// The latest round that has been paired, or 0.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// How many rounds it will have, as things stand. An arena has no such number.
    pub fn rounds(&self) -> Option<u32> {
        formats::rounds(self)
    }

    /// For how much longer an arena makes pairings.
    pub fn seconds_left(&self, now: Seconds) -> Option<Seconds> {
        (self.settings.format == Format::Arena).then(|| match self.status {
            Status::Planned => self.arena_length(),
            Status::Playing if self.pairings.len() >= formats::arena::MOST_PAIRINGS => 0,
            Status::Playing => self.deadline.saturating_sub(self.paused_since.unwrap_or(now)),
            Status::Finished => 0,
        })
    }

    /// Whether it can change as time passes, with nothing else happening.
    pub fn runs_on_time(&self) -> bool {
        self.settings.format == Format::Arena && self.status == Status::Playing
    }

    /// How long a player may keep a table waiting, if that is to cost them the pairing now. It costs
    /// nothing during a pause, or until they have had that long to come back from one.
    pub fn grace(&self, now: Seconds) -> Option<Seconds> {
        let grace = Seconds::from(self.settings.grace()?);
        let is_excused = self.is_paused() || self.resumed.is_some_and(|resumed| now <= resumed + grace);
        (!is_excused).then_some(grace)
    }

    /// Every pairing, by its id.
    pub fn pairings(&self) -> &[Pairing] {
        &self.pairings
    }

    /// The pairing on a board.
    pub fn find_pairing(&self, round: u32, board: u32) -> Option<PairingId> {
        self.pairings.iter().rposition(|pairing| pairing.round == round && pairing.board == board)
    }

    /// The pairing in which someone has a game due.
    pub fn open_pairing_of(&self, entrant: EntrantId) -> Option<PairingId> {
        self.pairings.iter().rposition(|pairing| pairing.is_open() && pairing.has(entrant))
    }

    /// The pairings that are new or have changed since this was last asked. Any game that was due
    /// in one of them before is due no longer.
    pub fn take_changed(&mut self) -> BTreeSet<PairingId> {
        std::mem::take(&mut self.changed)
    }

    /// Pairs the first round.
    pub fn start(&mut self, now: Seconds) -> Result<(), Refusal> {
        self.require(Status::Planned)?;
        if self.entrants.len() < 2 {
            return refuse("An event needs at least two players. Add some first.");
        }
        if formats::needs_computer(self) {
            self.entrants.push(Entrant::COMPUTER);
        }
        self.status = Status::Playing;
        self.starters = self.entrants.len();
        self.deadline = now + self.arena_length();
        self.advance(now);
        Ok(())
    }

    /// Holds back new pairings, and stops an arena's time. Pairings that have been made go on.
    pub fn pause(&mut self, now: Seconds) -> Result<(), Refusal> {
        self.require(Status::Playing)?;
        self.paused_since.get_or_insert(now);
        Ok(())
    }

    /// Carries on after a pause.
    pub fn resume(&mut self, now: Seconds) -> Result<(), Refusal> {
        self.require(Status::Playing)?;
        if let Some(since) = self.paused_since.take() {
            self.deadline += now.saturating_sub(since);
            self.resumed = Some(now);
        }
        self.advance(now);
        Ok(())
    }

    /// Makes whatever pairings are due, and finishes the event if it is over. Every change does this
    /// itself. An arena also needs it as time passes.
    pub fn advance(&mut self, now: Seconds) {
        if self.status != Status::Playing {
            return;
        }
        if self.settings.format == Format::Arena {
            return formats::arena::advance(self, now);
        }
        // A round may be nothing but byes and forfeits, and so be over as soon as it is paired.
        while self.open_pairings().next().is_none() && !self.is_paused() {
            let Some(matches) = formats::next_round(self) else { return self.close() };
            self.round += 1;
            for (board, players) in matches {
                self.add_pairing(board, players, now);
            }
        }
    }

    pub(crate) fn close(&mut self) {
        self.status = Status::Finished;
        self.paused_since = None;
    }

    pub(crate) fn open_pairings(&self) -> impl Iterator<Item = &Pairing> {
        self.pairings.iter().filter(|pairing| pairing.is_open())
    }

    pub(crate) fn current_round(&self) -> impl DoubleEndedIterator<Item = (PairingId, &Pairing)> {
        self.pairings.iter().enumerate().filter(|(_, pairing)| pairing.round == self.round)
    }

    pub(crate) fn add_pairing(&mut self, board: u32, players: Matchup, now: Seconds) {
        self.changed.insert(self.pairings.len());
        self.pairings.push(self.new_pairing(board, players, now));
    }

    /// Puts these players on a board of the current round, in place of any that were there.
    pub(crate) fn replace_pairing(&mut self, board: u32, players: Matchup, now: Seconds) {
        match self.find_pairing(self.round, board) {
            Some(id) => *self.pairing_mut(id) = self.new_pairing(board, players, now),
            None => self.add_pairing(board, players, now),
        }
    }

    /// A bye is over at once, and so is a pairing with someone who has withdrawn.
    fn new_pairing(&self, board: u32, (first, second): Matchup, now: Seconds) -> Pairing {
        let ending = match second {
            None => Some(Ending::new(PairingOutcome::Bye, now)),
            Some(second) => {
                Ending::by_forfeit([first, second].map(|player| !self.entrants[player].is_in()), now)
            }
        };
        Pairing { round: self.round, board, first, second, games: Vec::new(), ending }
    }

    pub(crate) fn pairing_mut(&mut self, id: PairingId) -> &mut Pairing {
        self.changed.insert(id);
        &mut self.pairings[id]
    }

    pub(crate) fn require(&self, status: Status) -> Result<(), Refusal> {
        match self.status {
            actual if actual == status => Ok(()),
            Status::Planned => refuse("The event has not started. Start it first."),
            Status::Playing => refuse("The event has started already."),
            Status::Finished => refuse("The event is over."),
        }
    }

    fn arena_length(&self) -> Seconds {
        Seconds::from(self.settings.arena_minutes()) * 60
    }
}
