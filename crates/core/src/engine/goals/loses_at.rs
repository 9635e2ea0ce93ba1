//! Losing with too few marks left: `end.loses_at`.

use super::loses_in_words;
use crate::engine::features::{CAPTURES, LOSES_AT, MILLS, SUPPLY, TAKE_STEP};
use crate::engine::{
    Builder, Drawing, Engine, Finding, Goal, Mechanism, Need, Part, PerSide, Plan, Position, Problem,
    Properties, Symmetry, Topic, Words,
};
use crate::text::counted;
use crate::{Seat, Seats};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_needs(&[
    Need(&[LOSES_AT], &[SUPPLY], "say how many marks a player starts with, as in pieces.supply = 9"),
    Need(&[LOSES_AT], &[CAPTURES, MILLS, TAKE_STEP], "give the players a way to take marks"),
]);

fn add(builder: &mut Builder) {
    let (Some(few), Some(supply), Some(lost)) =
        (builder.settings.end.loses_at, builder.pieces.supply, builder.pieces.lost)
    else {
        return;
    };
    if few >= supply {
        let message = format!("a supply of {supply} is no more than the `end.loses_at` of {few}");
        return builder.report(Problem::new(
            &["end.loses_at", "pieces.supply"],
            message,
            "start with more marks, or lose with fewer",
        ));
    }
    builder.add_goal(LosesAt { few, fatal_losses: (supply - few) as u32, lost });
}

struct LosesAt {
    few: usize,
    /// Having lost this many, a side has too few.
    fatal_losses: u32,
    lost: PerSide,
}

impl LosesAt {
    #[inline]
    fn loser(&self, engine: &Engine, position: &Position) -> Option<Seat> {
        Seat::all(engine.pieces.sides).find(|&side| position.counter(self.lost.of(side)) >= self.fatal_losses)
    }

    fn left_in_words(&self) -> String {
        if self.few == 0 {
            "no marks left".into()
        } else {
            format!("only {} left", counted(self.few, "mark"))
        }
    }
}

impl Part for LosesAt {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        words.state(format!("A player with {} {}.", self.left_in_words(), loses_in_words(engine)));
        words.simply(Topic::Ending, format!("If you have {}, you lose.", self.left_in_words()));
    }

    fn join_plan(&self, _engine: &Engine, _position: &Position, plan: &mut Plan) -> bool {
        plan.fatal_losses = Some(self.fatal_losses);
        true
    }

    fn properties(&self) -> Properties {
        Properties::MARKS_STAY
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Goal for LosesAt {
    fn kind_of_ending(&self) -> &'static str {
        "too few marks"
    }

    #[inline]
    fn after_move(&self, engine: &Engine, position: &mut Position, _findings: &[Finding]) -> Option<Seats> {
        Some(Seats::all_but(self.loser(engine, position)?, engine.pieces.sides))
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        if let Some(loser) = self.loser(engine, position) {
            drawing.say(format!("{} has too few marks left.", engine.side_name(position, loser)));
        }
    }
}
