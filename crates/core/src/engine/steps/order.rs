//! The order of play: whose turn it is, and how far it has got.

use super::script::{self, Word};
use crate::Seat;
use crate::engine::position::Turn;
use crate::engine::{Properties, Settings, Verb, Verbs};

/// Some moves that one side makes, one after another.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(crate) moves: u16,
    /// The kinds of move that it takes.
    pub(crate) verbs: Verbs,
    /// A piece may be moved while there are still some in hand.
    pub(crate) moves_freely: bool,
    pub(crate) starts_turn: bool,
    /// The next stage belongs to the next side.
    pub(crate) ends_turn: bool,
}

/// The stages of a game: some that open it, and the rest again and again.
pub(crate) struct Turns {
    stages: Vec<Stage>,
    /// The stage that follows the last.
    repeat_from: usize,
    sides: usize,
    /// A side with no move misses its turn.
    pub(crate) skips_stuck_sides: bool,
}

impl Turns {
    pub(crate) fn new(settings: &Settings) -> Turns {
        let script = settings.turn.script();
        let mut stages = Vec::new();
        for &placements in without_repeats(&settings.turn.placements) {
            stages.extend(script.iter().enumerate().map(|(index, words)| Stage {
                moves: if index == 0 { placements } else { 1 },
                verbs: script::verbs_of(words),
                moves_freely: words.contains(&Word::Move),
                starts_turn: index == 0,
                ends_turn: index + 1 == script.len(),
            }));
        }
        Turns {
            repeat_from: stages.len() - script.len(),
            stages,
            sides: settings.players.count,
            skips_stuck_sides: false,
        }
    }

    pub(crate) fn first(&self) -> Turn {
        self.start_of(0, Seat::FIRST)
    }

    /// The start of a turn of this side's, once the opening is over.
    pub(crate) fn usual_turn_of(&self, side: Seat) -> Turn {
        self.start_of(self.repeat_from, side)
    }

    #[inline]
    fn start_of(&self, stage: usize, side: Seat) -> Turn {
        Turn {
            side,
            stage: stage as u16,
            moves_left: self.stages[stage].moves,
            owes_take: false,
            goes_again: false,
            interlude: None,
        }
    }

    #[inline]
    pub(crate) fn stage(&self, turn: Turn) -> &Stage {
        &self.stages[usize::from(turn.stage)]
    }

    /// The kinds of move that can be made now.
    #[inline]
    pub(crate) fn verbs(&self, turn: Turn) -> Verbs {
        match turn {
            Turn { interlude: Some(_), .. } => Verbs::only(Verb::INTERLUDE),
            Turn { owes_take: true, .. } => Verbs::only(Verb::TAKE),
            _ => self.stage(turn).verbs,
        }
    }

    /// Whether any stage takes this kind of move.
    pub(crate) fn ever_allows(&self, verb: Verb) -> bool {
        self.stages[self.repeat_from..].iter().any(|stage| stage.verbs.contains(verb))
    }

    /// Where the game stands one move later.
    #[inline]
    pub(crate) fn after(&self, turn: Turn) -> Turn {
        match turn {
            Turn { owes_take: true, .. } => turn,
            Turn { goes_again: true, .. } => Turn { goes_again: false, ..turn },
            Turn { moves_left: 2.., .. } => Turn { moves_left: turn.moves_left - 1, ..turn },
            _ => self.next_stage(turn),
        }
    }

    #[inline]
    pub(crate) fn next_stage(&self, turn: Turn) -> Turn {
        let next_stage = usize::from(turn.stage) + 1;
        let stage = if next_stage < self.stages.len() { next_stage } else { self.repeat_from };
        let next_side = turn.side.index() + usize::from(self.stage(turn).ends_turn);
        self.start_of(stage, Seat::from_index(if next_side < self.sides { next_side } else { 0 }))
    }

    /// Whether the side to move has the whole of its turn before it.
    pub(crate) fn is_at_start(&self, turn: Turn) -> bool {
        let stage = self.stage(turn);
        stage.starts_turn && turn.moves_left >= stage.moves
    }

    /// The same turn, with only its last move left.
    pub(crate) fn last_move_of(&self, mut turn: Turn) -> Turn {
        while !self.stage(turn).ends_turn {
            turn = self.next_stage(turn);
        }
        Turn { moves_left: 1, ..turn }
    }

    /// The start of the next side's turn.
    pub(crate) fn next_turn(&self, mut turn: Turn) -> Turn {
        loop {
            turn = self.next_stage(turn);
            if self.stage(turn).starts_turn {
                return turn;
            }
        }
    }

    /// What these stages leave true.
    pub(crate) fn properties(&self) -> Properties {
        let is_one_move = |stage: &Stage| stage.moves == 1 && stage.ends_turn;
        Properties {
            alternates: self.sides == 2 && self.stages.iter().all(is_one_move),
            ..Properties::CLASSIC
        }
    }

    /// The moves of a turn that can put down a mark, once the opening is over. It is at least 1.
    pub(crate) fn usual_moves(&self) -> usize {
        let placing = self.stages[self.repeat_from..].iter().filter(|stage| stage.verbs.contains(Verb::PUT));
        placing.map(|stage| usize::from(stage.moves)).sum::<usize>().max(1)
    }
}

/// The last number repeats anyway. With no repeats at the end, equal futures have equal stages.
pub(crate) fn without_repeats(mut placements: &[u16]) -> &[u16] {
    while matches!(placements, [.., before, last] if before == last) {
        placements = &placements[..placements.len() - 1];
    }
    placements
}
