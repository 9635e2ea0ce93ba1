//! A position typed as rows: whose turn it can be, or why no game leads to it.

mod set_up;
mod text;

use std::collections::BTreeSet;

use super::board::Board;
use super::position::{Memory, Turn};
use super::{Action, Cell, Content, Engine, Position};
use crate::text::{counted, list};
use crate::{Fault, MAX_SEATS, Mark, Rules, Seat, Seats};

/// Where no cell is singled out as the last move, a few tries find one that fits.
const TRIES: usize = 64;

/// Why some rows give no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// The rows are not a picture of this board, or these rules need more than a picture.
    #[error("{0}")]
    Unreadable(String),
    /// The numbers of marks do not fit the order of play, though they may if another mark starts.
    #[error("{0}")]
    Miscounted(String),
    /// No game leads to this position.
    #[error("{0}")]
    Impossible(String),
    /// A house rule broke down.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Engine {
    /// The positions that rows such as `XO./.X./..O` can stand for, top row first and layer by
    /// layer. There is more than one when the marks do not show whose turn it is or who won.
    pub fn positions_from_rows(&self, rows: &str) -> Result<Vec<Position>, SetupError> {
        let start = self.start()?;
        let Some(lattice) = self.topology().lattice().filter(|_| self.rows_tell_all(&start)) else {
            let advice = "Rows cannot tell the whole story under these rules. Give the moves instead.";
            return Err(SetupError::Unreadable(advice.into()));
        };
        let typed = self.with_only(&start, &text::read_marks(self, lattice, rows)?);
        if let Some(objection) = self.objection_to(&start, &typed) {
            return Err(SetupError::Impossible(objection));
        }
        Retracing { engine: self, start: &start, typed: &typed }.positions()
    }

    fn objection_to(&self, start: &Position, typed: &Position) -> Option<String> {
        self.parts.all.iter().rev().find_map(|part| part.objection_to_rows(self, start, typed))
    }

    fn rows_tell_all(&self, start: &Position) -> bool {
        let mut memories = start.house.iter().flat_map(|house| &house.memories);
        let remembers = memories.any(|memory| !memory.is_empty());
        // Where marks leave, a run that was never judged can be rebuilt as one that counts.
        let mut scratch = start.clone();
        let can_hide_a_run = self.properties.shows_in_rows
            && !self.properties.keeps_marks
            && start.board.marks().any(|(cell, _)| self.is_decisive(&mut scratch, cell));
        self.properties.shows_in_rows && !remembers && !can_hide_a_run
    }

    /// Whether the mark on `cell` is in a line, or would end the game. It may change `scratch`,
    /// but not its marks.
    fn is_decisive(&self, scratch: &mut Position, cell: Cell) -> bool {
        let finding = self.finding(scratch, cell, true);
        finding.is_line()
            || self.parts.goals.iter().any(|goal| goal.after_move(self, scratch, &[finding]).is_some())
    }

    /// A position past the opening, with the walls and these marks and no others.
    fn with_only(&self, start: &Position, marks: &[(Cell, Mark)]) -> Position {
        let mut position = Position {
            board: Board::empty(self.topology()),
            yet_to_open: Seats::NONE,
            memory: Memory { counters: start.memory.counters.clone(), ..Memory::default() },
            end: None,
            ..start.clone()
        };
        for &wall in &self.lines().walls {
            self.put(&mut position, wall, Content::BLOCKED);
        }
        for &(cell, mark) in marks {
            self.put(&mut position, cell, mark.into());
        }
        position
    }
}

/// Looks for a last move that leads to the typed marks.
struct Retracing<'a> {
    engine: &'a Engine,
    start: &'a Position,
    typed: &'a Position,
}

