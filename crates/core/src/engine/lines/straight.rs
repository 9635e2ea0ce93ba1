//! Straight lines: `line.length`, `line.diagonals` and `line.overline`.

use crate::engine::topology::lattice_names::size_text;
use crate::engine::{
    Aim, Builder, Engine, Mechanism, Part, Problem, Properties, Settings, Symmetry, Topic, Words,
};
use crate::text::number;

/// The longest line.
pub const MAX_LINE: usize = 100;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_limits(check_limits);

fn check_limits(settings: &Settings, problems: &mut Vec<Problem>) {
    if !(1..=MAX_LINE).contains(&settings.line.length) {
        let message = format!("a line has 1 to {MAX_LINE} marks");
        problems.push(Problem::new(&["line.length"], message, "use a length in that range"));
    }
}

fn add(builder: &mut Builder) {
    let settings = builder.settings;
    let length = settings.line.length;
    let longest = builder.topology.longest_run();
    if length > longest && settings.line.extra.is_empty() {
        let board = match settings.board.size[..] {
            [cells] => format!("a row of {cells}"),
            _ => format!("a {} board", size_text(&settings.board.size)),
        };
        let roomy: Vec<usize> = settings.board.size.iter().map(|&axis| axis.max(length)).collect();
        builder.report(Problem::new(
            &["line.length", "board.size"],
            format!("a line of {length} cannot fit on {board}"),
            format!("use a length of {longest} or less, or set board.size = {roomy:?}"),
        ));
    }
    builder.add_part(Straight { axes: settings.board.size.len(), allows_diagonals: settings.line.diagonals });
}

struct Straight {
    /// 0 for an unbounded plane.
    axes: usize,
    allows_diagonals: bool,
}

impl Straight {
    fn explain_overlines(engine: &Engine, words: &mut Words) {
        let lines = engine.lines();
        let length = number(lines.length());
        let sentence = match lines.counts_overlines() {
            true if engine.aim() == Aim::Points => {
                format!("In a longer run, every {length} in a row is a line.")
            }
            true => "A longer run counts too.".into(),
            false => {
                format!("A line must be exactly {length} long: a longer run is allowed, but does not count.")
            }
        };
        if engine.topology().longest_run() > lines.length() {
            words.state(sentence);
        } else {
            words.imply(sentence);
        }
    }

    fn explain_simply(&self, engine: &Engine, words: &mut Words) {
        if !engine.lines().counts_overlines() {
            words.simply(Topic::Lines, "Too many in a row does not count.");
        }
        match (self.axes, self.allows_diagonals) {
            (1, _) => {}
            (_, true) => words.simply(Topic::Lines, "A row can go across, down or slanting."),
            (_, false) => words.simply(Topic::Lines, "A row goes across or down. Slanting does not count."),
        }
        if self.axes > 2 {
            words.simply(Topic::Lines, "A row can go through the layers, too.");
        }
    }
}

impl Part for Straight {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let marks = if engine.pieces.are_own() { "of your marks" } else { "equal marks" };
        words.state(format!("A line is {} {marks} in a row, with no gaps.", number(engine.lines().length())));
        words.state(match (self.axes, engine.topology().has_diagonals()) {
            (1, _) => "Lines run along the row.",
            (0 | 2, true) => "Lines run across, down or diagonally.",
            (0 | 2, false) => "Lines run only across or down: diagonals do not count.",
            (_, true) => "Lines run across, down, through the layers, or along any diagonal.",
            (_, false) => {
                "Lines run only across, down or straight through the layers: diagonals do not count."
            }
        });
        Straight::explain_overlines(engine, words);
        self.explain_simply(engine, words);
    }

    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    /// A layout offers only symmetries that keep runs straight.
    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}
