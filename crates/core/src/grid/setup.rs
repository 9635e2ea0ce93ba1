//! A position typed as rows: whose turn it can be, or why no game leads to it.

use std::collections::BTreeSet;

use super::Grid;
use super::geometry::Cell;
use super::house::Powers;
use super::position::{Action, Content, Position, Swap, Turn};
use super::spec::{LineResult, Marks, Overline};
use crate::text::{counted, excerpt, list};
use crate::{Fault, MAX_SEATS, Mark, Rules, Seat};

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

/// The squares of each row. Spaces are empty squares if that makes a row the right width, and
/// rows that nothing divides are cut to it.
fn split_rows(rows: &str, width: usize) -> Vec<Vec<char>> {
    const DIVIDERS: [char; 5] = ['/', '|', ',', ';', '\n'];
    let letters = |row: &str| Vec::from_iter(row.chars().filter(|letter| !letter.is_whitespace()));
    if !rows.contains(DIVIDERS) {
        return letters(rows).chunks(width).map(Vec::from).collect();
    }
    let squares = |row: &str| match row.trim_end_matches('\r') {
        row if row.chars().count() == width => row.chars().collect(),
        row => letters(row),
    };
    rows.split(DIVIDERS).map(squares).filter(|row| !row.is_empty()).collect()
}

impl Grid {
    /// The positions that rows such as `XO./.X./..O` can stand for, top row first and layer by
    /// layer. There is more than one when the marks do not show whose turn it is or who won.
    pub fn positions_from_rows(&self, rows: &str) -> Result<Vec<Position>, SetupError> {
        let start = self.start()?;
        self.require_no_history(&start)?;
        let mut board =
            Position { house: start.house.clone(), ban: false, swap: Swap::Gone, ..self.empty_position() };
        for (cell, mark) in self.read_rows(rows)? {
            self.put(&mut board, cell, mark.into());
        }
        self.require_support(&board, &start)?;

        let mut positions = Vec::from_iter((board.cells == start.cells).then(|| start.clone()));
        let turns = self.last_turns(&board, &start);
        if turns.is_empty() && positions.is_empty() {
            return Err(SetupError::Miscounted(self.miscount(&board)));
        }
        for turn in turns {
            for cell in self.last_cells(&board, &start, turn) {
                if let Some(position) = self.replay_last_move(&board, &start, turn, cell)?
                    && positions.iter().all(|other| self.status(other) != self.status(&position))
                {
                    positions.push(position);
                }
            }
        }
        if positions.is_empty() {
            Err(SetupError::Impossible(self.played_on(&board, &start)))
        } else {
            Ok(positions)
        }
    }

    fn require_no_history(&self, start: &Position) -> Result<(), SetupError> {
        let line = &self.spec.line;
        let only_forbids = self
            .house_rules
            .iter()
            .all(|rule| Powers { forbid: false, ..rule.powers() } == Powers::default());
        let remembers = start.house.iter().flat_map(|house| &house.memories).any(|memory| !memory.is_empty());
        let hidden_points = line.result == LineResult::Score
            && (self.spec.players.marks != Marks::Own || line.overline == Overline::Ignored);
        // Where marks leave, a run that was never judged can shrink to, or be rebuilt as, one that counts.
        let starts_with_a_run = start.marks().any(|(cell, _)| {
            let completed = self.completed(start, cell);
            completed.line || completed.losing_run
        });
        let hidden_runs = self.spec.pieces.limit.is_some_and(|limit| {
            starts_with_a_run || (line.overline == Overline::Ignored && limit > line.length)
        });
        if self.geometry().is_unbounded() || !only_forbids || remembers || hidden_points || hidden_runs {
            let advice = "Rows cannot tell the whole story under these rules. Give the moves instead.";
            return Err(SetupError::Unreadable(advice.into()));
        }
        Ok(())
    }

