//! A line decides the game: `line.result` is `"win"`, `"lose"` or `"first-wins"`. Also `line.needed`.

use super::{loses_in_words, ties};
use crate::engine::features::{LINE_WINS, NOT_ONE_BOARD, SEVERAL_LINES};
use crate::engine::settings::LineResult;
use crate::engine::{
    Aim, Builder, Clash, Drawing, Engine, Finding, Goal, Line, Mechanism, Need, Part, Position, Problem,
    Properties, Symmetry, Topic, Words,
};
use crate::text::{counted, number};
use crate::{Seat, Seats};

const MOST_NEEDED: usize = 20;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add)
    .with_needs(&[Need(&[SEVERAL_LINES], &[LINE_WINS], "let lines win, or take out `line.needed`")])
    .with_clashes(&[Clash(&[SEVERAL_LINES], NOT_ONE_BOARD, "lines are counted on one board with edges")]);

fn add(builder: &mut Builder) {
    let needed = builder.settings.line.needed;
    if !(1..=MOST_NEEDED).contains(&needed) {
        builder.report(Problem::new(
            &["line.needed"],
            format!("a win needs 1 to {MOST_NEEDED} lines"),
            "use a number in that range",
        ));
    }
    let Some(goal) = DecidingLine::of(builder) else { return };
    builder.stakes.aim = if goal.result == Outcome::Wins { Aim::Line } else { Aim::Other };
    builder.stakes.caption = Some(match goal.result {
        Outcome::Wins => "Lines that win",
        Outcome::Loses => "Lines that lose",
        Outcome::FirstWins => "Lines that win for the first player",
    });
    let sides = builder.pieces.sides;
    for side in Seat::all(sides) {
        builder.stakes.line[side.index()] = match goal.result {
            Outcome::Wins => Seats::only(side),
            Outcome::Loses => Seats::all_but(side, sides),
            Outcome::FirstWins => Seats::only(Seat::FIRST),
        };
    }
    // Of several boards, only the last decides, and a reply puts the decision off.
    if builder.topology.boards() == 1 && builder.settings.line.reply.is_none() {
        builder.add_goal(goal);
    }
}

/// What the line does for whoever makes it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Wins,
    Loses,
    FirstWins,
}

#[derive(Clone, Copy)]
pub(super) struct DecidingLine {
    result: Outcome,
    needed: usize,
}

/// Whether `side`, which has just made a line, has as many as a win needs.
pub(crate) fn has_enough_lines(engine: &Engine, position: &Position, side: Seat) -> bool {
    let needed = engine.settings().line.needed;
    let own = || {
        engine
            .lines()
            .all_on_board(position)
            .into_iter()
            .filter(|line| engine.side_behind(position, line[0]) == side)
    };
    needed == 1 || own().count() >= needed
}

impl DecidingLine {
    pub(super) fn of(builder: &Builder) -> Option<DecidingLine> {
        let result = match builder.settings.line.result {
            LineResult::Win => Outcome::Wins,
            LineResult::Lose => Outcome::Loses,
            LineResult::FirstWins => Outcome::FirstWins,
            LineResult::Score | LineResult::Take => return None,
        };
        Some(DecidingLine { result, needed: builder.settings.line.needed })
    }

    /// The rule, for a line that is described as `line`.
    pub(super) fn rule(self, engine: &Engine, line: &str) -> String {
        let is_for_owner = engine.shared.stakes.makes_others_lines
            && (engine.pieces.are_own() || !engine.settings().line.by_seat.is_empty());
        let makes = if is_for_owner { "gets" } else { "makes" };
        match self.result {
            Outcome::Wins if self.needed > 1 => {
                format!("Whoever has {} on the board at once wins.", counted(self.needed, "line"))
            }
            Outcome::Wins if is_for_owner => {
                format!("Whoever gets {line} wins, even if it is made on another player's move.")
            }
            Outcome::Wins => format!("Whoever makes {line} wins."),
            Outcome::Loses => format!("Whoever {makes} {line} {}.", loses_in_words(engine)),
            Outcome::FirstWins => format!("If anyone makes {line}, the first player wins."),
        }
    }

