//! The result when no empty square is left, or nothing to put on one: `end.full_board`.

use crate::engine::features::{INSERT, MOVES, OVERFLOW, POP, SCORING, SIZES, STUCK_PASSES, uses_any};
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
    let has_enough_marks = engine.pieces.limit.is_none_or(|limit| limit * engine.pieces.sides >= squares)
        && !can_run_out(engine, squares);
    // These steps go on when there is no empty square.
    let goes_on = uses_any(engine.settings(), &[INSERT, OVERFLOW, SIZES]) || !engine.ever_places();

    let settings = engine.settings();
    let starts_empty = lines.walls.is_empty() && settings.opening.marks.values().all(Vec::is_empty);
    let must_make_a_line = settings.players.marks == Marks::Shared
        && lines.counts_overlines()
        && lines.length() <= topology.longest_run()
        && engine.aim() != Aim::Points
        && starts_empty
        && settings.chance.blocked.unwrap_or(0) == 0
        && !engine.has_house_rules();
    !topology.is_unbounded() && has_enough_marks && !goes_on && !must_make_a_line
}

/// Whether the players have too few pieces to fill so many squares.
fn can_run_out(engine: &Engine, squares: usize) -> bool {
    let pieces = &engine.settings().pieces;
    let kinds = engine.most_choices() as usize;
    let in_all = if pieces.traits.is_empty() {
        pieces.supply.map(|supply| supply.saturating_mul(kinds * engine.pieces.sides))
    } else {
        Some(kinds)
    };
    !pieces.neutral && in_all.is_some_and(|in_all| in_all < squares)
}

impl Part for FullBoard {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let squares =
            engine.topology().cell_count() - engine.lines().walls.len().min(engine.topology().cell_count());
        let must_place =
            engine.settings().turn.starts_by_placing() || !uses_any(engine.settings(), &[MOVES, POP]);
        let only_places = must_place && !uses_any(engine.settings(), &[STUCK_PASSES]);
        let has_sizes = uses_any(engine.settings(), &[SIZES]);
        let can_lose_marks = engine.pieces.lost.is_some();
        let runs_out = only_places && (can_run_out(engine, squares) || has_sizes || can_lose_marks);
        if !can_fill(engine) && !runs_out {
            return;
        }
        let is_scored = uses_any(engine.settings(), &[SCORING]);
        let undecided = if runs_out && (has_sizes || can_fill(engine)) {
            "a player has nothing left to put down, or no room for it"
        } else if runs_out {
            "a player has nothing left to put down"
        } else if uses_any(engine.settings(), &[POP]) {
            "the board is full and you have no mark to pop out"
        } else if is_scored {
            "the board is full and the points are level"
        } else if engine.topology().boards() > 1 {
            "the last square is filled without making a line"
        } else {
            "the board fills up first"
        };
        let result = match self {
            FullBoard::Draw => "it is a draw: a cat's game",
            FullBoard::FirstWins => "the first player wins",
            FullBoard::SecondWins => "the second player wins",
        };
        words.state(format!("If {undecided}, {result}."));
        if *self != FullBoard::Draw && !is_scored {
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
    fn kind_of_ending(&self) -> &'static str {
        "a full board"
    }

    fn with_no_move(&self, engine: &Engine, position: &Position) -> Option<Seats> {
        engine.is_played_out(position).then(|| self.winners())
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        drawing.say(match self {
            _ if position.board.room() > 0 => "There is nothing left to put down.",
            FullBoard::Draw => "The board is full: a cat's game.",
            FullBoard::FirstWins | FullBoard::SecondWins => "The board is full, and that decides it.",
        });
        drawing.say_near_miss(engine, position);
    }
}
