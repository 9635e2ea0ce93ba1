//! What happens to a player who cannot move: `end.no_move`. Every game has this, after its other goals.

use crate::Seats;
use crate::engine::features::{ILLEGAL_RUNS, INSERT, MOVES, SCORING, SLIDE_IN, WHERE, uses_any};
use crate::engine::settings::{FullBoard, Gait, NoMove};
use crate::engine::{
    Builder, Drawing, Engine, Goal, Mechanism, Part, Position, Properties, Symmetry, Topic, Words,
};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add);

fn add(builder: &mut Builder) {
    let rule = builder.settings.end.no_move;
    builder.turns.skips_stuck_sides = rule == NoMove::Pass;
    builder.add_goal(rule);
}

/// A mechanism that can leave a player with no move says so in its own properties.
impl Part for NoMove {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let is_level_at_the_end =
            !uses_any(engine.settings(), &[SCORING]) && engine.settings().end.full_board == FullBoard::Draw;
        let ending = if is_level_at_the_end { "it is a draw" } else { "the game is over" };
        let (sentence, simply) = match self {
            NoMove::Loses => {
                (format!("A player who cannot move {}.", super::loses_in_words(engine)), "you lose")
            }
            NoMove::Wins => ("A player who cannot move wins.".into(), "you win"),
            NoMove::Draw => ("If a player cannot move, it is a draw.".into(), "it is a draw"),
            NoMove::Pass => (
                format!("A player who cannot move misses a turn. If nobody can move, {ending}."),
                "you miss your turn",
            ),
        };
        if *self != NoMove::Loses
            || uses_any(engine.settings(), &[MOVES, INSERT, SLIDE_IN, ILLEGAL_RUNS, WHERE])
        {
            words.state(sentence);
        } else {
            words.imply("A player who cannot move loses.");
        }
        let moves = &engine.settings().pieces.moves;
        let can_be_hemmed_in = !moves.is_empty() && !moves.contains(&Gait::Fly);
        if *self != NoMove::Loses || can_be_hemmed_in {
            words.simply(Topic::Ending, format!("If you cannot move, {simply}."));
        }
    }

    fn properties(&self) -> Properties {
        match self {
            NoMove::Loses => Properties::CLASSIC,
            NoMove::Wins | NoMove::Draw => Properties::MARKS_STAY,
            NoMove::Pass => Properties { alternates: false, ..Properties::MARKS_STAY },
        }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Goal for NoMove {
    fn kind_of_ending(&self) -> &'static str {
        "having no move"
    }

    fn with_no_move(&self, engine: &Engine, position: &Position) -> Option<Seats> {
        Some(match self {
            NoMove::Loses => Seats::all_but(position.turn.side, engine.pieces.sides),
            NoMove::Wins => Seats::only(position.turn.side),
            NoMove::Draw | NoMove::Pass => Seats::NONE,
        })
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        drawing.say(match self {
            NoMove::Pass => "Nobody has a move left.".into(),
            _ => format!("{} has no move left.", engine.side_name(position, position.turn.side)),
        });
    }
}
