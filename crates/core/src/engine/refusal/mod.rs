//! Why a move is illegal. Parts give the reason as data, and only `words.rs` puts it into words.

mod words;

use super::{Action, Cell};
use crate::Mark;

/// Why some text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the words for each are in `words.rs`")]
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
    /// A cell holds a piece that is no mark.
    Occupied {
        cell: Cell,
    },
    SupplyUsedUp {
        example: Option<Action>,
    },
    WhichPiece {
        cell: Cell,
        in_hand: Vec<String>,
    },
    NotInHand {
        label: String,
        in_hand: Vec<String>,
    },
    NoSuchPiece {
        text: String,
        example: Option<Action>,
    },
    PieceUsed {
        label: String,
        example: Option<Action>,
    },
    TooSmall {
        cell: Cell,
    },
    SizeTaken {
        cell: Cell,
    },
    NoCoveringFromHand {
        count: usize,
    },
    CannotReach {
        from: Cell,
        to: Cell,
        reachable: Vec<Cell>,
    },
    Frozen {
        cell: Cell,
    },
    CannotPop {
        cell: Cell,
    },
    NotOnEdge {
        cell: Cell,
    },
    OpponentsSquare {
        cell: Cell,
    },
    NotAnEnd {
        taken: Cell,
        entries: Vec<Cell>,
    },
    NothingToTake {
        cell: Cell,
        example: Option<Action>,
    },
    Protected {
        cell: Cell,
    },
    NoPassing,
    CannotSlideIn {
        cell: Cell,
    },
    SentElsewhere {
        corners: [Cell; 2],
    },
    IllegalRun {
        cell: Cell,
        length: usize,
    },
    /// `place` is such as "in the centre".
    MustGo {
        place: String,
    },
    /// `place` is such as "in row 2".
    AgainstTheDie {
        place: String,
    },
    RollIsNext {
        example: Option<Action>,
    },
    HowManyChips {
        most: u32,
    },
    WhichSide,
    HowManyOffers {
        least: usize,
        most: usize,
    },
    OfferedAlready {
        cell: Cell,
        twin: Cell,
    },
    NotOffered {
        offers: Vec<Cell>,
    },
}
