//! What goes into a match, and what comes out.

use super::Question;
use crate::{Fault, MoveError};

/// What a player can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Plays the move with this name.
    Move(String),
    /// Gives up the game.
    Resign,
    /// Plays again what the last takeback removed.
    Redo,
    /// Asks the others, in place of any other proposal. To ask what is already asked is to agree.
    Propose(Question),
    /// Says yes. The last yes carries the proposal out.
    Agree(Question),
    /// Says no to the proposal, or withdraws it.
    Decline,
}

/// What a front end can offer: an [`Action`] without its move, or a hint, which changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Action` describes each")]
pub enum ActionKind {
    Move,
    Hint,
    Resign,
    Redo,
    Propose(Question),
    Agree(Question),
    Decline,
}

impl ActionKind {
    pub(super) const ALL: [ActionKind; 11] = [
        ActionKind::Move,
        ActionKind::Hint,
        ActionKind::Resign,
        ActionKind::Redo,
        ActionKind::Propose(Question::Takeback),
        ActionKind::Propose(Question::Draw),
        ActionKind::Propose(Question::Rematch),
        ActionKind::Agree(Question::Takeback),
        ActionKind::Agree(Question::Draw),
        ActionKind::Agree(Question::Rematch),
        ActionKind::Decline,
    ];
}

impl Action {
    pub(super) fn kind(&self) -> ActionKind {
        match *self {
            Action::Move(_) => ActionKind::Move,
            Action::Resign => ActionKind::Resign,
            Action::Redo => ActionKind::Redo,
            Action::Propose(question) => ActionKind::Propose(question),
            Action::Agree(question) => ActionKind::Agree(question),
            Action::Decline => ActionKind::Decline,
        }
    }
}

/// What came of an action. None names a move or a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are players and counts")]
pub enum Event {
    /// This player made a move.
    Moved { player: usize },
    /// This player made a move that the others must not learn of. Their time for the move runs on.
    MovedUnnoticed { player: usize },
    /// This many moves were taken back.
    TookBack { moves: usize },
    /// This many moves were played again.
    Redid { moves: usize },
    /// A new question was put.
    Proposed { question: Question, from: usize },
    /// Someone said yes to the proposal.
    Agreed,
    /// The player `by` said no to the player `from`.
    Declined { question: Question, from: usize, by: usize },
    /// Whoever made the proposal took it back.
    Withdrawn,
    /// The game ended. The game itself says how.
    GameEnded,
    /// The next game began.
    GameBegan,
}

impl Event {
    /// Whether a new move is in progress, whose time starts at zero.
    pub fn restarts_clock(&self) -> bool {
        self.changes_game() && !matches!(self, Event::MovedUnnoticed { .. })
    }

    /// Whether the game is now different.
    pub fn changes_game(&self) -> bool {
        match self {
            Event::MovedUnnoticed { .. } => true,
            Event::Moved { .. } | Event::TookBack { .. } | Event::Redid { .. } => true,
            Event::GameEnded | Event::GameBegan => true,
            Event::Proposed { .. } | Event::Agreed | Event::Declined { .. } | Event::Withdrawn => false,
        }
    }
}

/// Why an action was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages describe each")]
pub enum Refusal {
    #[error("Only a player can do that.")]
    NotPlaying,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("A roll is next. Wait for it.")]
    RollIsNext,
    #[error("A roll cannot be taken back, and there has been one since your move.")]
    RollStands,
    #[error("The game is over.")]
    GameOver,
    #[error("Finish this game first, or resign it.")]
    GameOn,
    #[error("These rules allow no hints.")]
    NoHints,
    #[error("These rules allow no takebacks.")]
    NoTakebacks,
    #[error("The game is over, and that cannot be taken back.")]
    ResultStands,
    #[error("There is no move to take back.")]
    NothingToTakeBack,
    #[error("There is no move to play again.")]
    NothingToRedo,
    #[error("Moves can be played again only by everyone together.")]
    NeedsEveryone,
    #[error("The computer would rather play on.")]
    ComputerPlaysOn,
    #[error("Nobody has asked for that.")]
    NotProposed,
    #[error("You have agreed already.")]
    AlreadyAgreed,
    /// The rules of the game refused the move, or broke down.
    #[error(transparent)]
    Rules(#[from] MoveError),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::Rules(fault.into())
    }
}

impl From<Refusal> for MoveError {
    fn from(refusal: Refusal) -> MoveError {
        match refusal {
            Refusal::Rules(error) => error,
            other => MoveError::Illegal(other.to_string()),
        }
    }
}
