//! What every part of a game can say about itself.

use super::drawing::Drawing;
use super::{Cell, Engine, Plan, Position, Properties, Symmetry, Words};

/// One piece of a compiled ruleset. A part that acts in play is also a [`Step`](super::Step), a
/// [`Restriction`](super::Restriction), an [`Effect`](super::Effect) or a [`Goal`](super::Goal).
///
/// Where search relies on the answer, the default is the cautious one. So a new part makes a game
/// slower to search until it says more, and never makes a proof wrong.
pub(crate) trait Part: Send + Sync {
    /// Adds its sentences to the rules.
    fn explain(&self, engine: &Engine, words: &mut Words);

    /// The properties that it leaves true.
    fn properties(&self) -> Properties {
        Properties::default()
    }

    /// The properties that it would leave true of one of several boards, played alone. A part that
    /// answers otherwise than for the whole game is all that ties the boards together.
    fn properties_of_one_board(&self) -> Properties {
        self.properties()
    }

    /// Whether it acts so seldom that search may overlook it while looking for moves to try.
    fn is_occasional(&self) -> bool {
        false
    }

    /// Whether it treats a position and that position's image alike.
    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        false
    }

    /// Writes itself into the plan of a fast path, and says whether it could. A part that leaves the
    /// game one of filling cells for a line has nothing to write.
    fn join_plan(&self, _engine: &Engine, _position: &Position, _plan: &mut Plan) -> bool {
        let kept = self.properties();
        kept.only_fills && kept.fills_in_any_order && kept.ends_at_first_line && kept.has_own_marks
    }

    /// Prepares the position before the first move.
    fn set_up(&self, _engine: &Engine, _position: &mut Position) {}

    /// Adds what it shows to the picture.
    fn draw(&self, _engine: &Engine, _position: &Position, _drawing: &mut Drawing) {}

    /// Why no game that begins with `start` can come to have the marks of `typed`.
    fn objection_to_rows(&self, _engine: &Engine, _start: &Position, _typed: &Position) -> Option<String> {
        None
    }

    /// Whether the mark on `cell` can be the last that was played of those in `typed`.
    fn allows_as_last(&self, _engine: &Engine, _start: &Position, _typed: &Position, _cell: Cell) -> bool {
        true
    }
}

/// Stands for a mechanism that a game does not use. Its sentence goes without saying, unless the
/// rules that these extend do use it.
pub(crate) struct Absent(pub(crate) &'static str);

impl Part for Absent {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        words.imply(self.0);
    }

    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}
