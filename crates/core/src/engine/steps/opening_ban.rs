//! Squares that are barred to the first move: `opening.banned`.

use std::collections::BTreeSet;

use crate::Seat;
use crate::engine::{
    Builder, Cell, Content, Drawing, Engine, Mechanism, Part, Position, Properties, Refusal, Restriction,
    Symmetry, Topic, Words,
};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add);

fn add(builder: &mut Builder) {
    let cells = builder.read_cells("opening.banned", &builder.settings.opening.banned);
    if cells.is_empty() {
        builder.leave_out("The first move may go anywhere.");
    } else {
        builder.add_restriction(OpeningBan { cells });
    }
}

struct OpeningBan {
    cells: BTreeSet<Cell>,
}

impl Part for OpeningBan {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        let cells = words.name_cells(&self.cells, "or");
        words.state(format!("The first move may not be {cells}."));
        words.simply(Topic::Where, format!("No starting on {cells}."));
    }

    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    /// No symmetry is used while a restriction is in force, and this one never comes back. One
    /// that could come later would have to check its cells here.
    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn set_up(&self, _engine: &Engine, position: &mut Position) {
        position.yet_to_open = position.yet_to_open.with(Seat::FIRST);
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        if !self.applies(position) || position.end.is_some() {
            return;
        }
        for &cell in self.cells.iter().filter(|&&cell| position.get(cell) == Content::EMPTY) {
            drawing.contents(cell).forbidden = Some(Refusal::BannedOpening.cause(engine));
        }
    }

    fn allows_as_last(&self, engine: &Engine, start: &Position, typed: &Position, cell: Cell) -> bool {
        let is_first_move = engine.properties().keeps_marks && typed.board.room() + 1 == start.board.room();
        !(is_first_move && self.cells.contains(&cell))
    }
}

impl Restriction for OpeningBan {
    fn applies(&self, position: &Position) -> bool {
        position.yet_to_open.contains(Seat::FIRST)
    }

    fn refusal(&self, _engine: &Engine, _position: &Position, cell: Cell) -> Option<Refusal> {
        self.cells.contains(&cell).then_some(Refusal::BannedOpening)
    }
}
