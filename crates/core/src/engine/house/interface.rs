//! What a house rule is asked, and what it may answer. These types are released, and cannot grow.
//! Other crates reach them only through `grid`: cargo-semver-checks takes a hidden path to seal the trait.

use crate::engine::{Cell, Content};
use crate::view::Score;
use crate::{Fault, Mark, Seat, Seats};

/// A change to a grid ruleset. `cells` has the byte of each cell's [`Content`], and `memory` is
/// the rule's own state. Replies must name only cells, seats and entries that exist.
pub trait HouseRule: Send + Sync {
    /// What the rule may do.
    fn powers(&self) -> Powers;

    /// Called before the first move.
    fn set_up(&self, cells: &[u8]) -> Result<Effect, Fault>;

    /// Rules out some of the `candidates`.
    fn forbid(&self, cells: &[u8], memory: &[u8], candidates: &[Placement]) -> Result<Vec<Objection>, Fault>;

    /// Called with the mark on the board, before lines are judged.
    fn after_move(&self, cells: &[u8], memory: &[u8], played: Placement) -> Result<Effect, Fault>;

    /// Rules out some of the completed `lines`, or declares a result.
    fn judge(
        &self,
        cells: &[u8],
        memory: &[u8],
        played: Placement,
        lines: &[Vec<Cell>],
    ) -> Result<Judgement, Fault>;

    /// What to show beside the board.
    fn counters(&self, memory: &[u8]) -> Result<Vec<Score>, Fault>;
}

/// What a house rule may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Powers {
    /// Edit the board before the first move.
    pub set_up: bool,
    /// Forbid moves.
    pub forbid: bool,
    /// Edit the board after a move.
    pub edit: bool,
    /// Let the same seat move again.
    pub another_turn: bool,
    /// Stop a line from counting.
    pub veto: bool,
    /// End the game.
    pub decide: bool,
}

/// A move as a house rule sees it.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Whose move it is. The first side is the one that opened the game, even after a swap.
    pub side: Seat,
    /// The letter played.
    pub mark: Mark,
    /// Where it goes.
    pub cell: Cell,
    /// Where a sliding or flying mark comes from.
    pub origin: Option<Cell>,
}

/// Rules out one entry of a list.
#[derive(Clone, Debug)]
pub struct Objection {
    /// Which entry.
    pub index: usize,
    /// Why.
    pub reason: String,
}

/// What a house rule does to the game.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// The rule's new state.
    pub memory: Vec<u8>,
    /// Cells to change.
    pub edits: Vec<(Cell, Content)>,
    /// The same seat gets one more move.
    pub another_turn: bool,
}

/// What a house rule makes of a move's lines.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// Lines that do not count.
    pub vetoes: Vec<Objection>,
    /// A result that overrides the lines.
    pub verdict: Option<Verdict>,
}

/// A result declared by a house rule.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The winning sides. With none, it is a draw.
    pub winners: Seats,
    /// Why.
    pub reason: String,
}
