//! Squares that nobody may use: `board.blocked`.

use crate::engine::builder::{Builder, Mechanism};
use crate::engine::{Content, Engine, Part, Position, Properties, Symmetry, Topic, Words};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add);

fn add(builder: &mut Builder) {
    // Lines go round the walls, so the model of the lines keeps them.
    builder.lines.walls = builder.read_cells("board.blocked", &builder.settings.board.blocked);
    if builder.lines.walls.is_empty() {
        builder.leave_out("No square is blocked.");
    } else {
        builder.add_part(Blocked);
    }
}

struct Blocked;

impl Part for Blocked {
    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    fn keeps(&self, engine: &Engine, symmetry: &Symmetry) -> bool {
        let walls = &engine.lines().walls;
        walls.iter().all(|&wall| walls.contains(&symmetry.image(wall)))
    }

    fn set_up(&self, engine: &Engine, position: &mut Position) {
        for &wall in &engine.lines().walls {
            engine.put(position, wall, Content::BLOCKED);
        }
    }

    fn explain(&self, engine: &Engine, words: &mut Words) {
        let cells = words.name_cells(&engine.lines().walls, "or");
        words.state(format!("Nobody may play on {cells}. A blocked square breaks a line."));
        words.simply(Topic::Where, "Stay off the blocked squares.");
    }
}
