//! More sets of squares that count as a line: `line.extra`.

use std::collections::{BTreeMap, BTreeSet};

use super::shapes::{Shape, Shapes};
use super::sorted;
use crate::engine::cell_lists::{Boards, NamedCell, merged};
use crate::engine::{Builder, Cell, Engine, Mechanism, Part, Problem, Properties, Symmetry, Topic, Words};

const KEY: &str = "line.extra";
/// A ruleset has no room to name more cells, but on 64 boards each name counts 64 times.
const MOST_NAMED: usize = 60_000;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add);

fn add(builder: &mut Builder) {
    let walls = merged(builder.lines.walls.iter().map(|&wall| builder.on_first_board(wall)));
    let mut patterns: BTreeMap<Vec<Cell>, Boards> = BTreeMap::new();
    for names in &builder.settings.line.extra {
        let Some((cells, mut boards)) = read_shape(builder, names) else { continue };
        // A shape is left off each board on which one of its cells is blocked.
        for blocked_on in cells.iter().filter_map(|cell| walls.get(cell)) {
            boards &= !blocked_on;
        }
        *patterns.entry(cells).or_default() |= boards;
    }
    builder.lines.shapes = Shapes::new(patterns, &builder.topology);
    if builder.lines.has_shapes() {
        builder.add_part(ExtraShapes);
    } else {
        builder.leave_out("Only straight lines count.");
    }
}

/// The cells of a shape as they are on the first board, and the boards that have it.
fn read_shape(builder: &mut Builder, names: &[String]) -> Option<(Vec<Cell>, Boards)> {
    // Every name is read, so that every mistake is reported.
    let named: Vec<NamedCell> = names.iter().filter_map(|name| builder.read_cell(KEY, name)).collect();
    if named.len() < names.len() {
        return None;
    }
    let boards = named.iter().fold(builder.every_board(), |shared, named| shared & named.boards);
    if named.is_empty() || boards == 0 {
        let help = "give each shape at least one square, and keep all its squares on one board";
        let problem = Problem::new(&[KEY], "a shape must lie on exactly one board", help);
        builder.report(Problem { item: names.first().cloned(), ..problem });
        return None;
    }
    Some((sorted(named.iter().map(|named| named.cell).collect()), boards))
}

struct ExtraShapes;

impl Part for ExtraShapes {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let mut named = 0;
        let mut texts = Vec::new();
        for cells in engine.lines().example_shapes() {
            named += cells.len();
            if named > MOST_NAMED {
                texts.push("and so on, as the ruleset lists them".into());
                break;
            }
            texts.push(words.name_cells(&cells, "and"));
        }
        words.state(format!("These sets of squares also count as a line: {}.", texts.join("; ")));
        words.simply(Topic::Extras, "Some special shapes count, too.");
    }

    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    fn keeps(&self, engine: &Engine, symmetry: &Symmetry) -> bool {
        let shapes = &engine.lines().shapes;
        let all: BTreeSet<Vec<Cell>> = shapes.all().map(Shape::to_vec).collect();
        shapes
            .all()
            .all(|shape| all.contains(&sorted(shape.cells().map(|cell| symmetry.image(cell)).collect())))
    }
}