impl Retracing<'_> {
    fn positions(&self) -> Result<Vec<Position>, SetupError> {
        let mut positions = Vec::new();
        if self.typed.board.has_same_cells(&self.start.board) {
            positions.push(self.start.clone());
        }
        let turns = self.last_turns();
        if turns.is_empty() && positions.is_empty() {
            return Err(SetupError::Miscounted(self.miscount()));
        }
        for turn in turns {
            for cell in self.last_cells(turn) {
                let Some(position) = self.replay_last_move(turn, cell)? else { continue };
                let status = self.engine.status(&position);
                if positions.iter().all(|other| self.engine.status(other) != status) {
                    positions.push(position);
                }
            }
        }
        if positions.is_empty() { Err(SetupError::Impossible(self.played_on())) } else { Ok(positions) }
    }

    /// The marks that were not there at the start.
    fn new_marks(&self) -> impl Iterator<Item = Cell> {
        let marked = self.typed.board.marks().map(|(cell, _)| cell);
        marked.filter(|&cell| self.start.get(cell) != self.typed.get(cell))
    }

    /// The turns in which the last move can have been made, going by the counts of marks.
    fn last_turns(&self) -> Vec<Turn> {
        let pieces = &self.engine.pieces;
        // Marks that are nobody's own are counted together.
        let pile = |mark: Mark| if pieces.are_own() { mark.index() } else { 0 };
        let piles_in = |position: &Position| {
            let mut counts = [0; MAX_SEATS];
            for mark in Mark::ALL {
                counts[pile(mark)] += position.board.count(mark);
            }
            counts
        };
        let limit = pieces.limit.unwrap_or(usize::MAX);
        let wanted = piles_in(self.typed);
        let mut counts = piles_in(self.start);
        let mut turn = self.start.turn;
        let mut turns = Vec::new();
        while counts.iter().zip(wanted).all(|(&count, wanted)| count <= wanted) && !turns.contains(&turn) {
            let placed = &mut counts[pile(pieces.mark_of(turn.side))];
            *placed = limit.min(*placed + 1);
            if counts == wanted {
                turns.push(turn);
            } else if counts[..pieces.sides].iter().all(|&count| count == limit) {
                break;
            }
            turn = self.engine.turns().after(turn);
        }
        turns
    }

    /// The cells worth trying as the last move, those that would decide something first.
    fn last_cells(&self, turn: Turn) -> Vec<Cell> {
        let Retracing { engine, start, typed } = *self;
        let mut cells = Vec::new();
        for (cell, mark) in typed.board.marks() {
            let is_movers = engine.pieces.owner_of(mark).is_none_or(|owner| owner == turn.side);
            let can_be_new = !engine.properties.keeps_marks || start.get(cell) == Content::EMPTY;
            let is_allowed =
                || engine.parts.all.iter().all(|part| part.allows_as_last(engine, start, typed, cell));
            if is_movers && can_be_new && is_allowed() {
                cells.push(cell);
            }
        }
        let mut scratch = typed.clone();
        cells.sort_by_cached_key(|&cell| !engine.is_decisive(&mut scratch, cell));
        cells.truncate(TRIES);
        cells
    }

    /// Takes the mark off `cell` and plays it again, if the game was still on without it.
    fn replay_last_move(&self, turn: Turn, cell: Cell) -> Result<Option<Position>, Fault> {
        let Retracing { engine, start, typed } = *self;
        let mut before = Position { turn, ..typed.clone() };
        let is_past_first_turn = self.new_marks().nth(start.placements_left()).is_some();
        if turn.side == Seat::FIRST && !is_past_first_turn {
            before.yet_to_open = start.yet_to_open;
        }
        engine.put(&mut before, cell, Content::EMPTY);

        if !self.judge_earlier_marks(&mut before, cell) || before.board.is_closed(engine.topology(), cell) {
            return Ok(None);
        }
        let is_usual_mark = typed.get(cell) == engine.pieces.mark_of(turn.side).into();
        engine.act(&mut before, Action::Put { cell, piece: u8::from(!is_usual_mark) })?;
        Ok(Some(before))
    }

    /// Judges each new mark but the one on `last`, and says whether play can have gone on after all.
    fn judge_earlier_marks(&self, before: &mut Position, last: Cell) -> bool {
        let goals = &self.engine.parts.goals;
        let mut in_lines = Vec::new();
        for cell in self.new_marks().filter(|&cell| cell != last) {
            let finding = self.engine.finding(before, cell, true);
            if goals.iter().any(|goal| goal.after_move(self.engine, before, &[finding]).is_some()) {
                return false;
            }
            if finding.is_line() {
                in_lines.push(finding);
            }
        }
        for goal in goals {
            goal.recount(self.engine, before, &in_lines);
        }
        true
    }

    fn miscount(&self) -> String {
        let has = |&mark: &Mark| format!("{mark} has {}", counted(self.typed.board.count(mark), "mark"));
        let counts = list(self.engine.pieces.in_play().iter().map(has), "and");
        format!("{counts}, which cannot happen when the players take turns.")
    }

    fn played_on(&self) -> String {
        let mut lines = self.engine.lines().all_on_board(self.typed);
        lines.retain(|line| line.iter().any(|&cell| self.start.get(cell) != self.typed.get(cell)));
        let owners: BTreeSet<Mark> = lines.iter().filter_map(|line| self.typed.get(line[0]).mark()).collect();
        if owners.len() > 1 {
            return format!("{} each have a line, but the game stops at the first one.", list(owners, "and"));
        }
        match lines.first() {
            Some(line) => {
                let cells = list(self.engine.topology().names(line), "and");
                format!("Play went on after the line {cells}, but it should have stopped.")
            }
            None => "No legal move can have been the last one.".into(),
        }
    }
}
