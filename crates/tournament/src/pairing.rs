//! Two players, their games, and what came of them.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{Decider, EntrantId, Seconds, Settings};

/// A game that good players always draw must not hold up a knockout for ever.
pub(crate) const MOST_DECIDING_GAMES: usize = 4;

/// Counts the pairings of one event from 0, in the order in which they were made.
pub type PairingId = usize;

/// How a game ended. `First` is the first player of the pairing, whoever started the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "the words explain themselves")]
pub enum GameResult {
    #[serde(rename = "1-0")]
    FirstWon,
    #[serde(rename = "0-1")]
    SecondWon,
    #[serde(rename = "draw")]
    Draw,
}

/// How a pairing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PairingOutcome {
    /// The first player won.
    FirstWon,
    /// The second did.
    SecondWon,
    /// They were level.
    Draw,
    /// Both forfeited.
    BothLost,
    /// There was no opponent.
    Bye,
    /// The event ended first, and it scores as a draw.
    Unfinished,
    /// The event ended first, and it counts for nothing.
    Cancelled,
}

impl From<GameResult> for PairingOutcome {
    fn from(result: GameResult) -> PairingOutcome {
        match result {
            GameResult::FirstWon => PairingOutcome::FirstWon,
            GameResult::SecondWon => PairingOutcome::SecondWon,
            GameResult::Draw => PairingOutcome::Draw,
        }
    }
}

/// How and when a pairing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// What came of it.
    pub outcome: PairingOutcome,
    /// Whoever lost was not there.
    pub is_forfeit: bool,
    /// When it ended.
    pub time: Seconds,
}

impl Ending {
    pub(crate) fn new(outcome: PairingOutcome, time: Seconds) -> Ending {
        Ending { outcome, is_forfeit: false, time }
    }

    /// `None` if neither player is absent.
    pub(crate) fn by_forfeit(is_absent: [bool; 2], time: Seconds) -> Option<Ending> {
        let outcome = match is_absent {
            [false, false] => return None,
            [false, true] => PairingOutcome::FirstWon,
            [true, false] => PairingOutcome::SecondWon,
            [true, true] => PairingOutcome::BothLost,
        };
        Some(Ending { outcome, is_forfeit: true, time })
    }
}

/// One finished game of a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlayedGame {
    /// How it ended.
    pub result: GameResult,
    /// Its number among the group's games, unless it was played on paper.
    pub game: Option<i64>,
}

/// The game that a pairing is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DueGame {
    /// Counts from 1 within the pairing.
    pub number: usize,
    /// 0 if the pairing's first player starts it, and 1 if the second does.
    pub starter: usize,
    /// It is played under the decider's rules.
    pub has_other_rules: bool,
}

/// Two players who are to meet, or one with a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// Counts from 1.
    pub round: u32,
    /// Counts from 1 within the round.
    pub board: u32,
    /// Starts the first game.
    pub first: EntrantId,
    /// `None` for a bye.
    pub second: Option<EntrantId>,
    /// Those that have ended.
    pub games: Vec<PlayedGame>,
    /// `None` while a game is due.
    pub ending: Option<Ending>,
}

impl Pairing {
    /// The first player, and then the second if there is one.
    pub fn players(&self) -> impl Iterator<Item = EntrantId> + use<> {
        [self.first].into_iter().chain(self.second)
    }

    /// Whether this is one of its players.
    pub fn has(&self, entrant: EntrantId) -> bool {
        self.first == entrant || self.second == Some(entrant)
    }

    /// Whether a game is due.
    pub fn is_open(&self) -> bool {
        self.ending.is_none()
    }

    /// Whether a game is due, or was when the event was cut short and it became a draw.
    pub fn can_be_forfeited(&self) -> bool {
        self.second.is_some() && matches!(self.outcome(), None | Some(PairingOutcome::Unfinished))
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<PairingOutcome> {
        self.ending.map(|ending| ending.outcome)
    }

    /// Whether the loser was not there.
    pub fn is_forfeit(&self) -> bool {
        self.ending.is_some_and(|ending| ending.is_forfeit)
    }

    /// Whether there has been any play to show for it, here or on paper.
    pub(crate) fn has_been_played(&self) -> bool {
        let is_decided = matches!(
            self.outcome(),
            Some(PairingOutcome::FirstWon | PairingOutcome::SecondWon | PairingOutcome::Draw)
        );
        !self.games.is_empty() || (is_decided && !self.is_forfeit())
    }

    /// Who goes on from it in a knockout.
    pub(crate) fn winner(&self) -> Option<EntrantId> {
        match self.outcome()? {
            PairingOutcome::FirstWon | PairingOutcome::Bye => Some(self.first),
            PairingOutcome::SecondWon => self.second,
            _ => None,
        }
    }

    /// The game that it is waiting for. The players take turns to start.
    pub fn due_game(&self, settings: &Settings) -> Option<DueGame> {
        let played = self.games.len();
        let is_deciding = played >= settings.games_in_a_pairing() as usize;
        let has_other_rules = is_deciding && settings.tie_decider() == Some(Decider::OtherRules);
        self.is_open().then_some(DueGame { number: played + 1, starter: played % 2, has_other_rules })
    }

    /// Who is ahead, and by how many games.
    pub(crate) fn lead(&self) -> Option<(PairingOutcome, usize)> {
        let count = |result| self.games.iter().filter(|game| game.result == result).count();
        let first = count(GameResult::FirstWon);
        let second = count(GameResult::SecondWon);
        match first.cmp(&second) {
            Ordering::Greater => Some((PairingOutcome::FirstWon, first - second)),
            Ordering::Less => Some((PairingOutcome::SecondWon, second - first)),
            Ordering::Equal => None,
        }
    }

    /// What the games so far come to, unless another is needed.
    pub(crate) fn outcome_of_games(&self, settings: &Settings) -> Option<PairingOutcome> {
        let planned = settings.games_in_a_pairing() as usize;
        let left = planned.saturating_sub(self.games.len());
        if let Some((outcome, margin)) = self.lead() {
            return (margin > left).then_some(outcome);
        }
        if left > 0 {
            return None;
        }
        let has_run_out = self.games.len() >= planned + MOST_DECIDING_GAMES;
        match settings.tie_decider() {
            None => Some(PairingOutcome::Draw),
            Some(Decider::SecondPlayer) => Some(PairingOutcome::SecondWon),
            Some(Decider::MoreGames | Decider::OtherRules) => {
                has_run_out.then_some(PairingOutcome::SecondWon)
            }
        }
    }
}
