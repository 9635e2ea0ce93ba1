//! Goals: how a game ends, and who wins it.

pub(crate) mod again;
pub(crate) mod full_board;
pub(crate) mod last_board;
pub(crate) mod line;
pub(crate) mod loses_at;
pub(crate) mod losing_run;
pub(crate) mod mill;
pub(crate) mod no_move;
pub(crate) mod reply;
pub(crate) mod runs;
pub(crate) mod score;
pub(crate) mod ties;
pub(crate) mod wins_at;

use super::{Cell, Counter, Drawing, Engine, Line, Part, Position};
use crate::{MAX_SEATS, Rules, Seat, Seats};

/// One way for a game to end. Its answers are sides, which are seats until they are exchanged.
pub(crate) trait Goal: Part {
    /// The winners, if the move ends the game. There is a finding for each cell that the move has
    /// changed and left with a mark.
    fn after_move(&self, _engine: &Engine, _position: &mut Position, _findings: &[Finding]) -> Option<Seats> {
        None
    }

    /// The sides to which it would give a win, if it is a goal that can tie with others.
    fn claimants(&self, _engine: &Engine, _position: &Position, _findings: &[Finding]) -> Seats {
        Seats::NONE
    }

    /// The winners, if this goal decides a game in which the side to move cannot.
    fn with_no_move(&self, _engine: &Engine, _position: &Position) -> Option<Seats> {
        None
    }

    /// What a game that it ends has ended by, in a few words.
    fn kind_of_ending(&self) -> &'static str {
        "the rules"
    }

    /// Says why it ended the game, if it ever does.
    fn draw_ending(&self, _engine: &Engine, _position: &Position, _drawing: &mut Drawing) {}

    /// A position typed as rows has had its marks judged one by one, so each line has been seen
    /// once for each of its cells. This puts any counts right, given all the marks that are in lines.
    fn recount(&self, _engine: &Engine, _position: &mut Position, _in_lines: &[Finding]) {}
}

/// What the mark on one cell is part of.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub(crate) cell: Cell,
    /// The sides for which it is in a line that counts.
    pub(crate) makers: Seats,
    /// The move was a placement.
    pub(crate) by_placing: bool,
}

impl Finding {
    #[inline]
    pub(crate) fn is_line(&self) -> bool {
        !self.makers.is_empty()
    }

    /// The sides for which a move made any line.
    #[inline]
    pub(crate) fn all_makers(findings: &[Finding]) -> Seats {
        findings.iter().fold(Seats::NONE, |all, finding| all.union(finding.makers))
    }
}

/// What a player wants from lines. Search orders moves by this, and proves nothing by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// To make one, which wins.
    Line,
    /// To make as many as possible.
    Points,
    /// It depends, or they do not want one.
    #[default]
    Other,
}

/// What lines and a full board are worth, for code that does not ask the goals. It is the whole
/// truth only where the game [ends at its first line](super::Properties::ends_at_first_line).
#[derive(Default)]
pub(crate) struct Stakes {
    pub(crate) aim: Aim,
    /// What to write over pictures of lines.
    pub(crate) caption: Option<&'static str>,
    /// For each side, the winners if it makes the line.
    pub(crate) line: [Seats; MAX_SEATS],
    /// The winners if the board fills first.
    pub(crate) full_board: Seats,
    /// A step can make a line for someone other than the mover.
    pub(crate) makes_others_lines: bool,
    /// Where a tie lets play go on, this is 1 while its lines stand undecided.
    pub(crate) open_tie: Option<Counter>,
    /// A line that a placement makes does nothing.
    pub(crate) only_when_moving: bool,
}

impl Engine {
    /// What the game has ended by, such as "a line" or "a full board". `None` while it is on.
    pub fn kind_of_ending(&self, position: &Position) -> Option<&'static str> {
        let goal = position.end?.goal.map(|index| &self.parts.goals[usize::from(index)]);
        Some(goal.map_or("a house rule", |goal| goal.kind_of_ending()))
    }

    /// The side that answers for a run through `cell`: the owner of its mark, or else the mover.
    pub(crate) fn side_behind(&self, position: &Position, cell: Cell) -> Seat {
        let owner = position.get(cell).mark().and_then(|mark| self.pieces.owner_of(mark));
        owner.unwrap_or(position.turn.side)
    }

    /// Who answers for the runs that `is_meant` picks out among the findings: the mover, if any is theirs.
    fn maker_of_run(
        &self,
        position: &Position,
        findings: &[Finding],
        is_meant: impl Fn(usize, &Finding) -> bool,
    ) -> Option<Seat> {
        let has_run = |finding: &&Finding| {
            self.lines().has_run(position, finding.cell, |length| is_meant(length, finding))
        };
        let makers: Seats =
            findings.iter().filter(has_run).map(|finding| self.side_behind(position, finding.cell)).collect();
        let mover = position.turn.side;
        if makers.contains(mover) { Some(mover) } else { makers.iter().next() }
    }

    /// Shows the run on `cells` that ended the game. `result` is "wins" or "loses".
    fn draw_deciding_run(&self, position: &Position, drawing: &mut Drawing, cells: Vec<Cell>, result: &str) {
        let side = self.side_behind(position, cells[0]);
        let description = self.lines().describe(&cells);
        drawing.say(format!("{} made {description}, and that {result}.", self.side_name(position, side)));
        drawing.lines = vec![Line { side, cells, description }];
    }

    /// What a side is called, such as "X" or "Player 2".
    pub(crate) fn side_name(&self, position: &Position, side: Seat) -> String {
        self.side(position, position.exchange(side))
    }
}

/// What follows "whoever does this", where it loses.
fn loses_in_words(engine: &Engine) -> &'static str {
    if engine.pieces.sides > 2 { "loses, and everyone else wins" } else { "loses" }
}
