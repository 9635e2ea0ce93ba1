//! Which steps' lines count, and who wins when one step gives several players a win: `line.when` and `line.both`.

use crate::engine::features::{
    BY_SEAT, INSERT, LINE_WINS, MOVES, MOVING_AT_LIMIT, NESTING, NEUTRAL, NOBODYS_PIECES, NOT_ONE_BOARD,
    OVERFLOW, POP, PUSHES, ROTATE, SIZES, TIE_RULE, TOGETHER, WHEN_MOVING, uses_any,
};
use crate::engine::settings::{LineResult, Tie, When};
use crate::engine::{
    Builder, Clash, Drawing, Engine, Finding, Line, Mechanism, Need, Part, Plan, Position, Properties,
    Settings, Symmetry, Topic, Words,
};
use crate::{Seat, Seats};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add)
    .with_needs(&[
        Need(&[TIE_RULE], &[LINE_WINS], "let lines win, or take out `line.both`"),
        Need(
            &[WHEN_MOVING],
            &[MOVES, MOVING_AT_LIMIT, ROTATE, POP, INSERT],
            "let marks move, as in pieces.moves = [\"step\"]",
        ),
    ])
    .with_clashes(&[Clash(
        &[TIE_RULE, WHEN_MOVING],
        NOT_ONE_BOARD,
        "there, a move only ever places the mover's own mark",
    )]);

fn add(builder: &mut Builder) {
    let settings = builder.settings;
    builder.stakes.makes_others_lines = can_make_others_lines(settings);
    builder.stakes.open_tie = (settings.line.both == Tie::PlayOn).then(|| builder.add_counter());
    builder.stakes.only_when_moving = settings.line.when != When::Always;
    builder.add_part(Ties { rule: settings.line.both, only_when_moving: builder.stakes.only_when_moving });
}

/// Whether a step can make a line for anyone but the mover, or away from the cell that it fills.
fn can_make_others_lines(settings: &Settings) -> bool {
    let uses = |feature| uses_any(settings, &[feature]);
    let uncovers = uses(SIZES) && !uses(NESTING) && uses(MOVES);
    let is_anyones = uses(BY_SEAT) && uses_any(settings, NOBODYS_PIECES);
    uncovers || is_anyones || uses_any(settings, &[ROTATE, INSERT, POP, OVERFLOW, PUSHES, NEUTRAL, TOGETHER])
}

/// The winners, given that some goal gives someone a win. `None` if play goes on after all.
#[cold]
pub(super) fn settle(engine: &Engine, position: &mut Position, findings: &[Finding]) -> Option<Seats> {
    let claims = engine.parts.goals.iter().map(|goal| goal.claimants(engine, position, findings));
    let claimants: Seats = claims.flat_map(Seats::iter).collect();
    let winners = winners(engine.settings().line.both, claimants, position.turn.side);
    if let Some(open_tie) = engine.shared.stakes.open_tie {
        *position.counter_mut(open_tie) = winners.is_none().into();
    }
    winners
}

/// The same, given who would each have won.
pub(crate) fn winners(rule: Tie, claimants: Seats, mover: Seat) -> Option<Seats> {
    let sole = |sides: Seats| if sides.iter().count() == 1 { sides } else { Seats::NONE };
    match rule {
        _ if sole(claimants) == claimants => Some(claimants),
        Tie::MoverWins if claimants.contains(mover) => Some(Seats::only(mover)),
        Tie::MoverLoses => Some(sole(claimants.without(mover))),
        Tie::Draw | Tie::MoverWins => Some(Seats::NONE),
        Tie::PlayOn => None,
    }
}

/// Why `told`, one of the `lines` that ended the game, did not simply decide it.
pub(super) fn ruling_in_words(
    engine: &Engine,
    position: &Position,
    told: &Line,
    lines: &[Line],
) -> Option<String> {
    let name = |side| engine.side_name(position, side);
    let mover = name(position.turn.side);
    let is_draw = position.end.is_none_or(|end| end.winners.is_empty());
    let rival = lines.iter().find(|other| other.side != told.side);
    let can_have_rivals = engine.shared.stakes.makes_others_lines || engine.has_house_rules();
    let Some(rival) = rival.filter(|_| can_have_rivals) else {
        return is_draw.then(|| format!("But the same move met another goal for {mover}."));
    };
    let rivals_name = name(rival.side);
    match engine.settings().line.both {
        _ if is_draw => Some(format!("But {rivals_name} has {}.", rival.description)),
        Tie::Draw | Tie::PlayOn => None,
        _ if told.side == position.turn.side => {
            Some(format!("{rivals_name} has a line too, but {mover} made the move."))
        }
        _ => Some(format!("{rivals_name} has a line too, but whoever makes another player's line loses.")),
    }
}

struct Ties {
    rule: Tie,
    only_when_moving: bool,
}

impl Part for Ties {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        if self.only_when_moving {
            words.state(
                "A line that is made by putting down a mark does not count: it must be made by moving.",
            );
            words.simply(Topic::Lines, "A row counts only if you make it by moving.");
        }
        let result = engine.settings().line.result;
        if engine.shared.stakes.makes_others_lines && result == LineResult::Lose {
            words.state("If one move makes a line for more than one player, it is a draw.");
        }
        if !engine.shared.stakes.makes_others_lines || result != LineResult::Win {
            return;
        }
        let (result, simply) = match self.rule {
            Tie::Draw => ("it is a draw", "it is a draw"),
            Tie::MoverWins => ("the player who moved wins", "whoever moved wins"),
            Tie::MoverLoses => ("the player who moved loses", "whoever moved loses"),
            Tie::PlayOn => ("play goes on until only one has a line", "we play on"),
        };
        let (players, us) = if engine.pieces.sides > 2 {
            ("several players", "two of us")
        } else {
            ("both players", "both of us")
        };
        words.state(format!("If one move would make {players} win, {result}."));
        words.simply(Topic::Ending, format!("If one move would win for {us}, {simply}."));
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        let has_done_something =
            position.end.is_some() || position.turn.owes_take || engine.settings().line.reply.is_some();
        if self.only_when_moving
            && !has_done_something
            && engine.settings().line.needed == 1
            && !drawing.lines.is_empty()
        {
            drawing.lines.clear();
            drawing.say("A line counts only if it is made by moving.");
        }
    }

    fn join_plan(&self, _engine: &Engine, _position: &Position, _plan: &mut Plan) -> bool {
        self.rule != Tie::PlayOn
    }

    fn properties(&self) -> Properties {
        if self.only_when_moving || self.rule == Tie::PlayOn {
            Properties::MARKS_STAY
        } else {
            Properties::CLASSIC
        }
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}
