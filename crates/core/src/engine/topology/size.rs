//! The size and number of the boards: `board.size` and `board.count`.

use std::sync::Arc;

use super::plane::{Plane, UNBOUNDED};
use super::{Axis, Lattice, Layout, MAX_AXES, Topology};
use crate::engine::builder::{Builder, Clash, Feature, Mechanism};
use crate::engine::{Engine, Part, Problem, Properties, Settings, Symmetry, Words};
use crate::text::counted;

/// The most cells, over all boards.
pub const MAX_CELLS: usize = 40_000;
/// The most boards side by side.
pub const MAX_BOARDS: usize = 64;

pub(crate) const SEVERAL_BOARDS: Feature = Feature {
    key: "board.count",
    words: "several boards (`board.count`)",
    is_used: |settings| settings.board.count > 1,
};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_limits(check_limits).with_clashes(&[Clash(
    SEVERAL_BOARDS,
    UNBOUNDED,
    "boards with no edges cannot stand side by side",
)]);

fn check_limits(settings: &Settings, problems: &mut Vec<Problem>) {
    let board = &settings.board;
    if board.size.len() > MAX_AXES || board.size.contains(&0) {
        let message = "a board has one to four axes, each of at least one square";
        problems.push(Problem::new(&["board.size"], message, "write columns, then rows, as in [4, 4]"));
    }
    if !(1..=MAX_BOARDS).contains(&board.count) {
        let message = format!("a game has 1 to {MAX_BOARDS} boards");
        problems.push(Problem::new(&["board.count"], message, "use a count in that range"));
    }
    let cells = board.size.iter().try_fold(board.count, |cells, &length| cells.checked_mul(length));
    if cells.is_none_or(|cells| cells > MAX_CELLS) {
        let message = format!("a game can have at most {MAX_CELLS} squares");
        let help = "use a smaller board, or set board.size = \"unbounded\"";
        problems.push(Problem::new(&["board.size", "board.count"], message, help));
    }
}

/// The board of settings that are within the limits.
pub(crate) fn lay_out(settings: &Settings) -> Topology {
    let board = &settings.board;
    let layout: Arc<dyn Layout> = if board.size.is_empty() {
        Arc::new(Plane)
    } else {
        let axis = |(index, &length): (usize, &usize)| Axis { length, is_ring: board.wrap.joins(index) };
        Arc::new(Lattice { axes: board.size.iter().enumerate().map(axis).collect(), boards: board.count })
    };
    Topology::new(layout, settings.line.diagonals)
}

fn add(builder: &mut Builder) {
    builder.add_part(Size);
}

struct Size;

impl Part for Size {
    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn explain(&self, engine: &Engine, words: &mut Words) {
        let shape = engine.topology().layout().shape_in_words();
        match engine.topology().boards() {
            1 => words.state(format!("The board is {shape}.")),
            count => {
                words.state(format!("There are {} side by side, each {shape}.", counted(count, "board")))
            }
        }
    }
}
