//! With several boards, a line closes its own, and the line that leaves nowhere to play decides.

use super::line::DecidingLine;
use crate::Seats;
use crate::engine::{
    Builder, Drawing, Engine, Finding, Goal, Mechanism, Part, Position, Properties, Symmetry, Topic, Words,
};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add);

fn add(builder: &mut Builder) {
    if builder.topology.boards() > 1
        && let Some(line) = DecidingLine::of(builder)
    {
        builder.add_goal(LastBoard { line });
    }
}

struct LastBoard {
    line: DecidingLine,
}

impl Part for LastBoard {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let rule = self.line.rule(engine, "a line on the last board with room left");
        words.state(format!("A line closes its board. {rule}"));
        words.simply(Topic::Goal, self.line.easy_rule(engine, " on the last board"));
        words.simply(Topic::Goal, "When a board has a row on it, that board is finished.");
    }

    fn properties(&self) -> Properties {
        Properties { only_fills: false, ends_at_first_line: false, ..self.line.properties() }
    }

    fn properties_of_one_board(&self) -> Properties {
        self.line.properties()
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let topology = engine.topology();
        for cell in topology.cells().filter(|&cell| position.board.is_closed(topology, cell)) {
            drawing.contents(cell).closed = true;
        }
        drawing.lines = engine.lines_on_board(position);
        if let Some(last) = drawing.last
            && position.end.is_none()
            && position.board.is_closed(topology, last)
        {
            drawing.say(format!("Board {} is now closed.", topology.board_of(last) + 1));
        }
    }
}

impl Goal for LastBoard {
    fn kind_of_ending(&self) -> &'static str {
        "the last board"
    }

    fn after_move(&self, engine: &Engine, position: &mut Position, findings: &[Finding]) -> Option<Seats> {
        for finding in findings.iter().filter(|finding| finding.is_line()) {
            position.board.close(engine.topology(), finding.cell);
        }
        if position.board.room() > 0 {
            return None;
        }
        self.line.after_move(engine, position, findings)
    }

    fn claimants(&self, engine: &Engine, position: &Position, findings: &[Finding]) -> Seats {
        if position.board.room() > 0 { Seats::NONE } else { self.line.claimants(engine, position, findings) }
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        self.line.draw_ending(engine, position, drawing);
    }
}
