//! A player who cannot move loses. Every game has this, after its other goals.

use crate::Seats;
use crate::engine::{Builder, Drawing, Engine, Goal, Mechanism, Part, Position, Properties, Symmetry, Words};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add);

fn add(builder: &mut Builder) {
    builder.add_goal(NoMove);
}

struct NoMove;

/// A mechanism that can leave a player with no move says so itself, in its words and properties.
impl Part for NoMove {
    fn explain(&self, _engine: &Engine, _words: &mut Words) {}

    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Goal for NoMove {
    fn with_no_move(&self, engine: &Engine, position: &Position) -> Option<Seats> {
        Some(Seats::all_but(position.turn.side, engine.pieces.sides))
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        drawing.say(format!("{} has no move left.", engine.side_name(position, position.turn.side)));
    }
}
