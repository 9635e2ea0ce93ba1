//! What is said to a table, and what it shows. The routes send and receive these as they are.

use noughts_core::Level;
use noughts_core::matches::{self, Question};
use serde::{Deserialize, Serialize};

use crate::PersonId;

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

/// A proposal that someone said no to, or answered with a move.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Declined {
    /// What was asked.
    pub kind: ProposalKind,
    /// The player who asked.
    pub from: usize,
    /// The player who would not.
    pub by: usize,
    /// The table's version once they had.
    pub version: u64,
}

/// What someone can do at a table. `step` is [`Table::step`](crate::Table::step) as they last saw it.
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

impl ProposalKind {
    pub(super) fn question(self) -> Question {
        match self {
            ProposalKind::Takeback => Question::Takeback,
            ProposalKind::Draw => Question::Draw,
            ProposalKind::Rematch => Question::Rematch,
        }
    }

    pub(super) fn of(question: Question) -> ProposalKind {
        match question {
            Question::Takeback => ProposalKind::Takeback,
            Question::Draw => ProposalKind::Draw,
            Question::Rematch => ProposalKind::Rematch,
        }
    }
}

impl Proposal {
    pub(super) fn for_match(&self) -> matches::Proposal {
        matches::Proposal { question: self.kind.question(), from: self.from, agreed: self.agreed.clone() }
    }

    pub(super) fn of(proposal: &matches::Proposal) -> Proposal {
        let kind = ProposalKind::of(proposal.question);
        Proposal { kind, from: proposal.from, agreed: proposal.agreed.clone() }
    }
}
