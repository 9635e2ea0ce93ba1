//! The most marks that a player may have on the board: `pieces.limit`. What happens at the limit
//! is a mechanism of its own: vanishing, sliding or flying.

use super::marks::COMMON_MARKS;
use crate::Seat;
use crate::engine::goals::score::SCORING;
use crate::engine::settings::{AtLimit, PiecesSettings};
use crate::engine::steps::drop::GRAVITY;
use crate::engine::topology::plane::UNBOUNDED;
use crate::engine::topology::size::SEVERAL_BOARDS;
use crate::engine::{
    Builder, Clash, Drawing, Engine, Feature, Mechanism, Part, Position, Problem, Properties, Symmetry,
    Topic, Words,
};
use crate::picture::Reserve;
use crate::text::counted;

/// A larger reserve is not worth drawing.
const LARGEST_RESERVE: usize = 12;

/// What is still true where marks leave their cells.
pub(crate) const MARKS_LEAVE: Properties =
    Properties { keeps_marks: false, only_fills: false, ..Properties::CLASSIC };

const LIMIT: Feature = Feature {
    key: "pieces.limit",
    words: "`pieces.limit`",
    is_used: |settings| settings.pieces.limit.is_some(),
};

const MOVING: Feature = Feature {
    key: "pieces.then",
    words: "sliding or flying (`pieces.then`)",
    is_used: |settings| settings.pieces.limit.is_some() && settings.pieces.then != AtLimit::Vanish,
};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[
    Clash(LIMIT, GRAVITY, "a mark that leaves would let the marks above it fall"),
    Clash(LIMIT, SEVERAL_BOARDS, "a mark could leave a board that its line has closed"),
    Clash(LIMIT, SCORING, "the board would never fill, and the same line could score for ever"),
    Clash(LIMIT, COMMON_MARKS, "nobody could tell whose marks count towards the limit"),
    Clash(MOVING, UNBOUNDED, "there would be no end to the moves"),
]);

fn add(builder: &mut Builder) {
    let Some(limit) = builder.settings.pieces.limit else {
        return builder.leave_out("Marks stay on the board, and there is no limit to them.");
    };
    if limit == 0 {
        builder.report(Problem::new(
            &["pieces.limit"],
            "a player needs at least one mark",
            "raise the limit",
        ));
    }
    builder.pieces.limit = Some(limit);
    // A run that was too long to count can shrink to a line that no move has made.
    let can_hide_a_line = !builder.lines.counts_overlines() && limit > builder.lines.length();
    builder.add_part(Limit { can_hide_a_line });
}

impl PiecesSettings {
    /// The limit, if this is what happens at it.
    pub(crate) fn limit_then(&self, then: AtLimit) -> Option<usize> {
        self.limit.filter(|_| self.then == then)
    }
}

/// States the limit and what happens at it, in full and for a child.
pub(crate) fn explain(words: &mut Words, limit: usize, then: &str, simply: &str) {
    let marks = counted(limit, "mark");
    words.state(format!("You may have only {marks} on the board. {then}."));
    words.simply(Topic::Supply, format!("You have only {marks}. Then {simply}."));
}

struct Limit {
    can_hide_a_line: bool,
}

impl Part for Limit {
    /// The mechanism that acts at the limit states it.
    fn explain(&self, _engine: &Engine, _words: &mut Words) {}

    fn properties(&self) -> Properties {
        Properties { shows_in_rows: !self.can_hide_a_line, ..MARKS_LEAVE }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let Some(supply) = engine.pieces.supply.filter(|&supply| supply <= LARGEST_RESERVE) else { return };
        for seat in Seat::all(engine.pieces.sides) {
            let mark = engine.mark(position, seat);
            let in_hand = supply.saturating_sub(position.board.count(mark));
            drawing
                .picture
                .reserves
                .push(Reserve { seat, pieces: vec![engine.piece(position, mark); in_hand] });
        }
    }
}
