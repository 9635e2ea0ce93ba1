//! A line wins only after the opponent has had one more move: `line.reply`.

use crate::Seats;
use crate::engine::features::{
    COMMON_MARKS, CROWD, LINE_WINS, NOT_ONE_BOARD, OVERFLOW, PIECE_SETS, PLACEMENTS, PUSHES, REPLY,
    SEVERAL_LINES, STEPS, STUCK_PASSES, TIE_RULE,
};
use crate::engine::settings::Reply;
use crate::engine::{
    Builder, Clash, Counter, Drawing, Engine, Finding, Goal, Mechanism, Need, Part, Position, Properties,
    Symmetry, Topic, Words,
};

const WHY: &str = "a reply is the one move of the one opponent, to a line of the mover's own marks";

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add)
    .with_needs(&[Need(&[REPLY], &[LINE_WINS], "let lines win, or take out `line.reply`")])
    .with_clashes(&[
        Clash(&[REPLY], NOT_ONE_BOARD, "a reply is made on one board with edges"),
        Clash(&[REPLY], PIECE_SETS, WHY),
        Clash(
            &[REPLY],
            &[
                CROWD,
                COMMON_MARKS,
                PLACEMENTS,
                STEPS,
                STUCK_PASSES,
                PUSHES,
                OVERFLOW,
                SEVERAL_LINES,
                TIE_RULE,
            ],
            WHY,
        ),
    ]);

fn add(builder: &mut Builder) {
    if let Some(reply) = builder.settings.line.reply {
        let is_due = builder.add_counter();
        builder.add_goal(LastReply { reply, is_due });
    }
}

struct LastReply {
    reply: Reply,
    /// It is 1 while the side to move has a line to answer.
    is_due: Counter,
}

impl Part for LastReply {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let (escape, simply) = match self.reply {
            Reply::Match => {
                ("If that makes them a line, they win instead", "If they get a row too, they win instead")
            }
            Reply::Break => ("If that breaks the line, play goes on", "If they break your row, we play on"),
        };
        words
            .state(format!("Whoever makes a line wins, but first the opponent has one more move. {escape}."));
        words.simply(Topic::Goal, format!("Get {} to win!", engine.lines().in_brief()));
        words.simply(Topic::Goal, format!("But the other player gets one last go. {simply}."));
    }

    fn properties(&self) -> Properties {
        Properties::MARKS_STAY
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        if position.end.is_none() && position.counter(self.is_due) == 1 {
            let task = if self.reply == Reply::Match { "Make one too" } else { "Break it" };
            drawing.say(format!(
                "{} has a line. {task} with this move, or lose.",
                engine.side_name(position, position.turn.side.other())
            ));
        }
    }
}

impl Goal for LastReply {
    fn kind_of_ending(&self) -> &'static str {
        "a line and the last reply"
    }

    fn after_move(&self, engine: &Engine, position: &mut Position, findings: &[Finding]) -> Option<Seats> {
        let mover = position.turn.side;
        let has_made_line = Finding::all_makers(findings).contains(mover);
        if position.counter(self.is_due) == 1 {
            let mut others_marks = position.board.holding(engine.pieces.mark_of(mover.other()).into());
            match self.reply {
                Reply::Match => return Some(Seats::only(if has_made_line { mover } else { mover.other() })),
                Reply::Break if others_marks.any(|cell| engine.is_in_line(position, cell)) => {
                    return Some(Seats::only(mover.other()));
                }
                Reply::Break => {}
            }
        }
        *position.counter_mut(self.is_due) = has_made_line.into();
        None
    }

    fn with_no_move(&self, _engine: &Engine, position: &Position) -> Option<Seats> {
        (position.counter(self.is_due) == 1).then(|| Seats::only(position.turn.side.other()))
    }

    fn draw_ending(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        drawing.lines = engine.lines_on_board(position);
        let is_winners = |side| position.end.is_some_and(|end| end.winners.contains(side));
        let Some(line) = drawing.lines.iter().find(|line| is_winners(line.side)) else {
            return drawing.say("The reply made no line.");
        };
        let name = engine.side_name(position, line.side);
        drawing.say(match line.side == position.turn.side {
            true => format!("{name} replied with {}.", line.description),
            false => format!("{name} made {}, and there was no answer to it.", line.description),
        });
    }
}