    /// The rule for a child. `place` follows the words "in a row".
    pub(super) fn easy_rule(self, engine: &Engine, place: &str) -> String {
        let row = format!("{}{place}", engine.lines().in_brief());
        match self.result {
            Outcome::Wins if self.needed > 1 => {
                format!("Get {row} in {} places at once to win!", number(self.needed))
            }
            Outcome::Wins => format!("Get {row} to win!"),
            Outcome::Loses => format!("Do not make {}, or you lose!", row.trim_end_matches(',')),
            Outcome::FirstWins => {
                format!("If anyone makes {}, the first player wins!", row.trim_end_matches(','))
            }
        }
    }

    /// Such as "X made three in a row: a1, b2 and c3".
    fn line_in_words(engine: &Engine, position: &Position, line: &Line) -> String {
        let verb = if line.side == position.turn.side { "made" } else { "has" };
        format!("{} {verb} {}", engine.side_name(position, line.side), line.description)
    }
}

impl Part for DecidingLine {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        words.state(self.rule(engine, "a line"));
        words.simply(Topic::Goal, self.easy_rule(engine, ""));
    }

    fn properties(&self) -> Properties {
        match self.needed {
            1 => Properties { line_wins: self.result == Outcome::Wins, ..Properties::CLASSIC },
            _ => Properties::MARKS_STAY,
        }
    }

    fn draw(&self, _engine: &Engine, position: &Position, drawing: &mut Drawing) {
        if self.needed > 1 && position.end.is_none() && !drawing.lines.is_empty() {
            drawing.lines.clear();
            drawing.say(format!("That is a line, but a win needs {} at once.", number(self.needed)));
        }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}

impl Goal for DecidingLine {
    fn kind_of_ending(&self) -> &'static str {
        "a line"
    }

    #[inline]
    fn after_move(&self, engine: &Engine, position: &mut Position, findings: &[Finding]) -> Option<Seats> {
        let makers = Finding::all_makers(findings);
        if makers.is_empty() {
            return None;
        }
        if self.result == Outcome::Wins {
            let is_met = !self.claimants(engine, position, findings).is_empty();
            return if is_met { ties::settle(engine, position, findings) } else { None };
        }
        // Lines that would give different results are a draw.
        let mut results = makers.iter().map(|side| engine.shared.stakes.line[side.index()]);
        let first = results.next()?;
        Some(if results.all(|other| other == first) { first } else { Seats::NONE })
    }

    fn claimants(&self, engine: &Engine, position: &Position, findings: &[Finding]) -> Seats {
        let makers = Finding::all_makers(findings).iter();
        makers
            .filter(|&side| self.result == Outcome::Wins && has_enough_lines(engine, position, side))
            .collect()
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let is_anywhere = drawing.last.is_none()
            || engine.shared.stakes.makes_others_lines
            || self.needed > 1
            || drawing.lines.is_empty();
        // Under house rules, a line elsewhere may have been vetoed.
        if (is_anywhere && position.house.is_none()) || self.needed > 1 {
            drawing.lines = engine.lines_on_board(position);
        }
        if self.needed > 1 {
            let has_enough = |&side: &Seat| has_enough_lines(engine, position, side);
            let claimants: Seats = Seat::all(engine.pieces.sides).filter(has_enough).collect();
            drawing.lines.retain(|line| claimants.contains(line.side));
        }
        let winners = position.end.map_or(Seats::NONE, |end| end.winners);
        let decided = |line: &&Line| engine.shared.stakes.line[line.side.index()] == winners;
        let by_mover = |line: &&Line| line.side == position.turn.side;
        let lines = || drawing.lines.iter();
        let telling = lines().filter(decided).find(by_mover).or(lines().find(decided)).or(lines().next());
        let Some(line) = telling else { return };
        let made = DecidingLine::line_in_words(engine, position, line);
        let ending = match self.result {
            Outcome::Wins if self.needed > 1 => format!(
                "{} has {} at once.",
                engine.side_name(position, line.side),
                counted(self.needed, "line")
            ),
            Outcome::Wins => format!("{made}."),
            Outcome::Loses => format!("{made}, and that loses."),
            Outcome::FirstWins => format!("{made}, and any line wins for the first player."),
        };
        let ruling = ties::ruling_in_words(engine, position, line, &drawing.lines);
        drawing.say(ending);
        if let Some(ruling) = ruling {
            drawing.say(ruling);
        }
    }
}
