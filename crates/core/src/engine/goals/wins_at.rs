//! Winning by a count: `end.wins_at.captured` and `end.wins_at.on_board`.

use super::ties;
use crate::engine::features::{
    CAPTURES, MILLS, NO_OWN_MARK, NOT_ONE_BOARD, TAKE_STEP, WINS_AT_CAPTURED, WINS_AT_ON_BOARD,
};
use crate::engine::{
    Aim, Builder, Clash, Drawing, Engine, Finding, Goal, Mechanism, Need, Part, PerSide, Position, Problem,
    Properties, Symmetry, Topic, Words,
};
use crate::picture::Score;
use crate::text::{counted, number};
use crate::{Rules, Seat, Seats};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add)
    .with_needs(&[Need(
        &[WINS_AT_CAPTURED],
        &[CAPTURES, MILLS, TAKE_STEP],
        "give the players a way to capture, as in effects.captures = [2]",
    )])
    .with_clashes(&[
        Clash(&[WINS_AT_ON_BOARD], NO_OWN_MARK, "players count their own marks"),
        Clash(&[WINS_AT_ON_BOARD], NOT_ONE_BOARD, "marks are counted on one board with edges"),
    ]);

fn add(builder: &mut Builder) {
    let wins_at = &builder.settings.end.wins_at;
    for (key, count) in [(WINS_AT_CAPTURED.key, wins_at.captured), (WINS_AT_ON_BOARD.key, wins_at.on_board)] {
        if count == Some(0) {
            builder.report(Problem::new(
                &[key],
                "everyone would have won at once",
                "ask for at least one mark",
            ));
        }
    }
    warn_if_out_of_reach(builder);
    if let Some(target) = wins_at.captured {
        let counters = builder.add_counter_for_each_side();
        builder.pieces.captured = Some(counters);
        builder.add_goal(WinsAt { target, captured: Some(counters) });
    }
    if let Some(target) = wins_at.on_board {
        builder.add_goal(WinsAt { target, captured: None });
    }
}

fn warn_if_out_of_reach(builder: &mut Builder) {
    let wins_at = &builder.settings.end.wins_at;
    let supply = builder.pieces.supply.unwrap_or(usize::MAX);
    let most_captured = supply.saturating_mul(builder.pieces.sides - 1);
    let most_on_board = supply.min(builder.topology.cell_count());
    let counts = [
        (WINS_AT_CAPTURED.key, wins_at.captured, most_captured),
        (WINS_AT_ON_BOARD.key, wins_at.on_board, most_on_board),
    ];
    for (key, target, most) in counts {
        if target.is_some_and(|target| target > most) {
            builder.warn(format!("nobody can reach `{key}`; the supply and the board allow at most {most}"));
        }
    }
}

struct WinsAt {
    target: usize,
    /// `None` if it is the marks on the board that count.
    captured: Option<PerSide>,
}

impl WinsAt {
    #[inline]
    fn count(&self, engine: &Engine, position: &Position, side: Seat) -> usize {
        match self.captured {
            Some(captured) => position.counter(captured.of(side)) as usize,
            None => position.board.count(engine.pieces.mark_of(side)),
        }
    }
}

impl Part for WinsAt {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let marks = counted(self.target, "mark");
        let (feat, simply) = match self.captured {
            Some(_) => (format!("has captured {marks}"), format!("Taking {marks}")),
            None => (
                format!("has {marks} on the board"),
                format!("Having {} of your marks on the board", number(self.target)),
            ),
        };
        let too = if engine.aim() == Aim::Line && !engine.lines().names.is_empty() { ", too" } else { "" };
        words.state(format!("Whoever {feat} wins{too}."));
        words.simply(Topic::Ending, format!("{simply} wins{too}!"));
    }

    fn properties(&self) -> Properties {
        Properties::MARKS_STAY
    }

    fn is_occasional(&self) -> bool {
        self.captured.is_some()
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let what = if self.captured.is_some() { "captured" } else { "on the board" };
        for seat in Seat::all(engine.pieces.sides) {
            let value =
                format!("{} of {}", self.count(engine, position, position.exchange(seat)), self.target);
            drawing
                .picture
                .scores
                .push(Score { label: format!("{} {what}", engine.side(position, seat)), value });
        }
    }
}

impl Goal for WinsAt {
    fn kind_of_ending(&self) -> &'static str {
        "reaching the count"
    }

    #[inline]
    fn after_move(&self, engine: &Engine, position: &mut Position, findings: &[Finding]) -> Option<Seats> {
        if self.claimants(engine, position, findings).is_empty() {
            return None;
        }
        ties::settle(engine, position, findings)
    }

    #[inline]
    fn claimants(&self, engine: &Engine, position: &Position, _findings: &[Finding]) -> Seats {
        Seat::all(engine.pieces.sides)
            .filter(|&side| self.count(engine, position, side) >= self.target)
            .collect()
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        for side in self.claimants(engine, position, &[]).iter() {
            let name = engine.side_name(position, side);
            let marks = counted(self.count(engine, position, side), "mark");
            drawing.say(if self.captured.is_some() {
                format!("{name} has captured {marks}.")
            } else {
                format!("{name} has {marks} on the board.")
            });
        }
    }
}