    fn read_rows(&self, rows: &str) -> Result<Vec<(Cell, Mark)>, SetupError> {
        let geometry = self.geometry();
        let (width, height) = (geometry.length(0), geometry.length(1));
        let rows = split_rows(rows, width);
        let row_count = geometry.cell_count() / width;
        if rows.len() != row_count || rows.iter().any(|row| row.len() != width) {
            return Err(SetupError::Unreadable(format!(
                "This board needs {} of {}, top row first, with / between rows and . for an empty square.",
                counted(row_count, "row"),
                counted(width, "square"),
            )));
        }
        let mut marks = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let row_start = (index / height * height + height - 1 - index % height) * width;
            for (column, letter) in row.iter().copied().enumerate() {
                let cell = Cell::from_index(row_start + column);
                let is_blocked = self.layout.blocked.contains(&cell);
                match letter.to_string().parse::<Mark>() {
                    Ok(mark) if is_blocked || !self.spec.marks_in_play().contains(&mark) => {
                        let message = format!(
                            "These rules never put {} on {}.",
                            mark.with_article(),
                            geometry.name(cell)
                        );
                        return Err(SetupError::Impossible(message));
                    }
                    Ok(mark) => marks.push((cell, mark)),
                    Err(_)
                        if matches!(letter, '.' | '_' | '-' | '·' | ' ') || (letter == '#' && is_blocked) => {
                    }
                    Err(_) => {
                        let (letter, name) = (excerpt(&letter.to_string()), geometry.name(cell));
                        return Err(SetupError::Unreadable(format!(
                            "\"{letter}\" on {name} is not a mark. Use X, O or a dot."
                        )));
                    }
                }
            }
        }
        Ok(marks)
    }

    /// Starting marks must still be there, and under gravity every other mark must rest on something.
    fn require_support(&self, board: &Position, start: &Position) -> Result<(), SetupError> {
        let name = |cell| self.geometry().name(cell);
        let mut missing = start.marks().filter(|&(cell, mark)| board.get(cell) != mark.into());
        if let Some((cell, mark)) = missing.next().filter(|_| self.spec.pieces.limit.is_none()) {
            return Err(SetupError::Impossible(format!(
                "The game starts with {} on {}.",
                mark.with_article(),
                name(cell)
            )));
        }
        for (cell, mark) in
            board.marks().filter(|&(cell, _)| self.spec.board.gravity && start.get(cell) == Content::EMPTY)
        {
            if let Some(gap) = self.landing(board, cell).filter(|&gap| gap < cell) {
                let message = format!(
                    "The {mark} on {} is floating: it would have fallen to {}.",
                    name(cell),
                    name(gap)
                );
                return Err(SetupError::Impossible(message));
            }
        }
        Ok(())
    }

    /// The turns in which the last move can have been made, going by the counts of marks.
    fn last_turns(&self, board: &Position, start: &Position) -> Vec<Turn> {
        let pile = |mark: Mark| if self.spec.players.marks == Marks::Own { mark.index() } else { 0 };
        let count = |position: &Position| {
            let mut counts = [0; MAX_SEATS];
            position.marks().for_each(|(_, mark)| counts[pile(mark)] += 1);
            counts
        };
        let (wanted, mut counts) = (count(board), count(start));
        let (mut turn, mut turns) = (start.turn, Vec::new());
        while counts.iter().zip(wanted).all(|(&count, wanted)| count <= wanted) && !turns.contains(&turn) {
            let placed = &mut counts[pile(self.mark_of_side(turn.side))];
            *placed = (*placed + 1).min(self.spec.pieces.limit.unwrap_or(usize::MAX));
            if counts == wanted {
                turns.push(turn);
            } else if self
                .spec
                .pieces
                .limit
                .is_some_and(|limit| counts[..self.seats()].iter().all(|&count| count == limit))
            {
                break;
            }
            turn = self.next_turn(turn);
        }
        turns
    }

    /// The cells worth trying as the last move.
    fn last_cells(&self, board: &Position, start: &Position, turn: Turn) -> Vec<Cell> {
        /// Where no cell is singled out, a few tries find one that fits.
        const TRIES: usize = 64;
        let is_movers = |mark| self.spec.players.marks != Marks::Own || mark == self.mark_of_side(turn.side);
        let is_new = |cell| self.spec.pieces.limit.is_some() || start.get(cell) == Content::EMPTY;
        let is_on_top = |cell| {
            let mut above = self.geometry().column(cell).filter(|&above| above > cell);
            !self.spec.board.gravity || above.all(|above| board.get(above) == start.get(above))
        };
        let marks = board.marks().filter(|&(cell, mark)| is_movers(mark) && is_new(cell) && is_on_top(cell));
        let mut cells: Vec<Cell> = marks.map(|(cell, _)| cell).collect();
        cells.sort_by_cached_key(|&cell| {
            let completed = self.completed(board, cell);
            !(completed.line || completed.losing_run)
        });
        cells.truncate(TRIES);
        cells
    }

    /// Takes the mark off `cell` and plays it again, if the game was still on without it.
    fn replay_last_move(
        &self,
        board: &Position,
        start: &Position,
        turn: Turn,
        cell: Cell,
    ) -> Result<Option<Position>, Fault> {
        let new_marks = board.marks().filter(|&(other, _)| start.get(other) != board.get(other)).count();
        let is_first_turn = turn.side == Seat::FIRST && new_marks <= start.placements_left();
        let swap = if is_first_turn { start.swap } else { Swap::Gone };
        let mut before = Position { turn, swap, ..board.clone() };
        self.put(&mut before, cell, Content::EMPTY);
        let mut sets = BTreeSet::new();
        for (other, mark) in
            board.marks().filter(|&(other, _)| other != cell && start.get(other) != board.get(other))
        {
            let completed = self.completed(&before, other);
            if completed.line && self.spec.line.result == LineResult::Score {
                let scored = self.scoring_sets(&before, other, &self.lines_through(&before, other));
                sets.extend(scored.into_iter().map(|set| (mark, set)));
            } else if completed.line && self.spec.board.count > 1 {
                self.close_board(&mut before, other);
            } else if completed.line || completed.losing_run {
                return Ok(None);
            }
        }
        for side in Seat::all(self.seats()) {
            before.points[side.index()] =
                sets.iter().filter(|(mark, _)| *mark == self.mark_of_side(side)).count() as u32;
        }
        let is_lone_and_banned = self.layout.banned.contains(&cell)
            && before.cells == start.cells
            && self.spec.pieces.limit.is_none();
        if self.is_closed(&before, cell) || is_lone_and_banned {
            return Ok(None);
        }
        let plays_o = self.spec.players.marks == Marks::Choice && board.get(cell) == Mark::O.into();
        self.act(&mut before, if plays_o { Action::PlaceO(cell) } else { Action::Place(cell) })?;
        Ok(Some(before))
    }

    fn miscount(&self, board: &Position) -> String {
        let counts = self
            .spec
            .marks_in_play()
            .iter()
            .map(|&mark| format!("{mark} has {}", counted(board.count(mark), "mark")));
        format!("{}, which cannot happen when the players take turns.", list(counts, "and"))
    }

    fn played_on(&self, board: &Position, start: &Position) -> String {
        let mut lines = self.all_lines(board);
        lines.retain(|line| line.iter().any(|&cell| start.get(cell) != board.get(cell)));
        let owners: BTreeSet<Mark> = lines.iter().filter_map(|line| board.get(line[0]).mark()).collect();
        match (owners.len(), lines.first()) {
            (2.., _) => {
                format!("{} each have a line, but the game stops at the first one.", list(owners, "and"))
            }
            (_, Some(line)) => format!(
                "Play went on after the line {}, but it should have stopped.",
                list(self.names(line), "and")
            ),
            (_, None) => "No legal move can have been the last one.".into(),
        }
    }
}
