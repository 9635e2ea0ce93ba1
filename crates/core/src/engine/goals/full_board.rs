//! The result when no empty square is left: `end.full_board`.

use crate::engine::settings::{FullBoard, Marks};
use crate::engine::{
    Aim, Builder, Drawing, Engine, Goal, Mechanism, Part, Position, Properties, Symmetry, Topic, Words,
};
use crate::{Seat, Seats};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add);

fn add(builder: &mut Builder) {
    let result = builder.settings.end.full_board;
    builder.stakes.full_board = result.winners();
    builder.add_goal(result);
}

impl FullBoard {
    fn winners(self) -> Seats {
        match self {
            FullBoard::Draw => Seats::NONE,
            FullBoard::FirstWins => Seats::only(Seat::FIRST),
            FullBoard::SecondWins => Seats::only(Seat::SECOND),
        }
    }
}

/// False where the board is sure never to fill without a deciding line.
fn can_fill(engine: &Engine) -> bool {
    let topology = engine.topology();
    let lines = engine.lines();
    let squares = topology.cell_count().saturating_sub(lines.walls.len());
    let has_enough_marks = engine.pieces.limit.is_none_or(|limit| limit * engine.pieces.sides >= squares);

    let settings = engine.settings();
    let starts_empty = lines.walls.is_empty() && settings.opening.marks.values().all(Vec::is_empty);
    let must_make_a_line = settings.players.marks == Marks::Shared
        && lines.counts_overlines()
        && lines.length() <= topology.longest_run()
        && engine.aim() != Aim::Points
        && starts_empty
        && !engine.has_house_rules();
    !topology.is_unbounded() && has_enough_marks && !must_make_a_line
}

impl Part for FullBoard {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        if !can_fill(engine) {
            return;
        }
        let undecided = match engine.aim() {
            Aim::Points => "the board is full and the points are level",
            _ if engine.topology().boards() > 1 => "the last square is filled without making a line",
            _ => "the board fills up first",
        };
        let result = match self {
            FullBoard::Draw => "it is a draw: a cat's game",
            FullBoard::FirstWins => "the first player wins",
            FullBoard::SecondWins => "the second player wins",
        };
        words.state(format!("If {undecided}, {result}."));
        if *self != FullBoard::Draw && engine.aim() != Aim::Points {
            words.simply(Topic::Ending, format!("If the board fills up, {result}."));
        }
    }

    fn properties(&self) -> Properties {
        Properties { full_board_draws: *self == FullBoard::Draw, ..Properties::CLASSIC }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Goal for FullBoard {
    fn with_no_move(&self, _engine: &Engine, position: &Position) -> Option<Seats> {
        (position.board.room() == 0).then(|| self.winners())
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        drawing.say(match self {
            FullBoard::Draw => "The board is full: a cat's game.",
            FullBoard::FirstWins | FullBoard::SecondWins => "The board is full, and that decides it.",
        });
        drawing.say_near_miss(engine, position);
    }
}
