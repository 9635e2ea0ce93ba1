//! Why a move is illegal. Parts give the reason as data, and only this file puts it into words.

use super::topology::lattice_names;
use super::{Action, Cell, Engine};
use crate::Mark;
use crate::notation::column_name;
use crate::text::{excerpt, list};

/// Why some text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the words for each are just below")]
pub enum Refusal {
    NotACell {
        text: String,
    },
    OffBoard {
        text: String,
    },
    /// A square of one layer or board, with no number to say which.
    WhichLayer {
        text: String,
    },
    Taken {
        cell: Cell,
        mark: Mark,
    },
    Blocked {
        cell: Cell,
    },
    BoardClosed {
        cell: Cell,
    },
    WhichMark {
        cell: Cell,
    },
    WrongMark {
        cell: Cell,
        own: Mark,
    },
    NoSuchColumn {
        text: String,
        columns: usize,
    },
    ColumnFull {
        column: String,
    },
    WouldFall {
        cell: Cell,
        landing: Cell,
    },
    NoneInHand {
        example: Option<Action>,
    },
    StillInHand,
    MarksDoNotMove,
    NotYours {
        cell: Cell,
        own: Mark,
    },
    OutOfReach {
        from: Cell,
        to: Cell,
        reachable: Vec<Cell>,
    },
    NoSwapRule,
    TooLateToSwap,
    BannedOpening,
    /// The move is one of this game's, but not of this stage of the turn.
    NotNow {
        example: Option<Action>,
    },
    HouseRule {
        reason: String,
    },
}

impl Refusal {
    /// The cause and the remedy, in sentences that a child can act on.
    pub fn in_words(&self, engine: &Engine) -> String {
        match self.remedy(engine) {
            Some(remedy) => format!("{} {remedy}", self.cause(engine)),
            None => self.cause(engine),
        }
    }

    pub(crate) fn cause(&self, engine: &Engine) -> String {
        let topology = engine.topology();
        let name = |cell: &Cell| topology.name(*cell);
        match self {
            Refusal::NotACell { text } => format!("\"{}\" is not a square.", excerpt(text)),
            Refusal::OffBoard { text } => format!("{} is off the board.", excerpt(text)),
            Refusal::WhichLayer { text } => {
                let text = excerpt(text);
                let numbered = topology.lattice().map(lattice_names::prefix_words).unwrap_or_default();
                let prefix = "1:".repeat(numbered.len());
                format!("Say which {} {text} is on, like {prefix}{text}.", list(numbered, "and"))
            }
            Refusal::Taken { cell, mark } => format!("{} already has {}.", name(cell), mark.with_article()),
            Refusal::Blocked { cell } => format!("{} is blocked.", name(cell)),
            Refusal::BoardClosed { cell } => format!("Board {} is closed.", topology.board_of(*cell) + 1),
            Refusal::WhichMark { cell } => format!("Say which mark: {0}=X or {0}=O.", name(cell)),
            Refusal::WrongMark { own, .. } => format!("You play {own} in this game."),
            Refusal::NoSuchColumn { text, .. } => format!("There is no column {}.", excerpt(text)),
            Refusal::ColumnFull { column } => format!("Column {column} is full."),
            Refusal::WouldFall { cell, landing } => {
                format!("A mark on {} would fall to {}.", name(cell), name(landing))
            }
            Refusal::NoneInHand { .. } => "All your marks are on the board.".into(),
            Refusal::StillInHand => "You still have a mark to put down.".into(),
            Refusal::MarksDoNotMove => "Marks do not move in this game.".into(),
            Refusal::NotYours { cell, own } => {
                format!("{} does not have {}.", name(cell), own.with_article())
            }
            Refusal::OutOfReach { from, to, .. } => {
                format!("A mark slides one step along a line, so {} cannot reach {}.", name(from), name(to))
            }
            Refusal::NoSwapRule => "There is no swapping in this game.".into(),
            Refusal::TooLateToSwap => "Only the second player's first move can be a swap.".into(),
            Refusal::BannedOpening => "The game may not open there.".into(),
            Refusal::NotNow { .. } => "That move does not come now.".into(),
            Refusal::HouseRule { reason } => reason.clone(),
        }
    }

    /// `None` where the cause says it all.
    fn remedy(&self, engine: &Engine) -> Option<String> {
        let topology = engine.topology();
        Some(match self {
            Refusal::WhichLayer { .. }
            | Refusal::WhichMark { .. }
            | Refusal::TooLateToSwap
            | Refusal::HouseRule { .. } => return None,
            Refusal::NotACell { .. } => format!("Name one like {}.", topology.layout().example()),
            Refusal::OffBoard { .. } => format!("Pick a square from {}.", topology.layout().extent()),
            Refusal::Taken { .. }
            | Refusal::Blocked { .. }
            | Refusal::StillInHand
            | Refusal::MarksDoNotMove
            | Refusal::NoSwapRule => "Pick an empty square.".into(),
            Refusal::BoardClosed { .. } => "Play on an open board.".into(),
            Refusal::WrongMark { cell, .. } => format!("Just say {}.", topology.name(*cell)),
            Refusal::NoSuchColumn { columns, .. } => {
                format!("Pick one from a to {}.", column_name(columns - 1))
            }
            Refusal::ColumnFull { .. } => "Pick another column.".into(),
            Refusal::WouldFall { landing, .. } => {
                format!("Play {}, or pick another column.", topology.name(*landing))
            }
            Refusal::NoneInHand { example } => {
                format!("Move one, like {}.", engine.action_name((*example)?).ok()?)
            }
            Refusal::NotYours { .. } => "Move one of your own marks.".into(),
            Refusal::OutOfReach { reachable, .. } if reachable.is_empty() => "Move another mark.".into(),
            Refusal::OutOfReach { reachable, .. } => {
                format!("It can go to {}.", list(topology.names(reachable), "or"))
            }
            Refusal::BannedOpening => "Pick another square for the first move.".into(),
            Refusal::NotNow { example } => {
                format!("Play one like {}.", engine.action_name((*example)?).ok()?)
            }
        })
    }
}
