//! A position that is set out freely, as a problem is. No game need lead to it.

use std::collections::{BTreeMap, BTreeSet};

use super::SetupError;
use crate::engine::house::Bans;
use crate::engine::{Cell, Engine, Moment, Position};
use crate::text::counted;
use crate::{Mark, Seat};

impl Engine {
    /// The marks that [`set_up`](Self::set_up) takes. There are none where pieces have sizes, letters or traits,
    /// or blocks are dealt.
    pub fn marks_to_set_up(&self) -> &[Mark] {
        if self.parts.piece_set.is_some() || self.settings().chance.blocked > Some(0) {
            &[]
        } else {
            self.pieces.in_play()
        }
    }

    /// The cells of each of those marks in a position, as [`set_up`](Self::set_up) takes them.
    pub fn marks_as_set_up(&self, position: &Position) -> BTreeMap<Mark, Vec<String>> {
        let cells_of = |wanted: Mark| {
            let cells = position.board.marks().filter(|&(_, mark)| mark == wanted);
            cells.map(|(cell, _)| self.topology().name(cell)).collect()
        };
        self.marks_to_set_up().iter().map(|&mark| (mark, cells_of(mark))).collect()
    }

    /// A position past the opening, with these marks on the cells named and no others, and `side` to
    /// move. Seats go by who moves first, so where two sides go by their marks, that side is seat 1's.
    pub fn set_up(&self, marks: &BTreeMap<Mark, Vec<String>>, side: Seat) -> Result<Position, SetupError> {
        if self.marks_to_set_up().is_empty() {
            let advice = "Marks cannot tell the whole story under these rules. Give the moves instead.";
            return Err(SetupError::Unreadable(advice.into()));
        }
        if side.index() >= self.pieces.sides {
            let players = counted(self.pieces.sides, "player");
            return Err(SetupError::Impossible(format!("This game has only {players}.")));
        }
        let marks = self.cells_of_marks(marks)?;
        let empty = self.with_only(&self.position_as_ruleset_sets_it(), &[]);
        let mut position = self.with_only(&empty, &marks);
        if let Some(objection) = self.objection_to(&empty, &position) {
            return Err(SetupError::Impossible(objection));
        }
        position.opening_step = 0;
        position.turn = self.turns().usual_turn_of(side);
        position.is_exchanged = self.pieces.sides == 2 && self.pieces.are_own() && side == Seat::SECOND;
        self.house.set_up(self, &mut position)?;
        self.go_on(&mut position, Moment::BeforeMove, Bans::Known)?;
        Ok(position)
    }

    fn cells_of_marks(&self, marks: &BTreeMap<Mark, Vec<String>>) -> Result<Vec<(Cell, Mark)>, SetupError> {
        let pieces = &self.settings().pieces;
        let most = pieces.limit.into_iter().chain(pieces.supply).min().unwrap_or(usize::MAX);
        let mut taken = BTreeSet::new();
        let mut cells = Vec::new();
        for (&mark, names) in marks.iter().filter(|(_, names)| !names.is_empty()) {
            if !self.marks_to_set_up().contains(&mark) {
                return Err(SetupError::Impossible(format!("Nobody plays {mark} in this game.")));
            }
            if names.len() > most {
                return Err(SetupError::Impossible(format!("{mark} has only {}.", counted(most, "mark"))));
            }
            for name in names {
                let cell = self.read_cell(name);
                let cell = cell.map_err(|refusal| SetupError::Unreadable(refusal.in_words(self)))?;
                if self.lines().walls.contains(&cell) || !taken.insert(cell) {
                    let name = self.topology().name(cell);
                    return Err(SetupError::Impossible(format!("{name} is blocked, or has a mark already.")));
                }
                cells.push((cell, mark));
            }
        }
        Ok(cells)
    }

    /// Refuses a set-up with a line that no move has made, and so none will judge. One that only takes a mark may stand.
    pub fn require_undecided(&self, position: &Position) -> Result<(), SetupError> {
        let mut scratch = position.clone();
        for (cell, _) in position.board.marks() {
            let finding = self.finding(&scratch, cell, !self.shared.stakes.only_when_moving);
            let is_unjudged = finding.is_line() && self.ruleset_properties().keeps_marks;
            let mut goals = self.parts.goals.iter();
            if is_unjudged || goals.any(|goal| goal.after_move(self, &mut scratch, &[finding]).is_some()) {
                return Err(SetupError::Impossible(format!(
                    "The mark on {} would have counted already. Take it off, and play it as a move.",
                    self.topology().name(cell)
                )));
            }
        }
        Ok(())
    }
}
