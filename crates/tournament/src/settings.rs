//! What the host decides when an event is made.

use std::ops::RangeInclusive;

use noughts_core::Level;
use serde::{Deserialize, Serialize};

use crate::tournament::{Refusal, refuse};

/// The most players in one event. Pairing takes memory that grows with the square of this.
pub const MOST_ENTRANTS: usize = 1000;
const MOST_IN_A_ROUND_ROBIN: usize = 100;
const ROUNDS: RangeInclusive<u32> = 1..=100;
const GAMES: RangeInclusive<u32> = 1..=9;
/// Up to a fortnight.
const MINUTES: RangeInclusive<u32> = 1..=14 * 24 * 60;
const DEFAULT_MINUTES: u32 = 20;
const GRACE_SECONDS: RangeInclusive<u32> = 0..=*MINUTES.end() * 60;
/// An arena cannot wait for someone who has walked off.
const DEFAULT_ARENA_GRACE_SECONDS: u32 = 60;
/// In a game with no clock, someone who makes no move for so many times the grace has gone.
pub const SILENCE_IN_GRACES: u32 = 5;

/// How players are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TournamentFormat"))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Everyone meets everyone.
    RoundRobin,
    /// A few rounds, each between players with like scores.
    Swiss,
    /// Whoever loses is out.
    Knockout,
    /// Whoever is free is paired, until the time is up.
    Arena,
}

impl Format {
    /// What it is called in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Format::RoundRobin => "round robin",
            Format::Swiss => "Swiss",
            Format::Knockout => "knockout",
            Format::Arena => "arena",
        }
    }
}

/// What settles a level pairing in a knockout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Decider {
    /// They play on until one wins.
    #[default]
    MoreGames,
    /// They play on under other rules.
    OtherRules,
    /// The player who did not start goes through.
    SecondPlayer,
}

/// How an event is run. Whatever is `None` takes its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields, rename = "TournamentSettings"))]
pub struct Settings {
    /// How players are paired.
    pub format: Format,
    /// Of a Swiss or a round robin.
    pub rounds: Option<u32>,
    /// Of an arena.
    pub minutes: Option<u32>,
    /// In a pairing.
    pub games: Option<u32>,
    /// Of a knockout.
    pub decider: Option<Decider>,
    /// How well the computer plays, if it fills an odd seat.
    pub computer: Option<Level>,
    /// Whoever has not sat down after this long forfeits. 0 is never.
    pub grace_seconds: Option<u32>,
    /// The games are played away from the server, so no tables are opened.
    pub paper: Option<bool>,
    /// Only the host enters people.
    pub closed: Option<bool>,
}

impl Settings {
    /// The defaults for a format.
    pub fn new(format: Format) -> Settings {
        Settings {
            format,
            rounds: None,
            minutes: None,
            games: None,
            decider: None,
            computer: None,
            grace_seconds: None,
            paper: None,
            closed: None,
        }
    }

    /// The most games in a pairing, before any decider.
    pub fn games_in_a_pairing(&self) -> u32 {
        self.games.unwrap_or(1)
    }

    /// Whether the games are played away from the server.
    pub fn is_on_paper(&self) -> bool {
        self.paper == Some(true)
    }

    /// How many seconds a player has to sit down, if there is a limit.
    pub(crate) fn grace(&self) -> Option<u32> {
        let usual = (self.format == Format::Arena).then_some(DEFAULT_ARENA_GRACE_SECONDS);
        self.grace_seconds.or(usual).filter(|&seconds| seconds > 0 && !self.is_on_paper())
    }

    /// What settles a level pairing, where one has to be settled.
    pub(crate) fn tie_decider(&self) -> Option<Decider> {
        (self.format == Format::Knockout).then(|| self.decider.unwrap_or_default())
    }

    pub(crate) fn arena_minutes(&self) -> u32 {
        self.minutes.unwrap_or(DEFAULT_MINUTES)
    }

    pub(crate) fn most_entrants(&self) -> usize {
        if self.format == Format::RoundRobin { MOST_IN_A_ROUND_ROBIN } else { MOST_ENTRANTS }
    }

    /// Refuses settings that are out of range, or that the format would ignore.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        require_within(self.rounds, ROUNDS, "rounds")?;
        require_within(self.games, GAMES, "games in a pairing")?;
        require_within(self.minutes, MINUTES, "minutes")?;
        require_within(self.grace_seconds, GRACE_SECONDS, "seconds to sit down")?;
        let has_rounds = matches!(self.format, Format::Swiss | Format::RoundRobin);
        if self.rounds.is_some() && !has_rounds {
            return refuse("Only a Swiss or a round robin has a set number of rounds. Leave that out.");
        }
        if self.minutes.is_some() && self.format != Format::Arena {
            return refuse("Only an arena lasts a set time. Leave the minutes out.");
        }
        if self.decider.is_some() && self.format != Format::Knockout {
            return refuse("Only a knockout needs a decider. Leave it out.");
        }
        if self.computer.is_some() && self.format == Format::Knockout {
            return refuse(
                "A knockout gives its best seeds a bye, and has no odd seat. Leave the computer out.",
            );
        }
        if self.computer.is_some() && self.is_on_paper() {
            return refuse("The computer cannot play on paper. Leave one of the two out.");
        }
        Ok(())
    }
}

fn require_within(number: Option<u32>, range: RangeInclusive<u32>, what: &str) -> Result<(), Refusal> {
    match number {
        Some(number) if !range.contains(&number) => {
            refuse(format!("An event has from {} to {} {what}, not {number}.", range.start(), range.end()))
        }
        _ => Ok(()),
    }
}
