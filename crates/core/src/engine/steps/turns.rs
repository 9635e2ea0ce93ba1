//! The order of play, and how many marks a turn has: `turn.placements`.

use crate::Seat;
use crate::engine::position::Turn;
use crate::engine::{
    Builder, Engine, Mechanism, Part, Problem, Properties, Settings, Symmetry, Topic, Verb, Words,
};
use crate::text::{counted, list, number};

/// Some moves that one side makes, one after another.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(crate) moves: u16,
    /// The one kind of move that it takes. `None` for every kind.
    pub(crate) only: Option<Verb>,
    /// The next stage belongs to the next side.
    pub(crate) ends_turn: bool,
}

impl Stage {
    #[inline]
    pub(crate) fn allows(&self, verb: Verb) -> bool {
        self.only.is_none_or(|only| only == verb)
    }
}

/// The stages of a game: some that open it, and the rest again and again.
pub(crate) struct Turns {
    pub(crate) stages: Vec<Stage>,
    /// The stage that follows the last.
    pub(crate) repeat_from: usize,
    sides: usize,
}

impl Turns {
    pub(crate) fn new(settings: &Settings) -> Turns {
        let stage = |&moves| Stage { moves, only: None, ends_turn: true };
        let stages: Vec<Stage> = without_repeats(&settings.turn.placements).iter().map(stage).collect();
        Turns { repeat_from: stages.len() - 1, stages, sides: settings.players.count }
    }

    pub(crate) fn first(&self) -> Turn {
        Turn { side: Seat::FIRST, stage: 0, moves_left: self.stages[0].moves }
    }

    #[inline]
    pub(crate) fn stage(&self, turn: Turn) -> &Stage {
        &self.stages[usize::from(turn.stage)]
    }

    /// Where the game stands one move later.
    #[inline]
    pub(crate) fn after(&self, turn: Turn) -> Turn {
        if turn.moves_left > 1 {
            return Turn { moves_left: turn.moves_left - 1, ..turn };
        }
        let next_stage = usize::from(turn.stage) + 1;
        let stage = if next_stage < self.stages.len() { next_stage } else { self.repeat_from };
        let next_side = turn.side.index() + usize::from(self.stage(turn).ends_turn);
        let side = Seat::from_index(if next_side < self.sides { next_side } else { 0 });
        Turn { side, stage: stage as u16, moves_left: self.stages[stage].moves }
    }

    /// What these stages leave true. It is asked once every mechanism has had its say.
    pub(crate) fn properties(&self) -> Properties {
        let is_one_move = |stage: &Stage| stage.moves == 1 && stage.ends_turn;
        Properties {
            alternates: self.sides == 2 && self.stages.iter().all(is_one_move),
            ..Properties::CLASSIC
        }
    }

    /// The moves of a turn, once the opening is over.
    pub(crate) fn usual_moves(&self) -> usize {
        self.stages[self.repeat_from..].iter().map(|stage| usize::from(stage.moves)).sum()
    }
}

/// The last number repeats anyway. With no repeats at the end, equal futures have equal stages.
pub(crate) fn without_repeats(mut placements: &[u16]) -> &[u16] {
    while matches!(placements, [.., before, last] if before == last) {
        placements = &placements[..placements.len() - 1];
    }
    placements
}

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add).with_limits(check_limits);

fn check_limits(settings: &Settings, problems: &mut Vec<Problem>) {
    let placements = &settings.turn.placements;
    if placements.is_empty() || placements.contains(&0) || placements.len() > usize::from(u16::MAX) {
        let help = "write the marks placed in each turn, as in [1, 2]";
        problems.push(Problem::new(&["turn.placements"], "every turn needs at least one placement", help));
    }
}

fn add(builder: &mut Builder) {
    let mut early: Vec<usize> = builder.turns.stages.iter().map(|stage| stage.moves.into()).collect();
    let usual = early.pop().unwrap_or(1);
    builder.add_part(Placements { early, usual });
}

struct Placements {
    /// The marks in each of the opening turns.
    early: Vec<usize>,
    /// The marks in each turn after those.
    usual: usize,
}

impl Part for Placements {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        let usual = counted(self.usual, "mark");
        let early = list(self.early.iter().map(|&marks| counted(marks, "mark")), "and then");
        let later = format!("In every turn after that, put down {usual}, one at a time, on empty squares.");
        words.state(match self.early.len() {
            0 if self.usual == 1 => "On your turn, put one mark on an empty square.".into(),
            0 => format!("On your turn, put down {usual}, one at a time, on empty squares."),
            1 => format!("The first turn has {early}. {later}"),
            turns => format!("The first {} turns have {early}. {later}", number(turns)),
        });
        if self.usual > 1 {
            words.simply(Topic::Move, format!("You get {usual} each turn."));
        }
    }

    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }
}
