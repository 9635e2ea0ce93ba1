//! A run that falls short of a line loses: `line.losing_length`.

use std::ops::Range;

use super::loses_in_words;
use crate::Seats;
use crate::engine::features::{LOSING_RUN, PIECE_SETS, SEVERAL_BOARDS};
use crate::engine::{
    Builder, Cell, Clash, Drawing, Engine, Finding, Goal, Mechanism, Part, Position, Problem, Properties,
    Symmetry, Topic, Words,
};
use crate::text::{list, number};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_clashes(&[
    Clash(&[LOSING_RUN], &[SEVERAL_BOARDS], "a losing run would neither close its board nor leave it open"),
    Clash(&[LOSING_RUN], PIECE_SETS, "a run is of equal marks"),
]);

fn add(builder: &mut Builder) {
    let length = builder.lines.length();
    match builder.settings.line.losing_length {
        None => builder.leave_out("A shorter run does no harm."),
        Some(losing) if (1..length).contains(&losing) => {
            builder.add_goal(LosingRun { lengths: losing..length })
        }
        Some(losing) => builder.report(Problem::new(
            &["line.losing_length", "line.length"],
            format!("a `line.losing_length` of {losing} is not shorter than the `line.length` of {length}"),
            "make the losing run shorter than a line, or set line.result = \"lose\"",
        )),
    }
}

struct LosingRun {
    lengths: Range<usize>,
}

impl Part for LosingRun {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let shortest = number(self.lengths.start);
        let lengths = match self.lengths.len() {
            ..=2 => list(self.lengths.clone().map(number), "or"),
            _ => format!("{shortest} to {}", number(self.lengths.end - 1)),
        };
        let loses = loses_in_words(engine);
        words.state(format!("Unless the same move makes a line, whoever makes {lengths} in a row {loses}."));
        words.simply(Topic::Goal, format!("But just {shortest} in a row loses."));
    }

    fn properties(&self) -> Properties {
        Properties { ends_at_first_line: false, ..Properties::CLASSIC }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Goal for LosingRun {
    fn kind_of_ending(&self) -> &'static str {
        "a run that loses"
    }

    fn after_move(&self, engine: &Engine, position: &mut Position, findings: &[Finding]) -> Option<Seats> {
        if findings.iter().any(|finding| finding.is_line()) {
            return None;
        }
        let loser = engine.maker_of_run(position, findings, |length, _| self.lengths.contains(&length))?;
        Some(Seats::all_but(loser, engine.pieces.sides))
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let lines = engine.lines();
        let is_losers = |cell: &Cell| {
            position.end.is_some_and(|end| !end.winners.contains(engine.side_behind(position, *cell)))
        };
        let cells = position.marks_at_or_anywhere(drawing.last).filter(is_losers);
        let mut runs = cells.flat_map(|cell| lines.runs(position, cell));
        let Some(run) = runs.find(|run| self.lengths.contains(&run.length)) else { return };
        engine.draw_deciding_run(position, drawing, lines.cells_of(run), "loses");
    }
}
